//! The command line.

use crate::commands::{bench, bundle, check, compare, generate, new, receive, shrink, stress};
use crate::grading::suite;
use clap::{ArgMatches, Command, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Judges, stress-tests, benchmarks and bundles solutions to puzzles.
///
/// It is not a sandbox: your programs run with your user's permissions.
///
/// A signal that is ignored when judge starts, as SIGHUP is under nohup, stays ignored.
///
/// `just` does not pass that on, so start a long run as `nohup judge stress --puzzle NAME`.
#[derive(Parser)]
#[command(version)]
pub struct Arguments {
    /// Any folder inside the workspace, for the commands that work on its puzzles
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub workspace: PathBuf,
    #[command(subcommand)]
    pub task: Task,
}

#[derive(Subcommand)]
pub enum Task {
    /// Judge a program on the cases in a folder
    ///
    /// `ulimit -s N` sets a cap on the stack that judge cannot lift. `ulimit -S -s N` does not.
    ///
    /// If the cap is below the memory limit, the report on a crash names it as a possible cause.
    ///
    /// Under `unshare -U`, programs start through `sh`, so no memory figure is below the shell's.
    Test {
        /// A folder of inputs and answers, such as 1.in and 1.out, or one input file
        dir: PathBuf,
        #[command(flatten)]
        only: suite::Only,
        #[command(flatten)]
        options: suite::Options,
        /// The program, or a .c, .cpp, .java, .rs or .py file, and its arguments
        #[arg(required = true, trailing_var_arg = true)]
        command: Vec<OsString>,
    },
    /// Judge a puzzle's solver, or any program, on the cases in fixtures/NAME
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
    /// Judge every puzzle's solver, and run the tests of the workspace's crates
    Check(check::Options),
    /// Look for the smallest input that breaks a program
    Stress(stress::Options),
    /// Make an input that breaks a program as small as possible
    ///
    /// The limits and the checker are those that `judge test` would use for FILE.
    ///
    /// With --puzzle, a FILE outside the puzzle's fixtures gets the puzzle's settings instead.
    Shrink(shrink::Options),
    /// Write a test set with answers, from tiny cases to large ones
    Generate(generate::Options),
    /// Judge several programs on one folder, and print a table
    Compare(compare::Options),
    /// Answer standard input with a puzzle's slow reference solution
    Reference {
        /// The puzzle
        name: String,
    },
    /// Start a puzzle from a small working example
    ///
    /// NAME must not be taken. Letter case is ignored for that, and - counts as _.
    ///
    /// Rust's keywords, the workspace's dependencies and a few names such as `test` are refused.
    New(new::Options),
    /// Start a puzzle from what the browser extension Competitive Companion sends
    Receive(receive::Options),
    /// Turn a solver into one source file for an online judge, then compile and judge that file
    Bundle(bundle::Options),
    /// Time each solver against a plain solution, a program that only reads, and any COMMAND
    Bench(bench::Options),
}

impl Arguments {
    /// Reads the process's arguments, and exits on bad usage. It also returns warnings about
    /// arguments that probably do not mean what the user thinks.
    pub fn read() -> (Self, Vec<String>) {
        let ours = Self::command();
        let matches = ours.clone().get_matches();
        let flag = misplaced_flag(&ours, &matches)
            .map(|flag| format!("--{flag} goes to the program; for the judge, put it first"));
        let program = second_program(&matches).map(Path::display).map(|program| {
            format!(
                "{program} is an argument of the first program; to judge several, use `compare`"
            )
        });
        let arguments = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        (arguments, flag.into_iter().chain(program).collect())
    }
}

/// Finds one of our own flags after the program's name. There it is passed to the program, which
/// the user rarely means.
fn misplaced_flag<'a>(ours: &Command, matches: &'a ArgMatches) -> Option<&'a str> {
    let (name, matches) = matches.subcommand()?;
    let task = ours.find_subcommand(name)?;
    let command = task.get_positionals().find(|argument| argument.is_trailing_var_arg_set())?;
    let words = matches.get_raw(command.get_id().as_str())?;
    let mut flags = words.filter_map(|word| word.to_str()?.strip_prefix("--")?.split('=').next());
    flags.find(|&flag| task.get_arguments().any(|argument| argument.get_long() == Some(flag)))
}

/// Finds a second solution in a COMMAND. The user may expect both to be judged, but it is only an
/// argument of the first.
fn second_program(matches: &ArgMatches) -> Option<&Path> {
    let (_, matches) = matches.subcommand()?;
    let words = matches.try_get_raw("command").ok()??;
    let solutions = Vec::from_iter(words.map(Path::new).filter(|word| is_solution(word)));
    match solutions[..] {
        // An executable before a source file is its interpreter, as in `venv/bin/python sol.py`.
        [first, second, ..] if !judging::is_source(first) && judging::is_source(second) => {
            solutions.get(2).copied()
        }
        _ => solutions.get(1).copied(),
    }
}

/// Whether `file` looks like a solution: a source file, or an executable that is not on the `PATH`.
/// One that is on the `PATH` is more likely an interpreter.
fn is_solution(file: &Path) -> bool {
    let is_executable = which::which(Path::new(".").join(file)).is_ok();
    let mut installed = file.file_name().into_iter().flat_map(which::which_all).flatten();
    file.is_file() && judging::is_source(file) || is_executable && !installed.any(|it| it == file)
}
