//! Connected regions: a union-find over runs of cells.

use super::measure::{self, SortedRuns};
use super::runs::{Run, Runs};
use crate::{BitGrid, Bounds, Grid, Key, Offset, Pos, Rect};
use std::fmt;
use std::sync::OnceLock;

/// The regions of a [`BitGrid`](BitGrid::regions) or a [`Grid`](Grid::regions), numbered from 0
/// in the reading order of their first cells.
///
/// # Cost
/// The methods of this type and of [`Region`] take constant time, with one exception. The first
/// request for a region's cells, area, bounds, perimeter or sides computes that for all regions, in
/// linear time.
#[derive(Clone)]
pub struct Regions {
    pub(super) runs: Runs,
    pub(super) region_of_run: Vec<u32>,
    count: usize,
    sorted: OnceLock<SortedRuns>,
    areas: OnceLock<Vec<usize>>,
    bounds: OnceLock<Vec<Rect>>,
    perimeters: OnceLock<Vec<usize>>,
    sides: OnceLock<Vec<usize>>,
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
    /// assert_eq!(islands.get(Pos::new(1, 3)).unwrap().number(), 1);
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
            equal_to_previous(self, offset)
        })
    }
}

/// The set of every `pos` whose cell equals the one at `pos - offset`. The offset must fit the
/// grid, and must not lead upwards.
fn equal_to_previous<T: PartialEq>(grid: &Grid<T>, offset: Offset) -> BitGrid {
    let mut equal = BitGrid::new(Bounds::new(0, grid.width()));
    let mut flags = vec![false; grid.width()];
    let (skipped_here, skipped_before) =
        (offset.cols.max(0) as usize, (-offset.cols).max(0) as usize);
    for (row, cells) in grid.rows().enumerate() {
        if let Some(before) = row.checked_add_signed(-offset.rows) {
            let before = &grid.row(before)[skipped_before..];
            let here = flags[skipped_here..].iter_mut().zip(&cells[skipped_here..]);
            here.zip(before).for_each(|((flag, cell), other)| *flag = cell == other);
        }
        equal.push_row(&flags, |&flag| flag);
    }
    equal
}

impl Regions {
    /// Finds the regions of `members`. `joined(offset)` must return the set of members `pos` that
    /// are joined to the cell at `pos - offset`.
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
        Self {
            runs,
            region_of_run: parents,
            count: count as usize,
            sorted: OnceLock::new(),
            areas: OnceLock::new(),
            bounds: OnceLock::new(),
            perimeters: OnceLock::new(),
            sides: OnceLock::new(),
        }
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
}

/// Merges the sets of `a` and `b` by Rem's algorithm, which climbs both paths at once and shortens
/// them on the way. Finding regions would take about 50% longer with
/// [`UnionFind`](crate::UnionFind).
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
        self.all.areas.get_or_init(|| measure::areas(self.all))[self.number]
    }

    /// Its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos> + 'a {
        let sorted = self.all.sorted.get_or_init(|| SortedRuns::new(self.all));
        sorted.of_region(self.number).iter().flat_map(|&Run { first, length }| {
            (first.col..first.col + length).map(move |col| Pos::new(first.row, col))
        })
    }

    /// The smallest rectangle that holds it.
    pub fn bounds(self) -> Rect {
        self.all.bounds.get_or_init(|| measure::bounds(self.all))[self.number]
    }

    /// The length of its outline, including the outlines of any holes.
    pub fn perimeter(self) -> usize {
        self.all.perimeters.get_or_init(|| measure::perimeters(self.all))[self.number]
    }

    /// The number of straight sides of its outline, including those of any holes.
    pub fn sides(self) -> usize {
        self.all.sides.get_or_init(|| measure::sides(self.all))[self.number]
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
        write!(f, "Region {} of area {} in {:?}", self.number, self.area(), self.bounds())
    }
}

impl fmt::Debug for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
