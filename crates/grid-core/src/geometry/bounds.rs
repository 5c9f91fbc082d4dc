//! A grid's size, and the moves that stay inside it.

use crate::geometry::rarely;
use crate::{Offset, Pos};
use std::fmt;
use std::ops::Range;

/// The size of a grid. It holds no cells, but does the bounds checks for positions, steps and
/// neighbours.
///
/// ```
/// use grid_core::{Bounds, ORTHOGONAL, Offset, Pos, Wrap};
/// // x n .
/// // n . .
/// let (bounds, x) = (Bounds::new(2, 3), Pos::new(0, 0));
/// assert!(bounds.neighbours(x, &ORTHOGONAL).eq([Pos::new(0, 1), Pos::new(1, 0)]));
/// assert_eq!(bounds.step(x, Offset::LEFT), None);
/// assert_eq!(bounds.wrapping_step(x, Offset::LEFT, Wrap::Both), Some(Pos::new(0, 2)));
/// ```
///
/// # Cost
/// Every call takes constant time, as does each step of an iterator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    rows: usize,
    cols: usize,
}

/// Which opposite edges of a grid are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The top edge meets the bottom edge.
    TopBottom,
    /// The left edge meets the right edge.
    LeftRight,
    /// Both pairs meet: a torus.
    Both,
}

impl Bounds {
    /// A size of `rows` by `cols`.
    ///
    /// # Panics
    /// If either, or their product, exceeds `isize::MAX`.
    #[inline]
    #[track_caller]
    pub const fn new(rows: usize, cols: usize) -> Self {
        let largest = rows | cols | rows.saturating_mul(cols);
        assert!(largest <= isize::MAX as usize, "the grid's size overflows");
        Self { rows, cols }
    }

    /// The height.
    pub const fn rows(self) -> usize {
        self.rows
    }

    /// The width.
    pub const fn cols(self) -> usize {
        self.cols
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.rows * self.cols
    }

    /// Whether `pos` is inside.
    #[inline]
    pub const fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    /// Whether `pos` is in the first or last row or column.
    pub const fn is_edge(self, pos: Pos) -> bool {
        self.contains(pos)
            && (pos.row == 0
                || pos.col == 0
                || pos.row + 1 == self.rows
                || pos.col + 1 == self.cols)
    }

    /// The corners, clockwise from the top left.
    ///
    /// # Panics
    /// If there is no cell.
    #[track_caller]
    pub const fn corners(self) -> [Pos; 4] {
        assert!(self.area() > 0, "a grid with no cells has no corners");
        let (bottom, right) = (self.rows - 1, self.cols - 1);
        [Pos::new(0, 0), Pos::new(0, right), Pos::new(bottom, right), Pos::new(bottom, 0)]
    }

    /// Every position, in reading order. With `.rev()` they start at the bottom right.
    #[inline]
    pub fn positions(self) -> impl DoubleEndedIterator<Item = Pos> {
        self.rows_with_cells()
            .flat_map(move |row| (0..self.cols).map(move |col| Pos::new(row, col)))
    }

    /// The rows that a loop over all cells has to visit. The range is empty for a grid with no
    /// columns, which could otherwise make the loop run through a huge number of empty rows.
    #[inline]
    pub(crate) fn rows_with_cells(self) -> Range<usize> {
        0..if self.cols == 0 { 0 } else { self.rows }
    }

    /// Where `offset` leads from `pos`, if that is inside.
    #[inline]
    pub fn step(self, pos: Pos, offset: Offset) -> Option<Pos> {
        // A negative result wraps to above `isize::MAX`, which no bounds reach.
        let row = pos.row.wrapping_add_signed(offset.rows);
        let col = pos.col.wrapping_add_signed(offset.cols);
        // The row and the column are tested in separate branches, so that the compiler can drop the
        // same two bounds checks from a later `grid[pos]`.
        if row >= self.rows {
            rarely();
            return None;
        }
        if col >= self.cols {
            rarely();
            return None;
        }
        Some(Pos::new(row, col))
    }

    /// The cells that repeating `offset` leads to from `pos`, up to the edge. `pos` itself is not
    /// included, and a zero offset gives no cells.
    #[inline]
    pub fn ray(self, pos: Pos, offset: Offset) -> impl Iterator<Item = Pos> {
        let first = self.step(pos, offset).filter(|&first| first != pos);
        std::iter::successors(first, move |&pos| self.step(pos, offset))
    }

    /// Like [`step`](Self::step), on a grid whose edges are joined. The offset may go round the grid
    /// many times.
    pub fn wrapping_step(self, pos: Pos, offset: Offset, wrap: Wrap) -> Option<Pos> {
        let along = |from: usize, by: isize, size: usize, joined: bool| {
            if joined {
                Some((from.checked_rem(size)? + by.rem_euclid(size as isize) as usize) % size)
            } else {
                from.checked_add_signed(by).filter(|&to| to < size)
            }
        };
        let row = along(pos.row, offset.rows, self.rows, wrap != Wrap::LeftRight)?;
        Some(Pos::new(row, along(pos.col, offset.cols, self.cols, wrap != Wrap::TopBottom)?))
    }

    /// Like [`neighbours`](Self::neighbours), on a grid whose edges are joined.
    pub fn wrapping_neighbours(
        self,
        pos: Pos,
        offsets: &[Offset],
        wrap: Wrap,
    ) -> impl Iterator<Item = Pos> + '_ {
        offsets.iter().filter_map(move |&offset| self.wrapping_step(pos, offset, wrap))
    }

    /// Whether the grid is large enough for `offset` to lead from one of its cells to another.
    pub(crate) fn has_room_for(self, offset: Offset) -> bool {
        offset.rows.unsigned_abs() < self.rows && offset.cols.unsigned_abs() < self.cols
    }

    /// The index of `pos` in reading order. It panics outside the grid, so that a column past the
    /// edge never reads the next row.
    #[inline]
    #[track_caller]
    pub(crate) fn index_of(self, pos: Pos) -> usize {
        self.assert_contains(pos);
        pos.row * self.cols + pos.col
    }

    /// The position that has this index in reading order.
    #[inline]
    pub(crate) fn pos_at(self, index: usize) -> Pos {
        Pos::new(index / self.cols, index % self.cols)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn assert_contains(self, pos: Pos) {
        if !self.contains(pos) {
            panic_outside(pos.row, pos.col, self.rows, self.cols);
        }
    }
}

// This takes four numbers because they are passed in registers. If it took a `Pos` and a `Bounds`,
// every caller would have to store those in memory, even when it does not panic.
#[cold]
#[inline(never)]
#[track_caller]
fn panic_outside(row: usize, col: usize, rows: usize, cols: usize) -> ! {
    let axis = if row >= rows { "row" } else { "column" };
    panic!("the {axis} of ({row}, {col}) is outside a grid of {rows}x{cols}")
}

/// Writes rows and then columns, as in `2x3`.
impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
