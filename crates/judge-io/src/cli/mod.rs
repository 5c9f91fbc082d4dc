//! The command line that every solver shares: `[FILE]`, `--strict`, `--help` and `--version`.
//!
//! ```no_run
//! use judge_io::cli::Program;
//! # fn main() -> std::process::ExitCode {
//! let mut times = 1;
//! Program::new("repeat", "0.1.0", "Repeats a word.\n\nOptions:\n      --times N  how often\n")
//!     .flags(|flag| match flag.name() {
//!         "times" => flag.number(1..=9).map(|number| times = number),
//!         _ => Err(flag.unknown()),
//!     })
//!     .run(|input, output| output.line(input.word("a word")?.text().repeat(times)))
//! # }
//! ```

mod excerpt;
mod flag;
mod report;
mod views;

pub(crate) use excerpt::{Excerpt, Surroundings};
pub use flag::Flag;
pub use views::{Views, drawn};

use crate::run::{say, serve, standard_output};
use crate::{Error, Input, Output, printable};
use lexopt::Arg;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const SHARED_HELP: &str = "      --strict         accept only the judge's own format and limits
  -h, --help           print this help
  -V, --version        print the version

With no FILE, or -, standard input is read.
Exit code: 0 answered, 1 bad or unreadable input, 2 bad usage, 3 --strict cannot tell.";

/// A solver's command.
#[must_use = "nothing happens until `run`"]
pub struct Program {
    name: &'static str,
    version: &'static str,
    help: &'static str,
    request: Option<Result<Request, Error>>,
}

enum Request {
    Print(String),
    Solve { file: Option<PathBuf>, is_strict: bool },
}

impl Program {
    /// A command whose `help` ends with the list of its own options. The shared ones follow it.
    pub fn new(name: &'static str, version: &'static str, help: &'static str) -> Self {
        Self { name, version, help, request: None }
    }

    /// Reads the command line, and gives `take` each `--flag` that is not a shared one.
    pub fn flags(self, take: impl FnMut(&mut Flag) -> Result<(), Error>) -> Self {
        Self { request: Some(self.parse(take)), ..self }
    }

    /// Declares a file that an option will write, so that `run` gives a usage error if it is the
    /// input file. Call this after [`flags`](Self::flags).
    pub fn writing(mut self, written: Option<&Path>) -> Self {
        if let (Some(Ok(Request::Solve { file, .. })), Some(written)) = (&self.request, written) {
            let input = fs::canonicalize(file.as_deref().unwrap_or(Path::new("/dev/stdin")));
            if input
                .is_ok_and(|input| input.is_file() && fs::canonicalize(written).ok() == Some(input))
            {
                let refusal =
                    format!("{} is the input, and would be overwritten", written.display());
                self.request = Some(Err(Error::Usage(refusal)));
            }
        }
        self
    }

    /// Runs `answer` on the input, calls [`Input::finish`], and reports any error.
    pub fn run(
        mut self,
        answer: impl FnOnce(&mut Input, &mut Output) -> Result<(), Error>,
    ) -> ExitCode {
        let request = self.request.take().unwrap_or_else(|| self.parse(|flag| Err(flag.unknown())));
        let mut source = "<stdin>".to_owned();
        let result = request.and_then(|request| match request {
            Request::Print(text) => {
                serve(&mut Input::new(io::empty()), standard_output(), |_, out| out.line(text))?;
                Ok(ExitCode::SUCCESS)
            }
            Request::Solve { file, is_strict } => {
                if let Some(path) = &file {
                    source = printable(&path.to_string_lossy());
                }
                solve(file.as_deref(), is_strict, answer)
            }
        });
        let error = match result {
            Ok(code) => return code,
            Err(error) => error,
        };
        let coloured = wants_colour(&io::stderr());
        say(&report::Report { program: self.name, source: &source, coloured }.render(&error));
        ExitCode::from(if matches!(error, Error::Usage(_)) { 2 } else { 1 })
    }

    fn parse(
        &self,
        mut take: impl FnMut(&mut Flag) -> Result<(), Error>,
    ) -> Result<Request, Error> {
        let mut parser = lexopt::Parser::from_env();
        let mut file = None;
        let mut is_strict = false;
        while let Some(argument) = parser.next().map_err(flag::usage)? {
            match argument {
                Arg::Short('h') | Arg::Long("help") => {
                    return Ok(Request::Print(format!("{}{SHARED_HELP}", self.help)));
                }
                Arg::Short('V') | Arg::Long("version") => {
                    return Ok(Request::Print(format!("{} {}", self.name, self.version)));
                }
                Arg::Long("strict") => is_strict = true,
                Arg::Long(name) => take(&mut Flag { name: name.to_owned(), parser: &mut parser })?,
                Arg::Value(path) if file.is_none() => file = Some(path),
                _ => return Err(flag::usage(argument.unexpected())),
            }
        }
        Ok(Request::Solve { file: file.filter(|path| path != "-").map(PathBuf::from), is_strict })
    }
}

/// Runs `answer` on `file`, or on standard input if there is none.
fn solve(
    file: Option<&Path>,
    is_strict: bool,
    answer: impl FnOnce(&mut Input, &mut Output) -> Result<(), Error>,
) -> Result<ExitCode, Error> {
    let reader: Box<dyn Read> = match file {
        Some(path) => Box::new(File::open(path).map_err(Error::Read)?),
        None => Box::new(io::stdin()),
    };
    let output = standard_output();
    let reader = output.flushed_before(reader);
    let mut input = if is_strict { Input::strict(reader) } else { Input::new(reader) };
    if file.is_none() {
        input.note_terminal();
    }
    serve(&mut input, output, answer)?;
    // A solver that has read nothing through `input` has checked nothing either.
    if is_strict && (input.state.has_read_short || input.scanner.first_line == 0) {
        note(
            "--strict cannot validate this input, since the solver does not read it all the checked way",
        );
        return Ok(ExitCode::from(3));
    }
    Ok(ExitCode::SUCCESS)
}

/// Whether `stream` is a terminal that takes colour, and `NO_COLOR` does not forbid it.
pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Writes `note: MESSAGE` to standard error.
pub fn note(message: impl std::fmt::Display) {
    say(&format!("note: {}", printable(&message.to_string())));
}

/// Writes `contents` to the file at `path`. An error's message includes the path.
pub fn write_file(path: &Path, contents: &str) -> Result<(), Error> {
    fs::write(path, contents).map_err(|error| {
        Error::Write(io::Error::other(format!("{}: {error}", printable(&path.to_string_lossy()))))
    })
}
