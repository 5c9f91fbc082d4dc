//! Mazes of any size: breadth-first search that keeps an arrival only if it brings more fuse than
//! every earlier one at its cell.

use crate::{Cell, Fuse, Step};
use grid_core::search::{Search, Steps, Untracked, bfs};
use grid_core::{Grid, ORTHOGONAL, Pos};

type Next = Steps<Untracked<Step>>;

pub(crate) fn escape(cells: &Grid<Cell>, start: Pos, fuse: Fuse) -> Option<u64> {
    let minutes = arrivals(cells, start, fuse).cost_to(|step| cells[step.pos] == Cell::Exit)?;
    Some(minutes as u64)
}

pub(crate) fn arrivals(
    cells: &Grid<Cell>,
    start: Pos,
    fuse: Fuse,
) -> Search<Next, impl FnMut(&Step, &mut Next) + '_> {
    // No arrival beats a wall's entry, so walls need no test of their own.
    let mut most_fuse = cells.map(|&cell| if cell == Cell::Wall { u16::MAX } else { 0 });
    most_fuse[start] = fuse.minutes();
    bfs(Untracked::new(), [Step { pos: start, fuse: fuse.minutes() }], move |&step, next| {
        // Neighbours differ in colour, as on a chessboard. So more fuse here came in this same
        // minute, not the next, and that arrival walks on in place of this one.
        if step.fuse == 1 || step.fuse < most_fuse[step.pos] {
            return;
        }
        for pos in cells.neighbours(step.pos, &ORTHOGONAL) {
            let left = if cells[pos] == Cell::Reset { fuse.minutes() } else { step.fuse - 1 };
            if left > most_fuse[pos] {
                most_fuse[pos] = left;
                next.push(Step { pos, fuse: left });
            }
        }
    })
}
