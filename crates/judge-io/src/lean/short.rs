//! The fastest path: an item of up to 15 bytes after at most one space or LF, found without a loop.

use super::Input;
use std::{ops::RangeInclusive, str::FromStr};

/// The visible ASCII that an item may have, both ends included.
#[derive(Clone, Copy)]
pub(crate) struct Kind(u8, u8);

const DIGITS: Kind = Kind(b'-', b'9');
pub(crate) const VISIBLE: Kind = Kind(b'!', b'~');

impl Input<'_> {
    /// The next item, if it is short, all of this `kind`, and already known to be text.
    #[inline(always)]
    pub(crate) fn short(&self, kind: Kind) -> Option<&str> {
        let memo = &self.memo;
        let text = memo.copy.get(memo.dropped + self.at - memo.copied_at..)?;
        let text =
            if matches!(text.as_bytes().first()?, b' ' | b'\n') { text.get(1..)? } else { text };
        let bytes = text.as_bytes().get(..16)?;
        // A byte outside the kind gets its top bit set. Carries spoil only the bytes after it.
        let word = u128::from_le_bytes(bytes.try_into().ok()?);
        let each = |byte| u128::from_le_bytes([byte; 16]);
        let outside =
            word | word.wrapping_sub(each(kind.0)) | word.wrapping_add(each(127 - kind.1));
        let length = (outside & each(128)).trailing_zeros() as usize / 8;
        let ends = matches!(bytes.get(length)?, b' ' | b'\n' | b'\r');
        text.get(..length).filter(|_| ends && length > 0)
    }

    /// The next number, if it is [`short`](Self::short) and within `range`.
    #[inline(always)]
    pub(crate) fn short_number<T: FromStr + PartialOrd>(
        &mut self,
        range: &RangeInclusive<T>,
    ) -> Option<T> {
        let text = self.short(DIGITS)?;
        let length = text.len();
        let number = text.parse().ok().filter(|number| range.contains(number))?;
        self.pass_short_gap();
        self.skip(length, length);
        Some(number)
    }

    /// Steps to the start of a [`short`](Self::short) item.
    #[inline(always)]
    pub(crate) fn pass_short_gap(&mut self) {
        self.release();
        self.pass_one_gap();
    }

    /// A shortcut for `at_end`: whether one space or LF, which is then held, leads to an item.
    #[inline(always)]
    pub(crate) fn sees_item(&mut self) -> bool {
        let is_near = matches!(self.ahead(), [b' ' | b'\n', b'0'..=b'9' | b'A'..=b'z', ..]);
        if is_near {
            self.hold();
            self.pass_one_gap();
        }
        is_near
    }

    #[inline(always)]
    fn pass_one_gap(&mut self) {
        match self.buffer[self.at] {
            b' ' => self.skip(1, 1),
            b'\n' => self.pass_lines(1, 1),
            _ => {}
        }
    }
}
