//! Every search against slow and obvious ones.

use crate::assert_panics;
use grid_core::search::{
    BestPaths, CountError, Dense, Hashed, Path, Reused, Space, Untracked, Visit, astar, bfs,
    components, dijkstra, dijkstra_from, zero_one,
};
use grid_core::{Bounds, Grid, KING, KNIGHT, ORTHOGONAL, Offset, Pos};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

#[derive(Debug)]
struct Map {
    /// `None` is a wall.
    tolls: Grid<Option<u32>>,
    offsets: &'static [Offset],
    starts: Vec<Pos>,
    /// The cost at each of the starts.
    start_costs: Vec<usize>,
    goal: Pos,
}

fn maps() -> impl Strategy<Value = Map> {
    let offsets = select(vec![&ORTHOGONAL[..], &KING, &KNIGHT]);
    let starts = prop::collection::vec(any::<Index>(), 0..4);
    let max_toll = select(&[2, 10, 1_000_000][..]);
    (1..12_usize, 1..70_usize, offsets, max_toll, starts, any::<Index>(), any::<u64>()).prop_map(
        |(rows, cols, offsets, max_toll, starts, goal, seed)| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let tolls = Grid::from_fn(Bounds::new(rows, cols), |_| {
                (rng.u8(..4) > 0).then(|| rng.u32(..max_toll))
            });
            let cells: Vec<Pos> = tolls.bounds().positions().collect();
            let start_costs = vec![0; starts.len()];
            let starts = starts.iter().map(|start| *start.get(&cells)).collect();
            Map { tolls, offsets, starts, start_costs, goal: *goal.get(&cells) }
        },
    )
}

type Costs = BTreeMap<Pos, usize>;

/// The obvious search: whenever a cell's cost falls, all the `totals` that follow from it are tried.
fn least_costs(
    starts: Vec<(Pos, usize)>,
    totals: &dyn Fn(Pos, usize) -> Vec<(Pos, usize)>,
) -> Costs {
    let (mut costs, mut offers) = (Costs::new(), VecDeque::from(starts));
    while let Some((pos, cost)) = offers.pop_front() {
        if costs.get(&pos).is_none_or(|&least| cost < least) {
            costs.insert(pos, cost);
            offers.extend(totals(pos, cost));
        }
    }
    costs
}

fn costs_of(visits: impl IntoIterator<Item = Visit<Pos, usize>>) -> Costs {
    visits.into_iter().map(|visit| (visit.state, visit.cost)).collect()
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

    fn priced_starts(&self) -> Vec<(Pos, usize)> {
        self.starts.iter().copied().zip(self.start_costs.clone()).collect()
    }

    fn costs(&self, price: fn(u32) -> usize) -> Costs {
        least_costs(self.priced_starts(), &|pos, cost| {
            self.moves(pos, price).into_iter().map(|(to, more)| (to, cost + more)).collect()
        })
    }

    fn check_path(
        &self,
        path: Option<Path<Pos, usize>>,
        cost: Option<usize>,
        price: fn(u32) -> usize,
    ) {
        assert_eq!(path.as_ref().map(|path| path.cost), cost);
        let Some(Path { states, cost }) = path else { return };
        assert_eq!(states.last(), Some(&self.goal));
        let paid = |step: &[Pos]| {
            self.moves(step[0], price).into_iter().find(|&(to, _)| to == step[1]).unwrap().1
        };
        let start_cost = cost - states.windows(2).map(paid).sum::<usize>();
        assert!(self.priced_starts().contains(&(states[0], start_cost)));
    }

    /// A move is on a best path if it is a cheapest way to the goal or to a cell that is on one.
    fn check_best(
        &self,
        best: Option<BestPaths<Pos, usize>>,
        costs: &Costs,
        price: fn(u32) -> usize,
    ) {
        assert_eq!(best.as_ref().map(|best| best.cost), costs.get(&self.goal).copied());
        let Some(best) = best else { return };
        let mut before: BTreeMap<Pos, Vec<Pos>> = costs.keys().map(|&pos| (pos, vec![])).collect();
        for (&from, cost) in costs {
            for (to, _) in
                self.moves(from, price).iter().filter(|(to, more)| cost + more == costs[to])
            {
                before.get_mut(to).unwrap().push(from);
            }
        }
        let backwards = |pos, _| before[&pos].iter().map(|&from| (from, 0)).collect();
        let on_paths: Vec<Pos> =
            least_costs(vec![(self.goal, 0)], &backwards).into_keys().collect();
        assert_eq!(best.states.len(), on_paths.len());
        assert!(BTreeSet::from_iter(&best.states).into_iter().eq(&on_paths));

        // A cell's ways are known once those of all cells before it are. On a loop they never are.
        let mut ways: BTreeMap<Pos, u128> = BTreeMap::new();
        let mut unknown = on_paths;
        while let Some(ready) =
            unknown.iter().position(|pos| before[pos].iter().all(|from| ways.contains_key(from)))
        {
            let pos = unknown.swap_remove(ready);
            let through: u128 = before[&pos].iter().map(|from| ways[from]).sum();
            ways.insert(
                pos,
                through + u128::from(self.priced_starts().contains(&(pos, costs[&pos]))),
            );
        }
        let count = ways.get(&self.goal).ok_or(CountError::Endless);
        assert_eq!(
            best.count(),
            count.and_then(|&count| count.try_into().or(Err(CountError::Overflow)))
        );
        assert_eq!(best.count_modulo(7), count.map(|count| (count % 7) as u64));
    }
}

