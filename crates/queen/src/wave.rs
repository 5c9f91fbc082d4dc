//! The search, one move at a time.

use crate::Board;
use crate::captures::Crossings;
use grid_core::{BitGrid, Frontier, KING, Slider};

pub(crate) struct Wave<'a> {
    board: &'a Board,
    moves: u64,
    /// The visited array, two bits a cell: where she has not yet stood after an even number of
    /// moves, and after an odd one.
    unseen: [BitGrid; 2],
    /// The cells that the latest move added to its parity.
    newest: Frontier,
    /// The pieces that the move before it took, where crossing them gains something.
    taken: Option<Frontier>,
    crossings: Crossings,
    slider: Slider,
}

impl<'a> Wave<'a> {
    pub fn new(board: &'a Board) -> Self {
        let crossings = Crossings::new(board);
        let mut unseen = [board.open.clone(), board.open.clone()];
        unseen[0].remove(board.queen);
        let newest = Frontier::new(board.bounds(), [board.queen]);
        Self { board, moves: 0, unseen, newest, taken: None, crossings, slider: Slider::new(&KING) }
    }

    pub fn advance(&mut self) {
        let [even, odd] = &mut self.unseen;
        let (now, next) = if self.moves.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        let taken_before = std::mem::replace(&mut self.taken, self.crossings.among(&self.newest));
        // A slide may stop at any cell where she can stand now, since that one slides for itself.
        self.slider.slide(&mut self.newest, [&self.board.empty, now], next);
        if let Some(taken) = taken_before {
            self.crossings.cross(&taken, next, &mut self.newest);
        }
        self.moves += 1;
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub fn newest(&self) -> &Frontier {
        &self.newest
    }

    /// Whether no further move can add a cell.
    pub fn has_settled(&self) -> bool {
        self.newest.is_empty() && self.taken.is_none()
    }

    /// Where she has stood so far after a number of moves of the same parity as `moves`.
    pub fn into_reached(self, moves: u64) -> BitGrid {
        let [even, odd] = self.unseen;
        (if moves.is_multiple_of(2) { even } else { odd }) ^ &self.board.open
    }
}
