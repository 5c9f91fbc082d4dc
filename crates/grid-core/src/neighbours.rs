//! Iterating over a cell's neighbours, and over all pairs of neighbours.
//!
//! The iterators are named types, so that in every edition they borrow the offsets and not the grid.

use crate::{Bounds, Grid, Offset, Pos};

impl Bounds {
    /// The cells inside the grid that `offsets` lead to from `pos`, in the order of the offsets.
    #[inline]
    pub fn neighbours(self, pos: Pos, offsets: &[Offset]) -> Neighbours<'_> {
        Neighbours(self.moves(pos, offsets))
    }

    /// Like [`neighbours`](Self::neighbours), but each item is `(offset, neighbour)`.
    #[inline]
    pub fn moves(self, pos: Pos, offsets: &[Offset]) -> Ways<'_> {
        Ways { bounds: self, pos, offsets: offsets.iter() }
    }

    /// Each two cells that share a side, once. The pairs come in the reading order of their first
    /// cells, and a cell's right neighbour comes before the one below it.
    ///
    /// ```
    /// use grid_core::{Bounds, Pos};
    /// let [a, b, c, d] = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, col)| Pos::new(row, col));
    /// assert!(Bounds::new(2, 2).adjacent_pairs().eq([(a, b), (a, c), (b, d), (c, d)]));
    /// ```
    pub fn adjacent_pairs(self) -> AdjacentPairs {
        let across = self.rows() * self.cols().saturating_sub(1);
        let down = self.rows().saturating_sub(1) * self.cols();
        let from = Pos::new(0, 0);
        AdjacentPairs { bounds: self, from, is_right_done: false, remaining: across + down }
    }
}

impl<T> Grid<T> {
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
}

/// The iterator that [`Bounds::moves`] and [`Grid::moves`] return.
#[derive(Clone, Debug)]
pub struct Ways<'a> {
    bounds: Bounds,
    pos: Pos,
    offsets: std::slice::Iter<'a, Offset>,
}

/// The iterator that [`Bounds::neighbours`] and [`Grid::neighbours`] return.
#[derive(Clone, Debug)]
pub struct Neighbours<'a>(Ways<'a>);

impl Iterator for Ways<'_> {
    type Item = (Offset, Pos);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.find(|_| true)
    }

    // `filter` calls this. The default would loop around the loop in `next`, and the compiler
    // unrolls only a single loop.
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
}

/// The iterator that [`Bounds::adjacent_pairs`] returns.
#[derive(Clone, Debug)]
pub struct AdjacentPairs {
    bounds: Bounds,
    /// The first cell of the next pair.
    from: Pos,
    /// Whether `from` has been paired with the cell on its right, if it has one.
    is_right_done: bool,
    remaining: usize,
}

impl Iterator for AdjacentPairs {
    type Item = (Pos, Pos);

    #[inline]
    fn next(&mut self) -> Option<(Pos, Pos)> {
        self.remaining = self.remaining.checked_sub(1)?;
        loop {
            let from = self.from;
            let right = Pos::new(from.row, from.col + 1);
            let below = Pos::new(from.row + 1, from.col);
            let has_right = right.col < self.bounds.cols();
            if has_right && !self.is_right_done {
                self.is_right_done = true;
                return Some((from, right));
            }
            self.from = if has_right { right } else { Pos::new(below.row, 0) };
            self.is_right_done = false;
            if below.row < self.bounds.rows() {
                return Some((from, below));
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl ExactSizeIterator for AdjacentPairs {}
