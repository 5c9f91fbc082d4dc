//! Answers that show their work.

use crate::general::FlatMaze;
use crate::{Cell, Fuse, Maze, solve};
use grid_core::{BitGrid, ORTHOGONAL, Pos};

/// One cell of a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// The cell.
    pub pos: Pos,
    /// The minutes left there, after any reset.
    pub fuse: u16,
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
        /// The shortest that would do, or `None` if even 65,535 minutes are too few.
        shortest: Option<Fuse>,
    },
}

/// A quickest walk from the start to an exit, with both ends. Unlike [`solve`], it keeps every
/// arrival of the search in memory.
pub fn route(maze: &Maze, fuse: Fuse) -> Option<Vec<Step>> {
    let cells = maze.cells();
    let (flat, table) = FlatMaze::new(&cells);
    let path = flat.search(table, fuse).path_to(|&arrival| flat.is_exit(arrival))?;
    Some(path.states.into_iter().map(|arrival| flat.step(arrival)).collect())
}

/// The cells that can be reached alive, walking on past any exit.
pub fn reachable(maze: &Maze, fuse: Fuse) -> BitGrid {
    let cells = maze.cells();
    let (flat, table) = FlatMaze::new(&cells);
    let visits = flat.search(table, fuse).map(|visit| flat.step(visit.state).pos);
    BitGrid::from_positions(maze.bounds(), visits)
}

/// What prevents an escape, or `None` if nothing does.
pub fn obstacle(maze: &Maze, fuse: Fuse) -> Option<Obstacle> {
    if solve(maze, fuse).is_some() {
        return None;
    }
    let cells = maze.cells();
    let exits = BitGrid::from_grid(&cells, |&cell| cell == Cell::Exit);
    let open = BitGrid::from_grid(&cells, |&cell| cell != Cell::Wall);
    let around_start =
        BitGrid::from_positions(maze.bounds(), [maze.start()]).flood(&ORTHOGONAL, &open);
    Some(if exits.is_empty() {
        Obstacle::NoExit
    } else if (around_start & &exits).is_empty() {
        Obstacle::Walls
    } else {
        Obstacle::Fuse { shortest: shortest_fuse(maze, fuse) }
    })
}

/// A longer fuse never hurts, so the shortest that works is found by halving.
fn shortest_fuse(maze: &Maze, too_short: Fuse) -> Option<Fuse> {
    let works = |minutes| Fuse::new(minutes).filter(|&fuse| solve(maze, fuse).is_some());
    let (mut too_short, mut enough) = (too_short.minutes(), works(u16::MAX)?);
    while too_short + 1 < enough.minutes() {
        let middle = too_short + (enough.minutes() - too_short) / 2;
        match works(middle) {
            Some(fuse) => enough = fuse,
            None => too_short = middle,
        }
    }
    Some(enough)
}
