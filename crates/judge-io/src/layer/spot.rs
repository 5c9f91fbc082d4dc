//! The text around a place, for an error to show.

use crate::lean::HISTORY;
use crate::{Error, Fault, Place, printable};
use std::fmt::{self, Display};

/// How many bytes of a line an error shows on each side of its place. One more tells whether the
/// line goes on.
const WINDOW: usize = HISTORY - 1;

/// The text of a line on either side of a place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub before: String,
    pub after: String,
}

/// What a report draws of an error.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scene {
    pub found: String,
    pub expected: String,
    pub notes: Vec<String>,
    pub here: Excerpt,
    /// Where a repeated cell first occurred.
    pub first: Option<(Place, Excerpt)>,
}

/// A place that an error may yet be found at. Every token has one, so it is only a copy of the
/// bytes nearby, with line ends where there are none.
#[derive(Clone)]
pub(super) struct Spot {
    place: Place,
    before: [u8; HISTORY],
    after: [u8; HISTORY],
}

impl Spot {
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
        let mut spot = Self { place, before: [b'\n'; HISTORY], after: [b'\n'; HISTORY] };
        spot.before[HISTORY - behind.len()..].copy_from_slice(behind);
        spot.after[..ahead.len()].copy_from_slice(ahead);
        spot
    }

    #[cold]
    pub fn error(&self, fault: Fault, found: impl Display, expected: impl Display) -> Error {
        self.error_after(None, fault, found.to_string(), format!("expected {expected}"))
    }

    /// The error for a second `name` here.
    pub fn repeats(&self, first: &Spot, name: &str) -> Error {
        let found = format!("a second {name}");
        self.error_after(Some(first), Fault::Repeated, found, "expected only one".into())
    }

    fn error_after(
        &self,
        first: Option<&Spot>,
        fault: Fault,
        found: String,
        expected: String,
    ) -> Error {
        let mut message = format!("{}: {found}; {expected}", self.place);
        message.extend(first.map(|first| format!("; the first is at {}", first.place)));
        let first = first.map(|first| (first.place, first.excerpt()));
        let scene = Scene { found, expected, notes: Vec::new(), here: self.excerpt(), first };
        self.place.error(fault, printable(&message), scene)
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

impl fmt::Debug for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&self.place, f)
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
