//! A typical puzzle's library: the least cost from `S` to `T`, where a step costs 1 and breaking
//! a wall, which may be done twice, 10.

use grid_core::{Bounds, Grid, ORTHOGONAL, search::dijkstra};
use judge_io::{Alphabet, Error, Input, Output};

const CELLS: Alphabet = Alphabet::new(".#ST").exactly_one(&[(b'S', "start"), (b'T', "target")]);

/// Reads the input and writes the answer.
pub fn answer(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    let rows = input.number("the number of rows", 1..=1000)?;
    let cols = input.number("the number of columns", 1..=1000)?;
    let maze = Grid::from_cells(Bounds::new(rows, cols), input.table(rows, cols, &CELLS)?);
    let starts = maze.find_all(&b'S').map(|pos| (pos, 0));
    let search = dijkstra((maze.bounds(), 0..3), starts, |&(pos, broken), next| {
        for to in maze.neighbours(pos, &ORTHOGONAL) {
            match maze[to] {
                b'#' if broken == 2 => {}
                b'#' => next.push((to, broken + 1), 10),
                _ => next.push((to, broken), 1),
            }
        }
    });
    output.line(search.cost_to(|&(pos, _)| maze[pos] == b'T').unwrap_or(-1))
}
