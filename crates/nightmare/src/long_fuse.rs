//! Keeping the search short when the fuse is long.
//!
//! Each reset may send a later, fuller wave over ground that is already covered. Where that happens
//! much, the search starts again with a deadline, and halts whatever cannot meet it.

use crate::arrivals::Arrivals;
use crate::{Cell, Fuse, Step, areas, tiles};
use grid_core::{BitGrid, Grid, ORTHOGONAL, StepCounts};

/// A search has many waves once its arrivals are this many times the cells, or those of one minute
/// this many times the rows and columns.
const MANY: usize = 3;

pub(crate) struct Deadline {
    minute: u64,
    /// The steps to an exit if the fuse never ran out.
    to_exit: StepCounts,
    /// The steps to an exit or a reset. They are worth finding only if there must be a detour.
    to_safety: Option<StepCounts>,
}

impl Deadline {
    /// A halted arrival could outdo only ones that are later and have less fuse, which are halted
    /// too. So all others take the same steps, in the same order, as with no deadline.
    pub fn enforce(&self, arrivals: &mut Arrivals) {
        let left = self.minute.saturating_sub(arrivals.minute);
        let is_over =
            |steps: &StepCounts, pos, most| steps.get(&pos).map_or(true, |n| n as u64 > most);
        arrivals.halt(|Step { pos, fuse }| {
            is_over(&self.to_exit, pos, left)
                || self.to_safety.as_ref().is_some_and(|to| is_over(to, pos, u64::from(fuse) - 1))
        });
    }
}

/// The least minutes to an exit, and the deadline that finding them took.
pub(crate) struct Escape {
    pub minutes: u64,
    pub deadline: Option<Deadline>,
}

pub(crate) fn escape(cells: &Grid<Cell>, fuse: Fuse) -> Option<Escape> {
    if fuse == Fuse::JUDGE {
        return tiles::escape(cells).map(|minutes| Escape { minutes, deadline: None });
    }
    let bounds = cells.bounds();
    let (mut total, mut has_many_waves) = (0, false);
    let minutes = Arrivals::new(cells, fuse).escape(|arrivals| {
        total += arrivals.count;
        has_many_waves =
            total > MANY * bounds.area() || arrivals.count > MANY * (bounds.rows() + bounds.cols());
        !has_many_waves
    });
    if has_many_waves {
        return escape_by_deadlines(cells, fuse);
    }
    minutes.map(|minutes| Escape { minutes, deadline: None })
}

fn escape_by_deadlines(cells: &Grid<Cell>, fuse: Fuse) -> Option<Escape> {
    let start = cells.find_all(&Cell::Start).next()?;
    areas::shortest_fuse(cells, start, fuse)?;
    let open = BitGrid::from_grid(cells, |&cell| cell != Cell::Wall);
    let steps_to = |goals: [Cell; 2]| {
        BitGrid::from_grid(cells, |&cell| (cell == goals[0]) | (cell == goals[1]))
            .distances(&ORTHOGONAL, &open)
    };
    let to_exit = steps_to([Cell::Exit; 2]);
    let direct = to_exit.get(&start)? as u64;
    let mut deadline = Deadline { minute: direct, to_exit, to_safety: None };
    // There is an escape, so some deadline is late enough.
    loop {
        let minutes = Arrivals::new(cells, fuse).escape(|arrivals| {
            deadline.enforce(arrivals);
            true
        });
        if let Some(minutes) = minutes {
            deadline.minute = minutes;
            return Some(Escape { minutes, deadline: Some(deadline) });
        }
        deadline.minute = direct + (8 * (deadline.minute - direct)).max(8);
        deadline.to_safety.get_or_insert_with(|| steps_to([Cell::Exit, Cell::Reset]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{self, generator};
    use crate::walk::trace;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(judge_io::testing::seeded(1000))]

        #[test]
        fn deadlines_change_neither_answer_nor_route(rows in generator::mazes(20), minutes in 1..16_u16) {
            let (cells, fuse) = (crate::cells_of(&rows), Fuse::new(minutes).unwrap());
            let escape = escape_by_deadlines(&cells, fuse);
            prop_assert_eq!(escape.as_ref().map(|escape| escape.minutes), model::escape(&rows, minutes));
            if let Some(escape) = escape {
                let plain = Escape { deadline: None, ..escape };
                // With room for one note, the search is repeated for each minute.
                prop_assert_eq!(trace(&cells, fuse, &escape, 1), trace(&cells, fuse, &plain, 1 << 16));
            }
        }
    }
}
