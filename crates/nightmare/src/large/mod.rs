//! Searches that take a maze of any size. The judge's own mazes are answered without them, but
//! routes and explanations come from here for every maze.
//!
//! - `search` is a breadth-first search over arrivals. An arrival is a cell and the fuse left on
//!   reaching it. `bands` lays out the search's table.
//! - `deadline` keeps that search short when the fuse is long.
//! - `links` finds in linear time which resets can be reached, and the shortest fuse that will do.
//! - `trace` recovers a route.

mod bands;
mod deadline;
mod links;
mod search;
mod trace;

pub(crate) use links::{reachable_refills, shortest_fuse};

use crate::rules::{Cell, Fuse, Step};
use deadline::Escape;
use grid_core::{Grid, Pos};
use search::Arrivals;
use std::borrow::Cow;

/// The least minutes to an exit. With so short a fuse a cell is entered at most five times, so the
/// search needs no deadline.
pub(crate) fn escape_with_judge_fuse(cells: &Grid<Cell>) -> Option<u64> {
    Arrivals::new(cells, Fuse::JUDGE).run(|_| true)
}

/// The least minutes to an exit.
pub(crate) fn escape_with_any_fuse(cells: &Grid<Cell>, fuse: Fuse) -> Option<u64> {
    deadline::escape(cells, fuse).map(|escape| escape.minutes)
}

/// The steps of a quickest walk from `start` to an exit, with both ends.
pub(crate) fn quickest_walk(
    cells: Cow<'_, Grid<Cell>>,
    start: Pos,
    fuse: Fuse,
) -> Option<impl ExactSizeIterator<Item = Step> + '_> {
    let escape = if fuse == Fuse::JUDGE {
        Escape { minutes: escape_with_judge_fuse(&cells)?, deadline: None }
    } else {
        deadline::escape(&cells, fuse)?
    };
    Some(trace::walk(cells, start, fuse, escape))
}
