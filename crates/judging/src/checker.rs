//! Letting a program decide whether an output is right.

use super::{Case, Ruling, command_line};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// How a checker is called, and what its exit codes mean.
#[derive(Clone, Copy)]
pub(super) enum Protocol {
    /// `INPUT OUTPUT ANSWER`
    Testlib,
    /// `INPUT ANSWER FEEDBACK_DIR/ FLAGS… < OUTPUT`
    Kattis,
}

pub(super) struct Checker {
    pub protocol: Protocol,
    pub command: Vec<OsString>,
    pub dir: PathBuf,
}

/// One run of a checker.
pub struct Call<'a> {
    /// The program and its arguments.
    pub command: Vec<OsString>,
    /// Where it runs.
    pub dir: &'a Path,
    /// Its standard input.
    pub input: &'a Path,
    /// An empty folder that lasts as long as the call.
    pub scratch: &'a Path,
}

/// How a [`Call`] went.
pub struct Reply {
    /// The exit code, or else what ended it.
    pub code: Result<i32, String>,
    /// Its standard output and error.
    pub said: Vec<u8>,
}

impl Checker {
    pub fn new(protocol: Protocol, line: &str, dir: &Path) -> Result<Self> {
        let command = command_line(line, dir).context("in the checker")?;
        Ok(Self { protocol, command, dir: dir.into() })
    }

    pub fn decide(
        &self,
        case: &Case,
        output: &Path,
        flags: &[String],
        run: impl FnOnce(&Call) -> Result<Reply>,
    ) -> Result<Ruling> {
        let feedback = tempfile::tempdir()?;
        // The empty last part gives the trailing slash that validators count on.
        let scratch = feedback.path().join("");
        let mut command = self.command.clone();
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
        Ok(match (self.protocol, reply.code) {
            (Protocol::Testlib, Ok(0)) | (Protocol::Kattis, Ok(42)) => Ruling::Right,
            (Protocol::Testlib, Ok(1 | 2)) | (Protocol::Kattis, Ok(43)) => {
                Ruling::Wrong { reason: "the checker refuses the output".into(), said }
            }
            (Protocol::Testlib, Ok(7)) => Ruling::Wrong {
                reason: "the checker gives points, and does not accept".into(),
                said,
            },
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
