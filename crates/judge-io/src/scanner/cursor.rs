//! The scanner's bytes seen as characters, with every kind of line end and blank that people use.

use crate::Error;
use crate::scanner::{Scanner, Source};

/// What comes next in the text.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Next {
    Symbol(char),
    Blank(char),
    LineEnd(char),
    End,
}

impl Next {
    /// Turns a `Blank` into a `Symbol` if `is_data` returns true for it. For example, a comma is
    /// data in a table whose alphabet includes it.
    #[inline]
    pub fn keeping(self, is_data: impl Fn(char) -> bool) -> Self {
        match self {
            Self::Blank(symbol) if is_data(symbol) => Self::Symbol(symbol),
            _ => self,
        }
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Self::Blank(_))
    }

    pub fn is_symbol(self) -> bool {
        matches!(self, Self::Symbol(_))
    }

    pub fn is_gap(self) -> bool {
        matches!(self, Self::Blank(_) | Self::LineEnd(_))
    }

    pub fn ends_line(self) -> bool {
        matches!(self, Self::LineEnd(_) | Self::End)
    }
}

/// Whether `symbol` separates items. No-break and full-width blanks and commas do too.
#[inline]
fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '，' | '；')
}

impl Scanner<Source<'_>> {
    /// The character that starts `ahead` bytes on, and its length. Bad UTF-8 gives U+FFFD.
    #[inline]
    pub(crate) fn peek_at(&mut self, ahead: usize) -> Result<(Next, usize), Error> {
        let (symbol, length) = match self.ahead().get(ahead) {
            Some(&byte) if byte.is_ascii() => (Some(char::from(byte)), 1),
            _ => self.decode_at(ahead)?,
        };
        let next = match symbol {
            None => Next::End,
            Some(symbol @ ('\n' | '\r')) => Next::LineEnd(symbol),
            Some(symbol) if is_separator(symbol) => Next::Blank(symbol),
            Some(symbol) => Next::Symbol(symbol),
        };
        Ok((next, length))
    }

    fn decode_at(&mut self, ahead: usize) -> Result<(Option<char>, usize), Error> {
        loop {
            let bytes = &self.ahead()[ahead..];
            let mut is_bad = false;
            for length in 1..=bytes.len().min(4) {
                match std::str::from_utf8(&bytes[..length]) {
                    Ok(text) => return Ok((text.chars().next(), length)),
                    Err(error) => is_bad = error.error_len().is_some(),
                }
            }
            let is_empty = bytes.is_empty();
            if is_bad || !self.fill()? {
                return Ok(if is_empty { (None, 0) } else { (Some('\u{fffd}'), 1) });
            }
        }
    }

    #[inline]
    pub(crate) fn peek(&mut self) -> Result<Next, Error> {
        Ok(self.peek_at(0)?.0)
    }

    /// Steps over one character or line end.
    #[inline]
    pub(crate) fn advance(&mut self) -> Result<(), Error> {
        match self.peek_at(0)? {
            (Next::LineEnd(_), _) if self.ahead().starts_with(b"\r\n") => self.skip_lines(2, 1),
            (Next::LineEnd(_), _) => self.skip_lines(1, 1),
            (_, length) => self.skip(length, length.min(1)),
        }
        Ok(())
    }

    /// Steps over a line end, if one comes next.
    #[inline]
    pub(crate) fn skip_line_end(&mut self) -> Result<(), Error> {
        if let Next::LineEnd(_) = self.peek()? { self.advance() } else { Ok(()) }
    }

    /// Skips characters while `unwanted` returns true, and returns the first one that it did not
    /// skip.
    #[inline]
    pub(crate) fn advance_while(&mut self, unwanted: impl Fn(Next) -> bool) -> Result<Next, Error> {
        loop {
            let next = self.peek()?;
            if !unwanted(next) {
                return Ok(next);
            }
            self.advance()?;
            self.commit_if_far();
        }
    }

    /// The length in bytes of the run of characters ahead for which `wanted` returns true. The
    /// caller has already checked the first `length` bytes. It consumes nothing, and stops counting
    /// once the length exceeds `most`.
    pub(crate) fn span_of_characters(
        &mut self,
        mut length: usize,
        most: usize,
        wanted: impl Fn(Next) -> bool,
    ) -> Result<usize, Error> {
        while length <= most {
            match self.peek_at(length)? {
                (next, step) if wanted(next) => length += step,
                _ => break,
            }
        }
        Ok(length)
    }
}
