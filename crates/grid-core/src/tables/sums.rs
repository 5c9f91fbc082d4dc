//! The sum over any rectangle.

use crate::{Area, Bounds, Grid};
use std::ops::{Add, Range};

/// A grid's prefix sums, from [`Grid::sums`]. They give the sum over any rectangle in constant time.
#[derive(Clone, Debug)]
pub struct Sums {
    bounds: Bounds,
    /// For each corner between cells, in reading order, the sum of all cells above it and to its left.
    before: Table,
}

/// On a large grid a query mostly waits for memory, so the sums are stored as `i32` if they all
/// fit.
#[derive(Clone, Debug)]
enum Table {
    Narrow(Vec<i32>),
    Wide(Vec<i64>),
}

impl<T: Copy + TryInto<i64>> Grid<T> {
    /// A table that gives the sum over any rectangle, with `true` as 1. It is `None` if a sum might
    /// overflow: that is, if the sum of the positive cells, or that of the negative ones, does not
    /// fit in an `i64`.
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
    /// Time is linear in the cells, and the table takes four bytes a cell, or eight if a sum might
    /// not fit an `i32`.
    pub fn sums(&self) -> Option<Sums> {
        let (mut gains, mut losses) = (0_i64, 0_i64);
        for &cell in self.as_slice() {
            let value: i64 = cell.try_into().ok()?;
            gains = gains.checked_add(value.max(0))?;
            losses = losses.checked_add(value.min(0))?;
        }
        let before = match i32::try_from(gains).and(i32::try_from(losses)) {
            Ok(_) => Table::Narrow(self.prefix_sums(|sum| sum as i32)?),
            Err(_) => Table::Wide(self.prefix_sums(|sum| sum)?),
        };
        Some(Sums { bounds: self.bounds(), before })
    }

    fn prefix_sums<S: Copy + Add<Output = S>>(&self, stored: impl Fn(i64) -> S) -> Option<Vec<S>> {
        let corners = Bounds::new(self.height() + 1, self.width() + 1);
        let mut before = vec![stored(0); corners.area()];
        let (mut above, lower_rows) = before.split_at_mut(corners.cols());
        for (sums, cells) in lower_rows.chunks_exact_mut(corners.cols()).zip(self.rows()) {
            let mut in_row = 0;
            for ((sum, &above), &cell) in sums[1..].iter_mut().zip(&above[1..]).zip(cells) {
                in_row += cell.try_into().ok()?;
                *sum = above + stored(in_row);
            }
            above = sums;
        }
        Some(before)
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
        match &self.before {
            Table::Narrow(before) => self.look_up(before, rows, cols),
            Table::Wide(before) => self.look_up(before, rows, cols),
        }
    }

    #[inline]
    fn look_up<S: Copy + Into<i64>>(
        &self,
        before: &[S],
        rows: Range<usize>,
        cols: Range<usize>,
    ) -> i64 {
        let width = self.bounds.cols();
        let strip_above = |row: usize| {
            let corners = &before[row * (width + 1)..][..=width];
            corners[cols.end].into() - corners[cols.start].into()
        };
        strip_above(rows.end) - strip_above(rows.start)
    }
}
