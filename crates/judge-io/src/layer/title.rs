//! Lines such as `Sample Input` that were copied along with the data.

use super::cursor::Next;
use super::parse::{LONGEST_NUMBER, is_decimal};
use super::words::Extent;
use super::{Input, Manner, Token};
use crate::{Error, Fault};
use std::fmt::Display;

// Past these a file is not data under a title, and reading on would only hide that.
const MOST_TITLES: usize = 8;
const LONGEST_TITLE: usize = 1000;

/// Whether the caller's type takes this text.
pub(super) type Parses = fn(&str) -> bool;

impl Input<'_> {
    /// The title lines that were skipped above the first number.
    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.layer.titles.iter().map(Token::text)
    }

    /// Skips the lines at the top that do not start like a number, which `what` names.
    #[cold]
    pub(super) fn skip_titles(&mut self, what: &dyn Display, parses: Parses) -> Result<(), Error> {
        self.core.release();
        while !self.at_number(parses)?
            && self.layer.titles.len() < MOST_TITLES
            && self.at_title()?
        {
            let spot = self.core.spot();
            let text = self.take_text(LONGEST_TITLE, Extent::Line)?;
            self.layer.titles.push(Token::new(text, spot, Manner::Forgiving));
        }
        if self.layer.titles.is_empty()
            || matches!(self.core.peek()?, Next::Symbol('0'..='9' | '-' | '+'))
            || self.at_number(parses)?
        {
            return Ok(());
        }
        // No header follows, so those were no titles: the header is what is missing.
        let first = std::mem::take(&mut self.layer.titles).remove(0);
        Err(first.spot().error(Fault::NotANumber, "the input does not start with a number", what))
    }

    /// Goes to the next word, and says whether it is a number, if only of the wrong kind.
    fn at_number(&mut self, parses: Parses) -> Result<bool, Error> {
        self.core.advance_while(Next::is_gap)?;
        let length = self.core.extent(0, LONGEST_NUMBER, Next::is_symbol)?;
        let word = String::from_utf8_lossy(&self.core.ahead()[..length]);
        Ok(length > 0 && (parses(&word) || is_decimal(&word)))
    }

    fn at_title(&mut self) -> Result<bool, Error> {
        let Next::Symbol(first) = self.core.peek()? else { return Ok(false) };
        let is_digit = |next| matches!(next, Next::Symbol(symbol) if symbol.is_numeric());
        let mut ahead = 0;
        while ahead < LONGEST_TITLE {
            let (next, length) = self.core.peek_at(ahead)?;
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
}
