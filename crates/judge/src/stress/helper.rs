//! Running a generator, a reference or a validator. Their failures are never the program's.

use crate::run::{End, Job, Limits, Runner};
use crate::show;
use anyhow::{Context, Result};
use judging::command_line;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How long a helper may take where nothing is waiting for it to be quick.
pub const PATIENCE: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub struct Helper {
    /// As in "the reference".
    role: &'static str,
    command: Vec<OsString>,
    dir: Option<PathBuf>,
}

pub struct Reply {
    pub end: End,
    pub output: Vec<u8>,
    pub time: Duration,
    errors: Vec<u8>,
}

impl Helper {
    pub fn new(role: &'static str, program: PathBuf) -> Self {
        Self { role, command: vec![program.into()], dir: None }
    }

    pub fn from_line(role: &'static str, line: &str) -> Result<Self> {
        Ok(Self { role, command: command_line(line, Path::new(".")).context(role)?, dir: None })
    }

    pub fn in_dir(self, dir: PathBuf) -> Self {
        Self { dir: Some(dir), ..self }
    }

    pub fn with(&self, arguments: &[&str]) -> Self {
        let mut helper = self.clone();
        helper.command.extend(arguments.iter().map(OsString::from));
        helper
    }

    pub fn run(&self, runner: &mut Runner, input: &[u8], time: Duration) -> Result<Reply> {
        let limits = Limits { time, memory_kb: 2 << 20, output_kb: 256 << 10 };
        let input = write_scratch(runner, "helper.in", input)?;
        let mut job = Job::new(&self.command, &input, runner.scratch(), limits);
        if let Some(dir) = &self.dir {
            job = job.in_dir(dir);
        }
        let run = runner.run(&job).context(self.role)?;
        let [output, errors] = [job.stdout(), job.stderr()].map(fs::read);
        Ok(Reply { end: run.end, output: output?, time: run.usage.cpu, errors: errors? })
    }

    /// As in "the reference failed: exit code 1", with the end of what it said.
    pub fn complaint(&self, verb: &str, reply: &Reply) -> String {
        let said = show::section("the end of its standard error", &show::tail(&reply.errors));
        format!("{} {verb}: {}{said}", self.role, reply.end)
    }
}

pub fn write_scratch(runner: &Runner, name: &str, bytes: &[u8]) -> Result<PathBuf> {
    let path = runner.scratch().join(name);
    // Some file systems flush a file that is truncated, which is far slower.
    let _ = fs::remove_file(&path);
    fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}
