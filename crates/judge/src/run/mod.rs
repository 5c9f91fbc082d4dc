//! Running one program within limits, and measuring it.

#[cfg(any(target_os = "linux", target_os = "macos"))]
#[path = "unix/mod.rs"]
mod platform;
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
#[path = "portable.rs"]
mod platform;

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
    // Files, unlike pipes, never fill up and never mind being left unread.
    stdin: OsString,
    stdout: OsString,
    stderr: OsString,
    limits: Limits,
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub end: End,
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
        let mut run = self.launcher.run(job)?;
        // A crash stays a crash, whatever it used on the way down.
        if run.end == End::Exited(0) {
            run.end = job.excess(run.usage).map_or(run.end, End::Over);
        }
        Ok(run)
    }
}

impl Limits {
    /// When to give up on a program that waits and uses no CPU.
    pub fn wall_time(self) -> Duration {
        self.time * 2 + Duration::from_secs(2)
    }
}

impl Job {
    /// A job whose output goes to files in `scratch`.
    pub fn new(command: &[OsString], input: &Path, scratch: &Path, limits: Limits) -> Self {
        let (stdout, stderr) = (Self::stdout_in(scratch).into(), scratch.join("stderr").into());
        Self { command: command.to_vec(), dir: None, stdin: input.into(), stdout, stderr, limits }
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

    fn to_command(&self) -> Result<Command> {
        let fresh = |path: &Path| {
            // Some file systems flush a file that is truncated, which is far slower.
            let _ = fs::remove_file(path);
            File::create(path).with_context(|| format!("cannot write {}", path.display()))
        };
        let input = File::open(&self.stdin)
            .with_context(|| format!("cannot read {}", self.stdin.display()))?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(input);
        command.stdout(fresh(self.stdout())?).stderr(fresh(self.stderr())?);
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

    /// The limit that the job has passed so far, if any. The wall clock is the caller's to watch.
    fn excess(&self, usage: Usage) -> Option<Excess> {
        let size = |path: &Path| path.metadata().map_or(0, |file| file.len());
        if (size(self.stdout()) + size(self.stderr())).div_ceil(1024) > self.limits.output_kb {
            Some(Excess::Output)
        } else if usage.peak_kb > Some(self.limits.memory_kb) {
            Some(Excess::Memory)
        } else {
            (usage.cpu > self.limits.time).then_some(Excess::Time)
        }
    }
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
