//! The launcher's work: start one program, watch it, and leave nothing of it running.

use super::system::{self, Reaped};
use super::{interrupted, processes};
use crate::run::{End, Excess, Job, Run, Usage};
use anyhow::{Context, Result, ensure};
use signal_hook::consts::SIGCHLD;
use signal_hook::low_level::{pipe, signal_name};
use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

/// How often a running program is measured. Its end is noticed at once.
const TICK: Duration = Duration::from_millis(20);

pub struct Watcher<'a> {
    /// Silent while a job runs, so any news means that the judge is gone.
    judge: &'a UnixStream,
    child_ended: UnixStream,
}

impl<'a> Watcher<'a> {
    pub fn new(judge: &'a UnixStream) -> io::Result<Self> {
        let (child_ended, alarm) = UnixStream::pair()?;
        child_ended.set_nonblocking(true)?;
        pipe::register(SIGCHLD, alarm)?;
        system::adopt_orphans();
        Ok(Self { judge, child_ended })
    }

    pub fn run(&self, job: &Job) -> Result<Run> {
        let mut command = job.to_command()?;
        system::force_fork(command.process_group(0));
        let started = Instant::now();
        let leader = command.spawn().with_context(|| job.cannot_start())?.id() as i32;
        let mut usage = Usage::default();
        let end = self.wait(job, leader, started, &mut usage);
        usage.wall = started.elapsed();
        stop_all(leader, end.as_ref().is_ok_and(|end| !matches!(end, End::Over(_))), &mut usage);
        Ok(Run { end: end?, usage })
    }

    fn wait(&self, job: &Job, leader: i32, started: Instant, usage: &mut Usage) -> Result<End> {
        let mut next_look = TICK;
        loop {
            let [judge_left, _] = system::wait_for_any([self.judge, &self.child_ended], TICK);
            ensure!(!judge_left && !interrupted(), "interrupted");
            let _ = (&self.child_ended).read(&mut [0; 64]);
            while let Reaped::One(pid, status, used) = system::reap() {
                add(usage, used);
                if pid == leader {
                    return Ok(end_of(status));
                }
            }
            if started.elapsed() >= next_look {
                let mut so_far = *usage;
                processes::below(leader)
                    .into_iter()
                    .for_each(|process| add(&mut so_far, process.usage));
                let overdue =
                    (started.elapsed() > job.limits.wall_time()).then_some(Excess::WallTime);
                if let Some(excess) = job.excess(so_far).or(overdue) {
                    usage.peak_kb = so_far.peak_kb;
                    return Ok(End::Over(excess));
                }
                next_look = started.elapsed() + TICK / 2;
            }
        }
    }
}

fn stop_all(leader: i32, has_ended: bool, usage: &mut Usage) {
    // Listing processes is slow, so it is done only while some may be left.
    let mut some_left = !has_ended;
    loop {
        if some_left {
            processes::below(leader).into_iter().for_each(|process| system::kill(process.pid));
            std::thread::sleep(Duration::from_millis(1));
        }
        system::kill(-leader);
        some_left = false;
        while !some_left {
            match system::reap() {
                Reaped::One(_, _, used) => add(usage, used),
                Reaped::NoneYet => some_left = true,
                Reaped::NoChildren => return,
            }
        }
    }
}

/// Times add up. Memory is that of the largest process, as `/usr/bin/time` has it.
fn add(total: &mut Usage, more: Usage) {
    total.cpu += more.cpu;
    total.peak_kb = total.peak_kb.max(more.peak_kb);
}

fn end_of(status: ExitStatus) -> End {
    match status.signal() {
        Some(signal) => {
            End::Killed(signal_name(signal).map_or(format!("signal {signal}"), str::to_owned))
        }
        None => End::Exited(status.code().unwrap_or(-1)),
    }
}
