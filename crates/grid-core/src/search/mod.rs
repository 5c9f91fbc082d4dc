//! Shortest paths: [`bfs`], [`zero_one`], [`dijkstra`] and [`astar`], all called the same way.
//!
//! Each takes a [`Space`] that says what the states are, any number of starts, and a closure
//! `|&state, next| …` that pushes the state's successors to `next`. The result is a [`Search`]:
//! ask it for a cost, a path or all distances, or iterate over it.
//!
//! ```
//! use grid_core::{Grid, ORTHOGONAL, search::bfs};
//! let maze: Grid<char> = "S#E
//!                         ...".parse()?;
//! let search = bfs(maze.bounds(), maze.find_all(&'S'), |&pos, next| {
//!     next.extend(maze.neighbours(pos, &ORTHOGONAL).filter(|&to| maze[to] != '#'));
//! });
//! assert_eq!(search.cost_to(|&pos| maze[pos] == 'E'), Some(4));
//! # Ok::<(), grid_core::ParseError>(())
//! ```
//!
//! # Panics
//! A search panics on a state outside its space, on a negative or NaN cost, and on a total cost
//! that overflows, in release builds too. A panic inside [`Search::cost_to`] leaks that search's
//! memory.

mod breadth_first;
mod cheapest_first;
mod cost;
mod distances;
mod radix_heap;
mod space;
mod zero_one;

pub use breadth_first::{Steps, bfs, components};
pub use cheapest_first::{Moves, astar, dijkstra};
pub use cost::Cost;
pub use distances::Distances;
pub use space::{Dense, Hashed, Space, Untracked};
pub use zero_one::{ZeroOneMoves, zero_one};

use queue::{Entry, Queue};
use std::mem::ManuallyDrop;

/// A search that has not run yet. As an iterator it gives each state that can be reached, nearest
/// first, and does no more work than is asked for.
///
/// ```
/// use grid_core::{Bounds, KNIGHT, Pos, search::bfs};
/// // 0 3 2
/// // 3 . 1
/// // 2 1 4
/// let board = Bounds::new(3, 3);
/// let knight = bfs(board, [Pos::new(0, 0)], |&pos, next| {
///     next.extend(board.neighbours(pos, &KNIGHT));
/// });
/// assert_eq!(knight.take_while(|visit| visit.cost <= 2).count(), 5);
/// ```
#[must_use = "a search does nothing until it is asked"]
pub struct Search<Q, F> {
    queue: Q,
    successors: F,
    has_run: bool,
}

/// A state, and the least cost of reaching it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit<S, C> {
    /// What was reached.
    pub state: S,
    /// The least cost from any start.
    pub cost: C,
}

/// A cheapest way from a start to some state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<S, C> {
    /// The states, with both ends.
    pub states: Vec<S>,
    /// The total cost.
    pub cost: C,
}

mod queue {
    use super::Visit;

    /// What differs between the searches. It cannot be named outside this crate.
    pub trait Queue {
        type State: Clone;
        type Space: super::Space<State = Self::State>;
        type Cost: Copy;

        /// Takes the next state. Until the next call, pushes are its successors, and get `number`
        /// as their parent.
        fn pop_entry(&mut self, number: usize) -> Option<Entry<Self::State, Self::Cost>>;

        /// The same, for a search that keeps no paths.
        #[inline(always)]
        fn pop(&mut self) -> Option<Visit<Self::State, Self::Cost>> {
            self.pop_entry(0).map(|Entry { state, cost, .. }| Visit { state, cost })
        }

        fn into_space(self) -> Self::Space;
    }

    /// A state on its way through a search. Visits are numbered from 1; a start's parent is 0.
    #[derive(Clone, Debug)]
    pub struct Entry<S, C> {
        pub state: S,
        pub cost: C,
        pub parent: usize,
    }
}

impl<Q: Queue, F: FnMut(&Q::State, &mut Q)> Search<Q, F> {
    fn new(queue: Q, successors: F) -> Self {
        Self { queue, successors, has_run: false }
    }

    /// The least cost of any state for which `is_goal` holds.
    #[inline(always)]
    pub fn cost_to(mut self, mut is_goal: impl FnMut(&Q::State) -> bool) -> Option<Q::Cost> {
        // Dropping the queue during a panic would take its address, which keeps its fields out of
        // registers and slows breadth-first search by a quarter.
        let mut queue = ManuallyDrop::new(self.queue);
        let cost = loop {
            match queue.pop() {
                Some(visit) if !is_goal(&visit.state) => {
                    (self.successors)(&visit.state, &mut queue)
                }
                last => break last.map(|visit| visit.cost),
            }
        };
        drop(ManuallyDrop::into_inner(queue));
        cost
    }

    /// A cheapest path to any state for which `is_goal` holds. It keeps every state on the way.
    /// Panics if the search has already been iterated.
    #[track_caller]
    pub fn path_to(
        mut self,
        is_goal: impl FnMut(&Q::State) -> bool,
    ) -> Option<Path<Q::State, Q::Cost>> {
        let (trail, found) = self.record(is_goal);
        found.then(|| path_along(&trail, trail.len()))
    }

    /// The cost of, and a path to, every state. Panics if the search has already been iterated.
    #[track_caller]
    pub fn distances(mut self) -> Distances<Q::Space, Q::Cost> {
        let (trail, _) = self.record(|_| false);
        Distances::new(self.queue.into_space(), trail)
    }

    /// All visits up to the first goal, and whether there was one.
    #[track_caller]
    fn record(
        &mut self,
        mut is_goal: impl FnMut(&Q::State) -> bool,
    ) -> (Trail<Q::State, Q::Cost>, bool) {
        assert!(!self.has_run, "paths need a search that has not been iterated");
        let mut trail = Vec::new();
        while let Some(entry) = self.queue.pop_entry(trail.len() + 1) {
            if is_goal(&entry.state) {
                trail.push(entry);
                return (trail, true);
            }
            (self.successors)(&entry.state, &mut self.queue);
            trail.push(entry);
        }
        (trail, false)
    }
}

impl<Q: Queue, F: FnMut(&Q::State, &mut Q)> Iterator for Search<Q, F> {
    type Item = Visit<Q::State, Q::Cost>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.has_run = true;
        let visit = self.queue.pop()?;
        (self.successors)(&visit.state, &mut self.queue);
        Some(visit)
    }
}

/// A search's visits, in order.
type Trail<S, C> = Vec<Entry<S, C>>;

fn path_along<S: Clone, C: Copy>(trail: &[Entry<S, C>], mut number: usize) -> Path<S, C> {
    let mut path = Path { states: Vec::new(), cost: trail[number - 1].cost };
    while number > 0 {
        path.states.push(trail[number - 1].state.clone());
        number = trail[number - 1].parent;
    }
    path.states.reverse();
    path
}

/// The entry of `state` in a table that has one for each slot, unless the space keeps none.
#[inline(always)]
fn entry_of<'a, Sp: Space, T: Clone>(
    space: &mut Sp,
    state: &Sp::State,
    table: &'a mut Vec<T>,
    blank: T,
) -> Option<&'a mut T> {
    let slot = space.enter(state)?;
    if Sp::GROWS && slot >= table.len() {
        table.resize(slot + 1, blank);
    }
    Some(&mut table[slot])
}
