//! The command line.

use crate::{bench, bundle, new, stress, suite};
use clap::{ArgMatches, Command, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::ffi::OsString;
use std::path::PathBuf;

/// Judges, stress-tests, benchmarks and bundles solutions to puzzles.
///
/// It runs your programs with your rights, and is no sandbox.
#[derive(Parser)]
#[command(version)]
pub struct Arguments {
    /// A folder in the workspace, for every task but `test`
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub workspace: PathBuf,
    #[command(subcommand)]
    pub task: Task,
}

#[derive(Subcommand)]
pub enum Task {
    /// Judge a program on the cases in a folder
    Test {
        /// A folder of inputs and answers, such as 1.in and 1.out, or one input file
        dir: PathBuf,
        #[command(flatten)]
        only: suite::Only,
        #[command(flatten)]
        options: suite::Options,
        /// The program, or a .c, .cpp, .rs or .py file, and its arguments
        #[arg(required = true, trailing_var_arg = true)]
        command: Vec<OsString>,
    },
    /// Judge a puzzle's release solver, or any program, on its fixtures
    Fixtures {
        /// The puzzle [default: every one in fixtures/]
        name: Option<String>,
        #[command(flatten)]
        only: suite::Only,
        #[command(flatten)]
        options: suite::Options,
        /// The program, or a source file, and its arguments [default: the puzzle's solver]
        #[arg(trailing_var_arg = true)]
        command: Vec<OsString>,
    },
    /// Look for the smallest input that breaks a program
    Stress(stress::Options),
    /// Answer standard input by a puzzle's slow reference
    Reference {
        /// The puzzle
        name: String,
    },
    /// Start a puzzle from a small working one
    New(new::Options),
    /// Fold a solver into one file for an online judge, then compile and judge it
    Bundle(bundle::Options),
    /// Time solvers beside reading alone, a plain baseline and any program
    Bench(bench::Options),
}

impl Arguments {
    /// The process's arguments. It exits on bad usage.
    pub fn read() -> Self {
        let ours = Self::command();
        let matches = ours.clone().get_matches();
        if let Some(flag) = misplaced_flag(&ours, &matches) {
            judge_io::cli::note(format_args!(
                "--{flag} goes to the program; for the judge, put it first"
            ));
        }
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }
}

/// One of our flags after the program's name goes to the program, which is rarely meant.
fn misplaced_flag<'a>(ours: &Command, matches: &'a ArgMatches) -> Option<&'a str> {
    let (name, matches) = matches.subcommand()?;
    let task = ours.find_subcommand(name)?;
    let command = task.get_positionals().find(|argument| argument.is_trailing_var_arg_set())?;
    let words = matches.get_raw(command.get_id().as_str())?;
    let mut flags = words.filter_map(|word| word.to_str()?.strip_prefix("--")?.split('=').next());
    flags.find(|&flag| task.get_arguments().any(|argument| argument.get_long() == Some(flag)))
}
