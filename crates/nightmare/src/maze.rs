//! The puzzle, checked.

use crate::one_word::OneWordMaze;
use grid_core::{Bounds, Grid, MarkerError, Pos};
use std::borrow::Cow;

/// What is at one place of a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// `0`: cannot be entered.
    Wall,
    /// `1`: plain floor.
    Floor,
    /// `2`: where the walk begins. Afterwards it is floor.
    Start,
    /// `3`: where the walk may end.
    Exit,
    /// `4`: sets the fuse back to its full length.
    Reset,
}

/// The minutes on the bomb at the start and after each reset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fuse(u16);

impl Fuse {
    /// The judge's six minutes.
    pub const JUDGE: Self = Self(6);

    /// A fuse of `minutes`, unless that is 0.
    pub const fn new(minutes: u16) -> Option<Self> {
        if minutes == 0 { None } else { Some(Self(minutes)) }
    }

    /// The length.
    pub const fn minutes(self) -> u16 {
        self.0
    }
}

/// A maze with exactly one start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(crate) layout: Layout,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    OneWord(OneWordMaze),
    General(Grid<Cell>),
}

impl Maze {
    /// The maze of `cells`, if they hold exactly one start.
    pub fn new(cells: Grid<Cell>) -> Result<Self, MarkerError> {
        cells.find_unique(&Cell::Start)?;
        let layout = match OneWordMaze::pack(&cells) {
            Some(maze) => Layout::OneWord(maze),
            None => Layout::General(cells),
        };
        Ok(Self { layout })
    }

    /// The size.
    pub fn bounds(&self) -> Bounds {
        match &self.layout {
            Layout::OneWord(maze) => maze.bounds,
            Layout::General(cells) => cells.bounds(),
        }
    }

    /// The cells.
    pub fn cells(&self) -> Cow<'_, Grid<Cell>> {
        match &self.layout {
            Layout::OneWord(maze) => Cow::Owned(maze.unpack()),
            Layout::General(cells) => Cow::Borrowed(cells),
        }
    }

    /// Where the walk begins. Finding it reads every cell.
    pub fn start(&self) -> Pos {
        self.cells().find_unique(&Cell::Start).expect("a maze has one start")
    }
}
