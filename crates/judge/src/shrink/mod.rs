//! Shrinking the text of a judge's input. This module runs no program, and knows no problem.
//!
//! A careless edit gives an input that the statement forbids, on which a correct program may fail
//! too. So the shrinker works in three stages:
//!
//! 1. [`guess`] finds the input's format, which says what each count in a header counts.
//! 2. [`learn`] finds the [`properties`] that hold in all known inputs, such as "this list is a
//!    permutation". They stand in for the statement's constraints.
//! 3. [`steps`] makes candidates that keep the format, and drops those that lose a property.
//!
//! A validator knows the constraints better than the properties do. If there is one, the steps run
//! again with several formats, and the validator alone decides which candidates are valid.

mod field;
mod format;
mod guess;
mod learn;
mod parsed;
mod properties;
mod renumber;
mod steps;
#[cfg(test)]
mod tests;
mod text;

use anyhow::Result;
use format::Format;
use learn::Knowledge;
use parsed::Parsed;
use std::collections::HashSet;
use steps::Shrinker;
pub use steps::{Oracle, OutOfTime};
use text::Text;

pub struct Hints<'a> {
    /// Other valid inputs of the same problem, all different.
    pub samples: &'a [String],
    /// Whether the oracle rejects every invalid input, so that any step is safe to try.
    pub has_validator: bool,
}

/// `input` as the shrinker writes it, with LF line ends and single spaces.
pub fn tidy(input: &str) -> String {
    Text::new(input).to_string()
}

/// Offers the oracle ever smaller inputs, until no step is left or there is an error, such as
/// [`OutOfTime`]. The result is the last input of which the oracle said that it fails.
pub fn shrink(input: &str, hints: &Hints, oracle: &mut dyn Oracle) -> Result<()> {
    let samples = &Vec::from_iter(hints.samples.iter().map(|sample| Text::new(sample)));
    let mut text = Text::new(input);
    let mut tried = HashSet::from([steps::fingerprint(&text.to_string())]);
    let mut shrink_as = |format: &Format, text: &mut Text, keeps_properties: bool| -> Result<()> {
        let Some(parsed) = Parsed::new(text.clone(), format) else { return Ok(()) };
        let knowledge = &Knowledge::learn(format, samples.iter().chain([&*text]));
        let required = if keeps_properties { &knowledge.trusted[..] } else { &[] };
        *text = Shrinker::run(parsed, knowledge, required, &mut tried, oracle)?;
        Ok(())
    };
    shrink_as(&guess::formats(&text, samples)[0], &mut text, true)?;

    // Two formats may undo each other's changes of cells, so only a shorter text gets another round.
    let mut length = usize::MAX;
    while hints.has_validator && text.to_string().len() < length {
        length = text.to_string().len();
        for format in guess::formats(&text, samples) {
            shrink_as(&format, &mut text, false)?;
        }
    }
    Ok(())
}
