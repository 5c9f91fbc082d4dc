//! From standard input to standard output.

use crate::{Error, Input, Output};
use std::io::{self, Write};
use std::process::ExitCode;

/// The whole `main` of a solver without flags. It runs `answer` on standard input, calls
/// [`Input::finish`], and reports an error in one line, with exit code 1.
pub fn run(answer: impl FnOnce(&mut Input, &mut Output) -> Result<(), Error>) -> ExitCode {
    let output = standard_output();
    let mut input = Input::new(output.flushed_before(io::stdin()));
    #[cfg(not(bundled))]
    input.note_terminal();
    let Err(error) = serve(&mut input, output, answer) else { return ExitCode::SUCCESS };
    say(&format!("error: {error}"));
    ExitCode::FAILURE
}

/// Standard output, with a buffer if `judge` has read the solver's source and found that to be
/// safe. It sets the environment variable `JUDGE_IO_BUFFER` when it runs the solver, and the `cfg`
/// option `judge_io_buffer` when it bundles it.
pub(crate) fn standard_output() -> Output<'static> {
    Output::standard(match cfg!(bundled) {
        true => cfg!(judge_io_buffer),
        false => std::env::var_os("JUDGE_IO_BUFFER").is_some(),
    })
}

impl Input<'_> {
    /// For a reader of standard input, notes whether that is a terminal.
    pub(crate) fn note_terminal(&mut self) {
        self.state.is_typed = io::IsTerminal::is_terminal(&io::stdin());
    }
}

/// Runs `answer`, and then checks the end of the input and sends out the rest of the output.
pub(crate) fn serve(
    input: &mut Input,
    mut output: Output,
    answer: impl FnOnce(&mut Input, &mut Output) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut answered = answer(input, &mut output);
    // A solver that has not touched `input` needs none of it, or reads standard input by itself.
    #[cfg(not(bundled))]
    if answered.is_ok() && input.scanner.has_begun() {
        answered = input.finish();
    }
    // Answers that came before an error still go out.
    let result = answered.and(output.flush().map_err(Error::Write));
    #[cfg(feature = "full-reader")]
    for title in input.titles() {
        say(&format!("note: skipped the title `{}`", crate::printable(title)));
    }
    match result {
        // A closed pipe is not an error: the program that reads the answers, such as `head`, has
        // seen enough.
        Err(Error::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
