//! The problems of `ours`, as a practised contestant solves them with `std` alone.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::str::SplitAsciiWhitespace;

const SIDES: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
const JUMPS: [(isize, isize); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
const UNSEEN: u32 = u32::MAX;

fn header(text: &str) -> (usize, usize, SplitAsciiWhitespace<'_>) {
    let mut words = text.split_ascii_whitespace();
    let [rows, cols] = [(); 2].map(|()| words.next().unwrap().parse().unwrap());
    (rows, cols, words)
}

fn maze(text: &str) -> (usize, usize, Vec<u8>, usize) {
    let (rows, cols, words) = header(text);
    let cells = Vec::from_iter(words.map(str::as_bytes)).concat();
    let start = cells.iter().position(|&cell| cell == b'S').unwrap();
    (rows, cols, cells, start)
}

fn heights(text: &str) -> (usize, usize, Vec<u32>) {
    let (rows, cols, words) = header(text);
    (rows, cols, words.map(|word| word.parse().unwrap()).collect())
}

pub fn route(text: &str) -> String {
    let (rows, cols, cells, start) = maze(text);
    let mut came_by = vec![u8::MAX; rows * cols];
    came_by[start] = 0;
    let mut queue = VecDeque::from([(start / cols, start % cols)]);
    while let Some((row, col)) = queue.pop_front() {
        let mut at = row * cols + col;
        if cells[at] == b'T' {
            let mut letters = Vec::new();
            while at != start {
                let side = usize::from(came_by[at]);
                letters.push(['U', 'D', 'L', 'R'][side]);
                at = at.wrapping_add_signed(-SIDES[side].0 * cols as isize - SIDES[side].1);
            }
            return format!("{}\n{}\n", letters.len(), String::from_iter(letters.iter().rev()));
        }
        for (side, (down, right)) in (0..).zip(SIDES) {
            let (r, c) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            if r < rows && c < cols && cells[r * cols + c] != b'#' && came_by[r * cols + c] > 3 {
                came_by[r * cols + c] = side;
                queue.push_back((r, c));
            }
        }
    }
    "-1\n".into()
}

pub fn knight(text: &str) -> String {
    let (rows, cols, cells, start) = maze(text);
    let mut moves = vec![UNSEEN; rows * cols];
    moves[start] = 0;
    let mut queue = VecDeque::from([(start / cols, start % cols)]);
    while let Some((row, col)) = queue.pop_front() {
        let so_far = moves[row * cols + col];
        if cells[row * cols + col] == b'T' {
            return format!("{so_far}\n");
        }
        for (down, right) in JUMPS {
            let (r, c) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            if r < rows && c < cols && cells[r * cols + c] != b'#' && moves[r * cols + c] == UNSEEN
            {
                moves[r * cols + c] = so_far + 1;
                queue.push_back((r, c));
            }
        }
    }
    "-1\n".into()
}

pub fn walls(text: &str) -> String {
    let (rows, cols, cells, start) = maze(text);
    let mut broken = vec![UNSEEN; rows * cols];
    broken[start] = 0;
    let mut queue = VecDeque::from([(start / cols, start % cols, 0)]);
    while let Some((row, col, so_far)) = queue.pop_front() {
        if cells[row * cols + col] == b'T' {
            return format!("{so_far}\n");
        }
        if so_far > broken[row * cols + col] {
            continue;
        }
        for (down, right) in SIDES {
            let (r, c) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            if r < rows && c < cols {
                let total = so_far + u32::from(cells[r * cols + c] == b'#');
                if total < broken[r * cols + c] {
                    broken[r * cols + c] = total;
                    if total == so_far {
                        queue.push_front((r, c, total));
                    } else {
                        queue.push_back((r, c, total));
                    }
                }
            }
        }
    }
    "-1\n".into()
}

pub fn flood(text: &str) -> String {
    let (rows, cols, heights) = heights(text);
    let mut levels = vec![UNSEEN; rows * cols];
    levels[0] = 0;
    let mut heap = BinaryHeap::from([(Reverse(0), 0_u32, 0_u32)]);
    while let Some((Reverse(level), row, col)) = heap.pop() {
        let (row, col) = (row as usize, col as usize);
        if (row, col) == (rows - 1, cols - 1) {
            return format!("{level}\n");
        }
        if level > levels[row * cols + col] {
            continue;
        }
        for (down, right) in SIDES {
            let (r, c) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            if r < rows && c < cols && level.max(heights[r * cols + c]) < levels[r * cols + c] {
                levels[r * cols + c] = level.max(heights[r * cols + c]);
                heap.push((Reverse(levels[r * cols + c]), r as u32, c as u32));
            }
        }
    }
    "-1\n".into()
}

pub fn pipes(text: &str) -> String {
    let (rows, cols, heights) = heights(text);
    let mut pipes = Vec::new();
    for row in 0..rows {
        for col in 0..cols {
            let at = row * cols + col;
            for (to, is_inside) in [(at + 1, col + 1 < cols), (at + cols, row + 1 < rows)] {
                if is_inside {
                    pipes.push((heights[at].abs_diff(heights[to]), at, to));
                }
            }
        }
    }
    pipes.sort_unstable_by_key(|pipe| pipe.0);
    let mut parents = Vec::from_iter(0..rows * cols);
    let mut sizes = vec![1_u32; rows * cols];
    let mut total = 0;
    for (cost, a, b) in pipes {
        let [a, b] = [a, b].map(|mut at| {
            while parents[at] != at {
                parents[at] = parents[parents[at]];
                at = parents[at];
            }
            at
        });
        if a != b {
            let (large, small) = if sizes[a] < sizes[b] { (b, a) } else { (a, b) };
            parents[small] = large;
            sizes[large] += sizes[small];
            total += u64::from(cost);
        }
    }
    format!("{total}\n")
}
