//! Explaining an answer: when the queen first gets to a cell, or why she cannot end on it.

use crate::board::Board;
use crate::search::{Reach, parity};
use grid_core::{Grid, Pos};

/// Why no game of exactly M moves ends on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// No game of one move or more ends there: white pieces stand on it, or in the way.
    Blocked,
    /// Getting there takes more than M moves.
    TooFar {
        /// The fewest that it takes.
        fewest: u64,
    },
    /// She gets there in fewer than M moves, but the number of moves left over is odd, and she
    /// cannot waste an odd number.
    Parity {
        /// The fewest that it takes.
        fewest: u64,
    },
}

/// What keeps her from standing on `to` after exactly `moves`, or `None` if nothing does.
///
/// # Cost
/// Time is linear in the cells, apart from a binary search after each move.
pub fn obstacle(board: &Board, moves: u64, to: Pos) -> Option<Obstacle> {
    if board.first_move().is_none() {
        return (moves > 0 || to != board.queen).then_some(Obstacle::Blocked);
    }
    let mut search = Reach::new(board);
    let mut fewest = None;
    while !search.has_settled() && (fewest.is_none() || search.moves() <= moves) {
        if search.newest().contains(to) {
            if search.moves() <= moves && parity(search.moves()) == parity(moves) {
                return None;
            }
            fewest = Some(search.moves());
        }
        search.advance();
    }
    Some(match fewest {
        None => Obstacle::Blocked,
        Some(fewest) if fewest > moves => Obstacle::TooFar { fewest },
        Some(fewest) => Obstacle::Parity { fewest },
    })
}

/// For each cell the move on which she can first stand there, if that is at most `moves`.
///
/// # Cost
/// Time is linear in the cells. The result takes 16 bytes a cell.
pub fn first_reached(board: &Board, moves: u64) -> Grid<Option<usize>> {
    let mut firsts = Grid::filled(board.bounds(), None);
    let mut search = Reach::new(board);
    while search.moves() <= moves && !search.has_settled() {
        for pos in search.newest().iter() {
            firsts[pos].get_or_insert(search.moves() as usize);
        }
        search.advance();
    }
    firsts
}
