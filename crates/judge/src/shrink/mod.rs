//! Shrinking the text of a judge's input. It runs no program, and knows no problem.
//!
//! It guesses the input's format, so that each step leaves an input of that format: an item goes
//! together with the number that counts it.

mod format;
mod guess;
mod habits;
mod layout;
mod steps;
#[cfg(test)]
mod tests;
mod text;

use habits::Habits;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use steps::Shrinker;
use text::Text;

/// How many formats get a turn where a validator catches the wrong ones.
const MOST_FORMATS: usize = 4;

pub struct Hints<'a> {
    /// Other inputs of the same problem.
    pub samples: &'a [String],
    /// Whether `fails` is false for every invalid input, so that any step is safe to try.
    pub has_validator: bool,
}

/// `input` as the shrinker writes it, with LF line ends and single spaces.
pub fn tidy(input: &str) -> String {
    Text::new(input).to_string()
}

/// Offers `fails` ever smaller inputs, until it has taken the smallest or ends the search with an
/// error. The result is the last input for which it said `true`.
pub fn shrink<E>(
    input: &str,
    hints: &Hints,
    mut fails: impl FnMut(&str) -> Result<bool, E>,
) -> Result<(), E> {
    let samples: Vec<Text> = hints.samples.iter().map(|sample| Text::new(sample)).collect();
    let mut text = Text::new(input);
    let mut seen = HashSet::from([fingerprint(&text.to_string())]);
    let mut is_new_failure = |text: &Text| {
        let input = text.to_string();
        Ok(seen.insert(fingerprint(&input)) && fails(&input)?)
    };
    if !hints.has_validator {
        let format = &guess::formats(&text, &samples)[0];
        let habits = Habits::of(format, &samples.iter().chain([&text]).collect::<Vec<_>>());
        return Shrinker::run(&mut text, format, &habits, &mut is_new_failure);
    }
    let mut length = usize::MAX;
    // Only a shorter text earns another round: two formats may differ on which cell is plainer.
    while text.to_string().len() < length {
        length = text.to_string().len();
        let formats = guess::formats(&text, &samples).into_iter().take(MOST_FORMATS);
        for format in formats.chain([guess::shapeless()]) {
            Shrinker::run(&mut text, &format, &Habits::default(), &mut is_new_failure)?;
        }
    }
    Ok(())
}

fn fingerprint(input: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    input.hash(&mut hasher);
    hasher.finish()
}
