//! Running a program where only the standard library is to be had.

use super::{End, Job, Run, Usage};
use anyhow::{Context, Result};
use std::process::ExitCode;
use std::sync::Once;
use std::time::{Duration, Instant};

pub struct Launcher;

impl Launcher {
    pub fn start() -> Result<Self> {
        static WARNING: Once = Once::new();
        WARNING.call_once(|| {
            judge_io::cli::note(
                "on this system memory is not measured, wall time stands in for CPU time, \
                 and a program's children are not stopped",
            );
        });
        Ok(Self)
    }

    pub fn run(&mut self, job: &Job) -> Result<Run> {
        let mut child = job.to_command()?.spawn().with_context(|| job.cannot_start())?;
        let started = Instant::now();
        loop {
            let usage = Usage { cpu: started.elapsed(), wall: started.elapsed(), peak_kb: None };
            if let Some(status) = child.try_wait()? {
                let end = status.code().map_or(End::Killed(status.to_string()), End::Exited);
                return Ok(Run { end, usage });
            }
            if let Some(excess) = job.excess(usage) {
                child.kill().and_then(|()| child.wait())?;
                return Ok(Run { end: End::Over(excess), usage });
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

pub fn serve_if_launcher() -> Option<ExitCode> {
    None
}

pub fn interrupted() -> bool {
    false
}
