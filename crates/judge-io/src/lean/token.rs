//! The core's piece of input. The layer's `Token` has the docs of each public call.

use crate::{Error, Fault, Place, number};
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
        number::parse(&self.text, &range)
            .ok_or_else(|| number::refusal(&self.text, self.place, what, &range))
    }

    /// An error at this token.
    pub fn refuse(&self, found: impl Display, expected: impl Display) -> Error {
        self.place.error(Fault::Rule, found, expected)
    }
}
