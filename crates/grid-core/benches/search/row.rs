//! One row of the benchmark: a map, and the contestants that run on it.

use crate::maps::Map;

pub type Task = fn(&Map) -> usize;
pub type Maker = fn() -> Map;

pub struct Row {
    pub name: String,
    pub map: Maker,
    /// Our way, the hand-written one and `pathfinding`'s, in that order.
    pub contestants: [Option<Task>; 3],
}

impl Row {
    pub fn new(name: &str, map: Maker, ours: Task) -> Self {
        Self { name: name.to_owned(), map, contestants: [Some(ours), None, None] }
    }

    pub fn by_hand(mut self, task: Task) -> Self {
        self.contestants[1] = Some(task);
        self
    }

    pub fn peer(mut self, task: Task) -> Self {
        self.contestants[2] = Some(task);
        self
    }
}
