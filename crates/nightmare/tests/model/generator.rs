//! Random inputs that are valid for the judge, and hard more often than chance would make them.

use super::{EXIT, FLOOR, RESET, Rows, START, WALL, around, first_arrivals, write};
use proptest::prelude::*;

/// A few mazes of mixed sizes, so that narrow ones follow wide ones.
pub fn inputs() -> impl Strategy<Value = String> {
    prop::collection::vec(mazes(8), 1..=4).prop_map(|mazes| write(&mazes))
}

/// Mazes with sides of up to `most_side`. Half have their exit on the cell that takes longest to
/// reach, which forces detours to resets. A quarter have it one step from there, where the fuse may
/// just run out.
pub fn mazes(most_side: usize) -> impl Strategy<Value = Rows> {
    let pool = |floor, wall, reset| {
        let cell = prop_oneof![floor => Just(FLOOR), wall => Just(WALL), reset => Just(RESET)];
        prop::collection::vec(cell, most_side * most_side)
    };
    let pools = prop_oneof![pool(13, 4, 3), pool(11, 6, 3), pool(8, 0, 1)];
    let side = || prop_oneof![1..=most_side, most_side - 2..=most_side];
    let place = || 0..most_side * most_side;
    (side(), side(), pools, place(), place(), 0..4).prop_map(
        move |(height, width, pool, start, exit, kind)| {
            let width = if height == 1 { width.max(2) } else { width };
            let mut rows: Rows =
                pool.chunks(most_side).take(height).map(|row| row[..width].to_vec()).collect();
            let cell = |index: usize| (index / width % height, index % width);
            let (start, spare) = (cell(start), cell(start + 1));
            rows[start.0][start.1] = START;
            let farthest = first_arrivals(&rows, 6).into_iter().max_by_key(|&(_, minute)| minute);
            let exit = match (kind, farthest) {
                (1 | 2, Some((far, _))) => far,
                (3, Some((far, _))) => around(&rows, far).nth(exit % 2).unwrap_or(far),
                _ => cell(exit),
            };
            let (row, col) = if exit == start { spare } else { exit };
            rows[row][col] = EXIT;
            rows
        },
    )
}
