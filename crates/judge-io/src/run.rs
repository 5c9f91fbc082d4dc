//! From standard input to standard output.

use crate::{Error, Input, Output};
use std::io::{self, Write};
use std::process::ExitCode;

/// The whole `main` of a solver without flags. It runs `answer` on standard input, refuses data
/// that is left over, and reports an error in one line, with exit code 1.
///
/// A bundle ignores what is left over. On a judge, refusing that would turn right answers into a
/// runtime error.
pub fn run(answer: impl FnOnce(&mut Input, &mut Output) -> Result<(), Error>) -> ExitCode {
    // Standard output is not locked, because a `println!` on the thread of `deep_stack` would then
    // wait for ever.
    let output = Output::new(io::stdout());
    let mut input = Input::new(output.flushed_before(io::stdin()));
    #[cfg(not(bundled))]
    input.ignore_leftover_at_terminal();
    let Err(error) = serve(input, output, answer) else { return ExitCode::SUCCESS };
    say(&format!("error: {error}"));
    ExitCode::FAILURE
}

impl Input<'_> {
    /// At a terminal we do not check standard input for leftover data, since that would wait for
    /// Ctrl-D.
    pub(crate) fn ignore_leftover_at_terminal(&mut self) {
        self.state.ignores_leftover = io::IsTerminal::is_terminal(&io::stdin());
    }
}

/// Runs `answer`, and then checks the end of the input and sends out the rest of the output.
pub(crate) fn serve(
    mut input: Input,
    mut output: Output,
    answer: impl FnOnce(&mut Input, &mut Output) -> Result<(), Error>,
) -> Result<(), Error> {
    let answered = answer(&mut input, &mut output).and_then(|()| input.finish());
    // Answers that came before an error still go out.
    let result = answered.and(output.flush().map_err(Error::Write));
    #[cfg(feature = "full-reader")]
    for title in input.titles() {
        say(&format!("note: skipped the title `{}`", crate::printable(title)));
    }
    match result {
        // Whoever reads the answers has seen enough, as `head` does.
        Err(Error::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
