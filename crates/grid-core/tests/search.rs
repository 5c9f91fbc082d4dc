//! Every search against `pathfinding`.

mod common;

use grid_core::search::{
    BestPaths, CountError, Dense, Hashed, Path, Reused, Untracked, astar, bfs, components,
    dijkstra, zero_one,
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

    /// `pathfinding` takes only one start, so it gets `None`, with a free move to each of ours.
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

    /// A move is on a best path if it is a cheapest way to the goal or to a cell that is on one.
    fn check_best(&self, best: Option<BestPaths<Pos, usize>>, price: fn(u32) -> usize) {
        let costs = self.peer_costs(price);
        assert_eq!(best.as_ref().map(|best| best.cost), costs.get(&self.goal).copied());
        let Some(best) = best else { return };
        let mut before: BTreeMap<Pos, Vec<Pos>> = BTreeMap::new();
        for (&from, cost) in &costs {
            for (to, _) in
                self.moves(from, price).iter().filter(|(to, more)| cost + more == costs[to])
            {
                before.entry(*to).or_default().push(from);
            }
        }
        let before = |pos: &Pos| before.get(pos).cloned().unwrap_or_default();
        let on_paths: BTreeSet<Pos> = peer::bfs_reach(self.goal, before).collect();
        assert_eq!(best.states.len(), on_paths.len());
        assert_eq!(BTreeSet::from_iter(best.states.clone()), on_paths);

        let Ok(order) = peer::topological_sort(&[self.goal], before) else {
            return assert_eq!([best.count(), best.count_modulo(7)], [Err(CountError::Endless); 2]);
        };
        let mut ways: BTreeMap<Pos, u128> = BTreeMap::new();
        for pos in order.into_iter().rev() {
            let through: u128 = before(&pos).iter().map(|from| ways[from]).sum();
            ways.insert(pos, through + u128::from(self.starts.contains(&pos)));
        }
        let count = ways[&self.goal];
        assert_eq!(best.count(), u64::try_from(count).or(Err(CountError::Overflow)));
        assert_eq!(best.count_modulo(7), Ok((count % 7) as u64));
    }
}

