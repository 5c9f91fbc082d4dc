//! Walk from the top left to the bottom right, going only down or right, and take the coins on the
//! way. How many can you get? The best total at a cell follows from those above it and to its left,
//! so a table is filled in reading order.

use grid_core::{Grid, Offset, ParseError};

const COINS: &str = "
    1320
    4091
    7012";

fn most_coins(coins: &Grid<u32>) -> u32 {
    let mut best = coins.clone();
    for pos in coins.bounds().positions() {
        best[pos] += best.get_or(pos, Offset::UP, 0).max(best.get_or(pos, Offset::LEFT, 0));
    }
    best[(best.height() - 1, best.width() - 1)]
}

fn main() -> Result<(), ParseError> {
    println!("{}", most_coins(&Grid::parse_digits(COINS)?));
    Ok(())
}

#[test]
fn the_richer_first_step_is_not_the_best() {
    assert_eq!(most_coins(&Grid::parse_digits(COINS).unwrap()), 1 + 3 + 2 + 9 + 1 + 2);
}
