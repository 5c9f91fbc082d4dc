//! Random inputs that are valid for the judge, and hard more often than chance would make them.

use super::{EXIT, FLOOR, RESET, Rows, START, WALL, around, find, first_arrivals, write};
use fastrand::Rng;
use proptest::prelude::*;

/// A few mazes of mixed sizes, so that narrow ones follow wide ones.
pub fn inputs() -> impl Strategy<Value = String> {
    prop::collection::vec(mazes(8), 1..=4).prop_map(|mazes| write(&mazes))
}

/// Mazes with sides of up to `max_side`. Half have their exit on the cell that takes longest to
/// reach, which forces detours to resets. A quarter have it one step from there, where the fuse may
/// just run out.
pub fn mazes(max_side: usize) -> impl Strategy<Value = Rows> {
    any::<u64>().prop_map(move |seed| {
        let rng = &mut Rng::with_seed(seed);
        let min_side = if rng.u8(..3) == 0 { max_side - 2 } else { 1 };
        let mut rows = scattered(rng, min_side, max_side);
        let farthest = first_arrivals(&rows, 6).into_iter().max_by_key(|&(_, minute)| minute);
        let (far, old) = (farthest.expect("a start").0, find(&rows, EXIT).expect("an exit"));
        let beyond = around(&rows, far).nth(rng.usize(..2)).unwrap_or(far);
        let (row, col) = [old, far, far, beyond][rng.usize(..4)];
        if rows[row][col] != START {
            rows[old.0][old.1] = FLOOR;
            rows[row][col] = EXIT;
        }
        rows
    })
}

/// A maze with all its cells at random.
pub fn scattered(rng: &mut Rng, min_side: usize, max_side: usize) -> Rows {
    let height = rng.usize(min_side.max(1)..=max_side);
    let width = rng.usize(min_side.max(if height == 1 { 2 } else { 1 })..=max_side);
    let (walls, resets) = [(20, 15), (30, 15), (0, 10), (10, 60), (15, 0)][rng.usize(..5)];
    let cell = |_| match rng.u8(..100) {
        roll if roll < walls => WALL,
        roll if roll < walls + resets => RESET,
        _ => FLOOR,
    };
    let mut cells: Vec<u8> = (2..height * width).map(cell).chain([START, EXIT]).collect();
    rng.shuffle(&mut cells);
    cells.chunks(width).map(Vec::from).collect()
}
