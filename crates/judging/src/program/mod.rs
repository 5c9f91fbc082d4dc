//! Turning a command that may name a source file into one that can be started.

mod cache;
mod compiler;
mod java;
mod language;
mod native;

pub use compiler::CompileError;
pub use language::Language;
pub use native::Build;

use crate::files::{entries, files_below, first_bytes, has_ending, is_binary};
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use tempfile::TempDir;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// A program that is ready to be started. Keep it for as long as its command is in use.
#[derive(Clone)]
pub struct Program {
    /// The executable and its arguments.
    pub command: Vec<OsString>,
    /// The variables that it is to get, beside those that it inherits.
    pub environment: Vec<(&'static str, &'static str)>,
    /// How it was built.
    pub build: Build,
    /// Whether it is built here from C, C++ or Rust, as [`Build::Sanitized`] needs.
    pub can_be_sanitized: bool,
    /// Whether it is built here from C or C++, where a bad index may only give a wrong answer.
    pub is_c_or_cpp: bool,
    /// What the user should know about its build.
    pub caveat: Option<String>,
    /// The folder of a build that is not cached. It is deleted with the last copy of the program.
    _scratch: Option<Arc<TempDir>>,
}

impl Program {
    /// A program that needs no building.
    pub fn executable(path: impl Into<OsString>) -> Self {
        Self {
            command: vec![path.into()],
            environment: Vec::new(),
            build: Build::Plain,
            can_be_sanitized: false,
            is_c_or_cpp: false,
            caveat: None,
            _scratch: None,
        }
    }

    /// Prepares `command`, whose first word may be a source file.
    ///
    /// C, C++, Java and Rust are compiled, unless the cache has an up-to-date build. Python is
    /// given to its interpreter. Any other command stays as it is.
    ///
    /// # Errors
    /// With a [`CompileError`] if the source does not compile. Also if its compiler is missing, if
    /// it is in a language that is not built here, or if it is a folder.
    pub fn new(command: &[OsString], build: Build) -> Result<Self> {
        let (first, arguments) = command.split_first().context("there is no command")?;
        let file = Path::new(first);
        ensure!(
            !file.is_dir() || which::which(file).is_ok(),
            "{} is a folder, and a program must be one file or a command",
            file.display()
        );
        let mut program = match Language::of(file) {
            Some(language) if file.is_file() && !starts_itself(file) => {
                Self::from_sources(language, &[file.into()], build)?
            }
            _ => Self::executable(first),
        };
        program.command.extend_from_slice(arguments);
        Ok(program)
    }

    /// Prepares the command that [`split_command`] finds in `line`, with [`Build::Plain`].
    ///
    /// # Errors
    /// As for that function and [`new`](Self::new).
    pub fn from_line(line: &str, dir: &Path) -> Result<Self> {
        Self::new(&split_command(line, dir)?, Build::Plain)
    }

    /// Builds the one program that the files in `dir` make up, and gives the folder to run it in.
    pub(crate) fn in_folder(dir: &Path) -> Result<(Self, PathBuf)> {
        if has_scripts(dir) {
            return Self::from_scripts(dir);
        }
        let mut sources = entries(dir)?;
        sources.retain(|file| is_source(file));
        let is_main = |file: &&PathBuf| {
            file.file_stem().is_some_and(|stem| stem == "main" || stem == "__main__")
        };
        let language = sources.first().and_then(|first| Language::of(first));
        let is_one_language = sources.iter().all(|source| Language::of(source) == language);
        let program = match (language, &sources[..], sources.iter().find(is_main)) {
            (Some(language @ (Language::C | Language::Cpp | Language::Java)), ..)
                if is_one_language =>
            {
                Self::from_sources(language, &sources, Build::Plain)?
            }
            (_, [main], _) | (.., Some(main)) => Self::new(&[main.into()], Build::Plain)?,
            _ => bail!("{} holds no one program in C, C++, Java, Rust or Python", dir.display()),
        };
        Ok((program, dir.into()))
    }

    /// The program `run` in `dir`, after the script `build` if there is one. Both work in a copy of
    /// the folder, so the user's files stay as they are.
    fn from_scripts(dir: &Path) -> Result<(Self, PathBuf)> {
        let scratch = tempfile::tempdir()?;
        let copy = scratch.path().to_owned();
        for file in files_below(dir, |_| true)? {
            let to = copy.join(file.strip_prefix(dir)?);
            fs::create_dir_all(to.parent().unwrap_or(&copy))?;
            fs::copy(&file, to).with_context(|| format!("cannot copy {}", file.display()))?;
        }
        let name = dir.join("build").display().to_string();
        if copy.join("build").is_file() {
            let build = script(copy.join("build"))?;
            let ran = Command::new(&build[0]).args(&build[1..]).current_dir(&copy).output();
            let ran = ran.with_context(|| format!("cannot start {name}"))?;
            let said = compiler::excerpt(&String::from_utf8_lossy(&ran.stderr));
            ensure!(ran.status.success(), "{name} failed: {}\n{said}", ran.status);
        }
        ensure!(copy.join("run").is_file(), "{name} leaves no program `run`");
        let command = script(copy.join("run"))?;
        Ok((Self { command, _scratch: Some(scratch.into()), ..Self::executable("") }, copy))
    }

