//! All the code that is particular to x86-64, and all the `unsafe` code. Other processors run the
//! portable versions that stand beside it.
#![allow(unsafe_code)]

use grid_core::Bitboard;

/// The first 16 bytes from the start of each row of a maze. Only the first `2 * cols - 1` of them
/// belong to the row.
pub(crate) type RowTexts<'a> = [&'a [u8; 16]; Bitboard::SIDE];

/// The text of a row that is all wall.
pub(crate) const WALL_ROW: &[u8; 16] = b"0 0 0 0 0 0 0 0 ";

/// Runs `work`, in a copy that is compiled for AVX2 if this processor has it. Only code that is
/// inlined into `work` is part of that copy, which is why the hot functions are
/// `#[inline(always)]`.
#[inline(always)]
pub(crate) fn with_avx2_if_available<T>(work: impl FnOnce() -> T) -> T {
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
pub(crate) use portable_bit_planes as bit_planes;

/// Does what `portable_bit_planes` does, two rows at a time.
///
/// An exclusive or with [`WALL_ROW`] turns each digit into its value and each space into 0. A digit
/// and the space after it then form a 16-bit number, which is below 8 exactly if both were right.
/// Two rows of those numbers are narrowed to 16 bytes, and `movemask` gathers one bit of each byte.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
pub(crate) fn bit_planes(rows: RowTexts, cols: usize) -> Option<[Bitboard; 3]> {
    // SAFETY: these intrinsics touch no memory, and this is compiled only for targets with SSE2.
    unsafe {
        use std::arch::x86_64::*;
        let vector = |bits: u128| _mm_set_epi64x((bits >> 64) as i64, bits as i64);
        let in_row = vector(u128::MAX >> (128 - 8 * (2 * cols - 1)));
        let values = |row: &[u8; 16]| {
            let walls = vector(u128::from_le_bytes(*WALL_ROW));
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

/// Splits the digits into three bitboards: the cells whose digit has bit 0 set, bit 1 set and bit 2
/// set. It is `None` unless each row is `cols` digits from 0 to 7 with single spaces between them.
#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
pub(crate) fn portable_bit_planes(rows: RowTexts, cols: usize) -> Option<[Bitboard; 3]> {
    let mut planes = [Bitboard(0); 3];
    for (row, text) in rows.iter().enumerate() {
        for col in 0..cols {
            let digit = text[2 * col].wrapping_sub(b'0');
            if digit > 7 || col > 0 && text[2 * col - 1] != b' ' {
                return None;
            }
            for (bit, plane) in planes.iter_mut().enumerate() {
                plane.0 |= u64::from(digit >> bit & 1) << (8 * row + col);
            }
        }
    }
    Some(planes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(judge_io::testing::seeded(2000))]

        /// The byte at `place` is overwritten with `stray`. Half of the places are past the 128
        /// bytes of text, so half of the cases test valid rows.
        #[test]
        fn both_versions_read_the_same(
            digits: [[u8; 8]; 8],
            cols in 1..=8_usize,
            place in 0..256_usize,
            stray: u8,
        ) {
            let mut rows = [*WALL_ROW; 8];
            let text = rows.as_flattened_mut();
            for (byte, digit) in text.iter_mut().step_by(2).zip(digits.as_flattened()) {
                *byte += digit % 8;
            }
            if let Some(byte) = text.get_mut(place) {
                *byte = stray;
            }
            prop_assert_eq!(bit_planes(rows.each_ref(), cols), portable_bit_planes(rows.each_ref(), cols));
        }
    }
}
