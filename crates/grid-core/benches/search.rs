//! Parsing and the searches, each beside the loop that a contestant would write by hand.

mod by_hand;
mod maps;
mod parsing;
mod timing;

use by_hand::{Flat, sum};
use grid_core::search::{Hashed, Reused, Space, astar, bfs, dijkstra, zero_one};
use grid_core::{BitGrid, ORTHOGONAL, Offset, Pos};
use maps::{Map, START};
use std::hint::black_box;
use timing::compare;

fn main() {
    parsing::compare_all();
    timing::heading("Searching");
    whole_sets("walls", || Map::scattered(2000, 5));
    whole_sets("spiral", || Map::spiral(2001));
    whole_sets("1×N", || Map::corridor(4_000_000));
    closures("walls", || Map::scattered(2000, 5));
    closures("open", || Map::scattered(2000, 1000));
    compare(
        "bfs, distances, 100×100×512",
        || Map::scattered(100, 5),
        with_mask,
        |map| sum(Flat::new(map).steps_with_mask().split_off(Flat::new(map).goal << 9)),
    );
    many_small_searches();
    compare(
        "bfs in Hashed",
        || [2, 4, 6, 8, 1, 9, 3, 7, 5],
        sort_pancakes,
        |&pile| by_hand::steps_in_hash_set(pile, flips, |pile| pile.is_sorted()),
    );
}

/// The calls that work on whole sets. Packing the grid into bits is part of their time.
fn whole_sets(shape: &str, map: fn() -> Map) {
    let open = |map: &Map| BitGrid::from_grid(&map.tolls, |&toll| toll > 0);
    let only = |map: &Map, pos| BitGrid::from_positions(map.tolls.bounds(), [pos]);
    let steps_to = |map: &Map| {
        only(map, START).steps_to(&only(map, map.goal), &ORTHOGONAL, &open(map)).unwrap()
    };
    let distances = |map: &Map| {
        let steps = map.tolls.distances([START], &ORTHOGONAL, |&toll| toll > 0);
        map.tolls.bounds().positions().filter_map(|pos| steps.get(pos)).sum()
    };
    let regions = |map: &Map| open(map).regions(&ORTHOGONAL).len();
    compare(&format!("steps_to, {shape}"), map, steps_to, |map| Flat::new(map).steps_to_goal());
    compare(&format!("grid.distances, {shape}"), map, distances, |map| Flat::new(map).all_steps());
    compare(&format!("regions, {shape}"), map, regions, |map| Flat::new(map).regions());
}

/// The searches that take a closure.
fn closures(shape: &str, map: fn() -> Map) {
    let path = |map: &Map| {
        let search = bfs(map.tolls.bounds(), [START], |&pos, next| next.extend(map.steps(pos)));
        search.path_to(|&pos| pos == map.goal).unwrap().states.len()
    };
    let distances = |map: &Map| {
        let search = bfs(map.tolls.bounds(), [START], |&pos, next| next.extend(map.steps(pos)));
        let steps = search.distances();
        map.tolls.bounds().positions().filter_map(|pos| steps.get(pos)).sum()
    };
    compare(&format!("bfs, cost_to, {shape}"), map, bfs_cost, |map| Flat::new(map).steps_to_goal());
    compare(&format!("bfs, path_to, {shape}"), map, path, |map| Flat::new(map).path().len());
    compare(&format!("bfs, distances, {shape}"), map, distances, |map| Flat::new(map).all_steps());
    compare(&format!("zero_one, {shape}"), map, zero_one_cost, |map| Flat::new(map).zero_one());
    compare(&format!("dijkstra, {shape}"), map, dijkstra_cost, |map| Flat::new(map).dijkstra());
}

fn many_small_searches() {
    let often = |search: fn(&Map) -> usize| {
        move |map: &Map| (0..100_000).map(|_| search(black_box(map))).sum::<usize>()
    };
    let tiny = || Map::scattered(6, 5);
    let by_hand = often(|map| Flat::new(map).steps_to_goal());
    compare("bfs, 100,000 on 6×6", tiny, often(bfs_cost), by_hand);
    let by_hand = often(|map| Flat::new(map).dijkstra());
    compare("dijkstra, 100,000 on 6×6", tiny, often(dijkstra_cost), by_hand);

    let fresh = |map: &Map| queries().map(|ends| query(map, map.tolls.bounds(), ends)).sum();
    let reused = |map: &Map| {
        let mut space = Reused::new(map.tolls.bounds());
        queries().map(|ends| query(map, &mut space, ends)).sum()
    };
    let by_hand = |map: &Map| queries().map(|ends| Flat::new(map).astar(ends)).sum::<u32>();
    compare("astar, 3,000 short", || Map::scattered(2000, 5), fresh, by_hand);
    compare("astar, 3,000 short, Reused", || Map::scattered(2000, 5), reused, by_hand);
}

fn bfs_cost(map: &Map) -> usize {
    let search = bfs(map.tolls.bounds(), [START], |&pos, next| next.extend(map.steps(pos)));
    search.cost_to(|&pos| pos == map.goal).unwrap()
}

fn zero_one_cost(map: &Map) -> usize {
    let search = zero_one(map.tolls.bounds(), [START], |&pos, next| {
        let around = map.tolls.neighbours(pos, &ORTHOGONAL);
        next.extend(around.map(|to| (to, usize::from(map.tolls[to] < 5))));
    });
    search.cost_to(|&pos| pos == map.goal).unwrap()
}

fn dijkstra_cost(map: &Map) -> usize {
    let search = dijkstra(map.tolls.bounds(), [START], |&pos, next| {
        next.extend(map.steps(pos).map(|to| (to, u32::from(map.tolls[to]))));
    });
    search.cost_to(|&pos| pos == map.goal).unwrap() as usize
}

fn with_mask(map: &Map) -> usize {
    let search = bfs((map.tolls.bounds(), 0..512_u32), [(START, 0)], |&(pos, mask), next| {
        next.extend(map.steps(pos).map(|to| (to, mask ^ 1 << (map.tolls[to] - 1))));
    });
    let distances = search.distances();
    (0..512).filter_map(|mask| distances.get((map.goal, mask))).sum()
}

/// Pairs of cells 20 steps apart, anywhere on the map.
fn queries() -> impl Iterator<Item = [Pos; 2]> {
    let mut rng = fastrand::Rng::with_seed(5);
    let from = move |_| Pos::new(rng.usize(..1980), rng.usize(..1980));
    (0..3000).map(from).map(|from| [from, from + Offset::new(8, 12)])
}

/// Here a wall only costs more, so that every query has an answer nearby.
fn query(map: &Map, space: impl Space<State = Pos>, [from, goal]: [Pos; 2]) -> u32 {
    let estimate = |pos: &Pos| pos.manhattan(goal) as u32;
    let search = astar(space, [from], estimate, |&pos, next| {
        let around = map.tolls.neighbours(pos, &ORTHOGONAL);
        next.extend(around.map(|to| (to, if map.tolls[to] == 0 { 3 } else { 1 })));
    });
    search.cost_to(|&pos| pos == goal).unwrap()
}

fn sort_pancakes(&pile: &[u8; 9]) -> usize {
    let search = bfs(Hashed::new(), [pile], |&pile, next| next.extend(flips(pile)));
    search.cost_to(|pile| pile.is_sorted()).unwrap()
}

fn flips(pile: [u8; 9]) -> impl Iterator<Item = [u8; 9]> {
    (2..=9).map(move |count| {
        let mut flipped = pile;
        flipped[..count].reverse();
        flipped
    })
}
