//! The puzzle's half of `just stress`. The judge's half runs the program and knows no puzzle.
//!
//! For each case this side writes `KIND INPUT_BYTES ANSWER_BYTES`, a line end and the two texts,
//! and the judge replies with a line, `pass` or `fail`. KIND is `fresh` until the first failure.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use std::io::{self, Write};

/// The most steps of one shrinking. The judge may hang up sooner.
const MOST_SHRINKS: u32 = 5000;
/// How many more inputs are drawn after a failure, in search of shorter ones.
const RESTART_DRAWS: u32 = 3000;

/// The whole `main` of a puzzle's stress example. With the arguments `SEED COUNT` it serves
/// `just stress`. With none it answers standard input by the `reference`.
pub fn serve_stress(
    inputs: impl Strategy<Value = String>,
    reference: fn(&str) -> String,
) -> io::Result<()> {
    let numbers: Result<Vec<u64>, _> = std::env::args().skip(1).map(|word| word.parse()).collect();
    let (seed, count) = match numbers.as_deref() {
        Ok([]) => return write!(io::stdout(), "{}", reference(&io::read_to_string(io::stdin())?)),
        Ok(&[seed, count]) => (seed, count),
        _ => return Err(io::Error::other("the arguments are SEED COUNT, or none")),
    };
    let mut runner =
        TestRunner::new(ProptestConfig { rng_seed: RngSeed::Fixed(seed), ..super::seeded(0) });
    let mut draw = || inputs.new_tree(&mut runner).map_err(|why| io::Error::other(why.to_string()));
    let fails = |kind: &str, input: &str| -> io::Result<bool> {
        let (answer, mut reply) = (reference(input), String::new());
        let case = format!("{kind} {} {}\n{input}{answer}", input.len(), answer.len());
        io::stdout().write_all(case.as_bytes()).and_then(|()| io::stdout().flush())?;
        io::stdin().read_line(&mut reply)?;
        match reply.trim() {
            "" => Err(io::Error::other("the judge hung up")),
            reply => Ok(reply == "fail"),
        }
    };
    for _ in 0..count {
        let case = draw()?;
        if fails("fresh", &case.current())? {
            let mut shortest = shrink(case, |input| fails("smaller", input))?;
            // Shrinking ends at a local minimum, so start it again from any shorter failure.
            for _ in 0..RESTART_DRAWS {
                let case = draw()?;
                if case.current().len() < shortest && fails("smaller", &case.current())? {
                    shortest = shrink(case, |input| fails("smaller", input))?;
                }
            }
            break;
        }
    }
    Ok(())
}

/// Shrinks a failing case, and gives the length of the shortest input that failed.
fn shrink(
    mut case: impl ValueTree<Value = String>,
    fails: impl Fn(&str) -> io::Result<bool>,
) -> io::Result<usize> {
    let mut failing = case.current();
    let mut has_next = case.simplify();
    for _ in 0..MOST_SHRINKS {
        if !has_next {
            break;
        }
        let input = case.current();
        // Many steps change only what the text does not show, and need no run.
        has_next = if input == failing || input.len() <= failing.len() && fails(&input)? {
            failing = input;
            case.simplify()
        } else {
            case.complicate()
        };
    }
    Ok(failing.len())
}
