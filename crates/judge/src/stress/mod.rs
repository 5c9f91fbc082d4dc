//! Stress tests: looking for an input that breaks a program, and making that input small.
//!
//! A run tries the generator's inputs at growing sizes. After a failure it asks the generator for
//! a shorter failing input ([`shortest`]). If a validator can tell which edits are valid, it then
//! edits the text ([`shrinking`]). The [`report`] shows both.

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
pub use puzzle::Puzzle;

use crate::arguments::UsageError;
use crate::run::{Runner, in_order, interrupted};
use crate::workspace::Workspace;
use crate::{show, suite};
use anyhow::{Context, Result, anyhow, bail, ensure};
use coverage::Coverage;
use generator::{Draw, Generator};
use indicatif::ProgressBar;
use judge_io::cli::note;
use judging::plain;
use options::{HelperFlags, StressTest};
use problem::{Author, Problem, Subject, Validity};
use report::Source;
use shortest::Counterexample;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};
use trial::{Trial, Tried};

/// Runs a stress test, and returns whether the program passed every input.
pub fn stress(
    workspace: impl FnOnce() -> Result<Workspace>,
    options: &StressOptions,
) -> Result<bool> {
    let helpers = &options.test.helpers;
    let puzzle = helpers.puzzle(workspace)?;
    let generator =
        Generator::new(options.generator.as_deref(), puzzle.as_ref(), helpers.time_limit())?;
    let mut test = options.test.prepare(puzzle.as_ref(), None)?;
    let jobs = suite::jobs_or_cores(options.jobs);
    let count = options.count.get();
    let seed = generator::seed_or_random(options.seed);
    say!("{}: trying {} inputs from --seed {seed}", test.name, show::grouped(count as u64))?;

    let started = Instant::now();
    let progress = ProgressBar::new(count as u64);
    let mut coverage = Coverage::default();
    let mut failure = None;
    let try_one = |runner: &mut Runner, index| {
        let draw = Draw::nth(seed, index, count);
        let input = generator.input(runner, draw)?;
        let tried = Trial::of_generated(runner, &test, &generator, &input, Duration::MAX)?;
        Ok((draw, tried.map_err(|failure| report::helper_error(&failure, draw, &input))?))
    };
    let searched = in_order(jobs, count, try_one, |index, (draw, trial)| {
        progress.inc(1);
        if trial.is_failure() {
            failure = Some((index + 1, Counterexample { draw, trial }));
            return Ok(ControlFlow::Break(()));
        }
        coverage.add(draw, &trial.input);
        Ok(ControlFlow::Continue(()))
    });
    progress.finish_and_clear();
    searched?;
    let Some((number, mut shortest)) = failure else {
        report_pass(&test, count, started.elapsed(), &coverage)?;
        return Ok(true);
    };

    let title = format!("Input {number} ({})", shortest.draw);
    let length = shortest.trial.input.len();
    // Ctrl-C ends a search with an error. There is a failure to report all the same.
    match shortest::find_shorter(&test, &generator, &mut shortest, jobs) {
        Err(error) if !interrupted() => show::error(&error),
        _ => {}
    }
    let Counterexample { draw, trial } = shortest;
    let mut runner = Runner::new()?;
    let shrunk = shrinking::shrink(&mut runner, &mut test, trial);
    let source = Source { title, length, draw: Some(draw), stem: format!("seed-{seed}") };
    report::failure(&mut runner, &test, &source, &shrunk)?;
    Ok(false)
}

fn report_pass(test: &StressTest, count: usize, time: Duration, coverage: &Coverage) -> Result<()> {
    let rate = show::grouped((count as f64 / time.as_secs_f64()) as u64);
    let author = test.problem.author();
    let outcome = if author == Author::Nobody { "ran without a fault" } else { "accepted" };
    let passed = show::verdict(format!("all {} {outcome}", show::grouped(count as u64)), true);
    say!("{passed}, at {rate} a second\n{coverage}")?;
    Ok(author.note().iter().try_for_each(|note| say!("{note}"))?)
}

