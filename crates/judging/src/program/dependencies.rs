//! Finding out what a compiled program depends on, beside its source.

use crate::files::read_text;
use anyhow::Result;
use std::collections::BTreeSet;
use std::env;
use std::path::PathBuf;

/// The files that the compiler read, which follow the colon in the first rule of its Makefile.
pub fn files_in(makefile: &str) -> Vec<PathBuf> {
    let joined = makefile.replace("\r\n", "\n").replace("\\\n", " ");
    let rule = joined.lines().next().unwrap_or_default();
    let names = rule.split_once(": ").unwrap_or_default().1;
    // NUL stands in for an escaped space while the names are split.
    let names = names.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let names = names.split(' ').filter(|name| !name.is_empty());
    names.map(|name| name.replace('\0', " ").into()).collect()
}

/// The environment variables that `env!` and `option_env!` read, which rustc lists in comments.
pub fn variables_in(makefile: &str) -> Vec<String> {
    let settings = makefile.lines().filter_map(|line| line.strip_prefix("# env-dep:"));
    settings.filter_map(|setting| setting.split('=').next()).map(String::from).collect()
}

/// The folders in which the user has told a C or C++ compiler to look for headers.
pub fn include_dirs(flags: &[String]) -> Result<Vec<PathBuf>> {
    let mut dirs: Vec<PathBuf> = Vec::new();
    for start in ["-iquote", "-I", "-isystem"] {
        dirs.extend(flags.iter().filter_map(|flag| flag.strip_prefix(start)).map(PathBuf::from));
    }
    for list in ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"].iter().filter_map(env::var_os) {
        dirs.extend(env::split_paths(&list));
    }
    let here = env::current_dir()?;
    Ok(dirs.iter().map(|dir| here.join(dir)).collect())
}

/// Every path of the user's at which the compiler may have looked for a header of `files`.
///
/// The compiler lists only the headers that it found. But a new file at one of these paths changes
/// the program too, by hiding another header or by making a `__has_include` true.
pub fn header_places(files: &[PathBuf], include_dirs: &[PathBuf]) -> Vec<PathBuf> {
    let mut places = BTreeSet::new();
    let mut scanned = BTreeSet::new();
    let mut waiting = files.to_vec();
    while let Some(file) = waiting.pop() {
        if !file.is_file() || !scanned.insert(file.canonicalize().ok()) {
            continue;
        }
        let text = read_text(&file).unwrap_or_default();
        let directives = text.lines().filter(|line| line.trim_start().starts_with('#'));
        for header in directives.flat_map(|line| line.split("include").skip(1)) {
            // Only a name in quotation marks is looked for beside the file that includes it.
            let (own_dir, name) =
                match header.trim_start_matches([' ', '\t', '(']).split_at_checked(1) {
                    Some(("\"", rest)) => (file.parent(), rest.split('"').next()),
                    Some(("<", rest)) => (None, rest.split('>').next()),
                    _ => continue,
                };
            let dirs = own_dir.into_iter().chain(include_dirs.iter().map(PathBuf::as_path));
            let paths = dirs.map(|dir| dir.join(name.unwrap_or_default()));
            waiting.extend(paths.filter(|path| places.insert(path.clone())));
        }
    }
    places.into_iter().collect()
}
