//! The maps. A cell is a toll from 1 to 9, or 0 for a wall.

use grid_core::{Bounds, Grid, ORTHOGONAL, Offset, Pos};

pub const START: Pos = Pos::new(0, 0);

pub struct Map {
    pub tolls: Grid<u8>,
    pub goal: Pos,
}

impl Map {
    /// One cell in `cells_per_wall` is a wall, but none near the ends, which are opposite corners.
    pub fn scattered(side: usize, cells_per_wall: u32) -> Self {
        let mut rng = fastrand::Rng::with_seed(4);
        let tolls = Grid::from_fn(Bounds::new(side, side), |pos| {
            let is_near_an_end = pos.row.max(pos.col) < 3 || pos.row.min(pos.col) + 3 >= side;
            if rng.u32(..cells_per_wall) > 0 || is_near_an_end { rng.u8(1..=9) } else { 0 }
        });
        Self { tolls, goal: Pos::new(side - 1, side - 1) }
    }

    pub fn corridor(length: usize) -> Self {
        Self { tolls: Grid::filled(Bounds::new(1, length), 1), goal: Pos::new(0, length - 1) }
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
}
