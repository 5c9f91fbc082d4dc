//! Numbers, words and lines.

use crate::cursor::{CTRL_Z, Cursor, Next};
use crate::token::{LONGEST_NUMBER, parse_number};
use crate::{Error, Fault, Token};
use std::fmt::Display;
use std::io::Read;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A word or line past this many bytes is refused, so that a broken file cannot fill the memory.
const LONGEST_TEXT: usize = 16 << 20;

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
    pub(crate) cursor: Cursor<'a>,
    pub(crate) strict: bool,
    /// Someone is typing, and should not have to end the file to be done.
    pub(crate) typed: bool,
    pub(crate) titles: Vec<Token>,
    /// The first and the latest line that held data, or 0.
    pub(crate) first_line: u64,
    pub(crate) latest_line: u64,
}

impl<'a> Input<'a> {
    /// A forgiving reader of `source`, which needs no buffer of its own.
    pub fn new(source: impl Read + 'a) -> Self {
        let (cursor, titles) = (Cursor::new(Box::new(source)), Vec::new());
        Self { cursor, strict: false, typed: false, titles, first_line: 0, latest_line: 0 }
    }

    /// A reader of the judge's own format only.
    pub fn strict(source: impl Read + 'a) -> Self {
        Self { strict: true, ..Self::new(source) }
    }

    /// Whether only the judge's own format and limits should pass.
    pub fn is_strict(&self) -> bool {
        self.strict
    }

    /// The next number, which must be within `range`. `what` names it in an error.
    pub fn number<T>(&mut self, what: impl Display, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.begin(&what, true)?;
        let mut length = 0;
        while let (Next::Symbol(_), step) = self.cursor.peek_at(length)? {
            length += step;
            if length > LONGEST_NUMBER {
                break;
            }
        }
        let text = String::from_utf8_lossy(&self.cursor.buffered()[..length]);
        match parse_number(&text, self.strict, &range) {
            Ok(number) => {
                self.cursor.skip(length, length);
                Ok(number)
            }
            Err(fault) => {
                let token = Token { text: text.into(), spot: self.cursor.spot(), strict: false };
                Err(token.not_a_number(fault, &what, [range.start(), range.end()]))
            }
        }
    }

    /// The next number as text, for one whose meaning or limits depend on what follows it.
    pub fn numeral(&mut self, what: impl Display) -> Result<Token, Error> {
        self.begin(&what, true)?;
        let token = self.token(&what, LONGEST_NUMBER, true);
        token.map_err(|error| error.note("that is too long for a number"))
    }

    /// The next run of characters up to a separator or a line end.
    pub fn word(&mut self, what: impl Display) -> Result<Token, Error> {
        self.begin(&what, false)?;
        self.token(&what, LONGEST_TEXT, true)
    }

    /// From the next word to the end of its line, without trailing white space.
    pub fn line(&mut self, what: impl Display) -> Result<Token, Error> {
        self.begin(&what, false)?;
        self.token(&what, LONGEST_TEXT, false)
    }

    /// Says that the judge's format has a line end here. Only a strict reader insists on it.
    pub fn line_break(&mut self) -> Result<(), Error> {
        if self.strict && self.cursor.place.column > 1 {
            self.expect(Next::LineEnd('\n'), &"a line end (LF)")?;
        }
        Ok(())
    }

    /// Says that the judge's format has an empty line here. Only a strict reader insists on it.
    pub fn blank_line(&mut self) -> Result<(), Error> {
        self.line_break()?;
        if self.strict { self.expect(Next::LineEnd('\n'), &"an empty line") } else { Ok(()) }
    }

    /// Whether this line holds nothing more.
    pub fn at_line_end(&mut self) -> Result<bool, Error> {
        let next = if self.strict { self.cursor.peek()? } else { self.cursor.skip_blanks()? };
        Ok(matches!(next, Next::LineEnd(_) | Next::End(_)))
    }

    /// Whether the input holds nothing more. It may wait for more to arrive.
    pub fn at_end(&mut self) -> Result<bool, Error> {
        if self.strict {
            self.line_break()?;
            return Ok(self.cursor.peek()? == Next::End(None));
        }
        if let Next::Symbol(_) = self.cursor.skip_blank_lines()? {
            return Ok(false);
        }
        match self.cursor.skip_while(|next| !matches!(next, Next::Symbol(_) | Next::End(None)))? {
            Next::End(_) => Ok(true),
            _ => Err(self.error(Fault::Extra, "data after a Ctrl-Z", "the end of the input")),
        }
    }

