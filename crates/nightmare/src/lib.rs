//! Finds the fewest minutes needed to get out of a maze before the bomb that you carry goes off.
//! Each step burns a minute of the bomb's fuse, and a reset cell restores the fuse.
//!
//! A state is a cell and the fuse that is left there, and the answer is a breadth-first search over
//! those states. Whatever you can do from a cell, you can also do if you get there sooner or with
//! more fuse. So the search may drop any arrival at a cell that has no more fuse than an earlier
//! arrival there.
//!
//! The judge's mazes are at most 8×8, so any set of cells fits in one 64-bit word, and a minute of
//! the search is a few shifts and masks. That is in `small/search.rs`. In a larger maze the arrivals
//! move one at a time, in `large/search.rs`.
//!
//! Read each [`Maze`] with [`Mazes`], or make one with [`Maze::new`]. Then [`solve`] gives its answer,
//! [`route`] the way out, and [`obstacle`] the reason that there is none. The rules, an example and the
//! command's options are in `crates/nightmare/README.md`.

/// The README's links work only in the repository, so rustdoc just runs its examples.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod explain;
mod judge_fuse;
mod large;
mod maze;
#[cfg(test)]
#[path = "../tests/model/mod.rs"]
mod model;
mod read;
mod rules;
mod small;

pub use explain::{Obstacle, obstacle, reachable, route, walk};
pub use maze::Maze;
pub use read::Mazes;
pub use rules::{Cell, Fuse, Step};

use judge_io::{Error, Input, Output};
use maze::Form;

/// The least minutes from the start to an exit, or `None` if there is no escape.
///
/// # Cost
/// Time is linear in the cells with the judge's fuse, and O(cells × min(fuse, resets)) at worst
/// with any other. With a long fuse the search may restart with a later deadline, and that bound
/// then applies to each attempt. Memory is linear in the cells.
pub fn solve(maze: &Maze, fuse: Fuse) -> Option<u64> {
    match &maze.form {
        _ if fuse == Fuse::JUDGE => judge_fuse::solve(maze),
        Form::Small(maze) => small::escape(maze, fuse),
        Form::Large(cells, _) => large::escape_with_any_fuse(cells, fuse),
    }
}

/// Reads the judge's input and prints a line for each maze: its least minutes, or -1.
///
/// # Cost
/// Time is linear in the input, and memory in the largest maze.
pub fn answer(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    judge_fuse::solve_each(Mazes::new(input), |minutes| print(minutes, output))
}

/// Does what [`answer`] does, with any fuse.
///
/// # Cost
/// Each maze costs what [`solve`] does.
pub fn answer_with(fuse: Fuse, input: &mut Input, output: &mut Output) -> Result<(), Error> {
    if fuse == Fuse::JUDGE {
        return answer(input, output);
    }
    Mazes::new(input).try_for_each(|maze| print(solve(&maze?, fuse), output))
}

/// Does what `output.line_or(minutes, -1)` does, but more quickly.
#[inline]
fn print(minutes: Option<u64>, output: &mut Output) -> Result<(), Error> {
    output.integer(minutes.map_or(-1, |minutes| minutes as i64))
}
