//! Shortest distances in a maze where the possible moves are a fixed list of offsets.

use super::tiles::{locate, spread, tiles_per_row, to_tiles};
use super::word::ones;
use crate::search::Path;
use crate::{BitGrid, Bounds, Grid, Key, Offset, Pos};

impl BitGrid {
    /// The fewest steps from the set to any of `goals`. A step is one of `offsets`, and must land on a
    /// cell of `open`. The set's own cells need not be open.
    ///
    /// ```
    /// use grid_core::{BitGrid, Grid, KING, ORTHOGONAL};
    /// let maze: Grid<char> = "S#E
    ///                         ...".parse()?;
    /// let all = |wanted| BitGrid::from_grid(&maze, |&cell| cell == wanted);
    /// assert_eq!(all('S').steps_to(&all('E'), &ORTHOGONAL, &!all('#')), Some(4));
    /// assert_eq!(all('S').steps_to(&all('E'), &KING, &!all('#')), Some(2));
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    ///
    /// # Cost
    /// Time is O(cells × offsets), and far less with [`ORTHOGONAL`](crate::ORTHOGONAL) or
    /// [`KING`](crate::KING), which move 64 cells at once. It takes three bits a cell.
    #[track_caller]
    pub fn steps_to(&self, goals: &Self, offsets: &[Offset], open: &Self) -> Option<usize> {
        goals.assert_bounds(self.bounds());
        let goals = to_tiles(goals);
        spread(self, offsets, open, |_, tile, bits| goals[tile] & bits != 0)
    }

    /// The fewest steps from the set to each cell, with steps as in [`steps_to`](Self::steps_to).
    /// [`Grid::distances`] has an example.
    ///
    /// # Panics
    /// If the two sets have different bounds, or if a distance reaches 2³² − 1.
    ///
    /// # Cost
    /// Time is O(cells × offsets). The result takes two bytes a cell, or four past 65,534 steps.
    #[track_caller]
    pub fn distances(&self, offsets: &[Offset], open: &Self) -> StepCounts {
        let bounds = self.bounds();
        let tile_area = 8 * bounds.rows().min(8);
        let mut low = vec![0; (bounds.rows() + 7) / 8 * tiles_per_row(bounds) * tile_area];
        let mut high = Vec::new();
        spread(self, offsets, open, |steps, tile, bits| {
            let count = u32::try_from(steps + 1).expect("the distance overflows");
            if count == 1 << 16 && high.is_empty() {
                high = vec![0; low.len()];
            }
            for at in ones(bits).map(|bit| tile * tile_area + bit) {
                low[at] = count as u16;
                if let Some(high) = high.get_mut(at) {
                    *high = (count >> 16) as u16;
                }
            }
            false
        });
        StepCounts { bounds, low, high, tile_area, offsets: offsets.to_vec() }
    }
}

impl<T> Grid<T> {
    /// The fewest steps from any of `starts` to each cell. A step is one of `offsets`, and must land
    /// on a cell for which `is_open` holds. The starts themselves need not be open.
    ///
    /// Where several paths are shortest, [`StepCounts::path_to`] may return any of them. If ties
    /// must be broken by the order of `offsets`, use [`bfs`](crate::search::bfs).
    ///
    /// ```
    /// use grid_core::{Grid, ORTHOGONAL, Pos};
    /// let maze: Grid<char> = "S#.
    ///                         ..#".parse()?;
    /// let steps = maze.distances(maze.find_all(&'S'), &ORTHOGONAL, |&cell| cell != '#');
    /// assert_eq!(steps.get(Pos::new(1, 1)), Some(2));
    /// assert_eq!(steps.get(Pos::new(0, 2)), None);
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// If a start is outside the grid, or if a distance reaches 2³² − 1.
    ///
    /// # Cost
    /// It calls `is_open` once for each cell, and then costs what [`BitGrid::distances`] does.
    #[track_caller]
    pub fn distances(
        &self,
        starts: impl IntoIterator<Item = Pos>,
        offsets: &[Offset],
        is_open: impl FnMut(&T) -> bool,
    ) -> StepCounts {
        let starts = BitGrid::from_positions(self.bounds(), starts);
        starts.distances(offsets, &BitGrid::from_grid(self, is_open))
    }
}

/// The fewest steps to each cell, from [`Grid::distances`] or [`BitGrid::distances`].
#[derive(Clone, Debug)]
pub struct StepCounts {
    bounds: Bounds,
    /// Each cell has a 32-bit count: its steps plus 1, or 0 if there is no way to it. These are the
    /// low halves. They are stored tile by tile, because that is how the search reaches them.
    low: Vec<u16>,
    /// The high halves of the counts. The vector is empty if all of them are 0.
    high: Vec<u16>,
    tile_area: usize,
    offsets: Vec<Offset>,
}

impl StepCounts {
    /// The fewest steps to `pos`, or `None` if it cannot be reached.
    #[inline]
    pub fn get(&self, pos: impl Key<Pos>) -> Option<usize> {
        let pos = *pos.key();
        let (tile, bit) = self.bounds.contains(pos).then(|| locate(self.bounds, pos))?;
        let at = tile * self.tile_area + bit;
        let high = self.high.get(at).map_or(0, |&high| usize::from(high));
        (high << 16 | usize::from(self.low[at])).checked_sub(1)
    }

    /// The fewest steps to each cell, as a grid of integers. A cell that cannot be reached holds
    /// `other`.
    ///
    /// ```
    /// use grid_core::{Grid, ORTHOGONAL};
    /// let maze: Grid<char> = "S.#.".parse()?;
    /// let steps = maze.distances(maze.find_all(&'S'), &ORTHOGONAL, |&cell| cell != '#');
    /// assert_eq!(steps.to_grid(-1).row(0), [0, 1, -1, -1]);
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// If a count does not fit in a `T`.
    pub fn to_grid<T: Copy + TryFrom<usize>>(&self, other: T) -> Grid<T> {
        let convert =
            |steps| T::try_from(steps).ok().expect("a count does not fit the cells' type");
        Grid::from_fn(self.bounds, |pos| self.get(pos).map_or(other, convert))
    }

    /// A shortest path to `pos`, or `None` if it cannot be reached. Which of several it returns is
    /// unspecified. If that matters, use [`bfs`](crate::search::bfs), which breaks ties in a fixed
    /// order.
    ///
    /// # Cost
    /// Time is O(the path's length × offsets).
    pub fn path_to(&self, pos: impl Key<Pos>) -> Option<Path<Pos, usize>> {
        let pos = *pos.key();
        let cost = self.get(pos)?;
        let bounds = self.bounds;
        let mut states = vec![pos];
        for steps in (0..cost).rev() {
            let fitting = self.offsets.iter().filter(|&&offset| bounds.has_room_for(offset));
            let mut before =
                fitting.filter_map(|&offset| bounds.step(states[states.len() - 1], -offset));
            states.push(before.find(|from| self.get(from) == Some(steps))?);
        }
        states.reverse();
        Some(Path { states, cost })
    }
}
