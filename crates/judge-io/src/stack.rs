//! A large stack for deep recursion. Only a new thread can have one, but the input's source and the
//! output's sink are not `Send`. So the reader's buffer moves to the new thread, and the original
//! thread reads from the source on request. It also writes on request, unless the answers go to
//! standard output, which any thread can use.

use crate::scanner::{Scanner, source_of};
use crate::{Error, Input, Output};
use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Sender};
use std::thread;

/// Runs `answer` with a stack of `megabytes`, of which only the part that it reaches takes memory.
/// It starts a thread, so call it once, around the whole solver.
///
/// If the thread cannot be started, the result is an [`Error::Usage`]. In a bundle, `answer` then
/// runs on the main thread instead, since judges that forbid threads or cap the address space give
/// the main thread a large stack.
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
    output.flush()?;
    let (is_standard, is_buffered) = (output.is_standard, output.is_buffered());
    let empty = Scanner::new(source_of(|_| Ok(0)));
    let (scanner, mut source) = std::mem::replace(&mut input.scanner, empty).with_source(());
    let state = &mut input.state;
    // These are options so that they can be taken back from the thread, even if it never starts.
    let mut scanner = Some(scanner);
    let mut answer = Some(answer);
    let (sender, requests) = mpsc::channel();
    let solve = || {
        let mut output = match is_standard {
            true => Output::standard(is_buffered),
            false => Output::new(Remote(sender.clone())),
        };
        let mut remote = output.flushed_before(Remote(sender));
        let source = source_of(move |bytes| remote.read(bytes));
        let (lent, ()) = scanner.take().expect("a scanner").with_source(source);
        let mut input = Input { scanner: lent, state: std::mem::take(state) };
        let result = answer.take().expect("a solver")(&mut input, &mut output);
        scanner = Some(input.scanner.with_source(()).0);
        *state = input.state;
        let flushed = output.flush();
        result.and_then(|value| Ok(flushed.map(|()| value)?))
    };
    let started: io::Result<_> = thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(megabytes.saturating_mul(1 << 20));
        let solver = builder.spawn_scoped(scope, solve)?;
        // Keeping the sink borrowed stops reads on this thread from flushing it. Such a flush could
        // deadlock, since the solver may hold the lock on standard output. The solver's own thread
        // flushes instead.
        let mut sink = output.sink();
        for (request, mut bytes, reply) in requests {
            let done = match request {
                Request::Read => source(&mut bytes).map(|length| bytes.truncate(length)),
                Request::Write => sink.write_all(&bytes),
                Request::Flush => sink.flush(),
            };
            let _ = reply.send(done.map(|()| bytes));
        }
        Ok(solver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    input.scanner = scanner.expect("a scanner").with_source(source).0;
    started.unwrap_or_else(|error| match answer {
        Some(answer) if cfg!(bundled) => answer(input, output),
        _ => Err(Error::Usage(format!("cannot have a stack of {megabytes} MB: {error}"))),
    })
}

enum Request {
    Read,
    Write,
    Flush,
}

type Reply = io::Result<Vec<u8>>;

/// A reader and writer for the solver's thread, which forwards each call to the original thread.
struct Remote(Sender<(Request, Vec<u8>, Sender<Reply>)>);

impl Remote {
    fn ask(&self, request: Request, bytes: &[u8]) -> Reply {
        let (reply, replies) = mpsc::channel();
        let _ = self.0.send((request, bytes.to_vec(), reply));
        replies.recv().unwrap_or_else(|_| Err(io::ErrorKind::BrokenPipe.into()))
    }
}

impl Read for Remote {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.ask(Request::Read, bytes)?.as_slice().read(bytes)
    }
}

impl Write for Remote {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.ask(Request::Write, bytes).map(|_| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.ask(Request::Flush, &[]).map(drop)
    }
}
