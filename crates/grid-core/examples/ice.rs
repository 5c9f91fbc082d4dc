//! On ice you slide until a rock `#` or the edge stops you. Come to rest on `E` in the fewest slides.

use grid_core::search::bfs;
use grid_core::{Grid, ORTHOGONAL, Pos};

const LAKE: &str = "
    S...#.
    ......
    #E....
    ...#..";

/// Every place of rest, from `S` to `E`.
fn cross(lake: &Grid<char>) -> Option<Vec<Pos>> {
    let search = bfs(lake.bounds(), lake.find_all(&'S'), |&pos, next| {
        for way in ORTHOGONAL {
            next.extend(lake.bounds().ray(pos, way).take_while(|&to| lake[to] != '#').last());
        }
    });
    Some(search.path_to(|&pos| lake[pos] == 'E')?.states)
}

fn main() -> Result<(), grid_core::ParseError> {
    for pos in cross(&LAKE.parse()?).unwrap_or_default() {
        println!("{pos}");
    }
    Ok(())
}

#[test]
fn passing_over_the_goal_is_not_stopping_there() {
    let rests = [(0, 0), (0, 3), (2, 3), (2, 1)].map(|(row, col)| Pos::new(row, col));
    assert_eq!(cross(&LAKE.parse().unwrap()), Some(rests.to_vec()));
    assert_eq!(cross(&"S.E.".parse().unwrap()), None);
}
