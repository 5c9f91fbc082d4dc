#![doc = include_str!("../README.md")]

mod areas;
mod arrivals;
mod explain;
mod layout;
mod long_fuse;
mod maze;
#[cfg(test)]
#[path = "../tests/model/mod.rs"]
mod model;
mod one_word;
mod quick_read;
mod read;
mod tiles;
mod vectors;
mod walk;

pub use explain::{Obstacle, obstacle, reachable};
pub use maze::{Cell, Fuse, Maze};
pub use read::Mazes;
pub use walk::{Step, route, walk};

use judge_io::{Error, Input, Output};
use maze::Form;
use one_word::Lanes;

/// The least minutes from the start to an exit, or `None` if there is no escape.
pub fn solve(maze: &Maze, fuse: Fuse) -> Option<u64> {
    match &maze.form {
        Form::OneWord(maze) => maze.escape(fuse),
        Form::Large(cells) => Some(long_fuse::escape(cells, fuse)?.minutes),
    }
}

/// Answers the judge's input as the judge wants: a line a maze, with -1 for no escape.
pub fn answer(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    let mut mazes = Mazes::new(input);
    loop {
        vectors::widest(|| answer_waiting(&mut mazes, output))?;
        let Some(maze) = mazes.next() else { return Ok(()) };
        // This is `solve` without its care for long fuses, which a bundle can then leave out.
        let minutes = match &maze?.form {
            Form::OneWord(maze) => maze.escape(Fuse::JUDGE),
            Form::Large(cells) => tiles::escape(cells),
        };
        print(minutes, output)?;
    }
}

/// [`answer`] for any fuse.
pub fn answer_with(fuse: Fuse, input: &mut Input, output: &mut Output) -> Result<(), Error> {
    if fuse == Fuse::JUDGE {
        return answer(input, output);
    }
    Mazes::new(input).try_for_each(|maze| print(solve(&maze?, fuse), output))
}

/// Answers eight at a time the small mazes that have already arrived.
#[inline(always)]
fn answer_waiting(mazes: &mut Mazes, output: &mut Output) -> Result<(), Error> {
    const LANES: usize = 8;
    let mut count = LANES;
    while count == LANES {
        let mut lanes = Lanes::<LANES>::EMPTY;
        count = 0;
        while count < LANES {
            let Some(maze) = mazes.next_waiting() else { break };
            lanes.put(count, &maze);
            count += 1;
        }
        for &minutes in &lanes.escape(&mut [lanes.start; Fuse::JUDGE.steps()])[..count] {
            print(minutes, output)?;
        }
    }
    Ok(())
}

#[inline]
fn print(minutes: Option<u64>, output: &mut Output) -> Result<(), Error> {
    output.integer(minutes.map_or(-1, |minutes| minutes as i64))
}

#[cfg(test)]
fn cells_of(rows: &model::Rows) -> grid_core::Grid<Cell> {
    grid_core::Grid::from_rows(rows).unwrap().map(|&&digit| Cell::of_digit(b'0' + digit))
}
