//! A path through the states of a search, and how it is traced back from the goal.

use super::{Entry, Space};
use crate::{Offset, Pos};

/// A cheapest way from a start to some state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<S, C> {
    /// The states in order, including the first and the last.
    pub states: Vec<S>,
    /// The total cost.
    pub cost: C,
}

impl<S, C> Path<S, C> {
    /// The [`states`](Self::states), from the start.
    pub fn iter(&self) -> std::slice::Iter<'_, S> {
        self.states.iter()
    }
}

impl<C> Path<Pos, C> {
    /// The path as one letter a step. `letters` are those for up, down, left and right.
    ///
    /// ```
    /// use grid_core::{Grid, ORTHOGONAL};
    /// let maze: Grid<char> = "S#E
    ///                         ...".parse()?;
    /// let steps = maze.distances(maze.find_all(&'S'), &ORTHOGONAL, |&cell| cell != '#');
    /// let path = steps.path_to(maze.find_unique(&'E')?).unwrap();
    /// assert_eq!(path.spell("UDLR"), "DRRU");
    /// assert_eq!(path.spell("↑↓←→"), "↓→→↑");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If `letters` is not four characters long, or if a step is not one cell up, down, left or
    /// right. It also panics if `letters` is `UDLR`, `NSWE` or `^v<>` in another order, which is
    /// probably a mistake.
    ///
    /// # Cost
    /// Time is linear in the path's length.
    #[track_caller]
    pub fn spell(&self, letters: &str) -> String {
        let [up, down, left, right] = letters.chars().collect::<Vec<_>>()[..] else {
            panic!("a path is spelt with four letters: up, down, left and right");
        };
        for usual in ["UDLR", "NSWE", "^V<>"] {
            let given = letters.to_ascii_uppercase();
            let is_reordered = given != usual && usual.chars().all(|letter| given.contains(letter));
            assert!(!is_reordered, "{letters:?} is not in the order up, down, left, right");
        }
        let mut spelling = String::with_capacity(self.states.len());
        for step in self.states.windows(2) {
            let Offset { rows, cols } = step[1] - step[0];
            spelling.push(match (rows, cols) {
                (-1, 0) => up,
                (1, 0) => down,
                (0, -1) => left,
                (0, 1) => right,
                _ => panic!("the step from {} to {} has no letter", step[0], step[1]),
            });
        }
        spelling
    }
}

/// Gives each visited state an id of 32 bits, counted from 1, which its successors store as their
/// parent.
pub(super) enum Ids<S> {
    /// An id is a slot plus 1. A dense space can turn that back into the state.
    Slots,
    /// An id is the number of a visit, and these are the visited states. This serves the spaces that
    /// are not dense, or have too many slots.
    Visits(Vec<S>),
}

impl<S: Clone> Ids<S> {
    #[inline]
    pub fn new(space: &impl Space<State = S>) -> Self {
        match space.as_dense() {
            Some(dense) if dense.size() < u32::MAX as usize => Self::Slots,
            _ => Self::Visits(Vec::new()),
        }
    }

    /// The id of a state that is being visited.
    #[inline]
    pub fn assign<C>(&mut self, entry: &Entry<S, C>) -> u32 {
        let Self::Visits(states) = self else { return entry.slot as u32 + 1 };
        states.push(entry.state.clone());
        states.len().try_into().expect("there are too many states")
    }

    pub fn state(&self, space: &impl Space<State = S>, id: u32) -> S {
        match self {
            Self::Slots => space.as_dense().expect("the space is dense").state(id as usize - 1),
            Self::Visits(states) => states[id as usize - 1].clone(),
        }
    }

    /// Follows `parent_of` back from `id` to a start, whose parent is 0, and returns the states
    /// from that start to `id`.
    pub fn trace(
        &self,
        space: &impl Space<State = S>,
        mut id: u32,
        mut parent_of: impl FnMut(u32) -> u32,
    ) -> Vec<S> {
        let mut states = Vec::new();
        while id != 0 {
            states.push(self.state(space, id));
            id = parent_of(id);
        }
        states.reverse();
        states
    }
}
