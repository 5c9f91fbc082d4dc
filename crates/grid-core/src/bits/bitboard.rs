//! A set of cells that fits one word.

use crate::Pos;
use std::ops::{BitAnd, BitOr, Sub};

/// A set of cells within 8×8. Bit `8 * row + col` is the cell `(row, col)`.
///
/// `|` is union, `&` intersection and `-` difference. Every operation is a few instructions.
///
/// ```
/// use grid_core::{Bitboard, Pos};
/// // x n
/// // n .
/// let x = Bitboard::only(Pos::new(0, 0));
/// let n = Bitboard::only(Pos::new(0, 1)) | Bitboard::only(Pos::new(1, 0));
/// assert_eq!(x.orthogonal_step(), n);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// The number of rows and of columns.
    pub const SIDE: usize = 8;

    /// The set of `pos` alone. Panics outside 8×8.
    #[inline]
    #[track_caller]
    pub fn only(pos: Pos) -> Self {
        Self(1 << crate::Bounds::new(Self::SIDE, Self::SIDE).index_of(pos))
    }

    /// Whether `pos` is in the set.
    pub fn contains(self, pos: Pos) -> bool {
        pos.row.max(pos.col) < Self::SIDE && !(self & Self::only(pos)).is_empty()
    }

    /// Whether the set has no cell.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The cells one step up, down, left or right of any cell in the set.
    #[inline]
    #[must_use]
    pub const fn orthogonal_step(self) -> Self {
        const NOT_LAST_COLUMN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        let sideways = (self.0 & NOT_LAST_COLUMN) << 1 | (self.0 >> 1) & NOT_LAST_COLUMN;
        Self(sideways | self.0 << 8 | self.0 >> 8)
    }
}

impl BitOr for Bitboard {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Bitboard {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Bitboard {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
