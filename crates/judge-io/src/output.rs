//! Buffered answers.

use crate::Error;
use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, BufWriter, Read, Write};
use std::rc::Rc;

/// Where a solver writes its answers. It is also an [`io::Write`], for `write!`.
pub struct Output<'a> {
    sink: Rc<RefCell<BufWriter<Box<dyn Write + 'a>>>>,
}

impl<'a> Output<'a> {
    /// A buffer in front of `sink`. Dropping it flushes, but only `flush` reports errors.
    pub fn new(sink: impl Write + 'a) -> Self {
        Self { sink: Rc::new(RefCell::new(BufWriter::new(Box::new(sink)))) }
    }

    /// Writes `answer` and a line end.
    pub fn line(&mut self, answer: impl Display) -> Result<(), Error> {
        Ok(writeln!(self, "{answer}")?)
    }

    /// [`line`](Self::line) for an integer, quicker where there are very many small ones.
    #[inline]
    pub fn integer(&mut self, answer: i64) -> Result<(), Error> {
        // Writes of a fixed length are plain stores.
        match answer {
            -1 => self.sink.borrow_mut().write_all(b"-1\n")?,
            0..10 => self.sink.borrow_mut().write_all(&[b'0' + answer as u8, b'\n'])?,
            10..100 => self.sink.borrow_mut().write_all(&[
                b'0' + answer as u8 / 10,
                b'0' + answer as u8 % 10,
                b'\n',
            ])?,
            _ => self.line(answer)?,
        }
        Ok(())
    }

    /// `source`, made to show the answers so far whenever it may have to wait for more input.
    pub(crate) fn shown_before<R: Read>(&self, source: R) -> ShowFirst<'a, R> {
        ShowFirst { output: Self { sink: Rc::clone(&self.sink) }, source, may_wait: true }
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.borrow_mut().flush()
    }
}

pub(crate) struct ShowFirst<'a, R> {
    output: Output<'a>,
    source: R,
    /// The last read took all that there was.
    may_wait: bool,
}

impl<R: Read> Read for ShowFirst<'_, R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.may_wait {
            // What fails to go out stays in the buffer, and a later write or flush reports it.
            let _ = self.output.flush();
        }
        self.source.read(bytes).inspect(|&length| self.may_wait = length < bytes.len())
    }
}
