//! Finding where a simulation starts to repeat.

use crate::hashing::Numbering;
use std::hash::Hash;

/// The states of a simulation up to its first repetition. From those it gives the state after any
/// number of steps.
///
/// ```
/// use grid_core::Cycle;
/// // 1, 2, then 4, 8, 16, 12 for ever.
/// let doubling = Cycle::find(1, |&n| n * 2 % 20);
/// assert_eq!((doubling.start(), doubling.length()), (2, 4));
/// assert_eq!(*doubling.after(1_000_000_000), 16);
/// ```
#[derive(Clone, Debug)]
pub struct Cycle<S> {
    states: Vec<S>,
    start: usize,
}

impl<S: Clone + Eq + Hash> Cycle<S> {
    /// Applies `step` again and again, starting from `first`, until a state comes a second time. If
    /// none ever does, it runs out of memory.
    ///
    /// # Panics
    /// If 2³¹ states come without a repetition.
    ///
    /// # Cost
    /// It makes, hashes and keeps each of the [`start`](Self::start) + [`length`](Self::length)
    /// states once. The other calls take constant time.
    pub fn find(first: S, mut step: impl FnMut(&S) -> S) -> Self {
        let mut seen = Numbering::new();
        let mut state = first;
        loop {
            let count = seen.items.len();
            let start = seen.enter(&state);
            if start < count {
                return Self { states: seen.items, start };
            }
            state = step(&state);
        }
    }

    /// The number of steps before the cycle begins.
    pub fn start(&self) -> usize {
        self.start
    }

    /// The number of steps in one round of the cycle.
    pub fn length(&self) -> usize {
        self.states.len() - self.start
    }

    /// The state after that many `steps`.
    pub fn after(&self, steps: u64) -> &S {
        match steps.checked_sub(self.start as u64) {
            Some(rest) => &self.states[self.start + (rest % self.length() as u64) as usize],
            None => &self.states[steps as usize],
        }
    }
}
