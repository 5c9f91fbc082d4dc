//! The tool behind the justfile. It runs programs, and knows no puzzle.

/// Like `println!`, but it returns its error, so that a closed pipe does not cause a panic.
macro_rules! say {
    ($($text:tt)*) => { std::io::Write::write_fmt(&mut std::io::stdout(), format_args!("{}\n", format_args!($($text)*))) };
}

mod arguments;
mod bench;
mod bundle;
mod compare;
mod grade;
mod new;
mod receive;
mod run;
mod sanitizer;
mod settings;
mod show;
mod shrink;
mod stress;
mod submission;
mod suite;
mod workspace;

use arguments::{Arguments, Task, UsageError};
use std::io;
use std::process::ExitCode;
use workspace::Workspace;

fn main() -> ExitCode {
    // This comes first, because a launcher's own memory can count towards that of the programs that
    // it starts.
    if let Some(code) = run::serve_if_launcher() {
        return code;
    }
    let result = perform(Arguments::read());
    if run::interrupted() {
        return ExitCode::from(130);
    }
    match result {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => {}
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => {}
        Err(error) => {
            show::error(&error);
            if error.is::<UsageError>() {
                return ExitCode::from(2);
            }
        }
    }
    ExitCode::FAILURE
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Does the task, and returns whether everything passed.
fn perform(Arguments { workspace: dir, task }: Arguments) -> anyhow::Result<bool> {
    let workspace = || Workspace::around(&dir);
    match task {
        Task::Test { dir, only, options, command } => suite::judge(&dir, &only, &options, &command),
        Task::Fixtures { name, only, options, command } => {
            suite::judge_puzzles(&workspace()?, name.as_deref(), &only, &options, &command)
        }
        Task::Stress(options) => stress::stress(workspace, &options),
        Task::Shrink(options) => stress::shrink(workspace, &options),
        Task::Compare(options) => compare::compare(workspace, &options),
        Task::Generate(options) => stress::generate(workspace, &options).map(|()| true),
        Task::Reference { name } => {
            stress::answer_by_reference(&workspace()?, &name).map(|()| true)
        }
        Task::New(options) => new::create(&workspace()?, &options).map(|()| true),
        Task::Receive(options) => receive::receive(Workspace::find(&dir)?.as_ref(), &options),
        Task::Bundle(options) => bundle::bundle(&workspace()?, &options),
        Task::Bench(options) => bench::bench(&workspace()?, &options),
    }
}
