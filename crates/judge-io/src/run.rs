//! From standard input to standard output.

use crate::scanner::Leftover;
use crate::{Error, Input, Output, printable};
use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;

/// The whole `main` of a solver without flags. It runs `answer` on standard input, refuses data
/// that is left over, and reports an error in one line, with exit code 1.
///
/// In a bundle it is the same as [`run_submission`].
pub fn run(answer: impl FnOnce(&mut Input, &mut Output) -> Result<(), Error>) -> ExitCode {
    report(serve(io::stdin(), leftover_of_stdin(), answer))
}

/// The `main` of a bundle. It is [`run`], except that data that is left over is ignored, by
/// [`Input::finish`] too. On a judge, refusing that would turn right answers into a runtime error.
pub fn run_submission(
    answer: impl FnOnce(&mut Input, &mut Output) -> Result<(), Error>,
) -> ExitCode {
    report(serve(io::stdin(), Leftover::Ignored, answer))
}

/// At a terminal we do not check for leftover input, since that would wait for Ctrl-D.
pub(crate) fn leftover_of_stdin() -> Leftover {
    if cfg!(bundled) || io::stdin().is_terminal() { Leftover::Ignored } else { Leftover::Refused }
}

/// Runs `answer` on `source` and standard output. Standard output is not locked, because a
/// `println!` on the thread of `deep_stack` would then wait for ever.
pub(crate) fn serve(
    source: impl Read,
    leftover: Leftover,
    answer: impl FnOnce(&mut Input, &mut Output) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut output = Output::new(io::stdout());
    let mut input = Input::new(output.flushed_before(source));
    input.scanner.leftover = leftover;
    let answered = answer(&mut input, &mut output).and_then(|()| input.finish());
    // Answers that came before an error still go out.
    let result = answered.and(output.flush().map_err(Error::Write));
    for title in input.titles() {
        say(&format!("note: skipped the title `{}`", printable(title)));
    }
    match result {
        // Whoever reads the answers has seen enough, as `head` does.
        Err(Error::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

fn report(result: Result<(), Error>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    say(&format!("error: {error}"));
    ExitCode::FAILURE
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
