//! Connected regions: a union-find over runs of cells.

use super::runs::{Run, Runs};
use crate::{BitGrid, Grid, Key, ORTHOGONAL, Offset, Pos, Rect};
use std::fmt;
use std::sync::OnceLock;

/// The regions of a [`BitGrid`](BitGrid::regions) or a [`Grid`](Grid::regions), numbered from 0
/// in the reading order of their first cells.
///
/// # Cost
/// Its own calls take constant time. The first [`Region`] that is asked for its cells or its size
/// sorts all cells by region, in linear time.
#[derive(Clone)]
pub struct Regions {
    runs: Runs,
    region_of_run: Vec<u32>,
    count: usize,
    sorted: OnceLock<SortedRuns>,
}

/// The runs of cells, sorted by region.
#[derive(Clone)]
struct SortedRuns {
    runs: Vec<Run>,
    /// For each region, and after the last, how many runs and cells come before it.
    runs_before: Vec<usize>,
    cells_before: Vec<usize>,
}

/// One connected region, from [`Regions`].
#[derive(Clone, Copy)]
pub struct Region<'a> {
    all: &'a Regions,
    number: usize,
}

impl BitGrid {
    /// The set's regions: two cells are joined if one of `offsets` leads from either to the other.
    ///
    /// ```
    /// use grid_core::{BitGrid, Grid, KING, ORTHOGONAL, Pos};
    /// let sea: Grid<char> = "##..#
    ///                        #..#.".parse()?;
    /// let land = BitGrid::from_grid(&sea, |&cell| cell == '#');
    /// assert_eq!(land.regions(&ORTHOGONAL).len(), 3);
    /// let islands = land.regions(&KING);
    /// assert!(islands.iter().map(|island| island.area()).eq([3, 2]));
    /// assert_eq!(islands.get(&Pos::new(1, 3)).unwrap().number(), 1);
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// If the rows hold 2³² runs of cells or more.
    ///
    /// # Cost
    /// For each offset, time is near linear in the words and the runs.
    pub fn regions(&self, offsets: &[Offset]) -> Regions {
        Regions::new(self.clone(), offsets, |offset| self.shift(offset) & self)
    }
}

impl<T: PartialEq> Grid<T> {
    /// The regions of equal cells, joined by `offsets` as in [`BitGrid::regions`].
    ///
    /// ```
    /// use grid_core::{Grid, ORTHOGONAL};
    /// let farm: Grid<char> = "aab
    ///                         abb".parse()?;
    /// let fields = farm.regions(&ORTHOGONAL);
    /// let field = fields.iter().next().unwrap();
    /// assert_eq!((field.area(), field.perimeter(), field.sides()), (3, 8, 6));
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// If the rows hold 2³² runs of equal cells or more.
    ///
    /// # Cost
    /// For each offset, time is near linear in the cells.
    pub fn regions(&self, offsets: &[Offset]) -> Regions {
        Regions::new(BitGrid::full(self.bounds()), offsets, |offset| {
            let is_joined = |pos| self.get_at(pos, -offset) == Some(&self[pos]);
            BitGrid::from_grid(&Grid::from_fn(self.bounds(), is_joined), |&joined| joined)
        })
    }
}

impl Regions {
    /// `joined(offset)` gives each member `pos` that is joined to the cell at `pos - offset`.
    fn new(members: BitGrid, offsets: &[Offset], joined: impl Fn(Offset) -> BitGrid) -> Self {
        let bounds = members.bounds();
        // Joins go both ways, so of an offset and its reverse only the one that leads forward is kept.
        let fitting = offsets.iter().filter(|&&offset| bounds.has_room_for(offset));
        let mut forward: Vec<Offset> = fitting.map(|&offset| offset.max(-offset)).collect();
        forward.sort();
        forward.dedup();
        let has_runs = forward.contains(&Offset::RIGHT);
        let continuing = if has_runs { joined(Offset::RIGHT) } else { BitGrid::new(bounds) };
        let runs = Runs::new(members, &continuing);

        // This is a union-find in which each run's parent is itself or an earlier run. So one pass in
        // order can replace the parents by the numbers of the regions.
        let mut parents: Vec<u32> = (0..runs.len() as u32).collect();
        for offset in forward.into_iter().filter(|&offset| offset > Offset::RIGHT) {
            runs.touching(offset, joined(offset), |a, b| join(&mut parents, a, b));
        }
        let mut count = 0;
        for run in 0..parents.len() {
            let parent = parents[run] as usize;
            parents[run] = if parent == run { count } else { parents[parent] };
            count += u32::from(parent == run);
        }
        Self { runs, region_of_run: parents, count: count as usize, sorted: OnceLock::new() }
    }

