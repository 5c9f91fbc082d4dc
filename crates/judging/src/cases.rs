//! Finding the cases in a folder.

use super::kattis;
use super::names::{Name, Role};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const EXPECTED: &str = "an input and its answer differ only in the words for in and out, as in \
                        1.in and 1.out, or in/1.txt and out/1.txt";

/// An input and its answer, by absolute paths. One of the two may be missing.
pub struct Case {
    /// The input's path below the folder, without `.in`.
    pub name: String,
    /// What the program reads.
    pub input: PathBuf,
    /// A right output.
    pub answer: PathBuf,
}

struct File {
    path: PathBuf,
    name: Name,
}

/// The cases in a folder and below, in natural order (2 before 10), or the case of one input file.
pub fn find_cases(path: &Path) -> Result<Vec<Case>> {
    if path.is_file() {
        return Ok(vec![case_of(path)?.1]);
    }
    ensure!(path.is_dir(), "{} is not a folder or a file", path.display());
    let files = files_in(&path.canonicalize()?, |entry| !kattis::holds_no_cases(entry.path()))?;
    let mut cases = pair_up(&path.canonicalize()?, &files);
    ensure!(!cases.is_empty(), "there are no cases in {}: {EXPECTED}", path.display());
    cases.sort_by(|a, b| natord::compare(&a.name, &b.name).then_with(|| a.input.cmp(&b.input)));
    Ok(cases)
}

/// The test folder that `path` is, or lies in.
pub(super) fn folder_of(path: &Path) -> Result<PathBuf> {
    if path.is_file() {
        return Ok(case_of(path)?.0);
    }
    path.canonicalize().with_context(|| format!("cannot read {}", path.display()))
}

/// The case whose input is `file`, after the nearest folder that holds both its halves.
fn case_of(file: &Path) -> Result<(PathBuf, Case)> {
    let absolute = std::path::absolute(file)?;
    let folder = absolute.parent().context("a file has a folder")?.canonicalize()?;
    let input = folder.join(file.file_name().unwrap_or_default());
    let mut half = None;
    for root in folder.ancestors().take(3) {
        // Only folders that could hold the answer are entered.
        let pattern = |path: &Path| Name::new(text_below(root, path) + "/").pattern();
        let wanted = pattern(&folder);
        let files = files_in(root, |entry| wanted.starts_with(&pattern(entry.path())));
        let files = if root == folder { files? } else { files.unwrap_or_default() };
        if let Some(case) = pair_up(root, &files).into_iter().find(|case| case.input == input) {
            if case.answer.exists() {
                return Ok((root.into(), case));
            }
            half = half.or(Some((root.into(), case)));
        }
    }
    half.with_context(|| format!("{} is not the input of a case: {EXPECTED}", file.display()))
}

/// The files that could be part of a case, dangling links among them.
fn files_in(root: &Path, enters: impl Fn(&DirEntry) -> bool) -> Result<Vec<File>> {
    let is_wanted = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        !is_hidden && (!entry.file_type().is_dir() || enters(entry))
    };
    let walk = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(is_wanted) {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => match error.path().filter(|path| path.is_symlink() && !path.exists()) {
                Some(link)
                    if link.file_name().is_some_and(|name| name.as_encoded_bytes()[0] == b'.') =>
                {
                    continue;
                }
                Some(link) => link.into(),
                None => return Err(error).context(format!("cannot read {}", root.display())),
            },
        };
        let ending = if is_bare_input(&path) { ".in" } else { "" };
        let name = Name::new(text_below(root, &path) + ending);
        if !name.is_foreign() {
            files.push(File { path, name });
        }
    }
    Ok(files)
}

/// Beside `01.a`, the word for "in" is no word at all.
fn is_bare_input(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    let has_answer = |ending| {
        let mut answer = path.as_os_str().to_owned();
        answer.push(ending);
        Path::new(&answer).is_file()
    };
    let is_in_named_folder = || {
        let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
        Name::new(format!("{}/", folder.display())).pattern() == "\0/"
    };
    name.as_encoded_bytes().iter().all(u8::is_ascii_digit) && !is_in_named_folder()
        || has_answer(".a")
}

fn text_below(root: &Path, path: &Path) -> String {
    let below = path.strip_prefix(root).unwrap_or(path);
    below.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// Every pair, and every file that looks like half of one.
fn pair_up(root: &Path, files: &[File]) -> Vec<Case> {
    let mut alike: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, file) in files.iter().enumerate() {
        alike.entry(file.name.pattern()).or_default().push(index);
    }
    let mut fits = Vec::new();
    for group in alike.values() {
        for &input in group {
            let fit = |&answer: &usize| {
                Some((files[input].name.fit(&files[answer].name)?, input, answer))
            };
            fits.extend(group.iter().filter_map(fit));
        }
    }
    fits.sort();

    let mut cases = Vec::new();
    let mut is_taken = vec![false; files.len()];
    let mut chosen = BTreeMap::new();
    for (fit, input, answer) in &fits {
        if !is_taken[*input] && !is_taken[*answer] {
            is_taken[*input] = true;
            is_taken[*answer] = true;
            chosen.insert(*input, &fit.differing);
            cases.push(Case::new(root, files[*input].path.clone(), files[*answer].path.clone()));
        }
    }
    // `X.out` has lost to `X.ans`, not lost its input.
    for (fit, input, answer) in &fits {
        is_taken[*answer] |= chosen.get(input) == Some(&&fit.differing);
    }

    let with_taken = || files.iter().zip(&is_taken);
    let paired: Vec<&Name> =
        with_taken().filter(|(_, taken)| **taken).map(|(file, _)| &file.name).collect();
    let alone = with_taken().filter(|(_, taken)| !**taken);
    cases.extend(alone.filter_map(|(file, _)| half_case(root, file, &paired)));
    cases
}

fn half_case(root: &Path, File { path, name }: &File, paired: &[&Name]) -> Option<Case> {
    let role = name.role_alone(paired).filter(|_| name.is_unmistakable() || !is_binary(path))?;
    let partner = root.join(name.partner(role));
    Some(match role {
        Role::Input if is_bare_input(path) => {
            Case::new(root, path.clone(), path.with_extension("a"))
        }
        Role::Input => Case::new(root, path.clone(), partner),
        Role::Answer if path.extension().is_some_and(|ending| ending == "a") => {
            Case::new(root, path.with_extension(""), path.clone())
        }
        Role::Answer => Case::new(root, partner, path.clone()),
    })
}

/// Such as the `a.out` that a compiler leaves.
fn is_binary(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && std::fs::File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).is_ok()
        && super::plain(&start).contains(&0)
}

impl Case {
    fn new(root: &Path, input: PathBuf, answer: PathBuf) -> Self {
        let ends_in_in = input.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("in"));
        let stem = if ends_in_in { input.with_extension("") } else { input.clone() };
        Self { name: text_below(root, &stem), input, answer }
    }
}
