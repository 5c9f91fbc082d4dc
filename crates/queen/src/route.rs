//! Finding a legal game that ends on a given cell.

use crate::board::{Board, Square};
use crate::search::{Reach, parity};
use grid_core::{Bounds, Frontier, KING, Pos};
use std::collections::HashSet;
use std::fmt;

/// The most moves that [`route`] accepts.
pub const MOST_ROUTE_MOVES: u64 = 1_000_000;

/// Where the queen stands after one move of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stop {
    /// The cell.
    pub pos: Pos,
    /// Whether the move took a black piece there.
    pub captures: bool,
}

/// Why [`route`] refuses a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteError {
    /// This cell is not on a board of this size.
    OffBoard(Pos, Bounds),
    /// This number of moves is more than [`MOST_ROUTE_MOVES`].
    TooManyMoves(u64),
}

/// A game of exactly `moves` moves that ends on `to`, or `None` if there is no such game. It lists
/// her start, and then where she stands after each move.
///
/// # Cost
/// Time and memory are about linear in the cells and in `moves`.
pub fn route(board: &Board, moves: u64, to: Pos) -> Result<Option<Vec<Stop>>, RouteError> {
    if !board.bounds().contains(to) {
        return Err(RouteError::OffBoard(to, board.bounds()));
    }
    if moves > MOST_ROUTE_MOVES {
        return Err(RouteError::TooManyMoves(moves));
    }
    let cells = layers_until(board, moves, to).map(|layers| trace_back(board, &layers, to));
    Ok(cells
        .and_then(|cells| spend_spare_moves(board, cells, moves))
        .map(|cells| mark_captures(board, cells)))
}

/// The cells that each move newly reaches. The last layer is the first that holds `to` after a
/// number of moves with the same parity as `moves`.
fn layers_until(board: &Board, moves: u64, to: Pos) -> Option<Vec<Frontier>> {
    let (mut search, mut layers) = (Reach::new(board), Vec::new());
    loop {
        layers.push(search.newest().clone());
        if parity(search.moves()) == parity(moves) && search.newest().contains(to) {
            return Some(layers);
        }
        if search.moves() == moves || search.has_settled() {
            return None;
        }
        search.advance();
    }
}

/// The cells of a game that has a move for each layer after the first, and ends on `to`.
fn trace_back(board: &Board, layers: &[Frontier], to: Pos) -> Vec<Pos> {
    let mut cells = vec![to];
    while let Some(before) = layers.len().checked_sub(cells.len() + 1) {
        let here = cells[cells.len() - 1];
        match slid_from(board, &layers[before], here) {
            Some(from) => cells.push(from),
            None => cells.extend(crossed_from(board, &layers[before - 1], here)),
        }
    }
    cells.reverse();
    cells
}

/// A cell of `layer` from which one slide on the untouched board leads `here`.
fn slid_from(board: &Board, layer: &Frontier, here: Pos) -> Option<Pos> {
    KING.into_iter().find_map(|way| {
        let mut ray = board.bounds().ray(here, way);
        ray.find(|&pos| layer.contains(pos) || !board.empty.contains(pos))
            .filter(|&pos| layer.contains(pos))
    })
}

/// Goes two moves back from `here`, which she reached by crossing a captured piece of `layer`. The
/// result is the cell to which she stepped back, and then the cell of that piece.
fn crossed_from(board: &Board, layer: &Frontier, here: Pos) -> [Pos; 2] {
    let crossing = |way| {
        let piece = board.bounds().step(here, way).filter(|&piece| layer.contains(piece))?;
        Some([board.bounds().step(piece, way).filter(|&back| board.open.contains(back))?, piece])
    };
    KING.into_iter()
        .find_map(crossing)
        .expect("a cell that no slide reached was reached by crossing")
}

/// Lengthens a game to `moves` by taking its last move back and making it again. That is always
/// legal, because the cells of that move are empty by then.
fn spend_spare_moves(board: &Board, mut cells: Vec<Pos>, moves: u64) -> Option<Vec<Pos>> {
    if cells.len() == 1 && moves > 0 {
        cells.push(board.first_move()?);
    }
    while cells.len() as u64 <= moves {
        cells.push(cells[cells.len() - 2]);
    }
    Some(cells)
}

fn mark_captures(board: &Board, cells: Vec<Pos>) -> Vec<Stop> {
    let mut taken = HashSet::new();
    let stop =
        |pos| Stop { pos, captures: board.get(pos) == Some(Square::Black) && taken.insert(pos) };
    cells.into_iter().map(stop).collect()
}

impl fmt::Display for RouteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffBoard(pos, bounds) => {
                write!(f, "{pos} is off the {bounds} board, whose rows and columns count from 0")
            }
            Self::TooManyMoves(moves) => {
                write!(f, "a route has at most {MOST_ROUTE_MOVES} moves, and M is {moves}")
            }
        }
    }
}

impl std::error::Error for RouteError {}
