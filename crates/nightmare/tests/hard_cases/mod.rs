//! The inputs of `just stress` and `just generate`, from one tiny maze to 300 of the largest.
//!
//! Few random mazes have a long way out, or a choice between chains of resets. So most of these
//! are hill-climbed towards that, or are fixtures with a few changes.

mod hill_climbing;

use crate::model::generator::scattered;
use crate::model::{self, EXIT, FLOOR, RESET, Rows, START, WALL};
use fastrand::Rng;
use judge_io::Input;

const MAX_SIDE: usize = 8;
/// This is more than a byte can count, to catch solvers that mark cells with the maze's number.
const MAX_MAZES: usize = 300;

pub fn input(seed: u64, size: usize) -> String {
    let rng = &mut Rng::with_seed(seed);
    let max_side = MAX_SIDE.min(2 + size / 3);
    let count = if size == 100 { MAX_MAZES } else { 1 + size * size / 200 };
    let fixtures = if max_side == MAX_SIDE { fixtures() } else { Vec::new() };
    let maze = |_| {
        let fixture = rng.choice(&fixtures).and_then(|mazes| rng.choice(mazes));
        match (rng.u8(..10), fixture) {
            (0..4, Some(rows)) => changed(rng, rows),
            (4..7, _) => {
                let rows = scattered(rng, max_side - 2, max_side);
                hill_climbing::lengthened(rng, rows)
            }
            _ => scattered(rng, 1, max_side),
        }
    };
    model::write(&(0..count).map(maze).collect::<Vec<_>>())
}

/// Whether the judge could give `input`.
pub fn is_valid(input: &str) -> bool {
    let mut input = Input::strict(input.as_bytes());
    nightmare::Mazes::new(&mut input).all(|maze| maze.is_ok()) && input.finish().is_ok()
}

/// The mazes of each fixture.
fn fixtures() -> Vec<Vec<Rows>> {
    let fixtures = judge_io::testing::fixtures("../../fixtures/nightmare");
    let valid = fixtures.iter().filter(|fixture| is_valid(&fixture.input));
    valid.map(|fixture| model::parse(&fixture.input)).collect()
}

/// `rows` with up to three cells changed. The maze is also turned or mirrored, since many mistakes
/// depend on the order in which a search tries the directions.
fn changed(rng: &mut Rng, rows: &Rows) -> Rows {
    let mut rows = rows.clone();
    for _ in 0..rng.u8(..4) {
        rows =
            (0..rows[0].len()).map(|col| rows.iter().rev().map(|row| row[col]).collect()).collect();
    }
    if rng.bool() {
        rows.reverse();
    }
    for _ in 0..rng.u8(..4) {
        let row = rng.choice(&mut rows).expect("a row");
        let cell = rng.choice(row).expect("a cell");
        if ![START, EXIT].contains(cell) {
            *cell = [WALL, FLOOR, RESET][rng.usize(..3)];
        }
    }
    rows
}
