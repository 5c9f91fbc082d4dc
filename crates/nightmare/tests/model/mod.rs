//! The puzzle as the tests and `just stress` know it. Nothing here uses the solver.
#![allow(dead_code, reason = "each test and example uses a part")]

pub mod generator;

use std::collections::{BTreeMap, BTreeSet};

/// A maze as its digits, one `Vec` a row.
pub type Rows = Vec<Vec<u8>>;

/// A row and a column.
pub type Cell = (usize, usize);

pub const WALL: u8 = 0;
pub const FLOOR: u8 = 1;
pub const START: u8 = 2;
pub const EXIT: u8 = 3;
pub const RESET: u8 = 4;

/// The right output for `input`, by the literal rules.
pub fn reference(input: &str) -> String {
    let answers = parse(input).into_iter().map(|rows| escape(&rows, 6));
    answers.map(|minutes| format!("{}\n", minutes.map_or(-1, |minutes| minutes as i64))).collect()
}

pub fn escape(rows: &Rows, fuse: u16) -> Option<u64> {
    let at_exits =
        first_arrivals(rows, fuse).into_iter().filter(|&((row, col), _)| rows[row][col] == EXIT);
    at_exits.map(|(_, minute)| minute).min()
}

/// The first minute at which each cell can be reached alive. A state is a cell and a fuse.
pub fn first_arrivals(rows: &Rows, fuse: u16) -> BTreeMap<Cell, u64> {
    let mut states = vec![(find(rows, START).expect("a start"), fuse)];
    let (mut seen, mut arrivals, mut minute) = (BTreeSet::new(), BTreeMap::new(), 0);
    while !states.is_empty() {
        for (cell, left) in std::mem::take(&mut states) {
            arrivals.entry(cell).or_insert(minute);
            states.extend(moves(rows, cell, left, fuse).filter(|&state| seen.insert(state)));
        }
        minute += 1;
    }
    arrivals
}

/// Each cell that one step reaches alive, with the fuse there.
pub fn moves(rows: &Rows, cell: Cell, left: u16, fuse: u16) -> impl Iterator<Item = (Cell, u16)> {
    let alive =
        around(rows, cell).filter(move |&(row, col)| rows[row][col] != WALL && left - 1 > 0);
    alive.map(move |(row, col)| ((row, col), if rows[row][col] == RESET { fuse } else { left - 1 }))
}

pub fn around(rows: &Rows, (row, col): Cell) -> impl Iterator<Item = Cell> {
    let cells =
        [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)];
    cells.into_iter().filter(|&(row, col)| row < rows.len() && col < rows[0].len())
}

pub fn find(rows: &Rows, digit: u8) -> Option<Cell> {
    let index = rows.iter().flatten().position(|&cell| cell == digit)?;
    Some((index / rows[0].len(), index % rows[0].len()))
}

pub fn parse(input: &str) -> Vec<Rows> {
    let mut numbers = input.split_whitespace().map(|word| word.parse::<usize>().expect("a number"));
    let mut next = || numbers.next().expect("more input");
    let maze = |next: &mut dyn FnMut() -> usize| {
        let (rows, cols) = (next(), next());
        (0..rows).map(|_| (0..cols).map(|_| next() as u8).collect()).collect()
    };
    (0..next()).map(|_| maze(&mut next)).collect()
}

pub fn write(mazes: &[Rows]) -> String {
    let mut text = format!("{}\n", mazes.len());
    for rows in mazes {
        text += &format!("{} {}\n", rows.len(), rows[0].len());
        for row in rows {
            text.extend(row.iter().flat_map(|&digit| [char::from(b'0' + digit), ' ']));
            text.pop();
            text.push('\n');
        }
    }
    text
}
