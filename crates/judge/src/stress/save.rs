//! Writing cases to files, without ever replacing one that is there.

use super::problem::Author;
use super::trial::Trial;
use anyhow::{Context, Result};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Saves each trial as `STEM` + its suffix, and gives the files of each: the input, and then the
/// answer if there is one. If other cases have those names, it tries `STEM-2`, `STEM-3` and so on.
pub fn save_trials(dir: &Path, stem: &str, trials: &[(&str, &Trial)]) -> Result<Vec<Vec<PathBuf>>> {
    let names =
        [stem.to_owned()].into_iter().chain((2_u64..).map(|number| format!("{stem}-{number}")));
    let mut choices = names.map(|name| {
        let files =
            trials.iter().map(|(suffix, trial)| files_of(trial, dir, &format!("{name}{suffix}")));
        files.collect::<Vec<_>>()
    });
    let is_free = |path: &Path| path.symlink_metadata().is_err();
    let is_usable = |files: &Vec<(PathBuf, &[u8])>| {
        files.iter().all(|(path, _)| is_free(path))
            || files.iter().all(|(path, text)| fs::read(path).is_ok_and(|old| old == *text))
    };
    let chosen =
        choices.find(|cases| cases.iter().all(is_usable)).context("every name is taken")?;
    for (path, text) in chosen.iter().flatten().filter(|(path, _)| is_free(path)) {
        write_new(path, text)?;
    }
    Ok(chosen.into_iter().map(|files| files.into_iter().map(|(path, _)| path).collect()).collect())
}

fn files_of<'a>(trial: &'a Trial, dir: &Path, name: &str) -> Vec<(PathBuf, &'a [u8])> {
    let mut files = vec![(dir.join(format!("{name}.in")), &trial.input[..])];
    if trial.answer.author != Author::Nobody {
        files.push((dir.join(format!("{name}.ans")), &trial.answer.text));
    }
    files
}

/// Writes a file that does not exist yet, and makes its folder.
pub fn write_new(path: &Path, text: &[u8]) -> Result<()> {
    let write = || {
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::File::create_new(path)?.write_all(text)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
