//! Writes the inputs of `just bench` into the current folder.

#[path = "../tests/model/mod.rs"]
mod model;

use fastrand::Rng;
use model::{EXIT, FLOOR, RESET, Rows, START, WALL};
use std::fs;

fn main() -> std::io::Result<()> {
    let rng = &mut Rng::with_seed(1072);
    let batch = model::write(&(0..100_000).map(|_| small(rng)).collect::<Vec<_>>());
    fs::write("batch-crlf.in", batch.replace('\n', " \r\n"))?;
    fs::write("batch.in", batch)?;
    fs::write("3000.in", model::write(&[corner_to_corner(rng, 3000)]))?;
    // The slope and the hook are hard only with a long fuse.
    let mut rows = slope(3000);
    rows[2999][2999] = EXIT;
    fs::write("3000-slope.in", model::write(std::slice::from_ref(&rows)))?;
    // The hook has its exit at the bottom left, and the only resets that lead there run round the
    // edge.
    for along in (1200..3000).step_by(900) {
        rows[along][2999] = RESET;
        rows[2999][along - 300] = RESET;
    }
    rows[2999][2999] = RESET;
    rows[2999][2700] = RESET;
    rows[2999][0] = EXIT;
    fs::write("3000-hook.in", model::write(&[rows]))
}

/// Open floor with a sloping line of resets. Each sends a new wave of arrivals over the floor,
/// later than the last but with more fuse.
fn slope(side: usize) -> Rows {
    let mut rows = vec![vec![FLOOR; side]; side];
    (1..side / 3).for_each(|row| rows[row][3 * row] = RESET);
    rows[0][0] = START;
    rows
}

fn scattered(rng: &mut Rng, side: usize) -> Rows {
    let mut cell = || match rng.u8(..100) {
        0..20 => WALL,
        20..35 => RESET,
        _ => FLOOR,
    };
    (0..side).map(|_| (0..side).map(|_| cell()).collect()).collect()
}

fn small(rng: &mut Rng) -> Rows {
    let (mut rows, start) = (scattered(rng, 8), rng.usize(..64));
    let exit = (start + rng.usize(1..64)) % 64;
    rows[start / 8][start % 8] = START;
    rows[exit / 8][exit % 8] = EXIT;
    rows
}

/// A random maze with its start and exit in opposite corners. Resets around both keep the search
/// from dying out before it has crossed the maze.
fn corner_to_corner(rng: &mut Rng, side: usize) -> Rows {
    let mut rows = scattered(rng, side);
    for row in 0..6 {
        rows[row][..6].fill(RESET);
        rows[side - 1 - row][side - 6..].fill(RESET);
    }
    rows[0][0] = START;
    rows[side - 1][side - 1] = EXIT;
    rows
}
