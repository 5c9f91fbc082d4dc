//! The minimal and the full reader give the same on clean input, however it is cut into reads. Each
//! input is written from the items that it should give.

use crate::{Alphabet, Error, Fault, Place};
use pretty_assertions::assert_eq;
use std::fmt::Write;
use std::io::{self, Read};

const ALPHABETS: [Alphabet; 5] = [
    Alphabet::new(".#S").exactly_one(&[(b'S', "start")]),
    Alphabet::new("01").spaced(),
    Alphabet::new("# ").inline(),
    Alphabet::new(",;."),
    Alphabet::new(" ,S").exactly_one(&[(b'S', "start")]),
];

#[derive(Clone, Copy, Debug)]
enum Call {
    Number,
    Fraction,
    Numeral,
    Word,
    Line,
    ExactWord,
    ExactLine,
    Table {
        rows: usize,
        cols: usize,
        alphabet: usize,
    },
    Numbers {
        rows: usize,
        cols: usize,
    },
    AtLineEnd,
    AtEnd,
    /// An exact line, by way of `buffered` where that has all of it.
    RawLine,
    Finish,
}

/// The two readers have the same calls but share no trait, so a macro writes one driver for each.
macro_rules! reader {
    ($name:ident, $input:ty) => {
        fn $name(source: impl Read, calls: &[Call]) -> (Vec<String>, Option<(Fault, Place)>) {
            let mut input = <$input>::new(source);
            let mut make = |call: Call| -> Result<String, Error> {
                assert!(!input.is_strict() && input.titles().next().is_none());
                input.line_break().and(input.blank_line())?;
                Ok(match call {
                    Call::Number => input.number("it", i64::MIN..=i64::MAX)?.to_string(),
                    Call::Fraction => input.number("it", -1.0..=1.0)?.to_string(),
                    Call::Numeral => input.numeral("it")?.number("it", 0..=999)?.to_string(),
                    Call::Word => input.word("it")?.to_string(),
                    Call::Line => input.line("it")?.text().into(),
                    Call::ExactWord => input.exact_word("it")?.into(),
                    Call::ExactLine => {
                        let line = input.exact_line("it")?;
                        let Error::Input(error) = line.refuse("this", "that") else { panic!() };
                        format!("{}: {}", error.place(), line.text())
                    }
                    Call::Table { rows, cols, alphabet } => {
                        let alphabet = &ALPHABETS[alphabet];
                        let mut cells = Vec::new();
                        if rows == 2 {
                            cells = input.table(rows, cols, alphabet)?;
                        } else {
                            input.table_rows(rows, cols, alphabet, |row| cells.extend(row))?;
                        }
                        String::from_utf8(cells).unwrap()
                    }
                    Call::Numbers { rows, cols } => {
                        format!("{:?}", input.number_table(rows, cols, "it", 0..=999)?)
                    }
                    Call::AtLineEnd => input.at_line_end()?.to_string(),
                    Call::AtEnd => input.at_end()?.to_string(),
                    Call::RawLine if input.buffered().starts_with(b"raw\n") => {
                        input.skip_lines(4, 1);
                        "raw".into()
                    }
                    Call::RawLine => input.exact_line("it")?.text().into(),
                    Call::Finish => input.finish().map(|()| String::new())?,
                })
            };
            let mut items = Vec::new();
            for &call in calls {
                match make(call) {
                    Ok(item) => items.push(item),
                    Err(Error::Input(error)) => {
                        return (items, Some((error.fault(), error.place())));
                    }
                    Err(error) => panic!("{error}"),
                }
            }
            (items, None)
        }
    };
}

reader!(minimal, crate::minimal::Input);
reader!(full, crate::full::Input);

/// An input as a judge may send it, the calls that read it, and what each should give.
struct Script {
    random: fastrand::Rng,
    text: String,
    calls: Vec<Call>,
    items: Vec<String>,
    line_end: &'static str,
}

impl Script {
    fn new(seed: u64) -> Self {
        let line_end = ["\n", "\r\n"][seed as usize % 2];
        let random = fastrand::Rng::with_seed(seed);
        let mark = if seed % 3 == 0 { "\u{feff}" } else { "" };
        let mut script = Self { random, text: mark.into(), calls: vec![], items: vec![], line_end };
        for _ in 0..script.random.usize(1..12) {
            script.add_lines();
        }
        script.expect(Call::AtEnd, true);
        script.expect(Call::Finish, "");
        script
    }

