//! Finding the lists that an input may hold, from the shapes of its lines.
//!
//! A number near the top may be the count of anything after it that has that many items: lines,
//! test cases, or the columns of some lines. Each such guess is a [`List`]. A wrong guess costs
//! only time, since the validator refuses its edits.

use super::edit::number;
use super::list::{List, Part, Place, Renumbering, Unit};
use std::ops::Range;

/// A header is a line that may hold counts. At most `MAX_HEADERS` lines are tried as headers, and
/// only lines of up to `MAX_HEADER_WORDS` words.
const MAX_HEADERS: usize = 6;
const MAX_HEADER_WORDS: usize = 6;
/// Some lists have no count in the input. We try at most this many blocks of lines as such lists of
/// columns, and at most this many words as such lists of characters.
const MAX_UNCOUNTED: usize = 16;

/// The length of a line, in words and in characters.
#[derive(Clone, Copy)]
struct Width {
    words: usize,
    characters: usize,
}

struct Layout<'a> {
    lines: &'a [&'a str],
    widths: Vec<Width>,
}

/// Every list that `lines` may hold, with the likelier ones first.
pub fn lists_in(lines: &[&str]) -> Vec<List> {
    let width = |line: &&str| Width {
        words: line.split_whitespace().count(),
        characters: line.chars().count(),
    };
    let layout = Layout { lines, widths: lines.iter().map(width).collect() };
    let mut lists = layout.cases();
    let is_header = |&line: &usize| {
        layout.widths[line].words <= MAX_HEADER_WORDS && (line < 2 || layout.starts_block(line))
    };
    for line in (0..lines.len()).filter(is_header).take(MAX_HEADERS) {
        for word in 0..layout.widths[line].words {
            lists.extend(layout.counted_by(Place { line, word }));
        }
    }
    // A count may also stand on the line of its items, as in `3 10 20 30`.
    for line in (0..lines.len()).take(MAX_HEADERS) {
        let (count, len) = (Place { line, word: 0 }, layout.widths[line].words.saturating_sub(1));
        if len > 0 && layout.value(count) == Some(len) {
            lists.push(List::new(len, [count], [columns(line..line + 1, Unit::Words { skip: 1 })]));
        }
    }
    lists.extend(layout.uncounted(&lists));
    lists.extend(layout.words_among_others().take(MAX_UNCOUNTED));
    lists.retain(|list| list.len > 1);
    lists
}

fn columns(lines: Range<usize>, unit: Unit) -> Part {
    Part::Columns { lines, unit, is_mirrored: false }
}

