//! A simpler search that takes over once every cell where the queen could stand a move earlier is
//! also one where she can stand now. She can then waste any number of moves, so "exactly M" means
//! "at most M", and neither parity nor captures matter any more.

use crate::board::Board;
use grid_core::{BitGrid, Frontier, KING, Slider};

/// The cells on which she can stand after `moves` more moves. `unseen` holds the open cells that
/// she has not reached so far, and `newest` those that the latest move added.
pub(crate) fn spread(
    board: &Board,
    mut newest: Frontier,
    mut unseen: BitGrid,
    moves: u64,
) -> BitGrid {
    // Each move adds at least one cell until no more can be reached. So with a move for every
    // unseen cell she gets everywhere that she can, and one flood fill finds those cells.
    if moves >= unseen.count() as u64 {
        return (&board.open - &unseen).flood(&KING, &unseen);
    }
    let mut slider = Slider::new(&KING);
    // Slides can stop at a cell already reached, since the search slides on from there anyway.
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
