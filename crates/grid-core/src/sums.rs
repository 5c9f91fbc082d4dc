//! The sum over any rectangle.

use crate::{Bounds, Grid, Pos, Rect};

/// A grid's prefix sums, from [`Grid::sums`]. They give the sum over any rectangle in constant time.
#[derive(Clone, Debug)]
pub struct Sums {
    /// For each corner between cells, the sum of all cells above it and to its left.
    before: Grid<i64>,
}

impl<T: Copy + TryInto<i64>> Grid<T> {
    /// A table that gives the sum over any rectangle, with `true` as 1. It is `None` if a sum might
    /// overflow: that is, if the positive cells together do not fit an `i64`, or the negative ones.
    ///
    /// ```
    /// use grid_core::{Grid, Pos, Rect};
    /// let sums = Grid::from_rows([[1, 2, 3], [4, 5, -6]])?.sums().unwrap();
    /// assert_eq!(sums.over(Rect { top_left: Pos::new(0, 1), bottom_right: Pos::new(1, 2) }), 4);
    /// assert!(Grid::from_rows([[i64::MAX, 1]])?.sums().is_none());
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    ///
    /// # Cost
    /// Time is linear in the cells, and the table takes eight bytes a cell.
    pub fn sums(&self) -> Option<Sums> {
        let corners = Bounds::new(self.bounds().rows() + 1, self.bounds().cols() + 1);
        let mut before = Grid::filled(corners, 0_i64);
        let (mut gains, mut losses) = (0_i64, 0_i64);
        for (row, cells) in self.rows().enumerate() {
            let mut in_row = 0;
            for (col, &cell) in cells.iter().enumerate() {
                let value: i64 = cell.try_into().ok()?;
                gains = gains.checked_add(value.max(0))?;
                losses = losses.checked_add(value.min(0))?;
                in_row += value;
                before[Pos::new(row + 1, col + 1)] = before[Pos::new(row, col + 1)] + in_row;
            }
        }
        Some(Sums { before })
    }
}

impl Sums {
    /// The sum of the cells in `rect`.
    ///
    /// # Panics
    /// If `rect` leaves the grid, or its corners are in the wrong order.
    #[inline]
    #[track_caller]
    pub fn over(&self, rect: Rect) -> i64 {
        let Rect { top_left: first, bottom_right: last } = rect;
        let corners = self.before.bounds();
        let fits = last.row < corners.rows() - 1 && last.col < corners.cols() - 1;
        let is_in_order = first.row <= last.row && first.col <= last.col;
        assert!(fits && is_in_order, "{first} to {last} is not a rectangle of the grid");
        let strip =
            |row| self.before[Pos::new(row, last.col + 1)] - self.before[Pos::new(row, first.col)];
        strip(last.row + 1) - strip(first.row)
    }
}
