//! Once she can lose a move, "exactly M" means "at most M": neither parity nor captures matter.

use crate::Board;
use grid_core::{BitGrid, Frontier, KING, Slider};

/// All that she has reached after `moves` more, from the `newest` cells outside `unseen`.
pub(crate) fn spread(
    board: &Board,
    mut newest: Frontier,
    mut unseen: BitGrid,
    moves: u64,
) -> BitGrid {
    // Each move adds a cell until none is left, so with this many their order does not matter.
    if moves >= unseen.count() as u64 {
        return (&board.open - &unseen).flood(&KING, &unseen);
    }
    let mut slider = Slider::new(&KING);
    let mut through = &board.empty & &unseen;
    for _ in 0..moves {
        if newest.is_empty() {
            break;
        }
        slider.slide(&mut newest, [&through], &mut unseen);
        newest.remove_from(&mut through);
    }
    unseen ^ &board.open
}
