//! Finding the cases in a folder.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub struct Case {
    /// The path below the folder, without `.in`.
    pub name: String,
    pub input: PathBuf,
    /// It may not exist.
    pub answer: PathBuf,
}

/// The cases in `dir` and below, in natural order: 2 comes before 10.
pub fn find(dir: &Path) -> Result<Vec<Case>> {
    ensure!(dir.is_dir(), "{} is not a folder", dir.display());
    let root = std::path::absolute(dir)?;
    let is_hidden = |entry: &DirEntry| {
        entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.')
    };
    let mut cases = Vec::new();
    for entry in
        WalkDir::new(&root).follow_links(true).into_iter().filter_entry(|entry| !is_hidden(entry))
    {
        let entry = entry.with_context(|| format!("cannot read {}", dir.display()))?;
        if let Some((stem, input, answer)) =
            files_of(entry.path()).filter(|_| entry.file_type().is_file())
        {
            let parts: Vec<_> =
                stem.strip_prefix(&root)?.iter().map(|part| part.to_string_lossy()).collect();
            cases.push(Case { name: parts.join("/"), input, answer });
        }
    }
    ensure!(
        !cases.is_empty(),
        "there are no cases in {}: expected X.in with X.ans or X.out, or 01 with 01.a",
        dir.display()
    );
    cases.sort_by(|a, b| natord::compare(&a.name, &b.name).then_with(|| a.input.cmp(&b.input)));
    Ok(cases)
}

/// The stem, input and answer of the case that `path` stands for, if any.
fn files_of(path: &Path) -> Option<(PathBuf, PathBuf, PathBuf)> {
    let ending = path.extension().map(|ending| ending.to_string_lossy());
    // Old archives have 1.IN with 1.OUT.
    let is_upper = ending.as_ref().is_some_and(|ending| ending.starts_with(char::is_uppercase));
    let stem = path.with_extension("");
    let beside = |ending: &str| {
        path.with_extension(if is_upper { ending.to_uppercase() } else { ending.into() })
    };
    let is_numbered = path.file_name()?.as_encoded_bytes().iter().all(u8::is_ascii_digit);
    match ending.map(|ending| ending.to_lowercase()).as_deref() {
        Some("in") if beside("out").is_file() && !beside("ans").is_file() => {
            Some((stem, path.into(), beside("out")))
        }
        Some("in") => Some((stem, path.into(), beside("ans"))),
        // An answer that has lost its input must not pass unnoticed.
        Some("ans") if !beside("in").is_file() => Some((stem, beside("in"), path.into())),
        None if is_numbered || beside("a").is_file() => Some((stem, path.into(), beside("a"))),
        _ => None,
    }
}
