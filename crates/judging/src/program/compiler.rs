//! Finding and running a compiler.

use anyhow::{Context, Result, bail};
use std::ffi::OsString;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt};

const MOST_ERROR_LINES: usize = 60;

/// The compiler refused a source file. The text has its command and the start of its messages.
#[derive(Debug)]
pub struct CompileError(pub(super) String);

pub struct Compiler {
    /// The command that the user has chosen, perhaps with flags, or else the usual one.
    pub words: Vec<String>,
    /// The environment variable that chooses it, such as `CXX`.
    variable: &'static str,
    usual: &'static str,
}

impl Compiler {
    pub fn new(variable: &'static str, usual: &'static str) -> Self {
        let words = match env::var(variable).ok().filter(|line| !line.trim().is_empty()) {
            Some(path) if Path::new(&path).is_file() => vec![path],
            Some(line) => line.split_whitespace().map(String::from).collect(),
            None => vec![usual.to_owned()],
        };
        Self { words, variable, usual }
    }

    /// The file that the command's first word leads to, after any links.
    pub fn file(&self) -> Option<PathBuf> {
        which::which(&self.words[0]).ok()?.canonicalize().ok()
    }

    /// A value that changes when the compiler is exchanged or upgraded.
    ///
    /// It has the size and time of every file that a word of the command may stand for. The usual
    /// compiler is among them, because a wrapper such as `ccache` probably calls that.
    pub fn identity(&self) -> impl Hash {
        let names = self.words.iter().map(String::as_str).chain([self.usual]);
        let files = names.flat_map(|name| {
            which::which_all(name).into_iter().flatten().chain([PathBuf::from(name)])
        });
        let stamp = |file: PathBuf| {
            let metadata = file.metadata().ok().filter(|metadata| metadata.is_file())?;
            Some((file.canonicalize().ok(), metadata.len(), metadata.modified().ok()))
        };
        let stamps: Vec<_> = files.filter_map(stamp).collect();
        (self.words.clone(), env::var_os("PATH"), stamps)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command
    }

    /// Compiles `source`. The inner error says that the source is at fault, and the outer one that
    /// the compiler is. Only `flags` are shown in an error, since `outputs` name temporary files.
    pub fn run(
        &self,
        source: &Path,
        flags: &[OsString],
        outputs: &[OsString],
    ) -> Result<Result<(), CompileError>> {
        let Self { words, variable, .. } = self;
        let name = source.display();
        let output = self.command().args(flags).args(outputs).output().with_context(|| {
            format!("{name} needs the compiler `{}` (install it, or set {variable})", words[0])
        })?;
        match output.status.code() {
            Some(0) => return Ok(Ok(())),
            Some(_) => {}
            None => bail!("the compiler of {name} was stopped: {}", output.status),
        }
        let flags: Vec<_> = flags.iter().map(|flag| flag.to_string_lossy()).collect();
        let all_words = words.iter().map(String::as_str).chain(flags.iter().map(|flag| &**flag));
        let command = shlex::try_join(all_words)?;
        let messages = excerpt(&String::from_utf8_lossy(&output.stderr));
        Ok(Err(CompileError(format!("{name} does not compile\n$ {command}\n{messages}"))))
    }
}

/// The start of a compiler's messages, with a hint where we know the cure.
fn excerpt(messages: &str) -> String {
    let messages = messages.replace('\t', "    ");
    let mut lines: Vec<&str> = messages.trim_end().lines().collect();
    if lines.len() > MOST_ERROR_LINES {
        lines.splice(MOST_ERROR_LINES.., ["[…]"]);
    }
    if messages.contains("'bits/stdc++.h' file not found") {
        lines.push(
            "hint: only GCC has bits/stdc++.h, and on macOS `g++` is Clang. Install GCC \
             (`brew install gcc`) and name it in CXX, as in CXX=g++-15.",
        );
    }
    lines.join("\n")
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for CompileError {}
