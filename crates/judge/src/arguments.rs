//! The command line.

use crate::{bench, bundle, new, stress, suite};
use clap::{Parser, Subcommand};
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
        /// Holds X.in with X.ans or X.out, or 01 with 01.a, and perhaps puzzle.toml
        dir: PathBuf,
        #[command(flatten)]
        options: suite::Options,
        /// The program and its arguments
        #[arg(required = true, trailing_var_arg = true)]
        command: Vec<OsString>,
    },
    /// Judge a puzzle's release solver, or any program, on its fixtures
    Fixtures {
        /// The puzzle [default: every one in fixtures/]
        name: Option<String>,
        #[command(flatten)]
        options: suite::Options,
        /// The program and its arguments [default: the puzzle's solver]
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

impl Task {
    /// One of our flags after the program's name goes to the program, which is rarely meant.
    pub fn note_misplaced_flag(&self) {
        let command = match self {
            Self::Test { command, .. } | Self::Fixtures { command, .. } => command,
            Self::Stress(options) => &options.command,
            _ => return,
        };
        let ours = [
            "--time-limit",
            "--memory-limit",
            "--output-limit",
            "--tolerance",
            "--seed",
            "--count",
        ];
        let mut names = command.iter().filter_map(|word| word.to_str()?.split('=').next());
        if let Some(flag) = names.find(|name| ours.contains(name)) {
            judge_io::cli::note(format_args!(
                "{flag} goes to the program; for the judge, put it first"
            ));
        }
    }
}
