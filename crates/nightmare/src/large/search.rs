//! A breadth-first search for any maze and any fuse. An arrival at a cell is kept only if it brings
//! more fuse than every earlier arrival there.

use super::bands::Bands;
use crate::rules::{Cell, Fuse, Step};
use grid_core::Grid;
use std::ops::Range;

/// A step may enter a cell only if it starts with more fuse than the cell's threshold. That is the
/// most fuse with which any earlier step into the cell started, or a full fuse at a reset that has
/// been used.
///
/// Walls and unused resets are marked by special thresholds, so a step need not look at the maze as
/// well as this table. On a large maze that saves a cache miss.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Threshold(u16);

impl Threshold {
    /// Any step needs two minutes of fuse, so 0 and 1 both let every step in.
    const UNUSED_RESET: Self = Self(0);
    const UNVISITED: Self = Self(1);
    const CLOSED: Self = Self(u16::MAX);

    /// The threshold with which each kind of [`Cell`] begins, by its digit.
    const INITIAL: [Self; 5] =
        [Self::CLOSED, Self::UNVISITED, Self::UNVISITED, Self::UNVISITED, Self::UNUSED_RESET];
}

/// A cell's index in the table and the fuse that is left there, packed into one word.
#[derive(Clone, Copy)]
struct Arrival(u64);

impl Arrival {
    fn new(index: usize, fuse: u16) -> Self {
        Self((index as u64) << 16 | u64::from(fuse))
    }

    fn index(self) -> usize {
        (self.0 >> 16) as usize
    }

    fn fuse(self) -> u16 {
        self.0 as u16
    }
}

/// The directions in which one arrival led to a new one. Bit `k` stands for the `k`th of
/// [`Bands::neighbours`].
pub(super) type Directions = u8;

/// The arrivals of one minute, with all that the search needs to move them on to the next.
///
/// `advance` handles them from the last in the list to the first. An arrival's *turn* is its
/// position in that order, and `trace` identifies arrivals by their turns.
pub(super) struct Arrivals<'a> {
    cells: &'a Grid<Cell>,
    bands: Bands,
    /// What entering a cell refills the fuse to: 0 for floor, and the full fuse for a reset. This
    /// is an array because the compiler would turn an `if` into a branch that is hard to predict.
    refills: [u16; 2],
    thresholds: Vec<Threshold>,
    /// The range of table indices that holds all the exits. Only arrivals within it are checked
    /// against the maze for an exit.
    exits: Range<usize>,
    /// The arrivals of this minute are the first `count`. The rest is spare room.
    now: Vec<Arrival>,
    /// Room for the arrivals of the next minute.
    next: Vec<Arrival>,
    pub count: usize,
    pub minute: u64,
}

impl<'a> Arrivals<'a> {
    pub fn new(cells: &'a Grid<Cell>, fuse: Fuse) -> Self {
        let bands = Bands::new(cells.bounds());
        let full = fuse.minutes();
        let mut now = Vec::new();
        let (mut first_exit, mut exits_end) = (usize::MAX, 0);
        let mut thresholds = bands.table(cells, Threshold::CLOSED, |index, cell| {
            if cell == Cell::Start {
                now.push(Arrival::new(index, full));
            } else if cell == Cell::Exit {
                first_exit = first_exit.min(index);
                exits_end = exits_end.max(index + 1);
            }
            Threshold::INITIAL[cell as usize]
        });
        // Nothing is gained by coming back to the start, which is like a reset that has been used.
        thresholds[now[0].index()] = Threshold(full);
        let (refills, exits) = ([0, full], first_exit..exits_end);
        Self {
            cells,
            bands,
            refills,
            thresholds,
            exits,
            now,
            next: Vec::new(),
            count: 1,
            minute: 0,
        }
    }

    /// The least minutes to an exit. `goes_on` is called before each minute, and the search gives
    /// up if it returns false.
    #[inline]
    pub fn run(&mut self, mut goes_on: impl FnMut(&mut Self) -> bool) -> Option<u64> {
        while self.turn_at_exit().is_none() {
            if self.count == 0 || !goes_on(self) {
                return None;
            }
            self.advance(|_| {});
        }
        Some(self.minute)
    }

    /// The turn of this minute's first arrival at an exit, if there is one.
    #[inline]
    pub fn turn_at_exit(&self) -> Option<usize> {
        self.now[..self.count].iter().rev().position(|arrival| {
            // This is `self.exits.contains` in one comparison, whose branch is easy to predict.
            arrival.index().wrapping_sub(self.exits.start) < self.exits.len()
                && self.cells[self.bands.pos(arrival.index())] == Cell::Exit
        })
    }

    /// Stops each arrival of this minute for which `is_hopeless` returns true. It stays in the list
    /// with too little fuse for a step, so that every other arrival keeps its turn.
    #[inline]
    pub fn prune(&mut self, is_hopeless: impl Fn(Step) -> bool) {
        for arrival in &mut self.now[..self.count] {
            if is_hopeless(Step { pos: self.bands.pos(arrival.index()), fuse: arrival.fuse() }) {
                *arrival = Arrival::new(arrival.index(), 1);
            }
        }
    }

    /// Lets every arrival take a step in each direction, which makes the arrivals of the next
    /// minute. It calls `record` once for each arrival, with the directions in which its steps
    /// entered a cell.
    #[inline]
    pub fn advance(&mut self, mut record: impl FnMut(Directions)) {
        let bands = self.bands;
        let thresholds = &mut self.thresholds[..];
        let mut count = 0;
        for &from in self.now[..self.count].iter().rev() {
            // Skip an arrival with too little fuse to step, or if a rival reached its cell with
            // more. The rival is never from the next minute: steps alternate chessboard colours, so
            // no cell is entered in two minutes running.
            let best_fuse_here = thresholds[from.index()].0.saturating_sub(1);
            if from.fuse() < best_fuse_here.max(2) {
                record(0);
                continue;
            }
            if self.next.len() < count + 4 {
                self.next.resize(count + 64, from);
            }
            let next = &mut self.next[..];
            // Tries a step into `to`, and returns 1 if it enters or 0 if not. An `if` would be hard
            // to predict among walls, so the arrival is always written just past the end of the
            // list, and `count` grows to include it only if the step enters.
            let mut step = |to: usize| {
                let Some(threshold) = thresholds.get_mut(to) else { return 0 };
                let enters = *threshold < Threshold(from.fuse());
                let refill = self.refills[usize::from(*threshold == Threshold::UNUSED_RESET)];
                *threshold = Threshold(threshold.0.max(from.fuse()).max(refill));
                next[count] = Arrival::new(to, refill.max(from.fuse() - 1));
                count += usize::from(enters);
                Directions::from(enters)
            };
            let [up, right, down, left] = bands.neighbours(from.index());
            record(step(up) | step(right) << 1 | step(down) << 2 | step(left) << 3);
        }
        std::mem::swap(&mut self.now, &mut self.next);
        self.count = count;
        self.minute += 1;
    }
}