impl Layout<'_> {
    fn value(&self, Place { line, word }: Place) -> Option<usize> {
        number(self.lines.get(line)?.split_whitespace().nth(word)?)?.try_into().ok()
    }

    /// The places of all words on the line of `place`.
    fn beside(&self, place: Place) -> impl Iterator<Item = Place> {
        (0..self.widths[place.line].words).map(move |word| Place { word, ..place })
    }

    /// Whether `line` is the end of the text, or is shaped unlike the line above it.
    fn starts_block(&self, line: usize) -> bool {
        let Some(&[above, own]) = self.widths.get(line.wrapping_sub(1)..=line) else { return true };
        above.words != own.words || own.words == 1 && above.characters != own.characters
    }

    /// The ways to split the input into test cases, with or without their count on the first line.
    /// A case has either a fixed number of lines, or a fixed number plus the value of the first or
    /// second word of its first line.
    fn cases(&self) -> Vec<List> {
        let count = Place { line: 0, word: 0 };
        let declared = self.value(count).filter(|_| self.widths[0].words == 1);
        let mut lists = Vec::new();
        let mut add = |counts: &[Place], starts: Vec<usize>| {
            lists.push(List::new(starts.len() - 1, counts, [Part::Cases(starts)]));
        };
        for word in [Some(0), Some(1), None] {
            for fixed in 0..=4 {
                let length = |line| match word {
                    Some(word) => self.value(Place { line, word })?.checked_add(fixed),
                    None => Some(fixed).filter(|&fixed| fixed > 1),
                };
                match [1, 0].map(|first| self.case_starts(first, length)) {
                    [Some(starts), _] if Some(starts.len() - 1) == declared => {
                        add(&[count], starts)
                    }
                    [_, Some(starts)] if word.is_some() && fixed > 0 => add(&[], starts),
                    _ => {}
                }
            }
        }
        lists
    }

    /// The line at which each case starts, followed by the end of the last case. `length` gives a
    /// case's number of lines from its first line. The result is `None` unless the cases fill the
    /// text from the line `first` on, apart from a closing line of zeros.
    fn case_starts(
        &self,
        first: usize,
        length: impl Fn(usize) -> Option<usize>,
    ) -> Option<Vec<usize>> {
        let is_filled = |line: &usize| self.widths.get(*line).is_none_or(|width| width.words > 0);
        let is_closing = |line: usize| {
            line + 1 == self.lines.len()
                && self.lines[line].split_whitespace().all(|word| word == "0")
        };
        let mut line = (first..).find(is_filled)?;
        let mut starts = vec![line];
        while line != self.lines.len() && !is_closing(line) {
            let end = line.checked_add(length(line).filter(|&length| length > 0)?)?;
            line = (end..=self.lines.len()).find(is_filled)?;
            starts.push(line);
        }
        Some(starts)
    }

    /// The lists whose length may be the number at `count`. A list may also have one item fewer, as
    /// a tree of n vertices has n - 1 edges.
    fn counted_by(&self, count: Place) -> Vec<List> {
        let Some(value @ 1..) = self.value(count) else { return Vec::new() };
        let mut lists = Vec::new();
        for len in [value, value - 1].into_iter().filter(|&len| len > 0) {
            let rows = self.rows_after(count.line, len);
            let blocks = self.blocks_after(count.line, len);
            for lines in &rows {
                let plain = List::new(len, [count], [Part::Lines(lines.clone())]);
                lists.extend(self.as_graph(&plain, lines, value));
                lists.push(plain);
            }
            for (lines, unit) in &blocks {
                let plain = List::new(len, [count], [columns(lines.clone(), *unit)]);
                lists.extend(self.renumbered(&plain, lines, *unit));
                lists.push(plain);
                // Two lines may be separate lists that have the same length only by chance, so each
                // is also tried alone.
                for line in lines.clone().filter(|_| lines.len() == 2) {
                    lists.push(List::new(len, [count], [columns(line..line + 1, *unit)]));
                }
            }
            if let (Some(rows), Some((lines, unit))) = (rows.first(), blocks.first()) {
                // A square's side may be given twice.
                let is_same = |&place: &Place| self.value(place) == Some(value);
                let counts = Vec::from_iter(self.beside(count).filter(is_same));
                for is_mirrored in [false, true] {
                    let columns = Part::Columns { lines: lines.clone(), unit: *unit, is_mirrored };
                    let parts = [Part::Lines(rows.clone()), columns];
                    lists.push(List::new(len, counts.clone(), parts));
                }
            }
        }
        // A tree may have a value for each vertex, on the line before its edges.
        if value > 1
            && let Some(edges) = self.rows_after(count.line, value - 1).pop()
            && let Some((values, unit)) = self.blocks_after(count.line, value).into_iter().next()
        {
            let parts = [Part::Lines(edges.clone()), columns(values, unit)];
            lists.extend(self.as_graph(&List::new(value - 1, [count], parts), &edges, value));
        }
        lists
    }

    /// The ranges of `len` lines that may be the rows which `header` counts. Such a range either
    /// ends the text, or starts within three lines of the header and does not split a block of
    /// lines that have the same shape.
    fn rows_after(&self, header: usize, len: usize) -> Vec<Range<usize>> {
        let Some(last) = self.lines.len().checked_sub(len) else { return Vec::new() };
        let is_apart = |&start: &usize| {
            start == last
                || (start == header + 1 || self.starts_block(start))
                    && self.starts_block(start + len)
        };
        let starts = (header + 1..last).take(3).chain([last]).filter(|&start| start > header);
        starts.filter(is_apart).map(|start| start..start + len).collect()
    }

    /// The first run of lines after `header` that are `len` words wide, and the same for characters.
    fn blocks_after(&self, header: usize, len: usize) -> Vec<(Range<usize>, Unit)> {
        let first_block = |unit| {
            let fits = |&line: &usize| match unit {
                Unit::Words { .. } => self.widths[line].words == len,
                // A line of several numbers is not treated as a string of characters.
                Unit::Characters => {
                    self.widths[line].characters == len
                        && self.value(Place { line, word: 1 }).is_none()
                }
            };
            let start = (header + 1..self.lines.len()).find(fits)?;
            Some((start..start + (start..self.lines.len()).take_while(fits).count(), unit))
        };
        [Unit::Words { skip: 0 }, Unit::Characters].into_iter().filter_map(first_block).collect()
    }

    /// `list` as the edges of a graph, if a number in its header can be the count of vertices.
    fn as_graph(&self, list: &List, lines: &Range<usize>, count_value: usize) -> Option<List> {
        let mut ends =
            lines.clone().flat_map(|line| [0, 1].map(|word| self.value(Place { line, word })));
        let largest = ends.try_fold(0, |largest, end| Some(end?.max(largest)))?;
        let count = list.counts[0];
        let is_tree = list.len < count_value;
        let mut places = self.beside(count).filter(|&place| (place == count) == is_tree);
        let vertices = places.find(|&place| self.value(place) >= Some(largest))?;
        let renumbering = Some(Renumbering::Edges { lines: lines.clone(), vertices });
        Some(List { renumbering, ..list.clone() })
    }

    /// `list`, whose items are the columns of `lines`, with the renumbering that may suit it.
    fn renumbered(&self, list: &List, lines: &Range<usize>, unit: Unit) -> Option<List> {
        let is_small = |word| number(word).is_some_and(|value| value <= list.len as i128);
        let renumbering = if lines.end < self.lines.len() {
            Renumbering::Indices(lines.end..self.lines.len())
        } else if unit != Unit::Characters
            && lines.len() == 1
            && self.lines[lines.start].split_whitespace().all(is_small)
        {
            Renumbering::Values { line: lines.start }
        } else {
            return None;
        };
        Some(List { renumbering: Some(renumbering), ..list.clone() })
    }

    /// A list of characters for each word that is not a number and shares its line with other
    /// words, such as `RRUL` in `3 4 RRUL`.
    fn words_among_others(&self) -> impl Iterator<Item = List> {
        let lines = (0..self.lines.len()).filter(|&line| self.widths[line].words > 1);
        lines.flat_map(|line| {
            let words = self.lines[line].split_whitespace().enumerate();
            let texts = words.filter(|(_, text)| text.len() > 1 && number(text).is_none());
            texts.map(move |(word, text)| {
                List::new(text.chars().count(), [], [Part::Word(Place { line, word })])
            })
        })
    }

    /// The lists that have no count in the input: the lines that follow all of the `counted` lists,
    /// and the columns of each block of lines that those do not cover.
    fn uncounted(&self, counted: &[List]) -> Vec<List> {
        let mut has_columns = vec![false; self.lines.len()];
        let mut rest = 0;
        for list in counted {
            list.counts.iter().for_each(|count| has_columns[count.line] = true);
            for part in &list.parts {
                rest = rest.max(match part {
                    Part::Lines(lines) => lines.end,
                    Part::Cases(starts) => starts[list.len],
                    Part::Columns { lines, .. } => {
                        // A lone word matches any count of 1. Its line does not count as covered
                        // then, so that its characters can still be dropped.
                        if list.len > 1 {
                            has_columns[lines.clone()].fill(true);
                        }
                        lines.end
                    }
                    Part::Word(_) => 0,
                });
            }
        }
        let rest = rest..self.lines.len();
        let mut lists = vec![List::new(rest.len(), [], [Part::Lines(rest)])];
        let mut start = 0;
        for end in (1..=self.lines.len()).filter(|&end| self.starts_block(end)).take(MAX_UNCOUNTED)
        {
            let Width { words, characters } = self.widths[start];
            // A lone word is tried even if a counted list covers it. As it gets shorter, its length
            // soon equals some unrelated number, which then looks like its count.
            let is_uncounted = match end == start + 1 && words == 1 {
                true => number(self.lines[start]).is_none(),
                false => has_columns[start..end].contains(&false),
            };
            if is_uncounted {
                let (len, unit) = if words == 1 {
                    (characters, Unit::Characters)
                } else {
                    (words, Unit::Words { skip: 0 })
                };
                lists.push(List::new(len, [], [columns(start..end, unit)]));
            }
            start = end;
        }
        lists
    }
}
