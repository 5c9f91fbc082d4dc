//! Running one program within limits, and measuring it.

mod parallel;
// The portable module is also compiled for the tests on every system, so that it keeps working.
#[cfg(any(test, not(any(target_os = "linux", target_os = "macos"))))]
#[cfg_attr(test, allow(dead_code))]
mod portable;
pub mod sanitizer;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod unix;

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
use portable as platform;
#[cfg(any(target_os = "linux", target_os = "macos"))]
use unix as platform;

pub use parallel::in_order;
pub use platform::{catch_interrupts, interrupted, serve_if_launcher};

use crate::show;
use anyhow::{Context, Result};
use judging::Program;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fmt;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use tempfile::TempDir;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory_kb: u64,
    pub output_kb: u64,
}

/// One run of a program, as it is sent to the launcher in JSON.
///
/// Paths are `OsString`s, because a `PathBuf` that is not UTF-8 cannot be serialized.
#[derive(Serialize, Deserialize)]
pub struct Job {
    command: Vec<OsString>,
    /// The variables to set, or with `None` to remove.
    environment: Vec<(OsString, Option<OsString>)>,
    dir: Option<OsString>,
    stdin: OsString,
    stdout: OsString,
    stderr: OsString,
    limits: Limits,
    /// The limits at which the program is stopped. They equal `limits`, or are somewhat higher.
    cutoff: Limits,
}

/// The result of a [`Job`].
#[derive(Serialize, Deserialize)]
pub struct Run {
    pub end: End,
    /// For a program that went over a limit but did not have to be stopped, how it ended by itself.
    pub own_end: Option<End>,
    pub usage: Usage,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_kb: Option<u64>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    /// A signal ended the program, and this is its name.
    Killed(String),
    Over(Excess),
}

/// The limit that a program went over.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Excess {
    Time,
    WallTime,
    Memory,
    Output,
}

/// Runs jobs one at a time.
pub struct Runner {
    // Fields are dropped in this order, so the programs are stopped before their folder is deleted.
    launcher: platform::Launcher,
    scratch: TempDir,
}

impl Runner {
    pub fn new() -> Result<Self> {
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        Ok(Self { launcher: platform::Launcher::start()?, scratch })
    }

    /// A folder that lasts as long as the runner.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// An empty file, as the input of a program that is to get none.
    pub fn empty_input(&self) -> Result<PathBuf> {
        let file = self.scratch().join("empty");
        std::fs::write(&file, "")?;
        Ok(file)
    }

    pub fn run(&mut self, job: &Job) -> Result<Run> {
        self.launcher.run(job)
    }
}

impl Usage {
    pub fn cpu_ms(self) -> u64 {
        (self.cpu.as_micros() as u64 + 500) / 1000
    }
}

impl Limits {
    /// No limit on memory. The stack then keeps the size that the system gives it.
    pub const ANY_MEMORY: u64 = u64::MAX;

    /// The limit on a program's CPU time and sleep together, which stops one that waits for ever.
    /// Time that it spends waiting for a core, or for us to read its output, does not count.
    pub fn wall_time(self) -> Duration {
        self.time * 2 + Duration::from_secs(2)
    }
}

impl Job {
    /// A job whose output goes to files in `scratch`.
    pub fn new(command: &[OsString], input: &Path, scratch: &Path, limits: Limits) -> Self {
        Self {
            command: command.to_vec(),
            // A backtrace takes tens of megabytes, and would turn a panic into a memory overrun.
            environment: vec![("RUST_BACKTRACE".into(), Some("0".into()))],
            dir: None,
            stdin: input.into(),
            stdout: Self::stdout_in(scratch).into(),
            stderr: scratch.join("stderr").into(),
            limits,
            cutoff: limits,
        }
    }

    /// As [`new`](Self::new), for a `Program`. The job also sets that program's environment
    /// variables.
    pub fn of(program: &Program, input: &Path, scratch: &Path, limits: Limits) -> Self {
        let mut job = Self::new(&program.command, input, scratch, limits);
        let variables = program.environment.iter();
        job.environment.extend(variables.map(|&(name, value)| (name.into(), Some(value.into()))));
        job
    }

    /// As [`new`](Self::new), with the arguments, environment variables and folder of `command`.
    pub fn of_command(command: &Command, input: &Path, scratch: &Path, limits: Limits) -> Self {
        let words = [command.get_program()].into_iter().chain(command.get_args());
        let variables =
            command.get_envs().map(|(name, value)| (name.into(), value.map(Into::into)));
        Self {
            environment: variables.collect(),
            dir: command.get_current_dir().map(Into::into),
            ..Self::new(&Vec::from_iter(words.map(OsString::from)), input, scratch, limits)
        }
    }

