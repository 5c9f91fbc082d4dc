//! From standard input to standard output.

use crate::lean::Rest;
use crate::{Error, Input, Output};
use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;

/// The whole `main` of a solver without flags. It runs `answer` on standard input, refuses data
/// that is left over, and reports an error in one line, with exit code 1.
pub fn run(answer: impl FnOnce(&mut Input, &mut Output) -> Result<(), Error>) -> ExitCode {
    let Err(error) = serve(io::stdin(), rest_of_stdin(), answer) else { return ExitCode::SUCCESS };
    say(&format!("error: {error}"));
    ExitCode::FAILURE
}

/// The `main` of every bundle: [`run`], but data that is left over is ignored, by
/// [`Input::finish`] too. On a judge, refusing it would turn right answers into a runtime error.
pub fn run_submission(
    answer: impl FnOnce(&mut Input, &mut Output) -> Result<(), Error>,
) -> ExitCode {
    let mut output = Output::new(io::stdout());
    let mut input = Input::reading(output.shown_before(io::stdin()));
    let result = answer(&mut input, &mut output).and(output.show().map_err(Error::Write));
    result.map_err(|error| writeln!(io::stderr(), "error: {error}")).map_or(1, |()| 0).into()
}

/// Someone who types should not have to end the file to be done.
pub(crate) fn rest_of_stdin() -> Rest {
    if io::stdin().is_terminal() { Rest::Ignored } else { Rest::Refused }
}

/// Runs `answer` as a command does. Standard output is not locked, so that a `println!` on a deep
/// stack does not wait for ever.
pub(crate) fn serve(
    source: impl Read,
    rest: Rest,
    answer: impl FnOnce(&mut Input, &mut Output) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut output = Output::new(io::stdout());
    let mut input = Input::reading(output.shown_before(source));
    input.set_rest(rest);
    let answered = answer(&mut input, &mut output).and_then(|()| input.finish());
    // Answers that came before an error still go out.
    let result = answered.and(output.show().map_err(Error::Write));
    #[cfg(not(lean_reader))]
    for title in input.titles() {
        say(&format!("note: skipped the title `{}`", crate::printable(title)));
    }
    match result {
        // Whoever read the answers has seen enough, as `head` does.
        Err(Error::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
