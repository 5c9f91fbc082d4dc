//! Words and lines, either exactly as they are or without the separators around them.

use super::Token;
use crate::scanner::bytes::{ends_line, is_blank};
use crate::scanner::cursor::Next;
use crate::scanner::snippet::Snippet;
use crate::scanner::{MAX_TEXT_BYTES, VISIBLE};
use crate::{Error, Fault, Input};
use std::fmt::Display;

impl Input<'_> {
    /// The next run of characters up to white space. Commas and semicolons are part of it. The text
    /// is borrowed from the reader's buffer, which makes this the quickest way to read words.
    ///
    /// ```
    /// let mut input = judge_io::Input::new("Hello, world".as_bytes());
    /// assert_eq!(input.exact_word("a greeting")?, "Hello,");
    /// # Ok::<(), judge_io::Error>(())
    /// ```
    #[inline]
    pub fn exact_word(&mut self, what: impl Display) -> Result<&str, Error> {
        self.scanner.rewind();
        let short = if self.is_past_titles() { self.scanner.go_to_short_word() } else { None };
        match short {
            Some(length) => Ok(self.scanner.take_text(length, length)),
            None => self.any_exact_word(&what),
        }
    }

    /// The next line as it is, even an empty one, without its line end.
    ///
    /// If a number or word has just been read and only white space follows it, this returns the
    /// line below. If more follows, it returns the rest of the current line, without the one blank
    /// after the word.
    ///
    /// ```
    /// let mut input = judge_io::Input::new("2\n  #, \n\n".as_bytes());
    /// input.number("the number of lines", 0..=9)?;
    /// assert_eq!(input.exact_line("a line")?.text(), "  #, ");
    /// assert_eq!(input.exact_line("a line")?.text(), "");
    /// # Ok::<(), judge_io::Error>(())
    /// ```
    pub fn exact_line(&mut self, what: impl Display) -> Result<Token, Error> {
        self.begin_exact_line(&what)?;
        let length = self.scanner.span(MAX_TEXT_BYTES, |byte| !ends_line(byte))?;
        let snippet = self.scanner.snippet();
        let text = self.take_exact(&what, length)?.to_owned();
        #[cfg(feature = "full-reader")]
        if self.is_strict() && self.scanner.peek()? != Next::LineEnd('\n') {
            self.expect_line_end()?;
        }
        self.scanner.skip_line_end()?;
        Ok(self.new_token(text, snippet))
    }

    /// The next run of characters up to a separator or a line end.
    #[inline]
    pub fn word(&mut self, what: impl Display) -> Result<Token, Error> {
        let short = self.scanner.short_word(VISIBLE).filter(|_| self.is_past_titles());
        if let Some(text) = short.filter(|text| !text.bytes().any(is_blank)) {
            let text = text.to_owned();
            self.scanner.commit();
            self.scanner.skip_one_gap();
            let snippet = self.scanner.snippet();
            self.scanner.skip(text.len(), text.len());
            return Ok(self.new_token(text, snippet));
        }
        self.begin(&what, |_| false)?;
        self.token(&what, MAX_TEXT_BYTES, Next::is_symbol)
    }

    /// From the next word to the end of its line, without trailing white space.
    pub fn line(&mut self, what: impl Display) -> Result<Token, Error> {
        self.begin(&what, |_| false)?;
        self.token(&what, MAX_TEXT_BYTES, |next| !next.ends_line()).map(Token::trimmed)
    }

    /// Moves to the start of what [`exact_line`](Self::exact_line) gives.
    pub(crate) fn begin_exact_line(&mut self, what: &dyn Display) -> Result<(), Error> {
        self.start_line(what, |symbol| !symbol.is_whitespace())?;
        self.begin_here(what)
    }

    /// Moves to the start of text in which spaces are data, and returns true if that text is on a
    /// line that has been partly read. In that case it skips one blank. If the rest of such a line
    /// is blank, it moves to the next line.
    pub(super) fn start_line(
        &mut self,
        what: &dyn Display,
        is_data: impl Fn(char) -> bool,
    ) -> Result<bool, Error> {
        self.scanner.rewind();
        if self.scanner.place().column == 1 {
            return Ok(false);
        }
        #[cfg(feature = "full-reader")]
        if self.is_strict() {
            let goes_on = !self.at_line_end()?;
            if goes_on { self.expect_space_before(what) } else { self.line_break() }?;
            return Ok(goes_on);
        }
        let is_gap = |next: Next| next.keeping(&is_data).is_blank();
        let blanks = self.scanner.span_of_characters(0, MAX_TEXT_BYTES, is_gap)?;
        let goes_on = !self.scanner.peek_at(blanks)?.0.ends_line();
        let passes =
            if goes_on { blanks > 0 } else { self.scanner.advance_while(is_gap)?.is_gap() };
        if passes {
            self.scanner.advance()?;
        }
        Ok(goes_on)
    }

    /// Consumes the characters that are `wanted`, which may take at most `longest` bytes.
    pub(super) fn token(
        &mut self,
        what: &dyn Display,
        longest: usize,
        wanted: impl Fn(Next) -> bool,
    ) -> Result<Token, Error> {
        let length = self.scanner.span_of_characters(0, longest, wanted)?;
        if length > longest {
            return Err(self.too_long(what, longest));
        }
        let token = self.peek_token(length);
        self.scanner.skip(length, token.text().chars().count());
        Ok(token)
    }

    /// The next `length` bytes, without consuming them.
    pub(super) fn peek_token(&mut self, length: usize) -> Token {
        let text = match self.scanner.text(length) {
            Some(text) => text.to_owned(),
            None => String::from_utf8_lossy(&self.scanner.ahead()[..length]).into_owned(),
        };
        let snippet = self.scanner.snippet();
        self.new_token(text, snippet)
    }

    #[inline]
    fn new_token(&self, text: String, snippet: Snippet) -> Token {
        Token {
            text,
            snippet,
            #[cfg(feature = "full-reader")]
            is_strict: self.is_strict(),
        }
    }

    #[cold]
    fn too_long(&mut self, what: &dyn Display, longest: usize) -> Error {
        self.error(Fault::OutOfRange, format!("over {longest} bytes long"), what)
    }

    #[inline(never)]
    fn any_exact_word(&mut self, what: &dyn Display) -> Result<&str, Error> {
        let is_data = |symbol: char| !symbol.is_whitespace();
        self.begin(what, is_data)?;
        let ascii = self.scanner.span(MAX_TEXT_BYTES, |byte| byte.is_ascii_graphic())?;
        let length = self
            .scanner
            .span_of_characters(ascii, MAX_TEXT_BYTES, |next| next.keeping(is_data).is_symbol())?;
        self.take_exact(what, length)
    }

    /// Consumes the next `length` bytes.
    fn take_exact(&mut self, what: &dyn Display, length: usize) -> Result<&str, Error> {
        if length > MAX_TEXT_BYTES {
            return Err(self.too_long(what, MAX_TEXT_BYTES));
        }
        let Some(columns) = self.scanner.text(length).map(|text| text.chars().count()) else {
            return Err(self.error(Fault::Layout, "this is not UTF-8", what));
        };
        Ok(self.scanner.take_text(length, columns))
    }
}
