//! A program that makes an input from a seed and a size.

use super::helper::{Helper, PATIENCE};
use super::problem::puzzle_example;
use crate::run::{End, Runner};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use std::fmt;
use std::time::Duration;

const ROLE: &str = "the generator";
const MOST_SIZE: usize = 100;

pub struct Generator(Helper);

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
    /// For one of a run's `count` inputs, which grow evenly.
    pub fn nth(run_seed: u64, index: usize, count: usize) -> Self {
        // Scrambled, so that the runs from seeds 1 and 2 differ, and small enough for C's `int`.
        let first = fastrand::Rng::with_seed(run_seed).u32(..1 << 30);
        let seed = first + (index % (1 << 30)) as u32;
        Self { seed, size: 1 + index * (MOST_SIZE - 1) / (count - 1).max(1) }
    }
}

impl Generator {
    pub fn from_line(line: &str) -> Result<Self> {
        Helper::from_line(ROLE, line).map(Self)
    }

    /// It runs among the puzzle's fixtures, which it may vary.
    pub fn of_puzzle(workspace: &Workspace, name: &str) -> Result<Self> {
        let example = puzzle_example(workspace, name)?;
        Ok(Self(Helper::new(ROLE, example).in_dir(workspace.fixtures(name)?)))
    }

    pub fn input(&self, runner: &mut Runner, draw: Draw) -> Result<Vec<u8>> {
        self.input_within(runner, draw, PATIENCE)
    }

    /// An input that is not worth a long wait.
    pub fn glance(&self, runner: &mut Runner, draw: Draw) -> Result<Vec<u8>> {
        self.input_within(runner, draw, Duration::from_secs(1))
    }

    fn input_within(&self, runner: &mut Runner, draw: Draw, time: Duration) -> Result<Vec<u8>> {
        let arguments = [draw.seed.to_string(), draw.size.to_string()];
        let reply = self.0.with(&[&arguments[0], &arguments[1]]).run(runner, b"", time)?;
        ensure!(
            reply.end == End::Exited(0),
            self.0.complaint(&format!("failed on {draw}"), &reply)
        );
        Ok(reply.output)
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seed {}, size {}", self.seed, self.size)
    }
}
