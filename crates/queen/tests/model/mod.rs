//! The puzzle as the tests and `just stress` know it. Nothing here uses the solver.
#![allow(dead_code, reason = "each test and example uses a part")]

pub mod baseline;
pub mod boards;
pub mod generator;
pub mod literal;

/// A board as its text: one `Vec` of `.WBQ` a row.
pub type Rows = Vec<Vec<u8>>;

/// A row and a column.
pub type Cell = (usize, usize);

pub const DIRECTIONS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// The literal rules are used while the estimated states, times the moves, are at most this.
const MAX_LITERAL_STEPS: u64 = 6000;

/// The right output for `input`. It comes from the literal rules, or from [`baseline`] where those
/// would need too many states.
pub fn reference(input: &str) -> String {
    let (rows, moves) = parse(input);
    let cells =
        |symbols: &[u8]| rows.iter().flatten().filter(|cell| symbols.contains(cell)).count();
    // After each move she may be on any cell, and may have captured any set of the black pieces.
    let states = cells(b".BQ") << (cells(b"B") as u64).min(moves).min(20);
    let is_quick = (states as u64).saturating_mul(moves) <= MAX_LITERAL_STEPS;
    let count =
        if is_quick { literal::ends(&rows, moves).len() } else { baseline::count(&rows, moves) };
    format!("{count}\n")
}

pub fn parse(input: &str) -> (Rows, u64) {
    let mut words = input.split_ascii_whitespace().skip(1);
    let moves = words.next().and_then(|word| word.parse().ok()).expect("M");
    (words.map(Vec::from).collect(), moves)
}

pub fn write(rows: &Rows, moves: u64) -> String {
    format!("{}\n{moves}\n{}\n", rows.len(), String::from_utf8_lossy(&rows.join(&b'\n')))
}

pub fn find_queen(rows: &Rows) -> Cell {
    let in_row =
        |(row, cells): (usize, &Vec<u8>)| Some((row, cells.iter().position(|&cell| cell == b'Q')?));
    rows.iter().enumerate().find_map(in_row).expect("a queen")
}

/// The neighbour of `cell` in one direction, if it is on the board.
pub fn step(rows: &Rows, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
    let (row, col) = (cell.0.checked_add_signed(down)?, cell.1.checked_add_signed(right)?);
    rows.get(row)?.get(col).map(|_| (row, col))
}
