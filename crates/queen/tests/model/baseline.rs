//! The same recurrence as the solver's, a cell at a time from the frontier and with no shortcuts.
//! The tests compare the solver with it on boards that are too large for the literal rules, and
//! `just bench` times the solver against it.

use super::{Cell, DIRECTIONS, Rows, find_queen};

pub fn count(rows: &Rows, moves: u64) -> usize {
    search(rows, moves).iter().filter(|&&reached| reached).count()
}

pub fn ends(rows: &Rows, moves: u64) -> Vec<Cell> {
    let width = rows[0].len() + 2;
    let reached = search(rows, moves).into_iter().enumerate().filter(|&(_, reached)| reached);
    reached.map(|(index, _)| (index / width - 1, index % width - 1)).collect()
}

/// Whether she can end on each cell, row by row, of the board with a border of white pieces added.
fn search(rows: &Rows, moves: u64) -> Vec<bool> {
    let width = rows[0].len() + 2;
    let mut board = vec![b'W'; width * (rows.len() + 2)];
    for (row, cells) in rows.iter().enumerate() {
        board[(row + 1) * width + 1..][..cells.len()].copy_from_slice(cells);
    }
    let steps = DIRECTIONS.map(|(down, right)| down * width as isize + right);
    let (row, col) = find_queen(rows);
    let start = (row + 1) * width + col + 1;

    let (mut now, mut next) = (vec![false; board.len()], vec![false; board.len()]);
    now[start] =
        moves == 0 || steps.iter().any(|&step| board[start.wrapping_add_signed(step)] != b'W');
    // These are the cells that the move before last, the last move and this move newly reached.
    let (mut older, mut newest, mut fresh) = (Vec::new(), vec![start], Vec::new());
    let mut made = 0;
    while made < moves && !(newest.is_empty() && older.is_empty()) {
        let mut slide = |mut cell: usize, step: isize| loop {
            cell = cell.wrapping_add_signed(step);
            if board[cell] == b'W' {
                break;
            }
            if !next[cell] {
                next[cell] = true;
                fresh.push(cell);
            }
            if board[cell] == b'B' || now[cell] {
                break;
            }
        };
        for &cell in &newest {
            steps.iter().for_each(|&step| slide(cell, step));
        }
        for &cell in older.iter().filter(|&&cell: &&usize| board[cell] == b'B') {
            let has_room = |step: &&isize| board[cell.wrapping_add_signed(-**step)] != b'W';
            steps.iter().filter(has_room).for_each(|&step| slide(cell, step));
        }
        older.clear();
        (older, newest, fresh) = (newest, fresh, older);
        (now, next) = (next, now);
        made += 1;
    }
    if made % 2 == moves % 2 { now } else { next }
}
