//! Looking for an input that breaks a program, and making it small.

mod coverage;
mod generate;
mod generator;
mod helper;
mod options;
mod problem;
mod report;
mod shrinking;
mod trial;

pub use generate::{GenerateOptions, generate};
pub use options::{ShrinkOptions, StressOptions};

use crate::grade::Verdict;
use crate::run::{Runner, in_order};
use crate::show;
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};
use coverage::Coverage;
use generator::{Draw, Generator};
use helper::PATIENCE;
use indicatif::ProgressBar;
use judging::plain;
use options::Subject;
use problem::puzzle_example;
use std::ops::ControlFlow;
use std::process::Command;
use std::time::Instant;
use trial::Trial;

/// The sizes of the inputs that show the shrinker a problem's format.
const SAMPLE_SIZES: [usize; 3] = [10, 25, 50];

/// Whether no input broke the program.
pub fn stress(
    workspace: impl FnOnce() -> Result<Workspace>,
    options: &StressOptions,
) -> Result<bool> {
    let (mut subject, generator) = options.prepare(workspace)?;
    let Subject { problem, name, .. } = &subject;
    let count = options.count.get();
    let seed = generator::seed_or_random(options.seed);
    say!("{name}: trying {} inputs from --seed {seed}", show::grouped(count as u64))?;

    let started = Instant::now();
    let progress = ProgressBar::new(count as u64);
    let mut coverage = Coverage::default();
    let mut failure = None;
    let try_one = |runner: &mut Runner, index| {
        let draw = Draw::nth(seed, index, count);
        let input = generator.input(runner, draw)?;
        let blame = |cause| anyhow::anyhow!("{cause}{}", report::generated(draw, &input));
        if problem.validates_generated() {
            problem.validate(runner, &input, PATIENCE)?.map_err(blame)?;
        }
        let answer = problem.answer(runner, &input)?.map_err(blame)?;
        let trial = Trial::run(runner, &subject, &input, answer)?;
        ensure!(trial.grade.verdict != Verdict::Unjudged, blame(trial.grade.reason));
        Ok((draw, trial))
    };
    let searched = in_order(options.jobs(), count, try_one, |index, (draw, trial)| {
        progress.inc(1);
        if trial.is_failure() {
            failure = Some((format!("Input {} ({draw})", index + 1), draw, trial));
            return Ok(ControlFlow::Break(()));
        }
        coverage.add(draw, &trial);
        Ok(ControlFlow::Continue(()))
    });
    progress.finish_and_clear();
    searched?;
    let Some((title, draw, trial)) = failure else {
        let rate = show::grouped((count as f64 / started.elapsed().as_secs_f64()) as u64);
        let passed = show::verdict(format!("all {} accepted", show::grouped(count as u64)), true);
        say!("{passed}, at {rate} a second\n{coverage}")?;
        return Ok(true);
    };

    let started = Instant::now();
    let mut runner = Runner::new()?;
    let samples = SAMPLE_SIZES.iter().filter_map(|&size| {
        let sample = generator.glance(&mut runner, Draw { size, ..draw }).ok()?;
        String::from_utf8(sample).ok()
    });
    let samples: Vec<String> = samples.collect();
    let shrunk = shrinking::shrink(&mut runner, &mut subject, trial, &samples, started)?;
    report::failure(&mut runner, &subject, &title, &shrunk, &format!("seed-{seed}"))?;
    Ok(false)
}

/// Shrinks the input in a file. Whether the program passes it.
pub fn shrink(
    workspace: impl FnOnce() -> Result<Workspace>,
    options: &ShrinkOptions,
) -> Result<bool> {
    let file = show::path(&options.file);
    let input = std::fs::read(&options.file).with_context(|| format!("cannot read {file}"))?;
    let mut subject = options.prepare(workspace)?;
    let started = Instant::now();
    let mut runner = Runner::new()?;
    let tidy = crate::shrink::tidy(&String::from_utf8_lossy(&plain(&input))).into_bytes();
    let mut trial = Trial::of_given(&mut runner, &subject, &tidy);
    if tidy != input && !trial.as_ref().is_ok_and(Trial::is_failure) {
        let as_saved = Trial::of_given(&mut runner, &subject, &input);
        if as_saved.as_ref().is_ok_and(Trial::is_failure) {
            say!(
                "{file} fails only as it is saved, so look at its line ends, spacing and encoding."
            )?;
            trial = as_saved;
        } else {
            trial = trial.or_else(|error| as_saved.or(Err(error)));
        }
    }
    let trial = trial.with_context(|| file.clone())?;
    match trial.grade.verdict {
        Verdict::Accepted => {
            say!(
                "{}: {file} is accepted, so there is nothing to shrink",
                show::verdict("AC", true)
            )?;
            return Ok(true);
        }
        Verdict::Unjudged => bail!("{}", trial.grade.reason),
        _ => {}
    }
    let shrunk = shrinking::shrink(&mut runner, &mut subject, trial, &[], started)?;
    let stem = options.file.file_stem().unwrap_or_default().to_string_lossy();
    report::failure(&mut runner, &subject, &file, &shrunk, &format!("{stem}-shrunk"))?;
    Ok(false)
}

/// `count` inputs of all sizes from the puzzle's generator, or none if it has no generator.
pub fn sample_inputs(workspace: &Workspace, name: &str, count: u64) -> Result<Vec<Vec<u8>>> {
    if !workspace.has_target(name, &format!("{name}-stress")) {
        return Ok(Vec::new());
    }
    let generator = Generator::of_puzzle(workspace, name)?;
    let mut runner = Runner::new()?;
    let count = count as usize;
    (0..count).map(|index| generator.input(&mut runner, Draw::nth(1, index, count))).collect()
}

pub fn answer_by_reference(workspace: &Workspace, name: &str) -> Result<bool> {
    Ok(Command::new(puzzle_example(workspace, name)?).status()?.success())
}
