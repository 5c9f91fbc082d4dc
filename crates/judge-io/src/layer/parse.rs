//! From text to a number within its limits.

use super::Manner;
use crate::Fault;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Longer text is never a number, so none needs to be held.
pub(super) const LONGEST_NUMBER: usize = 64;

impl Manner {
    #[inline]
    pub(crate) fn parse<T>(self, text: &str, range: &RangeInclusive<T>) -> Option<T>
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

/// Why [`Manner::parse`] did not take `text`.
pub(super) fn why_not<T>(text: &str, range: &RangeInclusive<T>) -> (Fault, String)
where
    T: FromStr + PartialOrd,
{
    let more = if text.chars().count() > 30 { "[…]" } else { "" };
    let shown = format!("`{text:.30}{more}`");
    if Manner::Forgiving.parse(text, range).is_some() {
        let cause = format!("the judge's format has no `+` or leading zero, as in {shown}");
        return (Fault::Layout, cause);
    }
    match text.parse::<T>() {
        Err(_) if !is_decimal(text) => (Fault::NotANumber, format!("{shown} is not a number")),
        Err(_) if text.contains(['.', 'e', 'E']) => {
            (Fault::NotANumber, format!("{shown} is not a whole number"))
        }
        _ => (Fault::OutOfRange, format!("{shown} is out of range")),
    }
}

/// Whether `text` is a number in digits, of any size, whole or not.
pub(super) fn is_decimal(text: &str) -> bool {
    text.parse::<f64>().is_ok() && text.contains(char::is_numeric)
}
