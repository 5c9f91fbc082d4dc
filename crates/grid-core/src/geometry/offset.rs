//! A move between two cells.

use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// A move by some rows and columns. A direction is an offset of one step.
///
/// ```
/// use grid_core::Offset;
/// //   ^
/// // < . >
/// //   v
/// let facing = Offset::from_char('^').unwrap();
/// assert_eq!(facing.turn_right(), Offset::RIGHT);
/// assert_eq!(facing.reverse() * 2 + Offset::LEFT, Offset::new(2, -1));
/// ```
///
/// # Panics
/// Arithmetic and turns panic on overflow, in release builds too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offset {
    /// Positive is down.
    pub rows: isize,
    /// Positive is right.
    pub cols: isize,
}

impl Offset {
    /// One row up.
    pub const UP: Self = Self::new(-1, 0);
    /// One column right.
    pub const RIGHT: Self = Self::new(0, 1);
    /// One row down.
    pub const DOWN: Self = Self::new(1, 0);
    /// One column left.
    pub const LEFT: Self = Self::new(0, -1);

    /// A move `rows` down and `cols` right.
    pub const fn new(rows: isize, cols: isize) -> Self {
        Self { rows, cols }
    }

    /// The direction that one of `^>v<`, `URDL` or `NESW` names. North is up.
    pub const fn from_char(symbol: char) -> Option<Self> {
        match symbol {
            '^' | 'U' | 'N' => Some(Self::UP),
            '>' | 'R' | 'E' => Some(Self::RIGHT),
            'v' | 'D' | 'S' => Some(Self::DOWN),
            '<' | 'L' | 'W' => Some(Self::LEFT),
            _ => None,
        }
    }

    /// A quarter turn clockwise.
    #[inline]
    #[must_use]
    pub fn turn_right(self) -> Self {
        Self::new(self.cols, expect_fit(self.rows.checked_neg()))
    }

    /// A quarter turn anticlockwise.
    #[inline]
    #[must_use]
    pub fn turn_left(self) -> Self {
        Self::new(expect_fit(self.cols.checked_neg()), self.rows)
    }

    /// A half turn: the same as `-self`.
    #[inline]
    #[must_use]
    pub fn reverse(self) -> Self {
        Self::new(expect_fit(self.rows.checked_neg()), expect_fit(self.cols.checked_neg()))
    }

    /// The length of the move in orthogonal steps. For a place on a [`Plane`](crate::Plane), that is
    /// its distance from the origin.
    #[inline]
    pub fn manhattan(self) -> usize {
        self.rows
            .unsigned_abs()
            .checked_add(self.cols.unsigned_abs())
            .expect("the distance overflows")
    }

    /// Whether the move changes both the row and the column.
    pub const fn is_diagonal(self) -> bool {
        self.rows != 0 && self.cols != 0
    }
}

#[inline]
fn expect_fit(part: Option<isize>) -> isize {
    part.expect("the offset overflows")
}

/// The pair is `(rows, cols)`.
impl From<(isize, isize)> for Offset {
    #[inline]
    fn from((rows, cols): (isize, isize)) -> Self {
        Self { rows, cols }
    }
}

impl Add for Offset {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let rows = expect_fit(self.rows.checked_add(other.rows));
        Self::new(rows, expect_fit(self.cols.checked_add(other.cols)))
    }
}

impl Sub for Offset {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        let rows = expect_fit(self.rows.checked_sub(other.rows));
        Self::new(rows, expect_fit(self.cols.checked_sub(other.cols)))
    }
}

impl AddAssign for Offset {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Offset {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Mul<isize> for Offset {
    type Output = Self;

    #[inline]
    fn mul(self, times: isize) -> Self {
        Self::new(
            expect_fit(self.rows.checked_mul(times)),
            expect_fit(self.cols.checked_mul(times)),
        )
    }
}

impl Neg for Offset {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self.reverse()
    }
}
