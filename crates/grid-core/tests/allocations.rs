//! How often and how much the searches allocate.

use grid_core::search::{astar, bfs, dijkstra, zero_one};
use grid_core::{Bounds, Grid, KING, Pos};

#[test]
fn a_search_allocates_far_less_often_than_it_steps() {
    let (bounds, mut rng) = (Bounds::new(400, 500), fastrand::Rng::with_seed(4));
    let tolls = Grid::from_fn(bounds, |_| rng.u64(1..1_000_000));
    let (start, goal) = ([Pos::new(0, 0)], Pos::new(399, 499));
    let around = |pos| bounds.neighbours(pos, &KING);
    let moves = |pos| around(pos).map(|to| (to, tolls[to]));
    let check = |name: &str, search: &dyn Fn() -> usize| {
        let allocations =
            allocation_counter::measure(|| assert_eq!(search(), bounds.area())).count_total;
        assert!(allocations < bounds.area() as u64 / 20, "{name} allocated {allocations} times");
    };
    check("bfs", &|| bfs(bounds, start, |&pos, next| next.extend(around(pos))).count());
    check("distances", &|| {
        bfs(bounds, start, |&pos, next| next.extend(around(pos))).distances().iter().count()
    });
    check("zero_one", &|| {
        let moves = |pos| moves(pos).map(|(to, toll)| (to, toll as usize % 2));
        zero_one(bounds, start, |&pos, next| next.extend(moves(pos))).count()
    });
    check("dijkstra", &|| dijkstra(bounds, start, |&pos, next| next.extend(moves(pos))).count());
    check("dijkstra in floats", &|| {
        let moves = |pos| moves(pos).map(|(to, toll)| (to, (toll as f64).sqrt()));
        dijkstra(bounds, start, |&pos, next| next.extend(moves(pos))).count()
    });
    check("astar", &|| {
        let estimate = |pos: &Pos| pos.chebyshev(goal) as u64;
        astar(bounds, start, estimate, |&pos, next| next.extend(moves(pos))).count()
    });
}

#[test]
fn memory_follows_what_is_visited_and_what_is_asked() {
    let peak = |search: &dyn Fn()| allocation_counter::measure(search).bytes_max as usize;
    let search = |bounds: Bounds| {
        bfs(bounds, [Pos::new(0, 0)], move |&pos, next| next.extend(bounds.neighbours(pos, &KING)))
    };
    let near =
        || assert!(search(Bounds::new(100_000, 100_000)).path_to(|pos| pos.row == 9).is_some());
    assert!(peak(&near) < 20_000);

    // The area is a power of two, so no vector has spare room. One that grows counts old and new.
    let bounds = Bounds::new(512, 512);
    assert!(peak(&|| assert_eq!(search(bounds).cost_to(|_| false), None)) < bounds.area());
    assert!(peak(&|| assert_eq!(search(bounds).path_to(|_| false), None)) < 13 * bounds.area());
    assert!(peak(&|| drop(search(bounds).distances())) < 13 * bounds.area());
}
