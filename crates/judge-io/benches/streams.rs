//! Reading and writing beside what one would write by hand.

mod timing;

use grid_core::{Bounds, Grid};
use judge_io::{Alphabet, Input, Output, Readable};
use std::hint::black_box;
use std::io::{self, BufWriter, Write};
use std::str::FromStr;
use timing::compare;

const SIDE: usize = 1000;
const COUNT: usize = SIDE * SIDE;

fn main() {
    timing::heading("a million items");
    let mut random = fastrand::Rng::with_seed(1);
    let numbers: Vec<i64> = (0..COUNT).map(|_| random.i64(0..1_000_000)).collect();
    let words: Vec<String> = (0..COUNT)
        .map(|_| (0..random.usize(1..=10)).map(|_| random.lowercase()).collect())
        .collect();
    let cells: Vec<char> = (0..COUNT).map(|_| ['.', '#'][random.usize(..2)]).collect();
    let long: Vec<i64> = (0..COUNT).map(|_| random.i64(..)).collect();
    let fractions: Vec<f64> = numbers.iter().map(|&number| number as f64 / 1000.0).collect();
    read_short_way::<i64>("read, integers", &lines(&numbers, SIDE, " "));
    let bits: Vec<u32> = (0..COUNT).map(|_| random.u32(..2)).collect();
    read_short_way::<u32>("read, one digit", &lines(&bits, SIDE, " "));
    read_short_way::<i64>("read, 19 digits and CRLF", &lines(&long, 1, "").replace('\n', "\r\n"));
    read_short_way::<f64>("read, fractions", &lines(&fractions, SIDE, " "));
    let exact: Vec<f64> = (0..COUNT).map(|_| random.f64()).collect();
    read_short_way::<f64>("read, fractions of 17 digits", &lines(&exact, SIDE, " "));
    read_short_way::<String>("read, words", &lines(&words, SIDE, " "));
    read_short_way::<char>("read, characters", &lines(&cells, SIDE, " "));
    read_numbers(&numbers);
    read_words(&lines(&words, SIDE, " "));
    read_cells(&cells);
    write_numbers(&numbers);
}

fn read_short_way<T: Readable + FromStr + PartialEq>(name: &str, text: &str) {
    let ours = |text: &str| Input::new(text.as_bytes()).read_vec::<T>(COUNT).unwrap();
    compare(name, text, ours, |text| {
        read_all(text).split_ascii_whitespace().map(|word| word.parse().ok().unwrap()).collect()
    });
}

fn read_numbers(numbers: &[i64]) {
    let by_hand = |text: &str| -> Vec<i64> {
        read_all(text).split_ascii_whitespace().map(|word| word.parse().unwrap()).collect()
    };
    let each = |text: &str| -> Vec<i64> {
        let mut input = Input::new(text.as_bytes());
        (0..COUNT).map(|_| input.number("it", 0..=1_000_000).unwrap()).collect()
    };
    let table = |text: &str| {
        Input::new(text.as_bytes()).number_table(SIDE, SIDE, "it", 0..=1_000_000).unwrap()
    };
    let text = lines(numbers, SIDE, " ");
    compare("number", text.as_str(), each, by_hand);
    compare("number, one a line", lines(numbers, 1, "").as_str(), each, by_hand);
    let until_end = |text: &str| -> Vec<i64> {
        let mut input = Input::new(text.as_bytes());
        let next =
            || (!input.at_end().unwrap()).then(|| input.number("it", 0..=1_000_000).unwrap());
        std::iter::from_fn(next).collect()
    };
    compare("number, until at_end", text.as_str(), until_end, by_hand);
    compare("number_table", text.as_str(), table, by_hand);
}

fn read_words(text: &str) {
    let lent = |text: &str| -> usize {
        let mut input = Input::new(text.as_bytes());
        (0..COUNT).map(|_| black_box(input.exact_word("it").unwrap()).len()).sum()
    };
    compare("exact_word", text, lent, |text| {
        read_all(text).split_ascii_whitespace().map(|word| black_box(word).len()).sum()
    });
    let owned = |text: &str| -> usize {
        let mut input = Input::new(text.as_bytes());
        (0..COUNT).map(|_| black_box(&input.word("it").unwrap()).text().len()).sum()
    };
    compare("word, against a String for each", text, owned, |text| {
        read_all(text).split_ascii_whitespace().map(|word| black_box(&word.to_owned()).len()).sum()
    });
}

fn read_cells(cells: &[char]) {
    const CELLS: Alphabet = Alphabet::new(".#");
    let table = |text: &str| Input::new(text.as_bytes()).table(SIDE, SIDE, &CELLS).unwrap();
    let grid = |text: &str| Input::new(text.as_bytes()).grid(SIDE, SIDE).unwrap();
    compare("grid", lines(cells, SIDE, "").as_str(), grid, |text| {
        let mut cells = Vec::new();
        read_all(text).split_ascii_whitespace().for_each(|row| cells.extend(row.chars()));
        Grid::from_cells(Bounds::new(SIDE, SIDE), cells)
    });
    for (name, gap) in [("table", ""), ("table, spaced", " ")] {
        compare(name, lines(cells, SIDE, gap).as_str(), table, |text| {
            Vec::from_iter(read_all(text).split_ascii_whitespace().map(str::as_bytes)).concat()
        });
    }
}

fn write_numbers(numbers: &[i64]) {
    let ours = |write: fn(&mut Output, &[i64])| {
        move |numbers: &[i64]| written(|sink| write(&mut Output::new(sink), numbers))
    };
    let by_hand = |numbers: &[i64]| {
        written(|sink| {
            let mut sink = BufWriter::new(sink);
            numbers.iter().for_each(|number| writeln!(sink, "{number}").unwrap());
        })
    };
    let integer = ours(|output, all| all.iter().for_each(|&one| output.integer(one).unwrap()));
    compare("integer", numbers, integer, by_hand);
    let line = ours(|output, all| all.iter().for_each(|one| output.line(one).unwrap()));
    compare("line", numbers, line, by_hand);
    compare("line_of", numbers, ours(|output, all| output.line_of(all).unwrap()), |numbers| {
        written(|sink| {
            let mut sink = BufWriter::new(sink);
            write!(sink, "{}", numbers[0]).unwrap();
            numbers[1..].iter().for_each(|number| write!(sink, " {number}").unwrap());
            writeln!(sink).unwrap();
        })
    });
}

fn lines(items: &[impl ToString], width: usize, gap: &str) -> String {
    let line = |row: &[_]| Vec::from_iter(row.iter().map(ToString::to_string)).join(gap) + "\n";
    items.chunks(width).map(line).collect()
}

fn read_all(text: &str) -> String {
    io::read_to_string(text.as_bytes()).unwrap()
}

fn written(write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut sink = Vec::with_capacity(8 * COUNT);
    write(&mut sink);
    sink
}
