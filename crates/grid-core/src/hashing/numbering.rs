//! A hash set that numbers its items from 0, in the order in which they come.
//!
//! A search mostly meets states that it added a moment ago. Here those lie together at the end of
//! one vector, where they are still cached. With `std`'s map, which scatters them, a `Hashed`
//! search takes about 50% longer.

use crate::hashing::QuickHash;
use std::hash::{BuildHasher, Hash};

#[derive(Clone, Debug)]
pub(crate) struct Numbering<T> {
    pub items: Vec<T>,
    /// Each item's hash, kept so that growing the table need not hash the items again.
    hashes: Vec<u32>,
    /// A table with linear probing, whose length is a power of two. An empty bucket is 0. Otherwise
    /// its low bits hold an item's number plus 1, and its remaining high bits are copied from the
    /// item's hash, so that most other items are ruled out without a comparison.
    buckets: Vec<u32>,
    hasher: QuickHash,
}

impl<T> Numbering<T> {
    pub fn new() -> Self {
        let hasher = QuickHash::default();
        Self { items: Vec::new(), hashes: Vec::new(), buckets: vec![0; 64], hasher }
    }

    /// The number of the item with this `hash` for which `is_wanted` holds. If there is none, `Err`
    /// holds the index of the empty bucket where it would go.
    #[inline]
    fn probe(&self, hash: u32, is_wanted: impl Fn(&T) -> bool) -> Result<usize, usize> {
        let low_bits = self.buckets.len() - 1;
        let mut at = hash as usize & low_bits;
        while self.buckets[at] != 0 {
            let number = (self.buckets[at] as usize & low_bits) - 1;
            if (self.buckets[at] ^ hash) as usize <= low_bits && is_wanted(&self.items[number]) {
                return Ok(number);
            }
            at = (at + 1) & low_bits;
        }
        Err(at)
    }

    #[inline]
    fn fill(&mut self, at: usize, number: usize) {
        let low_bits = (self.buckets.len() - 1) as u32;
        self.buckets[at] = self.hashes[number] & !low_bits | (number as u32 + 1);
    }

    #[cold]
    fn grow(&mut self) {
        assert!(self.items.len() < 1 << 31, "there are too many states");
        self.buckets = vec![0; 2 * self.buckets.len()];
        for number in 0..self.items.len() {
            if let Err(at) = self.probe(self.hashes[number], |_| false) {
                self.fill(at, number);
            }
        }
    }
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    pub fn find(&self, item: &T) -> Option<usize> {
        self.probe(self.hash_of(item), |known| known == item).ok()
    }

    /// The number of `item`. A new item is added, and gets the next number.
    #[inline]
    pub fn enter(&mut self, item: &T) -> usize {
        if 2 * self.items.len() >= self.buckets.len() {
            self.grow();
        }
        let hash = self.hash_of(item);
        self.probe(hash, |known| known == item).unwrap_or_else(|at| {
            let number = self.items.len();
            self.items.push(item.clone());
            self.hashes.push(hash);
            self.fill(at, number);
            number
        })
    }

    #[inline]
    #[allow(clippy::manual_hash_one)] // Rust 1.70 has no `hash_one`.
    fn hash_of(&self, item: &T) -> u32 {
        let mut hasher = self.hasher.build_hasher();
        item.hash(&mut hasher);
        std::hash::Hasher::finish(&hasher) as u32
    }
}
