//! The maps. A cell is a toll from 1 to 9, or 0 for a wall.

use grid_core::{Bounds, Grid, ORTHOGONAL, Offset, Pos};

pub const START: Pos = Pos::new(0, 0);

pub struct Map {
    pub tolls: Grid<u8>,
    pub goal: Pos,
}

impl Map {
    fn corner_to_corner(rows: usize, cols: usize, toll: impl FnMut(Pos) -> u8) -> Self {
        Self {
            tolls: Grid::from_fn(Bounds::new(rows, cols), toll),
            goal: Pos::new(rows - 1, cols - 1),
        }
    }

    /// A fifth of the cells are walls, but none near the ends.
    pub fn scattered(side: usize) -> Self {
        let mut rng = fastrand::Rng::with_seed(4);
        Self::corner_to_corner(side, side, |pos| {
            let is_near_an_end = pos.row.max(pos.col) < 3 || pos.row.min(pos.col) + 3 >= side;
            if rng.u8(..5) > 0 || is_near_an_end { rng.u8(1..=9) } else { 0 }
        })
    }

    pub fn open(rows: usize, cols: usize) -> Self {
        Self::corner_to_corner(rows, cols, |_| 1)
    }

    /// Teeth that hang from the top row. `side` is odd.
    pub fn comb(side: usize) -> Self {
        Self::corner_to_corner(side, side, |pos| u8::from(pos.row == 0 || pos.col % 2 == 0))
    }

    /// One passage that winds in to the goal. `side` is odd.
    pub fn spiral(side: usize) -> Self {
        let mut tolls = Grid::filled(Bounds::new(side, side), 0);
        let (mut pos, mut way) = (START, Offset::RIGHT);
        tolls[pos] = 1;
        for length in
            [side - 1].into_iter().chain((1..=side / 2).rev().flat_map(|half| [2 * half; 2]))
        {
            for _ in 0..length {
                pos += way;
                tolls[pos] = 1;
            }
            way = way.turn_right();
        }
        Self { tolls, goal: pos }
    }

    pub fn steps(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        self.tolls.neighbours(pos, &ORTHOGONAL).filter(|&to| self.tolls[to] > 0)
    }

    pub fn moves(&self, pos: Pos) -> impl Iterator<Item = (Pos, u32)> {
        self.steps(pos).map(|to| (to, u32::from(self.tolls[to])))
    }
}
