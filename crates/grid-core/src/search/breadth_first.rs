//! Search in which every move costs 1.

use super::{Entry, Queue, Search, Space, entry_at};
use std::collections::VecDeque;

/// Breadth-first search: every move costs 1. Time is O(states + moves), and a dense space takes
/// one bit a state. See [the module](super) for an example.
pub fn bfs<Sp: Space, F: FnMut(&Sp::State, &mut Steps<Sp>)>(
    space: Sp,
    starts: impl IntoIterator<Item = Sp::State>,
    successors: F,
) -> Search<Steps<Sp>, F> {
    let mut steps = Steps::new(space);
    steps.extend(starts);
    steps.left_in_layer = steps.waiting.len();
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
        (search.queue.cost, search.queue.left_in_layer) = (0, 1);
        search.by_ref().map(|visit| visit.state).collect::<Vec<_>>()
    });
    groups.filter(|group| !group.is_empty()).collect()
}

/// Where the closure of [`bfs`] or [`components`] pushes successors.
pub struct Steps<Sp: Space> {
    space: Sp,
    seen: Vec<u64>,
    /// States and their parents. They are in order of cost, so the cost need not be stored.
    waiting: VecDeque<(Sp::State, usize)>,
    left_in_layer: usize,
    cost: usize,
    parent: usize,
}

impl<Sp: Space> Steps<Sp> {
    fn new(space: Sp) -> Self {
        let seen = vec![0; space.slots().div_ceil(64)];
        Self { space, seen, waiting: VecDeque::new(), left_in_layer: 0, cost: 0, parent: 0 }
    }

    /// Offers a state one move on. One that was offered before is dropped.
    #[inline]
    pub fn push(&mut self, state: Sp::State) {
        if let Some(slot) = self.space.enter(&state) {
            let (word, bit) = (entry_at(&mut self.seen, slot / 64, 0), 1 << (slot % 64));
            if *word & bit != 0 {
                return;
            }
            *word |= bit;
        }
        self.waiting.push_back((state, self.parent));
    }

    /// [`push`](Self::push) for each of `states`.
    #[inline]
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

    #[inline]
    fn pop(&mut self, number: usize) -> Option<Entry<Sp::State, usize>> {
        let (state, parent) = self.waiting.pop_front()?;
        if self.left_in_layer == 0 {
            self.left_in_layer = self.waiting.len() + 1;
            self.cost += 1;
        }
        self.left_in_layer -= 1;
        self.parent = number;
        Some(Entry { state, cost: self.cost, parent })
    }

    fn into_space(self) -> Sp {
        self.space
    }
}
