//! A rectangle of cells of any type.
//!
//! More of its methods are beside the code that they need: cropping and turning in `reshape.rs`,
//! parsing in `parse/`, `distances` and `regions` in `bits/`, and `sums` in `tables/`.

use super::marker::{MarkerError, unique};
use crate::geometry::rarely;
use crate::{Bounds, Cells, Neighbours, Offset, Pos, Ways};
use std::cmp::Ordering;
use std::ops::{Index, IndexMut, Range};
use std::{fmt, slice};

/// A rectangle of cells, indexed by a [`Pos`] or by `(row, col)`. Grids are equal when their sizes
/// and cells are.
///
/// ```
/// use grid_core::{Grid, Pos};
/// let grid: Grid<char> = "S.#
///                         ..E".parse()?;
/// assert_eq!(grid.find_unique(&'E')?, Pos::new(1, 2));
/// assert_eq!(grid.get(Pos::new(0, 3)), None);
/// assert_eq!(grid.rotate_right().to_string(), ".S\n..\nE#");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// Indexing panics outside the grid; [`get`](Self::get), [`get_at`](Self::get_at) and
/// [`get_or`](Self::get_or) do not.
///
/// # Cost
/// The cells lie in one vector, so access to a cell, a row or a column takes constant time.
/// Making a grid takes time linear in its cells or its text, and so does finding a marker.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    bounds: Bounds,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid of `cells` in reading order.
    ///
    /// # Panics
    /// Unless they fill `bounds` exactly.
    #[track_caller]
    pub fn from_cells(bounds: Bounds, cells: Vec<T>) -> Self {
        assert!(cells.len() == bounds.area(), "{} cells do not make a {bounds} grid", cells.len());
        Self { bounds, cells }
    }

    /// A grid with `cell(pos)` at each position, called in reading order.
    #[inline]
    pub fn from_fn(bounds: Bounds, mut cell: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(bounds.area());
        // With `extend`, the compiler would not inline a large `cell`, which would then load the size
        // of each grid that it reads at every call.
        for row in bounds.rows_with_cells() {
            for col in 0..bounds.cols() {
                cells.push(cell(Pos::new(row, col)));
            }
        }
        Self { bounds, cells }
    }

    /// The number of rows and columns.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.bounds.rows()
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.bounds.cols()
    }

    /// The cell at `pos`, if that is inside.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.bounds.contains(pos).then(|| &self[pos])
    }

    /// The cell that `offset` leads to from `pos`, or `None` past any edge.
    #[inline]
    pub fn get_at(&self, pos: Pos, offset: Offset) -> Option<&T> {
        let row = pos.row.wrapping_add_signed(offset.rows);
        let col = pos.col.wrapping_add_signed(offset.cols);
        if row >= self.height() || col >= self.width() {
            rarely();
            return None;
        }
        // The index is computed as that of `pos` plus a jump, so that look-ups of several
        // neighbours of one cell can share the multiplication of its row by the width.
        let from = pos.row.wrapping_mul(self.width()).wrapping_add(pos.col);
        let jump = offset.rows.wrapping_mul(self.width() as isize).wrapping_add(offset.cols);
        Some(&self.cells[from.wrapping_add_signed(jump)])
    }

    /// Like [`get`](Self::get), but the cell can be changed.
    #[inline]
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.bounds.contains(pos).then(|| &mut self[pos])
    }

    /// The cells in reading order.
    pub fn as_slice(&self) -> &[T] {
        &self.cells
    }

    /// Like [`as_slice`](Self::as_slice), but the cells can be changed.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.cells
    }

    pub(crate) fn into_cells(self) -> Vec<T> {
        self.cells
    }

    fn sort_key(&self) -> (usize, usize, &[T]) {
        (self.height(), self.width(), &self.cells)
    }

    /// Exchanges two cells.
    ///
    /// # Panics
    /// If either is outside the grid.
    #[inline]
    #[track_caller]
    pub fn swap(&mut self, a: Pos, b: Pos) {
        self.cells.swap(self.bounds.index_of(a), self.bounds.index_of(b));
    }

    /// The cells of one row, from the left.
    ///
    /// # Panics
    /// If there is no such row.
    #[track_caller]
    pub fn row(&self, row: usize) -> &[T] {
        &self.cells[self.range_of_row(row)]
    }

    /// Like [`row`](Self::row), but the cells can be changed.
    #[track_caller]
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        let range = self.range_of_row(row);
        &mut self.cells[range]
    }

    #[track_caller]
    fn range_of_row(&self, row: usize) -> Range<usize> {
        assert!(row < self.bounds.rows(), "row {row} is outside a grid of {}", self.bounds);
        row * self.width()..(row + 1) * self.width()
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + Clone {
        (0..self.bounds.rows()).map(|row| self.row(row))
    }

    /// Like [`rows`](Self::rows), but the cells can be changed. A grid with no cells gives no rows.
    pub fn rows_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut [T]> + ExactSizeIterator {
        self.cells.chunks_exact_mut(self.bounds.cols().max(1))
    }

    /// The cells of one column, from the top.
    ///
    /// # Panics
    /// If there is no such column.
    #[track_caller]
    pub fn column(
        &self,
        col: usize,
    ) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        assert!(col < self.bounds.cols(), "column {col} is outside a grid of {}", self.bounds);
        self.rows().map(move |row| &row[col])
    }

    /// Each [`column`](Self::column), from the left.
    pub fn columns(
        &self,
    ) -> impl DoubleEndedIterator<
        Item = impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone,
    > + ExactSizeIterator
    + Clone {
        (0..self.width()).map(|col| self.column(col))
    }

    /// Every cell as `(position, cell)`, in reading order. A `for` loop over a grid gives the same.
    pub fn iter(&self) -> Cells<slice::Iter<'_, T>> {
        Cells::new(self.bounds(), self.as_slice().iter())
    }

    /// Like [`iter`](Self::iter), but the cells can be changed.
    pub fn iter_mut(&mut self) -> Cells<slice::IterMut<'_, T>> {
        Cells::new(self.bounds(), self.as_mut_slice().iter_mut())
    }

    /// Short for [`Bounds::positions`]. It does not keep the grid borrowed.
    // Without the `'static`, edition 2024 would make the result borrow `self`. `use<>` would say
    // the same, but Rust 1.70 does not have it.
    #[inline]
    pub fn positions(&self) -> impl DoubleEndedIterator<Item = Pos> + 'static {
        self.bounds.positions()
    }

    /// Short for [`Bounds::step`].
    #[inline]
    pub fn step(&self, pos: Pos, offset: Offset) -> Option<Pos> {
        self.bounds.step(pos, offset)
    }

    /// Short for [`Bounds::ray`]. It does not keep the grid borrowed.
    #[inline]
    pub fn ray(&self, pos: Pos, offset: Offset) -> impl Iterator<Item = Pos> + 'static {
        self.bounds.ray(pos, offset)
    }

    /// Short for [`Bounds::neighbours`]. It does not keep the grid borrowed.
    #[inline]
    pub fn neighbours<'a>(&self, pos: Pos, offsets: &'a [Offset]) -> Neighbours<'a> {
        self.bounds().neighbours(pos, offsets)
    }

    /// Short for [`Bounds::moves`]. It does not keep the grid borrowed.
    #[inline]
    pub fn moves<'a>(&self, pos: Pos, offsets: &'a [Offset]) -> Ways<'a> {
        self.bounds().moves(pos, offsets)
    }

    /// A grid of the same size with `change` applied to each cell.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { bounds: self.bounds, cells: self.cells.iter().map(change).collect() }
    }
}