/// Asks a search in every way there is. A macro, since each search has its own type.
macro_rules! check_search {
    ($map:expr, $price:expr, $search:expr) => {
        check_search!($map, $price, $search, |_| 0)
    };
    ($map:expr, $price:expr, $search:expr, $estimate:expr) => {{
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
        map.check_best($search.best_paths(|&pos| pos == map.goal), $price);
        assert!(visits.len() > wanted.len() || distances.iter().eq(visits.iter().copied()));
        visits.len() == wanted.len()
            && visits.is_sorted_by_key(|visit| visit.cost + $estimate(&visit.state))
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

    /// The obvious way improves on every move again and again, until nothing changes.
    #[test]
    fn totals_that_are_no_sums(map in maps(), step_time in 0..2_u32) {
        // A toll is the time at which a cell opens. With free steps, that makes it a bottleneck.
        let arrival = |now: u32, to: Pos| (now + step_time).max(map.tolls[to].unwrap());
        let mut wanted: BTreeMap<Pos, u32> = map.starts.iter().map(|&start| (start, 0)).collect();
        let mut before = BTreeMap::new();
        while before != wanted {
            before = wanted.clone();
            for (&from, &now) in &before {
                for to in map.steps(from) {
                    let least = wanted.entry(to).or_insert(u32::MAX);
                    *least = arrival(now, to).min(*least);
                }
            }
        }
        let plain = dijkstra(map.tolls.bounds(), map.starts.clone(), |&pos, next| {
            map.steps(pos).for_each(|to| next.push_at(to, arrival(next.cost(), to)));
        });
        prop_assert_eq!(&plain.map(|visit| (visit.state, visit.cost)).collect::<BTreeMap<_, _>>(), &wanted);
        let estimate = |pos: &Pos| pos.chebyshev(map.goal) as u32 / 2 * step_time;
        let steered = astar(map.tolls.bounds(), map.starts.clone(), estimate, |&pos, next| {
            map.steps(pos).for_each(|to| next.push_at(to, arrival(next.cost(), to)));
        });
        prop_assert_eq!(steered.cost_to(|&pos| pos == map.goal), wanted.get(&map.goal).copied());
    }

    #[test]
    fn a_star_with_steady_and_erratic_estimates(map in maps(), is_erratic: bool) {
        let price = |toll| toll as usize + 2;
        let estimate = |pos: &Pos| if is_erratic && (pos.row + pos.col).is_multiple_of(3) { 0 } else { pos.chebyshev(map.goal) };
        let is_once_each_in_order = check_search!(map, price, astar(map.tolls.bounds(), map.starts.clone(), estimate, |&pos, next| {
            next.extend(map.moves(pos, price));
        }), estimate);
        prop_assert!(is_erratic || is_once_each_in_order);
    }

    #[test]
    fn a_star_in_floats_visits_each_state_once(map in maps()) {
        let length = |way: Offset| if way.is_diagonal() { 2_f64.sqrt() } else { 1.0 };
        let moves = |pos| map.tolls.moves(pos, &KING).filter(|&(_, to)| map.tolls[to].is_some()).map(|(way, to)| (to, length(way)));
        let octile = |pos: &Pos| {
            let straight = pos.chebyshev(map.goal);
            straight as f64 + (pos.manhattan(map.goal) - straight) as f64 * (2_f64.sqrt() - 1.0)
        };
        let plain = dijkstra(map.tolls.bounds(), map.starts.clone(), |&pos, next| next.extend(moves(pos))).distances();
        let steered: Vec<_> = astar(map.tolls.bounds(), map.starts.clone(), octile, |&pos, next| next.extend(moves(pos))).collect();
        prop_assert_eq!(steered.len(), plain.iter().count());
        prop_assert!(steered.iter().all(|visit| (visit.cost - plain.get(visit.state).unwrap()).abs() < 1e-9));
    }

    /// A large space starts as a hash map. The first of these becomes an array on the way.
    #[test]
    fn a_larger_space_changes_nothing(map in maps(), cols in select(&[1000, 50_000, 1 << 31][..])) {
        let (space, price) = (Bounds::new(12, cols), |toll| toll as usize % 2);
        let moves = |pos| map.moves(pos, price);
        prop_assert!(check_search!(map, |_| 1, bfs(space, map.starts.clone(), |&pos, next| next.extend(map.steps(pos)))));
        prop_assert!(check_search!(map, price, zero_one(space, map.starts.clone(), |&pos, next| next.extend(moves(pos)))));
        prop_assert!(check_search!(map, price, dijkstra(space, map.starts.clone(), |&pos, next| next.extend(moves(pos)))));
    }

    #[test]
    fn reused_memory_remembers_nothing(map in maps()) {
        let (mut space, price) = (Reused::new(map.tolls.bounds()), |toll| toll as usize);
        for goal in map.tolls.bounds().corners().into_iter().chain([map.goal]) {
            let search = dijkstra(&mut space, map.starts.clone(), |&pos, next| next.extend(map.moves(pos, price)));
            map.check_path(search.path_to(|&pos| pos == goal), goal, map.peer_costs(price).get(&goal).copied(), price);
        }
        let wanted = map.peer_costs(|_| 1);
        let distances = bfs(&mut space, map.starts.clone(), |&pos, next| next.extend(map.steps(pos))).distances();
        prop_assert!(map.tolls.iter().all(|(pos, _)| distances.get(&pos) == wanted.get(&pos).copied()));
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
        let ours = bfs(space.clone(), [start], |state, next| next.extend(successors(state)));
        // These states are kept as numbers, and made again.
        let kept = bfs(space, [start], |state, next| next.extend(successors(state))).distances();
        let theirs = peer::dijkstra_reach(&start, |state| successors(state).map(|next| (next, 1)));
        let theirs: BTreeSet<_> = theirs.map(|item| (item.node, item.total_cost)).collect();
        prop_assert_eq!(&kept.iter().map(|visit| (visit.state, visit.cost)).collect::<BTreeSet<_>>(), &theirs);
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
    let misuses: [(Misuse, &str); 10] = [
        (
            || dijkstra(0..3, [0], |&n, next| next.push_at(n + 1, 5 - n)).count(),
            "below the present",
        ),
        (|| dijkstra(0..3, [0], |_, next| next.push_at(1, f64::NAN)).count(), "not a number"),
        (|| dijkstra(0..3, [0], |_, next| next.push_at(1, u32::MAX)).count(), "cost overflows"),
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

#[test]
fn a_misuse_names_the_line_that_pushed() {
    type Misuse = (fn() -> usize, u32);
    let misuses: [Misuse; 6] = [
        (|| dijkstra(0..3, [0], |_, next| next.push_at(3, 1)).count(), line!()),
        (|| bfs(0..3, [0], |_, next| next.push(3)).count(), line!()),
        (|| bfs(0..3, [0], |_, next| next.extend([1, 3])).count(), line!()),
        (|| bfs(0..3, [3], |_, _| {}).count(), line!()),
        (|| zero_one(0..3, [0], |_, next| next.extend([(3, 0)])).count(), line!()),
        (|| dijkstra(0..3, [0], |_, next| next.extend([(1, -1)])).count(), line!()),
    ];
    thread_local!(static PLACE: std::cell::Cell<Option<u32>> = const { std::cell::Cell::new(None) });
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        PLACE.set(
            panic.location().filter(|place| place.file() == file!()).map(|place| place.line()),
        );
        usual(panic);
    }));
    for (misuse, line) in misuses {
        assert!(std::panic::catch_unwind(misuse).is_err());
        assert_eq!(PLACE.take(), Some(line));
    }
}

#[test]
fn a_panic_in_the_closure_drops_every_state() {
    let token = Rc::new(());
    let search = bfs(Hashed::default(), [(0, token.clone())], |(n, token), next| {
        next.push((n + 1, token.clone()));
        assert!(*n < 5);
    });
    let run = std::panic::AssertUnwindSafe(|| search.cost_to(|_| false));
    assert!(std::panic::catch_unwind(run).is_err());
    assert_eq!(Rc::strong_count(&token), 1);
}

#[test]
fn paths_that_differ_only_by_rounding_are_all_best() {
    // Any order of 20 diagonal and 10 straight steps: 30 choose 10.
    let (field, goal) = (Bounds::new(21, 31), Pos::new(20, 30));
    let search = dijkstra(field, [Pos::new(0, 0)], |&pos, next| {
        let length = |way: Offset| if way.is_diagonal() { 2_f64.sqrt() } else { 1.0 };
        next.extend(field.moves(pos, &KING).map(|(way, to)| (to, length(way))));
    });
    assert_eq!(search.best_paths(|&pos| pos == goal).unwrap().count(), Ok(30_045_015));
}

#[test]
fn long_paths_are_traced_in_the_largest_spaces() {
    let (bounds, mask) = (Bounds::new(1000, 1000), (1 << 26) - 1);
    let (start, goal) = ((Pos::new(0, 0), mask), (Pos::new(399, 399), mask));
    let search = bfs((bounds, 0..1 << 26), [start], |&(pos, mask), next| {
        next.extend(bounds.neighbours(pos, &ORTHOGONAL).map(|to| (to, mask)));
    });
    let states = search.path_to(|&state| state == goal).unwrap().states;
    assert_eq!((states[0], &states[2 * 399..]), (start, &[goal][..]));
    assert!(states.windows(2).all(|step| step[0].0.manhattan(step[1].0) == 1 && step[0].1 == mask));

    // Small slots come before, between and after those that need more than 32 bits.
    let chain = [3, u64::MAX - 1, 5, 1 << 32, 7];
    let after = |state: &u64| chain.into_iter().skip_while(|link| link != state).nth(1);
    let distances = bfs(0..u64::MAX, [3], |state, next| next.extend(after(state))).distances();
    assert_eq!(distances.path_to(7).unwrap().states, chain);
    assert_eq!(chain.map(|state| distances.get(state)), [0, 1, 2, 3, 4].map(Some));
}

#[test]
fn a_total_of_negative_zero_is_as_cheap_as_zero() {
    let search = dijkstra(0..3, [0], |&n, next| {
        if n == 0 {
            next.push_at(1, -0.0);
            next.push_at(2, 1.0);
        }
    });
    assert!(search.map(|visit| visit.state).eq([0, 1, 2]));
}
