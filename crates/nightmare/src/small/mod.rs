//! Mazes within 8×8, the judge's limit, where any set of cells is one word.
//!
//! - `search` answers them, one at a time or eight at once.
//! - `fast_read` packs them straight from the input's text.
//! - `simd` has the x86-64 vector code that those two use.

pub(crate) mod fast_read;
mod search;
mod simd;

pub(crate) use search::{escape, escape_buffered};

use crate::rules::Cell;
use grid_core::{Bitboard, Bounds, Grid};

/// A maze within 8×8, as a set of cells for each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SmallMaze {
    pub bounds: Bounds,
    /// Every cell that is not a wall.
    pub open: Bitboard,
    pub start: Bitboard,
    pub exits: Bitboard,
    pub resets: Bitboard,
}

impl SmallMaze {
    pub fn new(cells: &Grid<Cell>) -> Self {
        let mut by_kind = [Bitboard(0); 5];
        for (row, cells) in cells.rows().enumerate() {
            for (col, &cell) in cells.iter().enumerate() {
                by_kind[cell as usize].0 |= 1 << (Bitboard::SIDE * row + col);
            }
        }
        let [_walls, floor, start, exits, resets] = by_kind;
        Self { bounds: cells.bounds(), open: floor | start | exits | resets, start, exits, resets }
    }

    pub fn unpack(&self) -> Grid<Cell> {
        Grid::from_fn(self.bounds, |pos| match pos {
            _ if self.start.contains(pos) => Cell::Start,
            _ if self.exits.contains(pos) => Cell::Exit,
            _ if self.resets.contains(pos) => Cell::Reset,
            _ if self.open.contains(pos) => Cell::Floor,
            _ => Cell::Wall,
        })
    }
}
