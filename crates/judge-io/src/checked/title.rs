//! Lines such as `Sample Input` that were copied along with the data.

use super::Token;
use super::token::MAX_NUMBER_BYTES;
use crate::scanner::bad_number::is_decimal;
use crate::scanner::cursor::Next;
use crate::{Error, Fault, Input};
use std::fmt::Display;

// A file with more or longer titles is probably the wrong file, and reading on would hide that.
const MAX_TITLES: usize = 8;
const MAX_TITLE_BYTES: usize = 1000;

impl Input<'_> {
    /// The title lines that were skipped above the first number. A line that starts like a number
    /// is never a title.
    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.state.titles.iter().map(Token::text)
    }

    /// Skips title lines, which are the lines at the top that do not start like a number. `what`
    /// names the expected number in an error. `parses` tests whether a word is of the caller's
    /// number type, and a line that starts with such a word is never a title.
    #[cold]
    pub(super) fn skip_titles(
        &mut self,
        what: &dyn Display,
        parses: fn(&str) -> bool,
    ) -> Result<(), Error> {
        self.scanner.commit();
        while !self.at_number(parses)? && self.state.titles.len() < MAX_TITLES && self.at_title()? {
            let title = self.token(what, MAX_TITLE_BYTES, |next| !next.ends_line())?;
            self.state.titles.push(title.trimmed());
        }
        if self.state.titles.is_empty()
            || matches!(self.scanner.peek()?, Next::Symbol('0'..='9' | '-' | '+'))
            || self.at_number(parses)?
        {
            return Ok(());
        }
        // No number follows the skipped lines, so they were not titles. Report that the input
        // should have started with a number.
        let first = std::mem::take(&mut self.state.titles).remove(0);
        Err(first.snippet.error(Fault::NotANumber, "the input does not start with a number", what))
    }

    /// Moves to the next word, and says whether it is a number of any kind.
    fn at_number(&mut self, parses: fn(&str) -> bool) -> Result<bool, Error> {
        self.scanner.advance_while(Next::is_gap)?;
        let length = self.scanner.span_of_characters(0, MAX_NUMBER_BYTES, Next::is_symbol)?;
        let word = String::from_utf8_lossy(&self.scanner.ahead()[..length]);
        Ok(length > 0 && (parses(&word) || is_decimal(&word)))
    }

    fn at_title(&mut self) -> Result<bool, Error> {
        let Next::Symbol(first) = self.scanner.peek()? else { return Ok(false) };
        let is_digit = |next| matches!(next, Next::Symbol(symbol) if symbol.is_numeric());
        let mut ahead = 0;
        while ahead < MAX_TITLE_BYTES {
            let (next, length) = self.scanner.peek_at(ahead)?;
            // A digit that comes first, or after one sign, quote or invisible character, shows that
            // this line is a mistyped number and not a title.
            let leads = ahead == 0 || ahead == first.len_utf8() && !first.is_alphabetic();
            match next {
                Next::LineEnd(_) | Next::End => return Ok(true),
                Next::Symbol(symbol) if symbol.is_control() => break,
                _ if leads && is_digit(next) => break,
                _ => ahead += length,
            }
        }
        Ok(false)
    }
}
