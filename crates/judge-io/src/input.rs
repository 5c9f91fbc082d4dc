//! The reader. Its calls are in `short/` and `checked/`, a folder for each way of reading.

use crate::scanner::decode::decoded;
use crate::scanner::{Scanner, Source};
use crate::{Error, Fault};
use std::fmt::Display;
use std::io::Read;

/// A streaming reader that knows where it is. The crate's README lists the forms that it accepts.
pub struct Input<'a> {
    pub(crate) scanner: Scanner<Source<'a>>,
    pub(crate) state: State,
}

/// The state of an `Input`, apart from its scanner.
#[derive(Default)]
pub(crate) struct State {
    pub is_strict: bool,
    /// Whether someone types the input, so that looking for its end would wait for Ctrl-D.
    pub is_typed: bool,
    /// Whether `read` or another method of the short way has consumed anything. Such a solver may
    /// stop reading once it knows its answer, and checks none of the problem's limits. So `finish`
    /// then allows unread input, and `--strict` cannot validate it.
    pub has_read_short: bool,
    #[cfg(feature = "full-reader")]
    pub titles: Vec<crate::Token>,
}

impl<'a> Input<'a> {
    /// A forgiving reader of `source`, as opposed to a strict one. It has its own buffer, so
    /// `source` need not be buffered.
    pub fn new(source: impl Read + 'a) -> Self {
        Self { scanner: Scanner::new(decoded(source)), state: State::default() }
    }

    /// Whether only the judge's own format and limits should pass.
    #[inline]
    pub fn is_strict(&self) -> bool {
        self.state.is_strict
    }

    /// The error for an input that ends where `what` should stand.
    pub(crate) fn ended(&mut self, what: impl Display) -> Error {
        match self.scanner.first_line {
            0 => self.error(Fault::Empty, "the input is empty", what),
            _ => self.error(Fault::CutOff, "the input ends too soon", what),
        }
    }

    /// An error at the reader's place.
    #[cold]
    pub(crate) fn error(
        &mut self,
        fault: Fault,
        found: impl Display,
        expected: impl Display,
    ) -> Error {
        self.scanner.snippet().error(fault, found, expected)
    }
}
