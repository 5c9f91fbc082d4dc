//! A set of cells that fits in one `u64`.

use super::word::ones;
use crate::{Bounds, Pos};
use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

/// A set of cells within 8×8. Bit `8 * row + col` is the cell `(row, col)`.
///
/// `|` is union, `&` intersection, `-` difference, `^` symmetric difference, and `!` the complement
/// within the 8×8 square.
///
/// ```
/// use grid_core::{Bitboard, Pos};
/// // x n
/// // n .
/// let x = Bitboard::only(Pos::new(0, 0));
/// let n = Bitboard::only(Pos::new(0, 1)) | Bitboard::only(Pos::new(1, 0));
/// assert_eq!(x.orthogonal_step(), n);
/// ```
///
/// # Cost
/// Every call is a few instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// The number of rows and of columns.
    pub const SIDE: usize = 8;

    /// The set of `pos` alone.
    ///
    /// # Panics
    /// If `pos` is outside 8×8.
    #[inline]
    #[track_caller]
    pub fn only(pos: Pos) -> Self {
        Self(1 << Bounds::new(Self::SIDE, Self::SIDE).index_of(pos))
    }

    /// Whether `pos` is in the set.
    pub fn contains(self, pos: Pos) -> bool {
        pos.row.max(pos.col) < Self::SIDE && !(self & Self::only(pos)).is_empty()
    }

    /// Whether the set has no cell.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of cells in the set.
    pub const fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The cells of the set, in reading order.
    ///
    /// ```
    /// use grid_core::{Bitboard, Pos};
    /// // . x .
    /// // x . .
    /// assert!(Bitboard(0x01_02).iter().eq([Pos::new(0, 1), Pos::new(1, 0)]));
    /// ```
    pub fn iter(self) -> impl Iterator<Item = Pos> {
        ones(self.0).map(|bit| Pos::new(bit / Self::SIDE, bit % Self::SIDE))
    }

    /// The cells one step up, down, left or right of any cell in the set.
    ///
    /// ```text
    /// . . . .      . x x .
    /// . x x .  ->  x x x x
    /// . . . .      . x x .
    /// ```
    #[inline]
    #[must_use]
    pub const fn orthogonal_step(self) -> Self {
        const NOT_LAST_COLUMN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        let sideways = (self.0 & NOT_LAST_COLUMN) << 1 | (self.0 >> 1) & NOT_LAST_COLUMN;
        Self(sideways | self.0 << 8 | self.0 >> 8)
    }
}

macro_rules! set_operator {
    ($Operator:ident $method:ident, $Assign:ident $assign:ident, $combine:expr) => {
        impl $Operator for Bitboard {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self($combine(self.0, other.0))
            }
        }

        impl $Assign for Bitboard {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitOr bitor, BitOrAssign bitor_assign, u64::bitor);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, u64::bitand);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign, u64::bitxor);
set_operator!(Sub sub, SubAssign sub_assign, |ours: u64, theirs: u64| ours & !theirs);

impl Not for Bitboard {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
