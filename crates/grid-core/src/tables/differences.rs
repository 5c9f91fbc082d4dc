//! Adding to many rectangles.

use crate::{Area, Bounds, Grid, Pos};
use std::ops::Range;

/// A difference array in two dimensions. It adds amounts to areas, and then gives each cell's total.
///
/// ```
/// use grid_core::{Bounds, Differences, Grid};
/// let mut snow = Differences::new(Bounds::new(2, 3));
/// snow.add((.., 1..), 5);
/// snow.add((1..=1, ..2), -2);
/// assert_eq!(snow.into_grid(), Grid::from_rows([[0, 5, 5], [-2, 3, 5]])?);
/// # Ok::<(), grid_core::ParseError>(())
/// ```
///
/// # Panics
/// If a cell's total, or a difference between totals, overflows. The panic may come as late as
/// `into_grid`. It cannot happen if the sum of the absolute values of all amounts fits in an `i64`.
///
/// # Cost
/// [`add`](Self::add) takes constant time, and the other calls are linear in the cells. A cell takes
/// eight bytes.
#[derive(Clone, Debug)]
pub struct Differences {
    /// Each entry is added to the total of every cell whose row and column are at least its own.
    changes: Grid<i64>,
    /// Additions that are not yet in `changes`. The corners of an area lie far apart in memory, so
    /// applying the additions in batches lets the processor overlap their cache misses.
    pending: Vec<(Range<usize>, Range<usize>, i64)>,
}

const BATCH: usize = 256;
const OVERFLOW: &str = "the sum of the amounts overflows";

impl Differences {
    /// Totals of 0 for a grid of this size.
    pub fn new(bounds: Bounds) -> Self {
        Self { changes: Grid::filled(bounds, 0), pending: Vec::new() }
    }

    /// Adds `amount` to each cell of `area`.
    ///
    /// # Panics
    /// If the [`Area`] leaves the grid.
    #[inline]
    #[track_caller]
    pub fn add(&mut self, area: impl Area, amount: i64) {
        let (rows, cols) = area.ranges_in(self.changes.bounds());
        if !rows.is_empty() && !cols.is_empty() {
            self.pending.push((rows, cols, amount));
        }
        if self.pending.len() == BATCH {
            self.apply_pending();
        }
    }

    fn apply_pending(&mut self) {
        for (rows, cols, amount) in self.pending.drain(..) {
            let mut change = |row, col, apply: fn(i64, i64) -> (i64, bool)| {
                // A change past the last row or column would apply to no cell.
                let Some(cell) = self.changes.get_mut(Pos::new(row, col)) else { return };
                // Storing the result before testing for overflow lets the read and the write be one
                // instruction. On untouched memory, a separate read and write would each cause a
                // page fault.
                let overflows;
                (*cell, overflows) = apply(*cell, amount);
                assert!(!overflows, "{OVERFLOW}");
            };
            change(rows.start, cols.start, i64::overflowing_add);
            change(rows.start, cols.end, i64::overflowing_sub);
            change(rows.end, cols.start, i64::overflowing_sub);
            change(rows.end, cols.end, i64::overflowing_add);
        }
    }

    /// Each cell's total.
    pub fn into_grid(mut self) -> Grid<i64> {
        self.apply_pending();
        let mut totals = self.changes;
        let mut above = &vec![0_i64; totals.width()][..];
        for row in totals.rows_mut() {
            let mut in_row = 0_i64;
            for (cell, above) in row.iter_mut().zip(above) {
                in_row = in_row.checked_add(*cell).expect(OVERFLOW);
                *cell = above.checked_add(in_row).expect(OVERFLOW);
            }
            above = row;
        }
        totals
    }
}
