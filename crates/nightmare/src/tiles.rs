//! Large mazes with the judge's fuse: the one-word search on tiles of 8×8, which pass their
//! walkers to each other. Only the tiles that have walkers are visited.

use crate::one_word::OneWordMaze;
use crate::{Cell, Fuse, vectors};
use grid_core::{Bitboard, Grid, Pos};

const STEPS: usize = Fuse::JUDGE.steps();
const LEFT: u64 = 0x0101_0101_0101_0101;

/// At `k`, some cells of a tile with the fuse for more than `k` further steps.
type ByFuse = [u64; STEPS];

#[derive(Clone, Copy, Default)]
struct Tile {
    /// Where nobody has yet been with that much fuse.
    unseen: ByFuse,
    /// Where this minute's steps land, by the fuse that they set out with.
    landed: ByFuse,
    resets: u64,
    exits: u64,
}

/// The least minutes to an exit.
pub(crate) fn escape(cells: &Grid<Cell>) -> Option<u64> {
    let (rows, cols) = (cells.bounds().rows(), cells.bounds().cols());
    // In a thin maze most of each tile is wasted. No judge sends one, so a bundle goes without this.
    #[cfg(not(lean_reader))]
    if rows.min(cols) < Bitboard::SIDE {
        return crate::arrivals::Arrivals::new(cells, Fuse::JUDGE).escape(|_| true);
    }
    // Walls end each row of tiles, so that a step off either side lands on no cell.
    let width = cols / 8 + 1;
    let mut tiles = Vec::with_capacity((rows + 7) / 8 * width);
    let mut walkers = Vec::new();
    for row in (0..rows).step_by(8) {
        for col in (0..=cols).step_by(8) {
            let OneWordMaze { open, start, exits, resets, .. } =
                OneWordMaze::cut(cells, Pos::new(row, col));
            if !start.is_empty() {
                walkers.push((tiles.len(), [start.0; STEPS]));
            }
            let unseen = [(open - start).0; STEPS];
            tiles.push(Tile { unseen, landed: [0; STEPS], resets: resets.0, exits: exits.0 });
        }
    }
    vectors::widest(|| search(&mut tiles, width, walkers))
}

#[inline(always)]
fn search(tiles: &mut [Tile], width: usize, mut walkers: Vec<(usize, ByFuse)>) -> Option<u64> {
    let mut listed = vec![0; tiles.len() + 1];
    let mut minutes = 0;
    while !walkers.is_empty() {
        minutes += 1;
        let mut count = 0;
        let mut land = |index: usize, cells: ByFuse| {
            let Some(tile) = tiles.get_mut(index) else { return };
            // A tile is listed once, and without a branch.
            listed[count] = index;
            count += usize::from((any(tile.landed) == 0) & (any(cells) != 0));
            tile.landed = std::array::from_fn(|k| tile.landed[k] | cells[k]);
        };
        for (index, able) in walkers.drain(..) {
            land(index.wrapping_sub(width), able.map(|cells| cells << 56));
            land(index.wrapping_sub(1), able.map(|cells| (cells & LEFT) << 7));
            land(index, able.map(|cells| Bitboard(cells).orthogonal_step().0));
            land(index + 1, able.map(|cells| cells >> 7 & LEFT));
            land(index + width, able.map(|cells| cells >> 56));
        }
        for &index in &listed[..count] {
            let tile = &mut tiles[index];
            let landed = std::mem::take(&mut tile.landed);
            if landed[0] & tile.exits != 0 {
                return Some(minutes);
            }
            let refilled = landed[0] & tile.resets;
            let able: ByFuse = std::array::from_fn(|k| {
                (landed.get(k + 1).unwrap_or(&0) | refilled) & tile.unseen[k]
            });
            tile.unseen = std::array::from_fn(|k| tile.unseen[k] ^ able[k]);
            if any(able) != 0 {
                walkers.push((index, able));
            }
        }
    }
    None
}

#[inline(always)]
fn any(cells: ByFuse) -> u64 {
    cells.iter().fold(0, |any, cells| any | cells)
}
