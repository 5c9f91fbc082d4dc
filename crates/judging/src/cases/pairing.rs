//! Matching inputs with answers in an ordinary test folder, whichever judge's naming it follows.

use super::names::{Name, Role};
use crate::files::is_binary;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The paths of an input and its answer. One of the two files may be missing.
pub struct Pair {
    pub input: PathBuf,
    pub answer: PathBuf,
}

struct File {
    path: PathBuf,
    name: Name,
}

/// Every pair among `paths`, and a pair for each file that looks like one half of a case.
pub fn pair_up(root: &Path, paths: Vec<PathBuf>) -> Vec<Pair> {
    let named = paths.into_iter().map(|path| {
        let ending = if is_bare_input(&path) { ".in" } else { "" };
        File { name: Name::new(text_below(root, &path) + ending), path }
    });
    let files: Vec<File> = named.filter(|file| !file.name.is_never_a_case()).collect();

    let mut by_pattern: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, file) in files.iter().enumerate() {
        by_pattern.entry(file.name.pattern()).or_default().push(index);
    }
    let mut fits = Vec::new();
    for group in by_pattern.values() {
        for &input in group {
            let fit = |&answer: &usize| {
                Some((files[input].name.fit(&files[answer].name)?, input, answer))
            };
            fits.extend(group.iter().filter_map(fit));
        }
    }
    fits.sort();

    // The best fits come first, and each file belongs to one case at most.
    let mut pairs = Vec::new();
    let mut is_taken = vec![false; files.len()];
    let mut chosen = BTreeMap::new();
    for (fit, input, answer) in &fits {
        if !is_taken[*input] && !is_taken[*answer] {
            is_taken[*input] = true;
            is_taken[*answer] = true;
            chosen.insert(*input, &fit.differing);
            let [input, answer] = [input, answer].map(|&index| files[index].path.clone());
            pairs.push(Pair { input, answer });
        }
    }
    // Where `X.ans` was preferred to `X.out`, the latter must not be reported as having no input.
    for (fit, input, answer) in &fits {
        is_taken[*answer] |= chosen.get(input) == Some(&&fit.differing);
    }

    let with_taken = || files.iter().zip(&is_taken);
    let paired: Vec<&Name> =
        with_taken().filter(|(_, taken)| **taken).map(|(file, _)| &file.name).collect();
    let alone = with_taken().filter(|(_, taken)| !**taken);
    pairs.extend(alone.filter_map(|(file, _)| with_missing_half(root, file, &paired)));
    pairs
}

/// The part of `path` below `root`, with `/` between its folders on every system.
pub fn text_below(root: &Path, path: &Path) -> String {
    let below = path.strip_prefix(root).unwrap_or(path);
    below.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// Whether this is an input with no extension, as Polygon's `01` is beside its answer `01.a`.
fn is_bare_input(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    let is_number = name.as_encoded_bytes().iter().all(u8::is_ascii_digit);
    // In `in/01` and `out/01`, the folder already says which half the file is.
    let is_in_named_folder = || {
        let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
        Name::is_word(&folder.to_string_lossy())
    };
    let mut answer = path.as_os_str().to_owned();
    answer.push(".a");
    is_number && !is_in_named_folder() || Path::new(&answer).is_file()
}

/// A file that has no partner, paired with the likely path of one. A stray file gives `None`.
fn with_missing_half(root: &Path, File { path, name }: &File, paired: &[&Name]) -> Option<Pair> {
    let role = name.role_alone(paired).filter(|_| name.is_unmistakable() || !is_binary(path))?;
    let partner = root.join(name.partner(role));
    let (input, answer) = match role {
        Role::Input if is_bare_input(path) => (path.clone(), path.with_extension("a")),
        Role::Input => (path.clone(), partner),
        Role::Answer if path.extension().is_some_and(|ending| ending == "a") => {
            (path.with_extension(""), path.clone())
        }
        Role::Answer => (partner, path.clone()),
    };
    Some(Pair { input, answer })
}
