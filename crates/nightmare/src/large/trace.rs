//! Recovering a quickest walk.
//!
//! The search runs again, and logs one byte for each arrival: the directions in which it led to new
//! arrivals. Counting those bits tells which arrival of one minute led to a given arrival of the
//! next, so the walk can be followed back from the exit.

use super::bands::Bands;
use super::deadline::Escape;
use super::search::{Arrivals, Directions};
use crate::rules::{Cell, Fuse, Step};
use grid_core::{Grid, Pos};
use std::borrow::Cow;

/// When the log has grown to this many bytes for each cell, it is emptied. The minutes that are
/// lost in this way are logged again by another run of the search.
const LOG_BYTES_PER_CELL: usize = 4;

/// This spare bit of [`Directions`] marks the first entry of each minute in the log.
const STARTS_A_MINUTE: Directions = 0x80;

/// An index into [`Bands::neighbours`].
type Direction = u8;

/// The steps of a walk from `start` that takes the minutes of `escape`, with both ends.
pub(super) fn walk<'a>(
    cells: Cow<'a, Grid<Cell>>,
    start: Pos,
    fuse: Fuse,
    escape: Escape,
) -> impl ExactSizeIterator<Item = Step> + 'a {
    let mut path = trace_back(&cells, fuse, &escape, LOG_BYTES_PER_CELL * cells.bounds().area());
    let bands = Bands::new(cells.bounds());
    let mut next = Step { pos: start, fuse: fuse.minutes() };
    (0..path.len() + 1).map(move |_| {
        let step = next;
        if let Some(direction) = path.pop() {
            next.pos = bands.pos(bands.neighbours(bands.index(step.pos))[usize::from(direction)]);
            next.fuse = if cells[next.pos] == Cell::Reset { fuse.minutes() } else { step.fuse - 1 };
        }
        step
    })
}

/// The direction of each step of the walk, from the last step to the first.
fn trace_back(cells: &Grid<Cell>, fuse: Fuse, escape: &Escape, log_limit: usize) -> Vec<Direction> {
    let mut path = Vec::new();
    // The limit is checked only between minutes, so the log needs room to run over it.
    let mut log = Vec::with_capacity(2 * log_limit);
    let mut turn = None;
    while (path.len() as u64) < escape.minutes {
        let mut search = Arrivals::new(cells, fuse);
        while search.minute < escape.minutes - path.len() as u64 {
            if log.len() >= log_limit {
                log.clear();
            }
            if let Some(deadline) = &escape.deadline {
                deadline.enforce(&mut search);
            }
            let first = log.len();
            search.advance(|directions| log.push(directions));
            log[first] |= STARTS_A_MINUTE;
        }
        turn = turn.or_else(|| search.turn_at_exit());
        while let Some(first) = log.iter().rposition(|entry| entry & STARTS_A_MINUTE != 0) {
            let (before, direction) = step_back(&log[first..], turn.expect("an exit was found"));
            turn = Some(before);
            path.push(direction);
            log.truncate(first);
        }
    }
    path
}

/// Finds the step that led to the arrival whose turn is `later`, from the log of the `minute`
/// before it. The result is the turn of the arrival that took the step, and the step's direction.
fn step_back(minute: &[Directions], mut later: usize) -> (usize, Direction) {
    // The arrival that was made last has the first turn, so we count steps from the end.
    for (turn, directions) in minute.iter().enumerate().rev() {
        let count = (directions & !STARTS_A_MINUTE).count_ones() as usize;
        if later < count {
            let direction = (0..4).rev().filter(|bit| directions >> bit & 1 != 0).nth(later);
            return (turn, direction.expect("it took that many steps"));
        }
        later -= count;
    }
    unreachable!("every arrival came by a step")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::large::deadline::escape_by_deadlines;
    use crate::model::{self, generator};
    use crate::rules::cells_of;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(judge_io::testing::seeded(400))]

        #[test]
        fn deadlines_and_a_short_log_change_neither_answer_nor_route(
            rows in generator::mazes(20),
            minutes in 1..16_u16,
        ) {
            let (cells, fuse) = (cells_of(&rows), Fuse::new(minutes).unwrap());
            let escape = escape_by_deadlines(&cells, fuse);
            let wanted = model::escape(&rows, minutes);
            prop_assert_eq!(escape.as_ref().map(|escape| escape.minutes), wanted);
            if let Some(escape) = escape {
                let plain = Escape { deadline: None, ..escape };
                // With a limit of one byte, the search is repeated for every minute.
                let repeated = trace_back(&cells, fuse, &escape, 1);
                prop_assert_eq!(repeated, trace_back(&cells, fuse, &plain, 1 << 16));
            }
        }
    }
}
