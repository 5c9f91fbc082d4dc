//! Reading the judge's input: the side N, the number of moves M, and N rows.

use crate::board::Board;
use grid_core::{BitGrid, Bounds, Pos};
use judge_io::{Alphabet, Error, Input};

const SQUARES: Alphabet = Alphabet::new(".WBQ").exactly_one(&[(b'Q', "queen")]);

/// One whole input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The board.
    pub board: Board,
    /// How many moves she makes: the judge's M.
    pub moves: u64,
}

impl Puzzle {
    /// Reads all of `input`.
    ///
    /// # Cost
    /// Time is linear in the input. Each row is packed as it arrives, so memory is two bits a cell.
    pub fn read(input: &mut Input) -> Result<Self, Error> {
        let (sides, moves) =
            if input.is_strict() { (2..=300, 0..=50) } else { (1..=10_000, 0..=u64::MAX) };
        let side = input.number("the board's side N", sides)?;
        input.line_break()?;
        let moves = input.number("the number of moves M", moves)?;

        let mut open = BitGrid::new(Bounds::new(0, side));
        let mut empty = open.clone();
        let mut queen = None;
        input.table_rows(side, side, &SQUARES, |row| {
            // `contains` is far quicker than `position`, and all rows but one have no queen.
            if row.contains(&b'Q') {
                let col = row.iter().position(|&square| square == b'Q');
                queen = col.map(|col| Pos::new(open.bounds().rows(), col));
            }
            open.push_row(row, |&square| square != b'W');
            // With `&` in place of `&&` there is no branch on each cell.
            empty.push_row(row, |&square| (square != b'W') & (square != b'B'));
        })?;
        input.finish()?;
        let board = Board { open, empty, queen: queen.expect("the table has one queen") };
        Ok(Self { board, moves })
    }
}
