//! The sizes of the continents on a map whose east edge meets its west edge.

use grid_core::search::components;
use grid_core::{Grid, ORTHOGONAL, ParseError, Wrap};

const WORLD: &str = "
    ##....#
    #..##.#
    ...#...
    #.....#";

fn continents(map: &str, wrap: Wrap) -> Result<Vec<usize>, ParseError> {
    let land = Grid::parse_with(map, |symbol| ".#".contains(symbol).then_some(symbol == '#'))?;
    let bounds = land.bounds();
    let regions = components(bounds, land.find_all(&true), |&pos, next| {
        next.extend(bounds.wrapping_neighbours(pos, &ORTHOGONAL, wrap).filter(|&to| land[to]));
    });
    Ok(regions.iter().map(Vec::len).collect())
}

fn main() -> Result<(), ParseError> {
    println!("{:?}", continents(WORLD, Wrap::LeftRight)?);
    Ok(())
}

#[test]
fn land_joins_across_the_joined_edges_only() {
    assert_eq!(continents(WORLD, Wrap::LeftRight), Ok(vec![5, 3, 2]));
    assert_eq!(continents(WORLD, Wrap::TopBottom), Ok(vec![4, 3, 3]));
    assert_eq!(continents(WORLD, Wrap::Both), Ok(vec![7, 3]));
}
