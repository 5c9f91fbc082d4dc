//! The rules, word for word: a state is where she stands and which pieces she has taken.

use super::{Cell, DIRECTIONS, Rows, find_queen, step};
use std::collections::{BTreeSet, HashSet};

const MOST_STATES: usize = 200_000;
const MOST_MOVES: u64 = 1000;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    pub queen: Cell,
    pub taken: BTreeSet<Cell>,
}

impl State {
    pub fn start(rows: &Rows) -> Self {
        Self { queen: find_queen(rows), taken: BTreeSet::new() }
    }

    /// The states after each legal move.
    pub fn moves(&self, rows: &Rows) -> Vec<Self> {
        let mut states = Vec::new();
        for direction in DIRECTIONS {
            let mut state = self.clone();
            while let Some((row, col)) = step(rows, state.queen, direction) {
                if rows[row][col] == b'W' {
                    break;
                }
                state.queen = (row, col);
                let captures = rows[row][col] == b'B' && state.taken.insert((row, col));
                states.push(state.clone());
                if captures {
                    break;
                }
            }
        }
        states
    }
}

/// Where she can stand after exactly `moves` moves, or `None` if that takes too long to find.
pub fn ends(rows: &Rows, moves: u64) -> Option<BTreeSet<Cell>> {
    (moves <= MOST_MOVES).then(|| ends_by_move(rows).nth(moves as usize))?
}

/// Where she can stand after 0, 1, 2… moves. It ends when there are too many states.
pub fn ends_by_move(rows: &Rows) -> impl Iterator<Item = BTreeSet<Cell>> {
    let mut states = HashSet::from([State::start(rows)]);
    let later = std::iter::from_fn(move || {
        for state in std::mem::take(&mut states) {
            states.extend(state.moves(rows));
            if states.len() > MOST_STATES {
                return None;
            }
        }
        Some(states.iter().map(|state| state.queen).collect())
    });
    std::iter::once(BTreeSet::from([find_queen(rows)])).chain(later)
}
