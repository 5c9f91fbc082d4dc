//! A sparse set of cells, for searches that expand only the newly reached cells at each step.

use super::word::{Word, restore_order, stride};
use crate::{BitGrid, Bounds, Offset, Pos};

/// A set of cells that stores only its occupied words: the groups of 64 cells that hold a member.
/// The empty parts of the grid therefore cost no time. It serves as one layer of a breadth-first
/// search: [`Slider`](crate::Slider) has an example.
///
/// # Panics
/// A method that also takes another set panics unless the two have equal bounds.
///
/// # Cost
/// It takes 16 bytes an occupied word, and a call takes time linear in those words unless it says
/// otherwise. Making one from a [`BitGrid`] reads that whole grid.
#[derive(Clone, Debug)]
pub struct Frontier {
    pub(super) bounds: Bounds,
    /// The words are in reading order, none is empty, and no index comes twice.
    pub(super) words: Vec<Word>,
}

impl Frontier {
    /// The set of `cells`.
    ///
    /// # Panics
    /// If one of them is outside `bounds`.
    ///
    /// # Cost
    /// Time is O(n log n) for n cells.
    #[track_caller]
    pub fn new(bounds: Bounds, cells: impl IntoIterator<Item = Pos>) -> Self {
        let mut frontier = Self { bounds, words: Vec::new() };
        for pos in cells {
            bounds.assert_contains(pos);
            frontier.words.push(Word::at(pos, stride(bounds)));
        }
        restore_order(&mut frontier.words);
        frontier
    }

    /// Whether the set has no cell.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The number of cells in the set.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.bits.count_ones() as usize).sum()
    }

    /// Whether `pos` is in the set.
    ///
    /// # Cost
    /// Time is logarithmic in the occupied words.
    pub fn contains(&self, pos: Pos) -> bool {
        self.bounds.contains(pos) && {
            let cell = Word::at(pos, stride(self.bounds));
            let found = self.words.binary_search_by_key(&cell.index, |word| word.index);
            found.is_ok_and(|found| self.words[found].bits & cell.bits != 0)
        }
    }

    /// The cells of the set, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Pos> + '_ {
        self.words.iter().flat_map(|word| word.positions(stride(self.bounds)))
    }

    /// The cells that are also in `set`.
    #[must_use]
    #[track_caller]
    pub fn within(&self, set: &BitGrid) -> Self {
        set.assert_bounds(self.bounds);
        let set = set.words();
        let words =
            self.words.iter().map(|word| Word { bits: word.bits & set[word.index], ..*word });
        Self { bounds: self.bounds, words: words.filter(|word| word.bits != 0).collect() }
    }

    /// Takes these cells out of `set`.
    #[inline]
    #[track_caller]
    pub fn remove_from(&self, set: &mut BitGrid) {
        set.assert_bounds(self.bounds);
        let set = set.words_mut();
        self.words.iter().for_each(|word| set[word.index] &= !word.bits);
    }

    /// Finds the cells of `unseen` that `offsets` lead to from the set. It takes them out of `unseen`
    /// and adds them to `next`.
    ///
    /// # Cost
    /// Time is O(occupied words × offsets), and then `next` is sorted.
    #[track_caller]
    pub fn step(&self, offsets: &[Offset], unseen: &mut BitGrid, next: &mut Self) {
        unseen.assert_bounds(self.bounds);
        unseen.assert_bounds(next.bounds);
        let (unseen, ordered) = (unseen.words_mut(), next.words.len());
        for word in &self.words {
            for &offset in offsets {
                for landed in word.moved(offset, self.bounds) {
                    next.words.extend(landed.claim(unseen));
                }
            }
        }
        if next.words.len() > ordered {
            restore_order(&mut next.words);
        }
    }
}

impl From<&BitGrid> for Frontier {
    fn from(set: &BitGrid) -> Self {
        Self { bounds: set.bounds(), words: set.occupied_words().collect() }
    }
}
