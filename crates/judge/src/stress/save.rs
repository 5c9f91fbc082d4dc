//! Writing cases to files, without ever replacing one that is there.

use super::problem::Author;
use super::trial::Trial;
use anyhow::{Context, Result};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Saves each trial under `stem` followed by its suffix. If different cases have those names
/// already, it tries `STEM-2`, `STEM-3` and so on. Returns the files of each trial: the input, and
/// then the answer if there is one.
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
    write_all_new(dir, chosen.iter().flatten().filter(|(path, _)| is_free(path)).cloned())?;
    Ok(chosen.into_iter().map(|files| files.into_iter().map(|(path, _)| path).collect()).collect())
}

fn files_of<'a>(trial: &'a Trial, dir: &Path, name: &str) -> Vec<(PathBuf, &'a [u8])> {
    let mut files = vec![(dir.join(format!("{name}.in")), &trial.input[..])];
    if trial.answer.author != Author::Nobody {
        files.push((dir.join(format!("{name}.ans")), &trial.answer.text));
    }
    files
}

/// Writes new files in `dir`. If one cannot be written, as on a full disk, it deletes the files and
/// folders that it has made.
pub fn write_all_new<'a>(
    dir: &Path,
    mut files: impl Iterator<Item = (PathBuf, &'a [u8])>,
) -> Result<()> {
    let new_folders = Vec::from_iter(dir.ancestors().take_while(|folder| !folder.exists()));
    let mut made = Vec::new();
    let mut write = |path: &Path, text| {
        fs::create_dir_all(dir)?;
        let mut file = fs::File::create_new(path)?;
        made.push(path.to_owned());
        file.write_all(text)
    };
    let written = files.try_for_each(|(path, text)| {
        write(&path, text)
            .with_context(|| format!("cannot write {}, so nothing was written", path.display()))
    });
    if written.is_err() {
        made.iter().for_each(|file| drop(fs::remove_file(file)));
        new_folders.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
    written
}
