//! A rectangle that need not start at the origin.

use crate::{Bounds, Offset, Pos};
use std::ops::Sub;

/// A rectangle, given by two of its corner cells, which are both inside it. On a grid each is a
/// [`Pos`], and on a [`Plane`](crate::Plane) each is an [`Offset`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect<P = Pos> {
    /// The least row and column.
    pub top_left: P,
    /// The greatest row and column.
    pub bottom_right: P,
}

impl<P: Sub<Output = Offset>> Rect<P> {
    /// The height and width.
    ///
    /// # Panics
    /// If the corners are in the wrong order, or the size overflows.
    #[track_caller]
    pub fn size(self) -> Bounds {
        let Offset { rows, cols } = self.bottom_right - self.top_left;
        assert!(rows >= 0 && cols >= 0, "the rectangle's corners are in the wrong order");
        Bounds::new(rows as usize + 1, cols as usize + 1)
    }
}
