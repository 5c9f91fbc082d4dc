//! How many shortest trails lead from the top left to the bottom right, if a step may climb or
//! drop by at most 1?

use grid_core::search::{BestPaths, bfs};
use grid_core::{Grid, ORTHOGONAL, Pos};

const HILL: &str = "
    0123
    1294
    2345";

fn trails(heights: &Grid<u8>) -> Option<BestPaths<Pos, usize>> {
    let [foot, _, top, _] = heights.bounds().corners();
    let search = bfs(heights.bounds(), [foot], |&pos, next| {
        let around = heights.neighbours(pos, &ORTHOGONAL);
        next.extend(around.filter(|&to| heights[to].abs_diff(heights[pos]) <= 1));
    });
    search.best_paths(|&pos| pos == top)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let best = trails(&Grid::parse_digits(HILL)?).ok_or("there is no trail")?;
    println!("{}", best.count_modulo(1_000_000_007)?);
    Ok(())
}

#[test]
fn trails_are_counted_without_being_listed() {
    // One way passes over the 9, and three under it.
    assert_eq!(trails(&Grid::parse_digits(HILL).unwrap()).unwrap().count(), Ok(4));
    // On level ground it is 100 choose 50, which is 100891344545564193334812497256.
    let level = trails(&Grid::filled(grid_core::Bounds::new(51, 51), 0)).unwrap();
    assert_eq!(level.count(), Err(grid_core::search::CountError::Overflow));
    assert_eq!(level.count_modulo(1_000_000_000), Ok(812_497_256));
}
