//! The first step after a failure: asking the generator for a shorter input that fails too.
//!
//! Whatever the generator prints is valid, so this gives a true counterexample without a validator.

use super::generator::{Draw, Generator};
use super::options::Subject;
use super::trial::{Trial, allowance};
use crate::run::in_order;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish};
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// How many more inputs are asked for, at sizes up to that of the failure.
const SMALL_DRAWS: usize = 200;
/// The sizes of a few larger inputs. Tiny inputs have many properties by chance, which these refute.
const LARGER_SIZES: [usize; 10] = [5, 10, 15, 20, 25, 30, 35, 40, 45, 50];
/// The time for each of those inputs, which is short since none of them is needed.
const TIME_PER_DRAW: Duration = Duration::from_secs(2);
/// When to stop asking for inputs, and when to stop trying them. Both count towards shrinking's time.
const DRAW_TIME: Duration = Duration::from_secs(10);
const TRY_TIME: Duration = Duration::from_secs(15);
/// No more inputs are asked for once those that wait to be tried have this many bytes.
const MOST_WAITING_BYTES: usize = 64 << 20;
/// The shrinker reads all samples several times, so they have at most this many bytes together.
const MOST_SAMPLE_BYTES: usize = 256 << 10;

/// A failure on an input that the generator made.
pub struct Counterexample {
    pub draw: Draw,
    pub trial: Trial,
}

/// Different inputs from the generator, from which the shrinker learns the problem's rules.
#[derive(Default)]
pub struct Samples {
    pub inputs: Vec<String>,
    bytes: usize,
}

impl Samples {
    pub fn add(&mut self, input: &[u8]) {
        if self.bytes + input.len() <= MOST_SAMPLE_BYTES
            && !input.trim_ascii().is_empty()
            && let Ok(input) = str::from_utf8(input)
            && !self.inputs.iter().any(|known| known == input)
        {
            self.bytes += input.len();
            self.inputs.push(input.to_owned());
        }
    }
}

/// The shortest failure among `first` and some new inputs, which are also added to `samples`. A
/// helper that fails on a new input only loses that input, since there is a failure to report already.
pub fn shortest_failure(
    subject: &Subject,
    generator: &Generator,
    first: Counterexample,
    jobs: usize,
    samples: &mut Samples,
) -> Result<Counterexample> {
    let started = Instant::now();
    let mut rng = fastrand::Rng::with_seed(first.draw.seed.into());
    let small_sizes = (0..SMALL_DRAWS).map(|index| 1 + index * first.draw.size / SMALL_DRAWS);
    let sizes = LARGER_SIZES.into_iter().chain(small_sizes);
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
        if let Some(input) = input.filter(|input| !input.trim_ascii().is_empty()) {
            samples.add(&input);
            if input.len() < first.trial.input.len() && seen.insert(input.clone()) {
                bytes += input.len();
                shorter.push((draws[index], input));
            }
        }
        stop_if(started.elapsed() > DRAW_TIME || bytes > MOST_WAITING_BYTES)
    })?;

    shorter.sort_by_key(|(_, input)| input.len());
    let time = allowance(first.trial.answer.time);
    let mut shortest = first;
    let try_one = |runner: &mut _, index: usize| {
        Trial::of_generated(runner, subject, &shorter[index].1, time)
    };
    in_order(jobs, shorter.len(), try_one, |index, tried| match tried {
        Ok(trial) if trial.is_failure() => {
            shortest = Counterexample { draw: shorter[index].0, trial };
            stop_if(true)
        }
        _ => stop_if(started.elapsed() > TRY_TIME),
    })?;
    Ok(shortest)
}
