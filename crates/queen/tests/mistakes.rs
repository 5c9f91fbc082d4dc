//! The fixtures catch each mistake that public solutions make.

mod model;

use judge_io::testing::fixtures;
use model::{Cell, DIRECTIONS, Rows, find_queen, step};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mistake {
    StepsBackOffTheBoard,
    ForgetsThatCapturedPiecesAreGone,
    CountsAtMostMMoves,
    CountsNothingForNoMoves,
    LetsAStuckQueenWait,
    IsBlockedByHerOwnStart,
}

use Mistake::*;

/// The recurrence over whole sets, right except for `mistake`.
fn solve(rows: &Rows, moves: u64, mistake: Option<Mistake>) -> usize {
    let errs = |kind| mistake == Some(kind);
    let at = |(row, col): Cell| rows[row][col];
    let blocks = |cell| at(cell) == b'W' || at(cell) == b'Q' && errs(IsBlockedByHerOwnStart);
    let (mut before, mut now) = (BTreeSet::new(), BTreeSet::from([find_queen(rows)]));
    for _ in 0..moves {
        let crosses = |&(cell, (down, right)): &(Cell, (isize, isize))| {
            let has_room = step(rows, cell, (-down, -right))
                .map_or(errs(StepsBackOffTheBoard), |back| !blocks(back));
            at(cell) == b'B' && has_room && !errs(ForgetsThatCapturedPiecesAreGone)
        };
        let slides = |&cell: &Cell| DIRECTIONS.map(|direction| (cell, direction));
        let mut next = BTreeSet::new();
        for (mut cell, direction) in
            now.iter().flat_map(slides).chain(before.iter().flat_map(slides).filter(crosses))
        {
            while let Some(to) = step(rows, cell, direction).filter(|&to| !blocks(to)) {
                next.insert(to);
                cell = to;
                if at(to) == b'B' {
                    break;
                }
            }
        }
        if errs(CountsAtMostMMoves) || errs(LetsAStuckQueenWait) && next.is_empty() {
            next.extend(&now);
        }
        (before, now) = (now, next);
    }
    if moves == 0 && errs(CountsNothingForNoMoves) { 0 } else { now.len() }
}

#[test]
fn a_small_fixture_catches_each_mistake_and_none_blames_the_right_solver() {
    let mut fixtures = fixtures("../../fixtures/queen");
    fixtures.retain(|fixture| fixture.input.len() < 500);
    let is_caught = |mistake| {
        fixtures.iter().any(|fixture| {
            let (rows, moves) = model::parse(&fixture.input);
            solve(&rows, moves, mistake).to_string() != fixture.answer.trim()
        })
    };
    assert!(!is_caught(None));
    for mistake in [
        StepsBackOffTheBoard,
        ForgetsThatCapturedPiecesAreGone,
        CountsAtMostMMoves,
        CountsNothingForNoMoves,
        LetsAStuckQueenWait,
        IsBlockedByHerOwnStart,
    ] {
        assert!(is_caught(Some(mistake)), "no fixture catches {mistake:?}");
    }
}
