//! A priority queue for ranks that never fall.

/// Ranks are read as this many digits in base 64.
const LEVELS: usize = 11;

/// An item's level is the highest digit in which its rank differs from the last one taken, and that
/// digit picks its bucket. It only ever moves to lower levels, and is never compared with another.
pub(super) struct RadixHeap<T> {
    last: u64,
    buckets: Vec<Vec<(u64, T)>>,
    /// For each level, a bit for each bucket that holds something.
    occupied: [u64; LEVELS],
}

impl<T> RadixHeap<T> {
    pub fn new() -> Self {
        let buckets = (0..LEVELS * 64).map(|_| Vec::new()).collect();
        Self { last: 0, buckets, occupied: [0; LEVELS] }
    }

    /// A rank below the last one taken counts as equal to it.
    #[inline(always)]
    pub fn push(&mut self, rank: u64, item: T) {
        let rank = rank.max(self.last);
        let level = ((rank ^ self.last) | 1).ilog2() as usize / 6;
        let digit = (rank >> (6 * level)) as usize % 64;
        self.occupied[level] |= 1 << digit;
        self.buckets[level * 64 + digit].push((rank, item));
    }

    /// Of the items of least rank, the latest, which keeps A* heading for its goal.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        if self.occupied[0] == 0 {
            self.spread_lowest()?;
        }
        let digit = self.occupied[0].trailing_zeros();
        let bucket = &mut self.buckets[digit as usize];
        let (rank, item) = bucket.pop()?;
        self.occupied[0] ^= u64::from(bucket.is_empty()) << digit;
        self.last = rank;
        Some(item)
    }

    /// Whether an item has the rank of the last one taken.
    #[inline]
    pub fn has_tie(&self) -> bool {
        self.occupied[0] >> (self.last % 64) & 1 == 1
    }

    fn spread_lowest(&mut self) -> Option<()> {
        let level = self.occupied.iter().position(|&buckets| buckets != 0)?;
        let digit = self.occupied[level].trailing_zeros() as usize;
        self.occupied[level] ^= 1 << digit;
        let mut items = std::mem::take(&mut self.buckets[level * 64 + digit]);
        self.last = items.iter().map(|&(rank, _)| rank).min()?;
        items.drain(..).for_each(|(rank, item)| self.push(rank, item));
        // Where ranks seldom tie, nearly every pop empties a small bucket, which must not cost an
        // allocation. Keeping the large ones too would multiply the memory.
        if items.capacity() <= 256 {
            self.buckets[level * 64 + digit] = items;
        }
        Some(())
    }
}
