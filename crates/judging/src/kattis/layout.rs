//! Which files and folders of a Kattis package hold its cases.

use crate::files::files_below;
use anyhow::Result;
use std::path::{Path, PathBuf};

pub const MANIFEST: &str = "problem.yaml";
pub const DOMJUDGE_FILE: &str = "domjudge-problem.ini";

/// The folders in `data` whose files test the package's validators, and not a solution.
const VALIDATOR_TESTS: [&str; 8] = [
    "invalid_input",
    "invalid_inputs",
    "invalid_answer",
    "invalid_answers",
    "invalid_output",
    "invalid_outputs",
    "valid_output",
    "valid_outputs",
];

/// Whether `dir` is a package. DOMjudge's own file is enough to make it one.
pub fn is_root(dir: &Path) -> bool {
    dir.join(MANIFEST).exists() || dir.join(DOMJUDGE_FILE).exists()
}

/// The root of the package that `dir` is, or in whose `data` it lies.
fn root_around(dir: &Path) -> Option<&Path> {
    let above_data = dir.ancestors().filter(|dir| dir.ends_with("data")).filter_map(Path::parent);
    [dir].into_iter().chain(above_data).find(|dir| is_root(dir))
}

/// The files of a package's test data that lie below `dir`. There are none unless `dir` is a
/// package with a `data` folder, or lies in one.
pub fn data_files(dir: &Path) -> Result<Vec<PathBuf>> {
    let start =
        root_around(dir).map(|root| if root == dir { dir.join("data") } else { dir.into() });
    match start.filter(|start| start.is_dir()) {
        Some(start) => files_below(&start, |folder| !holds_no_cases(folder)),
        None => Ok(Vec::new()),
    }
}

/// Whether `folder` is a part of a package that holds no cases, though its files may look like some.
pub fn holds_no_cases(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let parent = folder.parent().unwrap_or(folder);
    let tests_validators = VALIDATOR_TESTS.contains(&&*name) && parent.ends_with("data");
    let is_not_data = name.contains("validator")
        || name.ends_with("statement")
        || ["attachments", "generators", "include", "solution", "submissions"].contains(&&*name);
    tests_validators || is_not_data && is_root(parent)
}

/// Whether an `answer` without an `X.in` belongs to a sample that is only shown to contestants.
pub fn is_only_displayed(answer: &Path) -> bool {
    ["in.statement", "in.download"].iter().any(|ending| answer.with_extension(ending).exists())
}
