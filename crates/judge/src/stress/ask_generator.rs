//! The first step after a failure: asking the generator for a shorter input that fails too.
//!
//! Whatever the generator prints is valid, so this gives a true counterexample without a validator.

use super::generator::{Draw, Generator};
use super::setup::StressTest;
use super::trial::{Trial, allowance};
use crate::run::{in_order, interrupted};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish};
use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// How many more inputs are asked for, at sizes up to that of the failure.
const SMALL_DRAWS: usize = 200;
/// The generator's time for each of those inputs. It is short, since we can do without any of them.
const TIME_PER_DRAW: Duration = Duration::from_secs(2);
/// When to stop asking for inputs, and when to stop trying them.
const DRAW_TIME: Duration = Duration::from_secs(10);
const TRY_TIME: Duration = Duration::from_secs(15);
/// No more inputs are asked for once those that wait to be tried have this many bytes.
const MAX_WAITING_BYTES: usize = 64 << 20;

/// A failure on an input that the generator made.
pub struct Counterexample {
    pub draw: Draw,
    pub trial: Trial,
}

/// Generates more inputs, and replaces `shortest` if the program fails on a shorter one. If a
/// helper fails on one of them, that input is skipped, since there is a failure to report already.
pub fn find_shorter(
    test: &StressTest,
    generator: &Generator,
    shortest: &mut Counterexample,
    jobs: usize,
) -> Result<()> {
    let started = Instant::now();
    let mut rng = fastrand::Rng::with_seed(shortest.draw.seed.into());
    let sizes = (0..SMALL_DRAWS).map(|index| 1 + index * shortest.draw.size / SMALL_DRAWS);
    let draws: Vec<Draw> = sizes.map(|size| Draw { seed: rng.u32(..1 << 31), size }).collect();
    let progress = ProgressBar::new_spinner()
        .with_message("looking for a shorter failing input")
        .with_finish(ProgressFinish::AndClear);
    progress.enable_steady_tick(Duration::from_millis(200));
    let stop_if =
        |is_done| Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) });

    let mut shorter = Vec::new();
    let mut seen = HashSet::new();
    let mut bytes = 0;
    let draw_one = |runner: &mut _, index| {
        Ok(generator.input_within(runner, draws[index], TIME_PER_DRAW).ok())
    };
    in_order(jobs, draws.len(), draw_one, |index, input| {
        if let Some(input) = input.filter(|input| !input.trim_ascii().is_empty())
            && input.len() < shortest.trial.input.len()
            && seen.insert(seen.hasher().hash_one(&input))
        {
            bytes += input.len();
            shorter.push((draws[index], input));
        }
        stop_if(interrupted() || started.elapsed() > DRAW_TIME || bytes > MAX_WAITING_BYTES)
    })?;

    shorter.sort_by_key(|(_, input)| input.len());
    let time = allowance(shortest.trial.answer.time);
    let try_one = |runner: &mut _, index: usize| {
        Trial::of_generated(runner, test, generator, &shorter[index].1, time)
    };
    in_order(jobs, shorter.len(), try_one, |index, tried| match tried {
        Ok(trial) if trial.is_failure() => {
            *shortest = Counterexample { draw: shorter[index].0, trial };
            stop_if(true)
        }
        _ => stop_if(started.elapsed() > TRY_TIME),
    })
}
