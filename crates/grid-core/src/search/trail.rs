//! A search's visits in order, at eight bytes each.

use super::queue::Entry;
use super::space::slots;
use super::table::Table;
use super::{Path, Space};

/// Visits count from 1.
pub(super) struct Trail<S> {
    /// Each visit's parent, above `slot_bits` for its slot.
    visits: Vec<u64>,
    slot_bits: u32,
    /// In a dense space its samples, as [`Dense`](super::Dense) explains. Else each visit's state.
    kept: Vec<S>,
    /// Where each sample is in `kept`, from 1.
    samples: Table<u32>,
    sample_count: usize,
}

impl<S: Clone> Trail<S> {
    pub fn new(space: &impl Space<State = S>) -> Self {
        let slot_bits = (slots(space) | 1 << 31).ilog2().min(62) + 1;
        let sample_count = space.as_dense().map_or(0, |dense| dense.sample_count());
        let samples = Table::new(sample_count, 0);
        Self { visits: Vec::new(), slot_bits, kept: Vec::new(), samples, sample_count }
    }

    pub fn len(&self) -> usize {
        self.visits.len()
    }

    /// The number that the next visit gets.
    #[inline]
    pub fn next_visit(&self) -> u32 {
        assert!((self.len() as u64) < u64::MAX >> self.slot_bits, "there are too many states");
        self.len() as u32 + 1
    }

    #[inline]
    pub fn push<C>(&mut self, space: &impl Space<State = S>, entry: Entry<S, C>) {
        self.visits.push(u64::from(entry.parent) << self.slot_bits | entry.slot as u64);
        if let Some(dense) = space.as_dense() {
            if self.kept.len() == self.sample_count {
                return;
            }
            let sample = self.samples.at(dense.sample_number(entry.slot));
            if *sample > 0 {
                return;
            }
            *sample = self.kept.len() as u32 + 1;
        }
        self.kept.push(entry.state);
    }

    #[inline]
    pub fn slot(&self, visit: usize) -> usize {
        (self.visits[visit - 1] & !(u64::MAX << self.slot_bits)) as usize
    }

    pub fn state(&self, space: &impl Space<State = S>, visit: usize) -> S {
        let Some(dense) = space.as_dense() else { return self.kept[visit - 1].clone() };
        let slot = self.slot(visit);
        let sample = self.samples.get(dense.sample_number(slot));
        dense.state_like(&self.kept[sample as usize - 1], slot)
    }

    pub fn path<C>(&self, space: &impl Space<State = S>, mut visit: usize, cost: C) -> Path<S, C> {
        let mut states = Vec::new();
        while visit > 0 {
            states.push(self.state(space, visit));
            visit = (self.visits[visit - 1] >> self.slot_bits) as usize;
        }
        states.reverse();
        Path { states, cost }
    }
}
