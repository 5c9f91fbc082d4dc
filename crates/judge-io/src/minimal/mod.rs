//! The minimal reader, which a bundle has in place of the full one. It reads what a judge sends:
//! UTF-8, ASCII separators, and LF or CRLF. Its calls are those of the full reader, whose docs
//! describe them. This file has the numbers, words and lines.

mod table;
mod token;

pub use token::Token;

use crate::scanner::{LONGEST_TEXT, Leftover, Scanner, Source, source_of};
use crate::text::{ends_line, is_gap};
use crate::{Error, Fault, InputError};
use std::fmt::Display;
use std::io::Read;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A streaming reader of what a judge sends.
pub struct Input<'a> {
    pub(crate) scanner: Scanner<Source<'a>>,
    /// This reader has no state of its own. The full one has, and `deep_stack` moves it.
    #[cfg_attr(test, allow(dead_code))]
    pub(crate) state: (),
}

impl<'a> Input<'a> {
    /// A reader of `source`.
    pub fn new(source: impl Read + 'a) -> Self {
        Self { scanner: Scanner::new(without_byte_order_mark(source_of(source))), state: () }
    }

    /// Always false: the minimal reader has no strict mode.
    pub fn is_strict(&self) -> bool {
        false
    }

    /// Always empty: the minimal reader skips no titles.
    pub fn titles(&self) -> impl Iterator<Item = &str> {
        std::iter::empty()
    }

    /// The next number.
    #[inline]
    pub fn number<T>(&mut self, what: impl Display, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: FromStr + PartialOrd + Display,
    {
        if let Some(number) = self.scanner.short_number(|number| range.contains(number)) {
            return Ok(number);
        }
        self.begin(&what, is_gap)?;
        let place = self.scanner.place();
        token::number_at(place, self.take_until(&what, is_gap)?, &what, &range)
    }

    /// The next number as text.
    pub fn numeral(&mut self, what: impl Display) -> Result<Token, Error> {
        self.word(what)
    }

    /// The next word, up to a separator.
    pub fn word(&mut self, what: impl Display) -> Result<Token, Error> {
        self.begin(&what, is_gap)?;
        let place = self.scanner.place();
        Ok(Token::new(self.take_until(&what, is_gap)?, place))
    }

    /// From the next word to the end of its line.
    pub fn line(&mut self, what: impl Display) -> Result<Token, Error> {
        self.begin(&what, is_gap)?;
        let place = self.scanner.place();
        Ok(Token::new(self.take_until(&what, ends_line)?.trim_end(), place))
    }

    /// The next word, up to white space.
    #[inline]
    pub fn exact_word(&mut self, what: impl Display) -> Result<&str, Error> {
        self.scanner.rewind();
        if let Some(length) = self.scanner.go_to_short_word() {
            return Ok(self.scanner.take_text(length, length));
        }
        self.begin(&what, is_space)?;
        self.take_until(&what, is_space)
    }

    /// The next line as it is.
    pub fn exact_line(&mut self, what: impl Display) -> Result<Token, Error> {
        self.start_line(is_space)?;
        self.begin(&what, |_| false)?;
        let place = self.scanner.place();
        let line = Token::new(self.take_until(&what, ends_line)?, place);
        if !self.end_line(is_space)? {
            return Err(self.error(Fault::Layout, "the line goes on after a CR", "LF or CRLF"));
        }
        Ok(line)
    }

    /// Does nothing: only a strict reader checks line ends.
    pub fn line_break(&mut self) -> Result<(), Error> {
        Ok(())
    }

    /// Does nothing: only a strict reader checks empty lines.
    pub fn blank_line(&mut self) -> Result<(), Error> {
        Ok(())
    }

    /// Whether this line holds nothing more.
    #[inline]
    pub fn at_line_end(&mut self) -> Result<bool, Error> {
        self.scanner.set_checkpoint();
        let next = self.scanner.skip_while(|byte| byte != b'\n' && is_gap(byte))?;
        Ok(matches!(next, None | Some(b'\n')))
    }

    /// Whether the input holds nothing more.
    #[inline]
    pub fn at_end(&mut self) -> Result<bool, Error> {
        if self.scanner.sees_word() {
            return Ok(false);
        }
        Ok(self.scanner.look_ahead(|scanner| scanner.skip_while(is_gap))?.is_none())
    }

    /// Refuses anything that is left.
    pub fn finish(&mut self) -> Result<(), Error> {
        if self.scanner.leftover == Leftover::Ignored {
            return Ok(());
        }
        // `at_end` would keep the gaps in memory, in case the next call wanted them.
        self.scanner.commit();
        if self.scanner.skip_while(is_gap)?.is_none() {
            return Ok(());
        }
        Err(self.error(Fault::Extra, "more data than the header promised", "the end of the input"))
    }

    /// What has already arrived, from the start of a line.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        if self.scanner.place().column == 1 { self.scanner.ahead() } else { &[] }
    }

