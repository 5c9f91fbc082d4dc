//! Explaining an answer: a quickest route, or the reason that there is none.

use crate::large;
use crate::maze::Maze;
use crate::rules::{Cell, Fuse, Step};
use grid_core::{BitGrid, ORTHOGONAL};

/// A quickest walk from the start to an exit, with both ends, or `None` if there is no escape.
///
/// # Cost
/// It costs what [`walk`] does, and the result takes 24 bytes a step.
pub fn route(maze: &Maze, fuse: Fuse) -> Option<Vec<Step>> {
    Some(walk(maze, fuse)?.collect())
}

/// The steps of [`route`], one by one.
///
/// # Cost
/// It searches the maze once for the answer, and once more to log the route. The log is limited to
/// about four entries a cell, which keeps memory linear in the cells. If it overflows, the second
/// search is repeated for the part that was lost. The result takes one byte a step.
pub fn walk(maze: &Maze, fuse: Fuse) -> Option<impl ExactSizeIterator<Item = Step> + '_> {
    large::quickest_walk(maze.cells(), maze.start(), fuse)
}

/// Why a maze has no escape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// It has no exit.
    NoExit,
    /// Walls shut off every exit.
    Walls,
    /// The fuse is too short.
    Fuse {
        /// The shortest fuse that allows an escape, or `None` if even 65,535 minutes are too few.
        shortest: Option<Fuse>,
    },
}

/// The cells that can be reached before the bomb goes off. A walk may go on past an exit.
///
/// # Panics
/// If the maze has billions of cells, which is far more than [`Mazes`](crate::Mazes) reads.
///
/// # Cost
/// Time and memory are linear in the cells, whatever the fuse.
pub fn reachable(maze: &Maze, fuse: Fuse) -> BitGrid {
    let cells = maze.cells();
    let open = BitGrid::from_grid(&cells, |&cell| cell != Cell::Wall);
    let refills = large::reachable_refills(&cells, maze.start(), fuse);
    let since_refill = refills.distances(&ORTHOGONAL, &open);
    let is_in_time = |pos: &_| since_refill.get(pos).is_some_and(|steps| steps <= fuse.steps());
    BitGrid::from_positions(maze.bounds(), open.iter().filter(is_in_time))
}

/// What prevents an escape, or `None` if nothing does.
///
/// # Panics
/// If the maze has billions of cells, which is far more than [`Mazes`](crate::Mazes) reads.
///
/// # Cost
/// Time and memory are linear in the cells, whatever the fuse.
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
    let shortest = large::shortest_fuse(&cells, start, Fuse::LONGEST);
    shortest.map_or(true, |shortest| shortest > fuse).then_some(Obstacle::Fuse { shortest })
}
