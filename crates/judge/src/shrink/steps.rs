//! The steps that make an input smaller, from those that gain most to those that only tidy it.

use super::format::Relation;
use super::learn::Knowledge;
use super::parsed::Parsed;
use super::properties::{Property, matching_pairs};
use super::renumber;
use super::text::{Place, Text};
use anyhow::{Result, ensure};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

/// The most pieces into which a list is cut in each round. Every list gets its coarse cuts before
/// any gets its fine ones, since time may run out.
const PIECES: [usize; 3] = [8, 64, usize::MAX];
/// A square that is cut into at most this many pieces tries each piece of its rows with each piece
/// of its columns.
const MOST_CROSSED_PIECES: usize = 32;

/// What the shrinker asks about its candidates.
pub trait Oracle {
    /// Whether there is time to try one more candidate.
    fn has_time(&self) -> bool;
    /// Whether the program still fails on `input`.
    fn fails(&mut self, input: &str) -> Result<bool>;
}

/// The error that ends shrinking when the oracle has no more time.
#[derive(Debug)]
pub struct OutOfTime;

pub struct Shrinker<'a> {
    /// The smallest failing input so far.
    parsed: Parsed<'a>,
    knowledge: &'a Knowledge,
    /// A candidate that loses one of these is not offered to the oracle.
    required: &'a [Property],
    /// The fingerprint of each input that the oracle has seen.
    tried: &'a mut HashSet<u64>,
    oracle: &'a mut dyn Oracle,
    steps_kept: usize,
}

impl<'a> Shrinker<'a> {
    /// Shrinks the text until no step keeps it failing.
    pub fn run(
        parsed: Parsed<'a>,
        knowledge: &'a Knowledge,
        required: &'a [Property],
        tried: &'a mut HashSet<u64>,
        oracle: &'a mut dyn Oracle,
    ) -> Result<Text> {
        let mut shrinker = Self { parsed, knowledge, required, tried, oracle, steps_kept: 0 };
        let mut round = 0;
        while let Some(&pieces) = PIECES.get(round) {
            let before = shrinker.steps_kept;
            shrinker.drop_items(pieces)?;
            shrinker.drop_brackets(pieces)?;
            if shrinker.steps_kept == before {
                shrinker.lower_numbers(pieces)?;
                shrinker.level_maps(pieces)?;
            }
            round = if shrinker.steps_kept == before { round + 1 } else { 0 };
        }
        Ok(shrinker.parsed.text)
    }

    /// Makes `candidate` the text if it keeps the format and the properties, and still fails.
    fn offer(&mut self, candidate: Text) -> Result<bool> {
        ensure!(self.oracle.has_time(), OutOfTime);
        let input = candidate.to_string();
        if self.tried.contains(&fingerprint(&input)) {
            return Ok(false);
        }
        let Some(parsed) = Parsed::new(candidate, self.parsed.format) else { return Ok(false) };
        if !self.required.iter().all(|property| parsed.cases().all(|case| property.holds(case))) {
            return Ok(false);
        }
        self.tried.insert(fingerprint(&input));
        let fails = self.oracle.fails(&input)?;
        if fails {
            self.parsed = parsed;
            self.steps_kept += 1;
        }
        Ok(fails)
    }

    /// Offers a copy of the text with one `edit`.
    fn offer_edit(&mut self, edit: impl FnOnce(&mut Text, &Parsed)) -> Result<bool> {
        let mut candidate = self.parsed.text.clone();
        edit(&mut candidate, &self.parsed);
        self.offer(candidate)
    }

    /// Tries to drop halves of each list, then quarters and so on.
    fn drop_items(&mut self, pieces: usize) -> Result<()> {
        let mut list = 0;
        while list < self.parsed.lists.len() {
            let len = |shrinker: &Self| shrinker.parsed.lists[list].len;
            let mut amount = len(self) / 2;
            while amount > 0 && len(self) / amount <= pieces {
                let has_dropped = self.drop_pieces(list, amount)?;
                amount = if has_dropped { amount.min(len(self) / 2) } else { amount / 2 };
            }
            list += 1;
        }
        Ok(())
    }

