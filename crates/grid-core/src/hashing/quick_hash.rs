//! A quick hash with a random seed.

use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hasher};

/// A hasher that mixes in each word with one 128-bit multiplication. Both factors depend on a random
/// seed, so no input can be prepared in advance to cause collisions.
#[derive(Clone, Copy, Debug)]
pub struct QuickHash {
    hash: u64,
    secret: u64,
}

impl Default for QuickHash {
    fn default() -> Self {
        let random = || RandomState::new().build_hasher().finish();
        Self { hash: random(), secret: random() | 1 }
    }
}

impl BuildHasher for QuickHash {
    type Hasher = Self;

    #[inline]
    fn build_hasher(&self) -> Self {
        *self
    }
}

impl Hasher for QuickHash {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.hash ^ word) * u128::from(self.secret);
        self.hash = product as u64 ^ (product >> 64) as u64;
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let words = bytes.chunks_exact(8);
        let rest = words.remainder();
        for word in words {
            self.write_u64(u64::from_le_bytes(word.try_into().expect("eight bytes")));
        }
        if !rest.is_empty() {
            self.write_u64(rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    /// An unlucky `secret` leaves the hashes in clusters. One more round, with a fixed factor that
    /// is known to mix well, spreads them out.
    #[inline]
    fn finish(&self) -> u64 {
        let mut last = Self { hash: self.hash, secret: 0x9e37_79b9_7f4a_7c15 };
        last.write_u64(0);
        last.hash
    }
}
