//! One way through a space, as a search reports it.

use crate::{Offset, Pos};

/// A cheapest way from a start to some state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<S, C> {
    /// The states, with both ends.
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
    /// let path = steps.path_to(&maze.find_unique(&'E')?).unwrap();
    /// assert_eq!(path.spell("UDLR"), "DRRU");
    /// assert_eq!(path.spell("↑↓←→"), "↓→→↑");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// Unless there are four letters, and on a step that is not one cell up, down, left or right.
    ///
    /// # Cost
    /// Time is linear in the path's length.
    #[track_caller]
    pub fn spell(&self, letters: &str) -> String {
        let [up, down, left, right] = letters.chars().collect::<Vec<_>>()[..] else {
            panic!("a path is spelt with four letters: up, down, left and right");
        };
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
