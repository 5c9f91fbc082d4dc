//! The buffered stream of bytes that both the short and the checked way of reading use.
//!
//! [`decode`] turns a file into UTF-8, and this file keeps that in a buffer and tracks the line and
//! column. [`bytes`] and [`cursor`] classify what comes next, as a byte or as a character.
//! [`integer`] and [`short_word`] are fast paths, and [`snippet`] and [`bad_number`] make errors.

pub(crate) mod bad_number;
pub(crate) mod bytes;
pub(crate) mod cursor;
pub(crate) mod decode;
mod integer;
mod short_word;
pub(crate) mod snippet;

pub(crate) use short_word::VISIBLE;

use crate::scanner::bytes::ends_line;
use crate::{Error, Place};
use std::io;

/// How many bytes stay in the buffer after they are read, so that an error can show them.
pub(crate) const HISTORY: usize = 49;
/// A longer word or line is refused, so that a broken file cannot fill the memory.
pub(crate) const MAX_TEXT_BYTES: usize = 16 << 20;
/// How many bytes one read asks for.
const READ_SIZE: usize = 1 << 16;
/// How many extra bytes `check_text` validates as UTF-8, so that the next words need no check.
const CHECK_AHEAD: usize = 4096;

/// Where bytes come from. It behaves like [`io::Read::read`].
pub(crate) type Source<'a> = Box<dyn FnMut(&mut [u8]) -> io::Result<usize> + 'a>;

