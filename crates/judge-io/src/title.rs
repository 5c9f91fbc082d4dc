//! Lines such as `Sample Input` that were copied along with the data.

use crate::cursor::Next;
use crate::token::Token;
use crate::{Error, Input};

// Past these a file is not data under a title, and reading on would only hide that.
const MOST_TITLES: usize = 8;
const LONGEST_TITLE: usize = 1000;

impl Input<'_> {
    /// Skips the lines at the top that do not start like a number.
    pub(crate) fn skip_titles(&mut self) -> Result<(), Error> {
        while self.titles.len() < MOST_TITLES && self.at_title()? {
            let spot = self.cursor.spot();
            let text = self.take_text(LONGEST_TITLE, false)?;
            self.titles.push(Token { text, spot, strict: false });
        }
        Ok(())
    }

    fn at_title(&mut self) -> Result<bool, Error> {
        let Next::Symbol(first) = self.cursor.skip_blank_lines()? else { return Ok(false) };
        let is_digit = |next| matches!(next, Next::Symbol(symbol) if symbol.is_numeric());
        let mut ahead = 0;
        while ahead < LONGEST_TITLE {
            let (next, length) = self.cursor.peek_at(ahead)?;
            // A sign, quote or invisible character before a digit is a damaged header.
            let leads = ahead == 0 || ahead == first.len_utf8() && !first.is_alphabetic();
            match next {
                Next::LineEnd(_) | Next::End(_) => return Ok(true),
                Next::Symbol(symbol) if symbol.is_control() => break,
                _ if leads && is_digit(next) => break,
                _ => ahead += length,
            }
        }
        Ok(false)
    }

    /// The title lines that were skipped above the first number.
    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.titles.iter().map(Token::text)
    }
}
