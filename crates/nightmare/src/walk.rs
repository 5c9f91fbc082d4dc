//! A quickest walk, found again from a byte for each turn of the search.

use crate::arrivals::{Arrivals, Ways};
use crate::layout::Layout;
use crate::long_fuse::{self, Escape};
use crate::{Cell, Fuse, Maze};
use grid_core::{Grid, Pos};

/// Past this many notes a cell, the older ones are dropped and later made again.
const NOTES_A_CELL: usize = 4;

/// Beside a turn's [`Ways`]: it is the first of its minute.
const FIRST_TURN: Ways = 0x80;

/// One cell of a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// The cell.
    pub pos: Pos,
    /// The minutes left there, after any reset.
    pub fuse: u16,
}

/// A quickest walk from the start to an exit, with both ends. It takes 24 bytes a step.
pub fn route(maze: &Maze, fuse: Fuse) -> Option<Vec<Step>> {
    Some(walk(maze, fuse)?.collect())
}

/// The steps of [`route`] one by one, at a byte a step.
pub fn walk(maze: &Maze, fuse: Fuse) -> Option<impl ExactSizeIterator<Item = Step> + '_> {
    let cells = maze.cells();
    let escape = long_fuse::escape(&cells, fuse)?;
    let mut ways = trace(&cells, fuse, &escape, NOTES_A_CELL * cells.bounds().area());
    let layout = Layout::new(cells.bounds());
    let mut next = Step { pos: maze.start(), fuse: fuse.minutes() };
    Some((0..ways.len() + 1).map(move |_| {
        let step = next;
        if let Some(way) = ways.pop() {
            next.pos = layout.pos(layout.around(layout.index(step.pos))[usize::from(way)]);
            next.fuse = if cells[next.pos] == Cell::Reset { fuse.minutes() } else { step.fuse - 1 };
        }
        step
    }))
}

/// Which of [`Layout::around`] each step of the walk takes, from the last step to the first.
pub(crate) fn trace(cells: &Grid<Cell>, fuse: Fuse, escape: &Escape, most_notes: usize) -> Vec<u8> {
    let mut ways = Vec::new();
    let mut notes = Vec::with_capacity(2 * most_notes);
    let mut turn = None;
    while (ways.len() as u64) < escape.minutes {
        let mut arrivals = Arrivals::new(cells, fuse);
        while arrivals.minute < escape.minutes - ways.len() as u64 {
            if notes.len() >= most_notes {
                notes.clear();
            }
            if let Some(deadline) = &escape.deadline {
                deadline.enforce(&mut arrivals);
            }
            let first = notes.len();
            arrivals.advance(|ways| notes.push(ways));
            notes[first] |= FIRST_TURN;
        }
        turn = turn.or_else(|| arrivals.turn_at_exit());
        while let Some(first) = notes.iter().rposition(|note| note & FIRST_TURN != 0) {
            let (before, way) = step_back(&notes[first..], turn.expect("the search found an exit"));
            turn = Some(before);
            ways.push(way);
            notes.truncate(first);
        }
    }
    ways
}

/// The turn of a minute, and its way, that led to the turn `later` of the next minute.
fn step_back(minute: &[Ways], mut later: usize) -> (usize, u8) {
    // The last step taken has the first turn.
    for (turn, ways) in minute.iter().enumerate().rev() {
        let count = (ways & !FIRST_TURN).count_ones() as usize;
        if later < count {
            let way = (0..4).rev().filter(|way| ways >> way & 1 != 0).nth(later);
            return (turn, way.expect("it took that many steps"));
        }
        later -= count;
    }
    unreachable!("every arrival came by a step")
}
