//! The plain maze's calls, and regions, against the closure search and against counting by hand.

use crate::assert_panics;
use crate::bits::offsets;
use grid_core::search::{Path, bfs, components};
use grid_core::{BitGrid, Bounds, Grid, ORTHOGONAL, Offset, Pos, Rect, Regions};
use proptest::prelude::*;
use proptest::sample::select;
use std::collections::BTreeSet;

/// Starts, goals and open cells, on a grid whose sides straddle the edges of tiles and words.
fn sets() -> impl Strategy<Value = [BitGrid; 3]> {
    let side = || select(&[0, 1, 2, 7, 8, 9, 17, 63, 64, 65, 130][..]);
    let open_share = select(&[30, 55, 65, 80, 100][..]);
    (side(), side(), open_share, 0..4_usize, any::<u64>()).prop_map(
        |(rows, cols, share, few, seed)| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let bounds = Bounds::new(rows, cols);
            let mut some = |count| {
                let cells = (0..bounds.area().min(count))
                    .map(|_| Pos::new(rng.usize(..rows), rng.usize(..cols)));
                BitGrid::from_positions(bounds, cells)
            };
            let (starts, goals) = (some(few.max(1)), some(few));
            [
                starts,
                goals,
                BitGrid::from_grid(&Grid::from_fn(bounds, |_| rng.u8(..100)), |&roll| roll < share),
            ]
        },
    )
}

/// `joins` says which of two cells, an offset apart either way, belong together.
fn check_regions(
    regions: &Regions,
    members: &BitGrid,
    offsets: &[Offset],
    joins: impl Fn(Pos, Pos) -> bool,
) {
    let bounds = members.bounds();
    let reversible = offsets.iter().filter(|way| way.rows != isize::MIN && way.cols != isize::MIN);
    let both_ways: Vec<Offset> = reversible.flat_map(|&way| [way, -way]).collect();
    let wanted = components(bounds, members.iter(), |&pos, next| {
        next.extend(bounds.neighbours(pos, &both_ways).filter(|&to| joins(pos, to)));
    });
    assert_eq!((regions.len(), regions.is_empty()), (wanted.len(), wanted.is_empty()));
    assert!(bounds.positions().all(|pos| regions.get(pos).is_some() == members.contains(pos)));
    for (number, (region, mut cells)) in regions.iter().zip(wanted).enumerate() {
        cells.sort();
        assert_eq!((region.number(), region.area()), (number, cells.len()));
        assert_eq!(region.cells().collect::<Vec<_>>(), cells);
        assert!(cells.iter().all(|pos| regions.get(pos) == Some(region)));
        let cols = || cells.iter().map(|pos| pos.col);
        let top_left = Pos::new(cells[0].row, cols().min().unwrap());
        let bottom_right = Pos::new(cells[cells.len() - 1].row, cols().max().unwrap());
        assert_eq!(region.bounds(), Rect { top_left, bottom_right });
        assert_eq!((region.perimeter(), region.sides()), outline(&cells));
    }
}

