//! Running a helper: a generator, a reference or a validator. A helper's failure is never blamed on
//! the program under test.

use crate::run::{End, Excess, Job, Limits, Runner};
use crate::show;
use crate::workspace::{Puzzle, Workspace};
use anyhow::{Context, Result};
use judging::{Program, valid};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Clone)]
pub struct Helper {
    /// What messages call it, such as "the reference".
    role: &'static str,
    program: Program,
    dir: Option<PathBuf>,
    time_limit: Duration,
}

/// How one run of a helper went.
pub struct Reply {
    pub end: End,
    pub output: Vec<u8>,
    pub time: Duration,
    end_in_words: String,
    errors: Vec<u8>,
}

impl Helper {
    pub fn new(role: &'static str, program: Program, time_limit: Duration) -> Self {
        Self { role, program, dir: None, time_limit }
    }

    /// The helper that a flag gives as a file or as a quoted command.
    pub fn from_line(role: &'static str, line: &str, time_limit: Duration) -> Result<Self> {
        let program = show::while_building(line, || Program::from_line(line, Path::new(".")));
        Ok(Self::new(role, program.context(role)?, time_limit))
    }

    pub fn in_dir(self, dir: PathBuf) -> Self {
        Self { dir: Some(dir), ..self }
    }

    pub fn with(&self, arguments: &[&str]) -> Self {
        let mut helper = self.clone();
        helper.program.command.extend(arguments.iter().map(OsString::from));
        helper
    }

    /// The same helper with at most this much time, for a result that is not worth a long wait.
    pub fn within(&self, time: Duration) -> Self {
        Self { time_limit: self.time_limit.min(time), ..self.clone() }
    }

    pub fn run(&self, runner: &mut Runner, input: &[u8]) -> Result<Reply> {
        let limits = Limits { time: self.time_limit, memory_kb: 2 << 20, output_kb: 256 << 10 };
        let input = write_scratch(runner, "helper.in", input)?;
        let mut job = Job::of(&self.program, &input, runner.scratch(), limits);
        if let Some(dir) = &self.dir {
            job = job.in_dir(dir);
        }
        let run = runner.run(&job).context(self.role)?;
        let [output, errors] = [job.stdout(), job.stderr()].map(fs::read);
        Ok(Reply {
            end_in_words: job.describe(&run.end),
            end: run.end,
            output: output?,
            time: run.usage.cpu,
            errors: errors?,
        })
    }

    /// A message such as "the reference failed: exit code 1", with the end of its standard error.
    pub fn complaint(&self, verb: &str, reply: &Reply) -> String {
        let advice = match reply.end {
            End::Over(Excess::Time | Excess::WallTime) => {
                format!(
                    " (it has {} s; `stress`, `shrink` and `generate` take --helper-time-limit)",
                    self.time_limit.as_secs_f64()
                )
            }
            _ => String::new(),
        };
        let said = show::section("the end of its standard error", &show::tail(&reply.errors));
        format!("{} {verb}: {}{advice}{said}", self.role, reply.end_in_words)
    }
}

/// Writes a file in the runner's scratch folder, and gives its path.
pub fn write_scratch(runner: &Runner, name: &str, bytes: &[u8]) -> Result<PathBuf> {
    let path = runner.scratch().join(name);
    // Some file systems flush a file that is truncated, which is far slower than making a new one.
    let _ = fs::remove_file(&path);
    fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}

// The flags that name the helpers. `stress`, `shrink` and `generate` share them.
#[derive(clap::Args, Default)]
pub struct HelperFlags {
    /// Use this puzzle's generator, reference and validator, unless another flag replaces them
    #[arg(long, value_name = "NAME")]
    puzzle: Option<String>,
    /// A solution that prints the right answer, however slowly
    #[arg(long, value_name = "COMMAND")]
    pub reference: Option<String>,
    /// A program that exits with 0 or 42 if its standard input is a valid input
    #[arg(long, value_name = "COMMAND")]
    pub validator: Option<String>,
    /// CPU time for each run of the generator, the reference or the validator [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| valid::seconds(text.parse()?))]
    helper_time_limit: Option<f64>,
}

impl HelperFlags {
    pub fn time_limit(&self) -> Duration {
        Duration::from_secs_f64(self.helper_time_limit.unwrap_or(20.0))
    }

    pub fn puzzle(&self, workspace: impl FnOnce() -> Result<Workspace>) -> Result<Option<Puzzle>> {
        self.puzzle.as_ref().map(|name| Puzzle::find(&workspace()?, name)).transpose()
    }
}
