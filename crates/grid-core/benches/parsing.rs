//! Parsing a map, beside collecting each line into a vector.

use crate::maps::Map;
use crate::timing::{compare, heading};
use grid_core::Grid;
use std::hint::black_box;

pub fn compare_all() {
    heading("Parsing");
    let digits = || Map::scattered(2000, 5).tolls.to_string();
    let words =
        || format!("{:4}", Map::scattered(2000, 5).tolls.map(|&toll| u32::from(toll).pow(3)));
    let digit = |symbol: char| symbol.to_digit(10);
    let number = |word: &str| word.parse::<u32>().ok();
    compare(
        "parse, characters",
        digits,
        |text| last_row(text.parse().unwrap()),
        |text| by_hand(text, |line| line.chars().collect()),
    );
    compare(
        "parse, bytes",
        digits,
        |text| last_row(text.parse().unwrap()),
        |text| by_hand(text, |line| line.bytes().collect()),
    );
    compare(
        "parse_digits",
        digits,
        |text| last_row(Grid::parse_digits(text).unwrap()),
        |text| by_hand(text, |line| line.chars().map(|it| digit(it).unwrap()).collect()),
    );
    compare(
        "parse_with",
        digits,
        |text| last_row(Grid::parse_with(text, digit).unwrap()),
        |text| by_hand(text, |line| line.chars().map(|it| digit(it).unwrap()).collect()),
    );
    compare(
        "parse_words",
        words,
        |text| last_row(Grid::parse_words(text, number).unwrap()),
        |text| {
            by_hand(text, |line| line.split_whitespace().map(|it| number(it).unwrap()).collect())
        },
    );
}

fn last_row<T: Clone>(grid: Grid<T>) -> Vec<T> {
    black_box(&grid).row(grid.height() - 1).to_vec()
}

/// The last of the rows that `row` makes of the lines.
fn by_hand<T>(text: &str, row: impl Fn(&str) -> Vec<T>) -> Vec<T> {
    black_box(Vec::from_iter(text.lines().map(row))).pop().unwrap()
}
