//! Tables with a value for each slot (state index) of a space. Their memory grows with the number
//! of states that a search visits, and not with the size of the space.

use crate::hashing::QuickHash;
use std::collections::HashMap;
use std::mem::size_of;

/// A table of up to this many slots starts as an array, which is quicker to clear than a hash map is
/// to set up.
const TINY_TABLE: usize = 1 << 13;
/// An array of up to this many bytes fits within any judge's memory limit. A table this small
/// therefore turns into an array as soon as that saves time, which is when zeroing the array would
/// take about as long as the insertions into the map have taken so far.
const SMALL_ARRAY_BYTES: usize = 32 << 20;
const BYTES_CLEARED_PER_ENTRY: usize = 1024;
/// A larger table waits until the array takes at most this many bytes for each entry of a full map.
/// That is about three times the map's size, so visiting twice as many states takes at most three
/// times the memory.
const BYTES_PER_ENTRY: usize = 64;

/// A table that starts as a hash map, and turns into an array once enough slots are in use.
///
/// Every value starts as zero. The system hands out zeroed memory only as it is touched, so a new
/// array needs no filling, and the parts that a search never reaches cost nothing.
pub(super) struct SlotTable<T> {
    array: Vec<T>,
    /// The slots in use and their values, while the array is empty.
    map: Option<HashMap<usize, T, QuickHash>>,
    /// How many slots the space had at the start. A space such as `Hashed` adds slots during the
    /// search, and the array grows with it.
    slots: usize,
    /// After `forget`, `get_mut` resets this one value to zero and returns it for every slot.
    scratch: Option<T>,
}

impl<T: Copy + Default> SlotTable<T> {
    pub fn new(slots: usize) -> Self {
        let length = if slots <= TINY_TABLE { slots } else { 0 };
        Self { array: vec![T::default(); length], map: None, slots, scratch: None }
    }

    /// Makes the table discard all writes, so that from now on every slot reads as zero.
    pub fn forget(&mut self) {
        *self = Self { scratch: Some(T::default()), ..Self::new(0) };
    }

    #[inline]
    pub fn forgets(&self) -> bool {
        self.scratch.is_some()
    }

    #[inline]
    pub fn get(&self, slot: usize) -> T {
        self.array.get(slot).copied().unwrap_or_else(|| self.get_from_map(slot))
    }

    #[inline]
    pub fn get_mut(&mut self, slot: usize) -> &mut T {
        if slot < self.array.len() { &mut self.array[slot] } else { self.make_room(slot) }
    }

    /// The slot's value if it is in the array. This fast path never looks in the hash map.
    #[inline]
    pub fn in_array(&mut self, slot: usize) -> Option<&mut T> {
        self.array.get_mut(slot)
    }

    /// The slots with their values, in no fixed order. Those that are left out are zero.
    pub fn entries(&self) -> impl Iterator<Item = (usize, T)> + '_ {
        let mapped = self.map.iter().flatten().map(|(&slot, &value)| (slot, value));
        self.array.iter().copied().enumerate().chain(mapped)
    }

    /// Whether the table should turn into an array, now that this many slots are in use.
    fn is_array_due(&self, entries: usize) -> bool {
        let bytes = self.slots.saturating_mul(size_of::<T>());
        let per_entry =
            if bytes <= SMALL_ARRAY_BYTES { BYTES_CLEARED_PER_ENTRY } else { BYTES_PER_ENTRY };
        bytes / per_entry <= entries
    }

    #[cold]
    fn get_from_map(&self, slot: usize) -> T {
        self.map.as_ref().and_then(|map| map.get(&slot)).copied().unwrap_or_default()
    }

    /// The slow path of `get_mut`, for a slot that is not in the array. It grows the array,
    /// switches from the map to an array, or uses the map.
    #[cold]
    fn make_room(&mut self, slot: usize) -> &mut T {
        if self.forgets() {
            return self.scratch.insert(T::default());
        }
        if self.slots <= TINY_TABLE {
            // This space hands out its slots in order, so the array doubles, from two kilobytes on.
            self.array.resize(2 * slot + 2048 / size_of::<T>(), T::default());
            return &mut self.array[slot];
        }
        let full_map = self.map.as_ref().filter(|map| map.len() == map.capacity());
        if full_map.is_some_and(|map| self.is_array_due(map.len())) {
            self.array = vec![T::default(); self.slots];
            for (slot, value) in self.map.take().into_iter().flatten() {
                self.array[slot] = value;
            }
            return &mut self.array[slot];
        }
        let new_map = || HashMap::with_capacity_and_hasher(200, QuickHash::default());
        self.map.get_or_insert_with(new_map).entry(slot).or_default()
    }
}

/// A [`SlotTable`] for values that are written during the search and read only after it, so it
/// needs no hash map. Until an array is worth allocating, it appends each write to a list, which is
/// several times as fast as hashing.
pub(super) struct SlotLog {
    table: SlotTable<u32>,
    listed: Vec<(usize, u32)>,
}

impl SlotLog {
    pub fn new(slots: usize) -> Self {
        Self { table: SlotTable::new(slots), listed: Vec::new() }
    }

    #[inline]
    pub fn set(&mut self, slot: usize, value: u32) {
        match self.table.in_array(slot) {
            Some(stored) => *stored = value,
            None => self.set_without_array(slot, value),
        }
    }

    /// The latest value of `slot`. Finding it may discard that write and all later ones. That does
    /// no harm when a path is traced from its end, since a parent is always written before its
    /// child.
    pub fn rewind_to(&mut self, slot: usize) -> u32 {
        let mut latest_first = std::iter::from_fn(|| self.listed.pop());
        latest_first.find(|entry| entry.0 == slot).map_or(self.table.get(slot), |entry| entry.1)
    }

    pub fn into_table(mut self) -> SlotTable<u32> {
        self.store_listed();
        self.table
    }

    #[cold]
    fn set_without_array(&mut self, slot: usize, value: u32) {
        if self.table.slots <= TINY_TABLE {
            *self.table.get_mut(slot) = value;
            return;
        }
        self.listed.push((slot, value));
        if self.table.is_array_due(self.listed.len()) {
            self.table.array = vec![0; self.table.slots];
            self.store_listed();
        }
    }

    fn store_listed(&mut self) {
        for (slot, value) in std::mem::take(&mut self.listed) {
            *self.table.get_mut(slot) = value;
        }
    }
}
