//! From a command that may name a source file to one that can be started.

use super::compile::{Language, compile};
use anyhow::{Context, Result, bail};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// `command`, with a C, C++ or Rust file at its start compiled, and a Python file given to Python.
pub fn runnable(command: &[OsString]) -> Result<Vec<OsString>> {
    let (first, arguments) = command.split_first().context("there is no command")?;
    let file = Path::new(first);
    let start = match Language::of(file) {
        _ if !file.is_file() || starts_itself(file) => vec![first.clone()],
        Some(language) => vec![compile(language, &[file.into()], &[])?.into()],
        None if is_python(file) => vec![PYTHON.into(), std::path::absolute(file)?.into()],
        None => vec![first.clone()],
    };
    Ok([&start, arguments].concat())
}

/// [`runnable`] for a file in `dir`, or for words quoted as for a shell. No shell runs.
pub fn command_line(line: &str, dir: &Path) -> Result<Vec<OsString>> {
    let dir = std::path::absolute(dir)?;
    if dir.join(line).is_file() {
        return runnable(&[dir.join(line).into()]);
    }
    let words = shlex::split(line).filter(|words| !words.is_empty());
    let words = words.with_context(|| format!("`{line}` is not a command"))?;
    let mut command: Vec<OsString> = words.into_iter().map(OsString::from).collect();
    let first = dir.join(&command[0]);
    if first.is_file() && is_source(&first) {
        command[0] = first.into();
    }
    runnable(&command)
}

/// The one program that the `files` of `dir` make up.
pub(super) fn in_folder(dir: &Path, files: &[PathBuf]) -> Result<Vec<OsString>> {
    if dir.join("run").is_file() && !dir.join("build").exists() {
        let run = dir.join("run");
        return Ok(if starts_itself(&run) {
            vec![run.into()]
        } else {
            vec!["sh".into(), run.into()]
        });
    }
    let mut sources = files.to_vec();
    sources.retain(|file| is_source(file));
    let is_main =
        |file: &&PathBuf| file.file_stem().is_some_and(|stem| stem == "main" || stem == "__main__");
    let language = sources.first().and_then(|first| Language::of(first));
    let is_one_language = sources.iter().all(|source| Language::of(source) == language);
    match (language, &sources[..], sources.iter().find(is_main)) {
        (Some(language @ (Language::C | Language::Cpp)), ..) if is_one_language => {
            Ok(vec![compile(language, &sources, files)?.into()])
        }
        (_, [main], _) | (.., Some(main)) => runnable(&[main.into()]),
        _ => bail!("{} holds no one program in C, C++, Rust or Python", dir.display()),
    }
}

/// Whether its name says that it is in a language that [`runnable`] knows.
pub fn is_source(file: &Path) -> bool {
    Language::of(file).is_some() || is_python(file)
}

fn is_python(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("py"))
}

/// Whether it is an executable script, given by its path, that names its own interpreter.
#[cfg(unix)]
fn starts_itself(file: &Path) -> bool {
    use std::io::Read;
    use std::os::unix::fs::PermissionsExt;
    let mut start = Vec::new();
    let _ = std::fs::File::open(file).and_then(|file| file.take(256).read_to_end(&mut start));
    let first_line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
    file.components().count() > 1
        && file.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
        && first_line
            .strip_prefix(b"#!")
            .is_some_and(|rest| rest.trim_ascii_start().starts_with(b"/"))
        && !first_line.ends_with(b"\r")
}

#[cfg(not(unix))]
fn starts_itself(_: &Path) -> bool {
    false
}
