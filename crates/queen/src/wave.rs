//! The search, one move at a time.

use crate::captures::Crossings;
use crate::{Board, at_most};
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
    /// Found when first needed, which on most boards is never.
    crossings: Option<Crossings>,
    slider: Slider,
}

impl<'a> Wave<'a> {
    pub fn new(board: &'a Board) -> Self {
        let mut unseen = [board.open.clone(), board.open.clone()];
        unseen[0].remove(board.queen);
        let newest = Frontier::new(board.bounds(), [board.queen]);
        Self {
            board,
            moves: 0,
            unseen,
            newest,
            taken: None,
            crossings: None,
            slider: Slider::new(&KING),
        }
    }

    pub fn advance(&mut self) {
        let [even, odd] = &mut self.unseen;
        let (now, next) = if self.moves % 2 == 0 { (even, odd) } else { (odd, even) };
        // The third move is the first that can cross a captured piece.
        if self.moves == 2 {
            self.crossings = Some(Crossings::new(self.board));
        }
        let taken = match &self.crossings {
            Some(crossings) => crossings.among(&self.newest),
            None => Some(self.newest.clone()),
        };
        // A slide may stop at any cell where she can stand now, since that one slides for itself.
        self.slider.slide(&mut self.newest, [&self.board.empty, now], next);
        if let (Some(taken), Some(crossings)) =
            (std::mem::replace(&mut self.taken, taken), &self.crossings)
        {
            crossings.cross(&taken, next, &mut self.newest);
        }
        self.moves += 1;
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub fn newest(&self) -> &Frontier {
        &self.newest
    }

    /// Frees all else.
    fn into_newest(self) -> Frontier {
        self.newest
    }

    /// Whether no further move can add a cell.
    pub fn has_settled(&self) -> bool {
        self.newest.is_empty() && self.taken.is_none()
    }

    /// Where she can stand after exactly `moves`.
    pub fn finish(mut self, moves: u64) -> BitGrid {
        let parity = |moves: u64| (moves % 2) as usize;
        while self.moves < moves && !self.has_settled() {
            let (now, before) =
                (&self.unseen[parity(self.moves)], &self.unseen[1 - parity(self.moves)]);
            // She can lose a move if she can stand wherever she could a move ago. Asking reads the
            // whole board, so it is done ever more rarely.
            if self.moves.is_power_of_two() && (now - before).is_empty() {
                let (board, unseen, left) = (self.board, now.clone(), moves - self.moves);
                return at_most::spread(board, self.into_newest(), unseen, left);
            }
            self.advance();
        }
        &self.board.open - &self.unseen[parity(moves)]
    }
}
