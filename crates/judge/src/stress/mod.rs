//! Stress tests: looking for an input that breaks a program, and making that input small.
//!
//! A run tries the generator's inputs at growing sizes. After a failure it asks the generator for
//! a shorter failing input ([`shortest`]), which is surely valid. Only then does it edit the text
//! ([`shrinking`]), which gives a smaller input that may be invalid. The [`report`] shows both.

mod coverage;
mod generate;
mod generator;
mod helper;
mod options;
mod problem;
mod puzzle;
mod report;
mod save;
mod shortest;
mod shrinking;
mod trial;

pub use generate::{GenerateOptions, generate};
pub use options::{ShrinkOptions, StressOptions};

use crate::run::{Runner, in_order};
use crate::show;
use crate::workspace::Workspace;
use anyhow::{Context, Result, anyhow};
use coverage::Coverage;
use generator::{Draw, Generator};
use indicatif::ProgressBar;
use judging::plain;
use options::Subject;
use problem::DEFAULT_HELPER_TIME;
use puzzle::Puzzle;
use report::{NOTHING_COMPARED, Source};
use shortest::{Counterexample, Samples, shortest_failure};
use std::ops::ControlFlow;
use std::process::Command;
use std::time::{Duration, Instant};
use trial::{Trial, Tried};

/// The shrinker learns from at most this many of the inputs that came before a failure.
const MOST_SAMPLES_OF_RUN: usize = 1000;

/// Runs a stress test, and returns whether the program passed every input.
pub fn stress(
    workspace: impl FnOnce() -> Result<Workspace>,
    options: &StressOptions,
) -> Result<bool> {
    let (mut subject, generator) = options.prepare(workspace)?;
    let count = options.count.get();
    let seed = generator::seed_or_random(options.seed);
    say!("{}: trying {} inputs from --seed {seed}", subject.name, show::grouped(count as u64))?;

    let started = Instant::now();
    let progress = ProgressBar::new(count as u64);
    let mut coverage = Coverage::default();
    let mut samples = Samples::default();
    let mut failure = None;
    let try_one = |runner: &mut Runner, index| {
        let draw = Draw::nth(seed, index, count);
        let input = generator.input(runner, draw)?;
        let tried = Trial::of_generated(runner, &subject, &input, Duration::MAX)?;
        Ok((draw, tried.map_err(|failure| report::helper_error(&failure, draw, &input))?))
    };
    let searched = in_order(options.jobs(), count, try_one, |index, (draw, trial)| {
        progress.inc(1);
        if index < MOST_SAMPLES_OF_RUN {
            samples.add(&trial.input);
        }
        if trial.is_failure() {
            failure = Some((index + 1, Counterexample { draw, trial }));
            return Ok(ControlFlow::Break(()));
        }
        coverage.add(draw, &trial);
        Ok(ControlFlow::Continue(()))
    });
    progress.finish_and_clear();
    searched?;
    let Some((number, first)) = failure else {
        report_pass(&subject, count, started.elapsed(), &coverage)?;
        return Ok(true);
    };

    let started = Instant::now();
    let (title, length) = (format!("Input {number} ({})", first.draw), first.trial.input.len());
    let Counterexample { draw, trial } =
        shortest_failure(&subject, &generator, first, options.jobs(), &mut samples)?;
    let mut runner = Runner::new()?;
    let shrunk = shrinking::shrink(&mut runner, &mut subject, trial, &samples.inputs, started)?;
    let source = Source { title, length, draw: Some(draw), stem: format!("seed-{seed}") };
    report::failure(&mut runner, &subject, &source, &shrunk)?;
    Ok(false)
}

fn report_pass(subject: &Subject, count: usize, time: Duration, coverage: &Coverage) -> Result<()> {
    let rate = show::grouped((count as f64 / time.as_secs_f64()) as u64);
    let outcome = if subject.problem.has_answers() { "accepted" } else { "ran without a fault" };
    let passed = show::verdict(format!("all {} {outcome}", show::grouped(count as u64)), true);
    say!("{passed}, at {rate} a second\n{coverage}")?;
    if coverage.answered_by_solver > 0 {
        say!("{}", subject.problem.solver_note(coverage.answered_by_solver))?;
    }
    if !subject.problem.has_answers() {
        say!("{NOTHING_COMPARED}")?;
    }
    Ok(())
}

/// Shrinks the input in a file. Returns whether the program passes it, so that there is nothing to shrink.
pub fn shrink(
    workspace: impl FnOnce() -> Result<Workspace>,
    options: &ShrinkOptions,
) -> Result<bool> {
    let file = show::path(&options.file);
    let input = std::fs::read(&options.file).with_context(|| format!("cannot read {file}"))?;
    let mut subject = options.prepare(workspace)?;
    let started = Instant::now();
    let mut runner = Runner::new()?;
    // The shrinker writes tidy text, so the file is tried in that form first.
    let tidy = crate::shrink::tidy(&String::from_utf8_lossy(&plain(&input))).into_bytes();
    let is_failure = |tried: &Tried| tried.as_ref().is_ok_and(Trial::is_failure);
    let mut tried = Trial::of_file(&mut runner, &subject, &tidy)?;
    if tidy != input && !is_failure(&tried) {
        let as_saved = Trial::of_file(&mut runner, &subject, &input)?;
        if is_failure(&as_saved) {
            say!(
                "{file} fails only as it is saved, so look at its line ends, spacing and encoding."
            )?;
            tried = as_saved;
        } else {
            tried = tried.or_else(|failure| as_saved.or(Err(failure)));
        }
    }
    let trial = tried.map_err(|failure| anyhow!("{file}: {failure}"))?;
    if !trial.is_failure() {
        say!("{}: {file} is accepted, so there is nothing to shrink", show::verdict("AC", true))?;
        if !subject.problem.has_answers() {
            say!("{NOTHING_COMPARED}")?;
        }
        return Ok(true);
    }
    let stem = options.file.file_stem().unwrap_or_default().to_string_lossy();
    let source = Source {
        title: file,
        length: trial.input.len(),
        draw: None,
        stem: format!("{stem}-shrunk"),
    };
    let shrunk = shrinking::shrink(&mut runner, &mut subject, trial, &[], started)?;
    report::failure(&mut runner, &subject, &source, &shrunk)?;
    Ok(false)
}

/// `count` inputs of all sizes from the puzzle's generator, or none if it has no generator.
pub fn sample_inputs(workspace: &Workspace, name: &str, count: u64) -> Result<Vec<Vec<u8>>> {
    let puzzle = Puzzle::find(workspace, name)?;
    if !puzzle.has_example() {
        return Ok(Vec::new());
    }
    let generator = Generator::new(None, Some(&puzzle), DEFAULT_HELPER_TIME)?;
    let mut runner = Runner::new()?;
    let count = count as usize;
    (0..count).map(|index| generator.input(&mut runner, Draw::nth(1, index, count))).collect()
}

/// Lets the puzzle's reference answer our standard input, and returns whether it succeeded.
pub fn answer_by_reference(workspace: &Workspace, name: &str) -> Result<bool> {
    Ok(Command::new(Puzzle::find(workspace, name)?.example()?).status()?.success())
}
