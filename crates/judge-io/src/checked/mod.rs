//! The checked way to read, in which each value has a name for error messages and is checked
//! against a range or an alphabet. This file has the methods for line ends, blank lines and the end
//! of the input.
//!
//! The strict mode and the skipping of title lines are behind the feature `full-reader`, so that a
//! bundle (the single file sent to a judge) can leave them out and fit the judge's size limit.
//! Without the feature, the reader must give the same result or an error. Each use is a statement
//! under `#[cfg]`, because the bundler would keep every function that an `if cfg!(…)` mentions.

mod alphabet;
mod numbers;
#[cfg(feature = "full-reader")]
mod strict;
mod table;
#[cfg(feature = "full-reader")]
mod title;
mod token;
mod words;

pub use alphabet::Alphabet;
pub use token::Token;

use crate::scanner::cursor::Next;
use crate::{Error, Fault, Input};
use std::fmt::Display;

impl Input<'_> {
    /// Says that the judge's format has a line end here. Only a strict reader insists on it.
    pub fn line_break(&mut self) -> Result<(), Error> {
        #[cfg(feature = "full-reader")]
        if self.is_strict() && self.scanner.place().column > 1 {
            self.expect_line_end()?;
        }
        Ok(())
    }

    /// Says that the judge's format has an empty line here. Only a strict reader insists on it. A
    /// forgiving one consumes the next line if that holds nothing but white space.
    pub fn blank_line(&mut self) -> Result<(), Error> {
        #[cfg(feature = "full-reader")]
        if self.is_strict() {
            self.line_break()?;
            return self.expect(Next::LineEnd('\n'), &"an empty line");
        }
        self.scanner.rewind();
        self.scanner.set_checkpoint();
        // In the middle of a line, the rest of that line has to be skipped before the blank one.
        let lines = if self.scanner.place().column > 1 { 2 } else { 1 };
        let is_space = |next| matches!(next, Next::Blank(symbol) if symbol.is_whitespace());
        for _ in 0..lines {
            if !self.scanner.advance_while(is_space)?.ends_line() {
                self.scanner.rewind();
                return Ok(());
            }
            self.scanner.skip_line_end()?;
        }
        self.scanner.commit();
        Ok(())
    }

    /// Whether this line holds nothing more than separators: white space, commas and semicolons.
    #[inline]
    pub fn at_line_end(&mut self) -> Result<bool, Error> {
        #[cfg(feature = "full-reader")]
        if self.is_strict() {
            return Ok(self.scanner.peek()?.ends_line());
        }
        self.scanner.set_checkpoint();
        Ok(self.scanner.advance_while(Next::is_blank)?.ends_line())
    }

    /// Whether the input holds nothing more than separators and empty lines. It may wait for more
    /// to arrive. A later call that treats separators or empty lines as data, such as
    /// [`exact_line`](Self::exact_line), still sees them.
    #[inline]
    pub fn at_end(&mut self) -> Result<bool, Error> {
        if !self.is_strict() && self.scanner.sees_word() {
            return Ok(false);
        }
        self.at_end_carefully()
    }

    fn at_end_carefully(&mut self) -> Result<bool, Error> {
        #[cfg(feature = "full-reader")]
        if self.is_strict() {
            self.line_break()?;
            return Ok(self.scanner.peek()? == Next::End);
        }
        let next = self.scanner.look_ahead(|scanner| scanner.advance_while(Next::is_gap))?;
        Ok(!next.is_symbol())
    }

    /// Returns an error if any data is left unread. It does nothing if any of the input was read
    /// the short way, as by [`read`](Self::read). Nor does it check in a bundle, or at a terminal,
    /// where it would have to wait for more typing.
    pub fn finish(&mut self) -> Result<(), Error> {
        #[cfg(not(bundled))]
        if !self.state.is_typed && !self.state.has_read_short {
            self.refuse_leftover()?;
        }
        Ok(())
    }

    fn refuse_leftover(&mut self) -> Result<(), Error> {
        if !self.is_strict() {
            // Skip the trailing separators and empty lines for good. `at_end` alone would keep them
            // in memory, in case the next call wanted them.
            self.scanner.commit();
            self.scanner.advance_while(Next::is_gap)?;
        }
        if self.at_end()? {
            return Ok(());
        }
        let expected = "the end of the input";
        #[cfg(feature = "full-reader")]
        if let next @ (Next::Blank(_) | Next::LineEnd(_)) = self.scanner.peek()? {
            return Err(self.unexpected(next, &expected));
        }
        Err(self.error(Fault::Extra, "more data than the header promised", expected))
    }

    /// The unread bytes that are already in the buffer, as UTF-8, for a solver that has a fast
    /// parser of its own. The slice is empty in the middle of a line, before any data has been
    /// read, and for a strict reader.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        if self.is_past_titles() && self.scanner.place().column == 1 {
            self.scanner.ahead()
        } else {
            &[]
        }
    }

    /// Consumes the first `bytes` of [`buffered`](Self::buffered), which hold that many `lines`.
    ///
    /// # Panics
    /// If those bytes do not end in LF.
    #[inline]
    #[track_caller]
    pub fn skip_lines(&mut self, bytes: usize, lines: usize) {
        assert!(self.buffered()[..bytes].ends_with(b"\n"), "only whole lines can be skipped");
        self.scanner.commit();
        self.scanner.skip_lines(bytes, lines);
    }

    /// Whether the reader is forgiving and past any titles, as the fast paths need.
    #[inline]
    fn is_past_titles(&self) -> bool {
        !self.is_strict() && self.scanner.first_line > 0
    }

    /// Moves to the first character of the next item. A separator for which `is_data` returns true
    /// counts as the start of an item.
    #[inline]
    fn begin(&mut self, what: &dyn Display, is_data: impl Fn(char) -> bool) -> Result<(), Error> {
        self.scanner.commit();
        #[cfg(feature = "full-reader")]
        if self.is_strict() {
            self.expect_item(what, &is_data)?;
        }
        // Spaces and LFs are the usual separators, so they are skipped first, as bytes, which is
        // quicker.
        self.scanner.skip_while(|byte| matches!(byte, b' ' | b'\n'))?;
        self.scanner.advance_while(|next| next.keeping(&is_data).is_gap())?;
        self.begin_here(what)
    }

    /// Records that data starts here. If the input has ended, it returns an error that expects
    /// `what`.
    fn begin_here(&mut self, what: &dyn Display) -> Result<(), Error> {
        if let Next::End = self.scanner.peek()? {
            return Err(self.ended(what));
        }
        #[cfg(feature = "full-reader")]
        if self.is_strict() {
            self.refuse_byte_order_mark()?;
        }
        self.scanner.note_data();
        Ok(())
    }
}
