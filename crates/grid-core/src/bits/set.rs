//! The bit-packed grid as a set.

use super::word::{Word, pack_row, stride};
use crate::{Bounds, Grid, Pos};
use bitvec::order::Lsb0;
use bitvec::vec::BitVec;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

/// A set of the cells of a grid, stored as one bit for each cell.
///
/// `|` is union, `&` intersection, `-` difference, `^` symmetric difference, and `!` the
/// complement. The right operand is a reference.
///
/// ```
/// use grid_core::{BitGrid, Grid, Pos};
/// let map: Grid<char> = "#.~
///                        .~#".parse()?;
/// let walls = BitGrid::from_grid(&map, |&cell| cell == '#');
/// let water = BitGrid::from_grid(&map, |&cell| cell == '~');
/// let dry = !(&walls | &water);
/// assert_eq!(dry.to_string(), ".#.\n#..");
/// assert!(dry.iter().eq([Pos::new(0, 1), Pos::new(1, 0)]));
/// # Ok::<(), grid_core::ParseError>(())
/// ```
///
/// # Panics
/// An operator or method that takes two sets panics unless their bounds are equal. Making a set
/// panics if its size in bits overflows.
///
/// # Cost
/// Work on one cell takes constant time. Work on a whole set, even [`count`](Self::count), is linear
/// in its words and in the cells that are read or listed. A word holds up to 64 cells of one row, so a
/// grid with very few columns is quicker if it is transposed.
pub struct BitGrid {
    bounds: Bounds,
    bits: BitVec<u64, Lsb0>,
}

impl BitGrid {
    /// The empty set.
    pub fn new(bounds: Bounds) -> Self {
        let words = bounds.rows().checked_mul(stride(bounds)).expect("the grid's size overflows");
        Self { bounds, bits: BitVec::from_vec(vec![0; words]) }
    }

    /// The set of every cell.
    pub fn full(bounds: Bounds) -> Self {
        !Self::new(bounds)
    }

    /// The set of `cells`.
    ///
    /// # Panics
    /// If one of them is outside `bounds`.
    #[track_caller]
    pub fn from_positions(bounds: Bounds, cells: impl IntoIterator<Item = Pos>) -> Self {
        let mut set = Self::new(bounds);
        for pos in cells {
            set.insert(pos);
        }
        set
    }

    /// The cells of `grid` for which `is_member` holds.
    pub fn from_grid<T>(grid: &Grid<T>, mut is_member: impl FnMut(&T) -> bool) -> Self {
        let mut set = Self::new(grid.bounds());
        for (words, row) in set.words_mut().chunks_mut(stride(grid.bounds())).zip(grid.rows()) {
            pack_row(words, row, &mut is_member);
        }
        set
    }

    /// Adds a row at the bottom. This way a large input can be read without making a [`Grid`] first.
    ///
    /// # Panics
    /// Unless `row` is as long as the set is wide.
    #[track_caller]
    pub fn push_row<T>(&mut self, row: &[T], mut is_member: impl FnMut(&T) -> bool) {
        assert!(row.len() == self.bounds.cols(), "the row does not fit a {} grid", self.bounds);
        let first = self.words().len();
        self.bounds = Bounds::new(self.bounds.rows() + 1, row.len());
        self.bits.resize((first + stride(self.bounds)) * 64, false);
        pack_row(&mut self.words_mut()[first..], row, &mut is_member);
    }

