//! Flood fill: every cell that a set can reach.

use super::word::{Word, fill_left, fill_right, stride};
use crate::{BitGrid, KING, ORTHOGONAL, Offset};
use std::collections::VecDeque;

impl BitGrid {
    /// A flood fill. It returns the set together with every cell that can be reached from it by
    /// repeated steps of `offsets`, where each step must land on a cell of `open`.
    ///
    /// ```
    /// use grid_core::{BitGrid, Grid, ORTHOGONAL};
    /// let map: Grid<char> = "S.#.
    ///                        .#..".parse()?;
    /// let open = BitGrid::from_grid(&map, |&cell| cell != '#');
    /// let source = BitGrid::from_grid(&map, |&cell| cell == 'S');
    /// assert_eq!(source.flood(&ORTHOGONAL, &open).to_string(), "##..\n#...");
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    ///
    /// # Cost
    /// Time is O(cells) at worst, and near O(words) on open ground with [`ORTHOGONAL`] or [`KING`].
    #[must_use]
    #[track_caller]
    pub fn flood(&self, offsets: &[Offset], open: &Self) -> Self {
        let mut dry = open - self;
        let (bounds, unseen) = (self.bounds(), dry.words_mut());
        let mut wet: VecDeque<Word> = self.occupied_words().collect();
        if offsets == ORTHOGONAL {
            flood_by_runs::<false>(wet, unseen, stride(bounds));
        } else if offsets == KING {
            flood_by_runs::<true>(wet, unseen, stride(bounds));
        } else {
            while let Some(word) = wet.pop_front() {
                let moved = offsets.iter().flat_map(|&offset| word.moved(offset, bounds));
                wet.extend(moved.filter_map(|word| word.claim(unseen)));
            }
        }
        // The fill has removed the cells that it reached from `dry`, so `dry ^ open` is those
        // cells.
        (dry ^ open) | self
    }
}

/// Removes from `unseen` every cell that can be reached from the words in the queue `wet`. Within a
/// word it fills whole runs of cells at once, and then it queues the cells that touch those runs in
/// the neighbouring words.
fn flood_by_runs<const DIAGONALS: bool>(
    mut wet: VecDeque<Word>,
    unseen: &mut [u64],
    stride: usize,
) {
    while let Some(Word { index, bits }) = wet.pop_front() {
        let runs = fill_left(bits, unseen[index]) | fill_right(bits, unseen[index]);
        unseen[index] &= !runs;
        let mut spill = |index, bits| {
            if let Some(word) = (Word { index, bits }).claim(unseen) {
                wet.push_back(word);
            }
        };
        for (side, bits) in [(index.wrapping_sub(1), runs << 63), (index + 1, runs >> 63)] {
            if bits != 0 {
                spill(side, bits);
                if DIAGONALS {
                    spill(side.wrapping_sub(stride), bits);
                    spill(side.wrapping_add(stride), bits);
                }
            }
        }
        let spread = if DIAGONALS { runs | runs << 1 | runs >> 1 } else { runs };
        spill(index.wrapping_sub(stride), spread);
        spill(index + stride, spread);
    }
}
