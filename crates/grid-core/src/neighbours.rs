//! The iterators over a cell's neighbours. They have names so that they borrow only the offsets,
//! in every edition.

use crate::{Bounds, Offset, Pos};

/// From [`Bounds::moves`].
#[derive(Clone, Debug)]
pub struct Ways<'a> {
    pub(crate) bounds: Bounds,
    pub(crate) pos: Pos,
    pub(crate) offsets: std::slice::Iter<'a, Offset>,
}

/// From [`Bounds::neighbours`].
#[derive(Clone, Debug)]
pub struct Neighbours<'a>(pub(crate) Ways<'a>);

impl Iterator for Ways<'_> {
    type Item = (Offset, Pos);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.find(|_| true)
    }

    /// `filter` goes through this. As one flat loop it can be unrolled, which nested ones are not.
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

impl AdjacentPairs {
    pub(crate) fn new(bounds: Bounds) -> Self {
        let across = bounds.rows() * bounds.cols().saturating_sub(1);
        let down = bounds.rows().saturating_sub(1) * bounds.cols();
        Self { bounds, from: Pos::new(0, 0), is_right_done: false, remaining: across + down }
    }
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
