//! Finding the cases in a folder.

mod names;
mod pairing;

use crate::files::{absolute_file, files_below, has_ending, is_binary};
use crate::kattis::layout;
use anyhow::{Context, Result, ensure};
use names::Name;
use pairing::{Pair, pair_up, text_below};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const NAMING_RULE: &str = "an input and its answer differ only in the words for in and out, as in \
                           1.in and 1.out, or in/1.txt and out/1.txt";

const PACKED_ENDINGS: [&str; 6] = ["gz", "xz", "bz2", "zst", "zip", "7z"];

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
/// If `path` cannot be read, holds no case, or holds one that is compressed.
pub fn find_cases(path: &Path) -> Result<Vec<Case>> {
    if path.is_file() {
        return Ok(vec![case_of(path)?]);
    }
    ensure!(path.is_dir(), "{} is not a folder or a file", path.display());
    let root = path.canonicalize()?;
    let pairs = pairs_below(&root)?;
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

fn pairs_below(root: &Path) -> Result<Vec<Pair>> {
    let data = layout::data_files(root)?;
    ensure_unpacked(root, &data)?;
    if data.iter().any(|file| has_ending(file, "in")) {
        return Ok(pairs_in_package(data));
    }
    // A Kattis package below the folder is read as a package, just as if the user had named it.
    let mut packages = Vec::new();
    let files = files_below(root, |folder| {
        let is_package = layout::is_root(folder);
        packages.extend(is_package.then(|| folder.to_owned()));
        !is_package && !layout::holds_no_cases(folder)
    })?;
    ensure_unpacked(root, &files)?;
    let mut pairs = pair_up(root, files);
    for package in packages {
        pairs.extend(pairs_below(&package)?);
    }
    Ok(pairs)
}

/// Fails if an input or an answer exists only in compressed form, such as `2.in.gz`.
fn ensure_unpacked(root: &Path, files: &[PathBuf]) -> Result<()> {
    let is_packed = |file: &&PathBuf| PACKED_ENDINGS.iter().any(|ending| has_ending(file, ending));
    for file in files.iter().filter(is_packed) {
        let unpacked = file.with_extension("");
        let is_half = unpacked.extension().is_some()
            && Name::new(text_below(root, &unpacked)).role_alone(&[]).is_some();
        ensure!(!is_half || unpacked.exists(), "{} is compressed: unpack it", file.display());
    }
    Ok(())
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

/// The case whose input is `file`. Its answer is looked for in the nearest folders first.
fn case_of(file: &Path) -> Result<Case> {
    let input = absolute_file(file)?;
    let folder = input.parent().context("a file has a folder")?;
    let mut without_answer = None;
    for root in folder.ancestors().take(3) {
        // A parent may be huge, so we enter only the folders that could hold the answer.
        let pattern = |path: &Path| Name::new(text_below(root, path) + "/").pattern();
        let wanted = pattern(folder);
        let files = files_below(root, |other| wanted.starts_with(&pattern(other)));
        let files = if root == folder { files? } else { files.unwrap_or_default() };
        if let Some(pair) = pair_up(root, files).into_iter().find(|pair| pair.input == input) {
            let case = Case::new(root, pair);
            if case.answer.exists() {
                return Ok(case);
            }
            without_answer = without_answer.or(Some(case));
        }
    }
    without_answer
        .with_context(|| format!("{} is not the input of a case: {NAMING_RULE}", file.display()))
}
