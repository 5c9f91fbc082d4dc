//! The result of running a search to its end: the cost of every state, and a path to it.

use super::slot_table::{SlotLog, SlotTable};
use super::space::slot_count;
use super::{Ids, Path, Queue, Search, Space, Visit, run};
use crate::Key;

/// The least cost of every state that a search reached, from [`Search::distances`](super::Search).
/// [The module](super#writing-the-moves-once) has an example.
///
/// # Cost
/// It keeps four bytes for each state of a dense space, four for each visit, and each distinct cost.
/// In any other space, or one of 2³² states or more, it keeps the visited states too.
pub struct Distances<Sp: Space, C> {
    space: Sp,
    ids: Ids<Sp::State>,
    /// For each slot the number of its last visit, counted from 1. Only A* may visit a state more
    /// than once, and then the last visit is the cheapest.
    visits: SlotTable<u32>,
    /// For each visit the id of its parent.
    parents: Vec<u32>,
    costs: VisitCosts<C>,
}

impl<Q: Queue, F: FnMut(&Q::State, &mut Q)> Search<Q, F> {
    /// Visits every state that can be reached, and returns a table of their costs and paths.
    ///
    /// # Panics
    /// If the search has already been iterated, or if it makes 2³² visits.
    ///
    /// # Cost
    /// The search runs to its end. [`Distances`] says what memory the result takes.
    #[inline]
    #[track_caller]
    pub fn distances(self) -> Distances<Q::Space, Q::Cost> {
        self.assert_fresh();
        let Self { mut queue, successors, .. } = self;
        let mut ids = Ids::new(queue.space());
        let mut visits = SlotLog::new(slot_count(queue.space()));
        let (mut parents, mut costs) = (Vec::new(), VisitCosts::new());
        run(&mut queue, successors, |queue, entry| {
            parents.push(entry.parent);
            let visit = parents.len().try_into().expect("there are too many states");
            costs.push(visit, entry.cost);
            // In an `Untracked` space all states share one slot, so the visit's number is used
            // instead.
            visits.set(if Q::Space::TRACKS { entry.slot } else { parents.len() }, visit);
            queue.set_parent(ids.assign(entry));
            false
        });
        Distances { space: queue.into_space(), ids, visits: visits.into_table(), parents, costs }
    }
}

impl<Sp: Space, C: Copy> Distances<Sp, C> {
    /// A program in which this constant is used does not compile if the assertion fails.
    const CAN_LOOK_UP: () = assert!(Sp::TRACKS, "an `Untracked` space cannot look a state up");

    /// The least cost of `state`, if it was reached. In an [`Untracked`](super::Untracked) space
    /// this does not compile, and nor does [`path_to`](Self::path_to).
    ///
    /// ```compile_fail,E0080
    /// use grid_core::search::{Untracked, bfs};
    /// bfs(Untracked::new(), [0], |_, _| {}).distances().get(0);
    /// ```
    #[inline]
    pub fn get(&self, state: impl Key<Sp::State>) -> Option<C> {
        let () = Self::CAN_LOOK_UP;
        self.costs.get(self.visits.get(self.space.find(state.key())?))
    }

    /// A cheapest path to `state`, if it was reached.
    ///
    /// # Cost
    /// Time is linear in the path's length.
    pub fn path_to(&self, state: impl Key<Sp::State>) -> Option<Path<Sp::State, C>> {
        let cost = self.get(state.key())?;
        let slot = self.space.find(state.key())?;
        let parent_of = |id: u32| {
            let visit = match self.ids {
                Ids::Slots => self.visits.get(id as usize - 1),
                Ids::Visits(_) => id,
            };
            self.parents[visit as usize - 1]
        };
        Some(Path { states: self.ids.trace(&self.space, self.id_of(slot), parent_of), cost })
    }

    /// Every state that was reached, once, in the order of the search.
    ///
    /// # Cost
    /// It first puts them in that order, in linear time and with four bytes a visit.
    pub fn iter(&self) -> impl Iterator<Item = Visit<Sp::State, C>> + '_ {
        let mut ids = vec![0; self.parents.len()];
        for (slot, visit) in self.visits.entries().filter(|&(_, visit)| visit != 0) {
            ids[visit as usize - 1] = self.id_of(slot);
        }
        ids.into_iter().zip(1..).filter(|&(id, _)| id != 0).filter_map(|(id, visit)| {
            Some(Visit { state: self.ids.state(&self.space, id), cost: self.costs.get(visit)? })
        })
    }

    fn id_of(&self, slot: usize) -> u32 {
        match self.ids {
            Ids::Slots => slot as u32 + 1,
            Ids::Visits(_) => self.visits.get(slot),
        }
    }
}

/// The cost of each visit. Visits come in long runs of one cost, so the cost is stored once for
/// each run.
struct VisitCosts<C> {
    of_runs: Vec<C>,
    /// The visits in blocks of 64, from which a visit's run is found without a search.
    blocks: Vec<Block>,
}

#[derive(Clone, Copy)]
struct Block {
    /// How many runs have begun before this block.
    runs_before: u32,
    /// A bit for each visit of the block, which is set if a run begins there.
    firsts: u64,
}

impl<C: Copy> VisitCosts<C> {
    fn new() -> Self {
        Self { of_runs: Vec::new(), blocks: vec![Block { runs_before: 0, firsts: 0 }] }
    }

    /// Adds the cost of the next visit, which has this number.
    #[inline]
    fn push(&mut self, visit: u32, cost: C)
    where
        C: PartialEq,
    {
        if visit % 64 == 0 {
            self.blocks.push(Block { runs_before: self.of_runs.len() as u32, firsts: 0 });
        }
        if self.of_runs.last() != Some(&cost) {
            self.of_runs.push(cost);
            self.blocks[visit as usize / 64].firsts |= 1 << (visit % 64);
        }
    }

    /// The cost of a visit, or `None` for the number 0, which no visit has.
    #[inline]
    fn get(&self, visit: u32) -> Option<C> {
        let Block { runs_before, firsts } = self.blocks[visit as usize / 64];
        let runs = runs_before + (firsts << (63 - visit % 64)).count_ones();
        // A cost is read even for visit 0, which stands for an unreached state. Testing for 0 first
        // would be a branch that is hard to predict in a maze with many walls.
        let cost = *self.of_runs.get(runs.saturating_sub(1) as usize)?;
        (visit != 0).then_some(cost)
    }
}
