//! The ways to name a rectangular part of a grid.

use crate::{Bounds, Rect};
use std::ops::{Bound, Range, RangeBounds};

/// A rectangular part of a grid: a [`Rect`], or a pair of any ranges, for the rows and the columns.
///
/// ```
/// use grid_core::Grid;
/// let mut wall: Grid<char> = "....
///                             ....
///                             ....".parse()?;
/// wall.fill((..2, 1..=2), '#');
/// wall.fill((2..2, ..), 'x');
/// assert_eq!(wall.crop((1.., ..)).to_string(), ".##.\n....");
/// # Ok::<(), grid_core::ParseError>(())
/// ```
///
/// A range may be empty, as `2..2` and `2..1` are.
///
/// # Panics
/// A method that takes an area panics if the area starts or ends beyond the grid's edge, or if it
/// is a `Rect` whose corners are in the wrong order.
pub trait Area {
    /// The rows and the columns. Both lie within `bounds`, and neither starts after its end.
    #[doc(hidden)]
    fn ranges_in(self, bounds: Bounds) -> (Range<usize>, Range<usize>);
}

impl<R: RangeBounds<usize>, C: RangeBounds<usize>> Area for (R, C) {
    #[inline]
    #[track_caller]
    fn ranges_in(self, bounds: Bounds) -> (Range<usize>, Range<usize>) {
        (within(self.0, bounds.rows(), "rows"), within(self.1, bounds.cols(), "columns"))
    }
}

impl Area for Rect {
    #[inline]
    #[track_caller]
    fn ranges_in(self, bounds: Bounds) -> (Range<usize>, Range<usize>) {
        let Self { top_left: first, bottom_right: last } = self;
        let is_in_order = first.row <= last.row && first.col <= last.col;
        assert!(is_in_order, "the rectangle's corners are in the wrong order");
        (first.row..=last.row, first.col..=last.col).ranges_in(bounds)
    }
}

#[inline]
#[track_caller]
fn within(range: impl RangeBounds<usize>, size: usize, axis: &str) -> Range<usize> {
    let start = match range.start_bound() {
        Bound::Included(&first) => first,
        Bound::Excluded(&before) => before.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(&last) => last.saturating_add(1),
        Bound::Excluded(&end) => end,
        Bound::Unbounded => size,
    };
    if start > size || end > size {
        panic_outside(start..end, size, axis);
    }
    start.min(end)..end
}

#[cold]
#[track_caller]
fn panic_outside(range: Range<usize>, size: usize, axis: &str) -> ! {
    panic!("the {axis} {range:?} reach outside a grid of {size} {axis}")
}