    fn from_sources(language: Language, sources: &[PathBuf], build: Build) -> Result<Self> {
        let main = &sources[0];
        match language {
            Language::C | Language::Cpp | Language::Rust => {
                native::compile(language, sources, build)
            }
            Language::Java => java::compile(sources),
            Language::Python => {
                let mut program = Self::executable(PYTHON);
                program.command.push(std::path::absolute(main)?.into());
                Ok(program)
            }
            Language::Other(_) if can_be_executed(main) => Ok(Self::executable(main)),
            Language::Other(name) => bail!(
                "{0} is a {name} source, which is not built here. Give the command that runs it: \
                 its interpreter followed by {0}, or the program that you have compiled from it",
                main.display()
            ),
        }
    }
}

/// The words of `line`, which is the name of a file in `dir` or a command quoted as for a shell.
///
/// No shell runs. A source file at the start is looked for in `dir`, and gets its absolute path.
///
/// # Errors
/// If the line is empty, or a quotation is not closed.
pub fn split_command(line: &str, dir: &Path) -> Result<Vec<OsString>> {
    let dir = std::path::absolute(dir)?;
    if dir.join(line).is_file() {
        return Ok(vec![dir.join(line).into()]);
    }
    let words = if cfg!(windows) { split_keeping_backslashes(line) } else { shlex::split(line) };
    let words = words.filter(|words| !words.is_empty());
    let words = words.with_context(|| format!("`{line}` is not a command"))?;
    let mut command: Vec<OsString> = words.into_iter().map(OsString::from).collect();
    let first = dir.join(&command[0]);
    if first.is_file() && Language::of(&first).is_some() {
        command[0] = first.into();
    }
    Ok(command)
}

/// On Windows a backslash separates folders, so it must not be taken for an escape. While the line
/// is split, NUL stands in for it, since no command can contain that.
fn split_keeping_backslashes(line: &str) -> Option<Vec<String>> {
    let words = shlex::split(&line.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// Whether the file's ending is that of C, C++, Java, Python or Rust.
pub fn is_source(file: &Path) -> bool {
    !matches!(Language::of(file), None | Some(Language::Other(_)))
}

/// The command that starts our own copy of a script or a binary. It is made executable, since a
/// package that comes from an archive has often lost its permissions.
fn script(file: PathBuf) -> Result<Vec<OsString>> {
    #[cfg(unix)]
    fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    let shell = (!starts_itself(&file) && !is_binary(&file)).then(|| "sh".into());
    Ok(shell.into_iter().chain([file.into()]).collect())
}

/// Whether it is an executable script, given by its path, that names its own interpreter.
fn starts_itself(file: &Path) -> bool {
    let start = first_bytes(file);
    let first_line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
    // Neither Rust's `#![allow(…)]` nor a line that ends as on Windows names an interpreter.
    let interpreter = first_line.strip_prefix(b"#!").filter(|rest| !rest.ends_with(b"\r"));
    file.components().count() > 1
        && has_execute_permission(file)
        && interpreter.is_some_and(|path| path.trim_ascii_start().starts_with(b"/"))
}

/// Whether the system can run a file directly, although its ending is that of a source file. The
/// execute permission alone says little, since every file has it on some drives. A text file
/// without a `#!` line would be given to `sh`, which suits only a shell script.
fn can_be_executed(file: &Path) -> bool {
    has_execute_permission(file)
        && (first_bytes(file).starts_with(b"#!") || is_binary(file) || has_ending(file, "sh"))
}

/// Whether the folder has a script of its own that builds or runs its program.
pub(crate) fn has_scripts(dir: &Path) -> bool {
    dir.join("build").is_file() || dir.join("run").is_file()
}

#[cfg(unix)]
fn has_execute_permission(file: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.metadata().is_ok_and(|file| file.mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn has_execute_permission(_: &Path) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let words = split_keeping_backslashes(r#"C:\py\python.exe "my files\" '\\host\a b' .\c"#);
        assert_eq!(words.unwrap(), [r"C:\py\python.exe", r"my files\", r"\\host\a b", r".\c"]);
    }
}
