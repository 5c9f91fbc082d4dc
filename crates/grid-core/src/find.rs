//! Finding the cells that hold some marker, in two dimensions or three.

use crate::Pos;
use crate::bits::pack;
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

/// The indices of the `cells` that equal `marker`, in order.
#[inline]
pub(crate) fn indices_of<'a, T: PartialEq>(
    cells: &'a [T],
    marker: &'a T,
) -> impl Iterator<Item = usize> + 'a {
    // Comparing 64 cells into the bits of a word lets the compiler use vector instructions.
    let mut chunks = cells.chunks(64).enumerate();
    let (mut start, mut matches) = (0, 0_u64);
    std::iter::from_fn(move || {
        while matches == 0 {
            let (number, chunk) = chunks.next()?;
            (start, matches) = (number * 64, pack(chunk, &mut |cell| cell == marker));
        }
        let index = start + matches.trailing_zeros() as usize;
        matches &= matches - 1;
        Some(index)
    })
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
