//! Finding and running a compiler.

use crate::files::is_binary;
use anyhow::{Context, Result, bail};
use std::ffi::{OsStr, OsString};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt};

const MAX_ERROR_LINES: usize = 60;

/// The environment variables that change what a compiler links or how it works.
const VARIABLES: [&str; 6] =
    ["PATH", "LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX", "SDKROOT", "JDK_JAVAC_OPTIONS"];

/// Messages that mean that a compiler failed because of the machine, as on a full disk. We need
/// them because its exit code is the same as for a mistake in the source.
const MACHINE_FAULTS: [&str; 5] = [
    "No space left on device",
    "Disk quota exceeded",
    "File too large",
    "File size limit exceeded",
    "signal terminated program",
];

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

    fn is_script(&self) -> bool {
        self.file().is_some_and(|file| !is_binary(&file))
    }

    /// A warning for a user who has named a script, perhaps to add flags that ours then override.
    pub fn caveat(&self) -> Option<String> {
        let Self { words, variable, usual } = self;
        (words[..] != [*usual] && words.len() == 1 && self.is_script()).then(|| {
            format!(
                "{variable} is a script, so no build is kept, and our flags may override its own. \
                 Flags in {variable} itself override ours."
            )
        })
    }

    /// A value for the cache's key that changes when the compiler is replaced or upgraded. It is
    /// `None` if the user's command has flags or is a script, since either can make the build
    /// depend on files that we do not know of.
    ///
    /// It has the size and time of every file that the command may stand for. The usual compiler
    /// is among them, because a wrapper such as `ccache` probably calls that.
    pub fn identity(&self) -> Option<impl Hash> {
        let [name] = &self.words[..] else { return None };
        if self.is_script() {
            return None;
        }
        let files = [name, self.usual].into_iter().flat_map(which::which_all).flatten();
        let stamp = |file: PathBuf| {
            let metadata = file.metadata().ok()?;
            Some((file.canonicalize().ok(), metadata.len(), metadata.modified().ok()))
        };
        Some((Vec::from_iter(files.map(stamp)), VARIABLES.map(env::var_os)))
    }

    /// What the compiler prints when it is given `flags`, if it succeeds.
    pub fn prints(&self, flags: &[impl AsRef<OsStr>]) -> Option<Vec<u8>> {
        let output = self.command().args(flags).output().ok()?;
        output.status.success().then_some(output.stdout)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        // The messages must be in English for `MACHINE_FAULTS` to be found in them.
        command.args(&self.words[1..]).env("LANGUAGE", "en");
        command
    }

    /// Compiles `source`. The error is a [`CompileError`] only if the source is at fault. Its
    /// message shows the command with `flags` but without `outputs`, since those name temporary
    /// files.
    pub fn run(&self, source: &Path, flags: &[OsString], outputs: &[OsString]) -> Result<()> {
        let Self { words, variable, .. } = self;
        let name = source.display();
        let output = self.command().args(flags).args(outputs).output().with_context(|| {
            format!("{name} needs the compiler `{}` (install it, or set {variable})", words[0])
        })?;
        match output.status.code() {
            Some(0) => return Ok(()),
            Some(_) => {}
            None => bail!("the compiler of {name} was stopped: {}", output.status),
        }
        let messages = String::from_utf8_lossy(&output.stderr);
        // A line that contains ` | ` quotes the user's source, which could contain any of the
        // messages.
        let mut own_lines = messages.lines().filter(|line| !line.contains(" | "));
        if let Some(line) = own_lines.find(|line| MACHINE_FAULTS.iter().any(|f| line.contains(f))) {
            bail!("the compiler of {name} could not finish: {}", line.trim());
        }
        let flags: Vec<_> = flags.iter().map(|flag| flag.to_string_lossy()).collect();
        let all_words = words.iter().map(String::as_str).chain(flags.iter().map(|flag| &**flag));
        let command = shlex::try_join(all_words)?;
        let messages = excerpt(&messages);
        Err(CompileError(format!("{name} does not compile\n$ {command}\n{messages}")).into())
    }
}

/// The start of a compiler's messages, with a hint where we know the cure.
pub fn excerpt(messages: &str) -> String {
    let messages = messages.replace('\t', "    ");
    let mut lines: Vec<&str> = messages.trim_end().lines().collect();
    if lines.len() > MAX_ERROR_LINES {
        lines.splice(MAX_ERROR_LINES.., ["[…]"]);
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