impl<T: PartialEq> Grid<T> {
    /// The positions that hold `marker`, in reading order.
    #[inline]
    pub fn find_all<'a>(&'a self, marker: &'a T) -> impl Iterator<Item = Pos> + 'a {
        self.iter().filter(move |(_, cell)| *cell == marker).map(|(pos, _)| pos)
    }

    /// The one position that holds `marker`, or an error if there is none or more than one.
    pub fn find_unique(&self, marker: &T) -> Result<Pos, MarkerError> {
        unique(self.find_all(marker))
    }
}

impl<T: Clone> Grid<T> {
    /// A grid with `cell` everywhere.
    pub fn filled(bounds: Bounds, cell: T) -> Self {
        Self { bounds, cells: vec![cell; bounds.area()] }
    }

    /// The value of the cell that `offset` leads to from `pos`, or `other` past any edge. Both
    /// `pos` and `offset` may be given as `(row, col)` tuples.
    ///
    /// ```
    /// use grid_core::{Grid, Offset, Pos};
    /// let heights = Grid::from_rows([[1, 2], [3, 4]])?;
    /// assert_eq!(heights.get_or(Pos::new(1, 1), (-1, 0), 0), 2);
    /// assert_eq!(heights.get_or((1, 1), Offset::RIGHT, 0), 0);
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    #[inline]
    pub fn get_or(&self, pos: impl Into<Pos>, offset: impl Into<Offset>, other: T) -> T {
        self.get_at(pos.into(), offset.into()).map_or(other, T::clone)
    }
}

/// Grids are ordered by their height, then by their width, and then by their cells in reading order.
impl<T: Ord> Ord for Grid<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sort_key().cmp(&other.sort_key())
    }
}

impl<T: PartialOrd> PartialOrd for Grid<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.sort_key().partial_cmp(&other.sort_key())
    }
}

impl<T, P: Into<Pos>> Index<P> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, pos: P) -> &T {
        &self.cells[self.bounds.index_of(pos.into())]
    }
}

impl<T, P: Into<Pos>> IndexMut<P> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, pos: P) -> &mut T {
        &mut self.cells[self.bounds.index_of(pos.into())]
    }
}

/// Writes each row on a line, with no line end after the last. A width, as in `{:3}`, applies to each
/// cell. A `Grid<u8>` prints numbers; for characters, print `grid.map(|&byte| char::from(byte))`.
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (pos, cell) in self.iter() {
            if pos.col == 0 && pos.row > 0 {
                f.write_str("\n")?;
            }
            cell.fmt(f)?;
        }
        Ok(())
    }
}
