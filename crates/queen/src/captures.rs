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
        let by_line: SmallVec<[(Offset, BitGrid); 4]> = LINES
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
    // Pieces from which she gets to the next cell in two plain moves, by a cell that touches both.
    let has_detour = |way: Offset| {
        let touches =
            |aside: &Offset| aside.rows.abs_diff(way.rows).max(aside.cols.abs_diff(way.cols)) == 1;
        let back: SmallVec<[Offset; 4]> =
            KING.into_iter().filter(touches).map(Offset::reverse).collect();
        board.open.step(&back)
    };
    let open = &board.open;
    let black = (open.shift(line) & &open.shift(line.reverse()) & open) - &board.empty;
    black - &(has_detour(line) & &has_detour(line.reverse()))
}
