//! Every search against `pathfinding`.

mod common;

use grid_core::search::{
    Dense, Hashed, Path, Untracked, astar, bfs, components, dijkstra, zero_one,
};
use grid_core::{Bounds, Grid, KING, KNIGHT, ORTHOGONAL, Offset, Pos};
use pathfinding::prelude as peer;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

#[derive(Debug)]
struct Map {
    /// `None` is a wall.
    tolls: Grid<Option<u32>>,
    offsets: &'static [Offset],
    starts: Vec<Pos>,
    goal: Pos,
}

fn maps() -> impl Strategy<Value = Map> {
    let offsets = select(vec![&ORTHOGONAL[..], &KING, &KNIGHT]);
    let starts = prop::collection::vec(any::<Index>(), 0..4);
    let most_toll = select(&[2, 10, 1_000_000][..]);
    (1..12_usize, 1..70_usize, offsets, most_toll, starts, any::<Index>(), any::<u64>()).prop_map(
        |(rows, cols, offsets, most_toll, starts, goal, seed)| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let tolls = Grid::from_fn(Bounds::new(rows, cols), |_| {
                (rng.u8(..4) > 0).then(|| rng.u32(..most_toll))
            });
            let cells: Vec<Pos> = tolls.bounds().positions().collect();
            let starts = starts.iter().map(|start| *start.get(&cells)).collect();
            Map { tolls, offsets, starts, goal: *goal.get(&cells) }
        },
    )
}

impl Map {
    fn moves(&self, pos: Pos, price: fn(u32) -> usize) -> Vec<(Pos, usize)> {
        self.tolls
            .neighbours(pos, self.offsets)
            .filter_map(|to| Some((to, price(self.tolls[to]?))))
            .collect()
    }

    fn steps(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        self.moves(pos, |_| 1).into_iter().map(|(to, _)| to)
    }

    /// The peer takes one start, so `None` stands before all of ours.
    fn peer_costs(&self, price: fn(u32) -> usize) -> BTreeMap<Pos, usize> {
        let reached = peer::dijkstra_all(&None, |&from| {
            let starts = || self.starts.iter().map(|&start| (start, 0)).collect();
            from.map_or_else(starts, |pos| self.moves(pos, price))
                .into_iter()
                .map(|(to, cost)| (Some(to), cost))
        });
        reached.into_iter().map(|(pos, (_, cost))| (pos.unwrap(), cost)).collect()
    }

    fn check_path(
        &self,
        path: Option<Path<Pos, usize>>,
        to: Pos,
        cost: Option<usize>,
        price: fn(u32) -> usize,
    ) {
        assert_eq!(path.as_ref().map(|path| path.cost), cost);
        let Some(Path { states, cost }) = path else { return };
        assert!(self.starts.contains(&states[0]) && states.last() == Some(&to));
        let paid = |step: &[Pos]| {
            self.moves(step[0], price).into_iter().find(|&(to, _)| to == step[1]).unwrap().1
        };
        assert_eq!(states.windows(2).map(paid).sum::<usize>(), cost);
    }
}

