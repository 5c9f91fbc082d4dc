//! The search for large mazes with the judge's fuse. The maze is cut into tiles of 8×8, and each is
//! searched as a small maze is, with a word for each amount of fuse. A step over the edge of a tile
//! lands in its neighbour. A minute visits only the tiles in which the frontier lies.

use crate::rules::{Cell, Fuse};
use crate::simd;
use crate::small::SmallMaze;
use grid_core::{Bitboard, Grid, Pos};

const STEPS: usize = Fuse::JUDGE.steps();
const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

/// Sets of one tile's cells. The set at index `k` is about having enough fuse for more than `k`
/// further steps.
type ByFuse = [u64; STEPS];

#[derive(Clone, Copy, Default)]
struct Tile {
    /// The open cells that have not yet been reached with that much fuse.
    unseen: ByFuse,
    /// The cells on which this minute's steps land, by the fuse that they set out with.
    landed: ByFuse,
    resets: u64,
    exits: u64,
}

/// The least minutes to an exit.
///
/// Each row of tiles ends in at least one column of walls. So a step off either side of the maze
/// lands on a wall, and not on a cell of another row.
pub(super) fn escape(cells: &Grid<Cell>) -> Option<u64> {
    let (rows, cols) = (cells.bounds().rows(), cells.bounds().cols());
    let width = cols / 8 + 1;
    let mut tiles = Vec::with_capacity((rows + 7) / 8 * width);
    let mut frontier = Vec::new();
    for row in (0..rows).step_by(8) {
        for col in (0..=cols).step_by(8) {
            let SmallMaze { open, start, exits, resets, .. } =
                SmallMaze::from_window(cells, Pos::new(row, col));
            if !start.is_empty() {
                frontier.push((tiles.len(), [start.0; STEPS]));
            }
            let unseen = [(open - start).0; STEPS];
            tiles.push(Tile { unseen, landed: [0; STEPS], resets: resets.0, exits: exits.0 });
        }
    }
    simd::with_avx2_if_available(|| search(&mut tiles, width, frontier))
}

/// Searches `tiles`, which lie `width` to a row. The `frontier` lists each tile by its index.
///
/// A minute first lands all steps, and then looks at the tiles that they touched. To list each of
/// those once without a branch, `land` always writes the index, and counts it only the first time.
#[inline(always)]
fn search(tiles: &mut [Tile], width: usize, mut frontier: Vec<(usize, ByFuse)>) -> Option<u64> {
    let mut touched = vec![0; tiles.len() + 1];
    let mut minutes = 0;
    while !frontier.is_empty() {
        minutes += 1;
        let mut count = 0;
        let mut land = |index: usize, cells: ByFuse| {
            let Some(tile) = tiles.get_mut(index) else { return };
            touched[count] = index;
            count += usize::from(is_empty(tile.landed) & !is_empty(cells));
            tile.landed = std::array::from_fn(|k| tile.landed[k] | cells[k]);
        };
        for (index, from) in frontier.drain(..) {
            land(index.wrapping_sub(width), from.map(|cells| cells << 56));
            land(index.wrapping_sub(1), from.map(|cells| (cells & LEFT_COLUMN) << 7));
            land(index, from.map(|cells| Bitboard(cells).orthogonal_step().0));
            land(index + 1, from.map(|cells| cells >> 7 & LEFT_COLUMN));
            land(index + width, from.map(|cells| cells >> 56));
        }
        for &index in &touched[..count] {
            let tile = &mut tiles[index];
            let landed = std::mem::take(&mut tile.landed);
            if landed[0] & tile.exits != 0 {
                return Some(minutes);
            }
            let refilled = landed[0] & tile.resets;
            let new: ByFuse = std::array::from_fn(|k| {
                (landed.get(k + 1).unwrap_or(&0) | refilled) & tile.unseen[k]
            });
            tile.unseen = std::array::from_fn(|k| tile.unseen[k] ^ new[k]);
            if !is_empty(new) {
                frontier.push((index, new));
            }
        }
    }
    None
}

#[inline(always)]
fn is_empty(sets: ByFuse) -> bool {
    sets.iter().fold(0, |union, cells| union | cells) == 0
}
