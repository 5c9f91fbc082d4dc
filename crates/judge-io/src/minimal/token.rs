//! The minimal reader's `Token`. The docs of the full reader's describe its calls.

use crate::number::why_not;
use crate::{Error, Fault, InputError, Place};
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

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
        number_at(self.place, &self.text, &what, &range)
    }

    /// An error at this token.
    pub fn refuse(&self, found: impl Display, expected: impl Display) -> Error {
        InputError::new(Fault::Rule, self.place, found, expected).into()
    }
}

impl Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// `text`, which was found at `place`, as a number within `range`.
pub(super) fn number_at<T: FromStr + PartialOrd + Display>(
    place: Place,
    text: &str,
    what: &dyn Display,
    range: &RangeInclusive<T>,
) -> Result<T, Error> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (fault, found) = why_not::<T>(text);
        let expected = format!("{what}, from {} to {}", range.start(), range.end());
        InputError::new(fault, place, found, expected).into()
    })
}
