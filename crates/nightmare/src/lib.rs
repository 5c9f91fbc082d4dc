//! The least minutes out of a maze, before the bomb that you carry goes off.
//!
//! The judge's mazes are at most 8×8, so any set of cells fits in one 64-bit word. We keep one such
//! set for each amount of fuse that is left, and a minute of breadth-first search is then a few
//! shifts and masks. Nothing in it branches on a cell, so eight mazes are searched at once in
//! vector registers. That search is in `small.rs`. Larger mazes have the folder `large/` to
//! themselves.
//!
#![doc = include_str!("../README.md")]

mod explain;
mod fast_read;
mod large;
mod maze;
#[cfg(test)]
#[path = "../tests/model/mod.rs"]
mod model;
mod read;
mod rules;
mod simd;
mod small;

pub use explain::{Obstacle, obstacle, reachable, route, walk};
pub use maze::Maze;
pub use read::Mazes;
pub use rules::{Cell, Fuse, Step};

use judge_io::{Error, Input, Output};
use maze::Form;
use small::Batch;

/// How many small mazes are searched at once.
const BATCH_SIZE: usize = 8;

/// The least minutes from the start to an exit, or `None` if there is no escape.
///
/// # Cost
/// Time is linear in the cells with the judge's fuse, and O(cells × min(fuse, resets)) at worst
/// with any other. Memory is linear in the cells.
pub fn solve(maze: &Maze, fuse: Fuse) -> Option<u64> {
    if fuse == Fuse::JUDGE {
        return solve_with_judge_fuse(maze);
    }
    match &maze.form {
        Form::Small(maze) => maze.escape(fuse),
        Form::Large(cells, _) => large::escape_with_any_fuse(cells, fuse),
    }
}

fn solve_with_judge_fuse(maze: &Maze) -> Option<u64> {
    match &maze.form {
        Form::Small(maze) => maze.escape(Fuse::JUDGE),
        Form::Large(cells, _) => large::escape_with_judge_fuse(cells),
    }
}

/// Reads the judge's input and prints a line for each maze: its least minutes, or -1.
///
/// # Cost
/// Time is linear in the input, and memory in the largest maze.
pub fn answer(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    let mut mazes = Mazes::new(input);
    loop {
        simd::with_avx2_if_available(|| answer_in_batches(&mut mazes, output))?;
        let Some(maze) = mazes.next() else { return Ok(()) };
        print(solve_with_judge_fuse(&maze?), output)?;
    }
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

/// Answers small mazes for as long as the fast reader finds them in the input's buffer. It never
/// waits for input to fill a batch, so someone who types a maze gets its answer at once.
#[inline(always)]
fn answer_in_batches(mazes: &mut Mazes, output: &mut Output) -> Result<(), Error> {
    let mut count = BATCH_SIZE;
    while count == BATCH_SIZE {
        let mut batch = Batch::<BATCH_SIZE>::EMPTY;
        count = 0;
        while count < BATCH_SIZE {
            let Some(maze) = mazes.next_buffered() else { break };
            batch.put(count, &maze);
            count += 1;
        }
        for &minutes in &batch.escape_with_judge_fuse()[..count] {
            print(minutes, output)?;
        }
    }
    Ok(())
}

#[inline]
fn print(minutes: Option<u64>, output: &mut Output) -> Result<(), Error> {
    output.integer(minutes.map_or(-1, |minutes| minutes as i64))
}
