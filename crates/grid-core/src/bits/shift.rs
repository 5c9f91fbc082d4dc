//! Moving a whole set.

use super::word::stride;
use crate::{BitGrid, Offset};

impl BitGrid {
    /// Every cell moved by `offset`. What leaves the grid is dropped.
    #[must_use]
    pub fn shift(&self, offset: Offset) -> Self {
        self.step(&[offset])
    }

    /// The cells that any of `offsets` leads to from the set.
    ///
    /// ```
    /// use grid_core::{BitGrid, Bounds, KNIGHT, Pos};
    /// let knight = BitGrid::from_positions(Bounds::new(3, 4), [Pos::new(0, 1)]);
    /// assert_eq!(knight.step(&KNIGHT).to_string(), "....\n\
    ///                                               ...#\n\
    ///                                               #.#.");
    /// ```
    ///
    /// # Cost
    /// Time is O(words × offsets).
    #[must_use]
    pub fn step(&self, offsets: &[Offset]) -> Self {
        let (bounds, stride) = (self.bounds(), stride(self.bounds()));
        let mut moved = Self::new(bounds);
        for offset in offsets.iter().filter(|&&offset| bounds.has_room_for(offset)) {
            let (from, to) =
                overlap(self.words(), moved.words_mut(), offset.rows * stride as isize);
            if offset.cols.unsigned_abs() <= stride * 64 - bounds.cols() {
                // Cells that leave a row land in spare bits, so all rows can be shifted together.
                add_shifted(from, to, offset.cols);
            } else {
                for (from, to) in from.chunks(stride).zip(to.chunks_mut(stride)) {
                    add_shifted(from, to, offset.cols);
                }
            }
        }
        moved.clear_spare_bits();
        moved
    }
}

/// The parts of two equally long slices that line up when `from` is shifted by `words` elements
/// towards the end, or towards the start if `words` is negative.
fn overlap<'a>(from: &'a [u64], to: &'a mut [u64], words: isize) -> (&'a [u64], &'a mut [u64]) {
    let skipped = words.unsigned_abs().min(from.len());
    let kept = from.len() - skipped;
    if words < 0 {
        (&from[skipped..], &mut to[..kept])
    } else {
        (&from[..kept], &mut to[skipped..])
    }
}

/// Adds to `to` the bits of `from`, moved `cols` places to the right.
fn add_shifted(from: &[u64], to: &mut [u64], cols: isize) {
    let (words, bits) = (cols >> 6, cols & 63);
    let (low_from, low_to) = overlap(from, to, words);
    low_to.iter_mut().zip(low_from).for_each(|(to, from)| *to |= from << bits);
    if bits != 0 {
        let (high_from, high_to) = overlap(from, to, words + 1);
        high_to.iter_mut().zip(high_from).for_each(|(to, from)| *to |= from >> (64 - bits));
    }
}
