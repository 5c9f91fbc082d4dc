//! Room for deep recursion. Only a new thread can have a larger stack, and the streams cannot move
//! to one. So the reader's state moves, and the first thread stays behind to read and write for it.

use crate::{Error, Input, Output};
use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Sender};
use std::thread;

/// Runs `answer` with a stack of `megabytes`, of which only the part that it reaches takes memory.
/// It starts a thread, so call it once, around the whole solver.
///
/// ```
/// use judge_io::{Error, Input, Output};
///
/// pub fn answer(input: &mut Input, output: &mut Output) -> Result<(), Error> {
///     judge_io::deep_stack(256, input, output, solve)
/// }
/// # fn solve(_: &mut Input, _: &mut Output) -> Result<(), Error> { Ok(()) }
/// ```
pub fn deep_stack<T: Send>(
    megabytes: usize,
    input: &mut Input,
    output: &mut Output,
    answer: impl FnOnce(&mut Input, &mut Output) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    let (parked, mut source) = input.park();
    let mut parked = Some(parked);
    let (sender, requests) = mpsc::channel();
    let solve = || {
        let mut output = Output::new(Remote(sender.clone()));
        let source = output.shown_before(Remote(sender));
        let mut input = parked.take().expect("it is parked").resume(source);
        let result = answer(&mut input, &mut output);
        parked = Some(input.park().0);
        let flushed = output.flush();
        result.and_then(|value| Ok(flushed.map(|()| value)?))
    };
    let result = thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(megabytes.saturating_mul(1 << 20));
        let solver = builder.spawn_scoped(scope, solve).map_err(|error| {
            Error::Usage(format!("cannot have a stack of {megabytes} MB: {error}"))
        })?;
        for (job, mut bytes, reply) in requests {
            let done = match job {
                Job::Read => source(&mut bytes).map(|length| bytes.truncate(length)),
                Job::Write => output.write_all(&bytes),
                Job::Flush => output.flush(),
            };
            let _ = reply.send(done.map(|()| bytes));
        }
        solver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    *input = parked.expect("it is parked again").resume(source);
    result
}

enum Job {
    Read,
    Write,
    Flush,
}

type Reply = io::Result<Vec<u8>>;

/// The streams of the first thread, as the second sees them.
struct Remote(Sender<(Job, Vec<u8>, Sender<Reply>)>);

impl Remote {
    fn ask(&self, job: Job, bytes: &[u8]) -> Reply {
        let (reply, replies) = mpsc::channel();
        let _ = self.0.send((job, bytes.to_vec(), reply));
        replies.recv().unwrap_or_else(|_| Err(io::ErrorKind::BrokenPipe.into()))
    }
}

impl Read for Remote {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.ask(Job::Read, bytes)?.as_slice().read(bytes)
    }
}

impl Write for Remote {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.ask(Job::Write, bytes).map(|_| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.ask(Job::Flush, &[]).map(drop)
    }
}