/// Shrinks the input in a file. Returns whether the program passes it, so that there is nothing to shrink.
pub fn shrink(
    workspace: impl FnOnce() -> Result<Workspace>,
    options: &ShrinkOptions,
) -> Result<bool> {
    let puzzle = options.test.helpers.puzzle(workspace)?;
    ensure!(
        options.test.helpers.validator.is_some()
            || puzzle.as_ref().is_some_and(Puzzle::has_example),
        UsageError(
            "shrinking edits the input, so it needs a --validator COMMAND to say which edits are \
             valid.\n`--validator true` accepts every edit that the reference answers."
        )
    );
    let file = show::path(&options.file);
    let input = std::fs::read(&options.file).with_context(|| format!("cannot read {file}"))?;
    let mut test = options.test.prepare(puzzle.as_ref(), Some(&options.file))?;
    let mut runner = Runner::new()?;
    let tidy = tidy(&input);
    let is_failure = |tried: &Tried| tried.as_ref().is_ok_and(Trial::is_failure);
    let mut tried = Trial::of_file(&mut runner, &test, &tidy)?;
    if tidy != input && !is_failure(&tried) {
        let as_saved = Trial::of_file(&mut runner, &test, &input)?;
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
        trial.answer.author.note().iter().try_for_each(|note| say!("{note}"))?;
        return Ok(true);
    }
    let stem = options.file.file_stem().unwrap_or_default().to_string_lossy();
    let source = Source {
        title: file,
        length: trial.input.len(),
        draw: None,
        stem: format!("{stem}-shrunk"),
    };
    let shrunk = shrinking::shrink(&mut runner, &mut test, trial);
    report::failure(&mut runner, &test, &source, &shrunk)?;
    Ok(false)
}

/// `count` inputs of all sizes from the puzzle's generator, or none if it has no generator.
pub fn sample_inputs(workspace: &Workspace, name: &str, count: u64) -> Result<Vec<Vec<u8>>> {
    let puzzle = Puzzle::find(workspace, name)?;
    if !puzzle.has_example() {
        return Ok(Vec::new());
    }
    let generator = Generator::new(None, Some(&puzzle), HelperFlags::default().time_limit())?;
    let mut runner = Runner::new()?;
    let count = count as usize;
    (0..count).map(|index| generator.input(&mut runner, Draw::nth(1, index, count))).collect()
}

/// Prints the answer of the puzzle's reference to our standard input, unless the validator refuses that.
pub fn answer_by_reference(workspace: &Workspace, name: &str) -> Result<()> {
    let puzzle = Puzzle::find(workspace, name)?;
    puzzle.ensure_example()?;
    let problem = Problem::new(&HelperFlags::default(), Some(&puzzle), Subject::OurSolver)?;
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input).context("cannot read standard input")?;
    let runner = &mut Runner::new()?;
    let mut validity = problem.validate(runner, &input, Duration::MAX)?;
    if let Validity::Refused(_) | Validity::NoValidator = validity {
        input = tidy(&input);
        validity = problem.validate(runner, &input, Duration::MAX)?;
    }
    match validity {
        Validity::Valid => {}
        Validity::Refused(why) => {
            bail!("the reference can be trusted only on the judge's own format, and {why}")
        }
        Validity::Failed(why) => {
            writeln!(io::stderr(), "note: the input was not checked, since {why}")?
        }
        Validity::NoValidator => {
            note("the input was not checked, since the solver's --strict cannot validate")
        }
    }
    let answer = problem.answer(runner, &input, Duration::MAX)?.map_err(|why| anyhow!(why))?;
    Ok(io::stdout().write_all(&answer.text)?)
}

/// A user's file as a judge would send it: UTF-8, with an LF and no blanks at the end of each line.
fn tidy(input: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(&plain(input)).replace("\r\n", "\n");
    let lines = text.trim_end().split(['\n', '\r']);
    lines.flat_map(|line| [line.trim_end(), "\n"]).collect::<String>().into_bytes()
}