    fn expect(&mut self, call: Call, item: impl ToString) {
        self.calls.push(call);
        self.items.push(item.to_string());
    }

    fn put(&mut self, call: Call, item: impl ToString) {
        self.text += &item.to_string();
        self.expect(call, item);
    }

    fn draw(&mut self, symbols: &str, length: usize) -> String {
        let symbols: Vec<char> = symbols.chars().collect();
        (0..length).map(|_| symbols[self.random.usize(..symbols.len())]).collect()
    }

    fn length(&mut self) -> usize {
        if self.random.bool() { self.random.usize(1..5) } else { self.random.usize(1..140) }
    }

    fn end_line(&mut self) {
        self.text += ["", "", " ", " \t "][self.random.usize(..4)];
        self.text += self.line_end;
    }

    fn add_lines(&mut self) {
        // A header: the readers must agree on where it leaves them.
        let number = self.random.i64(..) >> self.random.u32(..64);
        if self.random.bool() {
            self.expect(Call::AtEnd, false);
        }
        self.put(Call::Number, number);
        match self.random.usize(..5) {
            0 => self.add_words(),
            1 => self.add_exact_lines(),
            2 => self.add_numbers(),
            _ => self.add_table(),
        }
        if self.random.bool() {
            self.end_line();
        }
    }

    fn add_words(&mut self) {
        for _ in 0..self.random.usize(..6) {
            self.text += [" ", "  ", "\t"][self.random.usize(..3)];
            if self.random.bool() {
                self.expect(Call::AtLineEnd, false);
            }
            let length = self.length();
            let (call, item) = match self.random.usize(..4) {
                0 => (Call::Fraction, (self.random.f64() - 0.5).to_string()),
                1 => (Call::Numeral, length.to_string()),
                2 => (Call::Word, self.draw("abcXYZ019-#é", length)),
                _ => (Call::ExactWord, self.draw("abc,;!~样", length) + "z,"),
            };
            self.put(call, item);
        }
        if self.random.bool() {
            self.text += " ";
            self.put(Call::Line, "two  words, é");
        }
        self.expect(Call::AtLineEnd, true);
        self.end_line();
    }

    fn add_exact_lines(&mut self) {
        self.end_line();
        for index in 0..self.random.usize(1..5) {
            let length = self.length() - 1;
            let line = self.draw("  \t,;#é", length);
            let number = self.text.matches('\n').count() + 1;
            if line.contains('#') && self.random.bool() {
                // Before the first line, the reader is still on the header's.
                self.expect(Call::AtLineEnd, index == 0);
                self.expect(Call::AtEnd, false);
            }
            self.expect(Call::ExactLine, format!("line {number}, column 1: {line}"));
            write!(self.text, "{line}{}", self.line_end).unwrap();
        }
        self.put(Call::RawLine, "raw");
        self.text += self.line_end;
    }

    fn add_numbers(&mut self) {
        let rows = self.random.usize(1..4);
        let cols = self.length();
        let numbers: Vec<u32> = (0..rows * cols).map(|_| self.random.u32(..1000)).collect();
        let is_inline = self.random.bool();
        for row in numbers.chunks(cols) {
            if is_inline {
                self.text += " "
            } else {
                self.end_line()
            }
            self.text += &row.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
        }
        self.expect(Call::Numbers { rows, cols }, format!("{numbers:?}"));
        self.end_line();
    }

    fn add_table(&mut self) {
        let rows = self.random.usize(1..4);
        let cols = self.length();
        let alphabet = self.random.usize(..ALPHABETS.len());
        let symbols = ALPHABETS[alphabet].symbols;
        let mut cells = self.draw(&symbols.replace('S', ""), rows * cols);
        if symbols.contains('S') {
            let start = self.random.usize(..cells.len());
            cells.replace_range(start..=start, "S");
        }
        let is_padded = symbols.contains(' ');
        let gap = if !is_padded && self.random.bool() { " " } else { "" };
        if rows == 1 && !cells.trim().is_empty() && self.random.bool() {
            self.text += " ";
        } else {
            self.end_line();
        }
        if cells.contains(['#', '.', '0']) && self.random.bool() {
            self.expect(Call::AtEnd, false);
        }
        for row in 0..rows {
            let row: Vec<&str> = cells[row * cols..][..cols].split_inclusive(|_| true).collect();
            let row = row.join(gap);
            self.text += if self.random.bool() { row.trim_end() } else { &row };
            self.text += self.line_end;
        }
        self.expect(Call::Table { rows, cols, alphabet }, cells);
    }
}

