//! The fewest walls to break on the way from `S` to `E`. Floor is free and a wall costs 1.

use grid_core::search::zero_one;
use grid_core::{Grid, ORTHOGONAL};
use std::error::Error;

const MINE: &str = "
    S.##..#.
    .###.###
    ..#..##E";

/// The mine, with `x` for each wall to break.
fn dig(mut mine: Grid<char>) -> Result<Grid<char>, Box<dyn Error>> {
    let (start, goal) = (mine.find_unique(&'S')?, mine.find_unique(&'E')?);
    let search = zero_one(mine.bounds(), [start], |&pos, next| {
        for to in mine.neighbours(pos, &ORTHOGONAL) {
            next.push(to, usize::from(mine[to] == '#'));
        }
    });
    for pos in search.path_to(|&pos| pos == goal).ok_or("no way through")?.states {
        if mine[pos] == '#' {
            mine[pos] = 'x';
        }
    }
    Ok(mine)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", dig(MINE.parse()?)?);
    Ok(())
}

#[test]
fn a_longer_way_breaks_fewer_walls() {
    assert_eq!(dig(MINE.parse().unwrap()).unwrap().find_all(&'x').count(), 3);
    assert_eq!(dig("S##E\n..#.".parse().unwrap()).unwrap().to_string(), "S##E\n..x.");
}
