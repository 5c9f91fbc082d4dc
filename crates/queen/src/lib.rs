#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod at_most;
mod board;
mod captures;
mod explain;
mod read;
mod route;
mod wave;

pub use board::{Board, Square};
pub use explain::{Obstacle, first_reached, obstacle};
pub use read::Puzzle;
pub use route::{MOST_ROUTE_MOVES, RouteError, Stop, route};

use grid_core::BitGrid;
use judge_io::{Error, Input, Output};
use wave::Wave;

/// On how many cells the queen can stand after exactly `moves` moves.
pub fn solve(board: &Board, moves: u64) -> usize {
    reachable(board, moves).count()
}

/// The cells on which the queen can stand after exactly `moves` moves.
/// Time is linear in the board, whatever `moves` is.
pub fn reachable(board: &Board, moves: u64) -> BitGrid {
    Wave::new(board).finish(moves)
}

/// The answers for 0, 1, 2… moves, up to `moves` or until they settle. If the list is shorter than
/// `moves + 1`, its last two entries repeat for ever.
pub fn counts(board: &Board, moves: u64) -> Vec<usize> {
    let mut counts = vec![1];
    if board.first_move().is_none() {
        counts.resize(1 + moves.min(2) as usize, 0);
        return counts;
    }
    let mut wave = Wave::new(board);
    let mut last_growth = 0;
    while wave.moves() < moves && !wave.has_settled() {
        wave.advance();
        let two_moves_ago = counts.iter().nth_back(1).copied().unwrap_or(0);
        counts.push(two_moves_ago + wave.newest().count());
        if !wave.newest().is_empty() {
            last_growth = counts.len();
        }
    }
    if wave.has_settled() {
        counts.truncate(last_growth);
    }
    counts
}

/// Answers the judge's input as the judge wants.
pub fn answer(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    let Puzzle { board, moves } = Puzzle::read(input)?;
    output.line(solve(&board, moves))
}