    /// The size of the grid.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Whether `pos` is in the set. It is false for a position outside the grid.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.bounds.contains(pos) && self.bits[self.bit_of(pos)]
    }

    /// Adds `pos` to the set. Returns false if it was there already.
    ///
    /// # Panics
    /// If `pos` is outside the grid.
    #[inline]
    #[track_caller]
    pub fn insert(&mut self, pos: Pos) -> bool {
        self.bounds.assert_contains(pos);
        let bit = self.bit_of(pos);
        !self.bits.replace(bit, true)
    }

    /// Removes `pos` from the set. Returns false if it was not there.
    #[inline]
    pub fn remove(&mut self, pos: Pos) -> bool {
        self.bounds.contains(pos) && {
            let bit = self.bit_of(pos);
            self.bits.replace(bit, false)
        }
    }

    /// The number of cells in the set.
    pub fn count(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set has no cell.
    pub fn is_empty(&self) -> bool {
        self.words().iter().all(|&word| word == 0)
    }

    /// The cells of the set, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Pos> + '_ {
        self.occupied_words().flat_map(|word| word.positions(stride(self.bounds)))
    }

    #[inline]
    pub(super) fn bit_of(&self, pos: Pos) -> usize {
        pos.row * stride(self.bounds) * 64 + pos.col
    }

    // Work on whole sets uses the raw words, which is many times as fast as `BitVec`'s own operators.
    // That is also why `Clone`, `PartialEq` and `Hash` are not derived.
    #[inline]
    pub(super) fn words(&self) -> &[u64] {
        self.bits.as_raw_slice()
    }

    #[inline]
    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        self.bits.as_raw_mut_slice()
    }

    pub(super) fn occupied_words(&self) -> impl Iterator<Item = Word> + '_ {
        let words = self.words().iter().enumerate();
        words.filter(|(_, bits)| **bits != 0).map(|(index, &bits)| Word { index, bits })
    }

    pub(super) fn clear_spare_bits(&mut self) {
        let (stride, cells) = (stride(self.bounds), (1 << (self.bounds.cols() % 64)) - 1);
        for row in self.words_mut().chunks_exact_mut(stride) {
            row[stride - 1] &= cells;
        }
    }

    #[inline]
    #[track_caller]
    pub(super) fn assert_bounds(&self, bounds: Bounds) {
        assert!(self.bounds == bounds, "a {} grid does not match a {bounds} one", self.bounds);
    }
}

macro_rules! set_operator {
    ($Operator:ident $method:ident, $Assign:ident $assign:ident, $combine:expr) => {
        impl $Assign<&BitGrid> for BitGrid {
            #[track_caller]
            fn $assign(&mut self, other: &BitGrid) {
                self.assert_bounds(other.bounds);
                for (word, &other) in self.words_mut().iter_mut().zip(other.words()) {
                    *word = $combine(*word, other);
                }
            }
        }

        impl $Operator<&BitGrid> for BitGrid {
            type Output = BitGrid;

            #[track_caller]
            fn $method(mut self, other: &BitGrid) -> BitGrid {
                self.$assign(other);
                self
            }
        }

        impl $Operator<&BitGrid> for &BitGrid {
            type Output = BitGrid;

            #[track_caller]
            fn $method(self, other: &BitGrid) -> BitGrid {
                self.clone().$method(other)
            }
        }
    };
}

set_operator!(BitOr bitor, BitOrAssign bitor_assign, u64::bitor);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, u64::bitand);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign, u64::bitxor);
set_operator!(Sub sub, SubAssign sub_assign, |ours: u64, theirs: u64| ours & !theirs);

impl Not for BitGrid {
    type Output = Self;

    fn not(mut self) -> Self {
        self.words_mut().iter_mut().for_each(|word| *word = !*word);
        self.clear_spare_bits();
        self
    }
}

impl Not for &BitGrid {
    type Output = BitGrid;

    fn not(self) -> BitGrid {
        !self.clone()
    }
}

impl Clone for BitGrid {
    fn clone(&self) -> Self {
        Self { bounds: self.bounds, bits: BitVec::from_vec(self.words().to_vec()) }
    }
}

impl PartialEq for BitGrid {
    fn eq(&self, other: &Self) -> bool {
        self.bounds == other.bounds && self.words() == other.words()
    }
}

impl Eq for BitGrid {}

impl Hash for BitGrid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.bounds, self.words()).hash(state);
    }
}

/// Draws members as `#` and other cells as `.`, with each row on a line.
impl fmt::Display for BitGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |pos| if self.contains(pos) { '#' } else { '.' };
        write!(f, "{}", Grid::from_fn(self.bounds, symbol))
    }
}

impl fmt::Debug for BitGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BitGrid {}\n{self}", self.bounds)
    }
}
