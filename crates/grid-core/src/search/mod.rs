//! Shortest paths: [`bfs`], [`zero_one()`], [`dijkstra`] and [`astar`], all called the same way.
//!
//! Each takes a [`Space`] that says what the states are, any number of starts, and a closure
//! `|&state, next| …` that pushes the state's successors to `next`. The result is a [`Search`]:
//! ask it for a cost, a path, all best paths or all distances, or iterate over it.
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
//! # Writing the moves once
//! To use one closure in several searches, store it in a variable and spell out its parameter
//! types. It then works for one kind of search only, such as [`bfs`], because the type of `next`
//! differs between the kinds. To share the moves between kinds, write a function that returns an
//! iterator over the successors, like `around` below.
//!
//! ```
//! use grid_core::search::{Steps, bfs, dijkstra};
//! use grid_core::{Bounds, Grid, ORTHOGONAL, Pos};
//! let maze: Grid<char> = "S#E
//!                         ...".parse()?;
//! let (start, exit) = (maze.find_unique(&'S')?, maze.find_unique(&'E')?);
//! let around = |pos: Pos| maze.neighbours(pos, &ORTHOGONAL).filter(|&to| maze[to] != '#');
//!
//! let walk = |&pos: &Pos, next: &mut Steps<Bounds>| next.extend(around(pos));
//! let there = bfs(maze.bounds(), [start], walk).distances();
//! let back = bfs(maze.bounds(), [exit], walk).distances();
//! assert_eq!(there.get(exit), back.get(start));
//!
//! let wade = dijkstra(maze.bounds(), [start], |&pos, next| {
//!     next.extend(around(pos).map(|to| (to, 3)));
//! });
//! assert_eq!(wade.cost_to(|&pos| pos == exit), Some(12));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Panics
//! A search panics on a state outside its space, on a negative or NaN cost, and on a total cost
//! that overflows, in release builds too. The panic names the line that pushed it. A move that
//! costs `f64::INFINITY` counts as impossible, and is skipped.
//!
//! # Cost
//! Time and memory depend on how many states a search visits, and not on the size of its space. A
//! search records the states in a hash map at first, and switches to an array over the whole space
//! once it has visited enough of them. If the array would take at most 32 MB, it switches early,
//! because the array is faster. A larger array waits until it is at most about three times the size
//! of the map, so visiting twice as many states takes at most three times the memory.

// This file has `Search` and the loop that all searches share. The others are:
//
// - The queues, which are all that differs between the searches: `breadth_first`, `zero_one` and
//   `cheapest_first`. The last uses `radix_heap`, and `cost` defines its cost types.
// - The states: `space` gives each state an index, called its slot, and `dense` has the spaces that
//   compute it by arithmetic. `slot_table` stores a value for each slot.
// - The results: `path`, `distances` and `best_paths`.
// - `debug` implements `Debug`.
mod best_paths;
mod breadth_first;
mod cheapest_first;
mod cost;
mod debug;
mod dense;
mod distances;
mod path;
mod radix_heap;
mod slot_table;
mod space;
mod zero_one;

pub use best_paths::{BestPaths, CountError};
pub use breadth_first::{Steps, bfs, components};
pub use cheapest_first::{Moves, astar, dijkstra, dijkstra_from};
pub use cost::Cost;
pub use dense::Dense;
pub use distances::Distances;
pub use path::Path;
pub use space::{Hashed, Reused, Space, Untracked};
pub use zero_one::{ZeroOneMoves, zero_one};

use path::Ids;
use queue::{Entry, Queue};
use slot_table::SlotLog;
use space::slot_count;

// `Queue` has to be `pub` because it appears in the bounds of `Search`'s methods. Putting it in a
// private module keeps other crates from naming it.
mod queue {
    use super::{Cost, Space};

    /// The states that wait to be visited. Only this differs between the searches.
    ///
    /// Each queue type also has a `push`, which is kept small so that it is inlined into the
    /// closure's loop over the directions. It only drops the states that are known already, and
    /// leaves the rest of the work to a separate method, `admit`.
    pub trait Queue {
        type State: Clone;
        type Space: Space<State = Self::State>;
        type Cost: Cost;

        /// Takes the state that is to be visited next.
        fn pop(&mut self) -> Option<Entry<Self::State, Self::Cost>>;

        /// Sets the [`parent`](Entry::parent) of the states that are pushed from now on.
        fn set_parent(&mut self, parent: u32);

        /// Stops the queue from dropping repeated states, so that `pop` returns everything that is
        /// pushed from now on. `best_paths` needs this to see every move.
        fn keep_every_push(&mut self);

