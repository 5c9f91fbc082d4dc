//! Cells on a plane with no edges.

use crate::hashing::QuickHash;
use crate::{Grid, Offset, Pos, Rect};
use std::collections::HashMap;
use std::collections::hash_map::DefaultHasher;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

/// A sparse grid with no edges. A cell's place is its [`Offset`] from the origin, so it may be
/// negative, and adding a direction to it gives a neighbour.
///
/// It is a `HashMap` with a quick hash, and has all of that type's methods. Both a place and a whole
/// plane can be the state of a [`Hashed`](crate::search::Hashed) search or a [`Cycle`](crate::Cycle).
///
/// ```
/// use grid_core::{Offset, Plane};
/// let mut plane = Plane::new();
/// plane.insert(Offset::new(-1, -2), 'a');
/// plane.insert(Offset::new(0, 1), 'b');
/// assert_eq!(plane.bounds().unwrap().top_left, Offset::new(-1, -2));
/// assert_eq!(plane.to_string(), "a...\n...b");
/// ```
///
/// # Cost
/// Work on one cell takes constant time on average. Printing is linear in the area of the
/// [`bounds`](Self::bounds).
#[derive(Clone)]
pub struct Plane<T> {
    cells: HashMap<Offset, T, QuickHash>,
    /// The cached result of `bounds`. Any mutable access to the cells clears it.
    bounds: OnceLock<Option<Rect<Offset>>>,
}

impl<T> Plane<T> {
    /// A plane with no cells.
    pub fn new() -> Self {
        Self::from_iter([])
    }

    /// A plane with a cell wherever `cell` returns `Some` for a cell of `grid`. The grid's top left
    /// corner becomes the origin.
    pub fn from_grid<U>(grid: &Grid<U>, mut cell: impl FnMut(&U) -> Option<T>) -> Self {
        grid.iter().filter_map(|(pos, old)| Some((pos - Pos::new(0, 0), cell(old)?))).collect()
    }

    /// The smallest rectangle that holds every cell, or `None` if there are no cells.
    ///
    /// # Cost
    /// The first call after a change takes time linear in the cells, and the others constant time.
    pub fn bounds(&self) -> Option<Rect<Offset>> {
        let corner = |pick: fn(isize, isize) -> isize| {
            let places = self.keys().copied();
            places.reduce(|a, b| Offset::new(pick(a.rows, b.rows), pick(a.cols, b.cols)))
        };
        let find =
            || Some(Rect { top_left: corner(isize::min)?, bottom_right: corner(isize::max)? });
        *self.bounds.get_or_init(find)
    }
}

impl<T> Default for Plane<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Deref for Plane<T> {
    type Target = HashMap<Offset, T, QuickHash>;

    fn deref(&self) -> &Self::Target {
        &self.cells
    }
}

impl<T> DerefMut for Plane<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.bounds.take();
        &mut self.cells
    }
}

impl<T> FromIterator<(Offset, T)> for Plane<T> {
    fn from_iter<I: IntoIterator<Item = (Offset, T)>>(cells: I) -> Self {
        Self { cells: HashMap::from_iter(cells), bounds: OnceLock::new() }
    }
}

impl<T> IntoIterator for Plane<T> {
    type Item = (Offset, T);
    type IntoIter = std::collections::hash_map::IntoIter<Offset, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a Plane<T> {
    type Item = (&'a Offset, &'a T);
    type IntoIter = std::collections::hash_map::Iter<'a, Offset, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.iter()
    }
}

impl<T: PartialEq> PartialEq for Plane<T> {
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells
    }
}

impl<T: Eq> Eq for Plane<T> {}

impl<T: fmt::Debug> fmt::Debug for Plane<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Plane").field(&self.cells).finish()
    }
}

impl<T: Hash> Hash for Plane<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Equal planes may list their cells in different orders, so the cells' hashes are summed.
        state.write_u64(self.iter().fold(0, |sum, cell| {
            let mut hasher = DefaultHasher::new();
            cell.hash(&mut hasher);
            hasher.finish().wrapping_add(sum)
        }));
    }
}

/// Draws its [`bounds`](Plane::bounds) as a [`Grid`] would, with `.` where there is no cell.
///
/// # Panics
/// If their area overflows.
impl<T: fmt::Display> fmt::Display for Plane<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(bounds) = self.bounds() else { return Ok(()) };
        let shown = Grid::from_fn(bounds.size(), |pos| -> &dyn fmt::Display {
            match self.get(&(bounds.top_left + (pos - Pos::new(0, 0)))) {
                Some(cell) => cell,
                None => &'.',
            }
        });
        fmt::Display::fmt(&shown, f)
    }
}
