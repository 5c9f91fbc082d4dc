//! The reader that takes only the judge's own format.

use super::Input;
use super::cursor::Next;
use crate::{Error, Fault};
use std::fmt::Display;
use std::io::Read;

/// How a reader treats what is not the judge's own format.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Manner {
    #[default]
    Forgiving,
    Strict,
}

impl<'a> Input<'a> {
    /// A reader of the judge's own format only.
    pub fn strict(source: impl Read + 'a) -> Self {
        let mut input = Self::new(source);
        input.set_manner(Manner::Strict);
        input
    }

    /// Whether only the judge's own format and limits should pass.
    #[inline]
    pub fn is_strict(&self) -> bool {
        self.layer.manner == Manner::Strict
    }

    /// Says that the judge's format has a line end here. Only a strict reader insists on it.
    pub fn line_break(&mut self) -> Result<(), Error> {
        if self.is_strict() && self.core.place().column > 1 {
            self.expect(Next::LineEnd('\n'), &"a line end (LF)")?;
        }
        Ok(())
    }

    /// Says that the judge's format has an empty line here. Only a strict reader insists on it,
    /// and no other consumes it: where an empty line would be data, as before an exact line or a
    /// table with spaces for cells, read it with [`exact_line`](Self::exact_line) instead.
    pub fn blank_line(&mut self) -> Result<(), Error> {
        self.line_break()?;
        if self.is_strict() { self.expect(Next::LineEnd('\n'), &"an empty line") } else { Ok(()) }
    }

    pub(crate) fn set_manner(&mut self, manner: Manner) {
        self.layer.manner = manner;
    }

    /// Takes the one space that stands before any item but a line's first.
    pub(super) fn one_space_before(&mut self, what: &dyn Display) -> Result<(), Error> {
        if self.core.place().column > 1 {
            self.expect(Next::Blank(' '), &format_args!("one space and {what}"))?;
        }
        Ok(())
    }

    pub(super) fn refuse_mark(&mut self) -> Result<(), Error> {
        if self.is_strict() && self.layer.marked.get() {
            return Err(self.error(
                Fault::Layout,
                "the judge's format has no byte-order mark",
                "ASCII",
            ));
        }
        Ok(())
    }

    pub(super) fn expect(&mut self, wanted: Next, what: &dyn Display) -> Result<(), Error> {
        match self.core.peek()? {
            next if next == wanted => self.core.advance(),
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
