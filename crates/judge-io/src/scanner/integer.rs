//! The scanner's fast path for integers. It adds up the digits as it looks for their end, where
//! finding the word and then parsing it would take two passes.

use super::{Scanner, Source};

/// Any number of up to this many digits fits a `u64`.
const MAX_DIGITS: usize = 19;

impl Scanner<Source<'_>> {
    /// Consumes and returns the next word if it follows exactly one space or line end, is an
    /// integer that fits `T`, and passes `is_wanted`. `None` does not mean that the word is
    /// invalid, only that the caller must take the slow path.
    #[inline]
    pub fn plain_integer<T: TryFrom<i128>>(&mut self, is_wanted: impl Fn(&T) -> bool) -> Option<T> {
        // The slow path handles a pending checkpoint, and records the line of the first data.
        if self.checkpoint.is_some() || self.first_line == 0 {
            return None;
        }
        // The longest accepted number fits in these 32 bytes, so the indexing below needs no bounds
        // checks.
        let bytes = self.ahead().get(..32)?;
        let (gap, ends_line) = match bytes {
            [b' ', ..] => (1, false),
            [b'\n', ..] => (1, true),
            [b'\r', b'\n', ..] => (2, true),
            _ => return None,
        };
        // An unsigned type takes no minus sign, not even in `-0`.
        let is_negative = T::try_from(-1).is_ok() && bytes[gap] == b'-';
        let start = gap + usize::from(is_negative);
        let (mut size, mut end) = (0_u64, start);
        for byte in bytes[start..start + MAX_DIGITS].iter().take_while(|byte| byte.is_ascii_digit())
        {
            size = size * 10 + u64::from(byte - b'0');
            end += 1;
        }
        if end == start || !bytes[end].is_ascii_whitespace() {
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

    /// Reads one-digit numbers, each after one space, and appends them to `numbers` without letting
    /// it grow past `count`. Grids of such numbers are common, so they are taken four at a time. It
    /// may stop early, leaving the rest to the caller. Call it only just after a word has been
    /// read.
    #[inline]
    pub fn one_digit_integers<T: TryFrom<i128>>(&mut self, numbers: &mut Vec<T>, count: usize) {
        let mut rest = self.ahead();
        while let (Some(bytes), Some(b' ' | b'\n' | b'\r')) = (rest.get(..8), rest.get(8)) {
            // This turns each space into 0 and each digit into its value. Adding 6 then carries
            // into the upper half of a byte whose value is over 9.
            let values = u64::from_le_bytes(bytes.try_into().unwrap()) ^ 0x3020_3020_3020_3020;
            let strays =
                (values | values.wrapping_add(0x0600_0600_0600_0600)) & 0xf0ff_f0ff_f0ff_f0ff;
            if strays != 0 || count - numbers.len() < 4 {
                break;
            }
            let digit = |shift: u32| T::try_from(i128::from(values >> shift & 15)).ok().unwrap();
            numbers.extend([digit(8), digit(24), digit(40), digit(56)]);
            rest = &rest[8..];
        }
        let length = self.ahead().len() - rest.len();
        self.skip(length, length);
    }
}