    /// Tries to drop each run of `amount` items, last first. Returns whether any was dropped.
    fn drop_pieces(&mut self, index: usize, amount: usize) -> Result<bool> {
        let before = self.steps_kept;
        let list = &self.parsed.lists[index];
        let mut starts: Vec<usize> = (0..list.len - amount).step_by(amount).collect();
        starts.push(list.len - amount);
        let is_crossed = list.is_square() && starts.len() <= MOST_CROSSED_PIECES;
        let fits = |shrinker: &Self, start: usize| {
            let list = &shrinker.parsed.lists[index];
            amount <= list.spare() && start + amount <= list.len
        };
        for &start in starts.iter().rev() {
            if fits(self, start) {
                self.drop_piece(index, start..start + amount)?;
            }
        }
        for &row in starts.iter().rev().filter(|_| is_crossed) {
            for &column in &starts {
                if fits(self, row.max(column)) {
                    let (rows, columns) = (row..row + amount, column..column + amount);
                    self.offer_edit(|text, old| {
                        old.lists[index].drop_crosswise(text, rows, columns)
                    })?;
                }
            }
        }
        Ok(self.steps_kept > before)
    }

    /// Tries to drop these items, first with each way of renumbering and then with none.
    fn drop_piece(&mut self, index: usize, items: Range<usize>) -> Result<bool> {
        let (knowledge, format) = (self.knowledge, self.parsed.format);
        let ranked = |text| renumber::rank_permutations(text, format, knowledge);
        let count = self.parsed.lists[index].counted_by;
        for heir in count.into_iter().flat_map(|(_, count)| renumber::heirs(knowledge, count)) {
            let text = renumber::without_items(&self.parsed, knowledge, index, items.clone(), heir);
            if let Some(text) = text
                && self.offer(ranked(text))?
            {
                return Ok(true);
            }
        }
        let list = &self.parsed.lists[index];
        if !list.is_written() {
            return Ok(false);
        }
        let mut text = self.parsed.text.clone();
        list.drop_items(&mut text, items);
        Ok(self.offer(ranked(text.clone()))? || self.offer(text)?)
    }

    /// Drops brackets together with their partners.
    fn drop_brackets(&mut self, pieces: usize) -> Result<()> {
        for property in &self.knowledge.held {
            let Property::Balanced(part) = *property else { continue };
            let lines: Vec<usize> =
                self.parsed.cases().flat_map(|case| case.spans[part].clone()).collect();
            for line in lines {
                while self.drop_pairs(line, pieces)? {}
            }
        }
        Ok(())
    }

