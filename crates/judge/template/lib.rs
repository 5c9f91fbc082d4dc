//! The fewest steps from `S` to `T` in a maze, or -1.

use grid_core::{BitGrid, Bounds, Grid, ORTHOGONAL};
use judge_io::{Alphabet, Error, Input, Output};

const CELLS: Alphabet = Alphabet::new(".#ST").exactly_one(&[(b'S', "start"), (b'T', "target")]);

/// Reads the judge's input and writes the judge's output.
pub fn answer(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    let rows = input.number("the number of rows", 1..=1000)?;
    let cols = input.number("the number of columns", 1..=1000)?;
    let maze = Grid::from_cells(Bounds::new(rows, cols), input.table(rows, cols, &CELLS)?);
    output.line(solve(&maze).map_or(-1, |steps| steps as i64))
}

/// The fewest steps, if there is a way.
pub fn solve(maze: &Grid<u8>) -> Option<usize> {
    let starts = BitGrid::from_grid(maze, |&cell| cell == b'S');
    let goals = BitGrid::from_grid(maze, |&cell| cell == b'T');
    let open = BitGrid::from_grid(maze, |&cell| cell != b'#');
    starts.steps_to(&goals, &ORTHOGONAL, &open)
}
