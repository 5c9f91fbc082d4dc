//! Words and lines, either exactly as they are or without the separators around them.

use super::cursor::Next;
use super::{Input, Token};
use crate::scanner::{LONGEST_TEXT, VISIBLE};
use crate::text::{ends_line, is_blank};
use crate::{Error, Fault};
use std::fmt::Display;

/// Whether a piece of text ends at the next separator or at the end of its line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Word,
    Line,
}

impl Input<'_> {
    /// The next run of characters up to white space. Commas and semicolons are part of it.
    /// It is lent from the reader, which makes this the quickest way to read words.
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
    /// After a number or word, that is the line below. But if more than white space follows on
    /// their own line, it is the rest of that line, after one blank.
    ///
    /// ```
    /// let mut input = judge_io::Input::new("2\n  #, \n\n".as_bytes());
    /// input.number("the number of lines", 0..=9)?;
    /// assert_eq!(input.exact_line("a line")?.text(), "  #, ");
    /// assert_eq!(input.exact_line("a line")?.text(), "");
    /// # Ok::<(), judge_io::Error>(())
    /// ```
    pub fn exact_line(&mut self, what: impl Display) -> Result<Token, Error> {
        self.start_line(&what, |symbol| !symbol.is_whitespace())?;
        self.check_start(&what, |next| !matches!(next, Next::End(_)))?;
        let length = self.scanner.span(LONGEST_TEXT, |byte| !ends_line(byte))?;
        let snippet = self.scanner.snippet();
        let text = self.take_exact(&what, length)?.to_owned();
        match self.scanner.peek()? {
            _ if self.is_strict() => self.expect(Next::LineEnd('\n'), &"a line end (LF)")?,
            Next::LineEnd(_) => self.scanner.advance()?,
            _ => {}
        }
        Ok(Token::new(text, snippet, self.state.mode))
    }

    /// The values of one line, with no count before them, each as [`read`](Self::read) gives it.
    /// The line is the one that [`exact_line`](Self::exact_line) would give, so it may be empty.
    ///
    /// ```
    /// let mut input = judge_io::Input::new("2\n3 1 4\n\n".as_bytes());
    /// assert_eq!(input.read::<usize>()?, 2);
    /// assert_eq!(input.line_of::<u8>()?, [3, 1, 4]);
    /// assert_eq!(input.line_of::<u8>()?, []);
    /// # Ok::<(), judge_io::Error>(())
    /// ```
    pub fn line_of<T: crate::Readable>(&mut self) -> Result<Vec<T>, Error> {
        self.start_line(&"a line", |symbol| !symbol.is_whitespace())?;
        self.check_start(&"a line", |next| !matches!(next, Next::End(_)))?;
        let line = self.scanner.place().line;
        let mut values = Vec::new();
        let is_space = |byte| matches!(byte, b' ' | b'\t' | b'\x0c');
        while self.scanner.skip_while(is_space)?.is_some_and(|byte| !ends_line(byte)) {
            let place = self.scanner.place();
            values.push(self.read()?);
            if self.scanner.place().line != line {
                let found = "the line ends within this value";
                let expected = std::any::type_name::<T>();
                return Err(crate::InputError::new(Fault::ShortRow, place, found, expected).into());
            }
        }
        if let Next::LineEnd(_) = self.scanner.peek()? {
            self.scanner.advance()?;
        }
        Ok(values)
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
            return Ok(Token::new(text, snippet, self.state.mode));
        }
        self.begin(&what, |_| false)?;
        self.token(&what, LONGEST_TEXT, Extent::Word)
    }

    /// From the next word to the end of its line, without trailing white space.
    pub fn line(&mut self, what: impl Display) -> Result<Token, Error> {
        self.begin(&what, |_| false)?;
        self.token(&what, LONGEST_TEXT, Extent::Line)
    }

    /// Moves from a header to text in which blanks count, and says whether that is on the header's
    /// line. If it is, one blank is skipped. If not, the reader moves to the next line.
    pub(super) fn start_line(
        &mut self,
        what: &dyn Display,
        is_data: impl Fn(char) -> bool,
    ) -> Result<bool, Error> {
        self.scanner.rewind();
        if self.scanner.place().column == 1 {
            return Ok(false);
        }
        if self.is_strict() {
            let goes_on = !self.at_line_end()?;
            if goes_on { self.one_space_before(what) } else { self.line_break() }?;
            return Ok(goes_on);
        }
        let is_gap = |next: Next| next.keeping(&is_data).is_blank();
        let blanks = self.scanner.span_of_characters(0, LONGEST_TEXT, is_gap)?;
        let goes_on = !self.scanner.peek_at(blanks)?.0.ends_line();
        let passes =
            if goes_on { blanks > 0 } else { self.scanner.advance_while(is_gap)?.is_gap() };
        if passes {
            self.scanner.advance()?;
        }
        Ok(goes_on)
    }

    pub(super) fn token(
        &mut self,
        what: &dyn Display,
        longest: usize,
        extent: Extent,
    ) -> Result<Token, Error> {
        let snippet = self.scanner.snippet();
        let text = self.take_text(longest + 1, extent)?;
        if text.len() > longest {
            return Err(snippet.error(
                Fault::OutOfRange,
                format!("over {longest} bytes long"),
                what,
            ));
        }
        Ok(Token::new(text, snippet, self.state.mode))
    }

    /// A word or the rest of the line, stopping once it has `enough` bytes.
    pub(super) fn take_text(&mut self, enough: usize, extent: Extent) -> Result<String, Error> {
        let is_line = extent == Extent::Line;
        let is_plain = |byte: u8| matches!(byte, b' '..=b'~') && (is_line || !is_blank(byte));
        let ascii = self.scanner.span(LONGEST_TEXT, is_plain)?.min(enough);
        let mut text = self.scanner.text(ascii).unwrap_or_default().to_owned();
        self.scanner.skip(ascii, ascii);
        while text.len() < enough {
            let Next::Symbol(symbol) = self.scanner.peek()?.keeping(|_| is_line) else {
                if is_line {
                    text.truncate(text.trim_end().len());
                }
                break;
            };
            text.push(symbol);
            self.scanner.advance()?;
        }
        Ok(text)
    }

    #[inline(never)]
    fn any_exact_word(&mut self, what: &dyn Display) -> Result<&str, Error> {
        let is_data = |symbol: char| !symbol.is_whitespace();
        self.begin(what, is_data)?;
        let ascii = self.scanner.span(LONGEST_TEXT, |byte| byte.is_ascii_graphic())?;
        let length = self
            .scanner
            .span_of_characters(ascii, LONGEST_TEXT, |next| next.keeping(is_data).is_symbol())?;
        self.take_exact(what, length)
    }

    /// Consumes the next `length` bytes.
    fn take_exact(&mut self, what: &dyn Display, length: usize) -> Result<&str, Error> {
        if length > LONGEST_TEXT {
            return Err(self.error(
                Fault::OutOfRange,
                format!("over {LONGEST_TEXT} bytes long"),
                what,
            ));
        }
        let Some(columns) = self.scanner.text(length).map(|text| text.chars().count()) else {
            return Err(self.error(Fault::Layout, "this is not UTF-8", what));
        };
        Ok(self.scanner.take_text(length, columns))
    }
}
