//! Iterating over a cell's neighbours, and over all pairs of neighbours.
//!
//! `Neighbours` and `Ways` are named types, because in edition 2024 a returned `impl Iterator`
//! would keep the grid borrowed. These borrow only the offsets.

use crate::{Bounds, Offset, Pos};

impl Bounds {
    /// The cells inside the grid that `offsets` lead to from `pos`, in the order of the offsets.
    /// `pos` itself may be outside.
    #[inline]
    pub fn neighbours(self, pos: Pos, offsets: &[Offset]) -> Neighbours<'_> {
        Neighbours(self.moves(pos, offsets))
    }

    /// Like [`neighbours`](Self::neighbours), but each item is `(offset, neighbour)`.
    #[inline]
    pub fn moves(self, pos: Pos, offsets: &[Offset]) -> Ways<'_> {
        Ways { bounds: self, pos, offsets: offsets.iter() }
    }

    /// Every pair of cells that share a side, listed once. The pairs come in the reading order of
    /// their first cells, and a cell's right neighbour comes before the one below it.
    ///
    /// ```
    /// use grid_core::{Bounds, Pos};
    /// let [a, b, c, d] = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, col)| Pos::new(row, col));
    /// assert!(Bounds::new(2, 2).adjacent_pairs().eq([(a, b), (a, c), (b, d), (c, d)]));
    /// ```
    #[inline]
    pub fn adjacent_pairs(self) -> impl Iterator<Item = (Pos, Pos)> + Clone {
        let (rows, cols) = (self.rows(), self.cols());
        let count = rows * cols.saturating_sub(1) + rows.saturating_sub(1) * cols;
        let (mut from, mut goes_down) = (Pos::new(0, 0), cols == 1);
        let next_pair = move || {
            let right = Pos::new(from.row, from.col + 1);
            let below = Pos::new(from.row + 1, from.col);
            let pair = (from, if goes_down { below } else { right });
            if !goes_down && below.row < rows {
                goes_down = true;
            } else {
                from = if right.col < cols { right } else { Pos::new(below.row, 0) };
                goes_down = from.col + 1 == cols;
            }
            pair
        };
        // This iterator implements `std`'s `TrustedLen`, so `collect` fills its vector in one loop
        // with no capacity checks.
        std::iter::repeat_with(next_pair).take(count)
    }
}

/// The iterator that [`Bounds::moves`] and [`Grid::moves`](crate::Grid::moves) return.
#[derive(Clone, Debug)]
pub struct Ways<'a> {
    bounds: Bounds,
    pos: Pos,
    offsets: std::slice::Iter<'a, Offset>,
}

/// The iterator that [`Bounds::neighbours`] and [`Grid::neighbours`](crate::Grid::neighbours) return.
#[derive(Clone, Debug)]
pub struct Neighbours<'a>(Ways<'a>);

impl Iterator for Ways<'_> {
    type Item = (Offset, Pos);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.find(|_| true)
    }

    // `Iterator::filter` calls `find`. The default `find` would put a second loop around the one in
    // `next`, and the compiler does not unroll such nested loops.
    #[inline]
    fn find<P: FnMut(&Self::Item) -> bool>(&mut self, mut wanted: P) -> Option<Self::Item> {
        for &offset in &mut self.offsets {
            match self.bounds.step(self.pos, offset) {
                Some(to) if wanted(&(offset, to)) => return Some((offset, to)),
                _ => {}
            }
        }
        None
    }

    // `sum`, `count` and `max` call `fold`, so it is written as a single loop for the same reason.
    #[inline]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(self, first: B, add: F) -> B {
        let Self { bounds, pos, offsets } = self;
        offsets.filter_map(|&offset| Some((offset, bounds.step(pos, offset)?))).fold(first, add)
    }
}

impl Iterator for Neighbours<'_> {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        self.find(|_| true)
    }

    #[inline]
    fn find<P: FnMut(&Pos) -> bool>(&mut self, mut wanted: P) -> Option<Pos> {
        self.0.find(|(_, to)| wanted(to)).map(|(_, to)| to)
    }

    #[inline]
    fn fold<B, F: FnMut(B, Pos) -> B>(self, first: B, add: F) -> B {
        self.0.map(|(_, to)| to).fold(first, add)
    }
}
