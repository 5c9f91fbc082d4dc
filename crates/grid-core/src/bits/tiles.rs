//! Breadth-first search on tiles of 8×8 cells, each stored in one `u64`.
//!
//! A search's frontier usually runs diagonally, so a word that holds part of one row holds only one
//! or two of the frontier's cells. A square tile holds up to eight, whichever way the frontier
//! runs.
//!
//! Bit `8 * row + col` is a tile's cell. Each row of tiles ends with at least one spare column, so a
//! step off either side lands on no cell.

use super::word::{ones, stride};
use crate::{BitGrid, Bitboard, Bounds, KING, ORTHOGONAL, Offset, Pos};

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

/// The number of tiles in a row.
#[inline]
pub(super) fn tiles_per_row(bounds: Bounds) -> usize {
    bounds.cols() / 8 + 1
}

/// The cells of `set`, rearranged into tiles.
pub(super) fn to_tiles(set: &BitGrid) -> Vec<u64> {
    let bounds = set.bounds();
    let mut tiles = vec![0; (bounds.rows() + 7) / 8 * tiles_per_row(bounds)];
    for (row, words) in set.words().chunks(stride(bounds)).enumerate() {
        let band = tiles[row / 8 * tiles_per_row(bounds)..][..tiles_per_row(bounds)].chunks_mut(8);
        for (eight, word) in band.zip(words).filter(|(_, word)| **word != 0) {
            for (tile, byte) in eight.iter_mut().zip(word.to_le_bytes()) {
                *tile |= u64::from(byte) << (row % 8 * 8);
            }
        }
    }
    tiles
}

/// The index of the tile that holds `pos`, and its bit there.
#[inline]
pub(super) fn locate(bounds: Bounds, Pos { row, col }: Pos) -> (usize, usize) {
    (row / 8 * tiles_per_row(bounds) + col / 8, row % 8 * 8 + col % 8)
}

/// Searches from `starts`, layer by layer. For each tile with newly reached cells it calls
/// `stops(steps, tile's index, those cells)`. As soon as `stops` returns true, the search ends and
/// returns the number of steps.
#[track_caller]
pub(super) fn spread(
    starts: &BitGrid,
    offsets: &[Offset],
    open: &BitGrid,
    mut stops: impl FnMut(usize, usize, u64) -> bool,
) -> Option<usize> {
    let bounds = starts.bounds();
    open.assert_bounds(bounds);
    let width = tiles_per_row(bounds);
    let (is_orthogonal, is_king) = (offsets == ORTHOGONAL, offsets == KING);
    let mut unseen = to_tiles(open);
    let unseen = &mut unseen[..];
    // `next` holds the cells of the next layer, and `listed[..count]` the tiles that have any.
    let mut next = to_tiles(starts);
    let next = &mut next[..unseen.len()];
    let mut listed = vec![0; unseen.len() + 1];
    let mut count = 0;
    for index in (0..next.len()).filter(|&index| next[index] != 0) {
        unseen[index] &= !next[index];
        listed[count] = index;
        count += 1;
    }
    let mut layer = Vec::new();
    let mut steps = 0;
    while count > 0 {
        layer.clear();
        for &index in &listed[..count] {
            layer.push((index, std::mem::take(&mut next[index])));
        }
        // In a corridor the whole layer is in one tile. It then advances in this quicker loop, until
        // it reaches a door: a cell that borders on an unseen cell of another tile.
        if let ([(index, bits)], true) = (&mut layer[..], is_orthogonal) {
            let at = |index: usize| unseen.get(index).copied().unwrap_or(0);
            let doors = at(index.wrapping_sub(width)) >> 56
                | (at(index.wrapping_sub(1)) & LAST_COLUMN) >> 7
                | (at(*index + 1) & FIRST_COLUMN) << 7
                | at(*index + width) << 56;
            while *bits & doors == 0 && *bits != 0 {
                if stops(steps, *index, *bits) {
                    return Some(steps);
                }
                *bits = Bitboard(*bits).orthogonal_step().0 & unseen[*index];
                unseen[*index] ^= *bits;
                steps += 1;
            }
        }
        count = 0;
        let mut reach = |index: usize, bits: u64| {
            if index < unseen.len() {
                let new = bits & unseen[index];
                // The tile is always written to the list, but counts only when it gets its first
                // cells. That avoids a branch which would be hard to predict.
                listed[count] = index;
                count += usize::from((next[index] == 0) & (new != 0));
                unseen[index] ^= new;
                next[index] |= new;
            }
        };
        for &(index, bits) in &layer {
            if stops(steps, index, bits) {
                return Some(steps);
            }
            let sideways = (bits & !FIRST_COLUMN) >> 1 | (bits & !LAST_COLUMN) << 1;
            let left = (bits & FIRST_COLUMN) << 7;
            let right = (bits & LAST_COLUMN) >> 7;
            if is_orthogonal {
                reach(index.wrapping_sub(width), bits << 56);
                reach(index.wrapping_sub(1), left);
                reach(index, sideways | bits << 8 | bits >> 8);
                reach(index + 1, right);
                reach(index + width, bits >> 56);
            } else if is_king {
                for (at, bits) in
                    [(index.wrapping_sub(1), left), (index, bits | sideways), (index + 1, right)]
                {
                    reach(at.wrapping_sub(width), bits << 56);
                    reach(at, bits | bits << 8 | bits >> 8);
                    reach(at.wrapping_add(width), bits >> 56);
                }
            } else {
                for bit in ones(bits) {
                    let from = Pos::new(index / width * 8 + bit / 8, index % width * 8 + bit % 8);
                    for to in bounds.neighbours(from, offsets) {
                        let (tile, bit) = locate(bounds, to);
                        reach(tile, 1 << bit);
                    }
                }
            }
        }
        steps += 1;
    }
    None
}
