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
