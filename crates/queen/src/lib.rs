//! Counts the cells on which a chess queen can stand after exactly M moves, among white pieces that
//! block her and black pieces that she can capture.
//!
//! She can take any move back, so all that matters about a cell is whether she has reached it in an
//! even number of moves, and whether in an odd number. Captures need no state either: all they add
//! is that she can take a piece, step back and cross its cell. The visited array is therefore two
//! bits a cell, and a move slides 64 cells at a time. That search is in `search.rs`.
//!
//! Read a [`Board`] with [`Puzzle::read`], or make one with [`Board::new`]. Then [`solve`] gives
//! its answer, [`route()`] a game (a sequence of M moves) that ends on a given cell, and
//! [`obstacle`] the reason that there is none. The rules, an example and the command's options are
//! in `crates/queen/README.md`.
#![forbid(unsafe_code)]

/// The README's links work only in the repository, so rustdoc just runs its examples.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod at_most;
mod board;
mod captures;
mod explain;
mod read;
mod route;
mod search;

pub use board::{Board, Square};
pub use explain::{Obstacle, first_reached, obstacle};
pub use read::Puzzle;
pub use route::{MOST_ROUTE_MOVES, RouteError, Stop, route};

use grid_core::BitGrid;
use judge_io::{Error, Input, Output};
use search::Reach;

/// The number of cells on which the queen can stand after exactly `moves` moves.
///
/// # Cost
/// It costs what [`reachable`] does.
pub fn solve(board: &Board, moves: u64) -> usize {
    reachable(board, moves).count()
}

/// The cells on which the queen can stand after exactly `moves` moves.
///
/// # Cost
/// Time is linear in the cells, whatever `moves` is. Memory is a few bits a cell.
pub fn reachable(board: &Board, moves: u64) -> BitGrid {
    if moves > 0 && board.first_move().is_none() {
        return BitGrid::new(board.bounds());
    }
    Reach::new(board).finish(moves)
}

/// The answers for 0, 1, 2… moves, up to `moves`. The list ends early if the answers stop changing,
/// and its last two entries then repeat for ever.
///
/// # Cost
/// Time is linear in the cells, whatever `moves` is.
pub fn counts(board: &Board, moves: u64) -> Vec<usize> {
    let mut counts = vec![1];
    if board.first_move().is_none() {
        counts.resize(1 + moves.min(2) as usize, 0);
        return counts;
    }
    let mut search = Reach::new(board);
    while search.moves() < moves && !search.has_settled() {
        search.advance();
        let two_moves_ago = counts.iter().nth_back(1).copied().unwrap_or(0);
        counts.push(two_moves_ago + search.newest().count());
    }
    if search.has_settled() {
        // The last two moves added nothing, so their answers only repeat the two before.
        counts.truncate(counts.len() - 2);
    }
    counts
}

/// Reads the judge's input, and prints the number of cells on which the queen can end.
///
/// # Cost
/// Time is linear in the input. Memory is a few bits a cell.
pub fn answer(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    let Puzzle { board, moves } = Puzzle::read(input)?;
    output.line(solve(&board, moves))
}
