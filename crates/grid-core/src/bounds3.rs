//! Positions and bounds in three dimensions.

use crate::search::Dense;
use crate::{Bounds, ORTHOGONAL, Pos};

/// A cell's place in a stack of grids, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos3 {
    /// Which grid of the stack.
    pub floor: usize,
    /// Grows downwards.
    pub row: usize,
    /// Grows to the right.
    pub col: usize,
}

impl Pos3 {
    /// The cell in `floor`, `row` and `col`.
    pub const fn new(floor: usize, row: usize, col: usize) -> Self {
        Self { floor, row, col }
    }

    /// The place within its floor, as in `floors[at.floor][at.pos()]`.
    pub const fn pos(self) -> Pos {
        Pos::new(self.row, self.col)
    }
}

/// The size of a stack of grids. It is a [`Dense`] space of [`Pos3`].
///
/// ```
/// use grid_core::{Bounds3, Pos3, search::bfs};
/// let room = Bounds3::new(2, 3, 4);
/// let fly = bfs(room, [Pos3::new(0, 0, 0)], |&at, next| next.extend(room.neighbours(at)));
/// assert_eq!(fly.cost_to(|&at| at == Pos3::new(1, 2, 3)), Some(6));
/// ```
///
/// # Cost
/// Every call takes constant time, as does each step of an iterator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds3 {
    floors: usize,
    floor: Bounds,
}

impl Bounds3 {
    /// A size of `floors` by `rows` by `cols`.
    ///
    /// # Panics
    /// If any of them, or their product, exceeds `isize::MAX`.
    #[track_caller]
    pub const fn new(floors: usize, rows: usize, cols: usize) -> Self {
        let floor = Bounds::new(rows, cols);
        // `Bounds::new` checks that the number of floors times their area does not overflow.
        Self { floors: Bounds::new(floors, floor.area()).rows(), floor }
    }

    /// Whether `at` is inside.
    #[inline]
    pub const fn contains(self, at: Pos3) -> bool {
        at.floor < self.floors && self.floor.contains(at.pos())
    }

    /// Every position, floor by floor in reading order.
    pub fn positions(self) -> impl Iterator<Item = Pos3> {
        (0..self.size()).map(move |number| self.state_like(&Pos3::default(), number))
    }

    /// The cells inside that share a face with `at`: in [`ORTHOGONAL`]'s order, then on the floors
    /// before and after.
    #[inline]
    pub fn neighbours(self, at: Pos3) -> impl Iterator<Item = Pos3> {
        let [up, right, down, left] = ORTHOGONAL.map(|way| {
            let row = at.row.wrapping_add_signed(way.rows);
            Pos3::new(at.floor, row, at.col.wrapping_add_signed(way.cols))
        });
        let [before, after] =
            [-1, 1].map(|by| Pos3 { floor: at.floor.wrapping_add_signed(by), ..at });
        [up, right, down, left, before, after].into_iter().filter(move |&to| self.contains(to))
    }
}

impl Dense for Bounds3 {
    type State = Pos3;

    #[inline]
    fn size(&self) -> usize {
        self.floors * self.floor.area()
    }

    #[inline]
    fn number(&self, at: &Pos3) -> Option<usize> {
        let within = self.floor.number(&at.pos())?;
        (at.floor < self.floors).then(|| at.floor * self.floor.area() + within)
    }

    fn sample_count(&self) -> usize {
        1
    }

    fn sample_number(&self, _: usize) -> usize {
        0
    }

    fn state_like(&self, _: &Pos3, number: usize) -> Pos3 {
        let Pos { row, col } = self.floor.state_like(&Pos::default(), number % self.floor.area());
        Pos3::new(number / self.floor.area(), row, col)
    }
}
