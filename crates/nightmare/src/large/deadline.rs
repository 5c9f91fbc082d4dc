//! Keeping the search short when the fuse is long.
//!
//! After each reset the search may cover the same cells again, arriving later but with more fuse.
//! We call each such pass a wave. If there are many, the search starts again with a deadline, and
//! prunes every arrival that cannot reach an exit by then. The first deadline is the distance to an
//! exit when the fuse is ignored, and it is extended until the search succeeds.

use super::links::shortest_fuse;
use super::search::Arrivals;
use crate::rules::{Cell, Fuse, Step};
use grid_core::{BitGrid, Grid, ORTHOGONAL, StepCounts};

/// The search without a deadline gives up when its arrivals in total exceed this many times the
/// number of cells, or those of one minute exceed this many times the rows plus the columns. A
/// single wave seldom comes near either limit.
const MAX_WAVES: usize = 3;

/// A minute by which an exit must be reached, and the distances that show which arrivals cannot get
/// there in time.
pub(super) struct Deadline {
    minute: u64,
    /// The steps from each cell to an exit, if the fuse never ran out.
    to_exit: StepCounts,
    /// The steps from each cell to the nearest exit or reset. They are worth computing only when
    /// the route needs a detour, so they are `None` during the first attempt.
    to_safety: Option<StepCounts>,
}

impl Deadline {
    /// Prunes the arrivals that are too far from an exit for the deadline, or too far from any exit
    /// or reset for their fuse.
    ///
    /// Pruning does not change the route. The only arrivals that a pruned one would have blocked
    /// come later with less fuse, so they are pruned too. All the others take the same steps, in
    /// the same order, as with no deadline.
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
