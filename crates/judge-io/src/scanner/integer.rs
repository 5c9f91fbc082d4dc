//! The scanner's fast path for integers. It works on eight digits at a time, and finds the end of
//! the word in the same pass.

use super::{Scanner, Source};

/// Any number of up to this many digits fits a `u64`.
const MOST_DIGITS: usize = 19;
const POWERS_OF_TEN: [u64; 9] =
    [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

impl Scanner<Source<'_>> {
    /// Consumes the next word if it is an integer that fits `T` and `is_wanted`, after one space or
    /// line end. `None` says nothing about the word: the caller must then take the slow path.
    #[inline(always)]
    pub fn plain_integer<T: TryFrom<i128>>(&mut self, is_wanted: impl Fn(&T) -> bool) -> Option<T> {
        // After a checkpoint, or before the first data, there is more to keep track of.
        if self.checkpoint.is_some() || self.first_line == 0 {
            return None;
        }
        // The longest word fits this window, so no later index needs a test.
        let bytes: &[u8; 32] = self.ahead().get(..32)?.try_into().ok()?;
        let (gap, ends_line) = match bytes {
            [b' ', ..] => (1, false),
            [b'\n', ..] => (1, true),
            [b'\r', b'\n', ..] => (2, true),
            _ => return None,
        };
        let is_negative = bytes[gap] == b'-';
        let start = gap + usize::from(is_negative);
        let (size, digits) = leading_digits(bytes[start..start + 24].try_into().ok()?);
        let end = start + digits;
        // `-0` is left to `parse`, which takes it for signed types only.
        let is_plain = (1..=MOST_DIGITS).contains(&digits) && (size > 0 || !is_negative);
        if !is_plain || !bytes[end].is_ascii_whitespace() {
            return None;
        }
        let number = if is_negative { -i128::from(size) } else { i128::from(size) };
        let number = T::try_from(number).ok().filter(is_wanted)?;
        if ends_line {
            self.skip_lines(gap, 1);
            self.skip(end - gap, end - gap);
        } else {
            self.skip(end, end);
        }
        Some(number)
    }
}

/// The value of the digits that `bytes` starts with, modulo 2⁶⁴, and how many they are.
#[inline(always)]
fn leading_digits(bytes: &[u8; 24]) -> (u64, usize) {
    let each = |byte| u64::from_le_bytes([byte; 8]);
    let (mut value, mut count) = (0_u64, 0);
    for chunk in bytes.chunks_exact(8) {
        // Each digit becomes its value, and every other byte becomes 10 or more. Adding 118 to such
        // a byte sets its top bit, if that is not set already.
        let values = u64::from_le_bytes(chunk.try_into().unwrap_or_default()) ^ each(b'0');
        let others = (values | values.wrapping_add(each(118))) & each(128);
        let digits = others.trailing_zeros() as usize / 8;
        if digits > 0 {
            // The shift drops the bytes after the digits, and puts leading zeros before them.
            let part = eight_digits(values << (64 - 8 * digits));
            value = value.wrapping_mul(POWERS_OF_TEN[digits]).wrapping_add(part);
            count += digits;
        }
        if digits < 8 {
            break;
        }
    }
    (value, count)
}

/// The number whose digits are the bytes of `values`, with the first digit in the lowest byte.
/// Each step joins neighbours: digits into pairs, pairs into fours, and fours into the whole.
#[inline(always)]
fn eight_digits(values: u64) -> u64 {
    let pairs = (values * 10 + (values >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000) + (fours >> 32)) & 0xffff_ffff
}
