//! Working on whole areas of a grid: filling, cutting and pasting them, and turning the grid.

use crate::{Area, Bounds, Grid, Pos};

impl<T: Clone> Grid<T> {
    /// Sets each cell of `area` to `cell`.
    ///
    /// # Panics
    /// If the [`Area`] leaves the grid.
    #[inline]
    #[track_caller]
    pub fn fill(&mut self, area: impl Area, cell: T) {
        let (rows, cols) = area.ranges_in(self.bounds());
        for row in rows {
            self.row_mut(row)[cols.clone()].fill(cell.clone());
        }
    }

    /// A copy of the cells of `area`.
    ///
    /// # Panics
    /// If the [`Area`] leaves the grid.
    #[must_use]
    #[track_caller]
    pub fn crop(&self, area: impl Area) -> Self {
        let (rows, cols) = area.ranges_in(self.bounds());
        let bounds = Bounds::new(rows.len(), cols.len());
        let mut cells = Vec::with_capacity(bounds.area());
        rows.for_each(|row| cells.extend_from_slice(&self.row(row)[cols.clone()]));
        Self::from_cells(bounds, cells)
    }

    /// Copies `other` into this grid, with its top left cell at `top_left`. It is the inverse of
    /// [`crop`](Self::crop).
    ///
    /// ```
    /// use grid_core::Grid;
    /// let mut wall: Grid<char> = "...\n...".parse()?;
    /// wall.paste((1, 1), &"ab".parse()?);
    /// assert_eq!(wall.to_string(), "...\n.ab");
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// If `other` would leave the grid. No cell has been changed then.
    #[track_caller]
    pub fn paste(&mut self, top_left: impl Into<Pos>, other: &Self) {
        let Pos { row, col } = top_left.into();
        let area =
            (row..row.saturating_add(other.height()), col..col.saturating_add(other.width()));
        let (rows, cols) = area.ranges_in(self.bounds());
        for (row, cells) in rows.zip(other.rows()) {
            self.row_mut(row)[cols.clone()].clone_from_slice(cells);
        }
    }

    /// A copy with a border of `cell`, one cell wide. So each old cell moves one down and one right.
    #[must_use]
    pub fn padded(&self, cell: T) -> Self {
        let mut padded = Self::filled(Bounds::new(self.height() + 2, self.width() + 2), cell);
        padded.paste((1, 1), self);
        padded
    }

    /// A copy whose rows are this grid's columns.
    #[must_use]
    pub fn transpose(&self) -> Self {
        let bounds = Bounds::new(self.width(), self.height());
        Self::from_fn(bounds, |pos| self[Pos::new(pos.col, pos.row)].clone())
    }

    /// A copy with each row reversed.
    #[must_use]
    pub fn flip_left_right(&self) -> Self {
        let cols = self.width();
        Self::from_fn(self.bounds(), |pos| self[Pos::new(pos.row, cols - 1 - pos.col)].clone())
    }

    /// A copy with the rows in reverse order.
    #[must_use]
    pub fn flip_top_bottom(&self) -> Self {
        let rows = self.height();
        Self::from_fn(self.bounds(), |pos| self[Pos::new(rows - 1 - pos.row, pos.col)].clone())
    }

    /// A copy turned a quarter clockwise.
    #[must_use]
    pub fn rotate_right(&self) -> Self {
        self.transpose().flip_left_right()
    }

    /// A copy turned a quarter anticlockwise.
    #[must_use]
    pub fn rotate_left(&self) -> Self {
        self.transpose().flip_top_bottom()
    }
}
