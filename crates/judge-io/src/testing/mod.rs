//! What a puzzle's tests and its stress example share. It needs the `testing` feature.
//!
//! A puzzle supplies two things: a proptest [`Strategy`] that generates valid inputs, and a
//! reference solution, `fn(&str) -> String`, that answers an input in a slow but obviously correct
//! way.
//!
//! So that an endless loop fails its test, the solver gets 30 s for each input, or ten times the
//! time limit in `puzzle.toml` if that is more.

mod checker;
mod formatting;
mod program;
mod reading;
mod stress;

pub use program::{Ran, run_program, run_program_within};
pub use reading::check_reading;
pub use stress::{serve_stress, serve_stress_by_size};

use crate::{Error, Input, Output};
use checker::{Checker, or_panic};
use judging::{Case, Rules, find_cases, plain};
use program::Endless;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// A solver's function, which reads the input and writes the answers, as [`run`](crate::run) takes
/// it.
pub type Answer = fn(&mut Input, &mut Output) -> Result<(), Error>;

/// Settings for a property test of `cases` cases that are the same on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1072);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// What `answer` prints for `input`, and the error that ends it, if any.
pub fn outcome(answer: Answer, mut input: Input) -> (String, Option<Error>) {
    let mut printed = Vec::new();
    let result = answer(&mut input, &mut Output::new(&mut printed)).and_then(|()| input.finish());
    (String::from_utf8_lossy(&printed).into_owned(), result.err())
}

/// Checks that `answer` agrees with `reference` on 1,000 `inputs`. Outputs are compared as
/// `judge` compares them, by the puzzle's `fixtures/NAME/puzzle.toml`.
///
/// # Panics
/// If they disagree. The message has the smallest such input that was found.
pub fn check_answers(
    answer: Answer,
    inputs: impl Strategy<Value = String>,
    reference: fn(&str) -> String,
) {
    check_outputs(inputs, reference, |text, time_limit| {
        let text = text.to_owned();
        let solve = move || match outcome(answer, Input::new(text.as_bytes())) {
            (printed, None) => Ok(printed),
            (_, Some(error)) => Err(error.to_string()),
        };
        program::call(solve, time_limit)
    });
}

/// Like [`check_answers`], but runs the executable `program`, so the solver need not have an
/// [`Answer`] function.
///
/// # Panics
/// If it fails on an input, or disagrees with `reference`.
pub fn check_command(
    program: &str,
    inputs: impl Strategy<Value = String>,
    reference: fn(&str) -> String,
) {
    check_outputs(inputs, reference, |text, time_limit| {
        Ok(match program::run(&mut Command::new(program), text.as_bytes(), time_limit)? {
            Ran { code: Some(0), stdout, .. } => Ok(stdout),
            Ran { stderr, .. } => Err(format!("the program failed\n{stderr}")),
        })
    });
}

/// What a solver printed, or the reason why it failed.
type Printed = Result<String, String>;

/// `solve` runs the solver on an input, within a time limit.
fn check_outputs(
    inputs: impl Strategy<Value = String>,
    reference: fn(&str) -> String,
    solve: impl Fn(&str, Duration) -> Result<Printed, Endless>,
) {
    let checker = Checker::of_this_puzzle();
    let has_given_up = Cell::new(false);
    check(1000, inputs, |text| {
        // Shrinking would wait out the time limit again and again, so no smaller input is tried.
        if has_given_up.get() {
            return Ok(());
        }
        let printed = solve(&text, checker.time_limit).unwrap_or_else(|endless| {
            has_given_up.set(true);
            Err(format!("the solver was given up: {endless}"))
        });
        let printed = printed.map_err(TestCaseError::fail)?;
        let mistake = checker.mistake_in_text(&text, &reference(&text), &printed);
        mistake.map_or(Ok(()), |why| Err(TestCaseError::fail(why)))
    });
}

/// One case, such as `NAME.in` with the `NAME.ans` beside it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fixture {
    /// The input's file.
    pub path: PathBuf,
    /// The input.
    pub input: String,
    /// The right output.
    pub answer: String,
}

/// The fixtures in `folder` and below, by name. Their texts are decoded, and have no byte-order mark.
///
/// # Panics
/// If there are none, or one cannot be read.
pub fn fixtures(folder: impl AsRef<Path>) -> Vec<Fixture> {
    let folder = folder.as_ref();
    let cases = or_panic(find_cases(folder));
    let root = folder.canonicalize().expect("the folder of the cases");
    let text = |path: &Path| String::from_utf8_lossy(&plain(&read(path))).into_owned();
    let fixture = |case: &Case| Fixture {
        path: folder.join(case.input.strip_prefix(&root).unwrap_or(&case.input)),
        input: text(&case.input),
        answer: text(&case.answer),
    };
    let mut found: Vec<Fixture> = cases.iter().map(fixture).collect();
    found.sort_by(|a, b| a.path.cmp(&b.path));
    found
}

/// Checks that `program`, given `flags`, answers every fixture in `folder` rightly. It finds the
/// cases and checks the outputs as `judge test` does, but does not enforce the puzzle's time and
/// memory limits.
///
/// # Panics
/// At the first case that fails.
pub fn check_fixtures(program: &str, flags: &[&str], folder: impl AsRef<Path>) {
    let cases = or_panic(find_cases(folder.as_ref()));
    let checkers = or_panic(Rules::of_cases(&cases, |rules| Ok(Checker::by(&rules))));
    for (case, checker) in cases.iter().zip(checkers) {
        assert!(case.input.is_file(), "{} has no input", case.answer.display());
        assert!(case.answer.is_file(), "{} has no answer", case.input.display());
        let ran =
            program::run(Command::new(program).args(flags), &read(&case.input), checker.time_limit);
        let Ran { code, stdout, stderr } =
            ran.unwrap_or_else(|endless| panic!("{}: {endless}", case.input.display()));
        assert_eq!(code, Some(0), "{}\n{stderr}", case.input.display());
        if let Some(mistake) = checker.mistake(case, &stdout) {
            panic!("{}: {mistake}{stderr}", case.input.display());
        }
    }
}

fn read(path: &Path) -> Vec<u8> {
    fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Whether all of these programs are on the `PATH`. A test that needs them returns early if not.
///
/// A missing one gets a note on standard error, which the test runner does not hide.
///
/// # Panics
/// If one is missing and the variable `NO_SKIPPED_TESTS` is set, as it is in CI.
pub fn has_tools(tools: &[&str]) -> bool {
    let Some(missing) = tools.iter().find(|tool| which::which(tool).is_err()) else { return true };
    let thread = std::thread::current();
    let note = format!("skipped {}: it needs `{missing}`", thread.name().unwrap_or("a test"));
    assert!(std::env::var_os("NO_SKIPPED_TESTS").is_none(), "{note}");
    crate::run::say(&note);
    false
}

fn check<S: Strategy>(cases: u32, values: S, test: impl Fn(S::Value) -> Result<(), TestCaseError>) {
    if let Err(failure) = TestRunner::new(seeded(cases)).run(&values, test) {
        panic!("{failure}");
    }
}
