//! A board that has been checked, packed into two bits a cell.

use grid_core::{BitGrid, Bounds, Grid, KING, MarkerError, Pos};

/// What is on one cell before the first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Square {
    /// `.`: she can pass over it or stop on it.
    Empty,
    /// `W`: she can neither pass it nor take it.
    White,
    /// `B`: she can take it, which ends that move.
    Black,
    /// `Q`: where she starts.
    Queen,
}

/// A board with exactly one queen, at two bits a cell. It need not be square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The cells on which she may land, which are all but those of the white pieces.
    pub(crate) open: BitGrid,
    /// The cells that she may pass over before any capture. Her starting cell is one of them.
    pub(crate) empty: BitGrid,
    pub(crate) queen: Pos,
}

impl Board {
    /// The board of `squares`, or an error unless they hold exactly one queen.
    ///
    /// # Cost
    /// Time is linear in the cells.
    pub fn new(squares: &Grid<Square>) -> Result<Self, MarkerError> {
        Ok(Self {
            queen: squares.find_unique(&Square::Queen)?,
            open: BitGrid::from_grid(squares, |&square| square != Square::White),
            empty: BitGrid::from_grid(squares, |square| {
                matches!(square, Square::Empty | Square::Queen)
            }),
        })
    }

    /// The number of rows and of columns.
    pub fn bounds(&self) -> Bounds {
        self.open.bounds()
    }

    /// Where the queen starts.
    pub fn queen(&self) -> Pos {
        self.queen
    }

    /// What is at `pos`, if that is on the board.
    pub fn get(&self, pos: Pos) -> Option<Square> {
        self.bounds().contains(pos).then(|| match pos {
            _ if pos == self.queen => Square::Queen,
            _ if self.empty.contains(pos) => Square::Empty,
            _ if self.open.contains(pos) => Square::Black,
            _ => Square::White,
        })
    }

    /// Some cell next to her start that she can move to. Without one she can never move.
    pub(crate) fn first_move(&self) -> Option<Pos> {
        self.bounds().neighbours(self.queen, &KING).find(|&to| self.open.contains(to))
    }
}
