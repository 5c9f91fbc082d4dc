//! Adding to many rectangles.

use crate::{Area, Bounds, Grid, Pos};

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
/// If a total overflows, or a difference between totals. Neither does while the absolute values of
/// all amounts together fit an `i64`.
///
/// # Cost
/// [`add`](Self::add) takes constant time, and the other calls are linear in the cells. A cell takes
/// eight bytes.
#[derive(Clone, Debug)]
pub struct Differences {
    /// Each of these applies to its own cell, and to all that are neither above it nor to its left.
    changes: Grid<i64>,
}

const OVERFLOW: &str = "the sum of the amounts overflows";

impl Differences {
    /// Totals of 0 for a grid of this size.
    pub fn new(bounds: Bounds) -> Self {
        Self { changes: Grid::filled(bounds, 0) }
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
            self.change(Pos::new(rows.start, cols.start), amount, i64::checked_add);
            self.change(Pos::new(rows.start, cols.end), amount, i64::checked_sub);
            self.change(Pos::new(rows.end, cols.start), amount, i64::checked_sub);
            self.change(Pos::new(rows.end, cols.end), amount, i64::checked_add);
        }
    }

    /// A change past the last row or column would apply to no cell, so it is dropped.
    #[inline]
    #[track_caller]
    fn change(&mut self, corner: Pos, amount: i64, apply: impl Fn(i64, i64) -> Option<i64>) {
        if let Some(change) = self.changes.get_mut(corner) {
            *change = apply(*change, amount).expect(OVERFLOW);
        }
    }

    /// Each cell's total.
    #[track_caller]
    pub fn into_grid(self) -> Grid<i64> {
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
