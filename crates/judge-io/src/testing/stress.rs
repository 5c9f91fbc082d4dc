//! The program that `just stress` runs for a puzzle, both to generate inputs and to get their right
//! answers.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use std::io::{self, Write};

/// Like [`serve_stress_by_size`], for a generator that ignores the size.
pub fn serve_stress(
    inputs: impl Strategy<Value = String>,
    reference: fn(&str) -> String,
) -> io::Result<()> {
    serve_stress_by_size(|_| inputs, reference)
}

/// The whole `main` of a puzzle's stress example. With the arguments `SEED SIZE` it prints one of
/// `inputs(SIZE)`. With none it answers standard input by the `reference`.
///
/// SIZE goes from 1, for the tiniest inputs, to 100, for the judge's largest.
pub fn serve_stress_by_size<S: Strategy<Value = String>>(
    inputs: impl FnOnce(usize) -> S,
    reference: fn(&str) -> String,
) -> io::Result<()> {
    let numbers: Result<Vec<u64>, _> = std::env::args().skip(1).map(|word| word.parse()).collect();
    let text = match numbers.as_deref() {
        Ok([]) => reference(&io::read_to_string(io::stdin())?),
        Ok(&[seed, size @ 1..=100]) => {
            let config = ProptestConfig { rng_seed: RngSeed::Fixed(seed), ..super::seeded(0) };
            let drawn = inputs(size as usize).new_tree(&mut TestRunner::new(config));
            drawn.map_err(|why| io::Error::other(why.to_string()))?.current()
        }
        _ => {
            return Err(io::Error::other(
                "the arguments are a seed and a size from 1 to 100, or none",
            ));
        }
    };
    io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush())
}
