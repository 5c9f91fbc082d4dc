//! Positions and bounds in three dimensions.

use crate::search::Dense;
use crate::{Bounds, Pos};
use std::fmt;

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
        let _ = Bounds::new(floors, floor.area());
        Self { floors, floor }
    }

    /// Whether `at` is inside.
    #[inline]
    pub const fn contains(self, at: Pos3) -> bool {
        at.floor < self.floors && self.floor.contains(at.pos())
    }

    /// Every position, floor by floor in reading order.
    pub fn positions(self) -> impl Iterator<Item = Pos3> {
        (0..self.size()).map(move |index| self.state(index))
    }

    /// The cells inside that share a face with `at`: in the order of
    /// [`ORTHOGONAL`](crate::ORTHOGONAL), then on the floors before and after.
    #[inline]
    pub fn neighbours(self, at: Pos3) -> Neighbours3 {
        Neighbours3 { bounds: self, at, next_face: 0 }
    }

    /// The index of `at` among the [`positions`](Self::positions). It panics outside the grid.
    #[inline]
    #[track_caller]
    pub(crate) fn index_of(self, at: Pos3) -> usize {
        if at.floor >= self.floors {
            panic_outside(at.floor, self.floors);
        }
        at.floor * self.floor.area() + self.floor.index_of(at.pos())
    }
}

#[cold]
#[inline(never)]
#[track_caller]
fn panic_outside(floor: usize, floors: usize) -> ! {
    panic!("floor {floor} is outside a grid of {floors} floors")
}

/// The iterator that [`Bounds3::neighbours`] returns.
#[derive(Clone, Debug)]
pub struct Neighbours3 {
    bounds: Bounds3,
    at: Pos3,
    next_face: u8,
}

impl Neighbours3 {
    /// If it is the turn of this `face`, moves past it, and gives the cell `to` across it if that
    /// is inside and `wanted`.
    // Rust 1.70 would not inline this once `wanted` is a little larger, and a search would then take
    // twice as long.
    #[inline(always)]
    fn try_face(
        &mut self,
        face: u8,
        to: Pos3,
        wanted: &mut impl FnMut(&Pos3) -> bool,
    ) -> Option<Pos3> {
        if face != self.next_face {
            return None;
        }
        self.next_face = face + 1;
        (self.bounds.contains(to) && wanted(&to)).then_some(to)
    }
}

impl Iterator for Neighbours3 {
    type Item = Pos3;

    #[inline]
    fn next(&mut self) -> Option<Pos3> {
        self.find(|_| true)
    }

    // `Iterator::filter` calls `find`, so its speed matters. The six faces are written out, since
    // the compiler would not unroll a loop over them.
    #[inline]
    fn find<P: FnMut(&Pos3) -> bool>(&mut self, mut wanted: P) -> Option<Pos3> {
        let Pos3 { floor, row, col } = self.at;
        let wanted = &mut wanted;
        self.try_face(0, Pos3::new(floor, row.wrapping_sub(1), col), wanted)
            .or_else(|| self.try_face(1, Pos3::new(floor, row, col.wrapping_add(1)), wanted))
            .or_else(|| self.try_face(2, Pos3::new(floor, row.wrapping_add(1), col), wanted))
            .or_else(|| self.try_face(3, Pos3::new(floor, row, col.wrapping_sub(1)), wanted))
            .or_else(|| self.try_face(4, Pos3::new(floor.wrapping_sub(1), row, col), wanted))
            .or_else(|| self.try_face(5, Pos3::new(floor.wrapping_add(1), row, col), wanted))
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

    #[inline]
    fn state(&self, number: usize) -> Pos3 {
        let Pos { row, col } = self.floor.pos_at(number % self.floor.area());
        Pos3::new(number / self.floor.area(), row, col)
    }
}

/// Writes `(floor, row, col)`.
impl fmt::Display for Pos3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}, {})", self.floor, self.row, self.col)
    }
}

/// Writes floors, rows and then columns, as in `2x3x4`.
impl fmt::Display for Bounds3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.floors, self.floor)
    }
}
