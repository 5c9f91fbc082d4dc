//! Search in which every move costs 1.

use super::{Entry, Queue, Search, Space, Visit, entry_of};
use crate::push_if;

/// Breadth-first search: every move costs 1. Time is O(states + moves), and a dense space takes
/// one byte a state. See [the module](super) for an example.
#[inline(always)]
pub fn bfs<Sp: Space, F: FnMut(&Sp::State, &mut Steps<Sp>)>(
    space: Sp,
    starts: impl IntoIterator<Item = Sp::State>,
    successors: F,
) -> Search<Steps<Sp>, F> {
    let mut steps = Steps::new(space);
    for start in starts {
        steps.push(start);
    }
    steps.begin_layer(0);
    Search::new(steps, successors)
}

/// Groups `members` and all that they reach into connected components, in the order of their first
/// members. Every move must have its reverse. Time is O(states + moves).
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
pub fn components<Sp: Space>(
    space: Sp,
    members: impl IntoIterator<Item = Sp::State>,
    successors: impl FnMut(&Sp::State, &mut Steps<Sp>),
) -> Vec<Vec<Sp::State>> {
    let mut search = Search::new(Steps::new(space), successors);
    let groups = members.into_iter().map(|member| {
        search.queue.push(member);
        search.queue.begin_layer(0);
        search.by_ref().map(|visit| visit.state).collect::<Vec<_>>()
    });
    groups.filter(|group| !group.is_empty()).collect()
}

/// Where the closure of [`bfs`] or [`components`] pushes successors.
pub struct Steps<Sp: Space> {
    space: Sp,
    seen: Vec<bool>,
    /// The states at `cost` that are still due, and those one move further.
    layer: Vec<Sp::State>,
    next_layer: Vec<Sp::State>,
    cost: usize,
    /// The parents of both layers' states. They lie apart, so that only paths pay for them.
    parents: [Vec<usize>; 2],
}

impl<Sp: Space> Steps<Sp> {
    #[inline(always)]
    fn new(space: Sp) -> Self {
        let seen = vec![false; space.slots()];
        let parents = [Vec::new(), Vec::new()];
        Self { space, seen, layer: Vec::new(), next_layer: Vec::new(), cost: 0, parents }
    }

    #[inline(always)]
    fn begin_layer(&mut self, cost: usize) {
        std::mem::swap(&mut self.layer, &mut self.next_layer);
        self.cost = cost;
    }

    /// Offers a state one move on. One that was offered before is dropped.
    #[inline(always)]
    pub fn push(&mut self, state: Sp::State) {
        self.push_if(true, state);
    }

    /// [`push`](Self::push) if `allowed`, without a branch. That is quicker where the condition is
    /// hard to predict, as among scattered walls. Call it from `for_each`, which the compiler
    /// unrolls where it does not unroll a `for` loop. `state` must be in the space either way.
    #[inline(always)]
    pub fn push_if(&mut self, allowed: bool, state: Sp::State) {
        let is_new = entry_of(&mut self.space, &state, &mut self.seen, false)
            .is_none_or(|seen| !std::mem::replace(seen, *seen | allowed));
        push_if(allowed & is_new, &mut self.next_layer, state);
    }

    /// [`push`](Self::push) for each of `states`.
    #[inline(always)]
    pub fn extend(&mut self, states: impl IntoIterator<Item = Sp::State>) {
        states.into_iter().for_each(|state| self.push(state));
    }

    /// The number of moves to the state whose successors are being pushed.
    pub fn cost(&self) -> usize {
        self.cost
    }
}

impl<Sp: Space> Queue for Steps<Sp> {
    type State = Sp::State;
    type Space = Sp;
    type Cost = usize;

    #[inline(always)]
    fn pop(&mut self) -> Option<Visit<Sp::State, usize>> {
        if self.layer.is_empty() {
            self.begin_layer(self.cost + 1);
        }
        Some(Visit { state: self.layer.pop()?, cost: self.cost })
    }

    #[inline(always)]
    fn pop_entry(&mut self, number: usize) -> Option<Entry<Sp::State, usize>> {
        let [parents, next_parents] = &mut self.parents;
        // All that was pushed since the last call follows the last visit. Writing four and cutting
        // back is quicker than a loop whose length the processor cannot predict.
        next_parents.extend([number - 1; 4]);
        next_parents.resize(self.next_layer.len(), number - 1);
        if self.layer.is_empty() {
            std::mem::swap(parents, next_parents);
        }
        let parent = parents.pop().unwrap_or(0);
        self.pop().map(|Visit { state, cost }| Entry { state, cost, parent })
    }

    fn into_space(self) -> Sp {
        self.space
    }
}