/// Wraps `read` so that it is retried when interrupted, and never called again once it has reported
/// the end. A terminal reports its end only once, and a second read would wait for more typing.
pub(crate) fn source_of<'a>(
    mut read: impl FnMut(&mut [u8]) -> io::Result<usize> + 'a,
) -> Source<'a> {
    let mut has_ended = false;
    Box::new(move |bytes| {
        while !has_ended {
            match read(bytes) {
                Ok(0) => has_ended = true,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
        Ok(0)
    })
}

/// A place, with its offset in bytes from the start of the stream.
#[derive(Clone, Copy)]
struct Position {
    offset: usize,
    place: Place,
}

/// A buffer over the input that tracks the line and the column, and can go back to a checkpoint.
///
/// The source is a type parameter for the sake of `deep_stack`. A `Source` is not `Send`, so
/// `deep_stack` swaps it for `()`, sends the scanner to its thread, and attaches a new source
/// there.
pub(crate) struct Scanner<S> {
    source: S,
    /// The bytes from `at` to `end` have arrived and are not yet read.
    buffer: Vec<u8>,
    at: usize,
    end: usize,
    /// The offset in the stream at which the buffer starts.
    buffer_offset: usize,
    place: Place,
    /// A copy of the stream from `text_offset` on that is known to be UTF-8. Checking that in bulk,
    /// and not word by word, saves two fifths of the time that a number takes.
    text: String,
    text_offset: usize,
    /// Where the scanner was before it skipped blanks to look for the end of the line or of the
    /// input. The next call may want those blanks as data.
    checkpoint: Option<Position>,
    /// How far `look_ahead` has got, so that a long run of empty lines is searched only once.
    looked_to: Option<Position>,
    /// The offset of the last word that `has_word` found, so that it too searches a long run of
    /// blanks only once.
    word_seen_at: Option<usize>,
    /// The first line that held data, or 0 before any has been read.
    pub first_line: u64,
}

impl<S> Scanner<S> {
    /// Replaces the source. Returns the scanner with the new source, and the old source.
    pub fn with_source<T>(self, source: T) -> (Scanner<T>, S) {
        let scanner = Scanner {
            source,
            buffer: self.buffer,
            at: self.at,
            end: self.end,
            buffer_offset: self.buffer_offset,
            place: self.place,
            text: self.text,
            text_offset: self.text_offset,
            checkpoint: self.checkpoint,
            looked_to: self.looked_to,
            word_seen_at: self.word_seen_at,
            first_line: self.first_line,
        };
        (scanner, self.source)
    }
}

impl<'a> Scanner<Source<'a>> {
    pub fn new(source: Source<'a>) -> Self {
        Self {
            source,
            buffer: vec![0; READ_SIZE],
            at: 0,
            end: 0,
            buffer_offset: 0,
            place: Place { line: 1, column: 1 },
            text: String::new(),
            text_offset: 0,
            checkpoint: None,
            looked_to: None,
            word_seen_at: None,
            first_line: 0,
        }
    }

    #[inline]
    pub fn place(&self) -> Place {
        self.place
    }

    /// The bytes that have arrived and are not yet read.
    #[inline]
    pub fn ahead(&self) -> &[u8] {
        &self.buffer[self.at..self.end]
    }

    /// Up to [`HISTORY`] bytes that were read last.
    #[cfg(feature = "cli")]
    pub fn behind(&self) -> &[u8] {
        &self.buffer[self.at.saturating_sub(HISTORY)..self.at]
    }

    /// Whether any byte has arrived.
    pub fn has_begun(&self) -> bool {
        self.buffer_offset + self.end > 0
    }

    /// Records that data starts here, if none has come before.
    #[inline]
    pub fn note_data(&mut self) {
        if self.first_line == 0 {
            self.first_line = self.place.line;
        }
    }

    /// Reads more into the buffer. It gives false at the end of the stream.
    #[cold]
    pub fn fill(&mut self) -> Result<bool, Error> {
        let needed_from = self.checkpoint.map_or(self.at, |at| at.offset - self.buffer_offset);
        let spent = needed_from.saturating_sub(HISTORY);
        if spent > 0 {
            self.buffer.copy_within(spent..self.end, 0);
            self.buffer_offset += spent;
            self.at -= spent;
            self.end -= spent;
        }
        self.buffer.resize(self.end + READ_SIZE, 0);
        let length = (self.source)(&mut self.buffer[self.end..]).map_err(Error::Read)?;
        self.end += length;
        self.finish_crlf();
        if length > 0 && self.at == self.end { self.fill() } else { Ok(length > 0) }
    }

    /// Steps over an LF whose CR is already read. A CR at the end of a read counts as a whole line
    /// end, since waiting for what follows it could hold back an answer.
    fn finish_crlf(&mut self) {
        if self.at > 0 && self.buffer[self.at - 1..self.end].starts_with(b"\r\n") {
            self.at += 1;
        }
    }

    /// Steps over `bytes` within a line, which take that many `columns`.
    #[inline]
    pub fn skip(&mut self, bytes: usize, columns: usize) {
        self.at += bytes;
        self.place.column += columns as u64;
    }

    /// Steps over `bytes` that hold that many line ends, the last of them at their end.
    #[inline]
    pub fn skip_lines(&mut self, bytes: usize, lines: usize) {
        self.at += bytes;
        self.place = Place { line: self.place.line + lines as u64, column: 1 };
    }

    /// Steps over `bytes` of UTF-8 that may hold any line ends.
    pub fn skip_text(&mut self, bytes: usize) {
        let text = &self.ahead()[..bytes];
        let whole_lines = text.iter().rposition(|&byte| ends_line(byte)).map_or(0, |at| at + 1);
        let crlfs = text.windows(2).filter(|pair| pair == b"\r\n").count();
        let lines = text.iter().filter(|&&byte| ends_line(byte)).count() - crlfs;
        let columns = String::from_utf8_lossy(&text[whole_lines..]).chars().count();
        if lines > 0 {
            self.skip_lines(whole_lines, lines);
        }
        self.skip(bytes - whole_lines, columns);
    }

    /// Skips bytes while `is_unwanted` returns true, which it may do only for ASCII. Returns the
    /// next byte, or `None` at the end of the input.
    #[inline]
    pub fn skip_while(&mut self, is_unwanted: impl Fn(u8) -> bool) -> Result<Option<u8>, Error> {
        while self.at < self.end || self.fill()? {
            match self.buffer[self.at] {
                byte if !is_unwanted(byte) => return Ok(Some(byte)),
                b'\n' => self.skip_lines(1, 1),
                _ => self.skip(1, 1),
            }
        }
        Ok(None)
    }

    /// Skips ASCII white space, and returns whether a word follows. A line ends at LF, at CR, or at
    /// the two together.
    #[inline]
    pub fn skip_white_space(&mut self) -> Result<bool, Error> {
        loop {
            let mut previous = 0;
            while let Some(&byte) = self.ahead().first() {
                match byte {
                    b'!'.. => return Ok(true),
                    b' ' | b'\t' | b'\x0c' => self.skip(1, 1),
                    b'\n' => self.skip_lines(1, usize::from(previous != b'\r')),
                    b'\r' => self.skip_lines(1, 1),
                    _ => return Ok(true),
                }
                previous = byte;
            }
            self.commit_if_far();
            if !self.fill()? {
                return Ok(false);
            }
        }
    }

    /// Whether anything but white space is left. It consumes nothing.
    #[inline]
    pub fn has_word(&mut self) -> Result<bool, Error> {
        self.rewind();
        if matches!(self.ahead(), [_, b'!'..=u8::MAX, ..])
            || self.word_seen_at >= Some(self.offset())
        {
            return Ok(true);
        }
        self.set_checkpoint();
        let has_word = self.skip_white_space()?;
        self.word_seen_at = has_word.then_some(self.offset());
        self.rewind();
        Ok(has_word)
    }

    /// The length of the run of bytes ahead for which `wanted` returns true. It consumes nothing,
    /// and stops reading once it has found more than `most`.
    #[inline]
    pub fn span(&mut self, most: usize, wanted: impl Fn(u8) -> bool) -> Result<usize, Error> {
        let mut length = 0;
        loop {
            length += self.ahead()[length..].iter().take_while(|&&byte| wanted(byte)).count();
            if self.at + length < self.end || length > most || !self.fill()? {
                return Ok(length);
            }
        }
    }

    /// The next `length` bytes, which must have arrived, if they are UTF-8.
    #[inline]
    pub fn text(&mut self, length: usize) -> Option<&str> {
        let offset = self.offset();
        if offset < self.text_offset || offset + length > self.text_offset + self.text.len() {
            self.check_text(length)?;
        }
        self.text.get(offset - self.text_offset..)?.get(..length)
    }

    /// Validates the next `length` bytes as UTF-8 and copies them into `text`, together with up to
    /// `CHECK_AHEAD` more valid bytes. Returns `None` if the first `length` are not valid.
    fn check_text(&mut self, length: usize) -> Option<()> {
        let bytes = &self.ahead()[..self.ahead().len().min(length + CHECK_AHEAD)];
        let text = std::str::from_utf8(bytes)
            .or_else(|error| std::str::from_utf8(&bytes[..error.valid_up_to().max(length)]));
        self.text = text.ok()?.to_owned();
        self.text_offset = self.offset();
        Some(())
    }

    /// Consumes the [`text`](Self::text) that was just found, which takes that many `columns`.
    #[inline]
    pub fn take_text(&mut self, length: usize, columns: usize) -> &str {
        let start = self.offset() - self.text_offset;
        self.skip(length, columns);
        &self.text[start..start + length]
    }

    /// Remembers this place for [`rewind`](Self::rewind), unless an earlier one is remembered.
    #[inline]
    pub fn set_checkpoint(&mut self) {
        self.checkpoint.get_or_insert(self.position());
    }

    /// Forgets the checkpoint, so that all that was skipped stays skipped.
    #[inline]
    pub fn commit(&mut self) {
        self.checkpoint = None;
    }

    /// Forgets the checkpoint if it is more than `MAX_TEXT_BYTES` back, so that an endless run of
    /// blanks cannot fill the memory.
    #[inline]
    pub fn commit_if_far(&mut self) {
        let offset = self.offset();
        self.checkpoint = self.checkpoint.filter(|at| offset - at.offset <= MAX_TEXT_BYTES);
    }

    /// Goes back to the checkpoint, if there is one.
    #[inline]
    pub fn rewind(&mut self) {
        if let Some(checkpoint) = self.checkpoint {
            self.commit();
            self.go_to(checkpoint);
        }
    }

    /// Sets a checkpoint and lets `search` skip to the next data. The search starts where the last
    /// one ended, if that is still ahead.
    pub fn look_ahead<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        self.set_checkpoint();
        if let Some(further) = self.looked_to.filter(|at| at.offset > self.offset()) {
            self.go_to(further);
        }
        let found = search(self);
        self.looked_to = Some(self.position());
        found
    }

    #[inline]
    fn offset(&self) -> usize {
        self.buffer_offset + self.at
    }

    #[inline]
    fn position(&self) -> Position {
        Position { offset: self.offset(), place: self.place }
    }

    fn go_to(&mut self, position: Position) {
        self.at = position.offset - self.buffer_offset;
        self.place = position.place;
        self.finish_crlf();
    }
}
