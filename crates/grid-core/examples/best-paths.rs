//! A robot at `S` faces right. A step costs 1 and a quarter turn `turn`. Which cells lie on some
//! cheapest way to `E`?

use grid_core::search::dijkstra;
use grid_core::{BitGrid, Grid, ORTHOGONAL, Offset, ParseError};

const HALL: &str = "
    S...#
    .#..#
    ....E";

fn on_best_paths(hall: &Grid<char>, turn: u32) -> Option<BitGrid> {
    let starts = hall.find_all(&'S').map(|pos| (pos, Offset::RIGHT));
    let search = dijkstra((hall.bounds(), ORTHOGONAL), starts, |&(pos, facing), next| {
        next.push((pos, facing.turn_left()), turn);
        next.push((pos, facing.turn_right()), turn);
        if hall.get_at(pos, facing).is_some_and(|&cell| cell != '#') {
            next.push((pos + facing, facing), 1);
        }
    });
    let best = search.best_paths(|&(pos, _)| hall[pos] == 'E')?;
    Some(BitGrid::from_positions(hall.bounds(), best.states.iter().map(|&(pos, _)| pos)))
}

fn main() -> Result<(), ParseError> {
    println!("{}", on_best_paths(&HALL.parse()?, 100).expect("there is a way"));
    Ok(())
}

#[test]
fn every_way_with_two_turns_is_best() {
    let drawn = |map: &str, turn| on_best_paths(&map.parse().unwrap(), turn).unwrap().to_string();
    assert_eq!(drawn(HALL, 100), "####.\n#.##.\n#####");
    // With costly turns only one way is cheapest. With free turns, every shortest way is.
    assert_eq!(drawn("S..\n..E", 100), "###\n..#");
    assert_eq!(drawn("S..\n..E", 0), "###\n###");
}
