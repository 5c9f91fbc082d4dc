//! A priority queue for ranks that never fall.

/// An item lies in the bucket of the highest bit in which its rank differs from the last one
/// taken. It only ever moves to lower buckets, and is never compared with another.
pub(super) struct RadixHeap<T> {
    last: u64,
    buckets: [Vec<(u64, T)>; 65],
}

impl<T> RadixHeap<T> {
    pub fn new() -> Self {
        Self { last: 0, buckets: std::array::from_fn(|_| Vec::new()) }
    }

    /// A rank below the last one taken counts as equal to it.
    #[inline]
    pub fn push(&mut self, rank: u64, item: T) {
        let rank = rank.max(self.last);
        self.buckets[64 - (rank ^ self.last).leading_zeros() as usize].push((rank, item));
    }

    /// Of the items of least rank, the latest, which keeps A* heading for its goal.
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        if self.buckets[0].is_empty() {
            self.spread_lowest()?;
        }
        self.buckets[0].pop().map(|(_, item)| item)
    }

    fn spread_lowest(&mut self) -> Option<()> {
        let lowest = self.buckets.iter().position(|bucket| !bucket.is_empty())?;
        let mut items = std::mem::take(&mut self.buckets[lowest]);
        self.last = items.iter().map(|&(rank, _)| rank).min()?;
        for (rank, item) in items.drain(..) {
            self.push(rank, item);
        }
        self.buckets[lowest] = items;
        Some(())
    }
}
