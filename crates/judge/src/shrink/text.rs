//! An input as lines of words, and the edits that the shrinker makes to it.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

/// The lines of an input. Every candidate starts as a clone, so clones share their words.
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

/// The position of a word in a text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub line: usize,
    pub word: usize,
}

/// What the cells of a row are.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Words,
    /// The row is a single ASCII word, and its cells are the letters.
    Letters,
}

impl Text {
    pub fn new(text: &str) -> Self {
        // A map may use spaces as cells. Then each of its rows is kept whole, as one word.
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

    pub fn word_count(&self) -> usize {
        self.lines.iter().map(|line| line.words.len()).sum()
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

    /// Replaces the numbers at `places` by the smallest ones, from `first` up, that are in the same
    /// order. Equal numbers stay equal, and a number below `first` stays as it is.
    pub fn rank(&mut self, places: &[Place], first: i128) {
        let number = |text: &Self, place| text.integer(place).filter(|&number| number >= first);
        let mut numbers: Vec<i128> = places.iter().filter_map(|&at| number(self, at)).collect();
        numbers.sort_unstable();
        numbers.dedup();
        for &place in places {
            if let Some(number) = number(self, place) {
                self.set(place, first + numbers.partition_point(|&other| other < number) as i128);
            }
        }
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

    pub fn cell(&self, unit: Unit, index: usize) -> Option<&str> {
        match unit {
            Unit::Words => self.words.get(index).map(|word| &**word),
            Unit::Letters => self.words[0].get(index..index.checked_add(1)?),
        }
    }

    pub fn cells(&self, unit: Unit) -> impl Iterator<Item = &str> {
        (0..).map_while(move |index| self.cell(unit, index))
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

    /// Replaces each of the row's [`symbols`](Self::symbols) by what `change` gives for it.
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

/// The value of an integer in its usual spelling. A word such as `007` is a string of digits.
pub fn integer(word: &str) -> Option<i128> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    word.parse().ok().filter(|_| word == "0" || !digits.starts_with(['0', '+']))
}

pub fn is_numeral(word: &str) -> bool {
    word.parse::<f64>().is_ok()
}
