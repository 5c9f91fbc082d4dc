//! Eight rows of spaced digits as three words, one for each bit of a digit.

use grid_core::Bitboard;

/// The text of each row, of which only the first `2 * cols - 1` bytes count.
pub(crate) type Rows<'a> = [&'a [u8; 16]; Bitboard::SIDE];

pub(crate) const WALLS: &[u8; 16] = b"0 0 0 0 0 0 0 0 ";

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub(crate) use cell_by_cell as bit_planes;

/// The cells whose digit has the bit 1, 2 and 4, unless the text is not digits up to 7 and spaces.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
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
    for (row, text) in rows.iter().enumerate() {
        for col in 0..cols {
            let digit = text[2 * col] ^ b'0';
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
        #![proptest_config(judge_io::testing::seeded(3000))]

        #[test]
        fn vectors_agree_with_cells(digits: [[u8; 8]; 8], cols in 1..=8_usize, place in 0..256_usize, stray: u8) {
            let mut rows = digits.map(|row| std::array::from_fn(|at| WALLS[at] + row[at / 2] % 8 * u8::from(at % 2 == 0)));
            if let Some(byte) = rows.as_flattened_mut().get_mut(place) {
                *byte = stray;
            }
            prop_assert_eq!(bit_planes(rows.each_ref(), cols), cell_by_cell(rows.each_ref(), cols));
        }
    }
}
