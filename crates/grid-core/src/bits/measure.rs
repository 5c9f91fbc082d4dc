//! The area, bounding rectangle, perimeter and number of sides of regions. Each function computes
//! its measure for all regions at once, and returns a vector indexed by region number.

use super::runs::Run;
use crate::{Pos, Rect, Regions};

/// The runs of cells, sorted by region.
#[derive(Clone)]
pub(super) struct SortedRuns {
    runs: Vec<Run>,
    /// The index in `runs` at which each region's runs start, followed by the total number of runs.
    before: Vec<usize>,
}

impl SortedRuns {
    pub fn new(regions: &Regions) -> Self {
        let mut before = vec![0; regions.len() + 1];
        regions.region_of_run.iter().for_each(|&region| before[region as usize + 1] += 1);
        (0..regions.len()).for_each(|region| before[region + 1] += before[region]);
        let mut runs = vec![Run::default(); regions.region_of_run.len()];
        let mut free = before.clone();
        for (run, region) in numbered_runs(regions) {
            runs[free[region]] = run;
            free[region] += 1;
        }
        Self { runs, before }
    }

    pub fn of_region(&self, region: usize) -> &[Run] {
        &self.runs[self.before[region]..self.before[region + 1]]
    }
}

/// Every run in reading order, with the number of its region.
fn numbered_runs(regions: &Regions) -> impl Iterator<Item = (Run, usize)> + '_ {
    regions.runs.iter().zip(regions.region_of_run.iter().map(|&region| region as usize))
}

pub(super) fn areas(regions: &Regions) -> Vec<usize> {
    let mut areas = vec![0; regions.len()];
    numbered_runs(regions).for_each(|(run, region)| areas[region] += run.length);
    areas
}

pub(super) fn bounds(regions: &Regions) -> Vec<Rect> {
    let mut all: Vec<Rect> = Vec::with_capacity(regions.len());
    for (Run { first, length }, region) in numbered_runs(regions) {
        let last = Pos::new(first.row, first.col + length - 1);
        // Regions are numbered in the order of their first runs.
        if region == all.len() {
            all.push(Rect { top_left: first, bottom_right: last });
        }
        let Rect { top_left, bottom_right } = &mut all[region];
        top_left.col = top_left.col.min(first.col);
        *bottom_right = Pos::new(last.row, bottom_right.col.max(last.col));
    }
    all
}

/// Each cell adds four edges to its region's perimeter, and each pair of neighbours in the same
/// region takes two away.
pub(super) fn perimeters(regions: &Regions) -> Vec<usize> {
    tally_windows(regions, |perimeters, [_, above], [left, here]| {
        perimeters[here as usize] +=
            4 - 2 * (usize::from(above == here) + usize::from(left == here));
    })
}

/// An outline has as many vertical sides as horizontal ones, so each horizontal side counts twice.
/// It is counted at its left end, where the cell to the left does not continue the same edge.
pub(super) fn sides(regions: &Regions) -> Vec<usize> {
    tally_windows(regions, |sides, [above_left, above], [left, here]| {
        if above != here {
            sides[here as usize] += 2 * usize::from(left != here || above_left == here);
            sides[above as usize] += 2 * usize::from(above_left != above || left == above);
        }
    })
}

/// Slides a 2×2 window over the grid, and returns a count for each region. At each position `add`
/// gets the counts to update, the regions of the window's upper two cells, and those of its lower
/// two. The window's bottom right cell visits the whole grid and one row below it. Cells that are
/// in no region belong to an extra one, whose count is dropped.
fn tally_windows(regions: &Regions, add: impl Fn(&mut [usize], [u32; 2], [u32; 2])) -> Vec<usize> {
    let (bounds, outside) = (regions.runs.members.bounds(), regions.len() as u32);
    let mut counts = vec![0; regions.len() + 1];
    let mut upper = vec![outside; bounds.cols() + 1];
    let mut lower = upper.clone();
    for row in 0..=bounds.rows() {
        if row < bounds.rows() {
            regions.runs.label_row(row, &regions.region_of_run, outside, &mut lower[1..]);
        } else {
            lower.fill(outside);
        }
        for (upper, lower) in upper.windows(2).zip(lower.windows(2)) {
            add(&mut counts, [upper[0], upper[1]], [lower[0], lower[1]]);
        }
        std::mem::swap(&mut upper, &mut lower);
    }
    counts.pop();
    counts
}
