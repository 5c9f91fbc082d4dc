//! The command lines of `stress` and `shrink`, and the test that they describe.

use super::problem::{Author, Problem, Subject};
use super::puzzle::Puzzle;
use crate::run::Limits;
use crate::settings::{Choices, Settings};
use crate::submission::Submission;
use crate::workspace::{Profile, Workspace};
use crate::{sanitizer, show};
use anyhow::Result;
use judge_io::printable;
use judging::{Build, Rules, valid};
use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
pub struct StressOptions {
    /// Prints one input, given a seed and a size from 1 to 100
    #[arg(long, value_name = "COMMAND", required_unless_present = "puzzle")]
    pub(super) generator: Option<String>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "1000")]
    pub(super) count: NonZero<usize>,
    /// Repeat an earlier run [default: a random one]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// How many inputs are tried at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    pub(super) jobs: Option<NonZero<usize>>,
    #[command(flatten)]
    pub(super) test: TestFlags,
}

#[derive(clap::Args)]
pub struct ShrinkOptions {
    /// An input on which the program fails
    pub(super) file: PathBuf,
    #[command(flatten)]
    pub(super) test: TestFlags,
}

// The flags that `stress` and `shrink` share.
#[derive(clap::Args)]
pub struct TestFlags {
    #[command(flatten)]
    pub helpers: HelperFlags,
    /// Write the failing cases into this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    #[command(flatten)]
    choices: Choices,
    /// The program, or a source file, and its arguments [default: the puzzle's solver]
    #[arg(trailing_var_arg = true, required_unless_present = "puzzle")]
    command: Vec<OsString>,
}

// The flags that `generate` has too.
#[derive(clap::Args, Default)]
pub struct HelperFlags {
    /// Take the helpers that no flag gives from this puzzle of the workspace
    #[arg(long, value_name = "NAME")]
    puzzle: Option<String>,
    /// Prints the right answer, however slowly
    #[arg(long, value_name = "COMMAND")]
    pub reference: Option<String>,
    /// Exits with 0 or 42 if its standard input is a valid input
    #[arg(long, value_name = "COMMAND")]
    pub validator: Option<String>,
    /// CPU time for each run of the generator, the reference or the validator [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| valid::seconds(text.parse()?))]
    helper_time_limit: Option<f64>,
}

/// The program under test, and all that it is tested with.
pub struct StressTest {
    /// The program's name, which is safe to print.
    pub name: String,
    pub submission: Submission,
    pub settings: Settings,
    pub problem: Problem,
    pub puzzle: Option<Puzzle>,
    /// The COMMAND, and the folder of `--save`, as the user gave them.
    pub command: Vec<OsString>,
    pub save: Option<PathBuf>,
}

impl HelperFlags {
    pub fn time_limit(&self) -> Duration {
        Duration::from_secs_f64(self.helper_time_limit.unwrap_or(20.0))
    }

    pub fn puzzle(&self, workspace: impl FnOnce() -> Result<Workspace>) -> Result<Option<Puzzle>> {
        self.puzzle.as_ref().map(|name| Puzzle::find(&workspace()?, name)).transpose()
    }
}

impl TestFlags {
    /// Builds the programs, and says which rules hold. They are those of the input `file`, if there is
    /// one and it does not lie outside the puzzle's fixtures. Otherwise they are the puzzle's or
    /// the current folder's.
    pub fn prepare(&self, puzzle: Option<&Puzzle>, file: Option<&Path>) -> Result<StressTest> {
        let Self { helpers, save, choices, command } = self;
        let is_inside = |file: &&Path| {
            let real = |path: &Path| path.canonicalize().unwrap_or_default();
            puzzle.is_none_or(|puzzle| real(file).starts_with(real(&puzzle.fixtures)))
        };
        let file = file.filter(is_inside);
        let folder = puzzle.map_or(Path::new("."), |puzzle| &puzzle.fixtures);
        let mut rules = Rules::stored_in(file.unwrap_or(folder))?;
        rules.ensure_supported(command)?;
        let stored_limits = choices.limits_over(&rules);
        // Our limits would fail any interpreter at once, and so hide its wrong answers.
        if puzzle.is_some() && !command.is_empty() {
            rules = rules.without_limits();
        }
        let mut settings = choices.over(rules)?;
        if let Some(file) = file {
            settings.check = settings.check.map(|check| check.as_for(file)).transpose()?;
        }
        let subject = if command.is_empty() { Subject::OurSolver } else { Subject::Another };
        let problem = Problem::new(helpers, puzzle, subject)?;
        if problem.author() == Author::Nobody {
            settings = settings.without_answers();
        }

        let (name, submission) = match puzzle {
            Some(Puzzle { workspace, name, .. }) => (
                name.clone(),
                Submission::of_puzzle(workspace, name, command, Profile::Round, choices.build())?,
            ),
            None => (
                command.join(" ".as_ref()).to_string_lossy().into_owned(),
                Submission::new(command, choices.build())?,
            ),
        };
        say!("{}", limits_note(settings.limits, stored_limits, submission.program.build))?;
        settings.notes(file.unwrap_or(folder)).try_for_each(|note| say!("{note}"))?;
        Ok(StressTest {
            name: printable(&name),
            submission,
            settings,
            problem,
            puzzle: puzzle.cloned(),
            command: command.clone(),
            save: save.clone(),
        })
    }
}

/// Says which limits a program of this `build` gets, and what the `stored` ones are if they differ.
fn limits_note(limits: Limits, stored: Limits, build: Build) -> String {
    let words =
        |it: Limits| format!("{} and {}", show::millis(it.time), show::kilobytes(it.memory_kb));
    let raised = if build == Build::Sanitized { ", raised for --sanitize" } else { "" };
    let mut note =
        format!("The limits are {}{raised}.", words(sanitizer::limits_for(build, limits)));
    if words(stored) != words(limits) {
        note += &format!(
            "\nThe puzzle has {}. To hold this program to those, give --time-limit and --memory-limit.",
            words(stored)
        );
    }
    note
}
