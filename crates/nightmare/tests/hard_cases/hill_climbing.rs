//! Hill-climbing towards mazes with a long way out. That takes many searches, so this file has a
//! quick one of its own, in which a set of cells is one word.

use crate::model::{EXIT, FLOOR, RESET, Rows, START, WALL, find};
use fastrand::Rng;
use grid_core::Bitboard;

#[derive(Clone, Copy)]
struct Maze {
    start: u64,
    open: u64,
    resets: u64,
}

/// `rows` after many small changes, none of which shortened its longest walk. The exit is at the
/// end of that walk, or one step further, where the fuse has just run out.
pub fn lengthened(rng: &mut Rng, mut rows: Rows) -> Rows {
    let bit = |(row, col): (usize, usize)| 1_u64 << (8 * row + col);
    let width = rows[0].len();
    let cells: Vec<_> =
        (0..rows.len() * width).map(|index| (index / width, index % width)).collect();
    let all = |has: fn(u8) -> bool| -> u64 {
        cells.iter().filter(|&&(row, col)| has(rows[row][col])).map(|&cell| bit(cell)).sum()
    };
    let start = bit(find(&rows, START).expect("a start"));
    let mut maze =
        Maze { start, open: all(|cell| cell != WALL), resets: all(|cell| cell == RESET) };
    let mut walk = maze.longest_walk();
    for _ in 0..1 << rng.u8(4..=9) {
        let cell = bit(cells[rng.usize(..cells.len())]) & !start;
        let (open, resets) = [(0, 0), (cell, 0), (cell, 0), (cell, cell)][rng.usize(..4)];
        let changed =
            Maze { start, open: maze.open & !cell | open, resets: maze.resets & !cell | resets };
        let changed_walk = changed.longest_walk();
        if changed_walk.minutes >= walk.minutes {
            maze = changed;
            walk = changed_walk;
        }
    }
    let beyond = beside(walk.ends) & !walk.reached & all(|_| true);
    let exits =
        if beyond != 0 && (rng.u8(..5) == 0 || walk.minutes == 0) { beyond } else { walk.ends };
    let exit = 1 << exits.trailing_zeros();
    let kinds = [(start, START), (exit, EXIT), (maze.resets, RESET), (maze.open, FLOOR)];
    for (row, col) in cells {
        let kind = kinds.iter().find(|(set, _)| set & bit((row, col)) != 0);
        rows[row][col] = kind.map_or(WALL, |&(_, digit)| digit);
    }
    rows
}

/// The longest of a maze's quickest walks, and all the cells that can be reached alive.
struct Walk {
    minutes: u32,
    /// The cells that are first reached after that many minutes.
    ends: u64,
    reached: u64,
}

impl Maze {
    fn longest_walk(self) -> Walk {
        let mut walk = Walk { minutes: 0, ends: self.start, reached: self.start };
        // These are the cells reached so far with at least 6, 5, … 2 minutes left.
        let mut with_fuse = [self.start; 5];
        for minutes in 1.. {
            let next = with_fuse.map(|cells| beside(cells) & self.open);
            let full = with_fuse[0] | next[4] & self.resets;
            let later = std::array::from_fn(|spent| match spent {
                0 => full,
                _ => full | with_fuse[spent] | next[spent - 1],
            });
            let ends = next[4] & !walk.reached;
            if ends != 0 {
                walk = Walk { minutes, ends, reached: walk.reached | ends };
            }
            if std::mem::replace(&mut with_fuse, later) == later {
                break;
            }
        }
        walk
    }
}

/// The cells that are one step from any of `cells`.
fn beside(cells: u64) -> u64 {
    Bitboard(cells).orthogonal_step().0
}
