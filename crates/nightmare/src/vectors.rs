//! All that is particular to a processor. Off x86-64 the portable twins run.
#![allow(unsafe_code)]

use crate::quick_read::{Rows, WALLS};
use grid_core::Bitboard;

/// Runs `work`, compiled for AVX2 if this processor has that. It holds for what is inlined.
#[inline(always)]
pub(crate) fn widest<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        unsafe fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has AVX2.
        return unsafe { with_avx2(work) };
    }
    work()
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub(crate) use cell_by_cell as bit_planes;

/// The cells whose digit has the bit 1, 2 and 4, unless the text is not digits up to 7 and spaces.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
pub(crate) fn bit_planes(rows: Rows, cols: usize) -> Option<[Bitboard; 3]> {
    // SAFETY: these intrinsics touch no memory, and this is compiled only where SSE2 is there.
    unsafe {
        use std::arch::x86_64::*;
        let vector = |bits: u128| _mm_set_epi64x((bits >> 64) as i64, bits as i64);
        let in_row = vector(u128::MAX >> (136 - 16 * cols));
        // A digit's byte becomes its value, and a space's 0.
        let values = |row: &[u8; 16]| {
            let walls = vector(u128::from_le_bytes(*WALLS));
            _mm_and_si128(_mm_xor_si128(vector(u128::from_le_bytes(*row)), walls), in_row)
        };
        let (mut planes, mut all_values) = ([Bitboard(0); 3], _mm_setzero_si128());
        for pair in 0..4 {
            let (upper, lower) = (values(rows[2 * pair]), values(rows[2 * pair + 1]));
            all_values = _mm_or_si128(all_values, _mm_or_si128(upper, lower));
            let digits = _mm_packus_epi16(upper, lower);
            planes[0].0 |= (_mm_movemask_epi8(_mm_slli_epi16(digits, 7)) as u64) << (16 * pair);
            planes[1].0 |= (_mm_movemask_epi8(_mm_slli_epi16(digits, 6)) as u64) << (16 * pair);
            planes[2].0 |= (_mm_movemask_epi8(_mm_slli_epi16(digits, 5)) as u64) << (16 * pair);
        }
        let is_digit = _mm_cmpeq_epi16(_mm_srli_epi16(all_values, 3), _mm_setzero_si128());
        (_mm_movemask_epi8(is_digit) == 0xffff).then_some(planes)
    }
}

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
pub(crate) fn cell_by_cell(rows: Rows, cols: usize) -> Option<[Bitboard; 3]> {
    let mut planes = [Bitboard(0); 3];
    for (row, text) in rows.into_iter().enumerate() {
        for col in 0..cols {
            let digit = text[2 * col] ^ b'0';
            if digit > 7 || col > 0 && text[2 * col - 1] != b' ' {
                return None;
            }
            let cell = |bit: usize| Bitboard(u64::from(digit >> bit & 1) << (8 * row + col));
            planes = [0, 1, 2].map(|bit| planes[bit] | cell(bit));
        }
    }
    Some(planes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{self, generator};
    use crate::one_word::{Lanes, OneWordMaze};
    use crate::{Fuse, cells_of};
    use grid_core::Pos;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(judge_io::testing::seeded(3000))]

        #[test]
        fn both_twins_read_what_was_written(digits: [[u8; 8]; 8], cols in 1..=8_usize, place in 0..256_usize, stray: u8) {
            let mut rows = digits.map(|row| std::array::from_fn(|at| WALLS[at] + row[at / 2] % 8 * u8::from(at % 2 == 0)));
            if let Some(byte) = rows.as_flattened_mut().get_mut(place) {
                *byte = stray;
            }
            let read = |row: &[u8; 16]| -> Option<Vec<u64>> {
                let digit = |word: &[u8]| matches!(word, [b'0'..=b'7']).then(|| u64::from(word[0] - b'0'));
                row[..2 * cols - 1].split(|&byte| byte == b' ').map(digit).collect()
            };
            let wanted = rows.iter().map(read).collect::<Option<Vec<_>>>().map(|values| {
                let cells = || (0..8).flat_map(|row| (0..cols).map(move |col| (row, col)));
                [0, 1, 2].map(|bit| Bitboard(cells().map(|(row, col)| (values[row][col] >> bit & 1) << (8 * row + col)).sum()))
            });
            prop_assert_eq!(cell_by_cell(rows.each_ref(), cols), wanted);
            prop_assert_eq!(bit_planes(rows.each_ref(), cols), wanted);
        }
    }

    proptest! {
        #![proptest_config(judge_io::testing::seeded(200))]

        #[test]
        fn lanes_follow_the_rules_with_vectors_and_without(mazes in prop::collection::vec(generator::mazes(8), 1..=8)) {
            let mut lanes = Lanes::<8>::EMPTY;
            let mut wanted = [None; 8];
            for (lane, rows) in mazes.iter().enumerate() {
                lanes.put(lane, &OneWordMaze::cut(&cells_of(rows), Pos::new(0, 0)));
                wanted[lane] = model::escape(rows, 6);
            }
            let escape = || lanes.escape(&mut [lanes.start; Fuse::JUDGE.steps()]);
            prop_assert_eq!(escape(), wanted);
            prop_assert_eq!(widest(escape), wanted);
        }
    }
}
