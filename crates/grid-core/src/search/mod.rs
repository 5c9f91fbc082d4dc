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
//! A closure that is not written inside the call needs its types spelled out. It then serves any
//! number of searches of one kind. A function that gives an iterator serves every kind.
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
//! assert_eq!(there.get(&exit), back.get(&start));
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
//! that overflows, in release builds too. The panic names the line that pushed it.
//!
//! # Cost
//! Time and memory follow the states that a search visits, however large its space is. A search
//! starts with a hash map, and changes to an array over the whole space when that pays. In a large
//! space, twice the states then take at most three times the memory. An array of up to 2²² entries
//! (32 MB at most) is made much sooner, because it is quicker.

mod best_paths;
mod breadth_first;
mod cheapest_first;
mod cost;
mod debug;
mod dense;
mod distances;
mod path;
mod queue;
mod radix_heap;
mod slot_table;
mod space;
mod trail;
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

use queue::Queue;
use trail::Trail;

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
    /// # Panics
    /// As [every search](self#panics) does.
    ///
    /// # Cost
    /// The search stops at the first goal, and keeps no record of its paths.
    #[inline(always)]
    pub fn cost_to(self, mut is_goal: impl FnMut(&Q::State) -> bool) -> Option<Q::Cost> {
        // Inlining this, and parting the closure from the queue, lets the compiler see that a push
        // cannot change the grid. It then checks each neighbour against the edges only once.
        let Self { mut queue, mut successors, .. } = self;
        while let Some(entry) = queue.pop(0) {
            if is_goal(&entry.state) {
                return Some(entry.cost);
            }
            successors(&entry.state, &mut queue);
        }
        None
    }

    /// A cheapest path to any state for which `is_goal` holds.
    ///
    /// # Panics
    /// If the search has already been iterated, and if it makes 2³² visits.
    ///
    /// # Cost
    /// It keeps eight bytes for each visit, or twelve in a space of more than 2³² states. Unless the
    /// space is dense, it keeps the state too.
    #[track_caller]
    pub fn path_to(
        mut self,
        mut is_goal: impl FnMut(&Q::State) -> bool,
    ) -> Option<Path<Q::State, Q::Cost>> {
        self.assert_fresh();
        let mut trail = Trail::new(self.queue.space());
        while let Some(entry) = self.queue.pop(trail.next_visit()) {
            if is_goal(&entry.state) {
                let cost = entry.cost;
                trail.push(self.queue.space(), entry);
                return Some(trail.path(self.queue.space(), trail.len(), cost));
            }
            (self.successors)(&entry.state, &mut self.queue);
            trail.push(self.queue.space(), entry);
        }
        None
    }

    #[track_caller]
    fn assert_fresh(&self) {
        assert!(!self.has_run, "paths need a search that has not been iterated");
    }
}

impl<Q: Queue, F: FnMut(&Q::State, &mut Q)> Iterator for Search<Q, F> {
    type Item = Visit<Q::State, Q::Cost>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.has_run = true;
        let entry = self.queue.pop(0)?;
        (self.successors)(&entry.state, &mut self.queue);
        Some(Visit { state: entry.state, cost: entry.cost })
    }
}
