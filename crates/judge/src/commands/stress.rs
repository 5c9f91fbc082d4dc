//! `judge stress`: looking for an input that breaks a program.

use crate::grading::suite;
use crate::run::{Runner, in_order, interrupted};
use crate::show;
use crate::stress::ask_generator::{self, Counterexample};
use crate::stress::coverage::Coverage;
use crate::stress::generator::{self, Draw, Generator};
use crate::stress::problem::Author;
use crate::stress::report::{self, Source};
use crate::stress::setup::{StressTest, TestFlags};
use crate::stress::trial::Trial;
use crate::stress::try_edits;
use crate::workspace::Workspace;
use anyhow::Result;
use indicatif::ProgressBar;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

#[derive(clap::Args)]
pub struct Options {
    /// A program that prints one input, given a seed and a size from 1 to 100 as arguments
    #[arg(long, value_name = "COMMAND", required_unless_present = "puzzle")]
    generator: Option<String>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "1000")]
    count: NonZero<usize>,
    /// The seed that an earlier run printed, to repeat that run [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs are tried at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    #[command(flatten)]
    test: TestFlags,
}

/// Runs a stress test, and returns whether the program passed every input.
pub fn stress(workspace: impl FnOnce() -> Result<Workspace>, options: &Options) -> Result<bool> {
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
    match ask_generator::find_shorter(&test, &generator, &mut shortest, jobs) {
        Err(error) if !interrupted() => show::error(&error),
        _ => {}
    }
    let Counterexample { draw, trial } = shortest;
    let mut runner = Runner::new()?;
    let shrunk = try_edits::shrink(&mut runner, &mut test, trial);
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
