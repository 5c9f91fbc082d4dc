//! The puzzle as the tests and `just stress` know it. Nothing here may use the solver.

use proptest::prelude::*;

/// Small valid inputs. Earlier choices and lower numbers are what a failure shrinks towards.
pub fn inputs() -> impl Strategy<Value = String> {
    let cells = prop::collection::vec(prop::sample::select(&b"..#"[..]), 36);
    (1..=6_usize, 2..=6_usize, cells, 0..36_usize).prop_map(|(rows, cols, mut cells, target)| {
        cells[0] = b'S';
        cells[1 + target % (rows * cols - 1)] = b'T';
        let lines: Vec<_> = cells.chunks(cols).take(rows).map(String::from_utf8_lossy).collect();
        format!("{rows} {cols}\n{}\n", lines.join("\n"))
    })
}

/// The right output, the slow and obvious way: spread from `S` until nothing changes.
pub fn reference(input: &str) -> String {
    let maze: Vec<&[u8]> = input.lines().skip(1).map(str::as_bytes).collect();
    let all = (0..maze.len()).flat_map(|row| (0..maze[0].len()).map(move |col| (row, col)));
    let open = all.filter(|&(row, col)| maze[row][col] != b'#');
    let (mut ring, mut rest): (Vec<_>, Vec<_>) = open.partition(|&(r, c)| maze[r][c] == b'S');
    let mut steps = 0;
    while !ring.is_empty() && ring.iter().all(|&(row, col)| maze[row][col] != b'T') {
        let touch =
            |a: (usize, usize), b: (usize, usize)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
        (ring, rest) = rest.iter().partition(|&&a| ring.iter().any(|&b| touch(a, b)));
        steps += 1;
    }
    format!("{}\n", if ring.is_empty() { -1 } else { steps })
}
