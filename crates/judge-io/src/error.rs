//! What can go wrong, and where.

use std::{fmt, io};

/// Why a solver stopped early.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed.
    Input(Box<InputError>),
    /// The input could not be read.
    Read(io::Error),
    /// An answer could not be written. `?` on an [`io::Error`] gives this.
    Write(io::Error),
    /// The command line asks for something impossible.
    Usage(String),
}

/// A place in the input, as an editor counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The character within the line, from 1.
    pub column: u64,
}

/// The kind of an [`InputError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// There is no data at all.
    Empty,
    /// The input ends too soon.
    CutOff,
    /// Something else stands where a number should.
    NotANumber,
    /// A number is outside its limits.
    OutOfRange,
    /// A row has too few cells.
    ShortRow,
    /// A row has too many cells.
    LongRow,
    /// A character is not in the alphabet.
    UnknownCell,
    /// A cell that must occur once does not occur.
    Missing,
    /// A cell that must occur once occurs again.
    Repeated,
    /// There is more data than the header promised.
    Extra,
    /// Blanks or line ends are not where they must be.
    Layout,
    /// A puzzle's own rule is broken: see [`Token::refuse`](crate::Token::refuse).
    Rule,
}

/// A place, and the text of its line on either side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub place: Place,
    pub before: String,
    pub after: String,
}

/// Malformed input: its place and cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    pub(crate) fault: Fault,
    pub(crate) spot: Spot,
    pub(crate) found: String,
    pub(crate) expected: String,
    pub(crate) first: Option<Spot>,
    pub(crate) notes: Vec<String>,
}

impl InputError {
    /// The kind of error.
    pub fn fault(&self) -> Fault {
        self.fault
    }

    /// Where it is.
    pub fn place(&self) -> Place {
        self.spot.place
    }

    /// For [`Fault::Repeated`], where the cell first occurred.
    pub fn first_place(&self) -> Option<Place> {
        self.first.as_ref().map(|spot| spot.place)
    }
}

impl Spot {
    #[cold]
    pub fn error(
        self,
        fault: Fault,
        found: impl fmt::Display,
        expected: impl fmt::Display,
    ) -> Error {
        let (found, expected) = (found.to_string(), format!("expected {expected}"));
        let notes = Vec::new();
        Error::Input(Box::new(InputError {
            fault,
            spot: self,
            found,
            expected,
            first: None,
            notes,
        }))
    }
}

impl Error {
    /// Adds a note, such as `in maze 3`, to an error in the input. Others stay as they are.
    #[cold]
    #[must_use]
    pub fn note(mut self, note: impl fmt::Display) -> Self {
        if let Self::Input(error) = &mut self {
            error.notes.push(note.to_string());
        }
        self
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

/// Writes `line 3, column 7`.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// One line: the place, what was found, what was expected and the notes.
impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = format!("{}: {}; {}", self.spot.place, self.found, self.expected);
        line.extend(self.first.iter().map(|first| format!("; the first is at {}", first.place)));
        line.extend(self.notes.iter().map(|note| format!("; {note}")));
        f.write_str(&printable(&line))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(error) => fmt::Display::fmt(error, f),
            Self::Read(error) => write!(f, "cannot read the input: {error}"),
            Self::Write(error) => write!(f, "cannot write the output: {error}"),
            Self::Usage(message) => f.write_str(&printable(message)),
        }
    }
}

impl std::error::Error for InputError {}

impl std::error::Error for Error {}

/// `text` with control and invisible characters escaped, so that it is safe to show in a terminal.
///
/// ```
/// assert_eq!(judge_io::printable("样例\t\x1b[2J"), r"样例\t\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for symbol in text.chars() {
        match symbol {
            '\\' | '\'' | '"' => shown.push(symbol),
            _ => shown.extend(symbol.escape_debug()),
        }
    }
    shown
}
