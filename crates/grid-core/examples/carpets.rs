//! Carpets are laid on a floor, and may overlap. How many cells lie under two or more? With
//! `Differences`, a large carpet takes no longer than a small one.

use grid_core::{Bounds, Differences};

const FLOOR: Bounds = Bounds::new(5, 8);
/// Each carpet's top row, left column, height and width.
const CARPETS: [[usize; 4]; 3] = [[0, 0, 3, 4], [1, 2, 4, 3], [4, 4, 1, 4]];

fn covered_twice(floor: Bounds, carpets: &[[usize; 4]]) -> usize {
    let mut layers = Differences::new(floor);
    for &[top, left, height, width] in carpets {
        layers.add((top..top + height, left..left + width), 1);
    }
    layers.into_grid().iter().filter(|&(_, &count)| count >= 2).count()
}

fn main() {
    println!("{}", covered_twice(FLOOR, &CARPETS));
}

#[test]
fn the_second_carpet_overlaps_both_others() {
    assert_eq!(covered_twice(FLOOR, &CARPETS), 2 * 2 + 1);
}
