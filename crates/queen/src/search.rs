//! A breadth-first search that advances one move at a time.
//!
//! Each move is either a slide on the original board, with all its pieces, or a crossing: a move
//! over the cell of a piece that the queen took two moves ago. On this board, crossing is her only
//! way to be on the last cell after an odd number of moves:
//!
//! ```text
//!  start      1: takes   2: steps back   3: crosses
//!  Q W W      . W W      Q W W           . W W
//!  W B W      W Q W      W . W           W . W
//!  W W .      W W .      W W .           W W Q
//! ```

use crate::at_most;
use crate::board::Board;
use crate::captures::Crossings;
use grid_core::{BitGrid, Frontier, KING, Slider};

/// Where she can be after some number of moves, with all that is needed to make the next one.
///
/// It assumes that she can be back on her start after any even number of moves. That is false for a
/// queen who has no move at all, so callers deal with that case themselves.
pub(crate) struct Reach<'a> {
    board: &'a Board,
    moves: u64,
    /// The visited array, two bits a cell: where she has not yet stood after an even number of
    /// moves, and after an odd one.
    unseen: [BitGrid; 2],
    /// The cells that the latest move reached for the first time with its parity.
    newest: Frontier,
    /// The value of `newest` one move earlier. The next move may cross a piece that she took there.
    previous: Frontier,
    /// The pieces that are worth crossing. They are computed only at the third move, the first that
    /// can cross a piece. On most boards parity has stopped mattering by then, and the search never
    /// gets there.
    crossings: Option<Crossings>,
    slider: Slider,
}

impl<'a> Reach<'a> {
    pub fn new(board: &'a Board) -> Self {
        let mut unseen = [board.open.clone(), board.open.clone()];
        unseen[0].remove(board.queen);
        Self {
            board,
            moves: 0,
            unseen,
            newest: Frontier::new(board.bounds(), [board.queen]),
            previous: Frontier::new(board.bounds(), []),
            crossings: None,
            slider: Slider::new(&KING),
        }
    }

    /// Makes one move: every slide, and then every crossing.
    pub fn advance(&mut self) {
        let before_last = std::mem::replace(&mut self.previous, self.newest.clone());
        let [even, odd] = &mut self.unseen;
        let (now, next) = if parity(self.moves) == 0 { (even, odd) } else { (odd, even) };
        // Slides can stop at a cell where she can stand now, as the search slides on from there.
        self.slider.slide(&mut self.newest, [&self.board.empty, now], next);
        if self.moves >= 2 {
            let crossings = self.crossings.get_or_insert_with(|| Crossings::new(self.board));
            crossings.cross(&before_last, next, &mut self.newest);
        }
        self.moves += 1;
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub fn newest(&self) -> &Frontier {
        &self.newest
    }

    /// Takes the frontier and frees the rest of the search, which keeps the peak of memory low.
    fn into_newest(self) -> Frontier {
        self.newest
    }

    /// Whether no further move can add a cell.
    pub fn has_settled(&self) -> bool {
        self.newest.is_empty() && self.previous.is_empty()
    }

    /// Whether she can now stand on every cell where she could stand a move ago. The test reads the
    /// whole board, so it is made only after 1, 2, 4, 8… moves. At other times this returns false.
    fn can_waste_a_move(&self) -> bool {
        let now = parity(self.moves);
        self.moves.is_power_of_two() && (&self.unseen[now] - &self.unseen[1 - now]).is_empty()
    }

    /// Where she can stand after exactly `moves`.
    pub fn finish(mut self, moves: u64) -> BitGrid {
        while self.moves < moves && !self.has_settled() {
            if self.can_waste_a_move() {
                let unseen = self.unseen[parity(self.moves)].clone();
                let left = moves - self.moves;
                return at_most::spread(self.board, self.into_newest(), unseen, left);
            }
            self.advance();
        }
        &self.board.open - &self.unseen[parity(moves)]
    }
}

/// 0 for an even number of moves and 1 for an odd one, as an index.
pub(crate) fn parity(moves: u64) -> usize {
    (moves % 2) as usize
}
