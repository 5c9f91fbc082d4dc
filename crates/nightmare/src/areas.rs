//! Which resets a fuse links, in linear time whatever its length.
//!
//! Areas grow from the start and the resets at once, so each cell joins its nearest. Two that touch
//! give a walk between their sources. Any walk between two sources crosses a chain of such touches,
//! and none of those is longer than the walk: so the touches alone tell what is linked.

use crate::layout::Layout;
use crate::{Cell, Fuse};
use grid_core::{BitGrid, Grid, Pos};

/// In place of an owner.
const WALL: u32 = u32::MAX;
const FREE: u32 = u32::MAX - 1;

struct Areas {
    layout: Layout,
    /// For each cell, one that it is linked to. Linked sources lead to the same cell in the end.
    owners: Vec<u32>,
    /// The cells farthest from their sources.
    rim: Vec<u32>,
    /// Sources this many steps apart are linked.
    steps: u16,
}

impl Areas {
    /// With `exits_count`, the exits are sources too, all linked. The first is given.
    fn new(cells: &Grid<Cell>, exits_count: bool) -> (Self, Option<u32>) {
        let layout = Layout::new(cells.bounds());
        let (mut rim, mut exit) = (Vec::new(), None);
        let owners = layout.table(cells, WALL, |index, cell| match cell {
            Cell::Wall => WALL,
            Cell::Floor => FREE,
            Cell::Exit if !exits_count => FREE,
            _ => {
                rim.push(index as u32);
                if cell == Cell::Exit { *exit.get_or_insert(index as u32) } else { index as u32 }
            }
        });
        assert!(owners.len() <= FREE as usize, "the maze has too many cells");
        (Self { layout, owners, rim, steps: 0 }, exit)
    }

    /// Links the sources that are one step further apart. Areas that touch are an odd number of
    /// steps apart, and those that grow into the same cell an even number.
    fn lengthen(&mut self) {
        self.steps += 1;
        let grows = self.steps % 2 == 0;
        let rim = std::mem::take(&mut self.rim);
        for &from in &rim {
            let owner = self.owners[from as usize];
            for to in self.layout.around(from as usize) {
                match *self.owners.get(to).unwrap_or(&WALL) {
                    FREE if grows => {
                        self.owners[to] = owner;
                        self.rim.push(to as u32);
                    }
                    FREE | WALL => {}
                    other if other == owner => {}
                    other => {
                        let roots = [self.root(owner), self.root(other)];
                        self.owners[roots[0].max(roots[1]) as usize] = roots[0].min(roots[1]);
                    }
                }
            }
        }
        if !grows {
            self.rim = rim;
        }
    }

    fn root(&mut self, mut cell: u32) -> u32 {
        while self.owners[cell as usize] != cell {
            let above = self.owners[self.owners[cell as usize] as usize];
            self.owners[cell as usize] = above;
            cell = above;
        }
        cell
    }

    fn root_at(&mut self, pos: Pos) -> u32 {
        self.root(self.layout.index(pos) as u32)
    }

    fn can_lengthen(&self, fuse: Fuse) -> bool {
        usize::from(self.steps) < fuse.steps() && !self.rim.is_empty()
    }
}

/// The shortest fuse, up to `longest`, with which there is an escape from `start`.
pub(crate) fn shortest_fuse(cells: &Grid<Cell>, start: Pos, longest: Fuse) -> Option<Fuse> {
    let (mut areas, exit) = Areas::new(cells, true);
    let exit = exit?;
    while areas.root_at(start) != areas.root(exit) {
        if !areas.can_lengthen(longest) {
            return None;
        }
        areas.lengthen();
    }
    Fuse::new(areas.steps + 1)
}

/// `start`, and the resets that can be reached from there alive.
pub(crate) fn refills(cells: &Grid<Cell>, start: Pos, fuse: Fuse) -> BitGrid {
    let (mut areas, _) = Areas::new(cells, false);
    while areas.can_lengthen(fuse) {
        areas.lengthen();
    }
    let linked = areas.root_at(start);
    let resets = cells.find_all(&Cell::Reset).filter(|&pos| areas.root_at(pos) == linked);
    BitGrid::from_positions(cells.bounds(), resets.chain([start]))
}
