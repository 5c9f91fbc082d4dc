//! The command lines of `stress` and `shrink`. Both take a puzzle of the workspace or any other problem.

use super::generator::Generator;
use super::problem::{HelperFlags, Problem};
use super::puzzle::Puzzle;
use crate::settings::Choices;
use crate::submission::Submission;
use crate::workspace::{Profile, Workspace};
use anyhow::{Context, Result};
use judge_io::printable;
use judging::Rules;
use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    override_usage = "judge stress --generator <COMMAND> [--reference <COMMAND>] [OPTIONS] -- <COMMAND>...\n       \
                            judge stress [--puzzle] <NAME> [OPTIONS] [COMMAND]..."
)]
pub struct StressOptions {
    /// A puzzle of the workspace, unless there is a --generator and no --puzzle
    #[arg(value_name = "NAME", required_unless_present = "puzzle")]
    first_word: Option<OsString>,
    /// NAME is a puzzle, even with a --generator
    #[arg(long, value_name = "NAME", require_equals = true)]
    puzzle: Option<Option<OsString>>,
    /// Prints one input, given a seed and a size from 1 to 100
    #[arg(long, value_name = "COMMAND")]
    generator: Option<String>,
    #[command(flatten)]
    helpers: HelperFlags,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "1000")]
    pub(super) count: NonZero<usize>,
    /// Repeat an earlier run [default: a random one]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// How many inputs are tried at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    #[command(flatten)]
    shared: Shared,
    /// The program, or a source file, and its arguments [default: the puzzle's solver]
    #[arg(trailing_var_arg = true)]
    command: Vec<OsString>,
}

#[derive(clap::Args)]
pub struct ShrinkOptions {
    /// An input on which the program fails
    pub(super) file: PathBuf,
    /// Take the helpers that no flag gives from this puzzle of the workspace
    #[arg(long, value_name = "NAME")]
    puzzle: Option<String>,
    #[command(flatten)]
    helpers: HelperFlags,
    #[command(flatten)]
    shared: Shared,
    /// The program, or a source file, and its arguments [default: the puzzle's solver]
    #[arg(trailing_var_arg = true, required_unless_present = "puzzle")]
    command: Vec<OsString>,
}

#[derive(clap::Args)]
struct Shared {
    /// Write the failing cases into this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    #[command(flatten)]
    choices: Choices,
}

/// The program under test, and all that it is tested with.
pub struct Subject {
    /// The program's name, which is safe to print.
    pub name: String,
    pub submission: Submission,
    pub is_our_solver: bool,
    pub problem: Problem,
    pub save_dir: Option<PathBuf>,
    /// The puzzle's folder of fixtures, if `save_dir` is only a place in the build folder.
    pub fixtures: Option<PathBuf>,
}

impl StressOptions {
    pub(super) fn prepare(
        &self,
        workspace: impl FnOnce() -> Result<Workspace>,
    ) -> Result<(Subject, Generator)> {
        // Flags may follow a puzzle's name, but not the first word of a trailing command. That is
        // why `--puzzle NAME` is a switch followed by the first word, unlike `--puzzle=NAME`.
        let named = self.puzzle.iter().flatten();
        let words: Vec<OsString> =
            named.chain(&self.first_word).chain(&self.command).cloned().collect();
        let prepare = |puzzle: Option<&Puzzle>, command| {
            let generator =
                Generator::new(self.generator.as_deref(), puzzle, self.helpers.time_limit())?;
            Ok((self.shared.subject(&self.helpers, puzzle, command)?, generator))
        };
        if self.generator.is_some() && self.puzzle.is_none() {
            return prepare(None, &words);
        }
        let (name, command) = words.split_first().context("--puzzle needs a puzzle's name")?;
        let workspace = match self.puzzle {
            Some(_) => workspace()?,
            None => workspace().context("without --generator, NAME is a puzzle")?,
        };
        prepare(Some(&Puzzle::find(&workspace, &name.to_string_lossy())?), command)
    }

    pub(super) fn jobs(&self) -> usize {
        self.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get)
    }
}

impl ShrinkOptions {
    pub(super) fn prepare(&self, workspace: impl FnOnce() -> Result<Workspace>) -> Result<Subject> {
        let subject =
            |puzzle: Option<&Puzzle>| self.shared.subject(&self.helpers, puzzle, &self.command);
        match &self.puzzle {
            Some(name) => subject(Some(&Puzzle::find(&workspace()?, name)?)),
            None => subject(None),
        }
    }
}

impl Shared {
    fn subject(
        &self,
        helpers: &HelperFlags,
        puzzle: Option<&Puzzle>,
        command: &[OsString],
    ) -> Result<Subject> {
        let is_our_solver = command.is_empty();
        let problem = Problem::new(helpers, puzzle, is_our_solver)?;
        let settings_over = |stored| -> Result<_> {
            let settings = self.choices.over(stored)?;
            Ok(if problem.has_answers() { settings } else { settings.without_answers() })
        };
        let Some(Puzzle { workspace, name, fixtures }) = puzzle else {
            let words: Vec<_> = command.iter().map(|word| word.to_string_lossy()).collect();
            return Ok(Subject {
                name: printable(&words.join(" ")),
                submission: Submission::new(command, &settings_over(Rules::default())?)?,
                is_our_solver,
                problem,
                save_dir: self.save.clone(),
                fixtures: None,
            });
        };
        // The judge's limits would fail any interpreter at once, and so hide its wrong answers.
        let settings = settings_over(Rules::stored_in(fixtures)?.without_limits())?;
        Ok(Subject {
            name: printable(name),
            submission: Submission::of_puzzle(workspace, name, command, Profile::Round, &settings)?,
            is_our_solver,
            problem,
            save_dir: self.save.clone().or(Some(workspace.target.join("stress").join(name))),
            fixtures: self.save.is_none().then(|| fixtures.clone()),
        })
    }
}
