//! The reader that takes only the judge's own format.

use super::cursor::Next;
use super::{Input, Mode};
use crate::{Error, Fault};
use std::fmt::Display;
use std::io::Read;

impl<'a> Input<'a> {
    /// A reader of the judge's own format only.
    pub fn strict(source: impl Read + 'a) -> Self {
        let mut input = Self::new(source);
        input.state.mode = Mode::Strict;
        input
    }

    /// Whether only the judge's own format and limits should pass.
    #[inline]
    pub fn is_strict(&self) -> bool {
        self.state.mode == Mode::Strict
    }

    /// Says that the judge's format has a line end here. Only a strict reader insists on it.
    pub fn line_break(&mut self) -> Result<(), Error> {
        if self.is_strict() && self.scanner.place().column > 1 {
            self.expect(Next::LineEnd('\n'), &"a line end (LF)")?;
        }
        Ok(())
    }

    /// Says that the judge's format has an empty line here. Only a strict reader insists on it.
    ///
    /// A forgiving reader does not consume the line. So before an exact line, or a table in which
    /// the space is a cell, skip it with [`exact_line`](Self::exact_line) instead.
    pub fn blank_line(&mut self) -> Result<(), Error> {
        self.line_break()?;
        if self.is_strict() { self.expect(Next::LineEnd('\n'), &"an empty line") } else { Ok(()) }
    }

    /// Takes the one space that stands before any item but a line's first.
    pub(super) fn one_space_before(&mut self, what: &dyn Display) -> Result<(), Error> {
        if self.scanner.place().column > 1 {
            self.expect(Next::Blank(' '), &format_args!("one space and {what}"))?;
        }
        Ok(())
    }

    pub(super) fn refuse_byte_order_mark(&mut self) -> Result<(), Error> {
        if self.is_strict() && self.state.had_mark.get() {
            return Err(self.error(
                Fault::Layout,
                "the judge's format has no byte-order mark",
                "ASCII",
            ));
        }
        Ok(())
    }

    pub(super) fn expect(&mut self, wanted: Next, what: &dyn Display) -> Result<(), Error> {
        match self.scanner.peek()? {
            next if next == wanted => self.scanner.advance(),
            next => Err(self.unexpected(next, what)),
        }
    }

    #[cold]
    pub(super) fn unexpected(&mut self, next: Next, what: &dyn Display) -> Error {
        let symbol = match next {
            Next::Symbol(symbol) | Next::Blank(symbol) | Next::LineEnd(symbol) => symbol,
            Next::End(Some(symbol)) if self.is_strict() => symbol,
            Next::End(_) => return self.error(Fault::CutOff, "the input ends too soon", what),
        };
        self.error(Fault::Layout, format!("the judge's format has no {symbol:?} here"), what)
    }
}
