//! A maze that has been checked, stored in the form that suits its size.

use crate::rules::Cell;
use crate::small::SmallMaze;
use grid_core::{Bitboard, Bounds, Grid, MarkerError, Pos};
use std::borrow::Cow;

/// A maze with exactly one start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(crate) form: Form,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A maze within 8×8, the judge's limit.
    Small(SmallMaze),
    /// The cells of any other maze, and its start.
    Large(Grid<Cell>, Pos),
}

impl Maze {
    /// The maze of `cells`, or an error unless they hold exactly one start.
    ///
    /// # Cost
    /// Time is linear in the cells.
    pub fn new(cells: Grid<Cell>) -> Result<Self, MarkerError> {
        let start = cells.find_unique(&Cell::Start)?;
        let form = if cells.bounds().rows().max(cells.bounds().cols()) <= Bitboard::SIDE {
            Form::Small(SmallMaze::new(&cells))
        } else {
            Form::Large(cells, start)
        };
        Ok(Self { form })
    }

    /// The number of rows and of columns.
    pub fn bounds(&self) -> Bounds {
        match &self.form {
            Form::Small(maze) => maze.bounds,
            Form::Large(cells, _) => cells.bounds(),
        }
    }

    /// The cells.
    ///
    /// # Cost
    /// A maze within 8×8 is unpacked into a new grid. A larger one is only borrowed.
    pub fn cells(&self) -> Cow<'_, Grid<Cell>> {
        match &self.form {
            Form::Small(maze) => Cow::Owned(maze.unpack()),
            Form::Large(cells, _) => Cow::Borrowed(cells),
        }
    }

    /// Where the walk begins.
    pub fn start(&self) -> Pos {
        match &self.form {
            Form::Small(maze) => maze.start.iter().next().expect("a maze has one start"),
            Form::Large(_, start) => *start,
        }
    }
}
