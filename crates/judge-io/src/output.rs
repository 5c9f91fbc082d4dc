//! Writing answers.

use crate::Error;
use crate::error::from_output;
use std::cell::{RefCell, RefMut};
use std::fmt::{self, Display};
use std::io::{self, BufWriter, Read, Write};
use std::rc::Rc;

const BUFFER_BYTES: usize = 1 << 16;

/// Where a solver writes its answers. It is also an [`io::Write`].
///
/// By default a solver's `Output` writes straight to `std`'s standard output, so it can be mixed
/// with `println!`, `stdout()` and `process::exit`, on any thread. That is as slow as `println!`.
/// When the `judge` tool runs or bundles the solver, it therefore turns on the
/// [`buffer`](Self::buffer), unless the solver's source mentions `println!`, `stdout`, `stdin` or
/// `process::exit`.
pub struct Output<'a> {
    /// Without a buffer, this has a capacity of 0.
    sink: Rc<RefCell<Sink<'a>>>,
    pub(crate) is_standard: bool,
}

type Sink<'a> = BufWriter<Box<dyn Write + 'a>>;

impl<'a> Output<'a> {
    /// A buffer in front of `sink`. Dropping it flushes, but only `flush` reports errors.
    pub fn new(sink: impl Write + 'a) -> Self {
        let sink: Sink = BufWriter::with_capacity(BUFFER_BYTES, Box::new(sink));
        Self { sink: Rc::new(RefCell::new(sink)), is_standard: false }
    }

    /// Standard output. It is not locked, because a `println!` on another thread would then wait
    /// for ever.
    pub(crate) fn standard(is_buffered: bool) -> Self {
        let capacity = if is_buffered { BUFFER_BYTES } else { 0 };
        let sink: Sink = BufWriter::with_capacity(capacity, Box::new(io::stdout()));
        Self { sink: Rc::new(RefCell::new(sink)), is_standard: true }
    }

    /// Keeps the answers in a buffer, until that is full or the solver waits for input or returns.
    ///
    /// Call it only if nothing else prints: text from `println!` would come out before the buffered
    /// answers, and `process::exit` would lose them. The buffer is flushed when
    /// [`Input`](crate::Input) waits for data, but not when the solver reads `stdin()` itself.
    pub fn buffer(&mut self) {
        if !self.is_buffered() {
            *self.sink() = BufWriter::with_capacity(BUFFER_BYTES, Box::new(io::stdout()));
        }
    }

    pub(crate) fn is_buffered(&self) -> bool {
        self.sink().capacity() > 0
    }

    #[inline]
    pub(crate) fn sink(&self) -> RefMut<'_, Sink<'a>> {
        self.sink.borrow_mut()
    }

    /// Writes `answer` and a line end.
    pub fn line(&mut self, answer: impl Display) -> Result<(), Error> {
        writeln!(self.sink(), "{answer}").map_err(Error::Write)
    }

    /// Writes `answer` if there is one, or else `other`, and a line end.
    pub fn line_or(
        &mut self,
        answer: Option<impl Display>,
        other: impl Display,
    ) -> Result<(), Error> {
        match answer {
            Some(answer) => self.line(answer),
            None => self.line(other),
        }
    }

    /// Writes `answers` separated by spaces, and a line end.
    pub fn line_of(
        &mut self,
        answers: impl IntoIterator<Item = impl Display>,
    ) -> Result<(), Error> {
        let mut answers = answers.into_iter();
        if let Some(first) = answers.next() {
            write!(self, "{first}")?;
        }
        for answer in answers {
            let mut sink = self.sink();
            sink.write_all(b" ").and_then(|()| write!(sink, "{answer}")).map_err(Error::Write)?;
        }
        self.sink().write_all(b"\n").map_err(Error::Write)
    }

    /// Writes each of `rows` as [`line_of`](Self::line_of) does.
    pub fn lines_of(
        &mut self,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Display>>,
    ) -> Result<(), Error> {
        rows.into_iter().try_for_each(|row| self.line_of(row))
    }

    /// What `write!` and `writeln!` call, so that they need no trait in scope.
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> io::Result<()> {
        self.sink().write_fmt(text).map_err(from_output)
    }

    /// Sends out what has been written so far.
    pub fn flush(&mut self) -> io::Result<()> {
        self.sink().flush().map_err(from_output)
    }

    /// [`line`](Self::line) for an integer, and quicker.
    #[inline]
    pub fn integer(&mut self, answer: i64) -> Result<(), Error> {
        let mut sink = self.sink();
        if !(-9..=99).contains(&answer) {
            return write_digits(&mut *sink, answer).map_err(Error::Write);
        }
        // An answer from -9 to 99 is one digit, two digits, or a minus sign and a digit. The
        // processor cannot predict which comes next, so all three forms are built without a branch.
        let size = answer.unsigned_abs() as u8;
        let text = [if answer < 0 { b'-' } else { b'0' + size / 10 }, b'0' + size % 10, b'\n'];
        sink.write_all(&text[usize::from(text[0] == b'0')..]).map_err(Error::Write)
    }

    /// Wraps `source` so that each read first flushes this output. Any read may block, and the
    /// answers so far should be visible while it does.
    pub(crate) fn flushed_before<R: Read>(&self, source: R) -> FlushThenRead<'a, R> {
        FlushThenRead { sink: self.sink.clone(), source }
    }
}

pub(crate) struct FlushThenRead<'a, R> {
    sink: Rc<RefCell<Sink<'a>>>,
    source: R,
}

impl<R: Read> Read for FlushThenRead<'_, R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        // What fails to go out stays in the buffer, and a later write or flush reports it.
        let _ = self.sink.try_borrow_mut().map(|mut sink| sink.flush());
        self.source.read(bytes)
    }
}

fn write_digits(sink: &mut impl Write, number: i64) -> io::Result<()> {
    let mut text = [b'-'; 21];
    let mut start = text.len() - 1;
    text[start] = b'\n';
    let mut rest = number.unsigned_abs();
    while rest > 0 {
        start -= 1;
        text[start] = b'0' + (rest % 10) as u8;
        rest /= 10;
    }
    sink.write_all(&text[start - usize::from(number < 0)..])
}

impl Write for Output<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink().write(bytes).map_err(from_output)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.sink().write_all(bytes).map_err(from_output)
    }

    fn flush(&mut self) -> io::Result<()> {
        Output::flush(self)
    }
}
