//! The record of a search's visits, from which paths are traced.

use super::queue::Entry;
use super::slot_table::SlotTable;
use super::{Path, Space};

/// Every visit in order, with the visit that led to it. Visits are numbered from 1.
pub(super) struct Trail<S> {
    records: Vec<Record>,
    /// The high half of each visit's slot. It ends at the last one that is not 0, so in a space of
    /// up to 2³² slots it stays empty.
    high_halves: Vec<u32>,
    /// The state of each visit. A dense space needs only its samples, which
    /// [`Dense`](super::Dense) explains.
    kept: Vec<S>,
    /// For each sample its place in `kept`, counted from 1.
    place_of_sample: SlotTable<u32>,
    sample_count: usize,
}

struct Record {
    parent: u32,
    /// The low half of the slot.
    slot: u32,
}

impl<S: Clone> Trail<S> {
    pub fn new(space: &impl Space<State = S>) -> Self {
        let sample_count = space.as_dense().map_or(0, |dense| dense.sample_count());
        Self {
            records: Vec::new(),
            high_halves: Vec::new(),
            kept: Vec::new(),
            place_of_sample: SlotTable::new(sample_count),
            sample_count,
        }
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// The number that the next visit gets.
    #[inline]
    pub fn next_visit(&self) -> u32 {
        u32::try_from(self.len() + 1).expect("there are too many states")
    }

    #[inline]
    pub fn push<C>(&mut self, space: &impl Space<State = S>, entry: Entry<S, C>) {
        let high_half = (entry.slot as u64 >> 32) as u32;
        if high_half != 0 {
            self.push_high_half(high_half);
        }
        self.records.push(Record { parent: entry.parent, slot: entry.slot as u32 });
        if let Some(dense) = space.as_dense() {
            if self.kept.len() == self.sample_count {
                return;
            }
            let place = self.place_of_sample.get_mut(dense.sample_number(entry.slot));
            if *place > 0 {
                return;
            }
            *place = self.kept.len() as u32 + 1;
        }
        self.kept.push(entry.state);
    }

    #[cold]
    fn push_high_half(&mut self, high_half: u32) {
        self.high_halves.resize(self.len(), 0);
        self.high_halves.push(high_half);
    }

    #[inline]
    pub fn slot(&self, visit: usize) -> usize {
        let high_half = self.high_halves.get(visit - 1).copied().unwrap_or(0);
        (u64::from(high_half) << 32 | u64::from(self.records[visit - 1].slot)) as usize
    }

    pub fn state(&self, space: &impl Space<State = S>, visit: usize) -> S {
        let Some(dense) = space.as_dense() else { return self.kept[visit - 1].clone() };
        let slot = self.slot(visit);
        let place = self.place_of_sample.get(dense.sample_number(slot));
        dense.state_like(&self.kept[place as usize - 1], slot)
    }

    /// The path that ends with `visit`.
    pub fn path<C>(&self, space: &impl Space<State = S>, mut visit: usize, cost: C) -> Path<S, C> {
        let mut states = Vec::new();
        while visit > 0 {
            states.push(self.state(space, visit));
            visit = self.records[visit - 1].parent as usize;
        }
        states.reverse();
        Path { states, cost }
    }
}
