//! The steps, from those that gain most to those that only tidy.

use super::format::Format;
use super::habits::{Habits, tally};
use super::layout::Layout;
use super::text::{Place, Text};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

/// Into how many pieces a list is cut at most, round by round. Every list gets its coarse cuts
/// before any gets its fine ones, since time may run out.
const PIECES: [usize; 3] = [8, 64, usize::MAX];
/// A square tries every piece of its rows with every piece of its columns, up to so many.
const MOST_CROSSED_PIECES: usize = 32;

pub struct Shrinker<'a, E> {
    text: &'a mut Text,
    layout: Layout,
    format: &'a Format,
    habits: &'a Habits,
    fails: &'a mut dyn FnMut(&Text) -> Result<bool, E>,
    steps_kept: usize,
}

impl<'a, E> Shrinker<'a, E> {
    /// Shrinks `text` until no step of this `format` keeps it failing.
    pub fn run(
        text: &'a mut Text,
        format: &'a Format,
        habits: &'a Habits,
        fails: &'a mut dyn FnMut(&Text) -> Result<bool, E>,
    ) -> Result<(), E> {
        let Some(layout) = Layout::new(text, format) else { return Ok(()) };
        let mut shrinker = Self { text, layout, format, habits, fails, steps_kept: 0 };
        let mut round = 0;
        while let Some(&pieces) = PIECES.get(round) {
            let before = shrinker.steps_kept;
            shrinker.drop_items(pieces)?;
            if shrinker.steps_kept == before {
                shrinker.lower_numbers(pieces)?;
                shrinker.level_maps(pieces)?;
            }
            round = if shrinker.steps_kept == before { round + 1 } else { 0 };
        }
        Ok(())
    }

    /// Whether `candidate` still fails, and so has become the text.
    fn offer(&mut self, candidate: Text) -> Result<bool, E> {
        let layout = Layout::new(&candidate, self.format);
        let Some(layout) = layout.filter(|layout| self.habits.allow(&candidate, layout)) else {
            return Ok(false);
        };
        let fails = (self.fails)(&candidate)?;
        if fails {
            *self.text = candidate;
            self.layout = layout;
            self.steps_kept += 1;
        }
        Ok(fails)
    }

    fn drop_items(&mut self, pieces: usize) -> Result<(), E> {
        let mut list = 0;
        while list < self.layout.lists.len() {
            let len = |shrinker: &Self| shrinker.layout.lists.get(list).map_or(0, |list| list.len);
            let mut amount = len(self) / 2;
            while amount > 0 && len(self) / amount <= pieces {
                let has_dropped = self.drop_pieces(list, amount)?;
                amount = if has_dropped { amount.min(len(self) / 2) } else { amount / 2 };
            }
            list += 1;
        }
        Ok(())
    }

    /// Tries to drop each run of `amount` items, from the last. Whether any went.
    fn drop_pieces(&mut self, index: usize, amount: usize) -> Result<bool, E> {
        let before = self.steps_kept;
        let list = &self.layout.lists[index];
        let mut starts: Vec<usize> = (0..list.len - amount).step_by(amount).collect();
        starts.push(list.len - amount);
        let crosses = list.is_square() && starts.len() <= MOST_CROSSED_PIECES;
        let mut cuts: Vec<(usize, usize)> =
            starts.iter().rev().map(|&start| (start, start)).collect();
        if crosses {
            cuts.extend(
                starts
                    .iter()
                    .rev()
                    .flat_map(|&row| starts.iter().map(move |&column| (row, column))),
            );
        }
        for (row, column) in cuts {
            let list = &self.layout.lists[index];
            if amount < list.len && row.max(column) + amount <= list.len {
                self.offer(list.without(self.text, row, column, amount))?;
            }
        }
        Ok(self.steps_kept > before)
    }

    fn lower_numbers(&mut self, pieces: usize) -> Result<(), E> {
        let mut places = self.layout.free_numbers(self.text);
        // Equal numbers move together first, since a failure often needs them equal.
        let mut equals: BTreeMap<Option<i128>, Vec<Place>> = BTreeMap::new();
        for &place in &places {
            equals.entry(self.text.integer(place)).or_default().push(place);
        }
        if equals.len() <= pieces {
            equals.values().try_for_each(|group| self.lower(group))?;
        }
        // A map's commonest cell is as plain as a cell gets.
        for map in &self.layout.maps {
            let plain = char::from(commonest(self.text, map.clone())).to_string();
            places.retain(|&place| {
                !map.contains(&place.line) || self.text.word(place) != Some(&plain)
            });
        }
        for run in runs(places.len(), pieces) {
            match &places[run] {
                single @ [_] => self.lower(single)?,
                many => {
                    let mut candidate = self.text.clone();
                    for &place in many {
                        candidate.set(place, self.text.integer(place).map_or(0, i128::signum));
                    }
                    self.offer(candidate)?;
                }
            }
        }
        Ok(())
    }

    /// Moves the equal numbers at `places` towards 0, by bisection.
    fn lower(&mut self, places: &[Place]) -> Result<(), E> {
        let value = self.text.integer(places[0]).unwrap_or(0);
        let least = u128::from(self.habits.avoids_zero);
        let mut offer = |size: u128| {
            let mut candidate = self.text.clone();
            places.iter().for_each(|&place| candidate.set(place, value.signum() * size as i128));
            self.offer(candidate)
        };
        let mut failing = value.unsigned_abs();
        for size in (least..3).filter(|&size| size < failing) {
            if offer(size)? {
                return Ok(());
            }
        }
        // Where neither neighbour of either parity fails, bisection would rarely find one that does.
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

    /// Turns cells into their map's commonest.
    fn level_maps(&mut self, pieces: usize) -> Result<(), E> {
        for map in self.layout.maps.clone() {
            let plain = commonest(self.text, map.clone());
            let symbols = self.text.lines[map.clone()].iter().flat_map(|line| line.symbols());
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
                let mut candidate = self.text.clone();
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

fn commonest(text: &Text, map: Range<usize>) -> u8 {
    let counts = tally(text, map);
    (0..=u8::MAX).min_by_key(|&symbol| Reverse(counts[usize::from(symbol)])).unwrap_or(0)
}

/// `0..len` whole, then in halves, quarters and so on, up to so many `pieces`.
fn runs(len: usize, pieces: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(len.next_power_of_two()), |&size| {
        (size > 1).then_some(size / 2)
    });
    let sizes = sizes.take_while(move |&size| len.div_ceil(size) <= pieces);
    sizes
        .flat_map(move |size| (0..len).step_by(size).map(move |start| start..len.min(start + size)))
}
