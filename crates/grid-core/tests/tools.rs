//! The smaller tools, such as cycles and planes, each against the obvious way.

use crate::assert_panics;
use grid_core::search::Dense;
use grid_core::{Bounds, Bounds3, Cycle, Grid, Grid3, MarkerError, Offset, Plane, Pos3, UnionFind};
use proptest::prelude::*;

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn adjacent_pairs_are_all_pairs_one_step_apart(rows in 0..6_usize, cols in 0..7_usize) {
        let bounds = Bounds::new(rows, cols);
        let all_pairs = bounds.positions().flat_map(|a| bounds.positions().map(move |b| (a, b)));
        let wanted = all_pairs.filter(|&(a, b)| a < b && a.manhattan(b) == 1);
        prop_assert_eq!(Vec::from_iter(bounds.adjacent_pairs()), Vec::from_iter(wanted));
    }

    #[test]
    fn markers_are_found_where_they_are(rows in 0..6_usize, cols in 0..140_usize, kinds in 1..80_u8, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let grid = Grid::from_fn(Bounds::new(rows, cols), |_| rng.u8(..kinds));
        prop_assert!(grid.find_all(&0).eq(grid.bounds().positions().filter(|&pos| grid[pos] == 0)));
    }

    #[test]
    fn a_cell_an_offset_away_is_there_or_past_an_edge(rows in 0..4_usize, cols in 0..5_usize) {
        let grid = Grid::from_fn(Bounds::new(rows, cols), Some);
        let parts = [isize::MIN, -4, -2, -1, 0, 1, 2, 4, isize::MAX];
        let offsets: Vec<Offset> = parts.iter().flat_map(|&rows| parts.map(|cols| Offset::new(rows, cols))).collect();
        for from in Bounds::new(rows + 2, cols + 2).positions() {
            let reached = |offset| grid.bounds().positions().find(|&to| to - from == offset);
            prop_assert!(offsets.iter().all(|&offset| grid.get_or(from, offset, None) == reached(offset)));
            let mut neighbours = Vec::new();
            grid.neighbours(from, &offsets).for_each(|to| neighbours.push(to));
            prop_assert!(offsets.iter().copied().filter_map(reached).eq(neighbours));
        }
    }

    #[test]
    fn cycles_are_what_stepping_gives(rule in prop::collection::vec(0..300_usize, 300)) {
        let cycle = Cycle::find(0, |&state| rule[state]);
        let stepped: Vec<usize> = std::iter::successors(Some(0), |&state| Some(rule[state])).take(700).collect();
        let again = (1..).find(|&steps| stepped[..steps].contains(&stepped[steps])).unwrap();
        let start = stepped.iter().position(|&state| state == stepped[again]).unwrap();
        prop_assert_eq!((cycle.start(), cycle.length()), (start, again - start));
        prop_assert!((0..700).map(|steps| *cycle.after(steps)).eq(stepped));
    }

    #[test]
    fn a_plane_prints_its_bounding_box(cells in prop::collection::btree_set((-9..9_isize, -5..20_isize), 1..20)) {
        let places = || cells.iter().map(|&(rows, cols)| (Offset::new(rows, cols), 'x'));
        // The bounds are asked for before each change, and must still follow it.
        let mut plane = Plane::new();
        for (place, cell) in places() {
            prop_assert_eq!(plane.bounds().is_none(), plane.is_empty());
            plane.insert(place, cell);
        }
        let span = |part: fn(&(isize, isize)) -> isize| cells.iter().map(part).min().unwrap()..=cells.iter().map(part).max().unwrap();
        let line = |row| span(|cell| cell.1).map(|col| if cells.contains(&(row, col)) { 'x' } else { '.' }).collect::<String>();
        prop_assert_eq!(plane.to_string(), span(|cell| cell.0).map(line).collect::<Vec<_>>().join("\n"));
        // The same cells, put in in another order, are the same state.
        prop_assert_eq!(Cycle::find(plane, |_| places().rev().collect()).start(), 0);
    }

    #[test]
    fn three_dimensions(floors in 0..4_usize, rows in 0..5_usize, cols in 0..6_usize) {
        let room = Bounds3::new(floors, rows, cols);
        let apart = |a: Pos3, b: Pos3| a.floor.abs_diff(b.floor) + a.pos().manhattan(b.pos());
        let around: Vec<Pos3> = (0..5 * 6 * 7).map(|n| Pos3::new(n / 42, n / 7 % 6, n % 7)).collect();
        let inside: Vec<Pos3> = around.iter().copied().filter(|at| at.floor < floors && at.row < rows && at.col < cols).collect();
        prop_assert_eq!(room.positions().collect::<Vec<_>>(), inside.clone());
        for at in around {
            prop_assert_eq!(room.number(&at), inside.iter().position(|&other| other == at));
            let mut neighbours: Vec<Pos3> = room.neighbours(at).collect();
            let is_wanted = |to: &Pos3| (to.floor + 2 * to.row + to.col) % 3 != 0;
            prop_assert!(room.neighbours(at).filter(is_wanted).eq(neighbours.iter().copied().filter(is_wanted)));
            neighbours.sort();
            prop_assert!(neighbours.iter().eq(inside.iter().filter(|&&other| apart(at, other) == 1)));
        }
        let grid = Grid3::from_cells(room, inside.clone());
        prop_assert!(inside.iter().all(|at| grid[*at] == *at && grid.find_unique(at) == Ok(*at)));
    }

    /// The obvious way is a list of each element's root, which is rewritten on every merge.
    #[test]
    fn a_union_find_keeps_the_root_of_the_larger_set(merges in prop::collection::vec((0..30_usize, 0..30_usize), 0..60)) {
        let (mut sets, mut roots) = (UnionFind::new(0..30), Vec::from_iter(0..30));
        let size = |roots: &[usize], of: usize| roots.iter().filter(|&&root| root == roots[of]).count();
        for (a, b) in merges {
            let (kept, absorbed) = if size(&roots, b) > size(&roots, a) { (roots[b], roots[a]) } else { (roots[a], roots[b]) };
            prop_assert_eq!(sets.union(a, b), (kept != absorbed).then_some((kept, absorbed)));
            roots.iter_mut().filter(|root| **root == absorbed).for_each(|root| *root = kept);
            // Queries shorten paths, so they go to a copy, and the next merge still meets long ones.
            let mut copy = sets.clone();
            prop_assert!((0..30).all(|at| (copy.find(at), copy.size(at)) == (roots[at], size(&roots, at))));
            prop_assert_eq!(sets.set_count(), (0..30).filter(|&at| roots[at] == at).count());
        }
    }
}

#[test]
fn a_stack_of_grids_is_written_and_checked_as_one_grid_is() {
    fn stack() -> Grid3<u8> {
        Grid3::from_cells(Bounds3::new(2, 1, 2), vec![0, 1, 2, 3])
    }
    let (mut cells, first, last) = (stack(), Pos3::new(0, 0, 0), Pos3::new(1, 0, 1));
    cells[last] = 0;
    assert_eq!(cells.find_unique(&0), Err(MarkerError::Repeated(first, last)));
    assert_panics("floor 2 is outside", || stack()[Pos3::new(2, 0, 0)]);
    assert_panics("the row of (1, 0)", || stack()[Pos3::new(0, 1, 0)]);
    assert_panics("a 1x2x3 grid", || Grid3::from_cells(Bounds3::new(1, 2, 3), vec![0]));
}

#[test]
fn a_union_find_refuses_an_unknown_element_and_too_many() {
    assert_panics("outside the union-find", || UnionFind::new(1..=3).union(1, 0));
    assert_panics("cannot hold 2147483648", || UnionFind::new(0..1_u32 << 31));
}
