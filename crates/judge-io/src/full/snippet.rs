//! The text around a place, for an error to show.

use crate::error::Excerpt;
use crate::scanner::HISTORY;
use crate::{Error, Fault, InputError, Place};
use std::fmt::{self, Display};

/// How many bytes of a line an error shows on each side of its place. One more byte is kept, to
/// tell whether the line goes on.
const WINDOW: usize = HISTORY - 1;

/// A place with the bytes around it, from which an error can be made later. Every token has one,
/// so making it must be cheap: it is a copy of fixed size, filled up with line ends.
#[derive(Clone)]
pub(super) struct Snippet {
    place: Place,
    before: [u8; HISTORY],
    after: [u8; HISTORY],
}

impl Snippet {
    /// Whether `ahead` holds all that an error here would show.
    #[inline]
    pub fn has_enough(ahead: &[u8]) -> bool {
        ahead.len() > WINDOW || ahead.iter().any(is_line_end)
    }

    #[inline]
    pub fn new(place: Place, behind: &[u8], ahead: &[u8]) -> Self {
        let ahead = &ahead[..ahead.len().min(HISTORY)];
        if let (Ok(before), Ok(after)) = (behind.try_into(), ahead.try_into()) {
            return Self { place, before, after };
        }
        let mut snippet = Self { place, before: [b'\n'; HISTORY], after: [b'\n'; HISTORY] };
        snippet.before[HISTORY - behind.len()..].copy_from_slice(behind);
        snippet.after[..ahead.len()].copy_from_slice(ahead);
        snippet
    }

    #[cold]
    pub fn error(&self, fault: Fault, found: impl Display, expected: impl Display) -> Error {
        self.input_error(fault, found, expected).into()
    }

    /// The error for a cell called `name` that occurs here for the second time.
    pub fn repeats(&self, first: &Snippet, name: &str) -> Error {
        let mut error = self.input_error(Fault::Repeated, format!("a second {name}"), "only one");
        error.first = Some((first.place, first.excerpt()));
        error.into()
    }

    fn input_error(&self, fault: Fault, found: impl Display, expected: impl Display) -> InputError {
        let mut error = InputError::new(fault, self.place, found, expected);
        error.excerpt = Some(self.excerpt());
        error
    }

    fn excerpt(&self) -> Excerpt {
        let before = self.before.rsplit(is_line_end).next().unwrap_or_default();
        let after = self.after.split(is_line_end).next().unwrap_or_default();
        let window = |bytes: &[u8], join: fn(&str) -> String| {
            let text = String::from_utf8_lossy(bytes);
            if bytes.len() > WINDOW { join(&text) } else { text.into_owned() }
        };
        Excerpt {
            before: window(before, |text| format!("[…]{}", text.trim_start_matches('\u{fffd}'))),
            after: window(after, |text| format!("{}[…]", text.trim_end_matches('\u{fffd}'))),
        }
    }
}

impl fmt::Debug for Snippet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&self.place, f)
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
