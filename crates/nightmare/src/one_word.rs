//! Mazes within 8×8, where any set of cells is one word.

use crate::{Cell, Fuse};
use grid_core::{Bitboard, Bounds, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OneWordMaze {
    pub bounds: Bounds,
    /// All but the walls.
    pub open: Bitboard,
    pub start: Bitboard,
    pub exits: Bitboard,
    pub resets: Bitboard,
}

/// No shortest walk is longer than the maze has cells, so a longer fuse changes nothing.
const MOST_STEPS: usize = Bitboard::SIDE * Bitboard::SIDE;

impl OneWordMaze {
    pub fn pack(cells: &Grid<Cell>) -> Option<Self> {
        let bounds = cells.bounds();
        if bounds.rows().max(bounds.cols()) > Bitboard::SIDE {
            return None;
        }
        let mut sets = [Bitboard(0); 5];
        for (pos, &cell) in cells.iter() {
            sets[cell as usize] |= Bitboard::only(pos);
        }
        let [_, floor, start, exits, resets] = sets;
        Some(Self { bounds, open: floor | start | exits | resets, start, exits, resets })
    }

    pub fn unpack(&self) -> Grid<Cell> {
        Grid::from_fn(self.bounds, |pos| match pos {
            _ if self.start.contains(pos) => Cell::Start,
            _ if self.exits.contains(pos) => Cell::Exit,
            _ if self.resets.contains(pos) => Cell::Reset,
            _ if self.open.contains(pos) => Cell::Floor,
            _ => Cell::Wall,
        })
    }

    #[inline]
    pub fn escape(&self, fuse: Fuse) -> Option<u64> {
        const JUDGE_STEPS: usize = Fuse::JUDGE.minutes() as usize - 1;
        match usize::from(fuse.minutes() - 1).min(MOST_STEPS) {
            // With a fixed count the words stay in registers.
            JUDGE_STEPS => self.spread(&mut [self.start; JUDGE_STEPS]),
            steps => self.spread(&mut [self.start; MOST_STEPS][..steps]),
        }
    }

    /// `able[k]` holds the cells where one can be this minute, with the fuse for more than `k` further steps.
    #[inline(always)]
    fn spread(&self, able: &mut [Bitboard]) -> Option<u64> {
        let (mut minutes, mut last_refill, mut used) = (0, 0, Bitboard(0));
        // A whole fuse after the last new reset, nothing new can be reached.
        while minutes < last_refill + able.len() {
            minutes += 1;
            let reached = able[0].orthogonal_step();
            if !(reached & self.exits).is_empty() {
                return Some(minutes as u64);
            }
            let (refilled, full) = (reached & self.resets, able.len() - 1);
            last_refill = if (refilled - used).is_empty() { last_refill } else { minutes };
            used |= refilled;
            for k in 0..full {
                able[k] = able[k + 1].orthogonal_step() & self.open | refilled;
            }
            able[full] = refilled;
        }
        None
    }
}
