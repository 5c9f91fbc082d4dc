//! A puzzle's library that is hard to bundle: it uses much of `grid-core`, in many ways of naming.

use grid_core as grids;
use grid_core::search::*;
use grid_core::{BitGrid, Bounds, Grid, KING, ORTHOGONAL};
use judge_io::{Alphabet, Error, Input, Output};

const ONLY_IN_A_FORMAT: usize = 7;
const LINES: &str = "a
        b";

macro_rules! twice {
    ($value:expr) => {
        crate::inner::double($value)
    };
}

mod inner {
    pub trait Halve {
        fn halve(self) -> usize;
    }

    impl Halve for usize {
        fn halve(self) -> usize {
            self / 2
        }
    }

    pub fn double(value: usize) -> usize {
        use grid_core::{Offset, Pos};
        (Pos::new(value, 0) + Offset::DOWN * value as isize).row
    }
}

use inner::Halve as _;

pub fn answer(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    let (rows, cols) = (input.number("rows", 1..=9)?, input.number("columns", 1..=9)?);
    let cells = input.table(rows, cols, &Alphabet::new(".#ST"))?;
    let maze = Grid::from_cells(Bounds::new(rows, cols), cells).rotate_right();
    let (bounds, start) = (maze.bounds(), maze.find_unique(&b'S').unwrap());
    let open = BitGrid::from_grid(&maze, |&cell| cell != b'#');
    let around = |pos| bounds.neighbours(pos, &ORTHOGONAL).filter(|&to| open.contains(to));
    let steps = bfs(bounds, [start], |&pos, next| next.extend(around(pos))).distances();
    let cost = dijkstra((bounds, 0..2), [(start, 0)], |&(pos, _), next| {
        next.extend(around(pos).map(|to| ((to, 1), 3)));
    });
    let source = BitGrid::from_positions(bounds, [start]);
    let small: grids::Grid<char> = "xy".parse().unwrap();
    output.line(steps.get(&maze.find_unique(&b'T').unwrap()).map_or(0, |steps| twice!(steps)))?;
    output.line(cost.cost_to(|&(pos, _)| maze[pos] == b'T').unwrap_or(0))?;
    output.line(source.flood(&ORTHOGONAL, &open).count().halve())?;
    output.line(source.slide(&KING, &open).count())?;
    output.line(format_args!("{ONLY_IN_A_FORMAT} {} {}", LINES.len(), small.flip_left_right()))
}

pub fn never_called() -> u8 {
    fastrand::u8(..)
}

#[cfg(test)]
mod missing_on_purpose;
