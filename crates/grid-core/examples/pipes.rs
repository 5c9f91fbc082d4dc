//! A pipe between two cells that share a side costs their difference in height. What is the least
//! that connects every cell? This is Kruskal's algorithm: try the cheapest pipes first, and lay each
//! one that joins two networks.

use grid_core::{Grid, ParseError, UnionFind};

const HEIGHTS: &str = "
    1 2 9
    1 5 8
    3 5 8";

fn cheapest_network(heights: &Grid<u32>) -> u32 {
    let pairs = heights.bounds().adjacent_pairs();
    let mut pipes: Vec<_> = pairs.map(|(a, b)| (heights[a].abs_diff(heights[b]), a, b)).collect();
    pipes.sort();
    let mut networks = UnionFind::new(heights.bounds());
    let mut total = 0;
    for (price, a, b) in pipes {
        if networks.union(a, b).is_some() {
            total += price;
        }
    }
    total
}

fn main() -> Result<(), ParseError> {
    println!("{}", cheapest_network(&Grid::parse_digits(HEIGHTS)?));
    Ok(())
}

#[test]
fn no_pipe_closes_a_loop() {
    // Equal heights join for free. The other pipes are 1-2, 1-3, 3-5, 5-8 and 8-9.
    assert_eq!(cheapest_network(&Grid::parse_digits(HEIGHTS).unwrap()), 1 + 2 + 2 + 3 + 1);
    assert_eq!(cheapest_network(&Grid::parse_digits("7").unwrap()), 0);
}
