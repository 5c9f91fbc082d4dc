//! Proposing edits that make an input smaller. This module runs no program, and works from the text
//! alone, without knowing the problem.
//!
//! It drops items from the lists that the text's [`layout`] suggests, and lowers numbers. Many of
//! its edits give an input that the statement forbids, so the caller must have a validator to tell
//! which.

mod edit;
mod layout;
mod list;
#[cfg(test)]
mod tests;

use anyhow::Result;
use edit::number;
use list::List;
use std::collections::HashSet;
use std::hash::BuildHasher;

struct Shrinker<F> {
    /// The last input that failed.
    text: String,
    /// A hash of each input that has been offered.
    tried: HashSet<u64>,
    fails: F,
}

/// Calls `fails` with ever smaller inputs, until no edit is left or it returns an error. The
/// smallest failing input is the last one for which `fails` returned true, and the caller must keep
/// it.
pub fn shrink(input: &str, fails: impl FnMut(&str) -> Result<bool>) -> Result<()> {
    let mut shrinker = Shrinker { text: input.to_owned(), tried: HashSet::new(), fails };
    loop {
        let before = shrinker.text.clone();
        // We first try to drop halves of every list, then quarters, and so on. Pairs are tried
        // after single items, since some items can only be dropped together, as two brackets can.
        let mut halvings = 1;
        while shrinker.drop_from_each(|len| Some(len >> halvings).filter(|&run| run > 2))? {
            halvings += 1;
        }
        shrinker.drop_from_each(|_| Some(1))?;
        shrinker.drop_from_each(|_| Some(2))?;
        shrinker.lower_numbers()?;
        if shrinker.text == before {
            return Ok(());
        }
    }
}

impl<F: FnMut(&str) -> Result<bool>> Shrinker<F> {
    /// Makes `candidate` the current text if it is new and the program fails on it. Returns whether
    /// it did so.
    fn offer(&mut self, candidate: String) -> Result<bool> {
        let is_new = self.tried.insert(self.tried.hasher().hash_one(&candidate));
        let fails = is_new && (self.fails)(&candidate)?;
        if fails {
            self.text = candidate;
        }
        Ok(fails)
    }

    /// Tries to drop runs of consecutive items from each list. `run_length` maps a list's length to
    /// the length of the runs, or to `None` to skip that list. Returns false if every list was
    /// skipped.
    fn drop_from_each(&mut self, run_length: impl Fn(usize) -> Option<usize>) -> Result<bool> {
        let (mut done, mut has_tried) = (0, false);
        'text: loop {
            let text = self.text.clone();
            let lines: Vec<&str> = text.lines().collect();
            for list in layout::lists_in(&lines).iter().skip(done) {
                done += 1;
                let Some(run) = run_length(list.len) else { continue };
                has_tried = true;
                // After an edit the other lists lie elsewhere, so they must be found again.
                if self.drop_runs(&lines, list, run)? {
                    continue 'text;
                }
            }
            return Ok(has_tried);
        }
    }

    /// Tries to drop `run` consecutive items at a time, from the end of `list` to its start.
    /// Returns whether any were dropped.
    fn drop_runs(&mut self, lines: &[&str], list: &List, run: usize) -> Result<bool> {
        let mut kept = vec![true; list.len];
        let mut end = list.len;
        while end > 0 {
            let start = end.saturating_sub(run);
            kept[start..end].fill(false);
            if kept.contains(&true) && self.offer(edit::keep_only(lines, list, &kept))? {
                end = start;
            } else {
                kept[start..end].fill(true);
                // A pair may start at any item.
                end = if run == 2 { end - 1 } else { start };
            }
        }
        Ok(kept.contains(&false))
    }

    /// Moves each integer towards 0, by bisection.
    fn lower_numbers(&mut self) -> Result<()> {
        let mut start = 0;
        while let Some(gap) = self.text[start..].find(|symbol: char| !symbol.is_whitespace()) {
            start += gap;
            let word = self.text[start..].split_whitespace().next().unwrap_or_default();
            let mut length = word.len();
            if let Some(value) = number(word) {
                let (mut low, mut high) = (0, value.abs());
                while low < high {
                    // Most numbers can be 0 or 1, so those come first.
                    let middle = if low < 2 { low } else { low + (high - low) / 2 };
                    let lowered = (middle * value.signum()).to_string();
                    let (before, after) = (&self.text[..start], &self.text[start + length..]);
                    if self.offer([before, &lowered, after].concat())? {
                        (high, length) = (middle, lowered.len());
                    } else {
                        low = middle + 1;
                    }
                }
            }
            start += length;
        }
        Ok(())
    }
}
