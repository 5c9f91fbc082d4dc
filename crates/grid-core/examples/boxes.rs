//! A map, the price of each cell, and then moves. The porter `@` pushes whole rows of boxes `o`,
//! unless the edge is in the way. What is the price of the cells on which the boxes end?

use grid_core::{Grid, sections};
use std::error::Error;

const YARD: &str = "@oo.\n..o.\n\n1234\n5678\n\n>>\nv>";

fn price(text: &str) -> Result<u32, Box<dyn Error>> {
    let [map, prices, moves] = sections(text)[..] else { return Err("not three parts".into()) };
    let mut yard: Grid<char> = map.read(str::parse)?;
    let prices: Grid<u32> = prices.read(Grid::parse_digits)?;
    let mut porter = yard.find_unique(&'@')?;
    for way in moves.directions()? {
        if let Some(gap) = yard.bounds().ray(porter, way).find(|&pos| yard[pos] != 'o') {
            yard.swap(gap, porter + way);
            yard.swap(porter, porter + way);
            porter += way;
        }
    }
    Ok(yard.find_all(&'o').map(|pos| prices[pos]).sum())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", price(YARD)?);
    Ok(())
}

#[test]
fn boxes_stop_at_the_edge_and_errors_keep_their_lines() {
    assert_eq!(price(YARD).unwrap(), 3 + 4 + 8);
    let error = |from, to| price(&YARD.replace(from, to)).unwrap_err().to_string();
    assert_eq!(error("7", "x"), "line 5, column 3: unknown cell \"x\"");
    assert_eq!(error("v>", "v?"), "line 8, column 2: unknown direction '?'");
}
