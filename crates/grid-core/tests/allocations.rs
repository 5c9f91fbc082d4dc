//! How often and how much the searches and the parser allocate.

use grid_core::search::{bfs, dijkstra, zero_one};
use grid_core::{Bounds, Grid, KING, ORTHOGONAL, Pos};

#[test]
fn a_search_allocates_far_less_often_than_it_steps() {
    let (bounds, mut rng) = (Bounds::new(400, 500), fastrand::Rng::with_seed(4));
    let tolls = Grid::from_fn(bounds, |_| rng.u64(1..1_000_000));
    let start = [Pos::new(0, 0)];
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
    assert!(peak(&|| assert_eq!(search(bounds).path_to(|_| false), None)) < 5 * bounds.area());
    assert!(peak(&|| drop(search(bounds).distances())) < 11 * bounds.area());
}

#[test]
fn a_tall_padded_map_gets_no_more_room_than_it_needs() {
    let text = "##########\n#\n".repeat(500);
    let mut map = None;
    let kept = allocation_counter::measure(|| map = Grid::parse_padded(&text, Some).ok());
    assert_eq!(map.unwrap().bounds(), Bounds::new(1000, 10));
    // A cell has four bytes, and the estimate may be one row too large.
    assert!(kept.bytes_current <= 4 * 10 * 1001, "{kept:?}");
}

/// Runs `search` in stages, and compares the peak after each with that for half as many states.
fn assert_no_leap_in_memory(name: &str, mut search: impl Iterator) {
    let (mut visited, mut held, mut peak) = (0, 0, 0);
    let mut peaks = Vec::new();
    for states in (0..11).flat_map(|doublings| [1000, 1300, 1700].map(|least| least << doublings)) {
        let stage = allocation_counter::measure(|| {
            visited += search.by_ref().take(states - visited).count();
        });
        assert_eq!(visited, states);
        peak = peak.max(held + stage.bytes_max as i64);
        held += stage.bytes_current;
        peaks.push(peak);
    }
    assert!(peaks.windows(4).all(|four| four[3] <= 3 * four[0]), "{name} took {peaks:?}");
}

/// Each space needs an array of 40 MB, so the search starts with a map and ends with that array.
#[test]
fn twice_the_states_take_at_most_three_times_the_memory() {
    assert_no_leap_in_memory("bfs", bfs(0..5 << 26, [0], |&n, next| next.push(n + 64)));
    let search = zero_one(0..40_000_000, [0], |&n, next| next.push(n + 7, 1));
    assert_no_leap_in_memory("zero_one", search);
    let search = dijkstra(0..10_000_000, [0], |&n, next| next.push(n + 5, 1_u32));
    assert_no_leap_in_memory("dijkstra", search);
}

#[test]
fn a_million_states_of_a_huge_space_take_no_array() {
    let (bounds, states) = (Bounds::new(500, 500), 1_250_000);
    let memory = allocation_counter::measure(|| {
        let search = dijkstra((bounds, 0..1 << 10), [(Pos::new(0, 0), 0)], |&(pos, mask), next| {
            next.extend(bounds.neighbours(pos, &ORTHOGONAL).map(|to| ((to, mask), 1_u64)));
            next.push((pos, (mask + 1) % 5), 1);
        });
        assert_eq!(search.count(), states);
    });
    assert!(memory.bytes_max < 100 * states as u64, "it took {} bytes", memory.bytes_max);
}

#[test]
fn a_bottleneck_that_stays_the_same_keeps_few_states_waiting() {
    let bounds = Bounds::new(512, 512);
    let memory = allocation_counter::measure(|| {
        let search = dijkstra(bounds, [Pos::new(0, 0)], |&pos, next| {
            bounds.neighbours(pos, &ORTHOGONAL).for_each(|to| next.push_at(to, 7_u32));
        });
        assert_eq!(search.count(), bounds.area());
    });
    // The table of costs takes four bytes a cell.
    assert!(memory.bytes_max < 5 * bounds.area() as u64, "it took {} bytes", memory.bytes_max);
}
