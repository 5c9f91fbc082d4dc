//! A place in a stream of text, in constant memory.

use crate::decode::Decoder;
use crate::error::Spot;
use crate::{Error, Place};
use std::io::Read;

const BUFFER: usize = 32 * 1024;
/// How many bytes of a line an error shows on each side of its place.
const WINDOW: usize = 48;
pub(crate) const CTRL_Z: char = '\x1a';

/// What comes next in the text.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Next {
    Symbol(char),
    Blank(char),
    LineEnd(char),
    /// The end of the text, or a Ctrl-Z.
    End(Option<char>),
}

pub(crate) struct Cursor<'a> {
    pub decoder: Decoder<'a>,
    buffer: Vec<u8>,
    at: usize,
    end: usize,
    pub place: Place,
    /// The text so far ends in CR, so an LF that comes next is the same line end.
    after_return: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let (decoder, place) = (Decoder::new(source), Place { line: 1, column: 1 });
        Self { decoder, buffer: vec![0; BUFFER], at: 0, end: 0, place, after_return: false }
    }

    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.at..self.end]
    }

    /// Reads more, keeping enough of the past for an error's window. False at the end.
    fn fill(&mut self) -> Result<bool, Error> {
        let dropped = self.at.saturating_sub(WINDOW + 1);
        self.buffer.copy_within(dropped..self.end, 0);
        (self.at, self.end) = (self.at - dropped, self.end - dropped);
        let length = self.decoder.read(&mut self.buffer[self.end..]).map_err(Error::Read)?;
        self.end += length;
        if std::mem::take(&mut self.after_return) && self.buffered().starts_with(b"\n") {
            self.at += 1;
        }
        Ok(length > 0)
    }

    /// The character that starts `ahead` bytes on, and its length. Bad UTF-8 gives U+FFFD.
    #[inline]
    pub fn peek_at(&mut self, ahead: usize) -> Result<(Next, usize), Error> {
        let (symbol, length) = match self.buffered().get(ahead) {
            Some(&byte) if byte.is_ascii() => (Some(char::from(byte)), 1),
            _ => self.decode_at(ahead)?,
        };
        let next = match symbol {
            None | Some(CTRL_Z) => Next::End(symbol),
            Some(symbol @ ('\n' | '\r')) => Next::LineEnd(symbol),
            Some(symbol @ (',' | ';' | '，' | '；')) => Next::Blank(symbol),
            Some(symbol) if symbol.is_whitespace() => Next::Blank(symbol),
            Some(symbol) => Next::Symbol(symbol),
        };
        Ok((next, length))
    }

    fn decode_at(&mut self, ahead: usize) -> Result<(Option<char>, usize), Error> {
        loop {
            let bytes = &self.buffered()[ahead..];
            let bytes = &bytes[..bytes.len().min(4)];
            if let Some(symbol) = bytes.utf8_chunks().next().and_then(|c| c.valid().chars().next())
            {
                return Ok((Some(symbol), symbol.len_utf8()));
            }
            let is_bad = std::str::from_utf8(bytes).is_err_and(|error| error.error_len().is_some());
            let is_empty = bytes.is_empty();
            if is_bad || !self.fill()? {
                return Ok(if is_empty { (None, 0) } else { (Some('\u{fffd}'), 1) });
            }
        }
    }

    #[inline]
    pub fn peek(&mut self) -> Result<Next, Error> {
        Ok(self.peek_at(0)?.0)
    }

    /// Steps over one character or line end.
    #[inline]
    pub fn advance(&mut self) -> Result<(), Error> {
        match self.peek_at(0)? {
            (Next::LineEnd(_), _) => {
                self.skip_lines(if self.buffered().starts_with(b"\r\n") { 2 } else { 1 }, 1);
                self.after_return = self.at == self.end && self.buffer[self.at - 1] == b'\r';
            }
            (_, length) => self.skip(length, length.min(1)),
        }
        Ok(())
    }

    #[inline]
    pub fn skip(&mut self, bytes: usize, columns: usize) {
        self.at += bytes;
        self.place.column += columns as u64;
    }

    #[inline]
    pub fn skip_lines(&mut self, bytes: usize, lines: usize) {
        self.at += bytes;
        self.place = Place { line: self.place.line + lines as u64, column: 1 };
    }

    /// Skips what `unwanted` picks, and gives what follows.
    #[inline]
    pub fn skip_while(&mut self, unwanted: impl Fn(Next) -> bool) -> Result<Next, Error> {
        loop {
            let next = self.peek()?;
            if !unwanted(next) {
                return Ok(next);
            }
            self.advance()?;
        }
    }

    pub fn skip_blanks(&mut self) -> Result<Next, Error> {
        self.skip_while(|next| matches!(next, Next::Blank(_)))
    }

    pub fn skip_blank_lines(&mut self) -> Result<Next, Error> {
        self.skip_while(|next| matches!(next, Next::Blank(_) | Next::LineEnd(_)))
    }

    /// This place with the text around it, however the reads happened to fall.
    pub fn spot(&mut self) -> Spot {
        let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        while self.buffered().len() <= WINDOW && !self.buffered().iter().any(is_line_end) {
            // A failed read only shortens the window. The next one reports it.
            if !self.fill().unwrap_or(false) {
                break;
            }
        }
        let before = &self.buffer[self.at.saturating_sub(WINDOW + 1)..self.at];
        let before = before.rsplit(is_line_end).next().unwrap_or_default();
        let after = &self.buffered()[..self.buffered().len().min(WINDOW + 1)];
        let after = after.split(is_line_end).next().unwrap_or_default();
        let window = |bytes: &[u8], join: fn(&str) -> String| {
            let text = String::from_utf8_lossy(bytes);
            if bytes.len() > WINDOW { join(&text) } else { text.into_owned() }
        };
        Spot {
            place: self.place,
            before: window(before, |text| format!("[…]{}", text.trim_start_matches('\u{fffd}'))),
            after: window(after, |text| format!("{}[…]", text.trim_end_matches('\u{fffd}'))),
        }
    }
}
