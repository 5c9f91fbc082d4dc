//! Sliding a few single pieces, one cell at a time. In a winding passage, where the frontier is tiny
//! and every slide is short, that is far quicker than the sweeps of [`Slider`](crate::Slider).

use super::word::{Word, restore_order};
use crate::Offset;

/// Slides that start from more cells than this, or cross more, are left to the sweeps.
const FEW: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct LoneSlider {
    directions: Vec<Offset>,
    hits: Vec<Word>,
}

impl LoneSlider {
    pub fn new(directions: &[Offset]) -> Self {
        Self { directions: directions.to_vec(), hits: Vec::new() }
    }

    /// Does the work of [`Slider::slide`](crate::Slider::slide) and returns true, if there are few
    /// starts and their slides are short. Otherwise it changes nothing and returns false.
    #[inline]
    pub fn slide<const N: usize>(
        &mut self,
        starts: &mut Vec<Word>,
        stride: usize,
        through: [&[u64]; N],
        unseen: &mut [u64],
    ) -> bool {
        if starts.len() > FEW || !starts.iter().all(|word| word.bits.is_power_of_two()) {
            return false;
        }
        self.hits.clear();
        for start in starts.iter() {
            for way in &self.directions {
                let mut bit = start.index * 64 + start.bits.trailing_zeros() as usize;
                let mut crossed = 0;
                loop {
                    bit = bit.wrapping_add_signed(way.rows * 64 * stride as isize + way.cols);
                    let cell = Word { index: bit / 64, bits: 1 << (bit % 64) };
                    let Some(word) = unseen.get(cell.index) else { break };
                    if word & cell.bits != 0 {
                        self.hits.push(cell);
                    }
                    if through.iter().any(|set| set[cell.index] & cell.bits == 0) {
                        break;
                    }
                    crossed += 1;
                    if crossed > FEW {
                        return false;
                    }
                }
            }
        }
        starts.clear();
        starts.extend(self.hits.iter().filter_map(|cell| cell.claim(unseen)));
        if starts.len() > 1 {
            restore_order(starts);
        }
        true
    }
}
