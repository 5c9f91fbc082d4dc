//! When she first gets to a cell, and why she cannot end on it.

use crate::Board;
use crate::wave::{Wave, parity};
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
    /// She gets there in fewer than M moves, but cannot waste an odd number of them.
    Parity {
        /// The fewest that it takes.
        fewest: u64,
    },
}

/// What keeps her from standing on `to` after exactly `moves`, or `None` if nothing does.
pub fn obstacle(board: &Board, moves: u64, to: Pos) -> Option<Obstacle> {
    if board.first_move().is_none() {
        return (moves > 0 || to != board.queen).then_some(Obstacle::Blocked);
    }
    let mut wave = Wave::new(board);
    let mut fewest = None;
    while !wave.has_settled() && (fewest.is_none() || wave.moves() <= moves) {
        if wave.newest().contains(to) {
            if wave.moves() <= moves && parity(wave.moves()) == parity(moves) {
                return None;
            }
            fewest = Some(wave.moves());
        }
        wave.advance();
    }
    Some(match fewest {
        None => Obstacle::Blocked,
        Some(fewest) if fewest > moves => Obstacle::TooFar { fewest },
        Some(fewest) => Obstacle::Parity { fewest },
    })
}

/// For each cell the move on which she can first stand there, if that is at most `moves`.
pub fn first_reached(board: &Board, moves: u64) -> Grid<Option<usize>> {
    let mut firsts = Grid::filled(board.bounds(), None);
    let mut wave = Wave::new(board);
    while wave.moves() <= moves && !wave.has_settled() {
        for pos in wave.newest().iter() {
            firsts[pos].get_or_insert(wave.moves() as usize);
        }
        wave.advance();
    }
    firsts
}
