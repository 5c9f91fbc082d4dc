//! The search for mazes within 8×8, where any set of cells is one word.

use crate::rules::{Cell, Fuse};
use grid_core::{Bitboard, Bounds, Grid, Pos};

/// A maze within 8×8, as a set of cells for each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SmallMaze {
    pub bounds: Bounds,
    /// Every cell that is not a wall.
    pub open: Bitboard,
    pub start: Bitboard,
    pub exits: Bitboard,
    pub resets: Bitboard,
}

/// A shortest walk that needs no reset visits no cell twice. So a fuse that allows this many steps
/// is as good as any longer one.
const MAX_STEPS: usize = Bitboard::SIDE * Bitboard::SIDE;

impl SmallMaze {
    /// The maze with these bit planes: the cells whose digit has the bit of value 1, 2 and 4.
    #[inline(always)]
    pub fn from_bit_planes(bounds: Bounds, [ones, twos, fours]: [Bitboard; 3]) -> Self {
        let open = ones | twos | fours;
        Self { bounds, open, start: twos - ones, exits: twos & ones, resets: fours }
    }

    /// The 8×8 window of `cells` whose top left is `corner`. What lies past their edge is wall.
    #[inline]
    pub fn from_window(cells: &Grid<Cell>, corner: Pos) -> Self {
        let bounds = cells.bounds();
        let mut planes = [Bitboard(0); 3];
        for row in 0..(bounds.rows() - corner.row).min(8) {
            let digits = first_eight_digits(&cells.row(corner.row + row)[corner.col..]);
            for (bit, plane) in planes.iter_mut().enumerate() {
                plane.0 |= lowest_bit_of_each_byte(digits >> bit) << (8 * row);
            }
        }
        Self::from_bit_planes(bounds, planes)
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

    /// The least minutes to an exit.
    pub fn escape(&self, fuse: Fuse) -> Option<u64> {
        let mut batch = Batch::<1>::EMPTY;
        batch.put(0, self);
        let steps = fuse.steps().min(MAX_STEPS);
        batch.search(&mut [batch.start; MAX_STEPS][..steps])[0]
    }
}

/// The digits of up to eight `cells`, one in each byte, with the first in the lowest.
#[inline]
fn first_eight_digits(cells: &[Cell]) -> u64 {
    match cells.get(..8) {
        Some(eight) => u64::from_le_bytes(std::array::from_fn(|col| eight[col] as u8)),
        None => cells.iter().rev().fold(0, |digits, &cell| digits << 8 | cell as u64),
    }
}

/// Packs eight bits into one byte. The multiplication shifts each to its own place in the top byte.
#[inline]
fn lowest_bit_of_each_byte(bytes: u64) -> u64 {
    (bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// `N` small mazes that are searched together. Each has one lane: the same index in every array.
#[derive(Clone, Copy)]
pub(crate) struct Batch<const N: usize> {
    open: [Bitboard; N],
    start: [Bitboard; N],
    exits: [Bitboard; N],
    resets: [Bitboard; N],
}

impl<const N: usize> Batch<N> {
    const NO_CELLS: [Bitboard; N] = [Bitboard(0); N];

    /// A batch in which every maze is all wall, and so has no escape.
    pub const EMPTY: Self = Self {
        open: Self::NO_CELLS,
        start: Self::NO_CELLS,
        exits: Self::NO_CELLS,
        resets: Self::NO_CELLS,
    };

    #[inline(always)]
    pub fn put(&mut self, lane: usize, maze: &SmallMaze) {
        self.open[lane] = maze.open;
        self.start[lane] = maze.start;
        self.exits[lane] = maze.exits;
        self.resets[lane] = maze.resets;
    }

    /// The least minutes to an exit, for each lane.
    #[inline(always)]
    pub fn escape_with_judge_fuse(self) -> [Option<u64>; N] {
        self.search(&mut [self.start; Fuse::JUDGE.steps()])
    }

    /// A breadth-first search, one minute at a time.
    ///
    /// `frontier[k]` holds the cells where one can be in this minute with enough fuse for more than
    /// `k` further steps. So it has an entry for each step of a full fuse, and all begin as the
    /// start. A second visit to a reset gains nothing, so each is used once, and a search with no
    /// escape ends when the last fuse has burnt down.
    ///
    /// Nothing here branches on a single lane, which lets the compiler use vector instructions. For
    /// that reason `is_inside` is a mask, which is all ones until the lane has reached an exit.
    #[inline(always)]
    fn search(mut self, frontier: &mut [[Bitboard; N]]) -> [Option<u64>; N] {
        let mut minutes = [0; N];
        let mut is_inside = [u64::MAX; N];
        let mut is_searching = !frontier.is_empty();
        while is_searching {
            let mut can_move = 0;
            for lane in 0..N {
                let reached = frontier[0][lane].orthogonal_step();
                minutes[lane] += is_inside[lane] & 1;
                is_inside[lane] &=
                    u64::from((reached & self.exits[lane]).is_empty()).wrapping_neg();
                let refilled = reached & self.resets[lane];
                self.resets[lane] ^= refilled;
                let last = frontier.len() - 1;
                for k in 0..last {
                    frontier[k][lane] =
                        frontier[k + 1][lane].orthogonal_step() & self.open[lane] | refilled;
                }
                frontier[last][lane] = refilled;
                can_move |= frontier[0][lane].0 & is_inside[lane];
            }
            is_searching = can_move != 0;
        }
        std::array::from_fn(|lane| (is_inside[lane] == 0).then_some(minutes[lane]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{self, generator};
    use crate::rules::cells_of;
    use crate::simd::with_avx2_if_available;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(judge_io::testing::seeded(200))]

        #[test]
        fn a_batch_follows_the_rules_with_avx2_and_without(
            mazes in prop::collection::vec(generator::mazes(8), 1..=8),
        ) {
            let mut batch = Batch::<8>::EMPTY;
            let mut wanted = [None; 8];
            for (lane, rows) in mazes.iter().enumerate() {
                batch.put(lane, &SmallMaze::from_window(&cells_of(rows), Pos::new(0, 0)));
                wanted[lane] = model::escape(rows, 6);
            }
            let escape = || batch.escape_with_judge_fuse();
            prop_assert_eq!(escape(), wanted);
            prop_assert_eq!(with_avx2_if_available(escape), wanted);
        }
    }
}
