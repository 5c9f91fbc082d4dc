//! Saying why a word is not the number that was wanted.

use crate::Fault;
use std::str::FromStr;

/// Explains why `text` was refused as a `T`, and returns the kind of error and its message. If
/// `text` does parse as a `T`, it must have been outside the allowed range.
pub(crate) fn why_not<T: FromStr>(text: &str) -> (Fault, String) {
    let (fault, cause) = match text.parse::<T>() {
        Err(_) if !is_decimal(text) => (Fault::NotANumber, "is not a number"),
        Err(_) if text.contains(['.', 'e', 'E']) => (Fault::NotANumber, "is not a whole number"),
        _ => (Fault::OutOfRange, "is out of range"),
    };
    (fault, format!("{} {cause}", quoted(text)))
}

/// The first 30 characters of `text`, in backticks, for an error message.
pub(crate) fn quoted(text: &str) -> String {
    let more = if text.chars().count() > 30 { "[…]" } else { "" };
    format!("`{text:.30}{more}`")
}

/// Whether `text` is a number in digits, of any size, whole or not.
pub(crate) fn is_decimal(text: &str) -> bool {
    text.parse::<f64>().is_ok() && text.contains(char::is_numeric)
}
