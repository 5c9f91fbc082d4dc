//! Walk from `S` to `E`, one step a minute. A digit is a door that opens at that minute, and you may
//! wait in front of it. The time of arrival is then no sum of fixed costs, so the search is given the
//! total, with `push_at`.

use grid_core::search::dijkstra;
use grid_core::{Grid, ORTHOGONAL, ParseError};

const HALL: &str = "
    S.9.E
    .###.
    ..4..";

fn earliest_arrival(hall: &Grid<char>) -> Option<u32> {
    let search = dijkstra(hall.bounds(), hall.find_all(&'S'), |&pos, next| {
        for to in hall.neighbours(pos, &ORTHOGONAL).filter(|&to| hall[to] != '#') {
            let opens_at = hall[to].to_digit(10).unwrap_or(0);
            next.push_at(to, opens_at.max(next.cost() + 1));
        }
    });
    search.cost_to(|&pos| hall[pos] == 'E')
}

fn main() -> Result<(), ParseError> {
    println!("{:?}", earliest_arrival(&HALL.parse()?));
    Ok(())
}

#[test]
fn a_longer_way_may_be_quicker_than_waiting() {
    assert_eq!(earliest_arrival(&HALL.parse().unwrap()), Some(8));
    assert_eq!(earliest_arrival(&"S.9.E".parse().unwrap()), Some(9 + 2));
    assert_eq!(earliest_arrival(&"S.1.E".parse().unwrap()), Some(4));
}
