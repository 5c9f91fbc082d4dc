//! A hash set that numbers its items from 0, in the order in which they come.

use crate::hash::QuickHash;
use std::hash::{BuildHasher, Hash};

#[derive(Clone, Debug)]
pub(crate) struct Numbering<T> {
    pub items: Vec<T>,
    /// Kept so that no item is hashed twice.
    hashes: Vec<u32>,
    /// Open addressing. The length is a power of two, and a bucket's bits below that hold an item's
    /// number plus 1. Its higher bits are those of the hash, so few items are compared in vain.
    buckets: Vec<u32>,
    hasher: QuickHash,
}

impl<T> Numbering<T> {
    pub fn new() -> Self {
        let hasher = QuickHash::default();
        Self { items: Vec::new(), hashes: Vec::new(), buckets: vec![0; 64], hasher }
    }

    /// The number of the item with `hash` for which `is_it` holds, or else the bucket for it.
    #[inline]
    fn probe(&self, hash: u32, is_it: impl Fn(&T) -> bool) -> Result<usize, usize> {
        let low_bits = self.buckets.len() - 1;
        let mut at = hash as usize & low_bits;
        while self.buckets[at] != 0 {
            let number = (self.buckets[at] as usize & low_bits) - 1;
            if (self.buckets[at] ^ hash) as usize <= low_bits && is_it(&self.items[number]) {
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

    /// The number of `item`, which is the next one if it is new.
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
    #[allow(clippy::manual_hash_one)] // Rust 1.70 lacks it.
    fn hash_of(&self, item: &T) -> u32 {
        let mut hasher = self.hasher.build_hasher();
        item.hash(&mut hasher);
        std::hash::Hasher::finish(&hasher) as u32
    }
}
