//! The tool behind the justfile's recipes. It runs programs, and has no code for any one puzzle.
//!
//! Each module uses only those below it in this list:
//!
//! - [`arguments`] reads the command line, and [`commands`] has a file or folder for each command.
//! - [`bundler`] folds a solver into one file.
//! - [`stress`] looks for failing inputs, and makes them small.
//! - [`grading`] judges a program on cases that have answers.
//! - [`workspace`] knows the puzzles, builds them, and makes new ones.
//! - [`syntax`] reads and edits Rust source, and [`run`] runs a program within limits.
//! - [`show`] makes text safe for a terminal.

/// Like `println!`, but it returns its error, so that a closed pipe does not cause a panic.
macro_rules! say {
    ($($text:tt)*) => { std::io::Write::write_fmt(&mut std::io::stdout(), format_args!("{}\n", format_args!($($text)*))) };
}

mod arguments;
mod bundler;
mod commands;
mod grading;
mod run;
mod show;
mod stress;
mod syntax;
mod workspace;

use arguments::{Arguments, Task};
use commands::UsageError;
use std::io;
use std::process::ExitCode;
use workspace::Workspace;

fn main() -> ExitCode {
    // This comes first, because a launcher's own memory can count towards that of the programs that
    // it starts.
    if let Some(code) = run::serve_if_launcher() {
        return code;
    }
    forget_own_package();
    let (arguments, notes) = Arguments::read();
    let code = exit_code(perform(arguments));
    // The warnings are printed last, so that a long report does not scroll them away.
    notes.iter().for_each(judge_io::cli::note);
    code
}

/// Removes the variables in which `cargo run` describes this tool's package. A compiler would inherit
/// them, and accept an `env!("CARGO_PKG_NAME")` that fails on a real judge.
#[allow(unsafe_code)]
fn forget_own_package() {
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            // SAFETY: no other thread has been started yet.
            unsafe { std::env::remove_var(&name) };
        }
    }
}

fn exit_code(result: anyhow::Result<bool>) -> ExitCode {
    match result {
        _ if run::interrupted() => ExitCode::from(130),
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::FAILURE,
        Err(error) => {
            show::error(&error);
            ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
        }
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Does the task, and returns whether everything passed.
fn perform(Arguments { workspace: dir, task }: Arguments) -> anyhow::Result<bool> {
    use commands::{bench, bundle, check, compare, fixtures, generate};
    use commands::{new, receive, reference, shrink, stress, test};
    let workspace = || Workspace::around(&dir);
    match task {
        Task::Test { dir, only, options, command } => test::judge(&dir, &only, &options, &command),
        Task::Fixtures { name, only, options, command } => {
            let outcomes =
                fixtures::judge_puzzles(&workspace()?, name.as_deref(), &only, &options, &command)?;
            Ok(outcomes.iter().all(|outcome| outcome.passed))
        }
        Task::Check(options) => check::check(&workspace()?, &options),
        Task::Stress(options) => stress::stress(workspace, &options),
        Task::Shrink(options) => shrink::shrink(workspace, &options),
        Task::Compare(options) => compare::compare(workspace, &options),
        Task::Generate(options) => generate::generate(workspace, &options).map(|()| true),
        Task::Reference { name } => {
            reference::answer_by_reference(&workspace()?, &name).map(|()| true)
        }
        Task::New(options) => new::create(&workspace()?, &options).map(|()| true),
        Task::Receive(options) => receive::receive(Workspace::find(&dir)?.as_ref(), &options),
        Task::Bundle(options) => bundle::bundle(&workspace()?, &options),
        Task::Bench(options) => bench::bench(&workspace()?, &options),
    }
}
