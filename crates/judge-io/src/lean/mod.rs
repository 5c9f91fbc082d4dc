//! The core: a place in a stream of bytes. The layer is built on this file. The modules below it
//! make it a whole reader of what a judge sends, which is `Input` under `cfg(lean_reader)`.
//!
//! Every byte here goes into each bundle, so the reasons are in doc comments, which do not.

#[cfg(any(lean_reader, test))]
mod items;
pub(crate) mod short;
#[cfg(any(lean_reader, test))]
mod table;
#[cfg(any(lean_reader, test))]
pub(crate) mod token;

use crate::{Error, Place};
use std::io;

/// How many bytes stay behind the reader, for the layer to show in an error.
pub(crate) const HISTORY: usize = 49;
/// A word or line past this many bytes is refused, so that a broken file cannot fill the memory.
pub(crate) const LONGEST_TEXT: usize = 16 << 20;

pub(crate) type Source<'a> = Box<dyn FnMut(&mut [u8]) -> io::Result<usize> + 'a>;

/// What `finish` does with data that is left over.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rest {
    Ignored,
    Refused,
}

/// A streaming reader of what a judge sends.
pub struct Input<'a> {
    source: Source<'a>,
    buffer: Vec<u8>,
    at: usize,
    end: usize,
    place: Place,
    memo: Memo,
}

/// What a reader remembers. An offset counts from the start of the stream.
#[derive(Default)]
struct Memo {
    /// The offset of the buffer.
    dropped: usize,
    /// Text from the offset `copied_at` on. Checking it for UTF-8 in bulk, and not word by word,
    /// saves two fifths of a number's time.
    copy: String,
    copied_at: usize,
    /// Where the reader was before it looked for an end. The blanks since may yet be data.
    held: Option<(usize, Place)>,
    /// The furthest that it has looked, so that no run of empty lines is searched twice.
    sighted: Option<(usize, Place)>,
    refuses_rest: bool,
}

impl<'a> Input<'a> {
    pub(crate) fn reading(source: Source<'a>) -> Self {
        let place = Place { line: 1, column: 1 };
        Self { source, buffer: Vec::new(), at: 0, end: 0, place, memo: Memo::default() }
    }

    #[inline]
    pub(crate) fn place(&self) -> Place {
        self.place
    }

    /// The bytes that have arrived and are not yet read.
    #[inline]
    pub(crate) fn ahead(&self) -> &[u8] {
        &self.buffer[self.at..self.end]
    }

    /// Up to [`HISTORY`] bytes that were read last.
    pub(crate) fn behind(&self) -> &[u8] {
        &self.buffer[self.at.saturating_sub(HISTORY)..self.at]
    }

    /// Reads more. False at the end.
    #[cold]
    pub(crate) fn fill(&mut self) -> Result<bool, Error> {
        let spent = self.memo.held.map_or(self.at, |held| held.0 - self.memo.dropped);
        #[cfg(not(lean_reader))]
        let spent = spent.saturating_sub(HISTORY);
        self.buffer.copy_within(spent..self.end, 0);
        self.memo.dropped += spent;
        self.at -= spent;
        self.end -= spent;
        self.buffer.resize(self.end + (1 << 16), 0);
        let length = (self.source)(&mut self.buffer[self.end..]).map_err(Error::Read)?;
        self.end += length;
        Ok(length > 0)
    }

    /// Steps over `bytes` within a line, which are that many `columns`.
    pub(crate) fn skip(&mut self, bytes: usize, columns: usize) {
        self.at += bytes;
        self.place.column += columns as u64;
    }

    /// Steps over `bytes` that end a line, and hold that many line ends.
    pub(crate) fn pass_lines(&mut self, bytes: usize, lines: usize) {
        self.at += bytes;
        self.place = Place { line: self.place.line + lines as u64, column: 1 };
    }

    /// Skips the ASCII that `unwanted` picks, and gives the byte that follows.
    #[inline]
    pub(crate) fn skip_while(
        &mut self,
        mut unwanted: impl FnMut(u8) -> bool,
    ) -> Result<Option<u8>, Error> {
        while self.at < self.end || self.fill()? {
            match self.buffer[self.at] {
                byte if !unwanted(byte) => return Ok(Some(byte)),
                b'\n' => self.pass_lines(1, 1),
                _ => self.skip(1, 1),
            }
        }
        Ok(None)
    }

