//! A value for each slot of a space, at a cost that follows what a search visits.

use crate::hash::QuickHash;
use std::collections::HashMap;

/// A table is an array once it has a value for one slot in this many, and a hash map until then.
const SPARSE: usize = 256;
/// An array of up to this many slots is quicker to fill than a hash map is to start.
const SMALL: usize = 1 << 13;

pub(super) struct Table<T> {
    array: Vec<T>,
    /// The slots in use and their values, while the array is empty.
    sparse: Option<HashMap<usize, T, QuickHash>>,
    /// The array grows past this many as later slots come.
    slots: usize,
    blank: T,
    /// The one value of a table that forgets.
    scratch: Option<T>,
}

impl<T: Copy> Table<T> {
    pub fn new(slots: usize, blank: T) -> Self {
        let array = vec![blank; if slots <= SMALL { slots } else { 0 }];
        Self { array, sparse: None, slots, blank, scratch: None }
    }

    /// From now on, every value is blank each time that it is asked for.
    pub fn forget(&mut self) {
        *self = Self { scratch: Some(self.blank), ..Self::new(0, self.blank) };
    }

    #[inline]
    pub fn get(&self, slot: usize) -> T {
        self.peek(slot).unwrap_or_else(|| self.in_the_map(slot))
    }

    #[cold]
    fn in_the_map(&self, slot: usize) -> T {
        *self.sparse.as_ref().and_then(|map| map.get(&slot)).unwrap_or(&self.blank)
    }

    /// The value, if the array has it.
    #[inline]
    pub fn peek(&self, slot: usize) -> Option<T> {
        self.array.get(slot).copied()
    }

    #[inline]
    pub fn in_the_array(&mut self, slot: usize) -> Option<&mut T> {
        self.array.get_mut(slot)
    }

    #[inline]
    pub fn at(&mut self, slot: usize) -> &mut T {
        if slot < self.array.len() { &mut self.array[slot] } else { self.beyond_the_array(slot) }
    }

    #[cold]
    fn beyond_the_array(&mut self, slot: usize) -> &mut T {
        if self.scratch.is_some() {
            return self.scratch.insert(self.blank);
        } else if self.slots <= SMALL {
            self.array.resize(2 * slot + 2048 / std::mem::size_of::<T>(), self.blank);
        } else if self.sparse.as_ref().is_some_and(|map| map.len() > self.slots / SPARSE) {
            self.array = vec![self.blank; self.slots];
            for (slot, value) in self.sparse.take().into_iter().flatten() {
                self.array[slot] = value;
            }
        } else {
            let map = self.sparse.get_or_insert_with(|| {
                HashMap::with_capacity_and_hasher(200, QuickHash::default())
            });
            return map.entry(slot).or_insert(self.blank);
        }
        &mut self.array[slot]
    }
}
