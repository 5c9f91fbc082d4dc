//! Where a cell is.

use crate::Offset;
use std::fmt;
use std::ops::{Add, AddAssign, Sub, SubAssign};

/// A cell's place, counted from 0 at the top left. Positions sort in reading order.
///
/// ```
/// use grid_core::{Offset, Pos};
/// // a . .
/// // . . b
/// let (a, b) = (Pos::new(0, 0), Pos::new(1, 2));
/// assert_eq!(b - a, Offset::new(1, 2));
/// assert_eq!((a.manhattan(b), a.chebyshev(b)), (3, 2));
/// ```
///
/// # Panics
/// Adding or subtracting an [`Offset`] panics if the row or the column would become negative. Where
/// that can happen, use [`Grid::get_at`](crate::Grid::get_at) or [`Grid::step`](crate::Grid::step).
/// Any arithmetic panics on overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// Grows downwards.
    pub row: usize,
    /// Grows to the right.
    pub col: usize,
}

impl Pos {
    /// The cell in `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The number of orthogonal steps to `other`.
    ///
    /// # Panics
    /// If the sum overflows.
    #[inline]
    pub fn manhattan(self, other: Self) -> usize {
        let rows = self.row.abs_diff(other.row);
        rows.checked_add(self.col.abs_diff(other.col)).expect("the distance overflows")
    }

    /// The number of king's steps to `other`.
    #[inline]
    pub fn chebyshev(self, other: Self) -> usize {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col))
    }
}

/// The pair is `(row, col)`.
impl From<(usize, usize)> for Pos {
    #[inline]
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl Add<Offset> for Pos {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn add(self, offset: Offset) -> Self {
        match (self.row.checked_add_signed(offset.rows), self.col.checked_add_signed(offset.cols)) {
            (Some(row), Some(col)) => Self { row, col },
            _ => panic!(
                "{self} + {offset:?} is not a position; \
                 `grid.get_at(pos, offset)` and `grid.step(pos, offset)` give `None` there"
            ),
        }
    }
}

impl Sub<Offset> for Pos {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn sub(self, offset: Offset) -> Self {
        self.add(offset.reverse())
    }
}

impl AddAssign<Offset> for Pos {
    #[inline]
    #[track_caller]
    fn add_assign(&mut self, offset: Offset) {
        *self = *self + offset;
    }
}

impl SubAssign<Offset> for Pos {
    #[inline]
    #[track_caller]
    fn sub_assign(&mut self, offset: Offset) {
        *self = *self - offset;
    }
}

/// The offset that leads from the right operand to the left.
impl Sub for Pos {
    type Output = Offset;

    fn sub(self, from: Self) -> Offset {
        let difference = |to: usize, from: usize| {
            isize::try_from(to as i128 - from as i128).expect("the offset overflows")
        };
        Offset::new(difference(self.row, from.row), difference(self.col, from.col))
    }
}

/// Writes `(row, col)`.
impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}
