//! Search in which a move is free or costs 1.

use super::{Entry, Queue, Search, Space, entry_of};
use std::collections::VecDeque;

/// 0-1 search: each move costs 0 or 1. Time is O(states + moves), and a dense space takes one byte
/// a state.
///
/// ```
/// use grid_core::{Grid, ORTHOGONAL, search::zero_one};
/// let map: Grid<char> = "S##.
///                        .#.E".parse()?;
/// let digging = zero_one(map.bounds(), map.find_all(&'S'), |&pos, next| {
///     for to in map.neighbours(pos, &ORTHOGONAL) {
///         next.push(to, usize::from(map[to] == '#'));
///     }
/// });
/// assert_eq!(digging.cost_to(|&pos| map[pos] == 'E'), Some(1));
/// # Ok::<(), grid_core::ParseError>(())
/// ```
pub fn zero_one<Sp: Space, F: FnMut(&Sp::State, &mut ZeroOneMoves<Sp>)>(
    space: Sp,
    starts: impl IntoIterator<Item = Sp::State>,
    successors: F,
) -> Search<ZeroOneMoves<Sp>, F> {
    let settled = vec![false; space.slots()];
    let mut moves = ZeroOneMoves { space, settled, waiting: VecDeque::new(), cost: 0, parent: 0 };
    moves.extend(starts.into_iter().map(|start| (start, 0)));
    Search::new(moves, successors)
}

/// Where the closure of [`zero_one`] pushes successors.
pub struct ZeroOneMoves<Sp: Space> {
    space: Sp,
    settled: Vec<bool>,
    waiting: VecDeque<Entry<Sp::State, usize>>,
    cost: usize,
    parent: usize,
}

impl<Sp: Space> ZeroOneMoves<Sp> {
    /// Offers a state one move on. Panics unless the move's `cost` is 0 or 1.
    #[inline(always)]
    #[track_caller]
    pub fn push(&mut self, state: Sp::State, cost: usize) {
        assert!(cost <= 1, "a move of a 0-1 search costs {cost}");
        if self.settled(&state).is_none_or(|settled| !*settled) {
            let entry = Entry { state, cost: self.cost + cost, parent: self.parent };
            if cost == 0 { self.waiting.push_front(entry) } else { self.waiting.push_back(entry) }
        }
    }

    /// [`push`](Self::push) for each state and cost of `moves`.
    #[inline(always)]
    pub fn extend(&mut self, moves: impl IntoIterator<Item = (Sp::State, usize)>) {
        moves.into_iter().for_each(|(state, cost)| self.push(state, cost));
    }

    /// The cost of the state whose successors are being pushed.
    pub fn cost(&self) -> usize {
        self.cost
    }

    #[inline]
    fn settled(&mut self, state: &Sp::State) -> Option<&mut bool> {
        entry_of(&mut self.space, state, &mut self.settled, false)
    }
}

impl<Sp: Space> Queue for ZeroOneMoves<Sp> {
    type State = Sp::State;
    type Space = Sp;
    type Cost = usize;

    #[inline(always)]
    fn pop_entry(&mut self, number: usize) -> Option<Entry<Sp::State, usize>> {
        loop {
            let entry = self.waiting.pop_front()?;
            if self.settled(&entry.state).is_none_or(|settled| !std::mem::replace(settled, true)) {
                (self.cost, self.parent) = (entry.cost, number);
                return Some(entry);
            }
        }
    }

    fn into_space(self) -> Sp {
        self.space
    }
}
