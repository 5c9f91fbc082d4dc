//! What a bundle has in place of `bitvec`: a `BitVec<u64, Lsb0>` with a few operations.

pub mod prelude {
    pub use super::order::Lsb0;
    pub use super::vec::BitVec;
}

pub mod order {
    #[derive(Clone, Debug, Default)]
    pub struct Lsb0;
}

pub mod vec {
    use super::order::Lsb0;

    #[derive(Debug, Default)]
    pub struct BitVec<T = u64, O = Lsb0> {
        words: Vec<T>,
        length: usize,
        _order: O,
    }

    impl BitVec<u64, Lsb0> {
        pub fn from_vec(words: Vec<u64>) -> Self {
            Self { length: words.len() * 64, words, _order: Lsb0 }
        }

        pub fn repeat(bit: bool, length: usize) -> Self {
            let words = vec![if bit { !0 } else { 0 }; (length + 63) / 64];
            Self { words, length, _order: Lsb0 }
        }

        pub fn len(&self) -> usize {
            self.length
        }

        pub fn resize(&mut self, length: usize, bit: bool) {
            let old = std::mem::replace(&mut self.length, length);
            self.words.resize((length + 63) / 64, 0);
            // As in `bitvec`, only the new bits are written, and not the last word's spare ones.
            for word in (old / 64..self.words.len()).filter(|_| old < length) {
                let (from, to) = (old.saturating_sub(word * 64), (length - word * 64).min(64));
                let new_bits = !0 << from & !0 >> (64 - to);
                self.words[word] = self.words[word] & !new_bits | if bit { new_bits } else { 0 };
            }
        }

        #[inline]
        pub fn set(&mut self, index: usize, bit: bool) {
            self.replace(index, bit);
        }

        #[inline]
        pub fn replace(&mut self, index: usize, bit: bool) -> bool {
            let old = self[index];
            self.words[index / 64] ^= u64::from(old != bit) << (index % 64);
            old
        }

        #[inline]
        pub fn as_raw_slice(&self) -> &[u64] {
            &self.words
        }

        #[inline]
        pub fn as_raw_mut_slice(&mut self) -> &mut [u64] {
            &mut self.words
        }
    }

    impl Clone for BitVec<u64, Lsb0> {
        fn clone(&self) -> Self {
            let mut words = self.words.clone();
            // As in `bitvec`, the copy has zeros in the last word's spare bits.
            if self.length % 64 != 0 {
                words[self.length / 64] &= (1 << (self.length % 64)) - 1;
            }
            Self { words, length: self.length, _order: Lsb0 }
        }
    }

    impl std::ops::Index<usize> for BitVec<u64, Lsb0> {
        type Output = bool;

        #[inline]
        fn index(&self, index: usize) -> &bool {
            assert!(index < self.length, "bit {index} is out of range");
            if self.words[index / 64] >> (index % 64) & 1 == 1 { &true } else { &false }
        }
    }
}
