//! Finding the cases in a folder.

mod names;
mod pairing;

use crate::files::{files_below, has_ending, is_binary};
use crate::kattis::layout;
use anyhow::{Context, Result, ensure};
use names::Name;
use pairing::{Pair, pair_up, text_below};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const NAMING_RULE: &str = "an input and its answer differ only in the words for in and out, as in \
                           1.in and 1.out, or in/1.txt and out/1.txt";

/// One test: an input and its answer.
///
/// Both paths are absolute. One of the two files may be missing, and the caller should report that.
pub struct Case {
    /// The input's path below the test folder, without the ending `.in`.
    pub name: String,
    /// The file that the program reads.
    pub input: PathBuf,
    /// The file that holds a right output.
    pub answer: PathBuf,
}

impl Case {
    fn new(root: &Path, Pair { input, answer }: Pair) -> Self {
        let stem = if has_ending(&input, "in") { input.with_extension("") } else { input.clone() };
        Self { name: text_below(root, &stem), input, answer }
    }
}

/// The cases in a folder and below it, in [`natural_order`]. For an input file, it is that one case.
///
/// # Errors
/// If `path` cannot be read, or holds no case.
pub fn find_cases(path: &Path) -> Result<Vec<Case>> {
    if path.is_file() {
        return Ok(vec![case_of(path)?.1]);
    }
    ensure!(path.is_dir(), "{} is not a folder or a file", path.display());
    let root = path.canonicalize()?;
    let files = layout::data_files(&root)?;
    let pairs = if files.iter().any(|file| has_ending(file, "in")) {
        pairs_in_package(files)
    } else {
        pair_up(&root, files_below(&root, |folder| !layout::holds_no_cases(folder))?)
    };
    ensure!(!pairs.is_empty(), "there are no cases in {}: {NAMING_RULE}", path.display());
    let mut cases: Vec<Case> = pairs.into_iter().map(|pair| Case::new(&root, pair)).collect();
    cases.sort_by(|a, b| natural_order(&a.name, &b.name).then_with(|| a.input.cmp(&b.input)));
    Ok(cases)
}

/// Orders names as a person does, with each run of digits taken as a number.
///
/// ```
/// assert!(judging::natural_order("big-2", "big-10").is_lt());
/// ```
pub fn natural_order(a: &str, b: &str) -> Ordering {
    alphanumeric_sort::compare_str(a, b)
}

/// The test folder that `path` is or, for an input file, lies in.
pub fn folder_of(path: &Path) -> Result<PathBuf> {
    if path.is_file() {
        return Ok(case_of(path)?.0);
    }
    path.canonicalize().with_context(|| format!("cannot read {}", path.display()))
}

/// A Kattis package has one way to name a case: `X.in`, with `X.ans` or else `X.out`.
fn pairs_in_package(files: Vec<PathBuf>) -> Vec<Pair> {
    let mut by_stem: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
    for file in files {
        by_stem.entry(file.with_extension("")).or_default().push(file);
    }
    let pair = |files: &Vec<PathBuf>| {
        let find = |ending| files.iter().find(|file| has_ending(file, ending)).cloned();
        match (find("in"), find("ans").or_else(|| find("out"))) {
            (Some(input), Some(answer)) => Some(Pair { input, answer }),
            (Some(input), None) => Some(Pair { answer: input.with_extension("ans"), input }),
            (None, Some(answer)) if layout::is_only_displayed(&answer) => None,
            (None, Some(answer)) if has_ending(&answer, "out") && is_binary(&answer) => None,
            (None, Some(answer)) => Some(Pair { input: answer.with_extension("in"), answer }),
            (None, None) => None,
        }
    };
    by_stem.values().filter_map(pair).collect()
}

/// The nearest folder that holds both the input `file` and its answer, and their case.
fn case_of(file: &Path) -> Result<(PathBuf, Case)> {
    let absolute = std::path::absolute(file)?;
    let folder = absolute.parent().context("a file has a folder")?.canonicalize()?;
    let input = folder.join(file.file_name().unwrap_or_default());
    let mut without_answer = None;
    for root in folder.ancestors().take(3) {
        // A parent may be huge, so we enter only the folders that could hold the answer.
        let pattern = |path: &Path| Name::new(text_below(root, path) + "/").pattern();
        let wanted = pattern(&folder);
        let files = files_below(root, |other| wanted.starts_with(&pattern(other)));
        let files = if root == folder { files? } else { files.unwrap_or_default() };
        if let Some(pair) = pair_up(root, files).into_iter().find(|pair| pair.input == input) {
            let case = Case::new(root, pair);
            if case.answer.exists() {
                return Ok((root.into(), case));
            }
            without_answer = without_answer.or(Some((root.into(), case)));
        }
    }
    without_answer
        .with_context(|| format!("{} is not the input of a case: {NAMING_RULE}", file.display()))
}
