//! What can go wrong, and where.

use crate::printable;
use grid_core::search::CountError;
use grid_core::{MarkerError, ParseError, ParseFault};
use std::fmt::{self, Display};
use std::{char, io, num};

/// Why a solver stopped early.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed.
    Input(Box<InputError>),
    /// The input could not be read.
    Read(io::Error),
    /// An answer could not be written. `?` on an [`io::Error`] gives this if the error came from an
    /// [`Output`](crate::Output) or a closed pipe.
    Write(io::Error),
    /// The command line asks for something impossible.
    Usage(String),
    /// A call of `grid-core` failed for a reason that has no line and column, such as a missing
    /// marker. `?` on a [`MarkerError`] or a [`CountError`] gives this.
    Grid(String),
    /// The solver's own code failed. `?` gives this for a `&str`, a `String`, `std`'s errors from
    /// parsing and from converting numbers, and any other [`io::Error`].
    Other(String),
}

/// A line and column of the input, counted from 1 as in an editor.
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

/// Malformed input: its place and cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    pub(crate) fault: Fault,
    pub(crate) place: Place,
    // These texts may quote the input, so they go through `printable` before they are shown.
    pub(crate) found: String,
    pub(crate) expected: String,
    pub(crate) notes: Vec<String>,
    /// The line around the place.
    #[cfg(feature = "cli")]
    pub(crate) excerpt: Option<crate::cli::Excerpt>,
    /// The first occurrence of a repeated cell.
    pub(crate) first: Option<Box<InputError>>,
}

impl InputError {
    #[cold]
    pub(crate) fn new(
        fault: Fault,
        place: Place,
        found: impl Display,
        expected: impl Display,
    ) -> Self {
        Self {
            fault,
            place,
            found: found.to_string(),
            expected: expected.to_string(),
            notes: Vec::new(),
            #[cfg(feature = "cli")]
            excerpt: None,
            first: None,
        }
    }

    /// The kind of error.
    pub fn fault(&self) -> Fault {
        self.fault
    }

    /// Where it is.
    pub fn place(&self) -> Place {
        self.place
    }

    /// For [`Fault::Repeated`], where the cell first occurred.
    pub fn first_place(&self) -> Option<Place> {
        self.first.as_ref().map(|first| first.place)
    }
}

impl Error {
    /// Adds a note, such as `in maze 3`, to an error in the input. Other kinds of error are
    /// returned unchanged.
    #[cold]
    #[must_use]
    pub fn note(mut self, note: impl Display) -> Self {
        if let Self::Input(error) = &mut self {
            error.notes.push(note.to_string());
        }
        self
    }
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::Input(Box::new(error))
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let inner = error.get_ref().and_then(|inner| inner.downcast_ref::<io::Error>());
        let is_marked = inner.is_some_and(|inner| inner.kind() == error.kind());
        match is_marked || error.kind() == io::ErrorKind::BrokenPipe {
            true => Self::Write(error),
            false => Self::Other(error.to_string()),
        }
    }
}

/// Marks an error of an [`Output`](crate::Output), so that `?` can tell it from an error about some
/// other file. The mark is a second error of the same kind around it, which prints the same.
pub(crate) fn from_output(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), error)
}

macro_rules! convert_to_other {
    ($($Source:ty),*) => {$(
        impl From<$Source> for Error {
            fn from(error: $Source) -> Self {
                Self::Other(error.to_string())
            }
        }
    )*};
}

convert_to_other!(&str, String, std::convert::Infallible, std::str::ParseBoolError);
convert_to_other!(num::ParseIntError, num::ParseFloatError, num::TryFromIntError);
convert_to_other!(char::ParseCharError, char::CharTryFromError, char::TryFromCharError);

/// Gives an [`Error::Input`], whose place counts from the start of the text that was parsed.
impl From<ParseError> for Error {
    fn from(error: ParseError) -> Self {
        let (fault, expected) = match error.fault {
            ParseFault::Empty => (Fault::Empty, "a grid"),
            ParseFault::UnknownCell(_) => (Fault::UnknownCell, "a cell"),
            ParseFault::UnknownDirection(_) => (Fault::UnknownCell, "a direction"),
            ParseFault::Ragged { expected, found } => {
                let fault = if found < expected { Fault::ShortRow } else { Fault::LongRow };
                (fault, "rows of one length")
            }
            _ => (Fault::Layout, "rows that are laid out alike"),
        };
        let place = Place { line: error.line as u64, column: error.column as u64 };
        Self::from(InputError::new(fault, place, error.fault, expected))
            .note("the place counts from the start of the text that was parsed")
    }
}

impl<P: Display> From<MarkerError<P>> for Error {
    fn from(error: MarkerError<P>) -> Self {
        Self::Grid(error.to_string())
    }
}

impl From<CountError> for Error {
    fn from(error: CountError) -> Self {
        Self::Grid(error.to_string())
    }
}

/// Writes `line 3, column 7`.
impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Writes one line: the place, what was found, what was expected and the notes.
impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut line = format!("{}: {}; expected {}", self.place, self.found, self.expected);
        line.extend(self.first_place().map(|first| format!("; the first is at {first}")));
        line.extend(self.notes.iter().map(|note| format!("; {note}")));
        f.write_str(&printable(&line))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
            Self::Read(error) => write!(f, "cannot read the input: {error}"),
            Self::Write(error) => write!(f, "cannot write the output: {error}"),
            Self::Usage(message) | Self::Grid(message) | Self::Other(message) => {
                f.write_str(&printable(message))
            }
        }
    }
}

impl std::error::Error for InputError {}

impl std::error::Error for Error {}
