//! Running a program, or a solver's function, within a time limit.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fmt, thread};

/// The time for one run. It is only there to end an endless loop, so it allows for a busy machine.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(30);
/// An endless loop that prints must not fill the memory before its time is up.
const MAX_OUTPUT_BYTES: usize = 1 << 30;

/// How a program ended, and what it wrote.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ran {
    /// The exit code, unless a signal ended it.
    pub code: Option<i32>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

/// Runs `program` on `input`.
///
/// # Panics
/// If it cannot be started, or has not ended after 30 s.
pub fn run_program(program: &str, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    run_program_within(TIME_LIMIT, program, arguments, input)
}

/// [`run_program`] with another time limit.
pub fn run_program_within(
    time_limit: Duration,
    program: &str,
    arguments: &[&str],
    input: impl AsRef<[u8]>,
) -> Ran {
    run(Command::new(program).args(arguments), input.as_ref(), time_limit)
        .unwrap_or_else(|endless| panic!("{program}: {endless}"))
}

/// Why a run was abandoned: it took too long, or printed too much.
pub(super) enum Endless {
    Time(Duration),
    Output,
}

pub(super) fn run(command: &mut Command, input: &[u8], limit: Duration) -> Result<Ran, Endless> {
    let started =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = started.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let (mut stdin, input) = (child.stdin.take().expect("a pipe"), input.to_vec());
    // A program may rightly stop reading, so a failed write is no failure.
    thread::spawn(move || stdin.write_all(&input));
    let ran = wait_for(&mut child, limit);
    if ran.is_err() {
        let _ = child.kill().and_then(|()| child.wait());
    }
    ran
}

fn wait_for(child: &mut Child, limit: Duration) -> Result<Ran, Endless> {
    let started = Instant::now();
    let time_left = || limit.saturating_sub(started.elapsed());
    let stdout = read_in_background(child.stdout.take().expect("a pipe"));
    let stderr = read_in_background(child.stderr.take().expect("a pipe"));
    let stdout = stdout.recv_timeout(time_left()).or(Err(Endless::Time(limit)))??;
    let stderr = stderr.recv_timeout(time_left()).or(Err(Endless::Time(limit)))??;
    // A program that has closed both pipes is nearly always about to end.
    while !time_left().is_zero() {
        match child.try_wait().expect("the program is our child") {
            Some(status) => return Ok(Ran { code: status.code(), stdout, stderr }),
            None => thread::sleep(Duration::from_micros(50)),
        }
    }
    Err(Endless::Time(limit))
}

/// Reads `pipe` to its end. Nothing joins the thread, since a child of a program that we have killed
/// may keep the pipe open.
fn read_in_background(pipe: impl Read + Send + 'static) -> Receiver<Result<String, Endless>> {
    let (sender, text) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        io::copy(&mut pipe.take(MAX_OUTPUT_BYTES as u64), &mut bytes).expect("a readable pipe");
        sender.send(match bytes.len() {
            MAX_OUTPUT_BYTES => Err(Endless::Output),
            _ => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        })
    });
    text
}

/// Calls `work` on another thread, and passes on its result or its panic. A thread cannot be
/// stopped, so one that takes too long runs on until the test program ends.
pub(super) fn call<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
    limit: Duration,
) -> Result<T, Endless> {
    let (working, ended) = mpsc::channel::<()>();
    let worker = thread::spawn(move || {
        // Dropping this, even in a panic, ends the wait below.
        let _working = working;
        work()
    });
    if ended.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
        return Err(Endless::Time(limit));
    }
    Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}

impl fmt::Display for Endless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time(limit) => write!(f, "it has not ended after {limit:?}"),
            Self::Output => write!(f, "it has printed a gigabyte"),
        }
    }
}
