#![doc = include_str!("../README.md")]

mod clean_text;
mod digits;
mod explain;
mod general;
mod maze;
mod one_word;
mod read;

pub use explain::{Obstacle, Step, obstacle, reachable, route};
pub use maze::{Cell, Fuse, Maze};
pub use read::Mazes;

use judge_io::{Error, Input, Output};
use maze::Layout;

/// The least minutes from the start to an exit, or `None` if there is no escape.
#[inline]
pub fn solve(maze: &Maze, fuse: Fuse) -> Option<u64> {
    match &maze.layout {
        Layout::OneWord(maze) => maze.escape(fuse),
        Layout::General(cells) => general::FlatMaze::escape(cells, fuse),
    }
}

/// Answers the judge's input as the judge wants: a line a maze, with -1 for no escape.
pub fn answer(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    answer_with(Fuse::JUDGE, input, output)
}

/// [`answer`] for any fuse.
pub fn answer_with(fuse: Fuse, input: &mut Input, output: &mut Output) -> Result<(), Error> {
    for maze in Mazes::new(input) {
        output.integer(solve(&maze?, fuse).map_or(-1, |minutes| minutes as i64))?;
    }
    Ok(())
}
