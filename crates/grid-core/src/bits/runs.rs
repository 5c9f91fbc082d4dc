//! Splits a set into runs, which are horizontal stretches of joined cells. It numbers them in
//! reading order, and finds which of them touch.

use super::word::{Word, ones, stride};
use crate::{BitGrid, Offset, Pos};

#[derive(Clone)]
pub(super) struct Runs {
    pub members: BitGrid,
    /// The first cell of each run.
    firsts: BitGrid,
    /// For each word, how many runs begin before it. One more entry holds the total number of runs.
    before: Vec<u32>,
}

/// Cells side by side in one row.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Run {
    pub first: Pos,
    pub length: usize,
}

impl Runs {
    /// `continuing` holds the members that are joined to the cell on their left.
    pub fn new(members: BitGrid, continuing: &BitGrid) -> Self {
        let firsts = &members - continuing;
        let mut before = Vec::with_capacity(firsts.words().len() + 1);
        let mut count = 0_u32;
        for word in firsts.words() {
            before.push(count);
            count = count.checked_add(word.count_ones()).expect("there are too many regions");
        }
        before.push(count);
        Self { members, firsts, before }
    }

    pub fn len(&self) -> usize {
        self.before[self.before.len() - 1] as usize
    }

    /// The number of the run that holds `pos`, if any does.
    #[inline]
    pub fn find(&self, pos: Pos) -> Option<usize> {
        self.members.contains(pos).then(|| self.at_bit(self.members.bit_of(pos)))
    }

    /// The number of the last run that begins at or before `bit`.
    #[inline]
    fn at_bit(&self, bit: usize) -> usize {
        let begun = self.firsts.words()[bit / 64] << (63 - bit % 64);
        (self.before[bit / 64] + begun.count_ones() - 1) as usize
    }

    /// Calls `join` with the numbers of every pair of runs that a step by `offset` connects.
    /// `joined` holds the cells on which such steps land.
    pub fn touching(&self, offset: Offset, joined: BitGrid, mut join: impl FnMut(usize, usize)) {
        // Where two runs lie side by side, many steps connect them. Only the first is needed.
        let repeats = joined.shift(Offset::RIGHT) - &self.firsts - &self.firsts.shift(offset);
        let row_bits = (stride(joined.bounds()) * 64) as isize;
        for Word { index, bits } in (joined - &repeats).occupied_words() {
            for to in ones(bits).map(|bit| index * 64 + bit) {
                let from = to.wrapping_add_signed(-(offset.rows * row_bits + offset.cols));
                join(self.at_bit(from), self.at_bit(to));
            }
        }
    }

    /// Every run, in order.
    pub fn iter(&self) -> impl Iterator<Item = Run> + '_ {
        let lasts = &self.members - &(&self.members - &self.firsts).shift(Offset::LEFT);
        let mut last_bits = (0..lasts.words().len())
            .flat_map(move |index| ones(lasts.words()[index]).map(move |bit| index * 64 + bit));
        self.firsts.iter().map_while(move |first| {
            Some(Run { first, length: last_bits.next()? + 1 - self.firsts.bit_of(first) })
        })
    }

    /// Fills `row` with a label for each cell of the row with this `number`: the entry of `labels`
    /// for the cell's run, or `outside` if the cell is not a member.
    pub fn label_row(&self, number: usize, labels: &[u32], outside: u32, row: &mut [u32]) {
        for (cells, index) in row.chunks_mut(64).zip(number * stride(self.members.bounds())..) {
            let (members, firsts) = (self.members.words()[index], self.firsts.words()[index]);
            let mut begun = self.before[index] as usize;
            for (bit, cell) in cells.iter_mut().enumerate() {
                begun += (firsts >> bit & 1) as usize;
                let label = labels.get(begun.wrapping_sub(1)).copied().unwrap_or(outside);
                *cell = if members >> bit & 1 == 1 { label } else { outside };
            }
        }
    }
}
