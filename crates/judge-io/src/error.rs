//! What can go wrong, and where.

#[cfg(not(lean_reader))]
use crate::layer::Scene;
use crate::printable;
use std::fmt::{self, Display};
use std::io;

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

/// Malformed input: its place and cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    fault: Fault,
    place: Place,
    /// Its one line, safe to show.
    message: String,
    #[cfg(not(lean_reader))]
    scene: Scene,
}

impl InputError {
    /// The kind of error.
    pub fn fault(&self) -> Fault {
        self.fault
    }

    /// Where it is.
    pub fn place(&self) -> Place {
        self.place
    }

    /// For [`Fault::Repeated`], where the cell first occurred.
    #[cfg(not(lean_reader))]
    pub fn first_place(&self) -> Option<Place> {
        self.scene.first.as_ref().map(|first| first.0)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn scene(&self) -> &Scene {
        &self.scene
    }
}

impl Place {
    /// An error of the core, which names the cause by its fault. Sentences are the layer's.
    #[cfg(any(lean_reader, test))]
    #[cold]
    pub(crate) fn expected(self, fault: Fault, what: impl Display) -> Error {
        let Self { line, column } = self;
        let message = format!("line {line}, column {column}: {fault:?}; expected {what}");
        #[cfg(not(lean_reader))]
        return self.error(fault, message, Scene::default());
        #[cfg(lean_reader)]
        Error::Input(Box::new(InputError { fault, place: self, message }))
    }

    #[cfg(not(lean_reader))]
    pub(crate) fn error(self, fault: Fault, message: String, scene: Scene) -> Error {
        Error::Input(Box::new(InputError { fault, place: self, message, scene }))
    }
}

impl Error {
    /// Adds a note, such as `in maze 3`, to an error in the input. Others stay as they are.
    #[cold]
    #[must_use]
    pub fn note(mut self, note: impl Display) -> Self {
        if let Self::Input(error) = &mut self {
            error.message += &printable(&format!("; {note}"));
            #[cfg(not(lean_reader))]
            error.scene.notes.push(note.to_string());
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
impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// One line: the place, what was found, what was expected and the notes.
impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        #[cfg(not(lean_reader))]
        match self {
            Self::Input(error) => error.fmt(f),
            Self::Read(error) => write!(f, "cannot read the input: {error}"),
            Self::Write(error) => write!(f, "cannot write the output: {error}"),
            Self::Usage(message) => f.write_str(&printable(message)),
        }
        #[cfg(lean_reader)]
        match self {
            Self::Input(error) => error.message.fmt(f),
            Self::Read(error) | Self::Write(error) => error.fmt(f),
            Self::Usage(message) => message.fmt(f),
        }
    }
}

impl std::error::Error for InputError {}

impl std::error::Error for Error {}
