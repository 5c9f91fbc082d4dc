//! An input as lines of words, and the edits that the shrinker makes to it.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

/// Every candidate is a copy, so the words are shared.
#[derive(Clone)]
pub struct Text {
    pub lines: Vec<Line>,
}

/// A line that is not blank.
#[derive(Clone)]
pub struct Line {
    pub words: Vec<Rc<str>>,
    follows_a_blank: bool,
}

/// Where a word is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub line: usize,
    pub word: usize,
}

/// What the cells of a row are.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Words,
    /// The bytes of its one word, which is ASCII.
    Letters,
}

impl Text {
    pub fn new(text: &str) -> Self {
        let has_letters = |line: &str| line.split_whitespace().any(|word| !is_numeral(word));
        let has_gaps = |line: &str| line.starts_with(' ') || line.trim_end().contains("  ");
        let blanks_are_cells = text.lines().any(|line| has_gaps(line) && has_letters(line));
        let mut lines = Vec::new();
        let mut follows_a_blank = false;
        for line in text.lines() {
            let words: Vec<Rc<str>> = if blanks_are_cells && has_letters(line) {
                vec![line.into()]
            } else {
                line.split_whitespace().map(Rc::from).collect()
            };
            let is_blank = words.is_empty();
            lines.extend((!is_blank).then_some(Line { words, follows_a_blank }));
            follows_a_blank = is_blank;
        }
        Self { lines }
    }

    pub fn word(&self, place: Place) -> Option<&str> {
        Some(self.lines.get(place.line)?.words.get(place.word)?)
    }

    pub fn integer(&self, place: Place) -> Option<i128> {
        integer(self.word(place)?)
    }

    pub fn set(&mut self, place: Place, word: impl ToString) {
        self.lines[place.line].words[place.word] = word.to_string().into();
    }

    pub fn places(&self, lines: Range<usize>) -> impl Iterator<Item = Place> {
        lines.flat_map(|line| {
            (0..self.lines[line].words.len()).map(move |word| Place { line, word })
        })
    }

    /// Drops `lines` from a list that starts at `first`. A blank line before the list stays.
    pub fn drop_lines(&mut self, lines: Range<usize>, first: usize) {
        let follows_a_blank = self.lines[first].follows_a_blank;
        self.lines.drain(lines);
        self.lines[first].follows_a_blank = follows_a_blank;
    }
}

impl Line {
    /// How many cells it has, if it can be read in that unit.
    pub fn width(&self, unit: Unit) -> Option<usize> {
        match (unit, &self.words[..]) {
            (Unit::Words, words) => Some(words.len()),
            (Unit::Letters, [word]) if word.is_ascii() => Some(word.len()),
            (Unit::Letters, _) => None,
        }
    }

    pub fn drop_cells(&mut self, unit: Unit, cells: Range<usize>) {
        match unit {
            Unit::Words => drop(self.words.drain(cells)),
            Unit::Letters => {
                let word = &self.words[0];
                self.words[0] = [&word[..cells.start], &word[cells.end..]].concat().into();
            }
        }
    }

    /// The bytes of a row whose cells are one byte each, in either unit.
    pub fn symbols(&self) -> impl Iterator<Item = u8> {
        self.words.iter().flat_map(|word| word.bytes())
    }

    /// Replaces each of those bytes by what `change` gives for it.
    pub fn change_symbols(&mut self, mut change: impl FnMut(u8) -> u8) {
        for word in &mut self.words {
            *word =
                word.bytes().map(|symbol| char::from(change(symbol))).collect::<String>().into();
        }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| {
            let blank = if line.follows_a_blank { "\n" } else { "" };
            writeln!(f, "{blank}{}", line.words.join(" "))
        })
    }
}

/// Only a number in its plain spelling: `007` is a string of digits.
pub fn integer(word: &str) -> Option<i128> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    word.parse().ok().filter(|_| word == "0" || !digits.starts_with(['0', '+']))
}

pub fn is_numeral(word: &str) -> bool {
    word.parse::<f64>().is_ok()
}
