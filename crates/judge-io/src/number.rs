//! From text to a number within its limits.

use crate::{Error, Fault, Place};
use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

/// Longer text is never a number, so none needs to be held.
pub(crate) const LONGEST_NUMBER: usize = 64;

#[inline]
pub(crate) fn parse<T: FromStr + PartialOrd>(text: &str, range: &RangeInclusive<T>) -> Option<T> {
    text.parse().ok().filter(|number| text.len() <= LONGEST_NUMBER && range.contains(number))
}

/// Why [`parse`] did not take `text`.
#[cold]
pub(crate) fn refusal<T: FromStr + Display>(
    text: &str,
    place: Place,
    what: impl Display,
    range: &RangeInclusive<T>,
) -> Error {
    let is_whole = !text.contains(['.', 'e', 'E']);
    let (fault, cause) = match text.parse::<T>() {
        Err(_) if !is_decimal(text) => (Fault::NotANumber, "not a number"),
        Err(_) if !is_whole => (Fault::NotANumber, "not a whole number"),
        _ => (Fault::OutOfRange, "out of range"),
    };
    let more = if text.chars().count() > 30 { "[…]" } else { "" };
    let expected = format!("{what}, from {} to {}", range.start(), range.end());
    place.error(fault, format!("`{text:.30}{more}` is {cause}"), expected)
}

/// Whether `text` is a number in digits, of any size, whole or not.
pub(crate) fn is_decimal(text: &str) -> bool {
    text.parse::<f64>().is_ok() && text.contains(char::is_numeric)
}
