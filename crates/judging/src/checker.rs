//! Letting a program decide whether an output is right.

use crate::cases::Case;
use crate::program::Program;
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// How a checker is called, and what its exit codes mean.
#[derive(Clone, Copy)]
pub enum Protocol {
    /// It is called as `checker INPUT OUTPUT ANSWER`, and exits with 0 to accept.
    Testlib,
    /// It is called as `validator INPUT ANSWER FEEDBACK_DIR/ FLAGS… < OUTPUT`, and exits with 42
    /// to accept.
    Kattis,
}

#[derive(Clone)]
pub struct Checker {
    pub protocol: Protocol,
    pub program: Program,
    pub dir: PathBuf,
}

/// One run of a checker, which the caller of [`Check::decide`](crate::Check::decide) carries out.
pub struct Call<'a> {
    /// The program and its arguments.
    pub command: Vec<OsString>,
    /// The folder in which it must run.
    pub dir: &'a Path,
    /// The file to give it as standard input.
    pub input: &'a Path,
    /// An empty folder that lasts as long as the call.
    pub scratch: &'a Path,
}

/// How a [`Call`] ended.
pub struct Reply {
    /// The checker's exit code or, if it has none, a description of what stopped it.
    pub code: Result<i32, String>,
    /// Its standard output, followed by its standard error.
    pub said: Vec<u8>,
}

/// The decision on one output. Its texts are not escaped for a terminal.
pub enum Ruling {
    /// The output is accepted.
    Right,
    /// The output is refused.
    Wrong {
        /// The first difference from the answer, or the checker's verdict in words.
        reason: String,
        /// What the checker wrote. It is empty if there is no checker.
        said: Vec<u8>,
    },
    /// The checker gave no verdict, so nothing is known about the output.
    CheckerFailed {
        /// How the checker ended.
        reason: String,
        /// What the checker wrote.
        said: Vec<u8>,
    },
}

impl Checker {
    pub fn new(protocol: Protocol, line: &str, dir: &Path) -> Result<Self> {
        let program = Program::from_line(line, dir).context("in the checker")?;
        Ok(Self { protocol, program, dir: dir.into() })
    }

    pub fn decide(
        &self,
        case: &Case,
        output: &Path,
        flags: &[String],
        run: impl FnOnce(&Call) -> Result<Reply>,
    ) -> Result<Ruling> {
        let feedback = tempfile::tempdir()?;
        // Validators append file names to this path, so it must end in a slash.
        let scratch = feedback.path().join("");
        let mut command = self.program.command.clone();
        let input = match self.protocol {
            Protocol::Testlib => {
                command.extend([&case.input, output, &case.answer].map(OsString::from));
                &case.input
            }
            Protocol::Kattis => {
                command.extend([&case.input, &case.answer, &scratch].map(OsString::from));
                command.extend(flags.iter().map(OsString::from));
                output
            }
        };
        let reply = run(&Call { command, dir: &self.dir, input, scratch: &scratch })?;
        let message = fs::read(scratch.join("judgemessage.txt")).unwrap_or_default();
        let said = [message, reply.said].concat();
        // When testlib prints "partially correct", its exit code is the score, which may be 0 or
        // any other code.
        let is_partial = String::from_utf8_lossy(&said).contains("partially correct (");
        Ok(match (self.protocol, reply.code) {
            (Protocol::Testlib, Ok(code)) if code == 7 || is_partial => Ruling::Wrong {
                reason: "the checker gives points, and does not accept".into(),
                said,
            },
            (Protocol::Testlib, Ok(0)) | (Protocol::Kattis, Ok(42)) => Ruling::Right,
            (Protocol::Testlib, Ok(1 | 2)) | (Protocol::Kattis, Ok(43)) => {
                Ruling::Wrong { reason: "the checker refuses the output".into(), said }
            }
            (protocol, code) => {
                let end = code.map_or_else(|end| end, |code| format!("exit code {code}"));
                let codes = match protocol {
                    Protocol::Testlib => "0, 1, 2 or 7",
                    Protocol::Kattis => "42 or 43",
                };
                let reason = format!("the checker itself failed: {end}, and a verdict is {codes}");
                Ruling::CheckerFailed { reason, said }
            }
        })
    }
}
