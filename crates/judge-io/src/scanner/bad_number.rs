//! Saying why a word is not the number that was wanted.

use crate::Fault;
use std::str::FromStr;

/// The fault of a word that was refused as a `T`, and the words for it. A word that does parse was
/// refused for its size.
pub(crate) fn why_not<T: FromStr>(text: &str) -> (Fault, String) {
    let (fault, cause) = match text.parse::<T>() {
        Err(_) if !is_decimal(text) => (Fault::NotANumber, "is not a number"),
        Err(_) if text.contains(['.', 'e', 'E']) => (Fault::NotANumber, "is not a whole number"),
        _ => (Fault::OutOfRange, "is out of range"),
    };
    (fault, format!("{} {cause}", quoted(text)))
}

/// The start of `text`, in quotes.
pub(crate) fn quoted(text: &str) -> String {
    let more = if text.chars().count() > 30 { "[…]" } else { "" };
    format!("`{text:.30}{more}`")
}

/// Whether `text` is a number in digits, of any size, whole or not.
pub(crate) fn is_decimal(text: &str) -> bool {
    text.parse::<f64>().is_ok() && text.contains(char::is_numeric)
}
