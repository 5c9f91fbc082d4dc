//! From standard input to standard output.

use crate::{Error, Input, Output};
use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;

/// The whole `main` of a solver without flags, and of every bundle. It runs `answer` on standard
/// input, refuses data that is left over, and reports an error in one line, with exit code 1.
pub fn run(answer: impl FnOnce(&mut Input, &mut Output) -> Result<(), Error>) -> ExitCode {
    let source = Box::new(io::stdin().lock());
    match connect(source, io::stdin().is_terminal(), false, answer) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            say(&format!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}

pub(crate) fn connect(
    source: Box<dyn Read>,
    typed: bool,
    strict: bool,
    answer: impl FnOnce(&mut Input, &mut Output) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut output = Output::new(io::stdout().lock());
    let mut input = Input { typed, strict, ..Input::new(output.shown_before(source)) };
    let answered = answer(&mut input, &mut output).and_then(|()| input.finish());
    // Answers that came before an error still go out.
    let flushed = output.flush();
    for title in input.titles() {
        say(&format!("note: skipped the title `{}`", crate::printable(title)));
    }
    match answered.and(flushed.map_err(Error::Write)) {
        // Whoever read the answers has seen enough, as `head` does.
        Err(Error::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
