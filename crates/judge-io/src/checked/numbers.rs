//! Numbers, alone and in tables.

use super::Token;
use super::token::{MAX_NUMBER_BYTES, parse_within};
use crate::Error;
use crate::Input;
use crate::scanner::cursor::Next;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

impl Input<'_> {
    /// The next number, which must be within `range`. `what` names it in an error.
    #[inline]
    pub fn number<T>(&mut self, what: impl Display, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: FromStr + PartialOrd + Display,
    {
        match self.short_number(&range) {
            Some(number) => Ok(number),
            None => self.any_number(&what, range),
        }
    }

    /// The next number as an unparsed [`Token`]. Use it when the number's meaning or range depends
    /// on what follows, and call [`Token::number`] once that is known.
    pub fn numeral(&mut self, what: impl Display) -> Result<Token, Error> {
        #[cfg(not(feature = "full-reader"))]
        let is_first = self.scanner.first_line == 0;
        self.begin_number(&what, |text| text.parse::<f64>().is_ok())?;
        let token = self.token(&what, MAX_NUMBER_BYTES, Next::is_symbol);
        let token = token.map_err(|error| error.note("that is too long for a number"))?;
        // With the feature `full-reader` this word might be skipped as a title. Without it the
        // result must be the same or an error, so the word is refused.
        #[cfg(not(feature = "full-reader"))]
        if is_first && !crate::scanner::bad_number::is_decimal(token.text()) {
            return Err(token.refuse("this is not a number", what));
        }
        Ok(token)
    }

    /// Reads a table of `rows` × `cols` numbers, each within `range`, and returns them in reading
    /// order. Each row must be on a line of its own, unless the table starts on the same line as
    /// the data before it. Memory grows only as numbers arrive.
    ///
    /// ```
    /// let mut input = judge_io::Input::new("10 -2\n7 300\n".as_bytes());
    /// assert_eq!(input.number_table(2, 2, "a toll", -999..=999)?, [10, -2, 7, 300]);
    /// # Ok::<(), judge_io::Error>(())
    /// ```
    pub fn number_table<T>(
        &mut self,
        rows: usize,
        cols: usize,
        what: impl Display,
        range: RangeInclusive<T>,
    ) -> Result<Vec<T>, Error>
    where
        T: FromStr + PartialOrd + Display + Clone,
    {
        let mut numbers = Vec::new();
        if rows == 0 || cols == 0 {
            return Ok(numbers);
        }
        self.scanner.rewind();
        if rows > 1 || self.scanner.peek()?.ends_line() {
            self.line_break()?;
        }
        let is_inline = self.scanner.place().column > 1 && !self.at_line_end()?;
        for _ in 0..rows {
            for col in 0..cols {
                let short = if self.scanner.ahead().starts_with(b" ") {
                    self.short_number(&range)
                } else {
                    None
                };
                numbers.push(match short {
                    Some(number) => number,
                    None if col > 0 && self.at_line_end()? => {
                        return Err(self.short_row(col, cols, "number"));
                    }
                    None => self.any_number(&what, range.clone())?,
                });
            }
            if !is_inline {
                if self.line_goes_on(|_| false)? {
                    return Err(self.long_row(cols, "number"));
                }
                self.line_break()?;
            }
        }
        Ok(numbers)
    }

    #[inline(always)]
    fn short_number<T: FromStr + PartialOrd>(&mut self, range: &RangeInclusive<T>) -> Option<T> {
        if self.is_past_titles() {
            self.scanner.short_number(|number| range.contains(number))
        } else {
            None
        }
    }

    #[inline(never)]
    fn any_number<T>(&mut self, what: &dyn Display, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.begin_number(what, |text| text.parse::<T>().is_ok())?;
        let digits = self.scanner.span(MAX_NUMBER_BYTES, |byte| byte.is_ascii_digit())?;
        let digits = digits.min(MAX_NUMBER_BYTES);
        let length = self.scanner.span_of_characters(digits, MAX_NUMBER_BYTES, Next::is_symbol)?;
        // A token takes an allocation, so it is made only for an error or for a strict reader.
        let is_strict = self.is_strict();
        let number = match self.scanner.text(length).and_then(|text| parse_within(text, &range)) {
            Some(number) if !is_strict => number,
            _ => self.peek_token(length).number(what, range)?,
        };
        self.scanner.skip(length, length);
        Ok(number)
    }

    #[inline]
    fn begin_number(&mut self, what: &dyn Display, parses: fn(&str) -> bool) -> Result<(), Error> {
        #[cfg(feature = "full-reader")]
        if self.scanner.first_line == 0 && !self.is_strict() {
            self.skip_titles(what, parses)?;
        }
        self.begin(what, |_| false)
    }
}
