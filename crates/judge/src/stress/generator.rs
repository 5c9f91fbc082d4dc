//! The generator: a program that prints an input, given a seed and a size.

use super::helper::Helper;
use crate::run::{End, Runner};
use crate::workspace::Puzzle;
use anyhow::{Context, Result, bail, ensure};
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const ROLE: &str = "the generator";
const MAX_SIZE: usize = 100;
/// A generator is broken if it prints nothing for this many seeds, at sizes from 1 to the largest.
const EMPTY_TRIES: usize = 20;

pub struct Generator {
    helper: Helper,
    /// Whether it comes from `--generator`. Otherwise it is the puzzle's own.
    pub is_named: bool,
    has_printed: AtomicBool,
}

/// A generator's two arguments.
#[derive(Clone, Copy)]
pub struct Draw {
    pub seed: u32,
    pub size: usize,
}

pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000))
}

impl Draw {
    /// The arguments for the input at `index` in a run of `count` inputs. The sizes grow evenly
    /// from 1 to 100 over the run.
    pub fn nth(run_seed: u64, index: usize, count: usize) -> Self {
        // The run's seed is scrambled, so that runs from neighbouring seeds share no inputs. The
        // result stays small enough for C's `int`.
        let first = fastrand::Rng::with_seed(run_seed).u32(..1 << 30);
        let seed = first + (index % (1 << 30)) as u32;
        Self { seed, size: 1 + index * (MAX_SIZE - 1) / (count - 1).max(1) }
    }
}

impl Generator {
    /// The command in `line` if there is one, and otherwise the puzzle's own generator.
    pub fn new(line: Option<&str>, puzzle: Option<&Puzzle>, time_limit: Duration) -> Result<Self> {
        let helper = match line {
            Some(line) => Helper::from_line(ROLE, line, time_limit)?,
            None => {
                let puzzle = puzzle.context("there is no generator")?;
                // It runs in the folder of fixtures, since it may make new inputs from them.
                Helper::new(ROLE, puzzle.example()?, time_limit).in_dir(puzzle.fixtures.clone())
            }
        };
        Ok(Self { helper, is_named: line.is_some(), has_printed: AtomicBool::new(false) })
    }

    /// The input for `draw`. It may be empty, but it is an error if the generator prints nothing
    /// for every other seed that we try.
    pub fn input(&self, runner: &mut Runner, draw: Draw) -> Result<Vec<u8>> {
        let input = self.input_within(runner, draw, Duration::MAX)?;
        let mut others =
            (0..EMPTY_TRIES).map(|index| Draw::nth(draw.seed.into(), index, EMPTY_TRIES));
        while !self.has_printed.load(Ordering::Relaxed) {
            let Some(other) = others.next() else {
                bail!(
                    "{ROLE} prints nothing, whatever its seed and size: it must write an input to standard output"
                );
            };
            self.input_within(runner, other, Duration::MAX)?;
        }
        Ok(input)
    }

    /// The input for `draw`, if the generator needs no more than `time` for it.
    pub fn input_within(&self, runner: &mut Runner, draw: Draw, time: Duration) -> Result<Vec<u8>> {
        let helper =
            self.helper.with(&[&draw.seed.to_string(), &draw.size.to_string()]).within(time);
        let reply = helper.run(runner, b"")?;
        ensure!(
            reply.end == End::Exited(0),
            helper.complaint(&format!("failed on {draw}"), &reply)
        );
        self.has_printed.fetch_or(!reply.output.trim_ascii().is_empty(), Ordering::Relaxed);
        Ok(reply.output)
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seed {}, size {}", self.seed, self.size)
    }
}
