//! The flags that `stress` and `shrink` share, and the test that they describe.

use super::helper::HelperFlags;
use super::problem::{Author, Problem, Subject};
use crate::grading::settings::{Choices, Settings};
use crate::grading::submission::Submission;
use crate::run::Limits;
use crate::run::sanitizer;
use crate::show;
use crate::workspace::{Profile, Puzzle};
use anyhow::Result;
use judge_io::printable;
use judging::{Build, Rules};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct TestFlags {
    #[command(flatten)]
    pub helpers: HelperFlags,
    /// Save the failing input and its answer in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    #[command(flatten)]
    choices: Choices,
    /// The program, or a source file, and its arguments [default: the puzzle's solver]
    #[arg(trailing_var_arg = true, required_unless_present = "puzzle")]
    command: Vec<OsString>,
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

impl TestFlags {
    /// Builds the programs, and prints the limits and the way of checking.
    ///
    /// The rules are those that apply to the input `file`. If there is no file, or it lies outside
    /// the puzzle's fixtures, they are the puzzle's. With neither a file nor a puzzle, they are the
    /// current folder's.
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
        // A puzzle's limits suit its Rust solver. An interpreter would exceed them on every input,
        // and that would hide its wrong answers.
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