    /// How many of the next bytes are `wanted`. It consumes none, and gives up somewhere past
    /// [`LONGEST_TEXT`].
    #[inline]
    pub(crate) fn span(&mut self, wanted: impl Fn(u8) -> bool) -> Result<usize, Error> {
        let mut length = 0;
        loop {
            length += self.ahead()[length..].iter().take_while(|&&byte| wanted(byte)).count();
            if self.at + length < self.end || length > LONGEST_TEXT || !self.fill()? {
                return Ok(length);
            }
        }
    }

    /// The next `length` bytes, which have arrived, if they are UTF-8.
    #[inline]
    pub(crate) fn text(&mut self, length: usize) -> Option<&str> {
        let Self { buffer, at, end, memo, .. } = self;
        let offset = memo.dropped + *at;
        if offset + length > memo.copied_at + memo.copy.len() {
            let text = |most| std::str::from_utf8(&buffer[*at..usize::min(*at + most, *end)]);
            memo.copy = text(length + 4096).or(text(length)).ok()?.into();
            memo.copied_at = offset;
        }
        memo.copy.get(offset - memo.copied_at..)?.get(..length)
    }

    /// Consumes the [`text`](Self::text) that was just found, which is that many `columns`.
    #[inline]
    pub(crate) fn take_text(&mut self, length: usize, columns: usize) -> &str {
        let start = self.memo.dropped + self.at - self.memo.copied_at;
        self.skip(length, columns);
        &self.memo.copy[start..start + length]
    }

    /// Keeps this place to [`rewind`](Self::rewind) to, unless an earlier one is kept.
    #[inline]
    pub(crate) fn hold(&mut self) {
        self.memo.held.get_or_insert((self.memo.dropped + self.at, self.place));
    }

    /// Makes all that was skipped final.
    #[inline]
    pub(crate) fn release(&mut self) {
        self.memo.held = None;
    }

    /// [`release`](Self::release), if more is held than any line may be long.
    #[inline]
    pub(crate) fn release_if_far(&mut self) {
        let offset = self.memo.dropped + self.at;
        self.memo.held = self.memo.held.filter(|held| offset - held.0 <= LONGEST_TEXT);
    }

    /// Goes back to the place that is held, if any.
    pub(crate) fn rewind(&mut self) {
        if let Some((offset, place)) = self.memo.held.take() {
            self.at = offset - self.memo.dropped;
            self.place = place;
        }
    }

    /// Holds this place, and lets `search` skip to the next data, from where it last got to.
    pub(crate) fn look_ahead<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        self.hold();
        let dropped = self.memo.dropped;
        if let Some((offset, place)) = self.memo.sighted.filter(|at| at.0 > dropped + self.at) {
            self.at = offset - dropped;
            self.place = place;
        }
        let found = search(self);
        self.memo.sighted = Some((self.memo.dropped + self.at, self.place));
        found
    }

    pub(crate) fn rest(&self) -> Rest {
        if self.memo.refuses_rest { Rest::Refused } else { Rest::Ignored }
    }

    pub(crate) fn set_rest(&mut self, rest: Rest) {
        self.memo.refuses_rest = rest == Rest::Refused;
    }

    /// Takes the reader apart, and leaves an empty one.
    pub(crate) fn park(&mut self) -> (Parked, Source<'a>) {
        let Self { source, buffer, at, end, place, memo } =
            std::mem::replace(self, Self::reading(Box::new(|_| Ok(0))));
        (Parked { buffer, at, end, place, memo }, source)
    }
}

/// A reader without its source, which can move to another thread.
pub(crate) struct Parked {
    buffer: Vec<u8>,
    at: usize,
    end: usize,
    place: Place,
    memo: Memo,
}

impl Parked {
    pub fn resume(self, source: Source<'_>) -> Input<'_> {
        let Self { buffer, at, end, place, memo } = self;
        Input { source, buffer, at, end, place, memo }
    }
}
