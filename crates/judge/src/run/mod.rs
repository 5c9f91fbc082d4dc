//! Running one program within limits, and measuring it.

mod parallel;
// Tests build the portable way everywhere, so that it cannot rot.
#[cfg(any(test, not(any(target_os = "linux", target_os = "macos"))))]
mod portable;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod unix;

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
use portable as platform;
#[cfg(any(target_os = "linux", target_os = "macos"))]
use unix as platform;

pub use parallel::in_order;
pub use platform::{interrupted, serve_if_launcher};

use anyhow::{Context, Result};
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

/// Paths are `OsString`s, which survive JSON even where they are not UTF-8.
#[derive(Serialize, Deserialize)]
pub struct Job {
    command: Vec<OsString>,
    dir: Option<OsString>,
    stdin: OsString,
    stdout: OsString,
    stderr: OsString,
    limits: Limits,
    /// Where the program is stopped, which is at `limits` or somewhat past them.
    cutoff: Limits,
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub end: End,
    /// How a program that was over a limit went on to end, unless it had to be stopped.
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
    /// The signal's name.
    Killed(String),
    Over(Excess),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Excess {
    Time,
    WallTime,
    Memory,
    Output,
}

/// Runs jobs one at a time.
pub struct Runner {
    // In this order, so that the programs are gone before their folder is.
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
    /// When to give up on a program that waits and uses no CPU. Waiting for a core is left out.
    pub fn wall_time(self) -> Duration {
        self.time * 2 + Duration::from_secs(2)
    }
}

impl Job {
    /// A job whose output goes to files in `scratch`.
    pub fn new(command: &[OsString], input: &Path, scratch: &Path, limits: Limits) -> Self {
        Self {
            command: command.to_vec(),
            dir: None,
            stdin: input.into(),
            stdout: Self::stdout_in(scratch).into(),
            stderr: scratch.join("stderr").into(),
            limits,
            cutoff: limits,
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

    /// The command, with its output still to be directed.
    fn to_command(&self) -> Result<Command> {
        let input = File::open(&self.stdin)
            .with_context(|| format!("cannot read {}", self.stdin.display()))?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(input);
        // A backtrace takes tens of megabytes, and would turn a panic into a memory overrun.
        command.env("RUST_BACKTRACE", "0");
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        Ok(command)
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

    /// Which of `limits` the job has passed so far, if any. The wall clock is the caller's to watch.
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

    /// The run that came to `end`. While it ran, `seen` was the first limit that it was found over.
    fn conclude(&self, end: End, seen: Option<Excess>, usage: Usage) -> Run {
        // A crash stays a crash, though it took a little too much on the way down.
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

fn fresh_file(path: &Path) -> Result<File> {
    // Some file systems flush a file that is truncated, which is far slower.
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