/// A source that gives at most `most` bytes at a time.
struct Pieces<'a> {
    bytes: &'a [u8],
    most: usize,
    random: fastrand::Rng,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.random.usize(..20) == 0 {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let length = self.random.usize(1..=self.most).min(buffer.len());
        self.bytes.read(&mut buffer[..length])
    }
}

#[test]
fn both_read_what_was_written_however_reads_fall() {
    for seed in 0..1000 {
        let Script { text, calls, items, .. } = Script::new(seed);
        let wanted = (items, None);
        for most in [1, 7, 100, usize::MAX] {
            let pieces =
                || Pieces { bytes: text.as_bytes(), most, random: fastrand::Rng::with_seed(seed) };
            assert_eq!(minimal(pieces(), &calls), wanted, "{text:?} {calls:?}");
            assert_eq!(full(pieces(), &calls), wanted, "{text:?} {calls:?}");
        }
    }
}

#[test]
fn one_cut_at_any_point_changes_nothing() {
    for seed in 0..20 {
        let Script { text, calls, items, .. } = Script::new(seed);
        let wanted = (items, None);
        for (head, tail) in (0..text.len()).map(|at| text.as_bytes().split_at(at)) {
            assert_eq!(minimal(head.chain(tail), &calls), wanted);
            assert_eq!(full(head.chain(tail), &calls), wanted);
        }
    }
}

#[test]
fn both_refuse_bad_input_at_the_same_place() {
    let table = Call::Table { rows: 2, cols: 2, alphabet: 0 };
    let numbers = Call::Numbers { rows: 2, cols: 2 };
    for (text, call, fault, line, column) in [
        (&b"1\n"[..], Call::Number, Fault::CutOff, 2, 1),
        (b"1 x", Call::Number, Fault::NotANumber, 1, 3),
        (b"1 1.5", Call::Number, Fault::NotANumber, 1, 3),
        (b"1\r\n 1.5", Call::Fraction, Fault::OutOfRange, 2, 2),
        (b"1\n", Call::ExactLine, Fault::CutOff, 2, 1),
        (b"1\na\xff\n", Call::ExactLine, Fault::Layout, 2, 1),
        (b"1 a\xff\n", Call::ExactWord, Fault::Layout, 1, 3),
        (b"1\nS.\n", table, Fault::CutOff, 3, 1),
        (b"1\r\nS\r\n..\r\n", table, Fault::ShortRow, 2, 2),
        (b"1\nS..\n..\n", table, Fault::LongRow, 2, 3),
        (b"1\nS.\n.?\n", table, Fault::UnknownCell, 3, 2),
        (b"1\nS.\n.S\n", table, Fault::Repeated, 3, 2),
        (b"1\n..\n..\n", table, Fault::Missing, 2, 1),
        (b"1\n1 2\n3\n4\n", numbers, Fault::ShortRow, 3, 2),
        (b"1\n1 2 3\n4\n", numbers, Fault::LongRow, 2, 5),
        (b"1\n\n2", Call::Finish, Fault::Extra, 3, 1),
    ] {
        let wanted = (vec!["1".to_owned()], Some((fault, Place { line, column })));
        assert_eq!(minimal(text, &[Call::Number, call]), wanted);
        assert_eq!(full(text, &[Call::Number, call]), wanted);
    }
}

#[test]
fn both_skip_a_byte_order_mark_before_a_word_and_only_there() {
    let text = "\u{feff}one \u{feff}two".as_bytes();
    let wanted = (vec!["one".to_owned(), "\u{feff}two".to_owned()], None);
    assert_eq!(minimal(text, &[Call::ExactWord; 2]), wanted);
    assert_eq!(full(text, &[Call::ExactWord; 2]), wanted);
}

#[test]
fn the_minimal_reader_names_a_cause_in_words() {
    let error = crate::minimal::Input::new(&b" x"[..]).number("n", 1..=9).unwrap_err();
    assert_eq!(error.to_string(), "line 1, column 2: `x` is not a number; expected n, from 1 to 9");
}