    /// Refuses anything that is left. At a terminal it does not wait to see if more is typed.
    pub fn finish(&mut self) -> Result<(), Error> {
        if self.typed || self.at_end()? {
            return Ok(());
        }
        Err(match self.cursor.peek()? {
            Next::Symbol(_) => self.error(
                Fault::Extra,
                "more data than the header promised",
                "the end of the input",
            ),
            next => self.unexpected(next, &"the end of the input"),
        })
    }

    /// For a solver's own fast path: the UTF-8 that has already arrived, from the start of a line.
    /// It is empty in the middle of a line, before the first data, and for a strict reader.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        let usable = !self.strict && self.cursor.place.column == 1 && self.first_line > 0;
        if usable { self.cursor.buffered() } else { &[] }
    }

    /// Consumes the first `bytes` of [`buffered`](Self::buffered), which hold that many `lines`.
    /// Panics unless they end in LF.
    #[inline]
    #[track_caller]
    pub fn skip_lines(&mut self, bytes: usize, lines: usize) {
        assert!(self.buffered()[..bytes].ends_with(b"\n"), "only whole lines can be skipped");
        self.cursor.skip_lines(bytes, lines);
    }

    /// Moves to the first character of the next item.
    pub(crate) fn begin(&mut self, what: &dyn Display, is_number: bool) -> Result<(), Error> {
        let is_first = self.first_line == 0;
        let next = if self.strict {
            if self.cursor.place.column > 1 {
                self.expect(Next::Blank(' '), &format_args!("one space and {what}"))?;
            }
            self.cursor.peek()?
        } else {
            if is_first && is_number {
                self.skip_titles()?;
            }
            self.cursor.skip_blank_lines()?
        };
        if self.strict && self.cursor.decoder.has_mark {
            return Err(self.error(
                Fault::Layout,
                "the judge's format has no byte-order mark",
                "ASCII",
            ));
        }
        if is_first
            && !matches!(next, Next::Symbol('0'..='9' | '-' | '+'))
            && !self.titles.is_empty()
        {
            // No header follows, so those were no titles: the header is what is missing.
            let spot = std::mem::take(&mut self.titles).remove(0).spot;
            return Err(spot.error(
                Fault::NotANumber,
                "the input does not start with a number",
                what,
            ));
        }
        match next {
            Next::Symbol(_) => self.latest_line = self.cursor.place.line,
            Next::End(_) if is_first => {
                return Err(self.error(Fault::Empty, "the input is empty", what));
            }
            _ => return Err(self.unexpected(next, what)),
        }
        if is_first {
            self.first_line = self.latest_line;
        }
        Ok(())
    }

    fn token(&mut self, what: &dyn Display, longest: usize, is_word: bool) -> Result<Token, Error> {
        let spot = self.cursor.spot();
        let text = self.take_text(longest + 1, is_word)?;
        if text.len() > longest {
            return Err(spot.error(Fault::OutOfRange, format!("over {longest} bytes long"), what));
        }
        Ok(Token { text, spot, strict: self.strict })
    }

    /// A word or the rest of the line, stopping once it has `enough` bytes.
    pub(crate) fn take_text(&mut self, enough: usize, is_word: bool) -> Result<String, Error> {
        let mut text = String::new();
        while text.len() < enough {
            match self.cursor.peek()? {
                Next::Symbol(symbol) => text.push(symbol),
                Next::Blank(symbol) if !is_word => text.push(symbol),
                _ => return Ok(text.trim_end().to_owned()),
            }
            self.cursor.advance()?;
        }
        Ok(text)
    }

    pub(crate) fn expect(&mut self, wanted: Next, what: &dyn Display) -> Result<(), Error> {
        match self.cursor.peek()? {
            next if next == wanted => self.cursor.advance(),
            next => Err(self.unexpected(next, what)),
        }
    }

    #[cold]
    pub(crate) fn unexpected(&mut self, next: Next, what: &dyn Display) -> Error {
        let symbol = match next {
            Next::Symbol(symbol) | Next::Blank(symbol) | Next::LineEnd(symbol) => symbol,
            Next::End(Some(_)) if self.strict => CTRL_Z,
            Next::End(_) => return self.error(Fault::CutOff, "the input ends too soon", what),
        };
        self.error(Fault::Layout, format!("the judge's format has no {symbol:?} here"), what)
    }

    #[cold]
    pub(crate) fn error(
        &mut self,
        fault: Fault,
        found: impl Display,
        expected: impl Display,
    ) -> Error {
        self.cursor.spot().error(fault, found, expected)
    }
}
