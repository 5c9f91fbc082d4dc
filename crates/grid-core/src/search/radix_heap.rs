//! A radix heap: a priority queue in which no item ranks below the last one that was taken.

use std::mem::size_of;

/// Ranks are read as this many digits in base 64.
const LEVELS: usize = 11;

/// Items are sorted into buckets instead of being compared. An item's level is the highest digit in
/// which its rank differs from the last rank taken, and its own digit there picks its bucket. When
/// level 0 is empty, the lowest bucket is spread over the levels below it.
pub(super) struct RadixHeap<T> {
    /// The rank of the last item that was taken.
    last: u64,
    /// Buckets are linked lists in here, so that all of them take one allocation. Links count from
    /// 1, and 0 ends a list.
    nodes: Vec<Node>,
    /// The item of each node. They are kept apart so that the lists take less room in the cache.
    items: Vec<Option<T>>,
    /// The first node of each bucket. Higher levels are made when they are needed.
    heads: Vec<u32>,
    /// The head of the list of unused nodes.
    free: u32,
    /// For each level, a bit for each bucket that holds something.
    occupied: [u64; LEVELS],
}

struct Node {
    rank: u64,
    next: u32,
}

impl<T> RadixHeap<T> {
    pub fn new() -> Self {
        // Starting each vector at a kilobyte saves a short search several reallocations.
        let nodes = Vec::with_capacity(1024 / size_of::<Node>());
        let items = Vec::with_capacity(1024 / size_of::<Option<T>>());
        Self { last: 0, nodes, items, heads: vec![0; 2 * 64], free: 0, occupied: [0; LEVELS] }
    }

    /// Adds an item. A rank below the last one taken counts as equal to it.
    #[inline]
    pub fn push(&mut self, rank: u64, item: T) {
        if self.free == 0 {
            self.nodes.push(Node { rank, next: 0 });
            self.items.push(None);
            self.free = self.nodes.len().try_into().expect("there are too many states");
        }
        let link = self.free;
        self.nodes[link as usize - 1].rank = rank.max(self.last);
        self.items[link as usize - 1] = Some(item);
        self.free = self.put_in_bucket(link);
    }

    /// Takes an item of the least rank. Among equal ranks it takes the one that was pushed last,
    /// which keeps A* heading for its goal.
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
        self.items[link as usize - 1].take()
    }

    /// Puts a node at the front of its bucket, and returns the node that used to follow it.
    #[inline]
    fn put_in_bucket(&mut self, link: u32) -> u32 {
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
        // Moving the nodes to their new buckets reverses their order, so the list is reversed here
        // first, to keep the latest of equal items in front. The same pass finds the least rank.
        let mut ahead = std::mem::take(&mut self.heads[level * 64 + digit]);
        let mut link = 0;
        self.last = u64::MAX;
        while ahead != 0 {
            let node = &mut self.nodes[ahead as usize - 1];
            self.last = self.last.min(node.rank);
            (node.next, link, ahead) = (link, ahead, node.next);
        }
        while link != 0 {
            link = self.put_in_bucket(link);
        }
        Some(())
    }
}
