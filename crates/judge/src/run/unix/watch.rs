//! The launcher's work: start one program, watch it, and leave nothing of it running.

use super::capture::Capture;
use super::system::{self, Reaped};
use super::{interrupted, processes};
use crate::run::{End, Excess, Job, Run, Usage};
use anyhow::{Context, Result, ensure};
use signal_hook::consts::SIGCHLD;
use signal_hook::low_level::{pipe, signal_name};
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

/// How often a running program is measured. Its end is noticed at once.
const TICK: Duration = Duration::from_millis(20);
/// How long a trickle of output is left to gather. Waking us for each line would cost the program.
const NAP: Duration = Duration::from_millis(1);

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
        let mut outputs = [Capture::to(job.stdout())?, Capture::to(job.stderr())?];
        let mut command = job.to_command()?;
        command.stdout(outputs[0].inlet()?).stderr(outputs[1].inlet()?).process_group(0);
        system::set_stack(&mut command, stack_kb(job.limits.memory_kb));
        let started = Instant::now();
        let leader = command.spawn().with_context(|| job.cannot_start())?.id() as i32;
        let mut watch = Watch::new(job, leader, started);
        let end = self.wait(&mut watch, &mut outputs);
        watch.usage.wall = started.elapsed();
        let has_ended = end.as_ref().is_ok_and(|end| !matches!(end, End::Over(_)));
        stop_all(leader, has_ended, &mut watch.usage);
        for output in &mut outputs {
            output.drain()?;
        }
        Ok(job.conclude(end?, watch.first_excess, watch.usage))
    }

    fn wait(&self, watch: &mut Watch, [stdout, stderr]: &mut [Capture; 2]) -> Result<End> {
        let [judge, child_ended] = [self.judge.as_fd(), self.child_ended.as_fd()];
        let mut is_trickling = false;
        loop {
            let judge_left = if is_trickling {
                system::wait_for_any([judge, child_ended], NAP)[0]
            } else {
                system::wait_for_any([judge, child_ended, stdout.outlet(), stderr.outlet()], TICK)
                    [0]
            };
            ensure!(!judge_left && !interrupted(), "interrupted");
            let _ = (&self.child_ended).read(&mut [0; 64]);
            while let Reaped::One(pid, status, used) = system::reap() {
                add(&mut watch.usage, used);
                if pid == watch.leader {
                    return Ok(end_of(status));
                }
            }
            is_trickling = (1..32 << 10).contains(&(stdout.drain()? + stderr.drain()?));
            if let Some(excess) = watch.look() {
                return Ok(End::Over(excess));
            }
        }
    }
}

/// What is known of a job while it runs.
struct Watch<'a> {
    job: &'a Job,
    leader: i32,
    /// Of the processes that have ended.
    usage: Usage,
    last_look: Instant,
    /// For how long nothing of the job has wanted a core.
    asleep: Duration,
    first_excess: Option<Excess>,
}

impl<'a> Watch<'a> {
    fn new(job: &'a Job, leader: i32, started: Instant) -> Self {
        let usage = Usage::default();
        Self { job, leader, usage, last_look: started, asleep: Duration::ZERO, first_excess: None }
    }

    /// Measures the job if that is due, and says why it must stop, if it must.
    fn look(&mut self) -> Option<Excess> {
        let interval = Some(self.last_look.elapsed()).filter(|&interval| interval >= TICK)?;
        self.last_look += interval;
        let running = processes::below(self.leader);
        if !running.iter().any(processes::Process::wants_a_core) {
            self.asleep += interval;
        }
        let mut so_far = self.usage;
        running.into_iter().for_each(|process| add(&mut so_far, process.usage));
        self.usage.peak_kb = so_far.peak_kb;
        let job = self.job;
        self.first_excess = self.first_excess.or_else(|| job.excess(job.limits, so_far));
        let is_overdue = so_far.cpu + self.asleep > job.limits.wall_time();
        job.excess(job.cutoff, so_far).or(is_overdue.then_some(Excess::WallTime))
    }
}

/// Well past the memory limit, so that too deep a recursion meets that limit and does not crash.
/// It has an end because glibc reserves as much for each thread, and only 2 MB where there is none.
fn stack_kb(memory_kb: u64) -> u64 {
    memory_kb.saturating_add(512 << 10).min(4 << 20)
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
