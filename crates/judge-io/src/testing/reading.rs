//! Properties that every solver's reading must have.

use super::formatting::formattings;
use super::{Answer, check, outcome};
use crate::{Error, Input};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::io::{self, Read};

/// Checks that, for clean `inputs` of numbers and upper-case tables:
/// - a strict reader accepts them, and the answer stays the same when they are reformatted with
///   other separators, line ends and encodings;
/// - damaged and arbitrary bytes give an answer or an error with a line and column, never a panic;
/// - answers and errors are the same however many bytes each read returns.
///
/// `is_row(input, line)` says whether a line, counted from 0, is a row of cells.
///
/// # Panics
/// If one of these does not hold.
pub fn check_reading(
    answer: Answer,
    inputs: impl Strategy<Value = String>,
    is_row: fn(&str, usize) -> bool,
) {
    let likely = select(&b"0123456789 \n\r\t,-.QWB\x1a\0\xff\xfe\xc2\xe2"[..]);
    let edit =
        (any::<Index>(), 0..3_usize, prop::collection::vec(prop_oneof![likely, any::<u8>()], 0..3));
    let noise = prop::collection::vec(any::<u8>(), 0..40);
    let cuts = prop::collection::vec(prop_oneof![1..4_usize, 1..200_usize], 1..4);
    let cases = (inputs, formattings(), prop::collection::vec(edit, 1..4), noise, cuts);
    check(1000, cases, |(clean, formatting, edits, noise, cuts)| {
        let formatted = formatting.apply(&clean, |line| is_row(&clean, line));
        let wanted = outcome(answer, Input::new(clean.as_bytes())).0;
        for input in [Input::strict(clean.as_bytes()), Input::new(&formatted[..])] {
            let (printed, error) = outcome(answer, input);
            prop_assert_eq!((&printed, error.map(|error| error.to_string())), (&wanted, None));
        }

        let damage = |mut bytes: Vec<u8>| {
            for (place, removed, added) in &edits {
                let start = place.index(bytes.len() + 1);
                bytes.splice(start..bytes.len().min(start + removed), added.iter().copied());
            }
            bytes
        };
        for bytes in [damage(clean.into()), damage(formatted.clone()), formatted, noise] {
            let pieces = || Pieces { bytes: &bytes, cuts: cuts.iter().cycle() };
            let lenient = [Input::new(&bytes[..]), Input::new(pieces())];
            for inputs in [lenient, [Input::strict(&bytes[..]), Input::strict(pieces())]] {
                let [whole, cut_up] = inputs.map(|input| match outcome(answer, input) {
                    (printed, None) => (printed, None),
                    (printed, Some(Error::Input(error))) => (printed, Some(error)),
                    (_, Some(error)) => panic!("an error without a place: {error}"),
                });
                prop_assert_eq!(whole, cut_up);
            }
        }
        Ok(())
    });
}

/// A source that gives only a few bytes at a time.
struct Pieces<'a, I> {
    bytes: &'a [u8],
    cuts: I,
}

impl<'a, I: Iterator<Item = &'a usize>> Read for Pieces<'a, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.cuts.next().map_or(1, |&cut| cut.min(buffer.len()));
        self.bytes.read(&mut buffer[..length])
    }
}
