//! Running tests, each in a process of its own.
//!
//! That way we know which test is taking long, and one that crashes or calls `process::exit` cannot
//! hide the others. A test passes only if its process succeeds and prints a result that we know.

use super::build::Compiled;
use crate::run::{End, Job, Limits, Runner, in_order, interrupted};
use crate::show;
use crate::workspace::folder_of;
use anyhow::Result;
use cargo_metadata::PackageId;
use judge_io::cli::note;
use std::collections::BTreeMap;
use std::ops::ControlFlow::Continue;
use std::process::Command;
use std::time::Duration;
use std::{fmt, fs};

/// A test's name is printed once it has run this long, since it may never end.
const SLOW: Duration = Duration::from_secs(60);
/// A test is stopped at these limits.
const LIMITS: Limits =
    Limits { time: Duration::from_secs(600), memory_kb: Limits::ANY_MEMORY, output_kb: 64 << 10 };

/// How many of a crate's tests came to each result.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    passed: u64,
    pub failed: u64,
    /// Those with `#[ignore]`, and those that skipped themselves for lack of a tool.
    ignored: u64,
}

/// One process to run: a test, the doc tests of a crate, or the listing of a test program.
struct Task<'a> {
    of_crate: &'a Compiled<'a>,
    /// What a message calls it, such as ``the test `sums` ``.
    name: String,
    command: Command,
}

/// How a [`Task`] ended, and what it printed.
struct Ended {
    end: End,
    stdout: String,
    stderr: String,
}

/// Runs all tests of `crates`, `jobs` at a time, and prints each failure.
pub fn run_tests(crates: &[Compiled], jobs: usize) -> Result<BTreeMap<PackageId, Tally>> {
    let mut tallies =
        BTreeMap::from_iter(crates.iter().map(|it| (it.package.id.clone(), Tally::default())));
    let mut count = |task: &Task, tally| {
        let sum = tallies.entry(task.of_crate.package.id.clone()).or_default();
        *sum = sum.plus(tally);
    };
    // Doc tests start first, because they take longest.
    let mut tasks = Vec::from_iter(crates.iter().filter_map(|of_crate| {
        Some(Task { of_crate, name: "the doc tests".into(), command: of_crate.doc_tests()? })
    }));
    let mut runner = Runner::new()?;
    for of_crate in crates {
        for program in of_crate.test_programs() {
            let task = |name: String, arguments: &[&str]| {
                let mut command = of_crate.command(program);
                command.args(arguments);
                Task { of_crate, name, command }
            };
            let listing = task(format!("the test program `{}`", program.target.name), &["--list"]);
            let listed = listing.run(&mut runner)?;
            match listed.test_names() {
                Some(names) => {
                    tasks.extend(names.into_iter().map(|name| {
                        task(format!("the test `{name}`"), &["--quiet", "--exact", name])
                    }))
                }
                None => count(&listing, listing.report(&listed)?),
            }
        }
    }
    let run = |runner: &mut Runner, index: usize| tasks[index].run(runner);
    in_order(jobs, tasks.len(), run, |index, ended| {
        count(&tasks[index], tasks[index].report(&ended)?);
        Ok(Continue(()))
    })?;
    Ok(tallies)
}

impl Task<'_> {
    fn run(&self, runner: &mut Runner) -> Result<Ended> {
        anyhow::ensure!(!interrupted(), "interrupted");
        let job = Job::of_command(&self.command, &runner.empty_input()?, runner.scratch(), LIMITS);
        let notice = format!("Still running after a minute: {self}.");
        let run = show::if_slow(SLOW, &notice, || runner.run(&job));
        if interrupted() {
            note(format_args!("interrupted in {self}"));
        }
        let end = run?.end;
        let text = |path| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ok(Ended { end, stdout: text(job.stdout())?, stderr: text(job.stderr())? })
    }

    /// Counts the tests that ran, and prints what the user should know about them.
    fn report(&self, Ended { end, stdout, stderr }: &Ended) -> Result<Tally> {
        let tally = stdout.lines().filter_map(Tally::from_line).reduce(Tally::plus);
        let cause = match (tally, end) {
            (Some(Tally { failed: 1.., .. }), _) => String::new(),
            (Some(tally), End::Exited(0)) => {
                // `judge_io::testing::has_tools` prints this, and the test then returns early.
                let skipped = stderr.lines().find(|line| line.starts_with("skipped "));
                let Some(skipped) = skipped else { return Ok(tally) };
                say!("{}", show::lines(skipped))?;
                return Ok(Tally { ignored: 1, ..Tally::default() });
            }
            (None, End::Exited(0)) => ": it ended with no result, as after `process::exit`".into(),
            (_, end) => format!(": {end}"),
        };
        let printed = [stdout.trim(), stderr.trim()].join("\n").replace('\t', "    ");
        say!("\n{}\n{}", show::lines(&format!("FAILED in {self}{cause}")), show::lines(&printed))?;
        let tally = tally.unwrap_or_default();
        Ok(Tally { failed: tally.failed.max(1), ..tally })
    }
}

impl Ended {
    /// The tests that a run with `--list` has named, if it printed a whole list.
    fn test_names(&self) -> Option<Vec<&str>> {
        let lines = self.stdout.lines();
        let names = Vec::from_iter(lines.clone().filter_map(|line| line.strip_suffix(": test")));
        let is_whole = lines.last()?.starts_with(&format!("{} test", names.len()));
        (is_whole && self.end == End::Exited(0)).then_some(names)
    }
}

impl Tally {
    /// Reads a line such as `test result: ok. 3 passed; 0 failed; 1 ignored; …`.
    fn from_line(line: &str) -> Option<Self> {
        let words = Vec::from_iter(line.strip_prefix("test result: ")?.split(' '));
        let [_, passed, "passed;", failed, "failed;", ignored, "ignored;", ..] = words[..] else {
            return None;
        };
        let [passed, failed, ignored] = [passed, failed, ignored].map(|count| count.parse().ok());
        Some(Self { passed: passed?, failed: failed?, ignored: ignored? })
    }

    fn plus(self, other: Self) -> Self {
        Self {
            passed: self.passed + other.passed,
            failed: self.failed + other.failed,
            ignored: self.ignored + other.ignored,
        }
    }
}

impl fmt::Display for Task<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.name, show::path(folder_of(self.of_crate.package)))
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.passed + self.failed, self.ignored) {
            (0, 0) => write!(f, "no tests"),
            (ran, 0) => write!(f, "{} of {ran} tests passed", self.passed),
            (ran, ignored) => write!(f, "{} of {ran} tests passed, {ignored} ignored", self.passed),
        }
    }
}
