//! The costs and paths that a search leaves when it runs to its end.

use super::queue::Queue;
use super::slot_table::SlotTable;
use super::space::slot_count;
use super::trail::Trail;
use super::{Path, Search, Space, Visit};
use crate::Key;
use std::sync::OnceLock;

/// The least cost of every state that a search reached, from [`Search::distances`](super::Search).
///
/// ```
/// use grid_core::{Grid, ORTHOGONAL, Pos, search::bfs};
/// let map: Grid<char> = "S#.
///                        ..#".parse()?;
/// let distances = bfs(map.bounds(), map.find_all(&'S'), |&pos, next| {
///     next.extend(map.neighbours(pos, &ORTHOGONAL).filter(|&to| map[to] != '#'));
/// })
/// .distances();
/// assert_eq!(distances.get(&Pos::new(1, 1)), Some(2));
/// assert_eq!(distances.get(&Pos::new(0, 2)), None);
/// # Ok::<(), grid_core::ParseError>(())
/// ```
///
/// # Cost
/// It keeps eight bytes for each visit, and four for each state of a dense space. The first path or
/// iteration adds four more for each state, in time linear in the visits.
pub struct Distances<Sp: Space, C> {
    space: Sp,
    trail: Trail<Sp::State>,
    levels: Vec<Level<C>>,
    /// For each slot, the level of its last visit, counted from 1. Only A* may visit a state more
    /// than once, and then the last visit is the cheapest.
    level_of: SlotTable<u32>,
    /// For each slot its last visit. Only paths and iteration need this, so it is made on demand.
    last_visit: OnceLock<SlotTable<u32>>,
}

/// A run of consecutive visits that have the same cost.
struct Level<C> {
    cost: C,
    first_visit: u32,
}

impl<Q: Queue, F: FnMut(&Q::State, &mut Q)> Search<Q, F> {
    /// The cost of, and a path to, every state.
    ///
    /// # Panics
    /// If the search has already been iterated, and if it makes 2³² visits.
    ///
    /// # Cost
    /// The search runs to its end. [`Distances`] says what memory the result takes.
    #[track_caller]
    pub fn distances(mut self) -> Distances<Q::Space, Q::Cost> {
        self.assert_fresh();
        let mut trail = Trail::new(self.queue.space());
        let mut levels: Vec<Level<Q::Cost>> = Vec::new();
        while let Some(entry) = self.queue.pop(trail.next_visit()) {
            if levels.last().map_or(true, |level| level.cost != entry.cost) {
                levels.push(Level { cost: entry.cost, first_visit: trail.next_visit() });
            }
            (self.successors)(&entry.state, &mut self.queue);
            trail.push(self.queue.space(), entry);
        }
        let space = self.queue.into_space();
        let mut level_of = SlotTable::expecting(slot_count(&space), trail.len());
        let mut level = 0;
        for visit in 1..=trail.len() {
            level += usize::from(
                levels.get(level).is_some_and(|next| next.first_visit as usize == visit),
            );
            *level_of.get_mut(trail.slot(visit)) = level as u32;
        }
        Distances { space, trail, levels, level_of, last_visit: OnceLock::new() }
    }
}

impl<Sp: Space, C: Copy> Distances<Sp, C> {
    /// The least cost of `state`, if it was reached.
    #[inline]
    pub fn get(&self, state: impl Key<Sp::State>) -> Option<C> {
        let state = state.key();
        let level = self.level_of.get(self.space.find(state)?) as usize;
        // A level is looked up even for a state that was not reached. That avoids a branch, which
        // would be hard to predict among scattered walls.
        let cost = self.levels.get(level.saturating_sub(1))?.cost;
        (level > 0).then_some(cost)
    }

    /// A cheapest path to `state`, if it was reached.
    ///
    /// # Cost
    /// Time is linear in the path's length, once the first call has indexed the visits.
    pub fn path_to(&self, state: impl Key<Sp::State>) -> Option<Path<Sp::State, C>> {
        let state = state.key();
        let cost = self.get(state)?;
        Some(self.trail.path(&self.space, self.last_visit(self.space.find(state)?), cost))
    }

    /// Every state that was reached, once, in the order of the search.
    ///
    /// # Cost
    /// Time is linear in the visits.
    pub fn iter(&self) -> impl Iterator<Item = Visit<Sp::State, C>> + '_ {
        let is_last = |visit| !Sp::TRACKS || self.last_visit(self.trail.slot(visit)) == visit;
        (1..=self.trail.len()).filter(move |&visit| is_last(visit)).scan(0, |level, visit| {
            while self.levels.get(*level + 1).is_some_and(|next| next.first_visit as usize <= visit)
            {
                *level += 1;
            }
            let state = self.trail.state(&self.space, visit);
            Some(Visit { state, cost: self.levels[*level].cost })
        })
    }

    fn last_visit(&self, slot: usize) -> usize {
        let table = self.last_visit.get_or_init(|| {
            let mut table = SlotTable::expecting(slot_count(&self.space), self.trail.len());
            for visit in 1..=self.trail.len() {
                *table.get_mut(self.trail.slot(visit)) = visit as u32;
            }
            table
        });
        table.get(slot) as usize
    }
}
