//! The search for mazes within 8×8. It keeps a set of cells for each amount of fuse that is left, so
//! a minute is a few shifts and masks. Nothing in it branches on a cell, so a batch of mazes is
//! searched at once in vector registers.

use super::SmallMaze;
use super::simd::with_avx2_if_available;
use crate::read::Mazes;
use crate::rules::Fuse;
use grid_core::Bitboard;
use judge_io::Error;

/// How many mazes are searched at once.
const BATCH_SIZE: usize = 8;

/// A shortest walk that needs no reset visits no cell twice. So a fuse that allows this many steps
/// is as good as any longer one.
const MAX_STEPS: usize = Bitboard::SIDE * Bitboard::SIDE;

/// The least minutes to an exit.
pub(crate) fn escape(maze: &SmallMaze, fuse: Fuse) -> Option<u64> {
    let mut batch = Batch::<1>::EMPTY;
    batch.put(0, maze);
    let steps = fuse.steps().min(MAX_STEPS);
    batch.search(&mut [batch.start; MAX_STEPS][..steps])[0]
}

/// Solves mazes with the judge's fuse for as long as `fast_read` finds them in the input's buffer,
/// and calls `report` with each result. It never waits for input to fill a batch, so someone who
/// types a maze gets its answer at once.
pub(crate) fn escape_buffered(
    mazes: &mut Mazes,
    report: impl FnMut(Option<u64>) -> Result<(), Error>,
) -> Result<(), Error> {
    with_avx2_if_available(|| escape_in_batches(mazes, report))
}

#[inline(always)]
fn escape_in_batches(
    mazes: &mut Mazes,
    mut report: impl FnMut(Option<u64>) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut count = BATCH_SIZE;
    while count == BATCH_SIZE {
        let mut batch = Batch::<BATCH_SIZE>::EMPTY;
        count = 0;
        while count < BATCH_SIZE {
            let Some(maze) = mazes.next_buffered() else { break };
            batch.put(count, &maze);
            count += 1;
        }
        for &minutes in &batch.escape_with_judge_fuse()[..count] {
            report(minutes)?;
        }
    }
    Ok(())
}

/// `N` small mazes that are searched together. Each has one lane: the same index in every array.
#[derive(Clone, Copy)]
struct Batch<const N: usize> {
    open: [Bitboard; N],
    start: [Bitboard; N],
    exits: [Bitboard; N],
    resets: [Bitboard; N],
}

impl<const N: usize> Batch<N> {
    const NO_CELLS: [Bitboard; N] = [Bitboard(0); N];

    /// A batch in which every maze is all wall, and so has no escape.
    const EMPTY: Self = Self {
        open: Self::NO_CELLS,
        start: Self::NO_CELLS,
        exits: Self::NO_CELLS,
        resets: Self::NO_CELLS,
    };

    #[inline(always)]
    fn put(&mut self, lane: usize, maze: &SmallMaze) {
        self.open[lane] = maze.open;
        self.start[lane] = maze.start;
        self.exits[lane] = maze.exits;
        self.resets[lane] = maze.resets;
    }

    /// The least minutes to an exit, for each lane.
    #[inline(always)]
    fn escape_with_judge_fuse(self) -> [Option<u64>; N] {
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
                batch.put(lane, &SmallMaze::new(&cells_of(rows)));
                wanted[lane] = model::escape(rows, 6);
            }
            let escape = || batch.escape_with_judge_fuse();
            prop_assert_eq!(escape(), wanted);
            prop_assert_eq!(with_avx2_if_available(escape), wanted);
        }
    }
}
