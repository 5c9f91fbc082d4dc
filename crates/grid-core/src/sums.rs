//! The sum over any rectangle.

use crate::{Area, Bounds, Grid};

/// A grid's prefix sums, from [`Grid::sums`]. They give the sum over any rectangle in constant time.
#[derive(Clone, Debug)]
pub struct Sums {
    bounds: Bounds,
    /// For each corner between cells, in reading order, the sum of all cells above it and to its left.
    before: Vec<i64>,
}

impl<T: Copy + TryInto<i64>> Grid<T> {
    /// A table that gives the sum over any rectangle, with `true` as 1. It is `None` if a sum might
    /// overflow: that is, if the positive cells together do not fit an `i64`, or the negative ones.
    ///
    /// ```
    /// use grid_core::Grid;
    /// let sums = Grid::from_rows([[1, 2, 3], [4, 5, -6]])?.sums().unwrap();
    /// assert_eq!(sums.over((0..2, 1..=2)), 4);
    /// assert!(Grid::from_rows([[i64::MAX, 1]])?.sums().is_none());
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    ///
    /// # Cost
    /// Time is linear in the cells, and the table takes eight bytes a cell.
    pub fn sums(&self) -> Option<Sums> {
        let corners = Bounds::new(self.height() + 1, self.width() + 1);
        let mut before = vec![0; corners.area()];
        let (mut above, lower_rows) = before.split_at_mut(corners.cols());
        let (mut gains, mut losses) = (0_i64, 0_i64);
        for (sums, cells) in lower_rows.chunks_exact_mut(corners.cols()).zip(self.rows()) {
            let mut in_row = 0;
            for ((sum, above), &cell) in sums[1..].iter_mut().zip(&above[1..]).zip(cells) {
                let value: i64 = cell.try_into().ok()?;
                gains = gains.checked_add(value.max(0))?;
                losses = losses.checked_add(value.min(0))?;
                in_row += value;
                *sum = above + in_row;
            }
            above = sums;
        }
        Some(Sums { bounds: self.bounds(), before })
    }
}

impl Sums {
    /// The sum of the cells of `area`, which is 0 if there are none.
    ///
    /// # Panics
    /// If the [`Area`] leaves the grid.
    #[inline]
    #[track_caller]
    pub fn over(&self, area: impl Area) -> i64 {
        let (rows, cols) = area.ranges_in(self.bounds);
        let before = |row: usize, col: usize| self.before[row * (self.bounds.cols() + 1) + col];
        let strip_above = |row| before(row, cols.end) - before(row, cols.start);
        strip_above(rows.end) - strip_above(rows.start)
    }
}
