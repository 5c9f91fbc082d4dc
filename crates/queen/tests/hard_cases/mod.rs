//! The inputs of `just stress` and `just generate`, from 2×2 to the judge's largest.
//!
//! An input is only one board, and few random boards show a given mistake. So the size, from 1 to
//! 100, also chooses the kind of game. Each kind has four sizes in a row, which means that a test
//! set of thirty evenly spread sizes holds every kind.

pub mod mistakes;

use crate::model::generator::small_game;
use crate::model::{self, Rows, baseline, boards};
use fastrand::Rng;
use judge_io::Input;
use mistakes::{MISTAKES, Mistake};

const MAX_SIDE: usize = 300;
const MAX_MOVES: u64 = 50;

type Game = (Rows, u64);

pub fn input(seed: u64, size: usize) -> String {
    let rng = &mut Rng::with_seed(seed);
    // The side doubles about every nine sizes, and is the judge's largest from size 93 on.
    let side = (MAX_SIDE as f64 * 0.925_f64.powi(93 - size.min(93) as i32)) as usize;
    let (rows, moves) = match (size - 1) / 4 {
        0 => small_game(rng, 2 + size / 3),
        kind @ 1..=10 => game_that_shows(rng, MISTAKES[kind - 1], 3 + size / 10),
        11 | 12 => decided_by_a_capture(rng),
        13 | 20 => changed_fixture(rng, side),
        23 if size > 94 => (boards::scattered(rng, MAX_SIDE, 2, 10), MAX_MOVES),
        14 | 23 => long_game(rng, side.max(24), MAX_MOVES),
        15 => long_game(rng, side, MAX_MOVES - 1),
        17 | 19 => {
            let moves = rng.u64(10..=MAX_MOVES);
            long_game(rng, side, moves)
        }
        16 | 21 => {
            let (small, moves) = decided_by_a_capture(rng);
            (boards::embedding(rng, &small, side), moves)
        }
        24 if size == 100 => (nearly_empty(rng), MAX_MOVES),
        _ => {
            let shares = [(0, 0), (5, 5), (20, 30), (0, 70), (45, 30), (55, 10)];
            let (white, black) = shares[rng.usize(..shares.len())];
            let most = if rng.u8(..4) > 0 { 6 } else { MAX_MOVES };
            (boards::scattered(rng, side, white, black), rng.u64(1..=most))
        }
    };
    model::write(&rows, moves)
}

/// Whether the judge could give `input`.
pub fn is_valid(input: &str) -> bool {
    queen::Puzzle::read(&mut Input::strict(input.as_bytes())).is_ok()
}

/// A small game on which a solver that makes `mistake` gives a wrong answer.
fn game_that_shows(rng: &mut Rng, mistake: Mistake, max_side: usize) -> Game {
    loop {
        let (rows, moves) = small_game(rng, max_side);
        if mistakes::solve(&rows, moves, Some(mistake)) != baseline::count(&rows, moves) {
            return (rows, moves);
        }
    }
}

/// A small game whose answer would change if its black pieces were not there.
fn decided_by_a_capture(rng: &mut Rng) -> Game {
    loop {
        let (rows, moves) = small_game(rng, 8);
        let mut bare = rows.clone();
        bare.iter_mut().flatten().filter(|cell| **cell == b'B').for_each(|cell| *cell = b'.');
        if moves > 2 && baseline::count(&rows, moves) != baseline::count(&bare, moves) {
            return (rows, moves);
        }
    }
}

/// A game in which the last move still matters.
fn long_game(rng: &mut Rng, side: usize, moves: u64) -> Game {
    loop {
        let rows = boards::passages(rng, side);
        let count = |moves| baseline::count(&rows, moves);
        if count(moves) > count(moves - 1).max(count(moves - 2)) {
            return (rows, moves);
        }
    }
}

/// A board of full size with a few pieces. It is the slowest for a plain search, which follows each
/// line from each cell until something is in the way.
fn nearly_empty(rng: &mut Rng) -> Rows {
    let mut rows = vec![vec![b'.'; MAX_SIDE]; MAX_SIDE];
    for piece in *b"WWWBBBQ" {
        rows[rng.usize(..MAX_SIDE)][rng.usize(..MAX_SIDE)] = piece;
    }
    rows
}

/// A fixture that is at most twice `side` wide. It is turned, and a few cells and perhaps its M are
/// changed.
fn changed_fixture(rng: &mut Rng, side: usize) -> Game {
    let mut fixtures = judge_io::testing::fixtures("../../fixtures/queen");
    fixtures.retain(|fixture| fixture.input.len() <= 4 * side * side && is_valid(&fixture.input));
    let Some(fixture) = rng.choice(&fixtures) else { return small_game(rng, 8) };
    let (mut rows, moves) = model::parse(&fixture.input);
    boards::turn(rng, &mut rows);
    for _ in 0..rng.usize(1..=3) {
        let side = rows.len();
        let cell = &mut rows[rng.usize(..side)][rng.usize(..side)];
        if *cell != b'Q' {
            *cell = b".WB"[rng.usize(..3)];
        }
    }
    (rows, moves.saturating_add_signed(rng.i64(-1..=2)).min(MAX_MOVES))
}
