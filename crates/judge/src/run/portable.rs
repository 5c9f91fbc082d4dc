//! Running a program with the standard library alone, on systems other than Linux and macOS.

use super::{End, Job, Run, Usage, fresh_file};
use anyhow::{Context, Result};
use std::process::{Command, ExitCode};
use std::sync::Once;
use std::time::{Duration, Instant};

pub struct Launcher;

impl Launcher {
    pub fn start() -> Result<Self> {
        static WARNING: Once = Once::new();
        // The tests use this module on every system, where the note would be untrue.
        if !cfg!(test) {
            WARNING.call_once(|| {
                judge_io::cli::note(
                    "on this system memory is not measured, wall time stands in for CPU time, \
                     and a program's children are not stopped",
                );
            });
        }
        Ok(Self)
    }

    pub fn run(&mut self, job: &Job) -> Result<Run> {
        let mut command = Command::new(&job.command[0]);
        job.prepare(command.args(&job.command[1..]))?;
        command.stdout(fresh_file(job.stdout())?).stderr(fresh_file(job.stderr())?);
        let mut child = command.spawn().with_context(|| job.cannot_start())?;
        let started = Instant::now();
        loop {
            let usage = Usage { cpu: started.elapsed(), wall: started.elapsed(), peak_kb: None };
            if let Some(status) = child.try_wait()? {
                let end = status.code().map_or(End::Killed(status.to_string()), End::Exited);
                return Ok(job.conclude(end, None, usage));
            }
            if let Some(excess) = job.excess(job.cutoff, usage) {
                child.kill().and_then(|()| child.wait())?;
                return Ok(job.conclude(End::Over(excess), None, usage));
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

pub fn serve_if_launcher() -> Option<ExitCode> {
    None
}

pub fn catch_interrupts() -> std::io::Result<()> {
    Ok(())
}

pub fn max_stack_kb() -> Option<u64> {
    None
}

pub fn interrupted() -> bool {
    false
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::run::{Excess, Limits};

    #[test]
    fn a_program_is_run_to_its_end_or_stopped() {
        let scratch = tempfile::tempdir().unwrap();
        let run = |script: &str, time| {
            let command = ["sh", "-c", script].map(Into::into);
            let limits = Limits { time, memory_kb: 1, output_kb: 1 };
            let job = Job::new(&command, "/dev/null".as_ref(), scratch.path(), limits);
            let end = Launcher::start().unwrap().run(&job).unwrap().end;
            (end, std::fs::read_to_string(job.stdout()).unwrap())
        };
        assert!(run("echo hi; exit 3", Duration::from_secs(60)) == (End::Exited(3), "hi\n".into()));
        assert!(run("exec sleep 600", Duration::from_millis(20)).0 == End::Over(Excess::Time));
    }
}