    /// The number of regions.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether there are no regions.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The region that holds `pos`, if any does.
    #[inline]
    pub fn get(&self, pos: impl Key<Pos>) -> Option<Region<'_>> {
        Some(Region { all: self, number: self.region_of_run[self.runs.find(*pos.key())?] as usize })
    }

    /// Every region, by number.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Region<'_>> {
        (0..self.count).map(|number| Region { all: self, number })
    }

    fn sorted(&self) -> &SortedRuns {
        self.sorted.get_or_init(|| {
            let unsorted = self.runs.to_vec();
            let mut runs_before = vec![0; self.count + 1];
            let mut cells_before = vec![0; self.count + 1];
            for (run, &region) in unsorted.iter().zip(&self.region_of_run) {
                runs_before[region as usize] += 1;
                cells_before[region as usize + 1] += run.length;
            }
            for region in 0..self.count {
                runs_before[region + 1] += runs_before[region];
                cells_before[region + 1] += cells_before[region];
            }
            let mut runs = vec![Run::default(); unsorted.len()];
            for (&run, &region) in unsorted.iter().zip(&self.region_of_run).rev() {
                runs_before[region as usize] -= 1;
                runs[runs_before[region as usize]] = run;
            }
            SortedRuns { runs, runs_before, cells_before }
        })
    }
}

/// Merges the sets of `a` and `b` by Rem's algorithm, which climbs both paths at once and shortens
/// them on the way. With [`UnionFind`](crate::UnionFind), finding regions takes half as long again.
#[inline]
fn join(parents: &mut [u32], mut a: usize, mut b: usize) {
    while parents[a] != parents[b] {
        let (early, late) = if parents[a] < parents[b] { (a, b) } else { (b, a) };
        let above = parents[late] as usize;
        parents[late] = parents[early];
        (a, b) = (early, above);
        if above == late {
            return;
        }
    }
}

impl<'a> Region<'a> {
    /// Its number among the regions, counted from 0.
    pub fn number(self) -> usize {
        self.number
    }

    /// The number of its cells.
    pub fn area(self) -> usize {
        let before = &self.all.sorted().cells_before;
        before[self.number + 1] - before[self.number]
    }

    /// Its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos> + 'a {
        self.runs().iter().flat_map(|&Run { first, length }| {
            (first.col..first.col + length).map(move |col| Pos::new(first.row, col))
        })
    }

    /// The smallest rectangle that holds it.
    ///
    /// # Cost
    /// Time is linear in its runs of cells.
    pub fn bounds(self) -> Rect {
        let runs = self.runs();
        let left = runs.iter().fold(usize::MAX, |left, run| left.min(run.first.col));
        let right = runs.iter().fold(0, |right, run| right.max(run.first.col + run.length - 1));
        let top_left = Pos::new(runs[0].first.row, left);
        Rect { top_left, bottom_right: Pos::new(runs[runs.len() - 1].first.row, right) }
    }

    /// The length of its outline, with that of any holes.
    ///
    /// # Cost
    /// Time is linear in its area.
    pub fn perimeter(self) -> usize {
        self.count_edges(|_, _| true)
    }

    /// The number of straight pieces of its outline, with those of any holes.
    ///
    /// # Cost
    /// Time is linear in its area.
    pub fn sides(self) -> usize {
        // A side is counted once, at the cell where it ends when the outline is followed clockwise.
        self.count_edges(|pos, outward| {
            let along = outward.turn_right();
            !self.holds(pos, along) || self.holds(pos, along + outward)
        })
    }

    /// The number of cell edges on the outline for which `counts(cell, outward direction)` holds.
    fn count_edges(self, counts: impl Fn(Pos, Offset) -> bool) -> usize {
        let edges_of = |pos| {
            ORTHOGONAL.iter().filter(|&&way| !self.holds(pos, way) && counts(pos, way)).count()
        };
        self.cells().map(edges_of).sum()
    }

    fn holds(self, pos: Pos, offset: Offset) -> bool {
        let to = self.all.runs.members.bounds().step(pos, offset);
        to.and_then(|to| self.all.get(to)) == Some(self)
    }

    fn runs(self) -> &'a [Run] {
        let sorted = self.all.sorted();
        &sorted.runs[sorted.runs_before[self.number]..sorted.runs_before[self.number + 1]]
    }
}

/// Two regions are equal if they have the same number and come from the same [`Regions`].
impl PartialEq for Region<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.all, other.all) && self.number == other.number
    }
}

impl Eq for Region<'_> {}

impl fmt::Debug for Region<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Region {} of area {} at {}", self.number, self.area(), self.runs()[0].first)
    }
}

impl fmt::Debug for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
