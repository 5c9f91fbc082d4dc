//! The kinds of random board.

use super::{Cell, DIRECTIONS, Rows, step};
use fastrand::Rng;

/// A board with pieces at random. `white` and `black` are percentages of the cells.
pub fn scattered(rng: &mut Rng, side: usize, white: u8, black: u8) -> Rows {
    let mut square = || match rng.u8(..100) {
        roll if roll < white => b'W',
        roll if roll < white + black => b'B',
        _ => b'.',
    };
    let mut rows: Rows = (0..side).map(|_| (0..side).map(|_| square()).collect()).collect();
    rows[rng.usize(..side)][rng.usize(..side)] = b'Q';
    rows
}

/// Winding passages through white pieces. They touch only where they fork, so she gains little
/// with each move, and parity lasts until a straight run or a capture breaks it.
pub fn passages(rng: &mut Rng, side: usize) -> Rows {
    let straight = [0.0, 0.1, 0.5, 0.9][rng.usize(..4)];
    let black = [0.0, 0.03, 0.3][rng.usize(..3)];
    let mut rows = vec![vec![b'W'; side]; side];
    let queen = (rng.usize(..side), rng.usize(..side));
    rows[queen.0][queen.1] = b'Q';
    let mut trail = vec![(queen, DIRECTIONS[0])];
    while let Some(&(cell, heading)) = trail.last() {
        let mut turns = DIRECTIONS;
        rng.shuffle(&mut turns);
        let turns = turns.into_iter().filter(|&turn| turn != heading);
        let mut ways = (rng.f64() < straight).then_some(heading).into_iter().chain(turns);
        let is_apart = |&to: &Cell| {
            let mut around = DIRECTIONS.iter().filter_map(|&way| step(&rows, to, way));
            rows[to.0][to.1] == b'W'
                && around.all(|near| near == cell || rows[near.0][near.1] == b'W')
        };
        match ways.find_map(|way| Some((step(&rows, cell, way).filter(is_apart)?, way))) {
            Some((to, way)) => {
                rows[to.0][to.1] = if rng.f64() < black { b'B' } else { b'.' };
                trail.push((to, way));
            }
            None => drop(trail.pop()),
        }
    }
    rows
}

/// A large board that has `small` walled in at its edge. It lies in a corner, or across a column at
/// which a 64-bit word ends.
pub fn embedding(rng: &mut Rng, small: &Rows, side: usize) -> Rows {
    let mut rows = scattered(rng, side, 30, 30);
    rows.iter_mut().flatten().filter(|cell| **cell == b'Q').for_each(|cell| *cell = b'.');
    let last = side - small.len();
    let left = (64 * rng.usize(1..=4) - rng.usize(1..small.len())).min(last);
    for row in &mut rows[last - 1..] {
        row[left - 1..side.min(left + small.len() + 1)].fill(b'W');
    }
    for (row, cells) in rows[last..].iter_mut().zip(small) {
        row[left..][..cells.len()].copy_from_slice(cells);
    }
    if rng.bool() {
        turn(rng, &mut rows);
    }
    rows
}

/// Turns or mirrors a board in one of the eight ways, at random.
pub fn turn(rng: &mut Rng, rows: &mut Rows) {
    for _ in 0..rng.u8(..4) {
        *rows =
            (0..rows.len()).map(|col| rows.iter().rev().map(|row| row[col]).collect()).collect();
    }
    if rng.bool() {
        rows.reverse();
    }
}
