//! The scanner's fast path for words. Most words have under 32 bytes and follow one space or line
//! end. The end of such a word is found with a few operations on 128-bit numbers, without a loop.

use super::{Scanner, Source};
use std::str::FromStr;

/// An inclusive range of the ASCII characters that a word may consist of.
#[derive(Clone, Copy)]
pub(crate) struct ByteRange(u8, u8);

/// The digits, the minus sign and the decimal point, and `/`, which lies between them.
const NUMERIC: ByteRange = ByteRange(b'-', b'9');
pub(crate) const VISIBLE: ByteRange = ByteRange(b'!', b'~');

impl ByteRange {
    /// The number of leading `bytes` that lie within the range.
    #[inline(always)]
    fn leading(self, bytes: [u8; 16]) -> usize {
        // The subtraction sets the top bit of each byte that is too small, and the addition that of
        // each byte that is too large. A carry can only spoil the bytes after the first such one.
        let word = u128::from_le_bytes(bytes);
        let each = |byte| u128::from_le_bytes([byte; 16]);
        let outside =
            word | word.wrapping_sub(each(self.0)) | word.wrapping_add(each(127 - self.1));
        (outside & each(128)).trailing_zeros() as usize / 8
    }
}

impl Scanner<Source<'_>> {
    /// The next word, if it has under 32 bytes, all of them in `allowed`, and has already been
    /// validated as UTF-8. It consumes nothing.
    #[inline(always)]
    pub fn short_word(&self, allowed: ByteRange) -> Option<&str> {
        let text = self.text.get(self.offset().wrapping_sub(self.text_offset)..)?;
        let text = match text.as_bytes().first()? {
            b' ' | b'\n' => text.get(1..)?,
            _ => text.strip_prefix("\r\n").unwrap_or(text),
        };
        let bytes = text.as_bytes().get(..32)?;
        let mut length = allowed.leading(bytes[..16].try_into().ok()?);
        if length == 16 {
            length += allowed.leading(bytes[16..].try_into().ok()?);
        }
        let ends = matches!(bytes.get(length)?, b' ' | b'\n' | b'\r');
        text.get(..length).filter(|_| ends && length > 0)
    }

    /// Moves to the start of the next word, if that is a short one of visible ASCII, and gives its
    /// length. [`take_text`](Self::take_text) then consumes it.
    #[inline]
    pub fn go_to_short_word(&mut self) -> Option<usize> {
        let length = self.short_word(VISIBLE)?.len();
        self.commit();
        self.skip_one_gap();
        Some(length)
    }

    /// Consumes and returns the next number, if it has under 32 bytes and passes `is_wanted`.
    #[inline(always)]
    pub fn short_number<T: FromStr>(&mut self, is_wanted: impl Fn(&T) -> bool) -> Option<T> {
        let text = self.short_word(NUMERIC)?;
        let length = text.len();
        let number = text.parse().ok().filter(is_wanted)?;
        self.commit();
        self.skip_one_gap();
        self.skip(length, length);
        Some(number)
    }

    /// A shortcut for `at_end`: whether a word starts after one space or LF. If so, the scanner
    /// moves to that word and leaves a checkpoint behind.
    #[inline]
    pub fn sees_word(&mut self) -> bool {
        let is_near = matches!(self.ahead(), [b' ' | b'\n', b'0'..=b'9' | b'A'..=b'z', ..]);
        if is_near {
            self.set_checkpoint();
            self.skip_one_gap();
        }
        is_near
    }

    /// Steps over the space, LF or CRLF that may stand before a short word.
    #[inline(always)]
    pub fn skip_one_gap(&mut self) {
        match self.buffer[self.at] {
            b' ' => self.skip(1, 1),
            b'\n' => self.skip_lines(1, 1),
            b'\r' => self.skip_lines(2, 1),
            _ => {}
        }
    }
}
