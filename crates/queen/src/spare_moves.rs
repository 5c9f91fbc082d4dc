//! With moves to spare, their order stops mattering, and one flood gives the answer.

use crate::Board;
use crate::captures::{LINES, between};
use grid_core::{BitGrid, KING};

/// Her whole region, if she can surely end on any cell of it.
///
/// In a region of n cells, single steps lead anywhere in under n moves. Three cells in a line give
/// a round trip of three moves, which changes the parity: two steps out and one slide back. So
/// 2n + 1 moves are enough to pass there and go on to any cell, with either parity.
pub(crate) fn reachable(board: &Board, moves: u64) -> Option<BitGrid> {
    if moves <= 2 * board.open.count() as u64 {
        return None;
    }
    let region = BitGrid::from_positions(board.bounds(), [board.queen]).flood(&KING, &board.open);
    LINES.into_iter().any(|line| !between(&region, line).is_empty()).then_some(region)
}
