//! The result of looking for the one cell that holds a marker, in two dimensions or three.

use crate::Pos;
use std::fmt;

/// Why [`Grid::find_unique`](crate::Grid::find_unique) has no single answer. For a
/// [`Grid3`](crate::Grid3), `P` is [`Pos3`](crate::Pos3).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkerError<P = Pos> {
    /// No cell holds the marker.
    Missing,
    /// Several cells hold the marker, and these are the first two.
    Repeated(P, P),
}

/// The one position that was `found`.
pub(crate) fn unique<P>(mut found: impl Iterator<Item = P>) -> Result<P, MarkerError<P>> {
    let first = found.next().ok_or(MarkerError::Missing)?;
    match found.next() {
        None => Ok(first),
        Some(second) => Err(MarkerError::Repeated(first, second)),
    }
}

impl<P: fmt::Display> fmt::Display for MarkerError<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => f.write_str("the marker is missing"),
            Self::Repeated(first, second) => write!(f, "the marker is at {first} and at {second}"),
        }
    }
}

impl<P: fmt::Debug + fmt::Display> std::error::Error for MarkerError<P> {}
