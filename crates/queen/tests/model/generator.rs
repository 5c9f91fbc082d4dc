//! Random inputs that are valid for the judge, and hard more often than chance would make them.

use super::{Rows, boards, write};
use fastrand::Rng;
use proptest::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    games().prop_map(|(rows, moves)| write(&rows, moves))
}

/// A board and an M that the literal rules can handle quickly. Some boards are passages, where the
/// parity of her moves matters for a long time.
pub fn games() -> impl Strategy<Value = (Rows, u64)> {
    (any::<u64>(), 0..6, 2..=7_usize).prop_map(|(seed, kind, side)| {
        let rng = &mut Rng::with_seed(seed);
        let (rows, moves) = match kind {
            0 => (boards::passages(rng, side), rng.u64(..=50)),
            _ => small_game(rng, 6),
        };
        // The literal rules track every set of captures, so many pieces allow only few moves.
        let pieces = rows.iter().flatten().filter(|&&cell| cell == b'B').count();
        (rows, if pieces > 4 { moves.min(5) } else { moves })
    })
}

/// A game on a crowded board, so that most captures are at an edge or next to a white piece.
pub fn small_game(rng: &mut Rng, max_side: usize) -> (Rows, u64) {
    let side = rng.usize(2..=max_side);
    let shares = [(40, 20), (50, 40), (60, 25), (15, 15)];
    let (white, black) = shares[rng.usize(..shares.len())];
    let max_moves = if rng.u8(..8) == 0 { 14 } else { 6 };
    (boards::scattered(rng, side, white, black), rng.u64(..=max_moves))
}
