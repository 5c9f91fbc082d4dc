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
//! that overflows, in release builds too.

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
    visits: usize,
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
    /// What differs between the searches. It cannot be named outside this crate.
    pub trait Queue {
        type State: Clone;
        type Space: super::Space<State = Self::State>;
        type Cost: Copy;

        /// Takes the next state. Until the next call, pushes are its successors, and get `number`
        /// as their parent.
        fn pop(&mut self, number: usize) -> Option<Entry<Self::State, Self::Cost>>;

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
        Self { queue, successors, visits: 0 }
    }

    /// The least cost of any state for which `is_goal` holds.
    #[inline(always)]
    pub fn cost_to(mut self, mut is_goal: impl FnMut(&Q::State) -> bool) -> Option<Q::Cost> {
        loop {
            let entry = self.pop()?;
            if is_goal(&entry.state) {
                return Some(entry.cost);
            }
            (self.successors)(&entry.state, &mut self.queue);
        }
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

    #[inline]
    fn pop(&mut self) -> Option<Entry<Q::State, Q::Cost>> {
        self.visits += 1;
        self.queue.pop(self.visits)
    }

    /// All visits up to the first goal, and whether there was one.
    #[track_caller]
    fn record(
        &mut self,
        mut is_goal: impl FnMut(&Q::State) -> bool,
    ) -> (Trail<Q::State, Q::Cost>, bool) {
        assert!(self.visits == 0, "paths need a search that has not been iterated");
        let mut trail = Vec::new();
        while let Some(entry) = self.pop() {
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
        let Entry { state, cost, .. } = self.pop()?;
        (self.successors)(&state, &mut self.queue);
        Some(Visit { state, cost })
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

/// The entry of a table that has one for each slot. Only hashed spaces make a table grow.
#[inline(always)]
fn entry_at<T: Clone>(table: &mut Vec<T>, slot: usize, blank: T) -> &mut T {
    if slot >= table.len() {
        *table = grown(std::mem::take(table), slot, blank);
        // Checked here, the usual path needs no second check.
        assert!(slot < table.len());
    }
    &mut table[slot]
}

#[cold]
#[inline(never)]
fn grown<T: Clone>(mut table: Vec<T>, slot: usize, blank: T) -> Vec<T> {
    table.resize(slot + slot / 2 + 1, blank);
    table
}
