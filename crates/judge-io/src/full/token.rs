//! A piece of the input that remembers its place.

use super::Mode;
use super::mode::why_refused;
use super::snippet::Snippet;
use crate::{Error, Fault};
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A word or line of the input, with its place, for data whose meaning shows only later.
#[derive(Clone, Debug)]
pub struct Token {
    text: String,
    snippet: Snippet,
    mode: Mode,
}

impl Token {
    #[inline]
    pub(super) fn new(text: String, snippet: Snippet, mode: Mode) -> Self {
        Self { text, snippet, mode }
    }

    /// The text.
    #[inline]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text as a number within `range`. `what` names it in an error.
    pub fn number<T>(&self, what: impl Display, range: RangeInclusive<T>) -> Result<T, Error>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.mode.parse(&self.text, &range).ok_or_else(|| self.not_a_number(&what, &range))
    }

    /// An error at this token that says what is wrong and what was `expected`.
    pub fn refuse(&self, found: impl Display, expected: impl Display) -> Error {
        self.snippet.error(Fault::Rule, found, expected)
    }

    pub(super) fn snippet(&self) -> &Snippet {
        &self.snippet
    }

    #[cold]
    pub(super) fn not_a_number<T>(&self, what: &dyn Display, range: &RangeInclusive<T>) -> Error
    where
        T: FromStr + PartialOrd + Display,
    {
        let (fault, found) = why_refused(&self.text, range);
        let expected = format!("{what}, from {} to {}", range.start(), range.end());
        let error = self.snippet.error(fault, found, expected);
        if self.text.contains('\0') {
            return error.note("this may be UTF-16 without a byte-order mark: save it as UTF-8");
        }
        error
    }
}

/// Writes the text.
impl Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text)
    }
}