    /// Lets a program that is only a little over a limit finish, so that its answer can be seen.
    pub fn with_grace(mut self) -> Self {
        self.cutoff.time += self.limits.time.min(Duration::from_secs(1));
        self.cutoff.memory_kb = self.limits.memory_kb.saturating_add(64 << 10);
        self
    }

    /// Where the latest job in `scratch` has left its standard output.
    pub fn stdout_in(scratch: &Path) -> PathBuf {
        scratch.join("stdout")
    }

    pub fn in_dir(self, dir: &Path) -> Self {
        Self { dir: Some(dir.into()), ..self }
    }

    pub fn stdout(&self) -> &Path {
        Path::new(&self.stdout)
    }

    pub fn stderr(&self) -> &Path {
        Path::new(&self.stderr)
    }

    /// Describes `end`, with a hint if the system's cap on the stack may have caused a crash.
    pub fn describe(&self, end: &End) -> String {
        // A stack overflow usually shows as SIGSEGV. Rust and the address sanitizer catch that
        // signal, print a message and end differently, so we look for their messages too.
        let reports_an_overflow = || {
            String::from_utf8_lossy(&fs::read(self.stderr()).unwrap_or_default()).lines().any(
                |line| {
                    line.starts_with("thread 'main'") && line.ends_with("has overflowed its stack")
                        || line.contains("AddressSanitizer: stack-overflow")
                },
            )
        };
        let may_have_overflowed = || match end {
            End::Exited(0) | End::Over(_) => false,
            End::Killed(signal) if signal == "SIGSEGV" => true,
            _ => reports_an_overflow(),
        };
        match platform::max_stack_kb() {
            Some(cap) if cap < self.limits.memory_kb && may_have_overflowed() => format!(
                "{end}, perhaps because the stack is capped at {}, below the memory limit (see `ulimit -s`)",
                show::kilobytes(cap)
            ),
            _ => end.to_string(),
        }
    }

    /// Gives `command` the job's input, variables and folder. The caller connects its output.
    fn prepare(&self, command: &mut Command) -> Result<()> {
        let input = File::open(&self.stdin)
            .with_context(|| format!("cannot read {}", self.stdin.display()))?;
        command.stdin(input);
        for (name, value) in &self.environment {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        Ok(())
    }

    fn cannot_start(&self) -> String {
        let program = self.command[0].to_string_lossy();
        let hint = match Path::new(&*program) {
            path if path.is_file() => {
                " (give its interpreter first, or make it executable with ./ before it)"
            }
            _ if program.contains(' ') => " (give each word as an argument of its own)",
            _ => "",
        };
        format!("cannot start `{program}`{hint}")
    }

    /// Which of `limits` the job has gone over so far, if any. The caller checks the wall time.
    fn excess(&self, limits: Limits, usage: Usage) -> Option<Excess> {
        let size = |path: &Path| path.metadata().map_or(0, |file| file.len());
        if (size(self.stdout()) + size(self.stderr())).div_ceil(1024) > limits.output_kb {
            Some(Excess::Output)
        } else if usage.peak_kb > Some(limits.memory_kb) {
            Some(Excess::Memory)
        } else {
            (usage.cpu > limits.time).then_some(Excess::Time)
        }
    }

    /// Sums up a run that came to `end`. `seen` is the first limit that the job was seen to exceed
    /// while it ran.
    fn conclude(&self, end: End, seen: Option<Excess>, usage: Usage) -> Run {
        // A program that crashes may take a little extra memory as it dies. That is still a crash.
        let is_over = end == End::Exited(0) || self.excess(self.cutoff, usage).is_some();
        let excess = seen.or_else(|| self.excess(self.limits, usage).filter(|_| is_over));
        match excess {
            None => Run { end, own_end: None, usage },
            Some(excess) => {
                let is_own = !matches!(end, End::Over(_));
                Run { end: End::Over(excess), own_end: is_own.then_some(end), usage }
            }
        }
    }
}

/// Creates an empty file in place of any that is there.
fn fresh_file(path: &Path) -> Result<File> {
    // Deleting is far quicker than truncating, which makes some file systems flush the file.
    let _ = fs::remove_file(path);
    File::create(path).with_context(|| format!("cannot write {}", path.display()))
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exited(code) => write!(f, "exit code {code}"),
            Self::Killed(signal) => write!(f, "killed by {signal}"),
            Self::Over(Excess::Time) => f.write_str("over the time limit"),
            Self::Over(Excess::WallTime) => f.write_str("still waiting at the wall-clock limit"),
            Self::Over(Excess::Memory) => f.write_str("over the memory limit"),
            Self::Over(Excess::Output) => f.write_str("over the output limit"),
        }
    }
}
