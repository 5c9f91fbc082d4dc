//! A piece of the input that remembers its place.

use crate::error::Spot;
use crate::{Error, Fault};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Longer text is never a number, so none needs to be held.
pub(crate) const LONGEST_NUMBER: usize = 64;

/// A word or line of the input, with its place, for data whose meaning shows only later.
#[derive(Clone, Debug)]
pub struct Token {
    pub(crate) text: String,
    pub(crate) spot: Spot,
    pub(crate) strict: bool,
}

impl Token {
    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text as a number within `range`. `what` names it in an error.
    pub fn number<T>(&self, what: impl Display, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: FromStr + PartialOrd + Display,
    {
        parse_number(&self.text, self.strict, &range)
            .map_err(|fault| self.not_a_number(fault, &what, [range.start(), range.end()]))
    }

    /// An error at this token that says what is wrong and what was `expected`.
    pub fn refuse(&self, found: impl Display, expected: impl Display) -> Error {
        self.spot.clone().error(Fault::Rule, found, expected)
    }

    #[cold]
    pub(crate) fn not_a_number(
        &self,
        fault: Fault,
        what: &dyn Display,
        ends: [&dyn Display; 2],
    ) -> Error {
        let mut shown: String = self.text.chars().take(30).collect();
        if shown.len() < self.text.len() {
            shown += "[…]";
        }
        let found = match fault {
            Fault::OutOfRange => format!("`{shown}` is out of range"),
            Fault::Layout => {
                format!("the judge's format has no `+` or leading zero, as in `{shown}`")
            }
            _ => format!("`{shown}` is not a number"),
        };
        let expected = format_args!("{what}, from {} to {}", ends[0], ends[1]);
        let error = self.spot.clone().error(fault, found, expected);
        if self.text.contains('\0') {
            return error.note("this may be UTF-16 without a byte-order mark: save it as UTF-8");
        }
        error
    }
}

#[inline]
pub(crate) fn parse_number<T>(
    text: &str,
    strict: bool,
    range: &RangeInclusive<T>,
) -> Result<T, Fault>
where
    T: FromStr + PartialOrd,
{
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text).as_bytes();
    match text.parse() {
        Ok(number) if text.len() <= LONGEST_NUMBER && range.contains(&number) => {
            let padded = text.starts_with('+') || matches!(digits, [b'0', b'0'..=b'9', ..]);
            if strict && padded { Err(Fault::Layout) } else { Ok(number) }
        }
        Err(_) if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) => {
            Err(Fault::NotANumber)
        }
        _ => Err(Fault::OutOfRange),
    }
}
