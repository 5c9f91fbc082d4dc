//! Random inputs that are valid for the judge, and hard more often than chance would make them.

use super::{Rows, write};
use proptest::prelude::*;

const MOST_SIDE: usize = 6;

pub fn inputs() -> impl Strategy<Value = String> {
    games().prop_map(|(rows, moves)| write(&rows, moves))
}

/// A board and an M that the literal rules can handle quickly.
pub fn games() -> impl Strategy<Value = (Rows, u64)> {
    let moves = prop_oneof![5 => 0..=6_u64, 1 => 0..=50_u64];
    (prop_oneof![6 => crowded(), 1 => corridor()], moves).prop_map(|(rows, moves)| {
        // The literal rules track every set of captures, so many pieces allow only few moves.
        let pieces = rows.iter().flatten().filter(|&&cell| cell == b'B').count();
        (rows, if pieces > 4 { moves.min(5) } else { moves })
    })
}

/// Squares with the given weights for empty, white and black.
pub fn squares([empty, white, black]: [u32; 3], count: usize) -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(
        prop_oneof![empty => Just(b'.'), white => Just(b'W'), black => Just(b'B')],
        count,
    )
}

/// Small boards that are full of pieces, so that most captures are at an edge or next to a white
/// piece.
fn crowded() -> impl Strategy<Value = Rows> {
    let pool = |weights| squares(weights, MOST_SIDE * MOST_SIDE);
    let pools = prop_oneof![pool([2, 2, 1]), pool([1, 4, 3]), pool([6, 1, 1])];
    (2..=MOST_SIDE, pools, 0..MOST_SIDE, 0..MOST_SIDE).prop_map(|(side, pool, row, col)| {
        let mut rows: Rows =
            pool.chunks(MOST_SIDE).take(side).map(|row| row[..side].to_vec()).collect();
        rows[row % side][col % side] = b'Q';
        rows
    })
}

/// Boards with one passage through white pieces. There the parity of her moves matters for a long
/// time, and a single capture can change it.
fn corridor() -> impl Strategy<Value = Rows> {
    let turns = prop::collection::vec((-1..=1_isize, prop::bool::weighted(0.25)), 1..12);
    turns.prop_map(|turns| {
        let side = turns.len() + 1;
        let (mut rows, mut row) = (vec![vec![b'W'; side]; side], 0_usize);
        rows[0][0] = b'Q';
        for (col, (down, is_black)) in turns.into_iter().enumerate() {
            row = row.saturating_add_signed(down);
            rows[row][col + 1] = if is_black { b'B' } else { b'.' };
        }
        rows
    })
}
