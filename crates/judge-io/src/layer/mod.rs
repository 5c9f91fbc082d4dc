//! The layer over the core: what people paste and save, the strict reader, and errors that show
//! their line. This file has the reader, and what lies between items.

mod cursor;
mod decode;
#[cfg(test)]
mod equal;
mod numbers;
mod parse;
mod spot;
mod strict;
mod table;
mod title;
mod token;
mod words;

#[cfg(feature = "cli")]
pub(crate) use spot::Excerpt;
pub(crate) use spot::Scene;
pub(crate) use strict::Manner;
pub use token::Token;

use crate::lean::{self, Rest, Source};
use crate::{Error, Fault};
use cursor::Next;
use decode::Marked;
use std::fmt::Display;
use std::io::Read;

/// A streaming reader that knows where it is. The crate's page lists the forms that it accepts.
///
/// ```
/// use judge_io::{Alphabet, Input};
/// let mut input = Input::new("Sample\r\n2 3\r\n S . #\r\n . . #\r\n".as_bytes());
/// let rows = input.number("the number of rows", 1..=100)?;
/// let cols = input.number("the number of columns", 1..=100)?;
/// assert_eq!(input.table(rows, cols, &Alphabet::new("S.#"))?, b"S.#..#");
/// input.finish()?;
/// # Ok::<(), judge_io::Error>(())
/// ```
pub struct Input<'a> {
    core: lean::Input<'a>,
    layer: Layer,
}

/// What the layer knows beyond the core.
#[derive(Default)]
struct Layer {
    manner: Manner,
    marked: Marked,
    titles: Vec<Token>,
    /// The first line that held data, or 0.
    first_line: u64,
}

/// A reader without its source, which can move to another thread.
pub(crate) struct Parked(lean::Parked, Layer);

impl Parked {
    pub fn resume(self, source: Source<'_>) -> Input<'_> {
        Input { core: self.0.resume(source), layer: self.1 }
    }
}

impl<'a> Input<'a> {
    /// A forgiving reader of `source`, which needs no buffer of its own.
    pub fn new(mut source: impl Read + 'a) -> Self {
        let mut input = Self::reading(Box::new(move |bytes| source.read(bytes)));
        input.set_rest(Rest::Refused);
        input
    }

    /// Whether this line holds nothing more than separators.
    #[inline]
    pub fn at_line_end(&mut self) -> Result<bool, Error> {
        if self.is_strict() {
            return Ok(self.core.peek()?.ends_line());
        }
        self.core.hold();
        Ok(self.core.advance_while(Next::is_blank)?.ends_line())
    }

    /// Whether the input holds nothing more than separators and empty lines. It may wait for more
    /// to arrive. An exact word or line, or a table, that is read next still gets those.
    #[inline]
    pub fn at_end(&mut self) -> Result<bool, Error> {
        if !self.is_strict() && self.core.sees_item() {
            return Ok(false);
        }
        self.at_end_carefully()
    }

    fn at_end_carefully(&mut self) -> Result<bool, Error> {
        if self.is_strict() {
            self.line_break()?;
            return Ok(self.core.peek()? == Next::End(None));
        }
        if self.core.look_ahead(|core| core.advance_while(Next::is_gap))?.is_symbol() {
            return Ok(false);
        }
        match self.core.advance_while(|next| !matches!(next, Next::Symbol(_) | Next::End(None)))? {
            Next::End(_) => Ok(true),
            _ => Err(self.error(Fault::Extra, "data after a Ctrl-Z", "the end of the input")),
        }
    }

    /// Refuses anything that is left. At a terminal it does not wait to see if more is typed, and
    /// in a bundle it does nothing.
    pub fn finish(&mut self) -> Result<(), Error> {
        if self.core.rest() == Rest::Ignored {
            return Ok(());
        }
        if !self.is_strict() {
            // `at_end` would keep these in memory.
            self.core.release();
            self.core.advance_while(Next::is_gap)?;
        }
        if self.at_end()? {
            return Ok(());
        }
        let expected = "the end of the input";
        Err(match self.core.peek()? {
            Next::Symbol(_) => {
                self.error(Fault::Extra, "more data than the header promised", expected)
            }
            next => self.unexpected(next, &expected),
        })
    }

    /// For a solver's own fast path: the UTF-8 that has already arrived, from the start of a line.
    /// It is empty in the middle of a line, before the first data, and for a strict reader.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        if self.is_under_way() && self.core.place().column == 1 { self.core.ahead() } else { &[] }
    }

    /// Consumes the first `bytes` of [`buffered`](Self::buffered), which hold that many `lines`.
    /// Panics unless they end in LF.
    #[inline]
    #[track_caller]
    pub fn skip_lines(&mut self, bytes: usize, lines: usize) {
        assert!(self.buffered()[..bytes].ends_with(b"\n"), "only whole lines can be skipped");
        self.core.release();
        self.core.pass_lines(bytes, lines);
    }

    pub(crate) fn reading(source: Source<'a>) -> Self {
        let layer = Layer::default();
        Self { core: lean::Input::reading(decode::decoded(source, layer.marked.clone())), layer }
    }

    pub(crate) fn set_rest(&mut self, rest: Rest) {
        self.core.set_rest(rest);
    }

    /// Takes the reader apart, and leaves an empty one.
    pub(crate) fn park(&mut self) -> (Parked, Source<'a>) {
        let (core, source) = self.core.park();
        (Parked(core, std::mem::take(&mut self.layer)), source)
    }

    /// Whether the reader is forgiving and past any titles, as the fast paths need.
    #[inline]
    fn is_under_way(&self) -> bool {
        !self.is_strict() && self.layer.first_line > 0
    }

    /// Moves to the first character of the next item, which may be a separator that `is_data`.
    #[inline(always)]
    fn begin(&mut self, what: &dyn Display, is_data: impl Fn(char) -> bool) -> Result<(), Error> {
        self.core.release();
        if self.is_under_way() && self.core.skip_plain_gap(&is_data)? {
            return Ok(());
        }
        self.begin_carefully(what, &is_data)
    }

    #[inline(never)]
    fn begin_carefully(
        &mut self,
        what: &dyn Display,
        is_data: &dyn Fn(char) -> bool,
    ) -> Result<(), Error> {
        if self.is_strict() {
            self.one_space_before(what)?;
        } else {
            self.core.advance_while(|next| next.keeping(is_data).is_gap())?;
        }
        self.arrive(what, |next| next.keeping(is_data).is_symbol())
    }

    /// Checks that the item `starts` here.
    fn arrive(&mut self, what: &dyn Display, starts: impl Fn(Next) -> bool) -> Result<(), Error> {
        let next = self.core.peek()?;
        self.refuse_mark()?;
        let is_first = self.layer.first_line == 0;
        match next {
            Next::End(_) if is_first => Err(self.error(Fault::Empty, "the input is empty", what)),
            _ if !starts(next) => Err(self.unexpected(next, what)),
            _ => {
                if is_first {
                    self.layer.first_line = self.core.place().line;
                }
                Ok(())
            }
        }
    }

    #[cold]
    fn error(&mut self, fault: Fault, found: impl Display, expected: impl Display) -> Error {
        self.core.spot().error(fault, found, expected)
    }
}
