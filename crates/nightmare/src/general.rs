//! Mazes of any size: breadth-first search that keeps an arrival only if it brings more fuse than
//! every earlier one at its cell.

use crate::{Cell, Fuse, Step};
use grid_core::search::{Search, Steps, Untracked, bfs};
use grid_core::{Grid, Pos};
use std::ops::RangeInclusive;

// One flat table says all about a cell, since on a large maze each further one costs a cache miss.
// An entry is one of these, or 1 more than the most fuse that has arrived there.
const UNUSED_RESET: u16 = 0;
const UNVISITED: u16 = 1;
const CLOSED: u16 = u16::MAX;

/// A place in the table and the fuse there, in one word.
#[derive(Clone, Copy)]
pub(crate) struct Arrival(u64);

impl Arrival {
    fn new(index: usize, fuse: u16) -> Self {
        Self((index as u64) << 16 | u64::from(fuse))
    }

    fn split(self) -> (usize, u16) {
        ((self.0 >> 16) as usize, self.0 as u16)
    }
}

type Next = Steps<Untracked<Arrival>>;

/// A maze, and how its cells lie in the table: in lines, with a closed entry after each.
pub(crate) struct FlatMaze<'a> {
    cells: &'a Grid<Cell>,
    /// Lines are columns, not rows, where so many short lines would waste memory.
    is_transposed: bool,
    stride: usize,
    start: usize,
    /// From the first exit to the last.
    exits: RangeInclusive<usize>,
}

impl<'a> FlatMaze<'a> {
    /// The maze, and its table before the search.
    pub fn new(cells: &'a Grid<Cell>) -> (Self, Vec<u16>) {
        let (rows, cols) = (cells.bounds().rows(), cells.bounds().cols());
        let is_transposed = cols < 8;
        let (lines, stride) = if is_transposed { (cols, rows + 1) } else { (rows, cols + 1) };
        let (down, right) = if is_transposed { (1, stride) } else { (stride, 1) };
        let (mut table, mut start) = (vec![CLOSED; lines * stride], 0);
        let (mut first_exit, mut last_exit) = (usize::MAX, 0);
        for (row, cells) in cells.rows().enumerate() {
            for (col, &cell) in cells.iter().enumerate() {
                let index = row * down + col * right;
                table[index] = [CLOSED, UNVISITED, CLOSED, UNVISITED, UNUSED_RESET][cell as usize];
                match cell {
                    Cell::Start => start = index,
                    Cell::Exit => {
                        (first_exit, last_exit) = (first_exit.min(index), last_exit.max(index))
                    }
                    _ => {}
                }
            }
        }
        (Self { cells, is_transposed, stride, start, exits: first_exit..=last_exit }, table)
    }

    pub fn escape(cells: &Grid<Cell>, fuse: Fuse) -> Option<u64> {
        let (maze, table) = FlatMaze::new(cells);
        Some(maze.search(table, fuse).cost_to(|&arrival| maze.is_exit(arrival))? as u64)
    }

    #[inline]
    pub fn search(
        &self,
        mut table: Vec<u16>,
        fuse: Fuse,
    ) -> Search<Next, impl FnMut(&Arrival, &mut Next)> {
        let (full, stride) = (fuse.minutes(), self.stride);
        bfs(Untracked::new(), [Arrival::new(self.start, full)], move |arrival, next| {
            let ((index, fuse), table) = (arrival.split(), &mut table[..]);
            // Neighbours differ in colour, as on a chessboard. So more fuse here came in this same
            // minute, not the next, and that arrival walks on in place of this one.
            let is_outdone = (fuse < full) & (fuse < table[index] - 1);
            if (fuse == 1) | is_outdone {
                return;
            }
            for to in [index.wrapping_sub(stride), index + 1, index + stride, index.wrapping_sub(1)]
            {
                let Some(entry) = table.get_mut(to) else { continue };
                let (enters, is_reset) = (*entry < fuse, *entry == UNUSED_RESET);
                *entry = [fuse.max(*entry), CLOSED][usize::from(enters & is_reset)];
                next.push_if(enters, Arrival::new(to, [fuse - 1, full][usize::from(is_reset)]));
            }
        })
    }

    #[inline]
    pub fn is_exit(&self, arrival: Arrival) -> bool {
        self.exits.contains(&arrival.split().0) && self.cells[self.step(arrival).pos] == Cell::Exit
    }

    pub fn step(&self, arrival: Arrival) -> Step {
        let (index, fuse) = arrival.split();
        let (line, along) = (index / self.stride, index % self.stride);
        Step {
            pos: if self.is_transposed { Pos::new(along, line) } else { Pos::new(line, along) },
            fuse,
        }
    }
}
