//! The one way in which captures matter: the queen can take a piece, step back, and then cross the
//! cell where it stood.

use crate::board::Board;
use grid_core::{BitGrid, Frontier, KING, Offset};
use smallvec::SmallVec;

/// One direction for each of the four lines through a cell. [`KING`] goes round the compass, so its
/// second half is the reverse of these.
const LINES: [Offset; 4] = [KING[0], KING[1], KING[2], KING[3]];

/// The black pieces that are worth crossing, because no plain moves get past them as quickly.
pub(crate) struct Crossings {
    /// For each direction of `LINES` in which some piece is worth crossing, the set of those
    /// pieces.
    by_line: SmallVec<[(Offset, BitGrid); 4]>,
}

impl Crossings {
    pub fn new(board: &Board) -> Self {
        let by_line = LINES
            .into_iter()
            .map(|line| (line, crossings_along(line, board)))
            .filter(|(_, pieces)| !pieces.is_empty())
            .collect();
        Self { by_line }
    }

    /// Crosses the pieces in `stood_on`, the cells that she reached two moves ago. Each cell just
    /// past such a piece is added to `next` if it is in `unseen`, and is removed from `unseen`.
    pub fn cross(&self, stood_on: &Frontier, unseen: &mut BitGrid, next: &mut Frontier) {
        for (line, pieces) in &self.by_line {
            stood_on.within(pieces).step(&[*line, line.reverse()], unseen, next);
        }
    }
}

/// The black pieces that are worth crossing along `line`. She needs an open cell on each side, one
/// to step back to and one to land on. A piece is left out if she can get from its cell to each of
/// those two in two plain moves, since crossing would be no quicker.
fn crossings_along(line: Offset, board: &Board) -> BitGrid {
    let (open, back) = (&board.open, line.reverse());
    let black = open - &board.empty;
    let has_room = open.shift(line) & &open.shift(back);
    let has_both_detours = detours(line, open) & &detours(back, open);
    (black & &has_room) - &has_both_detours
}

/// The cells from which two plain moves lead to the next cell in `direction`, by way of an open
/// cell that touches both.
fn detours(direction: Offset, open: &BitGrid) -> BitGrid {
    let touches_next = |aside: &Offset| {
        aside.rows.abs_diff(direction.rows).max(aside.cols.abs_diff(direction.cols)) == 1
    };
    let back: SmallVec<[Offset; 4]> =
        KING.into_iter().filter(touches_next).map(Offset::reverse).collect();
    open.step(&back)
}
