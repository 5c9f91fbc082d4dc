//! Search in which every move costs 1.

use super::slot_table::SlotTable;
use super::space::{slot_count, slot_of};
use super::{Entry, Queue, Search, Space};
use std::collections::VecDeque;

/// Breadth-first search: every move costs 1. [The module](super) has an example.
///
/// It is first in, first out, as in the textbook: starts and successors are visited in the order in
/// which they were pushed, and a path goes through whichever state first pushed the next one.
///
/// # Cost
/// Time is O(states + moves) of those visited. A dense space takes one bit a state.
#[inline]
#[track_caller]
pub fn bfs<Sp: Space, F: FnMut(&Sp::State, &mut Steps<Sp>)>(
    space: Sp,
    starts: impl IntoIterator<Item = Sp::State>,
    successors: F,
) -> Search<Steps<Sp>, F> {
    let mut steps = Steps::new(space);
    steps.extend(starts);
    steps.begin_layer(0);
    Search::new(steps, successors)
}

/// Groups `members` and all that they reach into connected components, in the order of their first
/// members. Moves must be symmetric: if one leads from `a` to `b`, another must lead from `b` to
/// `a`. Where moves are plain offsets, [`BitGrid::regions`](crate::BitGrid::regions) is far
/// quicker.
///
/// ```
/// use grid_core::{Grid, ORTHOGONAL, search::components};
/// let sea: Grid<char> = "##.#
///                        #..#".parse()?;
/// let islands = components(sea.bounds(), sea.find_all(&'#'), |&pos, next| {
///     next.extend(sea.neighbours(pos, &ORTHOGONAL).filter(|&to| sea[to] == '#'));
/// });
/// assert!(islands.iter().map(Vec::len).eq([3, 2]));
/// # Ok::<(), grid_core::ParseError>(())
/// ```
///
/// # Cost
/// Time is O(states + moves).
#[track_caller]
pub fn components<Sp: Space>(
    space: Sp,
    members: impl IntoIterator<Item = Sp::State>,
    successors: impl FnMut(&Sp::State, &mut Steps<Sp>),
) -> Vec<Vec<Sp::State>> {
    let mut search = Search::new(Steps::new(space), successors);
    let mut groups = Vec::new();
    for member in members {
        search.queue.push(member);
        search.queue.begin_layer(0);
        if !search.queue.waiting.is_empty() {
            groups.push(search.by_ref().map(|visit| visit.state).collect());
        }
    }
    groups
}

/// The type of `next` in the closure of [`bfs`] or [`components`]. The closure pushes a state's
/// successors to it.
///
/// # Panics
/// A push panics on a state outside the space.
pub struct Steps<Sp: Space> {
    space: Sp,
    /// A bit for each slot, which is set once its state has been pushed.
    seen: SlotTable<u8>,
    waiting: VecDeque<Entry<Sp::State, ()>>,
    /// How many of the waiting states are at `cost`. The rest are one move further.
    left_in_layer: usize,
    cost: usize,
    parent: u32,
}

impl<Sp: Space> Steps<Sp> {
    #[inline]
    fn new(mut space: Sp) -> Self {
        space.begin();
        let seen = SlotTable::new(slot_count(&space) / 8 + 1);
        let waiting = VecDeque::with_capacity(16);
        Self { space, seen, waiting, left_in_layer: 0, cost: 0, parent: 0 }
    }

    /// Adds a successor of the present state. A state that was pushed before is dropped.
    #[inline]
    #[track_caller]
    pub fn push(&mut self, state: Sp::State) {
        let slot = slot_of(&mut self.space, &state);
        if self.seen.in_array(slot / 8).map_or(true, |seen| *seen >> (slot % 8) & 1 == 0) {
            self.admit(state, slot);
        }
    }

    /// Calls [`push`](Self::push) for each of `states`.
    // With a plain `#[inline]`, the compiler stops inlining this once several closures call it, and
    // `bfs` takes about 25% longer.
    #[inline(always)]
    #[track_caller]
    pub fn extend(&mut self, states: impl IntoIterator<Item = Sp::State>) {
        for state in states {
            self.push(state);
        }
    }

    /// The number of moves to the state whose successors are being pushed.
    pub fn cost(&self) -> usize {
        self.cost
    }

    #[inline(never)]
    fn admit(&mut self, state: Sp::State, slot: usize) {
        if Sp::TRACKS {
            let (seen, bit) = (self.seen.get_mut(slot / 8), 1 << (slot % 8));
            if *seen & bit != 0 {
                return;
            }
            *seen |= bit;
        }
        self.waiting.push_back(Entry { state, slot, parent: self.parent, cost: () });
    }

    /// Starts a new layer of the search, made of all the states now in the queue, at this `cost`.
    #[inline]
    fn begin_layer(&mut self, cost: usize) {
        (self.left_in_layer, self.cost) = (self.waiting.len(), cost);
    }
}

impl<Sp: Space> Queue for Steps<Sp> {
    type State = Sp::State;
    type Space = Sp;
    type Cost = usize;

    #[inline]
    fn pop(&mut self) -> Option<Entry<Sp::State, usize>> {
        if self.left_in_layer == 0 {
            self.begin_layer(self.cost + 1);
        }
        let Entry { state, slot, parent, .. } = self.waiting.pop_front()?;
        self.left_in_layer -= 1;
        Some(Entry { state, slot, parent, cost: self.cost })
    }

    #[inline]
    fn set_parent(&mut self, parent: u32) {
        self.parent = parent;
    }

    fn keep_every_push(&mut self) {
        self.seen.forget();
    }

    fn space(&self) -> &Sp {
        &self.space
    }

    fn into_space(self) -> Sp {
        self.space
    }
}
