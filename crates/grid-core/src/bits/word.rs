//! How a set's cells are stored in 64-bit words, and the operations on a single word.
//!
//! Each row starts a new word, and a higher bit is a cell further right. A row ends with at least
//! one spare bit, always 0, so a step off either side lands on no cell.

use crate::{Bounds, Offset, Pos};

/// A subset of the 64 cells that one word covers. `index` says which word of the grid that is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Word {
    pub index: usize,
    pub bits: u64,
}

/// The number of words in a row.
#[inline]
pub(super) fn stride(bounds: Bounds) -> usize {
    bounds.cols() / 64 + 1
}

/// The places of the bits that are set, from the lowest.
#[inline]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = bits.trailing_zeros() as usize;
        bits &= bits.checked_sub(1)?;
        Some(place)
    })
}

impl Word {
    /// The word that holds only `pos`, which must be inside the grid.
    #[inline]
    pub fn at(pos: Pos, stride: usize) -> Self {
        Self { index: pos.row * stride + pos.col / 64, bits: 1 << (pos.col % 64) }
    }

    pub fn positions(self, stride: usize) -> impl Iterator<Item = Pos> {
        let (row, first_col) = (self.index / stride, self.index % stride * 64);
        ones(self.bits).map(move |bit| Pos::new(row, first_col + bit))
    }

    /// The two words that these cells land in when they move by `offset`. A word that is off the grid
    /// gets an index past the last one. Cells may land on spare bits, which the caller must mask.
    #[inline]
    pub fn moved(self, offset: Offset, bounds: Bounds) -> [Self; 2] {
        let stride = stride(bounds);
        let row = (self.index / stride).wrapping_add_signed(offset.rows);
        let first = (self.index % stride).wrapping_add_signed(offset.cols >> 6);
        let wide = u128::from(self.bits) << (offset.cols & 63);
        [(first, wide as u64), (first.wrapping_add(1), (wide >> 64) as u64)].map(|(col, bits)| {
            let inside = row < bounds.rows() && col < stride;
            Self { index: if inside { row * stride + col } else { usize::MAX }, bits }
        })
    }

    /// Removes these cells from `unseen`. Returns the ones that were in it, or `None` if none were.
    #[inline]
    pub fn claim(self, unseen: &mut [u64]) -> Option<Self> {
        let word = unseen.get_mut(self.index)?;
        let bits = self.bits & *word;
        *word ^= bits;
        (bits != 0).then_some(Self { bits, ..self })
    }
}

/// Puts `words` in reading order, and joins those with the same index.
pub(super) fn restore_order(words: &mut Vec<Word>) {
    words.sort_by_key(|word| word.index);
    words.dedup_by(|later, kept| {
        let same = later.index == kept.index;
        kept.bits |= if same { later.bits } else { 0 };
        same
    });
}

/// Extends each bit of `seeds` to the right, for as long as the bits of `through` are set. Adding a
/// seed to its run sends a carry through the rest of the run, and so clears just the bits that are
/// wanted.
///
/// ```text
/// through   . x x x . x x .
/// seeds     . . x . . . . .
/// the sum   . x . . x x x .
/// result    . . x x . . . .
/// ```
#[inline]
pub(super) fn fill_right(seeds: u64, through: u64) -> u64 {
    let runs = seeds | through;
    seeds | (runs & !runs.wrapping_add(seeds))
}

/// Extends each bit of `seeds` to the left, for as long as the bits of `through` are set. An
/// addition cannot carry in that direction, so the seeds spread by 1, 2, 4, 8, 16 and 32 cells in
/// turn.
#[inline]
pub(super) fn fill_left(mut seeds: u64, mut through: u64) -> u64 {
    for strides in [[1, 2, 4], [8, 16, 32]] {
        // On a crowded board the runs are short, and the long strides can be skipped.
        if through & (seeds >> strides[0]) == 0 {
            break;
        }
        for stride in strides {
            seeds |= through & (seeds >> stride);
            through &= through >> stride;
        }
    }
    seeds
}

/// Fills `words` with one bit for each cell of `row`.
#[inline]
pub(super) fn pack_row<T>(words: &mut [u64], row: &[T], is_member: &mut impl FnMut(&T) -> bool) {
    for (word, cells) in words.iter_mut().zip(row.chunks(64)) {
        *word = pack(cells, is_member);
    }
}

/// A word with a bit for each of up to 64 `cells`, which is set where `is_member` holds.
#[inline]
pub(super) fn pack<T>(cells: &[T], is_member: &mut impl FnMut(&T) -> bool) -> u64 {
    // Each cell first becomes a byte of 0 or 1, which the compiler does with vector instructions. The
    // multiplication then gathers eight of those bytes into the eight highest bits.
    let mut flags = [0; 64];
    for (flag, cell) in flags.iter_mut().zip(cells) {
        *flag = u8::from(is_member(cell));
    }
    flags.chunks_exact(8).rev().fold(0, |bits, eight| {
        let eight = u64::from_le_bytes(eight.try_into().expect("eight bytes"));
        bits << 8 | eight.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}
