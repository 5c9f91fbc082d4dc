//! The core's piece of input. The layer's `Token` has the docs of each public call.

use crate::{Error, Fault, Place, printable};
use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

/// A word or line of the input, with its place.
#[derive(Clone, Debug)]
pub struct Token {
    text: String,
    place: Place,
}

impl Token {
    pub(super) fn new(text: &str, place: Place) -> Self {
        Self { text: text.into(), place }
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text as a number.
    pub fn number<T>(&self, what: impl Display, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: FromStr + PartialOrd + Display,
    {
        match self.text.parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            Err(_) if self.text.parse::<i128>().is_err() => {
                Err(self.place.expected(Fault::NotANumber, what))
            }
            _ => Err(self.place.expected(Fault::OutOfRange, what)),
        }
    }

    /// An error at this token.
    pub fn refuse(&self, found: impl Display, expected: impl Display) -> Error {
        self.place.expected(Fault::Rule, printable(&expected.to_string())).note(found)
    }
}
