//! What a contestant writes: a queue, a flat table, and a loop over the directions.

use crate::maps::Map;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

pub const FAR: u32 = u32::MAX;
pub const ROOK: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
pub const KING: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

type Cell = (usize, usize);

#[derive(Clone, Copy)]
pub struct Flat<'a> {
    tolls: &'a [u8],
    rows: usize,
    cols: usize,
    pub goal: usize,
}

/// Runs the body for each neighbour within the edges. It is a macro, not a function, so that it
/// compiles exactly as a loop that is written out does.
macro_rules! around {
    ($flat:ident, $from:expr, $ways:expr, |$cell:ident, $index:ident| $body:block) => {
        for (down, right) in $ways {
            let $cell: Cell =
                ($from.0.wrapping_add_signed(down), $from.1.wrapping_add_signed(right));
            if $cell.0 < $flat.rows && $cell.1 < $flat.cols {
                let $index = $flat.index($cell);
                $body
            }
        }
    };
}

impl<'a> Flat<'a> {
    pub fn new(Map { tolls, goal }: &'a Map) -> Self {
        let (rows, cols) = (tolls.bounds().rows(), tolls.bounds().cols());
        Self { tolls: tolls.as_slice(), rows, cols, goal: goal.row * cols + goal.col }
    }

    fn index(self, (row, col): Cell) -> usize {
        row * self.cols + col
    }

    /// The steps to each cell. The search stops early when it visits the cell with index `last`.
    #[inline(always)]
    pub fn steps<const N: usize>(self, ways: [(isize, isize); N], last: Option<usize>) -> Vec<u32> {
        let mut steps = vec![FAR; self.tolls.len()];
        let mut queue = VecDeque::from([(0, 0)]);
        steps[0] = 0;
        while let Some(from) = queue.pop_front().filter(|&from| Some(self.index(from)) != last) {
            let further = steps[self.index(from)] + 1;
            around!(self, from, ways, |cell, index| {
                if self.tolls[index] > 0 && steps[index] == FAR {
                    steps[index] = further;
                    queue.push_back(cell);
                }
            });
        }
        steps
    }

    pub fn steps_to_goal(self) -> usize {
        self.steps(ROOK, Some(self.goal))[self.goal] as usize
    }

    pub fn path(self) -> Vec<Cell> {
        let steps = self.steps(ROOK, Some(self.goal));
        let mut path = vec![(self.goal / self.cols, self.goal % self.cols)];
        for wanted in (0..steps[self.goal]).rev() {
            let from = path[path.len() - 1];
            around!(self, from, ROOK, |cell, index| {
                if steps[index] == wanted {
                    path.push(cell);
                    break;
                }
            });
        }
        path
    }

    /// The steps to each cell with each mask, where a cell flips the bit of its toll.
    pub fn steps_with_mask(self) -> Vec<u32> {
        let mut steps = vec![FAR; self.tolls.len() << 9];
        let mut queue = VecDeque::from([((0, 0), 0)]);
        steps[0] = 0;
        while let Some((from, mask)) = queue.pop_front() {
            let further = steps[self.index(from) << 9 | mask] + 1;
            around!(self, from, ROOK, |cell, index| {
                if self.tolls[index] > 0 {
                    let mask = mask ^ 1 << (self.tolls[index] - 1);
                    if steps[index << 9 | mask] == FAR {
                        steps[index << 9 | mask] = further;
                        queue.push_back((cell, mask));
                    }
                }
            });
        }
        steps
    }

    /// Tolls below 5 cost 1, and the others nothing.
    pub fn zero_one(self) -> usize {
        let mut costs = vec![FAR; self.tolls.len()];
        let mut queue = VecDeque::from([(0, 0)]);
        costs[0] = 0;
        while let Some(from) = queue.pop_front().filter(|&from| self.index(from) != self.goal) {
            let cost = costs[self.index(from)];
            around!(self, from, ROOK, |cell, index| {
                let total = cost + u32::from(self.tolls[index] < 5);
                if total < costs[index] {
                    costs[index] = total;
                    if total == cost { queue.push_front(cell) } else { queue.push_back(cell) }
                }
            });
        }
        costs[self.goal] as usize
    }

    pub fn dijkstra(self) -> usize {
        let mut costs = vec![FAR; self.tolls.len()];
        let mut heap = BinaryHeap::from([Reverse((0, (0, 0)))]);
        costs[0] = 0;
        while let Some(Reverse((cost, from))) = heap.pop() {
            if self.index(from) == self.goal {
                break;
            }
            if cost > costs[self.index(from)] {
                continue;
            }
            around!(self, from, ROOK, |cell, index| {
                let total = cost + u32::from(self.tolls[index]);
                if self.tolls[index] > 0 && total < costs[index] {
                    costs[index] = total;
                    heap.push(Reverse((total, cell)));
                }
            });
        }
        costs[self.goal] as usize
    }

    pub fn regions(self) -> usize {
        let mut seen = vec![false; self.tolls.len()];
        let mut stack = Vec::new();
        let mut count = 0;
        for first in 0..seen.len() {
            if self.tolls[first] > 0 && !seen[first] {
                count += 1;
                seen[first] = true;
                stack.push((first / self.cols, first % self.cols));
            }
            while let Some(from) = stack.pop() {
                around!(self, from, ROOK, |cell, index| {
                    if self.tolls[index] > 0 && !seen[index] {
                        seen[index] = true;
                        stack.push(cell);
                    }
                });
            }
        }
        count
    }
}

pub fn sum(steps: Vec<u32>) -> usize {
    steps.into_iter().filter(|&steps| steps != FAR).map(|steps| steps as usize).sum()
}
