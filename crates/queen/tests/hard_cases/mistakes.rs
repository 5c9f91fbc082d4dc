//! A solver that makes any one of the mistakes that small boards can show.

use crate::model::{Cell, DIRECTIONS, Rows, find_queen, step};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    StepsBackOffTheBoard,
    ForgetsThatCapturedPiecesAreGone,
    CountsAtMostMMoves,
    CountsNothingForNoMoves,
    LetsAStuckQueenWait,
    IsBlockedByHerOwnStart,
    StepsBackOntoAWhitePiece,
    PassesOverBlackPieces,
    LosesParityAtEveryCapture,
    StopsWhenTheCountRepeats,
}

use Mistake::*;

/// The first six are the rows of the README's table, in order.
pub const MISTAKES: [Mistake; 10] = [
    CountsNothingForNoMoves,
    LetsAStuckQueenWait,
    CountsAtMostMMoves,
    StepsBackOffTheBoard,
    IsBlockedByHerOwnStart,
    ForgetsThatCapturedPiecesAreGone,
    PassesOverBlackPieces,
    StepsBackOntoAWhitePiece,
    LosesParityAtEveryCapture,
    StopsWhenTheCountRepeats,
];

/// The answer by the solver's recurrence on plain sets of cells, which is right but for `mistake`.
pub fn solve(rows: &Rows, moves: u64, mistake: Option<Mistake>) -> usize {
    let makes = |kind| mistake == Some(kind);
    let at = |(row, col): Cell| rows[row][col];
    let blocks = |cell| at(cell) == b'W' || at(cell) == b'Q' && makes(IsBlockedByHerOwnStart);
    let (mut before, mut now) = (BTreeSet::new(), BTreeSet::from([find_queen(rows)]));
    for _ in 0..moves {
        let crosses = |&(cell, (down, right)): &(Cell, (isize, isize))| {
            let has_room = step(rows, cell, (-down, -right))
                .map_or(makes(StepsBackOffTheBoard), |back| {
                    !blocks(back) || makes(StepsBackOntoAWhitePiece)
                });
            at(cell) == b'B' && has_room && !makes(ForgetsThatCapturedPiecesAreGone)
        };
        let slides = |&cell: &Cell| DIRECTIONS.map(|direction| (cell, direction));
        let mut next = BTreeSet::new();
        for (mut cell, direction) in
            now.iter().flat_map(slides).chain(before.iter().flat_map(slides).filter(crosses))
        {
            while let Some(to) = step(rows, cell, direction).filter(|&to| !blocks(to)) {
                next.insert(to);
                cell = to;
                if at(to) == b'B' && !makes(PassesOverBlackPieces) {
                    break;
                }
            }
        }
        if makes(CountsAtMostMMoves) || makes(LetsAStuckQueenWait) && next.is_empty() {
            next.extend(&now);
        }
        if makes(LosesParityAtEveryCapture) && !next.is_empty() {
            next.extend(now.iter().filter(|&&cell| at(cell) == b'B'));
        }
        if makes(StopsWhenTheCountRepeats) && next.len() == now.len() {
            break;
        }
        (before, now) = (now, next);
    }
    if moves == 0 && makes(CountsNothingForNoMoves) { 0 } else { now.len() }
}
