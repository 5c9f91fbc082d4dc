//! Writes the inputs of `just bench` into the current folder.

#[path = "../tests/model/mod.rs"]
mod model;

use fastrand::Rng;
use model::Rows;

fn main() -> std::io::Result<()> {
    let rng = &mut Rng::with_seed(235);
    let save = |name: &str, rows: &Rows, moves| {
        std::fs::write(format!("{name}.in"), model::write(rows, moves))
    };
    save("300-empty", &scattered(rng, 300, 0.0, 0.0), 50)?;
    save("300-sparse", &scattered(rng, 300, 0.1, 0.1), 50)?;
    save("300-mixed", &scattered(rng, 300, 0.2, 0.3), 50)?;
    save("300-black", &scattered(rng, 300, 0.0, 0.5), 50)?;
    save("300-corridor", &corridor(300, 1), 50)?;
    // The solver answers a huge M with one flood fill. So each board is also saved with an M that
    // is too small for that, which times the search that goes move by move.
    for (name, rows) in
        [("3000-mixed", scattered(rng, 3000, 0.2, 0.3)), ("2001-zigzag", corridor(2001, 2))]
    {
        let open = rows.iter().flatten().filter(|&&cell| cell != b'W').count();
        save(name, &rows, 10_u64.pow(18))?;
        save(&format!("{name}-by-move"), &rows, open as u64 * 9 / 10)?;
    }
    // With half of its cells white, a board is close to falling apart, so the routes on it are
    // long.
    save("3163-white-by-move", &scattered(rng, 3163, 0.5, 0.0), 1_000_000)?;
    save("10000-white-by-move", &scattered(rng, 10_000, 0.5, 0.0), 1_000_000)
}

/// A board with these shares of pieces at random, and the queen in the middle with room to move.
fn scattered(rng: &mut Rng, side: usize, white: f64, black: f64) -> Rows {
    let mut square = || match rng.f64() {
        roll if roll < white => b'W',
        roll if roll < white + black => b'B',
        _ => b'.',
    };
    let mut rows: Rows = (0..side).map(|_| (0..side).map(|_| square()).collect()).collect();
    rows[side / 2][side / 2..][..2].copy_from_slice(b"Q.");
    rows
}

/// One passage that winds down the board. With a `height` of 2 it zigzags, so that a move
/// gains only one cell.
fn corridor(side: usize, height: usize) -> Rows {
    let mut rows = vec![vec![b'W'; side]; side];
    for (lap, band) in rows.chunks_mut(height + 1).enumerate().filter(|(_, band)| band.len() > 1) {
        (0..side).for_each(|col| band[col % height][col] = b'.');
        let turn = if lap % 2 == 0 { side - 1 } else { 0 };
        band.iter_mut().for_each(|row| row[turn] = b'.');
    }
    rows[0][0] = b'Q';
    rows
}
