//! A box of cells of any type.

use super::marker::{MarkerError, unique};
use crate::search::Dense;
use crate::{Bounds3, Neighbours3, Pos3};
use std::ops::{Index, IndexMut};

/// A stack of grids of one size, indexed by [`Pos3`].
///
/// ```
/// use grid_core::{Bounds3, Grid3, Pos3, search::bfs};
/// let house = Grid3::from_cells(Bounds3::new(2, 1, 3), "S#E...".chars().collect());
/// assert_eq!(house.find_unique(&'E')?, Pos3::new(0, 0, 2));
/// let search = bfs(house.bounds(), house.find_all(&'S'), |&at, next| {
///     next.extend(house.neighbours(at).filter(|&to| house[to] != '#'));
/// });
/// assert_eq!(search.cost_to(|&at| house[at] == 'E'), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// Indexing panics outside the grid.
///
/// # Cost
/// Access to a cell takes constant time, and finding a marker is linear in the cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid3<T> {
    bounds: Bounds3,
    cells: Vec<T>,
}

impl<T> Grid3<T> {
    /// A grid of `cells`, floor by floor in reading order.
    ///
    /// # Panics
    /// Unless they fill `bounds` exactly.
    #[track_caller]
    pub fn from_cells(bounds: Bounds3, cells: Vec<T>) -> Self {
        assert!(cells.len() == bounds.size(), "{} cells do not make a {bounds} grid", cells.len());
        Self { bounds, cells }
    }

    /// The number of floors, rows and columns.
    #[inline]
    pub fn bounds(&self) -> Bounds3 {
        self.bounds
    }

    /// Short for [`Bounds3::neighbours`]. It does not keep the grid borrowed.
    #[inline]
    pub fn neighbours(&self, at: Pos3) -> Neighbours3 {
        self.bounds.neighbours(at)
    }
}

impl<T: PartialEq> Grid3<T> {
    /// The positions that hold `marker`, floor by floor in reading order.
    pub fn find_all<'a>(&'a self, marker: &'a T) -> impl Iterator<Item = Pos3> + 'a {
        let found = self.cells.iter().enumerate().filter(move |(_, cell)| *cell == marker);
        found.map(|(index, _)| self.bounds.state(index))
    }

    /// The one position that holds `marker`, or an error if there is none or more than one.
    pub fn find_unique(&self, marker: &T) -> Result<Pos3, MarkerError<Pos3>> {
        unique(self.find_all(marker))
    }
}

impl<T> Index<Pos3> for Grid3<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, at: Pos3) -> &T {
        &self.cells[self.bounds.index_of(at)]
    }
}

impl<T> IndexMut<Pos3> for Grid3<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, at: Pos3) -> &mut T {
        &mut self.cells[self.bounds.index_of(at)]
    }
}
