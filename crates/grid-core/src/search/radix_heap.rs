//! A priority queue for ranks that never fall.

/// Ranks are read as this many digits in base 64.
const LEVELS: usize = 11;

/// An item's level is the highest digit in which its rank differs from the last one taken, and that
/// digit picks its bucket. It only ever moves to lower levels, and is never compared with another.
pub(super) struct RadixHeap<T> {
    last: u64,
    /// Buckets are linked lists in here, so that all of them take one allocation. Links count from
    /// 1, and 0 ends a list.
    nodes: Vec<Node<T>>,
    /// The first node of each bucket. Higher levels are made when they are needed.
    heads: Vec<u32>,
    free: u32,
    /// For each level, a bit for each bucket that holds something.
    occupied: [u64; LEVELS],
}

struct Node<T> {
    rank: u64,
    next: u32,
    item: Option<T>,
}

impl<T> RadixHeap<T> {
    pub fn new() -> Self {
        let nodes = Vec::with_capacity(4096 / std::mem::size_of::<Node<T>>());
        Self { last: 0, nodes, heads: [0; 128].into(), free: 0, occupied: [0; LEVELS] }
    }

    /// A rank below the last one taken counts as equal to it.
    #[inline(always)]
    pub fn push(&mut self, rank: u64, item: T) {
        if self.free == 0 {
            self.nodes.push(Node { rank, next: 0, item: None });
            self.free = self.nodes.len().try_into().expect("there are too many states");
        }
        let link = self.free;
        let node = &mut self.nodes[link as usize - 1];
        node.rank = rank.max(self.last);
        node.item = Some(item);
        self.free = self.file(link);
    }

    /// Of the items of least rank, the latest, which keeps A* heading for its goal.
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        if self.occupied[0] == 0 {
            self.spread_lowest()?;
        }
        let digit = self.occupied[0].trailing_zeros() as usize;
        let link = self.heads[digit];
        let node = &mut self.nodes[link as usize - 1];
        self.heads[digit] = node.next;
        self.occupied[0] ^= u64::from(node.next == 0) << digit;
        node.next = std::mem::replace(&mut self.free, link);
        self.last = node.rank;
        node.item.take()
    }

    /// Puts a node first in its bucket, and gives the link that it had.
    #[inline]
    fn file(&mut self, link: u32) -> u32 {
        let node = &mut self.nodes[link as usize - 1];
        let level = ((node.rank ^ self.last) | 1).ilog2() as usize / 6;
        let digit = (node.rank >> (6 * level)) as usize % 64;
        if level * 64 + digit >= self.heads.len() {
            self.heads.resize(LEVELS * 64, 0);
        }
        self.occupied[level] |= 1 << digit;
        let next = std::mem::replace(&mut self.heads[level * 64 + digit], link);
        std::mem::replace(&mut node.next, next)
    }

    fn spread_lowest(&mut self) -> Option<()> {
        let level = self.occupied.iter().position(|&buckets| buckets != 0)?;
        let digit = self.occupied[level].trailing_zeros() as usize;
        self.occupied[level] ^= 1 << digit;
        // Turning the list round first keeps the latest of equal items in front.
        let mut ahead = std::mem::take(&mut self.heads[level * 64 + digit]);
        let mut link = 0;
        self.last = u64::MAX;
        while ahead != 0 {
            let node = &mut self.nodes[ahead as usize - 1];
            self.last = self.last.min(node.rank);
            (node.next, link, ahead) = (link, ahead, node.next);
        }
        while link != 0 {
            link = self.file(link);
        }
        Some(())
    }
}
