//! The checks of a strict reader, which takes only the judge's own format.
//!
//! A strict reader runs the same code as a forgiving one, but calls one of these checks before each
//! step that would tolerate a deviation, such as extra spaces. If the check passes, there is none.

use super::table::{RowEnds, Table};
use crate::input::{Input, State};
use crate::scanner::cursor::Next;
use crate::scanner::{Scanner, source_of};
use crate::{Error, Fault};
use std::fmt::Display;
use std::io::Read;

impl<'a> Input<'a> {
    /// A reader of the judge's own format only: ASCII, single spaces, numbers without `+` or leading
    /// zeros, and an LF after every line. Describe the layout with [`line_break`](Self::line_break),
    /// [`blank_line`](Self::blank_line) and the methods of [`Alphabet`](crate::Alphabet).
    ///
    /// [`read`](Self::read) and the other methods of the short way are no stricter on such a
    /// reader, except that a byte-order mark is not skipped.
    pub fn strict(mut source: impl Read + 'a) -> Self {
        let scanner = Scanner::new(source_of(move |bytes| source.read(bytes)));
        Self { scanner, state: State { is_strict: true, ..State::default() } }
    }

    /// Requires and consumes one space, unless the reader is at the start of a line.
    pub(super) fn expect_space_before(&mut self, what: &dyn Display) -> Result<(), Error> {
        if self.scanner.place().column > 1 {
            self.expect(Next::Blank(' '), &format_args!("one space and {what}"))?;
        }
        Ok(())
    }

    /// Moves to the next item. It may start with a separator only if `is_data` returns true for
    /// that.
    pub(super) fn expect_item(
        &mut self,
        what: &dyn Display,
        is_data: &dyn Fn(char) -> bool,
    ) -> Result<(), Error> {
        self.expect_space_before(what)?;
        match self.scanner.peek()?.keeping(is_data) {
            Next::Symbol(_) | Next::End => Ok(()),
            next => Err(self.unexpected(next, what)),
        }
    }

    /// Refuses a byte-order mark at the start. A strict reader does not decode its source, so the
    /// mark is still in the buffer.
    pub(super) fn refuse_byte_order_mark(&mut self) -> Result<(), Error> {
        let is_mark = matches!(self.scanner.ahead(), [0xef, 0xbb, 0xbf, ..] | [0xfe | 0xff, ..]);
        if is_mark && self.scanner.first_line == 0 {
            let found = "the judge's format has no byte-order mark";
            return Err(self.error(Fault::Layout, found, "ASCII"));
        }
        Ok(())
    }

    pub(super) fn expect_line_end(&mut self) -> Result<(), Error> {
        self.expect(Next::LineEnd('\n'), &"a line end (LF)")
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
            Next::End => return self.error(Fault::CutOff, "the input ends too soon", what),
        };
        self.error(Fault::Layout, format!("the judge's format has no {symbol:?} here"), what)
    }
}

impl Table<'_, '_> {
    /// Moves from the header to the first row.
    pub(super) fn expect_first_row(&mut self) -> Result<RowEnds, Error> {
        self.input.scanner.rewind();
        if self.rows != 1 || !self.alphabet.is_inline {
            return self.input.line_break().map(|()| RowEnds::Lines);
        }
        if self.cols > 0 {
            self.input.expect_space_before(&"the row")?;
        }
        Ok(RowEnds::Inline)
    }

    /// Moves to the next cell of a row that has `count` so far.
    pub(super) fn expect_cell(&mut self, count: usize) -> Result<(), Error> {
        if self.alphabet.is_spaced && count > 0 && !self.input.at_line_end()? {
            self.input.expect(Next::Blank(' '), &"one space between cells")?;
        }
        match self.next_in_row()? {
            Next::Symbol(symbol) if self.alphabet.symbols.contains(symbol) => Ok(()),
            Next::Symbol(symbol) => Err(self.unknown_cell(symbol)),
            next @ Next::Blank(_) => Err(self.input.unexpected(next, &"a cell")),
            Next::LineEnd(_) | Next::End => Err(self.too_short(count)),
        }
    }

    pub(super) fn expect_row_end(&mut self) -> Result<(), Error> {
        if self.alphabet.has_trailing_space && self.input.scanner.peek()? == Next::Blank(' ') {
            self.input.scanner.advance()?;
        }
        self.input.line_break()
    }
}

/// Whether a number has a `+` or a leading zero.
pub(super) fn has_needless_prefix(number: &str) -> bool {
    let digits = number.strip_prefix('-').unwrap_or(number).as_bytes();
    matches!(digits, [b'+', ..] | [b'0', b'0'..=b'9', ..])
}
