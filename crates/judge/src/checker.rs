//! Letting a program decide whether an output is right.

use crate::cases::Case;
use crate::grade::Verdict;
use crate::run::{End, Job, Limits, Runner};
use crate::show;
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

const LIMITS: Limits =
    Limits { time: Duration::from_secs(30), memory_kb: 4 << 20, output_kb: 64 << 10 };

#[derive(Clone, Copy)]
pub enum Protocol {
    Testlib,
    Kattis,
}

pub struct Checker {
    protocol: Protocol,
    command: Vec<OsString>,
    dir: PathBuf,
}

impl Checker {
    /// `line` is a file in `dir`, or words to run there, quoted as for a shell. No shell runs.
    pub fn new(protocol: Protocol, line: &str, dir: &Path) -> Result<Self> {
        let dir = std::path::absolute(dir)?;
        let command = if dir.join(line).is_file() {
            vec![dir.join(line).into()]
        } else {
            let words = shlex::split(line).filter(|words| !words.is_empty());
            let words = words.with_context(|| format!("the checker `{line}` is not a command"))?;
            words.into_iter().map(OsString::from).collect()
        };
        Ok(Self { protocol, command, dir })
    }

    /// The verdict on `output`, and what the checker said.
    pub fn check(
        &self,
        runner: &mut Runner,
        case: &Case,
        output: &Path,
    ) -> Result<(Verdict, String)> {
        let feedback = tempfile::tempdir()?;
        // The empty last part gives the trailing slash that validators count on.
        let feedback_dir = feedback.path().join("");
        let (files, input): ([&Path; 3], _) = match self.protocol {
            Protocol::Testlib => ([&case.input, output, &case.answer], &*case.input),
            Protocol::Kattis => ([&case.input, &case.answer, &feedback_dir], output),
        };
        let command: Vec<OsString> =
            self.command.iter().cloned().chain(files.map(OsString::from)).collect();
        let job = Job::new(&command, input, feedback.path(), LIMITS).in_dir(&self.dir);
        let end = runner.run(&job)?.end;
        let message = fs::read(feedback_dir.join("judgemessage.txt")).unwrap_or_default();
        let said = show::section(
            "the checker says",
            &show::tail(&[message, fs::read(job.stderr())?].concat()),
        );
        let codes =
            if matches!(self.protocol, Protocol::Testlib) { "0, 1 or 2" } else { "42 or 43" };
        Ok(match (self.protocol, end) {
            (Protocol::Testlib, End::Exited(0)) | (Protocol::Kattis, End::Exited(42)) => {
                (Verdict::Accepted, String::new())
            }
            (Protocol::Testlib, End::Exited(1 | 2)) | (Protocol::Kattis, End::Exited(43)) => {
                (Verdict::WrongAnswer, format!("the checker refuses the output{said}"))
            }
            (_, end) => (
                Verdict::Unjudged,
                format!("the checker itself failed: {end}, and a verdict is {codes}{said}"),
            ),
        })
    }
}
