//! Reading and writing a million items, beside what one would write by hand.

#[path = "../../grid-core/benches/timing.rs"]
mod timing;

use judge_io::{Alphabet, Input, Output, Readable};
use std::fmt::Display;
use std::hash::Hash;
use std::io::{self, BufWriter, Write};
use std::str::FromStr;
use timing::compare;

const SIDE: usize = 1000;
const COUNT: usize = SIDE * SIDE;

fn main() {
    timing::heading("a million items");
    let numbers = || table(" ", |random| random.i64(0..1_000_000));
    read::<i64>("read_vec, 6 digits", numbers);
    read::<i64>("read_vec, 1 digit", || table(" ", |random| random.u8(..10)));
    read::<i64>("read_vec, 19 digits", || table(" ", |random| random.i64(..)));
    read::<String>("read_vec, words", || table(" ", |random| random.u32(..)));
    let checked = |text: &String| open(text).number_table(SIDE, SIDE, "it", 0..=999_999).unwrap();
    compare("number_table", numbers, checked, |text| split::<i64>(text));

    let maze = || table("", |random| ['.', '#'][random.usize(..2)]);
    let grid = |text: &String| open(text).grid(SIDE, SIDE).unwrap().row(SIDE - 1).to_vec();
    compare("grid", maze, grid, |text| {
        let rows = read_all(text).lines().map(|row| row.chars().collect()).collect::<Vec<Vec<_>>>();
        rows[SIDE - 1].clone()
    });
    let bytes = |text: &String| open(text).byte_grid(SIDE, SIDE).unwrap().row(SIDE - 1).to_vec();
    compare("byte_grid", maze, bytes, |text| {
        Vec::from_iter(read_all(text).lines().map(str::as_bytes))[SIDE - 1].to_vec()
    });
    let cells = |text: &String| open(text).table(SIDE, SIDE, &Alphabet::new(".#")).unwrap();
    compare("table", maze, cells, |text| {
        Vec::from_iter(read_all(text).split_ascii_whitespace().map(str::as_bytes)).concat()
    });

    write("line", |output, number| output.line(number).unwrap());
    write("integer", |output, number| output.integer(number).unwrap());
}

fn read<T: Readable + FromStr + Hash>(name: &str, text: impl FnOnce() -> String) {
    compare(name, text, |text| open(text).read_vec::<T>(COUNT).unwrap(), |text| split(text));
}

fn write(name: &str, line: impl Fn(&mut Output, i64)) {
    let ours = |numbers: &Vec<i64>| {
        let mut printed = Vec::new();
        let mut output = Output::new(&mut printed);
        numbers.iter().for_each(|&number| line(&mut output, number));
        drop(output);
        printed
    };
    compare(
        name,
        || split(&table(" ", |random| random.u32(..1_000_000))),
        ours,
        |numbers| {
            let mut sink = BufWriter::new(Vec::new());
            numbers.iter().for_each(|number| writeln!(sink, "{number}").unwrap());
            sink.into_inner().unwrap()
        },
    );
}

/// A square of random items, with `gap` between those of a row.
fn table<T: Display>(gap: &str, item: impl Fn(&mut fastrand::Rng) -> T) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut row = || Vec::from_iter((0..SIDE).map(|_| item(&mut random).to_string())).join(gap);
    (0..SIDE).map(|_| row() + "\n").collect()
}

fn open(text: &str) -> Input<'_> {
    Input::new(text.as_bytes())
}

fn read_all(text: &str) -> String {
    io::read_to_string(text.as_bytes()).unwrap()
}

fn split<T: FromStr>(text: &str) -> Vec<T> {
    read_all(text).split_ascii_whitespace().map(|word| word.parse().ok().unwrap()).collect()
}