/// The number of outer faces, and of those that do not continue one above or to their left.
fn outline(cells: &[Pos]) -> (usize, usize) {
    let cells: BTreeSet<Offset> = cells.iter().map(|&pos| pos - Pos::new(0, 0)).collect();
    let faces = cells.iter().flat_map(|&cell| ORTHOGONAL.map(|way| (cell, way)));
    let faces: BTreeSet<_> = faces.filter(|&(cell, way)| !cells.contains(&(cell + way))).collect();
    let before = |way: Offset| if way.rows == 0 { Offset::UP } else { Offset::LEFT };
    let firsts = faces.iter().filter(|&&(cell, way)| !faces.contains(&(cell + before(way), way)));
    (faces.len(), firsts.count())
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn steps_and_distances([starts, goals, open] in sets(), offsets in offsets()) {
        let bounds = open.bounds();
        let search = || bfs(bounds, starts.iter(), |&pos, next| {
            next.extend(bounds.neighbours(pos, &offsets).filter(|&to| open.contains(to)));
        });
        prop_assert_eq!(starts.steps_to(&goals, &offsets, &open), search().cost_to(|&pos| goals.contains(pos)));

        let maze = Grid::from_fn(bounds, |pos| open.contains(pos));
        let (ours, wanted) = (maze.distances(starts.iter(), &offsets, |&is_open| is_open), search().distances());
        let with_a_rim = Bounds::new(bounds.rows() + 1, bounds.cols() + 1);
        prop_assert!(with_a_rim.positions().all(|pos| ours.get(pos) == wanted.get(pos)));
        prop_assert_eq!(ours.to_grid(-1), Grid::from_fn(bounds, |pos| wanted.get(pos).map_or(-1, |steps| steps as i32)));
        for goal in goals.iter() {
            let path = ours.path_to(goal);
            prop_assert_eq!(path.as_ref().map(|path| path.cost), wanted.get(goal));
            let Some(path) = path else { continue };
            prop_assert!(starts.contains(path.states[0]) && path.states[path.cost..] == [goal]);
            prop_assert!(path.states.windows(2).all(|step| offsets.contains(&(step[1] - step[0])) && open.contains(step[1])));
        }
    }

    #[test]
    fn a_path_is_spelt_as_it_was_walked(letters in "[UDLR]{0,40}") {
        let mut states = vec![Pos::new(40, 40)];
        for letter in letters.chars() {
            states.push(states[states.len() - 1] + Offset::from_char(letter).unwrap());
        }
        let path = Path { states, cost: letters.len() };
        prop_assert_eq!(&path.spell("UDLR"), &letters);
        let arrows = letters.replace('U', "↑").replace('D', "↓").replace('L', "←").replace('R', "→");
        prop_assert_eq!(path.spell("↑↓←→"), arrows);
    }
}

proptest! {
    #![proptest_config(crate::seeded(120))]

    #[test]
    fn regions_of_a_set([_, _, open] in sets(), offsets in offsets()) {
        check_regions(&open.regions(&offsets), &open, &offsets, |_, to| open.contains(to));
    }

    #[test]
    fn regions_of_equal_cells([starts, _, open] in sets(), offsets in offsets()) {
        let grid = Grid::from_fn(open.bounds(), |pos| (open.contains(pos), starts.contains(pos), pos.col % 70 < 66));
        check_regions(&grid.regions(&offsets), &!BitGrid::new(grid.bounds()), &offsets, |from, to| grid[from] == grid[to]);
    }
}

#[test]
fn distances_go_on_past_sixteen_bits() {
    for bounds in [Bounds::new(1, 140_000), Bounds::new(140_000, 2)] {
        let start = Pos::new(0, 0);
        let distances =
            BitGrid::from_positions(bounds, [start]).distances(&ORTHOGONAL, &!BitGrid::new(bounds));
        assert!(bounds.positions().all(|pos| distances.get(pos) == Some(pos.manhattan(start))));
    }
}

#[test]
fn a_count_must_fit_the_grid_that_is_made_of_it() {
    fn corridor(length: usize) -> Grid<i8> {
        let cells = Grid::filled(Bounds::new(1, length), ());
        cells.distances([Pos::new(0, 0)], &ORTHOGONAL, |_| true).to_grid(-1)
    }
    assert_eq!(corridor(128)[(0, 127)], 127);
    assert_panics("does not fit", || corridor(129));
}

#[test]
fn a_spelling_that_would_be_wrong_panics() {
    fn to(end: Pos) -> Path<Pos, usize> {
        Path { states: vec![Pos::new(0, 0), end], cost: 1 }
    }
    assert_panics("to (1, 1) has no letter", || to(Pos::new(1, 1)).spell("UDLR"));
    assert_panics("four letters", || to(Pos::new(0, 1)).spell("UDL"));
    assert_panics("not in the order", || to(Pos::new(0, 1)).spell("URDL"));
    assert_panics("not in the order", || to(Pos::new(0, 1)).spell("nsew"));
    assert_panics("not in the order", || to(Pos::new(0, 1)).spell("^>v<"));
    assert_eq!(
        ["NSWE", "^v<>", "udlr"].map(|letters| to(Pos::new(0, 1)).spell(letters)),
        ["E", ">", "r"]
    );
}