/// Asks a search in every way there is. A macro, since each search has its own type.
macro_rules! check_search {
    ($map:expr, $price:expr, $search:expr) => {{
        let (map, wanted) = (&$map, $map.peer_costs($price));
        let at_goal = wanted.get(&map.goal).copied();
        assert_eq!($search.cost_to(|&pos| pos == map.goal), at_goal);
        map.check_path($search.path_to(|&pos| pos == map.goal), map.goal, at_goal, $price);
        let distances = $search.distances();
        assert_eq!(distances.iter().count(), wanted.len());
        assert_eq!(
            distances.iter().map(|visit| (visit.state, visit.cost)).collect::<BTreeMap<_, _>>(),
            wanted
        );
        assert!(map.tolls.iter().all(|(pos, _)| distances.get(&pos) == wanted.get(&pos).copied()));
        map.check_path(distances.path_to(&map.goal), map.goal, at_goal, $price);
        let visits: Vec<_> = $search.collect();
        assert_eq!(
            visits.iter().map(|visit| (visit.state, visit.cost)).collect::<BTreeMap<_, _>>(),
            wanted
        );
        visits.len() == wanted.len() && visits.is_sorted_by_key(|visit| visit.cost)
    }};
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn breadth_first(map in maps()) {
        let (bounds, starts) = (map.tolls.bounds(), || map.starts.clone());
        prop_assert!(check_search!(map, |_| 1, bfs(bounds, starts(), |&pos, next| next.extend(map.steps(pos)))));
        prop_assert!(check_search!(map, |_| 1, bfs(Hashed::new(), starts(), |&pos, next| next.extend(map.steps(pos)))));
    }

    #[test]
    fn breadth_first_without_branches(map in maps()) {
        let search = || bfs(map.tolls.bounds(), map.starts.clone(), |&pos, next| {
            map.tolls.neighbours(pos, map.offsets).for_each(|to| next.push_if(map.tolls[to].is_some(), to));
        });
        prop_assert!(check_search!(map, |_| 1, search()));
    }

    #[test]
    fn zero_or_one(map in maps()) {
        let (price, starts) = (|toll| toll as usize % 2, || map.starts.clone());
        let moves = |pos| map.moves(pos, price);
        prop_assert!(check_search!(map, price, zero_one(map.tolls.bounds(), starts(), |&pos, next| next.extend(moves(pos)))));
        prop_assert!(check_search!(map, price, zero_one(Hashed::new(), starts(), |&pos, next| next.extend(moves(pos)))));
    }

    #[test]
    fn cheapest_first(map in maps()) {
        let (price, starts) = (|toll| toll as usize, || map.starts.clone());
        let moves = |pos| map.moves(pos, price);
        prop_assert!(check_search!(map, price, dijkstra(map.tolls.bounds(), starts(), |&pos, next| next.extend(moves(pos)))));
        prop_assert!(check_search!(map, price, dijkstra(Hashed::new(), starts(), |&pos, next| next.extend(moves(pos)))));
        // Halves are exact in floating point.
        let halves = dijkstra(map.tolls.bounds(), starts(), |&pos, next| {
            next.extend(moves(pos).into_iter().map(|(to, cost)| (to, cost as f64 / 2.0)));
        });
        let doubled: BTreeMap<_, _> = halves.map(|visit| (visit.state, (visit.cost * 2.0) as usize)).collect();
        prop_assert_eq!(doubled, map.peer_costs(price));
    }

    #[test]
    fn a_star_with_steady_and_erratic_estimates(map in maps(), is_erratic: bool) {
        let price = |toll| toll as usize + 2;
        let estimate = |pos: &Pos| if is_erratic && (pos.row + pos.col).is_multiple_of(3) { 0 } else { pos.chebyshev(map.goal) };
        let _ = check_search!(map, price, astar(map.tolls.bounds(), map.starts.clone(), estimate, |&pos, next| {
            next.extend(map.moves(pos, price));
        }));
    }

    #[test]
    fn composed_states(map in maps()) {
        type State = (Pos, Offset, i8, bool);
        let successors = |&(pos, facing, floor, lit): &State| {
            let ahead = map.tolls.bounds().step(pos, facing).filter(|&to| map.tolls[to].is_some());
            let moved = ahead.map(|to| (to, facing, (floor + 2) % 3 - 1, lit ^ (to.col == 1)));
            moved.into_iter().chain([(pos, facing.turn_left(), floor, lit)])
        };
        let (start, space) = ((map.goal, Offset::UP, 0, false), (map.tolls.bounds(), ORTHOGONAL, -1..=1, [false, true]));
        let ours = bfs(space, [start], |state, next| next.extend(successors(state)));
        let theirs = peer::dijkstra_reach(&start, |state| successors(state).map(|next| (next, 1)));
        let theirs: BTreeSet<_> = theirs.map(|item| (item.node, item.total_cost)).collect();
        prop_assert_eq!(ours.map(|visit| (visit.state, visit.cost)).collect::<BTreeSet<_>>(), theirs);
    }

    #[test]
    fn connected_components(map in maps()) {
        let open: Vec<Pos> = map.tolls.iter().filter_map(|(pos, toll)| toll.map(|_| pos)).collect();
        let ours = components(map.tolls.bounds(), open.clone(), |&pos, next| next.extend(map.steps(pos)));
        let theirs = peer::connected_components(&open, |&pos| map.steps(pos));
        prop_assert_eq!(ours.iter().map(Vec::len).sum::<usize>(), open.len());
        let ours: BTreeSet<_> = ours.into_iter().map(BTreeSet::from_iter).collect();
        prop_assert_eq!(ours, theirs.into_iter().map(BTreeSet::from_iter).collect::<BTreeSet<_>>());
    }
}

#[test]
fn an_untracked_search_visits_all_that_is_pushed() {
    let search = bfs(Untracked::new(), [2], |&left, next| {
        next.extend((left > 0).then(|| [left - 1; 2]).into_iter().flatten())
    });
    assert!(search.map(|visit| visit.cost).eq([0, 1, 1, 2, 2, 2, 2]));
}

#[test]
fn a_star_with_an_exact_estimate_visits_only_one_path() {
    let (field, goal) = (Bounds::new(40, 70), Pos::new(39, 69));
    let estimate = |pos: &Pos| pos.manhattan(goal);
    let mut search = astar(field, [Pos::new(0, 0)], estimate, |&pos, next| {
        next.extend(field.neighbours(pos, &ORTHOGONAL).map(|to| (to, 1)));
    });
    assert_eq!(search.position(|visit| visit.state == goal), Some(39 + 69));
}

#[test]
fn a_search_for_a_cost_drops_every_state() {
    for (goal, cost) in [(4, Some(2)), (10, None)] {
        let token = Rc::new(());
        let search = bfs(Hashed::new(), [(0, token.clone())], |(n, token), next| {
            next.extend([1, 2].map(|step| ((n + step) % 10, token.clone())));
        });
        assert_eq!(search.cost_to(|&(n, _)| n == goal), cost);
        assert_eq!(Rc::strong_count(&token), 1);
    }
}

#[test]
fn misuse_panics_with_its_cause() {
    type Misuse = fn() -> usize;
    let misuses: [(Misuse, &str); 7] = [
        (|| bfs(0..3, [0], |&n, next| next.push(n + 1)).count(), "outside the space"),
        (|| dijkstra(0..3, [0], |_, next| next.push(1, -1)).count(), "negative"),
        (|| dijkstra(0..3, [0], |_, next| next.push(1, f64::NAN)).count(), "not a number"),
        (
            || dijkstra(0..3, [0], |&n, next| next.push(n + 1, u32::MAX - 1)).count(),
            "cost overflows",
        ),
        (|| zero_one(0..3, [0], |_, next| next.push(1, 2)).count(), "costs 2"),
        (|| (0..usize::MAX, 0..2).size(), "states overflows"),
        (
            || {
                let mut search = bfs(0..3, [0], |_, next| next.push(1));
                search.next();
                search.distances().iter().count()
            },
            "has not been iterated",
        ),
    ];
    for (misuse, cause) in misuses {
        let panic = std::panic::catch_unwind(misuse).unwrap_err();
        let message =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        assert!(message.unwrap().contains(cause), "{message:?} does not say {cause}");
    }
}