/// Asks a search in every way there is, and gives its visits. A macro, since each has its own type.
macro_rules! check_search {
    ($map:expr, $price:expr, $search:expr) => {{
        let (map, wanted, search) = (&$map, $map.costs($price), || $search);
        let (at_goal, is_goal) = (wanted.get(&map.goal).copied(), |pos: &Pos| *pos == map.goal);
        assert_eq!(search().cost_to(is_goal), at_goal);
        map.check_path(search().path_to(is_goal), at_goal, $price);
        map.check_best(search().best_paths(is_goal), &wanted, $price);
        let (distances, visits) = (search().distances(), Vec::from_iter(search()));
        assert!(map.tolls.iter().all(|(pos, _)| distances.get(pos) == wanted.get(&pos).copied()));
        map.check_path(distances.path_to(map.goal), at_goal, $price);
        assert!(
            distances
                .iter()
                .eq(visits.iter().copied().filter(|visit| visit.cost == wanted[&visit.state]))
        );
        assert_eq!(costs_of(visits.clone()), wanted);
        visits
    }};
}

fn is_each_once_in_order(visits: &[Visit<Pos, usize>], estimate: &dyn Fn(&Pos) -> usize) -> bool {
    costs_of(visits.to_vec()).len() == visits.len()
        && visits.is_sorted_by_key(|visit| visit.cost + estimate(&visit.state))
}

