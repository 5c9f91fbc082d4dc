// The fewest steps from `S` to `T` in a maze, or -1.
use judge_io::prelude::*;

pub fn answer(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    let (rows, cols) = input.read()?;
    let maze = input.grid(rows, cols)?;
    let steps = maze.distances(maze.find_all(&'S'), &ORTHOGONAL, |&cell| cell != '#');
    output.line_or(steps.get(maze.find_unique(&'T')?), -1)
}
