//! The launcher's work: start one program, watch it, and leave nothing of it running.

use super::capture::Capture;
use super::interrupted;
use super::processes::{self, Process};
use super::system::{self, Reaped};
use crate::run::{End, Excess, Job, Limits, Run, Usage};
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
const MEASURING_INTERVAL: Duration = Duration::from_millis(20);
/// How long we let output gather while it comes in small pieces. If every line woke us, the program
/// would pay for that in CPU time.
const GATHERING_TIME: Duration = Duration::from_millis(1);

pub struct Watcher<'a> {
    /// The judge sends nothing while a job runs, so this becomes readable only if the judge is gone.
    judge: &'a UnixStream,
    /// This gets a byte for each `SIGCHLD`, so that `poll` wakes when a child ends.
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
        let dir = job.dir.as_deref().unwrap_or(".".as_ref());
        let mut command = system::forking_command(&job.command, dir.as_ref());
        job.prepare(&mut command)?;
        command.stdout(outputs[0].writer()?).stderr(outputs[1].writer()?).process_group(0);
        if job.limits.memory_kb != Limits::ANY_MEMORY {
            system::set_stack(stack_kb(job.limits.memory_kb));
        }
        let started = Instant::now();
        let leader = command.spawn().with_context(|| job.cannot_start())?.id() as i32;
        let mut meter = Meter::new(job, leader, started);
        let end = self.wait(&mut meter, &mut outputs);
        meter.usage.wall = started.elapsed();
        let has_ended = end.as_ref().is_ok_and(|end| !matches!(end, End::Over(_)));
        stop_all(leader, has_ended, &mut meter.usage);
        for output in &mut outputs {
            output.drain()?;
        }
        Ok(job.conclude(end?, meter.first_excess, meter.usage))
    }

    fn wait(&self, meter: &mut Meter, outputs: &mut [Capture; 2]) -> Result<End> {
        let [judge, child_ended] = [self.judge.as_fd(), self.child_ended.as_fd()];
        let mut is_trickling = false;
        loop {
            let waiting_since = Instant::now();
            let judge_left = if is_trickling {
                system::wait_for_any([judge, child_ended], GATHERING_TIME)
            } else {
                let sources = [judge, child_ended, outputs[0].reader(), outputs[1].reader()];
                system::wait_for_any(sources, MEASURING_INTERVAL)
            };
            let waited = waiting_since.elapsed();
            if !outputs.iter().any(Capture::is_full) {
                meter.unhindered += waited;
            }
            ensure!(!judge_left && !interrupted(), "interrupted");
            let _ = (&self.child_ended).read(&mut [0; 64]);
            while let Reaped::One(pid, status, used) = system::reap() {
                add(&mut meter.usage, used);
                if pid == meter.leader {
                    return Ok(end_of(status));
                }
            }
            is_trickling = (1..32 << 10).contains(&(outputs[0].drain()? + outputs[1].drain()?));
            if let Some(excess) = meter.measure(outputs) {
                return Ok(End::Over(excess));
            }
        }
    }
}

/// What is known of a job while it runs.
struct Meter<'a> {
    job: &'a Job,
    /// The process that we started, which leads the job's process group.
    leader: i32,
    /// The time of the processes that have ended, and the highest memory that any has had.
    usage: Usage,
    last_measured: Instant,
    /// How much of the time since `last_measured` the job's output pipes had room. Only that time
    /// can count as sleep, because a program whose pipe is full is waiting for us.
    unhindered: Duration,
    /// For how long the job has slept of its own accord.
    asleep: Duration,
    first_excess: Option<Excess>,
}

impl<'a> Meter<'a> {
    fn new(job: &'a Job, leader: i32, started: Instant) -> Self {
        Self {
            job,
            leader,
            usage: Usage::default(),
            last_measured: started,
            unhindered: Duration::ZERO,
            asleep: Duration::ZERO,
            first_excess: None,
        }
    }

    /// Measures the job, if the interval has passed. Returns the limit that it has exceeded, if it
    /// must be stopped.
    fn measure(&mut self, outputs: &[Capture]) -> Option<Excess> {
        // Listing the processes takes time, and only a limit on memory needs a quick reaction.
        let has_memory_limit = self.job.limits.memory_kb != Limits::ANY_MEMORY;
        let interval = if has_memory_limit { MEASURING_INTERVAL } else { Duration::from_secs(1) };
        if self.last_measured.elapsed() < interval {
            return None;
        }
        let unhindered = std::mem::take(&mut self.unhindered);
        let running = processes::below(self.leader);
        // The pipes are looked at last, since they may fill up while the processes are listed.
        if !running.iter().any(Process::wants_a_core) && !outputs.iter().any(Capture::is_full) {
            self.asleep += unhindered;
        }
        // The interval starts only now. Otherwise a slow listing, such as that of `ps`, would use it
        // up, and leave no time to drain the output.
        self.last_measured = Instant::now();
        let mut so_far = self.usage;
        running.into_iter().for_each(|process| add(&mut so_far, process.usage));
        self.usage.peak_kb = so_far.peak_kb;
        let job = self.job;
        self.first_excess = self.first_excess.or_else(|| job.excess(job.limits, so_far));
        let is_overdue = so_far.cpu + self.asleep > job.limits.wall_time();
        job.excess(job.cutoff, so_far).or(is_overdue.then_some(Excess::WallTime))
    }
}

/// The size of a program's stack. It is well above the memory limit, so that too deep a recursion
/// gets MLE and not a crash.
///
/// It is not unlimited, because glibc gives each thread a stack of this size, but only 2 MB if
/// there is no limit.
fn stack_kb(memory_kb: u64) -> u64 {
    memory_kb.saturating_add(512 << 10).min(4 << 20)
}

/// Kills whatever is left of the job, and adds what it used to `usage`.
fn stop_all(leader: i32, has_ended: bool, usage: &mut Usage) {
    // Listing processes is slow, so it is done only while some may be left.
    let mut some_left = !has_ended;
    loop {
        if some_left {
            processes::below(leader).into_iter().for_each(|process| system::kill(process.pid));
            std::thread::sleep(Duration::from_millis(1));
        }
        system::kill_group(leader);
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

/// Times add up, but memory is that of the largest process, as `/usr/bin/time` counts it.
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
