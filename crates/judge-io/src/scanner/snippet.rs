//! A place from which an error can be made later.

#[cfg(feature = "cli")]
use crate::cli::Surroundings;
use crate::scanner::{Scanner, Source};
use crate::{Error, Fault, InputError, Place};
use std::fmt::Display;

/// A place, with the text around it if errors are to show their line.
#[derive(Clone, Debug)]
pub(crate) struct Snippet {
    place: Place,
    #[cfg(feature = "cli")]
    surroundings: Surroundings,
}

impl Scanner<Source<'_>> {
    #[inline]
    pub(crate) fn snippet(&mut self) -> Snippet {
        Snippet {
            place: self.place(),
            #[cfg(feature = "cli")]
            surroundings: Surroundings::of(self),
        }
    }
}

impl Snippet {
    #[cold]
    pub fn error(&self, fault: Fault, found: impl Display, expected: impl Display) -> Error {
        self.input_error(fault, found, expected).into()
    }

    /// The error for a cell called `name` that occurs here for the second time.
    pub fn repeats(&self, first: &Snippet, name: &str) -> Error {
        let mut error = self.input_error(Fault::Repeated, format!("a second {name}"), "only one");
        error.first = Some(Box::new(first.input_error(Fault::Repeated, name, "")));
        error.into()
    }

    fn input_error(&self, fault: Fault, found: impl Display, expected: impl Display) -> InputError {
        InputError {
            #[cfg(feature = "cli")]
            excerpt: Some(self.surroundings.excerpt()),
            ..InputError::new(fault, self.place, found, expected)
        }
    }
}
