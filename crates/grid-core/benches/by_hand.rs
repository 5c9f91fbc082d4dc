//! What a contestant writes: a queue, a flat table, and a loop over the directions.

use crate::maps::Map;
use grid_core::Pos;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};
use std::hash::Hash;

const FAR: u32 = u32::MAX;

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
    ($flat:ident, $from:expr, |$cell:ident, $index:ident| $body:block) => {
        for (down, right) in [(-1, 0), (0, 1), (1, 0), (0, -1)] {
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
    fn steps(self, last: Option<usize>) -> Vec<u32> {
        let mut steps = vec![FAR; self.tolls.len()];
        let mut queue = VecDeque::from([(0, 0)]);
        steps[0] = 0;
        while let Some(from) = queue.pop_front().filter(|&from| Some(self.index(from)) != last) {
            let further = steps[self.index(from)] + 1;
            around!(self, from, |cell, index| {
                if self.tolls[index] > 0 && steps[index] == FAR {
                    steps[index] = further;
                    queue.push_back(cell);
                }
            });
        }
        steps
    }

    pub fn steps_to_goal(self) -> usize {
        self.steps(Some(self.goal))[self.goal] as usize
    }

    pub fn all_steps(self) -> usize {
        sum(self.steps(None))
    }

    pub fn path(self) -> Vec<Cell> {
        let steps = self.steps(Some(self.goal));
        let mut path = vec![(self.goal / self.cols, self.goal % self.cols)];
        for wanted in (0..steps[self.goal]).rev() {
            let from = path[path.len() - 1];
            around!(self, from, |cell, index| {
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
            around!(self, from, |cell, index| {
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
            around!(self, from, |cell, index| {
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
            around!(self, from, |cell, index| {
                let total = cost + u32::from(self.tolls[index]);
                if self.tolls[index] > 0 && total < costs[index] {
                    costs[index] = total;
                    heap.push(Reverse((total, cell)));
                }
            });
        }
        costs[self.goal] as usize
    }

    /// A wall costs 3 and any other cell 1. The costs are hashed, since a query sees little of the map.
    pub fn astar(self, ends: [Pos; 2]) -> u32 {
        let [start, goal] = ends.map(|pos| (pos.row, pos.col));
        let mut costs = HashMap::from([(start, 0)]);
        let mut heap = BinaryHeap::from([(Reverse(0), 0, start)]);
        while let Some((_, cost, from)) = heap.pop().filter(|entry| entry.2 != goal) {
            around!(self, from, |cell, index| {
                let total = cost + if self.tolls[index] == 0 { 3 } else { 1 };
                let least = costs.entry(cell).or_insert(FAR);
                if total < *least {
                    *least = total;
                    let estimate = cell.0.abs_diff(goal.0) + cell.1.abs_diff(goal.1);
                    heap.push((Reverse(total + estimate as u32), total, cell));
                }
            });
        }
        costs[&goal]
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
                around!(self, from, |cell, index| {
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

pub fn steps_in_hash_set<S: Copy + Eq + Hash, I: Iterator<Item = S>>(
    start: S,
    successors: impl Fn(S) -> I,
    is_goal: impl Fn(S) -> bool,
) -> usize {
    let mut seen = HashSet::from([start]);
    let mut queue = VecDeque::from([(start, 0)]);
    loop {
        let (state, steps) = queue.pop_front().unwrap();
        if is_goal(state) {
            return steps;
        }
        queue.extend(successors(state).filter(|&to| seen.insert(to)).map(|to| (to, steps + 1)));
    }
}

pub fn sum(steps: Vec<u32>) -> usize {
    steps.into_iter().filter(|&steps| steps != FAR).map(|steps| steps as usize).sum()
}
