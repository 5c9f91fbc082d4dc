//! Why a maze has no escape.

use crate::{Cell, Fuse, Maze, areas};
use grid_core::{BitGrid, ORTHOGONAL};

/// Why a maze has no escape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// It has no exit.
    NoExit,
    /// Walls shut off every exit.
    Walls,
    /// The fuse is too short.
    Fuse {
        /// The shortest that would do, or `None` if even 65,535 minutes are too few.
        shortest: Option<Fuse>,
    },
}

/// The cells that can be reached alive, walking on past any exit. Time is linear in the cells.
pub fn reachable(maze: &Maze, fuse: Fuse) -> BitGrid {
    let cells = maze.cells();
    let open = BitGrid::from_grid(&cells, |&cell| cell != Cell::Wall);
    let burnt = areas::refills(&cells, maze.start(), fuse).distances(&ORTHOGONAL, &open);
    let is_in_time = |pos: &_| burnt.get(pos).is_some_and(|burnt| burnt <= fuse.steps());
    BitGrid::from_positions(maze.bounds(), open.iter().filter(is_in_time))
}

/// What prevents an escape, or `None` if nothing does. Time is linear in the cells.
pub fn obstacle(maze: &Maze, fuse: Fuse) -> Option<Obstacle> {
    let cells = maze.cells();
    let exits = BitGrid::from_grid(&cells, |&cell| cell == Cell::Exit);
    if exits.is_empty() {
        return Some(Obstacle::NoExit);
    }
    let open = BitGrid::from_grid(&cells, |&cell| cell != Cell::Wall);
    let start = maze.start();
    if !exits.flood(&ORTHOGONAL, &open).contains(start) {
        return Some(Obstacle::Walls);
    }
    let shortest = areas::shortest_fuse(&cells, start, Fuse::LONGEST);
    shortest.map_or(true, |shortest| shortest > fuse).then_some(Obstacle::Fuse { shortest })
}
