//! Mazes within 8×8, where any set of cells is one word.

use crate::{Cell, Fuse};
use grid_core::{Bitboard, Bounds, Grid, Pos};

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
    /// The maze whose cells' digits have the bit 1, 2 and 4 in these places.
    #[inline(always)]
    pub fn of_planes(bounds: Bounds, [ones, twos, resets]: [Bitboard; 3]) -> Self {
        Self { bounds, open: ones | twos | resets, start: twos - ones, exits: twos & ones, resets }
    }

    /// The 8×8 of `cells` from `corner` on, with walls past their edge.
    #[inline]
    pub fn cut(cells: &Grid<Cell>, corner: Pos) -> Self {
        let bounds = cells.bounds();
        let mut planes = [Bitboard(0); 3];
        for row in 0..(bounds.rows() - corner.row).min(8) {
            let rest = &cells.row(corner.row + row)[corner.col..];
            let add = |digits: u64, &cell: &Cell| digits << 8 | cell as u64;
            let digits = match rest.get(..8) {
                Some(eight) => u64::from_le_bytes(std::array::from_fn(|col| eight[col] as u8)),
                None => rest.iter().rev().fold(0, add),
            };
            for (bit, plane) in planes.iter_mut().enumerate() {
                // The product gathers a bit from each byte.
                let bits =
                    (digits >> bit & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080);
                plane.0 |= bits >> 56 << (8 * row);
            }
        }
        Self::of_planes(bounds, planes)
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

    pub fn escape(&self, fuse: Fuse) -> Option<u64> {
        let mut lanes = Lanes::<1>::EMPTY;
        lanes.put(0, self);
        let steps = fuse.steps().min(MOST_STEPS);
        lanes.escape(&mut [lanes.start; MOST_STEPS][..steps])[0]
    }
}

/// Several mazes that are searched in step, each set of cells as a row of words.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<const N: usize> {
    open: [Bitboard; N],
    pub start: [Bitboard; N],
    exits: [Bitboard; N],
    resets: [Bitboard; N],
}

impl<const N: usize> Lanes<N> {
    const NONE: [Bitboard; N] = [Bitboard(0); N];
    pub const EMPTY: Self =
        Self { open: Self::NONE, start: Self::NONE, exits: Self::NONE, resets: Self::NONE };

    #[inline(always)]
    pub fn put(&mut self, lane: usize, maze: &OneWordMaze) {
        self.open[lane] = maze.open;
        self.start[lane] = maze.start;
        self.exits[lane] = maze.exits;
        self.resets[lane] = maze.resets;
    }

    /// `able[k]` holds the cells where one can be this minute, with the fuse for more than `k`
    /// further steps. Nothing here branches on one lane, so the compiler can use vectors.
    #[inline(always)]
    pub fn escape(mut self, able: &mut [[Bitboard; N]]) -> [Option<u64>; N] {
        let mut minutes = [0; N];
        let mut is_inside = [u64::MAX; N];
        let mut walkers = able.len() as u64;
        while walkers != 0 {
            walkers = 0;
            for lane in 0..N {
                let reached = able[0][lane].orthogonal_step();
                minutes[lane] += is_inside[lane] & 1;
                is_inside[lane] &=
                    u64::from((reached & self.exits[lane]).is_empty()).wrapping_neg();
                // A reset is of no use twice, so without new ones the walkers die out.
                let refilled = reached & self.resets[lane];
                self.resets[lane] ^= refilled;
                let last = able.len() - 1;
                for k in 0..last {
                    able[k][lane] =
                        able[k + 1][lane].orthogonal_step() & self.open[lane] | refilled;
                }
                able[last][lane] = refilled;
                walkers |= able[0][lane].0 & is_inside[lane];
            }
        }
        std::array::from_fn(|lane| (is_inside[lane] == 0).then_some(minutes[lane]))
    }
}
