//! The reader's two modes, and which numbers each of them takes.

use crate::Fault;
use crate::number::{quoted, why_not};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Longer text is never a number, so the reader need not hold more to decide.
pub(super) const LONGEST_NUMBER: usize = 64;

/// How a reader treats what is not the judge's own format.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Mode {
    #[default]
    Forgiving,
    Strict,
}

impl Mode {
    #[inline]
    pub fn parse<T>(self, text: &str, range: &RangeInclusive<T>) -> Option<T>
    where
        T: FromStr + PartialOrd,
    {
        let digits = || text.strip_prefix('-').unwrap_or(text).as_bytes();
        if self == Self::Strict && matches!(digits(), [b'+', ..] | [b'0', b'0'..=b'9', ..]) {
            return None;
        }
        text.parse().ok().filter(|number| text.len() <= LONGEST_NUMBER && range.contains(number))
    }
}

/// Why [`Mode::parse`] did not take `text`.
pub(super) fn why_refused<T>(text: &str, range: &RangeInclusive<T>) -> (Fault, String)
where
    T: FromStr + PartialOrd,
{
    if Mode::Forgiving.parse(text, range).is_none() {
        return why_not::<T>(text);
    }
    let cause = format!("the judge's format has no `+` or leading zero, as in {}", quoted(text));
    (Fault::Layout, cause)
}
