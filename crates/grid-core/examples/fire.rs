//! Get from `S` to the exit `E` while fire spreads from every `F` at your own speed.
//! One search from many starts times the fire; a second may enter a cell only before it burns.

use grid_core::search::bfs;
use grid_core::{Grid, ORTHOGONAL, Pos};

const HOUSE: &str = "
    S....F
    .####.
    .#....
    ...###
    #....E";

fn escape(house: &Grid<char>) -> Option<usize> {
    let around = |pos: Pos| house.neighbours(pos, &ORTHOGONAL).filter(|&to| house[to] != '#');
    let fire = bfs(house.bounds(), house.find_all(&'F'), |&pos, next| next.extend(around(pos)));
    let burns_at = fire.distances();
    let walk = bfs(house.bounds(), house.find_all(&'S'), |&pos, next| {
        let arrival = next.cost() + 1;
        next.extend(around(pos).filter(|to| burns_at.get(to).map_or(true, |time| arrival < time)));
    });
    walk.cost_to(|&pos| house[pos] == 'E')
}

fn main() -> Result<(), grid_core::ParseError> {
    println!("{:?}", escape(&HOUSE.parse()?));
    Ok(())
}

#[test]
fn the_walker_must_beat_the_fire_to_every_cell() {
    assert_eq!(escape(&HOUSE.parse().unwrap()), Some(9));
    assert_eq!(escape(&"S.E.F".parse().unwrap()), None);
    assert_eq!(escape(&"S.E..F".parse().unwrap()), Some(2));
}
