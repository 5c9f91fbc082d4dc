//! The core's numbers, words and lines. The layer's `Input` has the docs of each public call.

use super::{Input, LONGEST_TEXT, Rest, short::VISIBLE, token::Token};
use crate::text::{ends_line, is_gap, is_space};
use crate::{Error, Fault};
use std::io::{ErrorKind, Read};
use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

impl<'a> Input<'a> {
    /// A reader of `source`.
    pub fn new(mut source: impl Read + 'a) -> Self {
        let mut input = Self::reading(Box::new(move |bytes| {
            loop {
                match source.read(bytes) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    result => return result,
                }
            }
        }));
        input.set_rest(Rest::Refused);
        input
    }

    /// Never, without the layer.
    pub fn is_strict(&self) -> bool {
        false
    }

    /// The next number.
    #[inline]
    pub fn number<T>(&mut self, what: impl Display, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.begin(&what, is_gap)?;
        let length = self.span(|byte| !is_gap(byte))?;
        let text = self.text(length).unwrap_or("");
        let fault = match text.parse() {
            Ok(number) if range.contains(&number) => {
                self.skip(length, length);
                return Ok(number);
            }
            Err(_) if text.parse::<i128>().is_err() => Fault::NotANumber,
            _ => Fault::OutOfRange,
        };
        let (least, most) = range.into_inner();
        Err(self.place.expected(fault, format!("{what}, from {least} to {most}")))
    }

    /// The next number as text.
    pub fn numeral(&mut self, what: impl Display) -> Result<Token, Error> {
        self.word(what)
    }

    /// The next word, up to a separator.
    pub fn word(&mut self, what: impl Display) -> Result<Token, Error> {
        self.begin(&what, is_gap)?;
        let place = self.place;
        Ok(Token::new(self.take_until(&what, is_gap)?, place))
    }

    /// From the next word to the end of its line.
    pub fn line(&mut self, what: impl Display) -> Result<Token, Error> {
        self.begin(&what, is_gap)?;
        let place = self.place;
        Ok(Token::new(self.take_until(&what, ends_line)?.trim_end(), place))
    }

    /// The next word, up to white space.
    #[inline]
    pub fn exact_word(&mut self, what: impl Display) -> Result<&str, Error> {
        self.rewind();
        if let Some(length) = self.short(VISIBLE).map(str::len) {
            self.pass_short_gap();
            return Ok(self.take_text(length, length));
        }
        self.begin(&what, is_space)?;
        self.take_until(&what, is_space)
    }

    /// The next line as it is.
    pub fn exact_line(&mut self, what: impl Display) -> Result<Token, Error> {
        self.start_line(is_space)?;
        self.begin(&what, |_| false)?;
        let place = self.place;
        let line = Token::new(self.take_until(&what, ends_line)?, place);
        if !self.end_line(is_space)? {
            return Err(self.place.expected(Fault::Layout, "LF or CRLF"));
        }
        Ok(line)
    }

    /// Nothing, without the layer.
    pub fn line_break(&mut self) -> Result<(), Error> {
        Ok(())
    }

    /// Nothing, without the layer.
    pub fn blank_line(&mut self) -> Result<(), Error> {
        Ok(())
    }

    /// Whether this line holds nothing more.
    #[inline]
    pub fn at_line_end(&mut self) -> Result<bool, Error> {
        self.hold();
        Ok(matches!(self.skip_while(|byte| byte != b'\n' && is_gap(byte))?, None | Some(b'\n')))
    }

    /// Whether the input holds nothing more.
    #[inline]
    pub fn at_end(&mut self) -> Result<bool, Error> {
        Ok(!self.sees_item() && self.look_ahead(|input| input.skip_while(is_gap))?.is_none())
    }

    /// Refuses anything that is left.
    pub fn finish(&mut self) -> Result<(), Error> {
        // `self.rest()` would take queen's bundle past its size.
        if !self.memo.refuses_rest || self.skip_while(is_gap)?.is_none() {
            return Ok(());
        }
        Err(self.place.expected(Fault::Extra, "the end of the input"))
    }

    /// What has already arrived, from the start of a line.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        if self.place.column == 1 { self.ahead() } else { &[] }
    }

    /// Consumes whole lines of [`buffered`](Self::buffered).
    #[inline]
    pub fn skip_lines(&mut self, bytes: usize, lines: usize) {
        assert!(self.buffered()[..bytes].ends_with(b"\n"), "only whole lines can be skipped");
        self.release();
        self.pass_lines(bytes, lines);
    }

    /// Skips the `gap` before an item.
    #[inline]
    pub(super) fn begin(
        &mut self,
        what: impl Display,
        gap: impl Fn(u8) -> bool,
    ) -> Result<u8, Error> {
        self.memo.held = None;
        self.skip_while(gap)?.ok_or_else(|| self.place.expected(Fault::CutOff, what))
    }

    /// Goes from a header to the text after it: past one blank if that is on the same line, which
    /// gives true, and otherwise to the next line.
    pub(super) fn start_line(&mut self, gap: impl Fn(u8) -> bool) -> Result<bool, Error> {
        self.rewind();
        let goes_on = self.place.column > 1 && !self.end_line(&gap)?;
        if goes_on && gap(self.ahead()[0]) {
            self.skip(1, 1);
        }
        Ok(goes_on)
    }

    /// Goes to the next line, if this one has only a `gap` left.
    pub(super) fn end_line(&mut self, gap: impl Fn(u8) -> bool) -> Result<bool, Error> {
        let length = self.span(|byte| byte != b'\n' && gap(byte))?;
        match self.ahead().get(length) {
            Some(b'\n') => self.pass_lines(length + 1, 1),
            Some(_) => return Ok(false),
            None => self.skip(length, length),
        }
        Ok(true)
    }

    /// The text up to an `end`.
    fn take_until(&mut self, what: &dyn Display, end: impl Fn(u8) -> bool) -> Result<&str, Error> {
        let length = self.span(|byte| !end(byte))?;
        let place = self.place;
        if length > LONGEST_TEXT {
            return Err(place.expected(Fault::OutOfRange, format!("{what}, within 16 MiB")));
        }
        let text = self.text(length);
        let text =
            text.ok_or_else(|| place.expected(Fault::Layout, format!("{what}, in UTF-8")))?;
        let columns = text.chars().count();
        Ok(self.take_text(length, columns))
    }
}