        fn space(&self) -> &Self::Space;

        fn into_space(self) -> Self::Space;
    }

    /// A state in a queue.
    pub struct Entry<S, C> {
        pub state: S,
        /// The state's index in the tables of the search, which its space gives it.
        pub slot: usize,
        /// A number that stands for the state which pushed this one, or 0 for a start.
        pub parent: u32,
        pub cost: C,
    }
}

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
    /// The state that was reached.
    pub state: S,
    /// The least cost from any start.
    pub cost: C,
}

impl<Q: Queue, F: FnMut(&Q::State, &mut Q)> Search<Q, F> {
    fn new(queue: Q, successors: F) -> Self {
        Self { queue, successors, has_run: false }
    }

    /// The least cost of any state for which `is_goal` holds.
    ///
    /// # Cost
    /// The search stops at the first goal, and keeps no record of its paths.
    #[inline]
    pub fn cost_to(self, mut is_goal: impl FnMut(&Q::State) -> bool) -> Option<Q::Cost> {
        let Self { mut queue, successors, .. } = self;
        run(&mut queue, successors, |_, entry| is_goal(&entry.state)).map(|goal| goal.cost)
    }

    /// A cheapest path to any state for which `is_goal` holds.
    ///
    /// # Panics
    /// If the search has already been iterated, or if it makes 2³² visits.
    ///
    /// # Cost
    /// It keeps a parent of four bytes for each state of a dense space. In any other space, or one of
    /// 2³² states or more, it keeps each visited state and its parent.
    #[inline]
    #[track_caller]
    pub fn path_to(
        self,
        mut is_goal: impl FnMut(&Q::State) -> bool,
    ) -> Option<Path<Q::State, Q::Cost>> {
        self.assert_fresh();
        let Self { mut queue, successors, .. } = self;
        let mut ids = Ids::new(queue.space());
        let has_slots = matches!(ids, Ids::Slots);
        let mut parents = SlotLog::new(if has_slots { slot_count(queue.space()) } else { 0 });
        let mut id = 0;
        let goal = run(&mut queue, successors, |queue, entry| {
            id = ids.assign(entry);
            parents.set(id as usize - 1, entry.parent);
            queue.set_parent(id);
            is_goal(&entry.state)
        })?;
        let states = ids.trace(queue.space(), id, |id| parents.rewind_to(id as usize - 1));
        Some(Path { states, cost: goal.cost })
    }

    #[track_caller]
    fn assert_fresh(&self) {
        assert!(!self.has_run, "paths need a search that has not been iterated");
    }
}

/// The loop of every search. It visits states until `stops` returns true, and returns that state.
///
/// `successors` is a separate argument, and not a field beside the queue, so the compiler can see
/// that a push cannot change the grid which the closure reads. It then checks each neighbour's
/// bounds only once.
#[inline]
fn run<Q: Queue>(
    queue: &mut Q,
    mut successors: impl FnMut(&Q::State, &mut Q),
    mut stops: impl FnMut(&mut Q, &Entry<Q::State, Q::Cost>) -> bool,
) -> Option<Entry<Q::State, Q::Cost>> {
    while let Some(entry) = queue.pop() {
        if stops(queue, &entry) {
            return Some(entry);
        }
        successors(&entry.state, queue);
    }
    None
}

impl<Q: Queue, F: FnMut(&Q::State, &mut Q)> Iterator for Search<Q, F> {
    type Item = Visit<Q::State, Q::Cost>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.has_run = true;
        let entry = self.queue.pop()?;
        (self.successors)(&entry.state, &mut self.queue);
        Some(Visit { state: entry.state, cost: entry.cost })
    }

    // `count`, `last`, `sum` and similar methods call `fold`, so it gets a fast loop too.
    #[inline]
    fn fold<B, G: FnMut(B, Self::Item) -> B>(mut self, first: B, add: G) -> B {
        fold_visits(&mut self.queue, self.successors, first, add)
    }
}

/// The loop of `fold`. It takes `successors` as a separate argument for the same reason as [`run`].
#[inline]
fn fold_visits<Q: Queue, B>(
    queue: &mut Q,
    mut successors: impl FnMut(&Q::State, &mut Q),
    mut total: B,
    mut add: impl FnMut(B, Visit<Q::State, Q::Cost>) -> B,
) -> B {
    while let Some(entry) = queue.pop() {
        successors(&entry.state, queue);
        total = add(total, Visit { state: entry.state, cost: entry.cost });
    }
    total
}