    /// Consumes whole lines of [`buffered`](Self::buffered).
    #[inline]
    pub fn skip_lines(&mut self, bytes: usize, lines: usize) {
        assert!(self.buffered()[..bytes].ends_with(b"\n"), "only whole lines can be skipped");
        self.scanner.commit();
        self.scanner.skip_lines(bytes, lines);
    }

    /// An error at the reader's place.
    #[cold]
    pub(crate) fn error(&self, fault: Fault, found: impl Display, expected: impl Display) -> Error {
        InputError::new(fault, self.scanner.place(), found, expected).into()
    }

    /// The error for an input that ends where `what` should stand.
    pub(crate) fn ended(&self, what: impl Display) -> Error {
        match self.scanner.first_line {
            0 => self.error(Fault::Empty, "the input is empty", what),
            _ => self.error(Fault::CutOff, "the input ends too soon", what),
        }
    }

    /// Skips the gap before an item, which must exist.
    #[inline]
    fn begin(&mut self, what: impl Display, is_gap: impl Fn(u8) -> bool) -> Result<(), Error> {
        self.scanner.commit();
        self.scanner.skip_while(is_gap)?.ok_or_else(|| self.ended(what))?;
        self.scanner.note_data();
        Ok(())
    }

    /// Moves from a header to the text after it, and says whether that is on the header's line. If
    /// it is, one blank is skipped. If not, the reader moves to the next line.
    fn start_line(&mut self, is_gap: impl Fn(u8) -> bool) -> Result<bool, Error> {
        self.scanner.rewind();
        let goes_on = self.scanner.place().column > 1 && !self.end_line(&is_gap)?;
        if goes_on && is_gap(self.scanner.ahead()[0]) {
            self.scanner.skip(1, 1);
        }
        Ok(goes_on)
    }

    /// Moves to the next line if only a gap is left on this one, and says whether it did.
    fn end_line(&mut self, is_gap: impl Fn(u8) -> bool) -> Result<bool, Error> {
        let length = self.scanner.span(LONGEST_TEXT, |byte| byte != b'\n' && is_gap(byte))?;
        match self.scanner.ahead().get(length) {
            Some(b'\n') => self.scanner.skip_lines(length + 1, 1),
            Some(_) => return Ok(false),
            None => self.scanner.skip(length, length),
        }
        Ok(true)
    }

    /// Consumes the text up to the first byte that `is_end`.
    fn take_until(&mut self, what: &dyn Display, is_end: fn(u8) -> bool) -> Result<&str, Error> {
        let length = self.scanner.span(LONGEST_TEXT, |byte| !is_end(byte))?;
        if length > LONGEST_TEXT {
            return Err(self.error(Fault::OutOfRange, "over 16 MiB long", what));
        }
        let Some(columns) = self.scanner.text(length).map(|text| text.chars().count()) else {
            return Err(self.error(Fault::Layout, "this is not UTF-8", what));
        };
        Ok(self.scanner.take_text(length, columns))
    }
}

/// Whether `byte` is white space or a line end. Commas and semicolons are the other gaps.
fn is_space(byte: u8) -> bool {
    is_gap(byte) && byte <= b' '
}

/// `source` without the UTF-8 byte-order mark that it may start with.
fn without_byte_order_mark(mut source: Source<'_>) -> Source<'_> {
    const MARK: &[u8] = "\u{feff}".as_bytes();
    let mut is_first_read = true;
    Box::new(move |bytes| {
        let mut length = source(bytes)?;
        if !std::mem::take(&mut is_first_read) {
            return Ok(length);
        }
        // The mark may arrive in pieces, and a read that gave only the mark would look like the end.
        while MARK.starts_with(&bytes[..length]) {
            match source(&mut bytes[length..])? {
                0 => break,
                more => length += more,
            }
        }
        let mark = if bytes[..length].starts_with(MARK) { MARK.len() } else { 0 };
        bytes.copy_within(mark..length, 0);
        Ok(length - mark)
    })
}
