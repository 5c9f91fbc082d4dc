//! The puzzle, checked.

use crate::one_word::OneWordMaze;
use grid_core::{Bitboard, Bounds, Grid, MarkerError, Pos};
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

impl Cell {
    #[inline]
    pub(crate) fn of_digit(digit: u8) -> Self {
        match digit {
            b'0' => Self::Wall,
            b'1' => Self::Floor,
            b'2' => Self::Start,
            b'3' => Self::Exit,
            _ => Self::Reset,
        }
    }
}

/// The minutes on the bomb at the start and after each reset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fuse(u16);

impl Fuse {
    /// The judge's six minutes.
    pub const JUDGE: Self = Self(6);

    pub(crate) const LONGEST: Self = Self(u16::MAX);

    /// A fuse of `minutes`, unless that is 0.
    pub const fn new(minutes: u16) -> Option<Self> {
        if minutes == 0 { None } else { Some(Self(minutes)) }
    }

    /// The length.
    pub const fn minutes(self) -> u16 {
        self.0
    }

    /// The most steps from one refill to the next.
    pub(crate) const fn steps(self) -> usize {
        self.0 as usize - 1
    }
}

/// A maze with exactly one start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(crate) form: Form,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    OneWord(OneWordMaze),
    Large(Grid<Cell>),
}

impl Maze {
    /// The maze of `cells`, if they hold exactly one start.
    pub fn new(cells: Grid<Cell>) -> Result<Self, MarkerError> {
        cells.find_unique(&Cell::Start)?;
        let form = if cells.bounds().rows().max(cells.bounds().cols()) <= Bitboard::SIDE {
            Form::OneWord(OneWordMaze::cut(&cells, Pos::new(0, 0)))
        } else {
            Form::Large(cells)
        };
        Ok(Self { form })
    }

    /// The size.
    pub fn bounds(&self) -> Bounds {
        match &self.form {
            Form::OneWord(maze) => maze.bounds,
            Form::Large(cells) => cells.bounds(),
        }
    }

    /// The cells.
    pub fn cells(&self) -> Cow<'_, Grid<Cell>> {
        match &self.form {
            Form::OneWord(maze) => Cow::Owned(maze.unpack()),
            Form::Large(cells) => Cow::Borrowed(cells),
        }
    }

    /// Where the walk begins. Finding it reads every cell.
    pub fn start(&self) -> Pos {
        self.cells().find_unique(&Cell::Start).expect("a maze has one start")
    }
}
