//! Keeping the search short when the fuse is long.
//!
//! Each reset may send a new wave of arrivals, later but with more fuse, over cells that the search
//! has already covered. If that happens a lot, the search starts again with a deadline, and prunes
//! every arrival that cannot reach an exit by then. The first deadline is the plain distance to an
//! exit, and it is put off until the search succeeds.

use super::links::shortest_fuse;
use super::search::Arrivals;
use crate::rules::{Cell, Fuse, Step};
use grid_core::{BitGrid, Grid, ORTHOGONAL, StepCounts};

/// The plain search gives up once it has had this many arrivals for each cell, or in one minute
/// this many for each row and column. A single wave seldom comes near either.
const MAX_WAVES: usize = 3;

/// A minute by which an exit must be reached, and the distances that tell who cannot make it.
pub(super) struct Deadline {
    minute: u64,
    /// The steps from each cell to an exit, if the fuse never ran out.
    to_exit: StepCounts,
    /// The steps from each cell to the nearest exit or reset. Finding them pays only when a detour
    /// is needed, so the first attempt does without them.
    to_safety: Option<StepCounts>,
}

impl Deadline {
    /// Prunes the arrivals that are too far from an exit for the deadline, or too far from safety
    /// for their fuse.
    ///
    /// A pruned arrival could have shut out only those that come later with less fuse, and they are
    /// pruned too. So all the others take the same steps, in the same order, as with no deadline.
    pub fn enforce(&self, search: &mut Arrivals) {
        let left = self.minute.saturating_sub(search.minute);
        let is_over =
            |steps: &StepCounts, pos, most| steps.get(pos).map_or(true, |n| n as u64 > most);
        search.prune(|Step { pos, fuse }| {
            is_over(&self.to_exit, pos, left)
                || self.to_safety.as_ref().is_some_and(|to| is_over(to, pos, u64::from(fuse) - 1))
        });
    }
}

/// The least minutes to an exit. If a deadline was needed to find them, it is kept for the search
/// that traces the route.
pub(super) struct Escape {
    pub minutes: u64,
    pub deadline: Option<Deadline>,
}

/// Tries the plain search first, and turns to deadlines if that meets many waves.
pub(super) fn escape(cells: &Grid<Cell>, fuse: Fuse) -> Option<Escape> {
    let bounds = cells.bounds();
    let (mut arrivals, mut has_many_waves) = (0, false);
    let minutes = Arrivals::new(cells, fuse).run(|search| {
        arrivals += search.count;
        has_many_waves = arrivals > MAX_WAVES * bounds.area()
            || search.count > MAX_WAVES * (bounds.rows() + bounds.cols());
        !has_many_waves
    });
    if has_many_waves {
        return escape_by_deadlines(cells, fuse);
    }
    minutes.map(|minutes| Escape { minutes, deadline: None })
}

pub(super) fn escape_by_deadlines(cells: &Grid<Cell>, fuse: Fuse) -> Option<Escape> {
    let start = cells.find_all(&Cell::Start).next()?;
    // This makes sure that there is an escape. So some deadline is late enough, and the loop ends.
    shortest_fuse(cells, start, fuse)?;
    let open = BitGrid::from_grid(cells, |&cell| cell != Cell::Wall);
    let exits = BitGrid::from_grid(cells, |&cell| cell == Cell::Exit);
    let to_exit = exits.distances(&ORTHOGONAL, &open);
    let direct = to_exit.get(start)? as u64;
    let mut deadline = Deadline { minute: direct, to_exit, to_safety: None };
    loop {
        let minutes = Arrivals::new(cells, fuse).run(|search| {
            deadline.enforce(search);
            true
        });
        if let Some(minutes) = minutes {
            deadline.minute = minutes;
            return Some(Escape { minutes, deadline: Some(deadline) });
        }
        // Each attempt allows a detour eight times as long as the last one did.
        deadline.minute = direct + (8 * (deadline.minute - direct)).max(8);
        deadline.to_safety.get_or_insert_with(|| {
            let resets = BitGrid::from_grid(cells, |&cell| cell == Cell::Reset);
            (resets | &exits).distances(&ORTHOGONAL, &open)
        });
    }
}
