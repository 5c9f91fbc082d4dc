//! The searches, each done with this crate and by hand or with `pathfinding`.

use crate::by_hand::{self, Flat, ROOK, sum};
use crate::maps::{Map, START};
use crate::row::{Maker, Row, Task};
use grid_core::search::{Hashed, Reused, Space, astar, bfs, dijkstra, zero_one};
use grid_core::{BitGrid, KING, ORTHOGONAL, Offset, Pos};
use pathfinding::prelude as peer;
use std::hint::black_box;

pub fn all() -> Vec<Row> {
    let large: Maker = || Map::scattered(2000);
    let mut all = one_call("", large);
    all[0].contestants[2] = Some(peer_steps);
    all.extend(closures(large));
    all.push(Row::new("steps_to, KING", large, |map| steps_to(map, &KING)).by_hand(|map| {
        let flat = Flat::new(map);
        flat.steps(by_hand::KING, Some(flat.goal))[flat.goal] as usize
    }));
    all.extend(one_call(", 300×300", || Map::scattered(300)));
    all.extend(one_call(", no walls", || Map::open(2000, 2000)));
    all.extend(one_call(", spiral", || Map::spiral(2001)));
    all.extend(one_call(", comb", || Map::comb(2001)));
    all.extend(one_call(", 1×N", || Map::open(1, 4_000_000)));
    all
}

/// The calls that work on whole sets. Packing the grid into bits is part of their time.
fn one_call(shape: &str, map: Maker) -> Vec<Row> {
    let distances: Task = |map| {
        let distances = only(map, START).distances(&ORTHOGONAL, &open(map));
        map.tolls.bounds().positions().filter_map(|pos| distances.get(pos)).sum()
    };
    vec![
        Row::new(&format!("steps_to{shape}"), map, |map| steps_to(map, &ORTHOGONAL))
            .by_hand(|map| Flat::new(map).steps_to_goal()),
        Row::new(&format!("BitGrid::distances{shape}"), map, distances)
            .by_hand(|map| sum(Flat::new(map).steps(ROOK, None))),
        Row::new(&format!("regions{shape}"), map, |map| open(map).regions(&ORTHOGONAL).len())
            .by_hand(|map| Flat::new(map).regions()),
    ]
}

fn closures(large: Maker) -> Vec<Row> {
    let tiny: Maker = || Map::scattered(6);
    vec![
        Row::new("bfs, cost_to", large, bfs_cost)
            .by_hand(|map| Flat::new(map).steps_to_goal())
            .peer(peer_steps),
        Row::new("bfs, path_to", large, |map| {
            let search = bfs(map.tolls.bounds(), [START], |&pos, next| next.extend(map.steps(pos)));
            search.path_to(|&pos| pos == map.goal).unwrap().states.len() - 1
        })
        .by_hand(|map| Flat::new(map).path().len() - 1)
        .peer(peer_steps),
        Row::new("bfs, distances", large, |map| {
            let search = bfs(map.tolls.bounds(), [START], |&pos, next| next.extend(map.steps(pos)));
            let distances = search.distances();
            map.tolls.bounds().positions().filter_map(|pos| distances.get(pos)).sum()
        })
        .by_hand(|map| sum(Flat::new(map).steps(ROOK, None))),
        Row::new("bfs, distances, 100×100×512", || Map::scattered(100), with_mask).by_hand(|map| {
            sum(Flat::new(map).steps_with_mask().split_off(Flat::new(map).goal << 9))
        }),
        Row::new("zero_one", large, |map| {
            let search = zero_one(map.tolls.bounds(), [START], |&pos, next| {
                let around = map.tolls.neighbours(pos, &ORTHOGONAL);
                next.extend(around.map(|to| (to, usize::from(map.tolls[to] < 5))));
            });
            search.cost_to(|&pos| pos == map.goal).unwrap()
        })
        .by_hand(|map| Flat::new(map).zero_one()),
        Row::new("dijkstra", large, dijkstra_cost).by_hand(|map| Flat::new(map).dijkstra()).peer(
            |map| {
                peer::dijkstra(&START, |&pos| map.moves(pos), |&pos| pos == map.goal).unwrap().1
                    as usize
            },
        ),
        Row::new("bfs, 100,000 on 6×6", tiny, |map| often(map, bfs_cost))
            .by_hand(|map| often(map, |map| Flat::new(map).steps_to_goal()))
            .peer(|map| often(map, peer_steps)),
        Row::new("dijkstra, 100,000 on 6×6", tiny, |map| often(map, dijkstra_cost))
            .by_hand(|map| often(map, |map| Flat::new(map).dijkstra())),
        Row::new("astar, 3,000 short", large, |map| {
            queries().map(|ends| short_query(map, map.tolls.bounds(), ends)).sum()
        })
        .peer(peer_queries),
        Row::new("astar, 3,000 short, Reused", large, |map| {
            let mut space = Reused::new(map.tolls.bounds());
            queries().map(|ends| short_query(map, &mut space, ends)).sum()
        })
        .peer(peer_queries),
        Row::new("bfs, Hashed", tiny, |_| {
            let search = bfs(Hashed::new(), [PANCAKES], |&pile, next| next.extend(flips(pile)));
            search.path_to(|pile| pile.is_sorted()).unwrap().states.len()
        })
        .peer(|_| {
            peer::bfs(&PANCAKES, |&pile| flips(pile), |pile| pile.is_sorted()).unwrap().len()
        }),
    ]
}

