//! Solving mazes with the judge's fuse of six minutes, which is all that a submission needs. So
//! short a fuse allows two shortcuts: large mazes do not need the pruning in `large/deadline.rs`,
//! and small ones are solved eight at a time.

use crate::maze::Form;
use crate::{Fuse, Maze, Mazes, large, small};
use judge_io::Error;

/// The least minutes to an exit.
pub(crate) fn solve(maze: &Maze) -> Option<u64> {
    match &maze.form {
        Form::Small(maze) => small::escape(maze, Fuse::JUDGE),
        Form::Large(cells, _) => large::escape_with_judge_fuse(cells),
    }
}

/// Solves each of `mazes` in order, and calls `report` with each result.
pub(crate) fn solve_each(
    mut mazes: Mazes,
    mut report: impl FnMut(Option<u64>) -> Result<(), Error>,
) -> Result<(), Error> {
    while let Some(maze) = mazes.next() {
        report(solve(&maze?))?;
        // The small mazes that have already arrived behind this one are solved in batches.
        small::escape_buffered(&mut mazes, &mut report)?;
    }
    Ok(())
}
