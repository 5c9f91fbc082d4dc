//! The command lines of `stress` and `shrink`, which take a workspace's puzzle or anybody's problem.

use super::generator::Generator;
use super::problem::Problem;
use crate::settings::{Choices, Settings};
use crate::workspace::{Profile, Workspace};
use anyhow::{Context, Result};
use judge_io::printable;
use judging::{Rules, runnable};
use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    override_usage = "judge stress --generator <COMMAND> --reference <COMMAND> [OPTIONS] -- <COMMAND>...\n       \
                            judge stress <NAME> [OPTIONS] [COMMAND]..."
)]
pub struct StressOptions {
    /// A puzzle of the workspace, unless there is a --generator
    #[arg(required = true, value_name = "NAME")]
    first_word: OsString,
    /// Prints one input, given a seed and a size from 1 to 100
    #[arg(long, value_name = "COMMAND", requires = "reference")]
    generator: Option<String>,
    /// Prints the right answer, however slowly
    #[arg(long, value_name = "COMMAND", requires = "generator")]
    reference: Option<String>,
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
    /// Prints the right answer, however slowly
    #[arg(long, value_name = "COMMAND", required_unless_present = "puzzle", requires = "command")]
    reference: Option<String>,
    /// Take the reference and the validator from this puzzle of the workspace
    #[arg(long, value_name = "NAME", conflicts_with_all = ["reference", "validator"])]
    puzzle: Option<String>,
    #[command(flatten)]
    shared: Shared,
    /// The program, or a source file, and its arguments [default: the puzzle's solver]
    #[arg(trailing_var_arg = true)]
    command: Vec<OsString>,
}

#[derive(clap::Args)]
struct Shared {
    /// Exits with 0 or 42 if its standard input is a valid input
    #[arg(long, value_name = "COMMAND", requires = "reference")]
    validator: Option<String>,
    /// Write the shrunk case into this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    #[command(flatten)]
    choices: Choices,
}

/// The program under test, and what it is tested by.
pub struct Subject {
    /// Fit to print.
    pub name: String,
    pub command: Vec<OsString>,
    pub is_our_solver: bool,
    pub problem: Problem,
    pub settings: Settings,
    pub save_dir: Option<PathBuf>,
    /// Where the case belongs, if it is saved only in the build folder.
    pub fixtures: Option<PathBuf>,
}

impl StressOptions {
    pub(super) fn prepare(
        &self,
        workspace: impl FnOnce() -> Result<Workspace>,
    ) -> Result<(Subject, Generator)> {
        if let (Some(generator), Some(reference)) = (&self.generator, &self.reference) {
            let command = [std::slice::from_ref(&self.first_word), &self.command].concat();
            let generator = Generator::from_line(generator)?;
            return Ok((self.shared.own_problem(reference, &command)?, generator));
        }
        let workspace =
            workspace().context("without --generator and --reference, NAME is a puzzle")?;
        let name = self.first_word.to_string_lossy();
        let generator = Generator::of_puzzle(&workspace, &name)?;
        Ok((self.shared.puzzle(&workspace, &name, &self.command)?, generator))
    }

    pub(super) fn jobs(&self) -> usize {
        self.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get)
    }
}

impl ShrinkOptions {
    pub(super) fn prepare(&self, workspace: impl FnOnce() -> Result<Workspace>) -> Result<Subject> {
        match (&self.reference, &self.puzzle) {
            (Some(reference), _) => self.shared.own_problem(reference, &self.command),
            (None, name) => self.shared.puzzle(
                &workspace()?,
                name.as_deref().unwrap_or_default(),
                &self.command,
            ),
        }
    }
}

impl Shared {
    fn own_problem(&self, reference: &str, command: &[OsString]) -> Result<Subject> {
        let words: Vec<_> = command.iter().map(|word| word.to_string_lossy()).collect();
        Ok(Subject {
            name: printable(&words.join(" ")),
            command: runnable(command)?,
            is_our_solver: false,
            problem: Problem::from_lines(reference, self.validator.as_deref())?,
            settings: self.choices.over(Rules::default())?,
            save_dir: self.save.clone(),
            fixtures: None,
        })
    }

    fn puzzle(&self, workspace: &Workspace, name: &str, command: &[OsString]) -> Result<Subject> {
        let fixtures = workspace.fixtures(name)?;
        Ok(Subject {
            name: printable(name),
            // The judge's limits would fail any interpreter at once, and hide its wrong answers.
            settings: self.choices.over(Rules::stored_in(&fixtures)?.without_limits())?,
            command: workspace.command_or_solver(command, name, Profile::Round)?,
            is_our_solver: command.is_empty(),
            problem: Problem::of_puzzle(workspace, name)?,
            save_dir: self.save.clone().or(Some(workspace.target.join("stress").join(name))),
            fixtures: self.save.is_none().then_some(fixtures),
        })
    }
}
