//! The text around a place, for an error to show.

use crate::scanner::{HISTORY, Scanner, Source};

/// How many bytes of a line an error shows on each side of its place. One more byte is kept, to
/// tell whether the line goes on.
const WINDOW: usize = HISTORY - 1;

/// The text of a line on either side of a place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub before: String,
    pub after: String,
}

/// The bytes before and after a place in the input. Every `Token` stores them in case of a later
/// error, so copying them must be cheap. They are arrays of fixed size, padded with line ends.
#[derive(Clone, Debug)]
pub(crate) struct Surroundings {
    before: [u8; HISTORY],
    after: [u8; HISTORY],
}

impl Surroundings {
    /// Copies the bytes around the scanner's place. It reads more input if necessary, so that an
    /// error message does not depend on where one read happened to end.
    #[inline]
    pub fn of(scanner: &mut Scanner<Source>) -> Self {
        let is_enough = |ahead: &[u8]| ahead.len() > WINDOW || ahead.iter().any(is_line_end);
        // A failed read only shortens the excerpt. The next read reports the failure.
        while !is_enough(scanner.ahead()) && scanner.fill().unwrap_or(false) {}
        let (behind, ahead) = (scanner.behind(), scanner.ahead());
        let ahead = &ahead[..ahead.len().min(HISTORY)];
        if let (Ok(before), Ok(after)) = (behind.try_into(), ahead.try_into()) {
            return Self { before, after };
        }
        let mut padded = Self { before: [b'\n'; HISTORY], after: [b'\n'; HISTORY] };
        padded.before[HISTORY - behind.len()..].copy_from_slice(behind);
        padded.after[..ahead.len()].copy_from_slice(ahead);
        padded
    }

    pub fn excerpt(&self) -> Excerpt {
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

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
