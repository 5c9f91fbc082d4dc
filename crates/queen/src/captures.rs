//! What captures add to plain sliding: she can take a piece, step back, and cross its cell.

use crate::Board;
use grid_core::{BitGrid, Frontier, KING, Offset};
use smallvec::SmallVec;

/// One direction of each line through a cell.
const LINES: [Offset; 4] = [KING[0], KING[1], KING[2], KING[3]];

/// The black pieces at which crossing gains something.
pub(crate) struct Crossings {
    by_line: SmallVec<[(Offset, BitGrid); 4]>,
    all: BitGrid,
}

impl Crossings {
    pub fn new(board: &Board) -> Self {
        let by_line: SmallVec<_> = LINES
            .into_iter()
            .map(|line| (line, crossings_along(line, board)))
            .filter(|(_, pieces)| !pieces.is_empty())
            .collect();
        let all =
            by_line.iter().fold(BitGrid::new(board.bounds()), |all, (_, pieces)| all | pieces);
        Self { by_line, all }
    }

    /// Those of `cells` that can be crossed to some gain.
    pub fn among(&self, cells: &Frontier) -> Frontier {
        cells.within(&self.all)
    }

    /// Adds to `next` the cells of `unseen` that lie just past `taken`.
    pub fn cross(&self, taken: &Frontier, unseen: &mut BitGrid, next: &mut Frontier) {
        for (line, pieces) in self.by_line.iter() {
            taken.within(pieces).step(&[*line, line.reverse()], unseen, next);
        }
    }
}

fn crossings_along(line: Offset, board: &Board) -> BitGrid {
    let (open, back) = (&board.open, line.reverse());
    let black = (open.step(&[line]) & &open.step(&[back]) & open) - &board.empty;
    black - &(detours(line, open) & &detours(back, open))
}

/// The cells from which she gets to the next one along `way` in two plain moves, by a cell that
/// touches both.
fn detours(way: Offset, open: &BitGrid) -> BitGrid {
    let touches = |it: &Offset| it.rows.abs_diff(way.rows).max(it.cols.abs_diff(way.cols)) == 1;
    let back: SmallVec<[_; 4]> = KING.into_iter().filter(touches).map(Offset::reverse).collect();
    open.step(&back)
}
