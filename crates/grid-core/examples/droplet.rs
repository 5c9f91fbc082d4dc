//! A sculpture of cubes `#` is given floor by floor, and dipped in paint. How many faces get wet?

use grid_core::search::bfs;
use grid_core::{Bounds3, Grid, ParseError, Pos3, sections};
use std::collections::HashSet;

const HOLLOW: &str = "###\n###\n###\n\n###\n#.#\n###\n\n###\n###\n###";

fn wet_faces(text: &str) -> Result<usize, ParseError> {
    // The space is larger than the sculpture on every axis, so that paint can flow all round it.
    let mut cubes = HashSet::new();
    let mut side = 0;
    for (floor, section) in sections(text).into_iter().enumerate() {
        for pos in section.read(str::parse::<Grid<char>>)?.find_all(&'#') {
            cubes.insert(Pos3::new(floor + 1, pos.row + 1, pos.col + 1));
            side = side.max(floor.max(pos.row).max(pos.col) + 3);
        }
    }
    let tub = Bounds3::new(side, side, side);
    let paint = bfs(tub, tub.positions().take(1), |&at, next| {
        next.extend(tub.neighbours(at).filter(|to| !cubes.contains(to)));
    });
    Ok(paint.flat_map(|wet| tub.neighbours(wet.state)).filter(|at| cubes.contains(at)).count())
}

fn main() -> Result<(), ParseError> {
    println!("{}", wet_faces(HOLLOW)?);
    Ok(())
}

#[test]
fn a_closed_hollow_stays_dry() {
    assert_eq!(wet_faces(HOLLOW), Ok(6 * 9));
    // With a hole in the first floor, the paint gets in: a shaft of depth 2.
    assert_eq!(wet_faces(&HOLLOW.replacen("###\n###", "###\n#.#", 1)), Ok(6 * 9 + 2 * 4));
}