fn open(map: &Map) -> BitGrid {
    BitGrid::from_grid(&map.tolls, |&toll| toll > 0)
}

fn only(map: &Map, pos: Pos) -> BitGrid {
    BitGrid::from_positions(map.tolls.bounds(), [pos])
}

fn steps_to(map: &Map, offsets: &[Offset]) -> usize {
    only(map, START).steps_to(&only(map, map.goal), offsets, &open(map)).unwrap()
}

fn bfs_cost(map: &Map) -> usize {
    let search = bfs(map.tolls.bounds(), [START], |&pos, next| next.extend(map.steps(pos)));
    search.cost_to(|&pos| pos == map.goal).unwrap()
}

fn peer_steps(map: &Map) -> usize {
    peer::bfs(&START, |&pos| map.steps(pos), |&pos| pos == map.goal).unwrap().len() - 1
}

fn dijkstra_cost(map: &Map) -> usize {
    let search = dijkstra(map.tolls.bounds(), [START], |&pos, next| next.extend(map.moves(pos)));
    search.cost_to(|&pos| pos == map.goal).unwrap() as usize
}

fn with_mask(map: &Map) -> usize {
    let search = bfs((map.tolls.bounds(), 0..512_u32), [(START, 0)], |&(pos, mask), next| {
        next.extend(map.steps(pos).map(|to| (to, mask ^ 1 << (map.tolls[to] - 1))));
    });
    let distances = search.distances();
    (0..512).filter_map(|mask| distances.get((map.goal, mask))).sum()
}

fn often(map: &Map, task: impl Fn(&Map) -> usize) -> usize {
    (0..100_000).map(|_| task(black_box(map))).sum()
}

/// Pairs of cells 20 steps apart, anywhere on the map.
fn queries() -> impl Iterator<Item = [Pos; 2]> {
    let mut rng = fastrand::Rng::with_seed(5);
    let from = move |_| Pos::new(rng.usize(..1980), rng.usize(..1980));
    (0..3000).map(from).map(|from| [from, from + Offset::new(8, 12)])
}

/// Here a wall only costs more, so that every query has an answer nearby.
fn wading(map: &Map, pos: Pos) -> impl Iterator<Item = (Pos, u32)> {
    map.tolls.neighbours(pos, &ORTHOGONAL).map(|to| (to, if map.tolls[to] == 0 { 3 } else { 1 }))
}

fn short_query(map: &Map, space: impl Space<State = Pos>, [from, to]: [Pos; 2]) -> usize {
    let estimate = |pos: &Pos| pos.manhattan(to) as u32;
    let search = astar(space, [from], estimate, |&pos, next| next.extend(wading(map, pos)));
    search.cost_to(|&pos| pos == to).unwrap() as usize
}

fn peer_queries(map: &Map) -> usize {
    let query = |[from, to]: [Pos; 2]| {
        let estimate = |pos: &Pos| pos.manhattan(to) as u32;
        peer::astar(&from, |&pos| wading(map, pos), estimate, |&pos| pos == to).unwrap().1 as usize
    };
    queries().map(query).sum()
}

const PANCAKES: [u8; 9] = [2, 4, 6, 8, 1, 9, 3, 7, 5];

fn flips(pile: [u8; 9]) -> impl Iterator<Item = [u8; 9]> {
    (2..=9).map(move |count| {
        let mut flipped = pile;
        flipped[..count].reverse();
        flipped
    })
}
