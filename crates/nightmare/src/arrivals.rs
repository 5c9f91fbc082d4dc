//! The search for mazes of any size: breadth-first, keeping an arrival only if it brings more fuse
//! than every earlier one at its cell.

use crate::layout::Layout;
use crate::{Cell, Fuse, Step};
use grid_core::Grid;
use std::ops::Range;

/// All that the search knows of a cell, since on a large maze a second table costs a cache miss.
/// A step from next door enters if it sets out with more fuse than this.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u16);

impl Entry {
    const UNUSED_RESET: Self = Self(0);
    const UNVISITED: Self = Self(1);
    const CLOSED: Self = Self(u16::MAX);
}

/// A place in the table and the fuse there, in one word.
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

/// The steps that one arrival took: a bit for each of [`Layout::around`].
pub(crate) type Ways = u8;

/// The search, one minute at a time. A minute's arrivals take their turns from the last to come.
pub(crate) struct Arrivals<'a> {
    cells: &'a Grid<Cell>,
    layout: Layout,
    /// The fuse that floor gives, and a reset. The compiler cannot turn looking it up into a branch.
    refills: [u16; 2],
    table: Vec<Entry>,
    /// The places from the first exit to the last.
    exits: Range<usize>,
    /// The first `count` are this minute's. Both lists only grow.
    now: Vec<Arrival>,
    next: Vec<Arrival>,
    pub count: usize,
    pub minute: u64,
}

impl<'a> Arrivals<'a> {
    pub fn new(cells: &'a Grid<Cell>, fuse: Fuse) -> Self {
        let layout = Layout::new(cells.bounds());
        let full = fuse.minutes();
        let mut now = Vec::new();
        let (mut first_exit, mut exits_end) = (usize::MAX, 0);
        let mut table = layout.table(cells, Entry::CLOSED, |index, cell| {
            if cell == Cell::Start {
                now.push(Arrival::new(index, full));
            } else if cell == Cell::Exit {
                first_exit = first_exit.min(index);
                exits_end = exits_end.max(index + 1);
            }
            [Entry::CLOSED, Entry::UNVISITED, Entry::CLOSED, Entry::UNVISITED, Entry::UNUSED_RESET]
                [cell as usize]
        });
        table[now[0].index()] = Entry(full);
        let exits = first_exit..exits_end;
        Self {
            cells,
            layout,
            refills: [0, full],
            table,
            exits,
            now,
            next: Vec::new(),
            count: 1,
            minute: 0,
        }
    }

    /// The minutes to an exit. `goes_on` is asked before each minute, and may give up.
    #[inline]
    pub fn escape(&mut self, mut goes_on: impl FnMut(&mut Self) -> bool) -> Option<u64> {
        while self.turn_at_exit().is_none() {
            if self.count == 0 || !goes_on(self) {
                return None;
            }
            self.advance(|_| {});
        }
        Some(self.minute)
    }

    /// The first turn of this minute that is at an exit.
    #[inline]
    pub fn turn_at_exit(&self) -> Option<usize> {
        self.now[..self.count].iter().rev().position(|arrival| {
            arrival.index().wrapping_sub(self.exits.start) < self.exits.len()
                && self.cells[self.layout.pos(arrival.index())] == Cell::Exit
        })
    }

    /// Lets those of this minute's arrivals that are hopeless go no further. They keep their turns.
    #[inline]
    pub fn halt(&mut self, is_hopeless: impl Fn(Step) -> bool) {
        for arrival in &mut self.now[..self.count] {
            if is_hopeless(Step { pos: self.layout.pos(arrival.index()), fuse: arrival.fuse() }) {
                *arrival = Arrival::new(arrival.index(), 1);
            }
        }
    }

    /// Walks one minute, and tells `note` what each turn did.
    #[inline]
    pub fn advance(&mut self, mut note: impl FnMut(Ways)) {
        let layout = self.layout;
        let table = &mut self.table[..];
        let mut count = 0;
        for &from in self.now[..self.count].iter().rev() {
            // Neighbours differ in colour, as on a chessboard. So more fuse here came in this same
            // minute, not the next, and that arrival walks on in place of this one.
            if from.fuse() < table[from.index()].0.max(3) - 1 {
                note(0);
                continue;
            }
            if self.next.len() < count + 4 {
                self.next.resize(count + 64, from);
            }
            let next = &mut self.next[..];
            // Walls and resets fall at random, so a step does not branch on them.
            let mut step = |to: usize| {
                let Some(entry) = table.get_mut(to) else { return 0 };
                let enters = *entry < Entry(from.fuse());
                let refill = self.refills[usize::from(*entry == Entry::UNUSED_RESET)];
                *entry = Entry(entry.0.max(from.fuse()).max(refill));
                next[count] = Arrival::new(to, refill.max(from.fuse() - 1));
                count += usize::from(enters);
                Ways::from(enters)
            };
            let [up, right, down, left] = layout.around(from.index());
            note(step(up) | step(right) << 1 | step(down) << 2 | step(left) << 3);
        }
        std::mem::swap(&mut self.now, &mut self.next);
        self.count = count;
        self.minute += 1;
    }
}
