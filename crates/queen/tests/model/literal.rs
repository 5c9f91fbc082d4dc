//! The rules, word for word: a state is where she stands and which pieces she has taken.

use super::{Cell, DIRECTIONS, Rows, find_queen, step};
use std::collections::BTreeSet;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pub queen: Cell,
    /// These are kept sorted, so that equal states compare equal.
    pub taken: Vec<Cell>,
}

impl State {
    pub fn start(rows: &Rows) -> Self {
        Self { queen: find_queen(rows), taken: Vec::new() }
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
                if let (b'B', Err(place)) = (rows[row][col], state.taken.binary_search(&(row, col)))
                {
                    state.taken.insert(place, (row, col));
                    states.push(state);
                    break;
                }
                states.push(state.clone());
            }
        }
        states
    }
}

/// Where she can stand after exactly `moves` moves.
pub fn ends(rows: &Rows, moves: u64) -> BTreeSet<Cell> {
    ends_by_move(rows).nth(moves as usize).expect("the moves never end")
}

/// Where she can stand after 0, 1, 2… moves.
pub fn ends_by_move(rows: &Rows) -> impl Iterator<Item = BTreeSet<Cell>> {
    let mut states = BTreeSet::from([State::start(rows)]);
    let later = std::iter::repeat_with(move || {
        states = states.iter().flat_map(|state| state.moves(rows)).collect();
        states.iter().map(|state| state.queen).collect()
    });
    std::iter::once(BTreeSet::from([find_queen(rows)])).chain(later)
}
