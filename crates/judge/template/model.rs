//! The puzzle as the tests and `just stress` know it. Nothing here may use the solver.

use proptest::prelude::*;

/// Valid inputs, from tiny ones at a `size` of 1 to the judge's largest at 100.
pub fn inputs_of_size(size: usize) -> impl Strategy<Value = String> {
    // Most stay small, where a run is quick and a mistake is easy to see.
    let most = if size <= 90 { 1 + size / 4 } else { 3 * (size - 87).pow(2) };
    let shapes = if size == 100 { (1000..=1000, 1000..=1000) } else { (1..=most, 2..=most + 4) };
    shapes.prop_flat_map(|(rows, cols)| {
        let walls = prop::collection::vec(0..3_u8, rows * cols);
        (walls, 1..rows * cols).prop_map(move |(walls, target)| {
            let mut cells: Vec<u8> = walls.iter().map(|&roll| b"..#"[usize::from(roll)]).collect();
            cells[0] = b'S';
            cells[target] = b'T';
            let lines: Vec<_> = cells.chunks(cols).map(String::from_utf8_lossy).collect();
            format!("{rows} {cols}\n{}\n", lines.join("\n"))
        })
    })
}

/// Small inputs, for the tests.
#[allow(dead_code, reason = "the stress example chooses its own sizes")]
pub fn inputs() -> impl Strategy<Value = String> {
    inputs_of_size(20)
}

/// The right output, the slow and obvious way: spread from `S`, a ring of cells at a time.
pub fn reference(input: &str) -> String {
    let mut maze: Vec<Vec<u8>> = input.lines().skip(1).map(Vec::from).collect();
    let start = maze.concat().iter().position(|&cell| cell == b'S').expect("a start");
    let mut ring = vec![(start / maze[0].len(), start % maze[0].len())];
    let mut steps = 0;
    while !ring.is_empty() {
        for (row, col) in std::mem::take(&mut ring) {
            match maze.get_mut(row).and_then(|cells| cells.get_mut(col)) {
                Some(b'T') => return format!("{steps}\n"),
                Some(b'#') | None => continue,
                Some(cell) => *cell = b'#',
            }
            ring.extend([(row.wrapping_sub(1), col), (row + 1, col)]);
            ring.extend([(row, col.wrapping_sub(1)), (row, col + 1)]);
        }
        steps += 1;
    }
    "-1\n".to_owned()
}
