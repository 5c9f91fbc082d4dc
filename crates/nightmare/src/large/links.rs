//! Which resets can be reached from each other, in linear time whatever the length of the fuse.
//!
//! Call the start and the resets *sources*. Two sources are *linked* if one fuse is enough for the
//! walk between them. A region grows from every source at once, so that each cell joins its nearest
//! source, as in a Voronoi diagram. Where two regions meet, there is a walk between their sources.
//!
//! Any walk between two sources passes through a chain of regions, and the walk that links two
//! neighbours in that chain is never longer than the whole. So it is enough to link the regions
//! that meet, which a union-find does.

use super::bands::Bands;
use crate::rules::{Cell, Fuse};
use grid_core::{BitGrid, Grid, Pos, UnionFind};
use std::ops::Range;

/// The number of a source. The two largest numbers mark the cells that belong to none.
type Source = u32;

const WALL: Source = Source::MAX;
const UNCLAIMED: Source = Source::MAX - 1;

/// All the exits together count as this one source.
const EXITS: Source = 0;

/// Whether exits count as plain floor, or grow a region of their own as a source does.
#[derive(Clone, Copy, PartialEq)]
enum Exits {
    AreFloor,
    AreASource,
}

struct Regions {
    bands: Bands,
    /// The source to whose region each cell belongs.
    owners: Vec<Source>,
    /// The sets of sources that a chain of links joins.
    linked: UnionFind<Range<Source>>,
    /// The indices of the cells that the regions claimed last.
    frontier: Vec<u32>,
    /// Sources that are at most this many steps apart have been linked.
    steps: u16,
}

impl Regions {
    fn new(cells: &Grid<Cell>, exits: Exits) -> Self {
        let bands = Bands::new(cells.bounds());
        let (mut frontier, mut last_source) = (Vec::new(), EXITS);
        let owners = bands.table(cells, WALL, |index, cell| match cell {
            Cell::Wall => WALL,
            Cell::Floor => UNCLAIMED,
            Cell::Exit if exits == Exits::AreFloor => UNCLAIMED,
            Cell::Exit => {
                frontier.push(index as u32);
                EXITS
            }
            Cell::Start | Cell::Reset => {
                frontier.push(index as u32);
                last_source += 1;
                last_source
            }
        });
        assert!(owners.len() < UNCLAIMED as usize, "the maze has too many cells");
        Self { bands, owners, linked: UnionFind::new(0..last_source + 1), frontier, steps: 0 }
    }

    /// Links the sources that are one step further apart.
    ///
    /// Regions grow from both ends of a walk, so they need to grow only at every second call. If
    /// two regions touch, their sources are an odd number of steps apart. If both grow into the
    /// same cell, the number is even.
    fn link_one_step_further(&mut self) {
        self.steps += 1;
        let grows = self.steps % 2 == 0;
        let frontier = std::mem::take(&mut self.frontier);
        for &from in &frontier {
            let owner = self.owners[from as usize];
            for to in self.bands.neighbours(from as usize) {
                match *self.owners.get(to).unwrap_or(&WALL) {
                    UNCLAIMED if grows => {
                        self.owners[to] = owner;
                        self.frontier.push(to as u32);
                    }
                    UNCLAIMED | WALL => {}
                    other if other == owner => {}
                    other => {
                        self.linked.union(owner, other);
                    }
                }
            }
        }
        if !grows {
            self.frontier = frontier;
        }
    }

    /// Whether `fuse` allows one more step, and the regions still have somewhere to grow.
    fn can_go_further(&self, fuse: Fuse) -> bool {
        usize::from(self.steps) < fuse.steps() && !self.frontier.is_empty()
    }

    /// The union-find's root for the source at `pos`. Linked sources have the same root.
    fn root_at(&mut self, pos: Pos) -> Source {
        self.linked.find(self.owners[self.bands.index(pos)])
    }
}

/// The shortest fuse, up to `longest`, with which there is an escape from `start`.
pub(crate) fn shortest_fuse(cells: &Grid<Cell>, start: Pos, longest: Fuse) -> Option<Fuse> {
    let mut regions = Regions::new(cells, Exits::AreASource);
    while regions.root_at(start) != regions.linked.find(EXITS) {
        if !regions.can_go_further(longest) {
            return None;
        }
        regions.link_one_step_further();
    }
    Fuse::new(regions.steps + 1)
}

/// The cells where one can stand with a full fuse: `start`, and each reset that can be reached in
/// time.
pub(crate) fn reachable_refills(cells: &Grid<Cell>, start: Pos, fuse: Fuse) -> BitGrid {
    let mut regions = Regions::new(cells, Exits::AreFloor);
    while regions.can_go_further(fuse) {
        regions.link_one_step_further();
    }
    let root = regions.root_at(start);
    let resets = cells.find_all(&Cell::Reset).filter(|&pos| regions.root_at(pos) == root);
    BitGrid::from_positions(cells.bounds(), resets.chain([start]))
}