fn check_each_search(map: &Map, space: impl Space<State = Pos> + Clone) {
    let (starts, odd, whole) =
        (|| map.starts.clone(), |toll| toll as usize % 2, |toll| toll as usize);
    let all = [
        check_search!(
            map,
            |_| 1,
            bfs(space.clone(), starts(), |&pos, next| next.extend(map.steps(pos)))
        ),
        check_search!(
            map,
            odd,
            zero_one(space.clone(), starts(), |&pos, next| next.extend(map.moves(pos, odd)))
        ),
        check_search!(
            map,
            whole,
            dijkstra(space.clone(), starts(), |&pos, next| next.extend(map.moves(pos, whole)))
        ),
    ];
    assert!(all.iter().all(|visits| is_each_once_in_order(visits, &|_| 0)));
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    /// A large space starts as a hash map, which may become an array on the way. The last is too
    /// large for its states to be known by their slots.
    #[test]
    fn in_a_dense_space_of_any_size(map in maps(), cols in select(&[70, 70, 1000, 50_000, 1 << 31][..])) {
        check_each_search(&map, Bounds::new(12, cols));
    }

    #[test]
    fn in_a_hashed_space(map in maps()) {
        check_each_search(&map, Hashed::new());
    }

    #[test]
    fn breadth_first_has_the_textbooks_order_and_paths(map in maps()) {
        let mut queue = VecDeque::from_iter(map.starts.iter().map(|&start| vec![start]));
        let (mut seen, mut paths) = (BTreeSet::new(), Vec::new());
        while let Some(path) = queue.pop_front() {
            if seen.insert(path[path.len() - 1]) {
                queue.extend(map.steps(path[path.len() - 1]).map(|to| [&path[..], &[to]].concat()));
                paths.push(path);
            }
        }
        let search = || bfs(map.tolls.bounds(), map.starts.clone(), |&pos, next| next.extend(map.steps(pos)));
        let distances = search().distances();
        prop_assert!(search().map(|visit| distances.path_to(visit.state).unwrap().states).eq(paths.clone()));
        let to_goal = search().path_to(|&pos| pos == map.goal).map(|path| path.states);
        prop_assert_eq!(to_goal, paths.into_iter().find(|path| path.ends_with(&[map.goal])));
    }

    #[test]
    fn starts_with_costs(mut map in maps(), seed: u64) {
        // Where starts are many, some come twice, and some are reached more cheaply from others.
        let mut rng = fastrand::Rng::with_seed(seed);
        map.starts = map.tolls.bounds().positions().flat_map(|pos| vec![pos; rng.usize(..3)]).collect();
        map.start_costs = map.starts.iter().map(|_| rng.usize(..20)).collect();
        let price = |toll| toll as usize % 4;
        check_search!(map, price, dijkstra_from(map.tolls.bounds(), map.priced_starts(), |&pos, next| {
            next.extend(map.moves(pos, price));
        }));
    }

    /// Halves are exact in floating point, and here a wall is a move of infinite cost.
    #[test]
    fn starts_with_costs_in_floats(map in maps(), first_costs: [u8; 6]) {
        let starts: Vec<_> = map.starts.iter().copied().cycle().zip(first_costs.map(usize::from)).collect();
        let half = |to: Pos| map.tolls[to].map_or(f64::INFINITY, |toll| f64::from(toll) / 2.0);
        let halved = starts.iter().map(|&(start, cost)| (start, cost as f64 / 2.0));
        let search = dijkstra_from(map.tolls.bounds(), halved, |&pos, next| {
            next.extend(map.tolls.neighbours(pos, map.offsets).map(|to| (to, half(to))));
        });
        let doubled: Costs = search.map(|visit| (visit.state, (visit.cost * 2.0) as usize)).collect();
        let totals = |pos, cost| map.steps(pos).map(|to| (to, cost + (half(to) * 2.0) as usize)).collect();
        prop_assert_eq!(doubled, least_costs(starts, &totals));
    }

    #[test]
    fn totals_that_are_no_sums(map in maps(), step_time in 0..2_usize) {
        // A toll is the time at which a cell opens. With free steps, that makes it a bottleneck.
        let arrivals = |pos, now: usize| -> Vec<(Pos, usize)> {
            map.steps(pos).map(|to| (to, (now + step_time).max(map.tolls[to].unwrap() as usize))).collect()
        };
        let wanted = least_costs(map.priced_starts(), &arrivals);
        let plain = dijkstra(map.tolls.bounds(), map.starts.clone(), |&pos, next| {
            arrivals(pos, next.cost()).into_iter().for_each(|(to, time)| next.push_at(to, time));
        });
        prop_assert_eq!(&costs_of(plain), &wanted);
        let estimate = |pos: &Pos| pos.chebyshev(map.goal) / 2 * step_time;
        let steered = astar(map.tolls.bounds(), map.starts.clone(), estimate, |&pos, next| {
            arrivals(pos, next.cost()).into_iter().for_each(|(to, time)| next.push_at(to, time));
        });
        prop_assert_eq!(steered.cost_to(|&pos| pos == map.goal), wanted.get(&map.goal).copied());
    }

    #[test]
    fn a_star_with_steady_and_erratic_estimates(map in maps(), is_erratic: bool, cols in select(&[70, 50_000][..])) {
        let price = |toll| toll as usize + 2;
        let estimate = |pos: &Pos| if is_erratic && (pos.row + pos.col).is_multiple_of(3) { 0 } else { pos.chebyshev(map.goal) };
        let visits = check_search!(map, price, astar(Bounds::new(12, cols), map.starts.clone(), estimate, |&pos, next| {
            next.extend(map.moves(pos, price));
        }));
        prop_assert!(is_erratic || is_each_once_in_order(&visits, &estimate));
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

    #[test]
    fn reused_memory_remembers_nothing(map in maps()) {
        let (mut space, wanted) = (Reused::new(map.tolls.bounds()), map.costs(|_| 1));
        for start in map.tolls.bounds().corners() {
            bfs(&mut space, [start], |&pos, next| next.extend(map.steps(pos))).take(30).count();
            let distances = bfs(&mut space, map.starts.clone(), |&pos, next| next.extend(map.steps(pos))).distances();
            prop_assert!(map.tolls.iter().all(|(pos, _)| distances.get(pos) == wanted.get(&pos).copied()));
            map.check_path(distances.path_to(map.goal), wanted.get(&map.goal).copied(), |_| 1);
        }
    }

    #[test]
    fn connected_components(map in maps()) {
        let open: Vec<Pos> = map.tolls.iter().filter_map(|(pos, toll)| toll.map(|_| pos)).collect();
        let groups = components(map.tolls.bounds(), open.clone(), |&pos, next| next.extend(map.steps(pos)));
        prop_assert_eq!(groups.iter().map(Vec::len).sum::<usize>(), open.len());
        prop_assert!(groups.is_sorted_by(|a, b| a[0] < b[0]));
        for group in groups {
            let reached = least_costs(vec![(group[0], 0)], &|pos, _| map.moves(pos, |_| 0));
            prop_assert!(reached.into_keys().eq(BTreeSet::from_iter(group)));
        }
    }
}

#[test]
fn a_dense_space_numbers_its_states_in_order_and_back() {
    let space = (Bounds::new(2, 3), [Offset::UP, Offset::LEFT], 125..=127_i8, -2..1_i64);
    let states: Vec<_> = (0..space.size()).map(|number| space.state(number)).collect();
    assert_eq!(states[0], (Pos::new(0, 0), Offset::UP, 125, -2));
    assert_eq!(states[107..], [(Pos::new(1, 2), Offset::LEFT, 127, 0)]);
    assert!(states.is_sorted_by(|a, b| a < b));
    assert!(states.iter().zip(0..).all(|(state, number)| space.number(state) == Some(number)));
}

#[test]
fn an_untracked_search_visits_all_that_is_pushed() {
    let search = || {
        bfs(Untracked::new(), [2], |&left, next| {
            next.extend(vec![left - 1; 2 * usize::from(left > 0)])
        })
    };
    assert!(search().map(|visit| visit.cost).eq([0, 1, 1, 2, 2, 2, 2]));
    assert!(search().distances().iter().eq(search()));
    assert_eq!(search().path_to(|&left| left == 0).unwrap().states, [2, 1, 0]);
}

#[test]
fn an_infinite_total_or_estimate_leads_nowhere_and_negative_zero_is_zero() {
    let estimate = |&n: &i32| if n == 4 { f64::INFINITY } else { 0.0 };
    let search = astar(0..5, [0], estimate, |&n, next| {
        for (to, total) in
            [(1, -0.0), (2, 1.0), (3, f64::INFINITY), (4, 1.0)].into_iter().filter(|_| n == 0)
        {
            next.push_at(to, total);
        }
    });
    assert!(search.map(|visit| visit.state).eq([0, 1, 2]));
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
fn misuse_panics_with_its_cause() {
    assert_panics("below the present", || {
        dijkstra(0..3, [0], |&n, next| next.push_at(n + 1, 5 - n)).count()
    });
    assert_panics("not a number", || {
        dijkstra(0..3, [0], |_, next| next.push_at(1, f64::NAN)).count()
    });
    assert_panics("not a number", || dijkstra(0..3, [0], |_, next| next.push(1, f64::NAN)).count());
    assert_panics("costs that add up", || {
        dijkstra(0..3, [0], |_, next| next.push_at(1, 5)).best_paths(|&n| n == 1)
    });
    assert_panics("negative", || dijkstra(0..3, [0], |_, next| next.push(1, -1)).count());
    assert_panics("overflows", || dijkstra(0..3, [0], |_, next| next.push_at(1, i32::MAX)).count());
    assert_panics("overflows", || {
        dijkstra(0..3, [0], |&n, next| next.push(n + 1, i32::MAX - 1)).count()
    });
    assert_panics("outside the space", || bfs(0..3, [0], |&n, next| next.push(n + 1)).count());
    assert_panics("costs 2", || zero_one(0..3, [0], |_, next| next.push(1, 2)).count());
    assert_panics("states overflows", || (0..usize::MAX, 0..2).size());
    assert_panics("has not been iterated", || {
        let mut search = bfs(0..3, [0], |_, next| next.push(1));
        search.next();
        search.distances()
    });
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
fn no_best_path_begins_at_a_start_that_is_reached_more_cheaply() {
    for (second_start, paths) in [(5, 1), (1, 2), (0, 1)] {
        let search = dijkstra_from(0..3, [(0, 0), (1, second_start)], |&n, next| {
            next.extend([(1, 1), (2, 10)].get(n).copied());
        });
        assert_eq!(search.best_paths(|&n| n == 2).unwrap().count(), Ok(paths));
    }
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
fn paths_are_traced_in_the_largest_spaces() {
    for size in [u64::from(u32::MAX) - 1, 1 << 32, u64::MAX] {
        let chain = [3, size - 1, 0, size / 2, 7];
        let after = |state: &u64| chain.into_iter().skip_while(|link| link != state).nth(1);
        let search = || bfs(0..size, [3], |state, next| next.extend(after(state)));
        assert_eq!(search().path_to(|&state| state == 7).unwrap().states, chain);
        assert_eq!(search().distances().path_to(7).unwrap().states, chain);
    }
}

#[test]
fn folding_a_search_gives_the_visits_that_next_gives() {
    let board = Bounds::new(5, 7);
    let search = || {
        bfs((board, -1..=2_i8), [(Pos::new(0, 0), -1)], move |&(pos, lap), next| {
            next.extend(board.neighbours(pos, &grid_core::KNIGHT).map(|to| (to, (lap + 1).min(2))));
        })
    };
    for skipped in [0, 3] {
        let (mut folded, mut stepped) = (Vec::new(), search().skip(skipped));
        search().skip(skipped).for_each(|visit| folded.push(visit));
        assert!(folded.len() > 30 && std::iter::from_fn(|| stepped.next()).eq(folded));
    }
}
