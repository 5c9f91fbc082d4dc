//! The smaller tools, such as sums, cycles and planes, each against the obvious way.

mod common;

use grid_core::search::{Dense, Hashed, bfs};
use grid_core::{Bounds, Bounds3, Cycle, Grid, KNIGHT, Offset, Plane, Pos3, Rect};
use proptest::prelude::*;

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn sums_are_exact_or_refused(rows in 0..5_usize, cols in 0..7_usize, shift in prop_oneof![0..6, 0..64], seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let grid = Grid::from_fn(Bounds::new(rows, cols), |_| rng.i64(..) >> shift);
        let total = |counts: &dyn Fn(_, i64) -> bool| {
            let counted = grid.iter().filter(|&(pos, &cell)| counts(pos, cell));
            i64::try_from(counted.map(|(_, &cell)| i128::from(cell)).sum::<i128>()).ok()
        };
        let sums = grid.sums();
        prop_assert_eq!(sums.is_some(), total(&|_, cell| cell > 0).and(total(&|_, cell| cell < 0)).is_some());
        let Some(sums) = sums else { return Ok(()) };
        for first in grid.bounds().positions() {
            for last in grid.bounds().positions().filter(|last| last.row >= first.row && last.col >= first.col) {
                let wanted = total(&|pos, _| (first.row..=last.row).contains(&pos.row) && (first.col..=last.col).contains(&pos.col));
                prop_assert_eq!(Some(sums.over(Rect { top_left: first, bottom_right: last })), wanted);
            }
        }
    }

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
    fn cycles_are_what_stepping_gives(rule in prop::collection::vec(0..300_usize, 300)) {
        let cycle = Cycle::find(0, |&state| rule[state]);
        let (length, _, start) = pathfinding::prelude::brent(0, |state| rule[state]);
        prop_assert_eq!((cycle.start(), cycle.length()), (start, length));
        let stepped = std::iter::successors(Some(0), |&state| Some(rule[state]));
        prop_assert!((0..700).map(|steps| *cycle.after(steps)).eq(stepped.take(700)));
    }

    #[test]
    fn a_plane_prints_its_bounding_box(cells in prop::collection::btree_set((-9..9_isize, -5..20_isize), 1..20)) {
        let places = || cells.iter().map(|&(rows, cols)| (Offset::new(rows, cols), 'x'));
        let plane: Plane<char> = places().collect();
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
            neighbours.sort();
            prop_assert!(neighbours.iter().eq(inside.iter().filter(|&&other| apart(at, other) == 1)));
        }
        let distances = bfs(room, room.positions().take(1), |&at, next| next.extend(room.neighbours(at))).distances();
        prop_assert!(distances.iter().all(|visit| visit.cost == apart(visit.state, Pos3::default())));
    }
}

#[test]
fn places_on_a_plane_are_states() {
    let knight = bfs(Hashed::new(), [Offset::new(0, 0)], |&at, next| {
        next.extend(KNIGHT.map(|way| at + way))
    });
    assert_eq!(knight.cost_to(|&at| at == Offset::new(-20, -40)), Some(20));
}
