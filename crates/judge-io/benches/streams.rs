//! Reading and writing beside what one would write by hand. The two take turns, and must agree.

use judge_io::{Alphabet, Input, Output};
use std::hint::black_box;
use std::io::{self, BufWriter, Write};
use std::time::Instant;

const ROUNDS: usize = 15;
const SIDE: usize = 1000;
const COUNT: usize = SIDE * SIDE;

fn main() {
    println!("{:<44}{:>9}{:>11}", "a million…", "ms", "÷ by hand");
    let mut random = fastrand::Rng::with_seed(1);
    let numbers: Vec<i64> = (0..COUNT).map(|_| random.i64(0..1_000_000)).collect();
    let words: Vec<String> = (0..COUNT)
        .map(|_| (0..random.usize(1..=10)).map(|_| random.lowercase()).collect())
        .collect();
    let cells: Vec<char> = (0..COUNT).map(|_| ['.', '#'][random.usize(..2)]).collect();
    read_numbers(&numbers);
    read_words(&lines(&words, SIDE, " "));
    read_cells(&cells);
    write_numbers(&numbers);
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

fn compare<D: Copy, T: PartialEq>(
    name: &str,
    data: D,
    ours: impl Fn(D) -> T,
    by_hand: impl Fn(D) -> T,
) {
    let time = |work: &dyn Fn(D) -> T| {
        let started = Instant::now();
        let result = black_box(work)(data);
        (started.elapsed().as_secs_f64(), result)
    };
    let mut times = Vec::new();
    let mut ratios = Vec::new();
    for _ in 0..ROUNDS {
        let (our_time, our_result) = time(&ours);
        let (their_time, their_result) = time(&by_hand);
        assert!(our_result == their_result, "{name}: the results differ");
        times.push(our_time);
        ratios.push(our_time / their_time);
    }
    println!("{name:<44}{:>9.1}{:>11.2}", median(times) * 1e3, median(ratios));
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