    /// Drops one run of matching pairs from the brackets on `line`, if it can.
    fn drop_pairs(&mut self, line: usize, pieces: usize) -> Result<bool> {
        let word = self.parsed.text.lines[line].words[0].clone();
        let pairs = matching_pairs(&word).unwrap_or_default();
        let mut lists = self.parsed.lists.iter().enumerate();
        let found = lists.find_map(|(index, list)| Some((index, list.columns_at(line)?)));
        let Some((index, relation)) = found else { return Ok(false) };
        for run in runs(pairs.len(), pieces).filter(|run| run.len() < pairs.len()) {
            let amount = if relation == Relation::Twice { run.len() } else { 2 * run.len() };
            let dropped: HashSet<usize> = pairs[run].iter().flatten().copied().collect();
            // The brackets move to the front, where they can be dropped as the list's first items.
            let mut letters: Vec<(usize, char)> = word.char_indices().collect();
            letters.sort_by_key(|(position, _)| !dropped.contains(position));
            let is_kept = amount <= self.parsed.lists[index].spare()
                && self.offer_edit(|text, old| {
                    text.set(
                        Place { line, word: 0 },
                        String::from_iter(letters.iter().map(|&(_, letter)| letter)),
                    );
                    old.lists[index].drop_items(text, 0..amount);
                })?;
            if is_kept {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn lower_numbers(&mut self, pieces: usize) -> Result<()> {
        let mut places = self.parsed.free_numbers();
        // Ranks keep every comparison, so they suit lists that must stay sorted or distinct.
        if !self.offer_edit(|text, _| text.rank(&places, 1))? && self.parsed.numeric.len() <= pieces
        {
            for lines in self.parsed.numeric.clone() {
                let [start, end] = [lines.start, lines.end]
                    .map(|line| places.partition_point(|place| place.line < line));
                self.offer_edit(|text, _| text.rank(&places[start..end], 1))?;
            }
        }
        // Equal numbers move together before they move alone, since a failure often needs them equal.
        let mut equals: BTreeMap<Option<i128>, Vec<Place>> = BTreeMap::new();
        for &place in &places {
            equals.entry(self.parsed.text.integer(place)).or_default().push(place);
        }
        if equals.len() <= pieces {
            equals.values().try_for_each(|group| self.lower(group))?;
        }
        // A map's commonest cells are left alone, or `level_maps` would change them back.
        let text = &self.parsed.text;
        for map in &self.parsed.maps {
            let plain = char::from(commonest(text, map.clone())).to_string();
            places.retain(|&place| !map.contains(&place.line) || text.word(place) != Some(&plain));
        }
        for run in runs(places.len(), pieces) {
            match &places[run] {
                single @ [_] => self.lower(single)?,
                many => {
                    self.offer_edit(|text, _| {
                        for &place in many {
                            text.set(place, text.integer(place).map_or(0, i128::signum));
                        }
                    })?;
                }
            }
        }
        Ok(())
    }

    /// Moves the equal numbers at `places` towards 0, by bisection.
    fn lower(&mut self, places: &[Place]) -> Result<()> {
        let value = self.parsed.text.integer(places[0]).unwrap_or(0);
        let mut offer = |size: u128| {
            let number = value.signum() * size as i128;
            self.offer_edit(|text, _| places.iter().for_each(|&place| text.set(place, number)))
        };
        let mut failing = value.unsigned_abs();
        for size in (0..3).filter(|&size| size < failing) {
            if offer(size)? {
                return Ok(());
            }
        }
        // Bisection costs many runs, so it starts only once some smaller number fails too. Trying
        // two less as well as one less helps where a failure needs an odd or an even number.
        let mut passing = 2;
        if failing <= 3 {
            return Ok(());
        } else if offer(failing / 2)? {
            failing /= 2;
        } else if offer(failing - 1)? {
            failing -= 1;
        } else if offer(failing - 2)? {
            failing -= 2;
        } else {
            return Ok(());
        }
        while passing + 1 < failing {
            let middle = passing.midpoint(failing);
            *(if offer(middle)? { &mut failing } else { &mut passing }) = middle;
        }
        Ok(())
    }

    /// Replaces runs of cells by the commonest cell of their map.
    fn level_maps(&mut self, pieces: usize) -> Result<()> {
        for map in self.parsed.maps.clone() {
            let plain = commonest(&self.parsed.text, map.clone());
            let symbols =
                self.parsed.text.lines[map.clone()].iter().flat_map(|line| line.symbols());
            let others: Vec<usize> = symbols
                .enumerate()
                .filter(|&(_, symbol)| symbol != plain)
                .map(|(index, _)| index)
                .collect();
            let mut is_level = vec![false; others.len()];
            for run in runs(others.len(), pieces) {
                if is_level[run.start] {
                    continue;
                }
                let cells = others[run.start]..=others[run.end - 1];
                let mut indices = 0..;
                let mut candidate = self.parsed.text.clone();
                for line in &mut candidate.lines[map.clone()] {
                    line.change_symbols(|symbol| match indices.next() {
                        Some(index) if cells.contains(&index) => plain,
                        _ => symbol,
                    });
                }
                if self.offer(candidate)? {
                    is_level[run].fill(true);
                }
            }
        }
        Ok(())
    }
}

impl fmt::Display for OutOfTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("shrinking ran out of time")
    }
}

pub fn fingerprint(input: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    input.hash(&mut hasher);
    hasher.finish()
}

/// The symbol that occurs most often in the lines of a map.
fn commonest(text: &Text, map: Range<usize>) -> u8 {
    let mut counts = [0; 256];
    for symbol in text.lines[map].iter().flat_map(|line| line.symbols()) {
        counts[usize::from(symbol)] += 1;
    }
    (0..=u8::MAX).min_by_key(|&symbol| Reverse(counts[usize::from(symbol)])).unwrap_or(0)
}

/// The range `0..len` whole, then its halves, its quarters and so on, down to at most `pieces`.
fn runs(len: usize, pieces: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(len.next_power_of_two()), |&size| {
        (size > 1).then_some(size / 2)
    });
    let sizes = sizes.take_while(move |&size| len.div_ceil(size) <= pieces);
    sizes
        .flat_map(move |size| (0..len).step_by(size).map(move |start| start..len.min(start + size)))
}
