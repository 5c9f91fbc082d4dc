//! Iterating over a grid's cells together with their positions.

use crate::geometry::rarely;
use crate::{Bounds, Grid, Pos};
use std::{slice, vec};

/// The iterator that [`Grid::iter`] and [`Grid::iter_mut`] return, and that a `for` loop over a grid
/// uses. `I` is the iterator over the bare cells.
#[derive(Clone, Debug)]
pub struct Cells<I> {
    cells: I,
    next: Pos,
    cols: usize,
}

impl<I> Cells<I> {
    pub(crate) fn new(bounds: Bounds, cells: I) -> Self {
        Self { cells, next: Pos::new(0, 0), cols: bounds.cols() }
    }
}

impl<I: Iterator> Iterator for Cells<I> {
    type Item = (Pos, I::Item);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let cell = self.cells.next()?;
        if self.next.col >= self.cols {
            rarely();
            self.next = Pos::new(self.next.row + 1, 0);
        }
        let pos = self.next;
        self.next.col += 1;
        Some((pos, cell))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.cells.size_hint()
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Cells<I> {}

impl<T> IntoIterator for Grid<T> {
    type Item = (Pos, T);
    type IntoIter = Cells<vec::IntoIter<T>>;

    fn into_iter(self) -> Self::IntoIter {
        Cells::new(self.bounds(), self.into_cells().into_iter())
    }
}

impl<'a, T> IntoIterator for &'a Grid<T> {
    type Item = (Pos, &'a T);
    type IntoIter = Cells<slice::Iter<'a, T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Grid<T> {
    type Item = (Pos, &'a mut T);
    type IntoIter = Cells<slice::IterMut<'a, T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
