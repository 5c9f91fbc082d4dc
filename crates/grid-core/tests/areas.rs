//! Every call that takes an area, against going over all cells.

use crate::assert_panics;
use grid_core::{Bounds, Differences, Grid, Pos, Rect};
use proptest::prelude::*;
use std::ops::{Bound, RangeBounds};

type AnyRange = (Bound<usize>, Bound<usize>);

/// Ranges of every kind that stay inside `bounds`. Some are empty, and some of those are reversed.
fn random_area(bounds: Bounds, rng: &mut fastrand::Rng) -> (AnyRange, AnyRange) {
    let mut range = |size| {
        let mut end = |at: fn(usize) -> Bound<usize>, just_before: fn(usize) -> Bound<usize>| match (
            rng.u8(..3),
            rng.usize(..=size),
        ) {
            (0, _) => Bound::Unbounded,
            (1, edge @ 1..) => just_before(edge - 1),
            (_, edge) => at(edge),
        };
        (end(Bound::Included, Bound::Excluded), end(Bound::Excluded, Bound::Included))
    };
    (range(bounds.rows()), range(bounds.cols()))
}

fn holds((rows, cols): (AnyRange, AnyRange), pos: Pos) -> bool {
    rows.contains(&pos.row) && cols.contains(&pos.col)
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn cropping_and_filling(rows in 0..5_usize, cols in 0..7_usize, seed: u64) {
        let mut grid = Grid::from_fn(Bounds::new(rows, cols), Some);
        let area = random_area(grid.bounds(), &mut fastrand::Rng::with_seed(seed));
        let count = |size, range: AnyRange| (0..size).filter(|index| range.contains(index)).count();
        let inside = grid.bounds().positions().filter(|&pos| holds(area, pos)).map(Some).collect();
        prop_assert_eq!(grid.crop(area), Grid::from_cells(Bounds::new(count(rows, area.0), count(cols, area.1)), inside));
        grid.fill(area, None);
        prop_assert!(grid.iter().all(|(pos, &cell)| cell == (!holds(area, pos)).then_some(pos)));
    }

    #[test]
    fn sums_are_exact_or_refused(rows in 0..5_usize, cols in 0..7_usize, shift in prop_oneof![0..6, 32..38, 0..64], seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let grid = Grid::from_fn(Bounds::new(rows, cols), |_| rng.i64(..) >> shift);
        let total = |counts: &dyn Fn(_, i64) -> bool| {
            let counted = grid.iter().filter(|&(pos, &cell)| counts(pos, cell));
            i64::try_from(counted.map(|(_, &cell)| i128::from(cell)).sum::<i128>()).ok()
        };
        let sums = grid.sums();
        prop_assert_eq!(sums.is_some(), total(&|_, cell| cell > 0).and(total(&|_, cell| cell < 0)).is_some());
        let Some(sums) = sums else { return Ok(()) };
        for area in (0..50).map(|_| random_area(grid.bounds(), &mut rng)) {
            prop_assert_eq!(Some(sums.over(area)), total(&|pos, _| holds(area, pos)));
        }
    }

    #[test]
    fn differences_add_to_each_cell(rows in 0..5_usize, cols in 0..7_usize, count in prop_oneof![0..4_i64, 0..2000_i64], seed: u64) {
        let (bounds, mut rng) = (Bounds::new(rows, cols), fastrand::Rng::with_seed(seed));
        let (mut ours, mut wanted) = (Differences::new(bounds), Grid::filled(bounds, 0));
        for _ in 0..count {
            let (area, amount) = (random_area(bounds, &mut rng), rng.i64(-i64::MAX..) / count);
            ours.add(area, amount);
            bounds.positions().filter(|&pos| holds(area, pos)).for_each(|pos| wanted[pos] += amount);
        }
        prop_assert_eq!(ours.into_grid(), wanted);
    }
}

fn digits() -> Grid<u8> {
    Grid::from_rows([[1, 2, 3], [4, 5, 6]]).unwrap()
}

#[test]
fn a_rect_holds_both_its_corners() {
    let right = Rect { top_left: Pos::new(0, 1), bottom_right: Pos::new(1, 2) };
    assert_eq!(digits().crop(right).as_slice(), [2, 3, 5, 6]);
    assert_panics("wrong order", || {
        digits().crop(Rect { top_left: Pos::new(0, 1), bottom_right: Pos::new(0, 0) })
    });
}

#[test]
fn no_area_leaves_the_grid() {
    assert_panics("columns 1..4 reach outside a grid of 3", || digits().crop((..1, 1..=3)));
    assert_panics("rows 3..2 reach outside", || digits().fill((3.., ..), 0));
    assert_panics("outside", || digits().sums().unwrap().over((.., ..=usize::MAX)));
    assert_panics("outside", || Differences::new(Bounds::new(2, 3)).add((..3, ..0), 1));
}

#[test]
fn differences_never_wrap() {
    fn with_one_more_from(row: usize, col: usize) -> Grid<i64> {
        let mut totals = Differences::new(Bounds::new(2, 2));
        totals.add((.., ..), i64::MAX);
        totals.add((row.., col..), 1);
        totals.into_grid()
    }
    assert_eq!(with_one_more_from(2, 0).as_slice(), [i64::MAX; 4]);
    assert_panics("overflows", || with_one_more_from(0, 0));
    assert_panics("overflows", || with_one_more_from(0, 1));
    assert_panics("overflows", || with_one_more_from(1, 0));
}
