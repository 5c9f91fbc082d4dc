//! The things that the puzzle's rules speak of: cells, the fuse, and the steps of a walk.

use grid_core::Pos;

/// What is at one place of a maze. The variants are in the order of their digits.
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
    /// The cell for an ASCII digit that the reader has already checked.
    #[inline]
    pub(crate) fn from_digit(digit: u8) -> Self {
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

    /// A fuse of `minutes`, or `None` if that is 0.
    pub const fn new(minutes: u16) -> Option<Self> {
        if minutes == 0 { None } else { Some(Self(minutes)) }
    }

    /// The fuse's full length.
    pub const fn minutes(self) -> u16 {
        self.0
    }

    /// How many steps a full fuse allows. Arriving with no time left is fatal, so that is one fewer
    /// than its minutes.
    pub(crate) const fn steps(self) -> usize {
        self.0 as usize - 1
    }
}

/// One cell of a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// The cell.
    pub pos: Pos,
    /// The minutes left there, after any reset.
    pub fuse: u16,
}

/// The cells of a maze that a test gives as rows of the numbers 0 to 4.
#[cfg(test)]
pub(crate) fn cells_of(rows: &[Vec<u8>]) -> grid_core::Grid<Cell> {
    grid_core::Grid::from_rows(rows).unwrap().map(|&&digit| Cell::from_digit(b'0' + digit))
}
