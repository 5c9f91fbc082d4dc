//! The plain search over (cell, fuse) that `just bench` compares with. It trusts its input.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};

const FUSE: usize = 6;

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let mut numbers =
        text.split_ascii_whitespace().map(|word| word.parse::<usize>().expect("a number"));
    let mut next = || numbers.next().expect("more input");
    let mut output = BufWriter::new(io::stdout().lock());
    for _ in 0..next() {
        // A border of walls spares the search all tests for the edge.
        let (rows, width) = (next(), next() + 2);
        let mut cells = vec![0; (rows + 2) * width];
        for row in cells.chunks_mut(width).skip(1).take(rows) {
            row[1..width - 1].fill_with(|| next() as u8);
        }
        writeln!(output, "{}", escape(&cells, width).unwrap_or(-1))?;
    }
    output.flush()
}

fn escape(cells: &[u8], width: usize) -> Option<i64> {
    let start = cells.iter().position(|&cell| cell == 2)?;
    let mut seen = vec![[false; FUSE + 1]; cells.len()];
    let mut queue = VecDeque::from([(start, FUSE, 0)]);
    while let Some((cell, fuse, minutes)) = queue.pop_front() {
        if cells[cell] == 3 {
            return Some(minutes);
        }
        for to in [cell - width, cell + width, cell - 1, cell + 1] {
            let left = if cells[to] == 4 { FUSE } else { fuse - 1 };
            if fuse > 1 && cells[to] != 0 && !seen[to][left] {
                seen[to][left] = true;
                queue.push_back((to, left, minutes + 1));
            }
        }
    }
    None
}
