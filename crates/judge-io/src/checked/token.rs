//! A piece of the input that remembers its place.

use crate::scanner::bad_number::why_not;
use crate::scanner::snippet::Snippet;
use crate::{Error, Fault};
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Longer text is never a number, so the reader need not hold more to decide.
pub(super) const MAX_NUMBER_BYTES: usize = 64;

/// A word or line of the input, with its line and column. It lets a solver check the text later,
/// and still report an error at the right place.
#[derive(Clone, Debug)]
pub struct Token {
    pub(super) text: String,
    pub(super) snippet: Snippet,
    #[cfg(feature = "full-reader")]
    pub(super) is_strict: bool,
}

impl Token {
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
        let Some(number) = parse_within(&self.text, &range) else {
            return Err(self.not_a_number(why_not::<T>(&self.text), &what, &range));
        };
        #[cfg(feature = "full-reader")]
        if self.is_strict && super::strict::has_needless_prefix(&self.text) {
            let text = crate::scanner::bad_number::quoted(&self.text);
            let found = format!("the judge's format has no `+` or leading zero, as in {text}");
            return Err(self.not_a_number((Fault::Layout, found), &what, &range));
        }
        Ok(number)
    }

    /// An error at this token that says what is wrong and what was `expected`.
    pub fn refuse(&self, found: impl Display, expected: impl Display) -> Error {
        self.snippet.error(Fault::Rule, found, expected)
    }

    /// This token without the white space at its end.
    pub(super) fn trimmed(mut self) -> Self {
        self.text.truncate(self.text.trim_end().len());
        self
    }

    #[cold]
    fn not_a_number(
        &self,
        (fault, found): (Fault, String),
        what: &dyn Display,
        range: &RangeInclusive<impl Display>,
    ) -> Error {
        let expected = format!("{what}, from {} to {}", range.start(), range.end());
        let error = self.snippet.error(fault, found, expected);
        #[cfg(not(bundled))]
        if self.text.contains('\0') {
            return error.note("this may be UTF-16 without a byte-order mark: save it as UTF-8");
        }
        error
    }
}

/// `text` as a number, if it is one within `range`.
#[inline]
pub(super) fn parse_within<T: FromStr + PartialOrd>(
    text: &str,
    range: &RangeInclusive<T>,
) -> Option<T> {
    text.parse().ok().filter(|number| text.len() <= MAX_NUMBER_BYTES && range.contains(number))
}

/// Writes the text.
impl Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text)
    }
}
