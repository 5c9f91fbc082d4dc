//! Finding the cells of a grid that hold some marker.

use crate::bits::{ones, pack};
use crate::{Grid, Pos};
use std::fmt;

/// Why [`Grid::find_unique`] has no single answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkerError {
    /// No cell holds the marker.
    Missing,
    /// Several cells hold the marker, and these are the first two.
    Repeated(Pos, Pos),
}

impl<T: PartialEq> Grid<T> {
    /// The positions that hold `marker`, in reading order.
    ///
    /// # Cost
    /// Time is linear in the cells.
    pub fn find_all<'a>(&'a self, marker: &'a T) -> impl Iterator<Item = Pos> + 'a {
        // Comparing 64 cells into the bits of a word lets the compiler use vector instructions.
        self.as_slice().chunks(64).enumerate().flat_map(move |(chunk, cells)| {
            let found = pack(cells, &mut |cell| cell == marker);
            ones(found).map(move |bit| self.bounds().pos_at(chunk * 64 + bit))
        })
    }

    /// The one position that holds `marker`, or an error if there is none or more than one.
    ///
    /// # Cost
    /// Time is linear in the cells.
    pub fn find_unique(&self, marker: &T) -> Result<Pos, MarkerError> {
        let mut found = self.find_all(marker);
        let first = found.next().ok_or(MarkerError::Missing)?;
        found.next().map_or(Ok(first), |second| Err(MarkerError::Repeated(first, second)))
    }
}

impl fmt::Display for MarkerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => f.write_str("the marker is missing"),
            Self::Repeated(first, second) => write!(f, "the marker is at {first} and at {second}"),
        }
    }
}

impl std::error::Error for MarkerError {}
