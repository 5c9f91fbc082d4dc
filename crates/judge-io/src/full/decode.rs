//! From the bytes of a file to UTF-8, going by its byte-order mark.

use crate::scanner::Source;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

const MARKS: [(&[u8], Encoding); 3] = [
    (b"\xef\xbb\xbf", Encoding::Utf8),
    (b"\xff\xfe", Encoding::Utf16(u16::from_le_bytes)),
    (b"\xfe\xff", Encoding::Utf16(u16::from_be_bytes)),
];

/// Whether the file began with a byte-order mark. It is known after the first read.
#[derive(Clone, Default)]
pub(super) struct HadByteOrderMark(Arc<AtomicBool>);

impl HadByteOrderMark {
    pub fn get(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// `source` as UTF-8 without a byte-order mark.
///
/// Where a CRLF is split between two reads, its LF is dropped. The reader can so take a CR at the
/// end of a read for a whole line end, and need not wait to see what follows it.
pub(super) fn decoded(source: Source<'_>, had_mark: HadByteOrderMark) -> Source<'_> {
    let mut decoder =
        Decoder { source, encoding: None, pending: Vec::new(), ended: false, had_mark };
    let mut after_return = false;
    Box::new(move |text| {
        let mut length = decoder.read(text)?;
        if after_return && text[..length].starts_with(b"\n") {
            if length == 1 {
                length += decoder.read(&mut text[1..])?;
            }
            if text[..length].starts_with(b"\n\n") {
                // With the first LF dropped, the second would pair with the earlier CR, and an empty
                // line would be lost. So the first becomes a CR for the second to pair with.
                text[0] = b'\r';
            } else {
                text.copy_within(1..length, 0);
                length -= 1;
            }
        }
        after_return = text[..length].ends_with(b"\r");
        Ok(length)
    })
}

struct Decoder<'a> {
    source: Source<'a>,
    encoding: Option<Encoding>,
    /// UTF-16 that is read and not yet decoded.
    pending: Vec<u8>,
    ended: bool,
    had_mark: HadByteOrderMark,
}

impl Decoder<'_> {
    /// Gives 0 only at the end, and waits for no more bytes than one character needs.
    fn read(&mut self, text: &mut [u8]) -> io::Result<usize> {
        match self.encoding {
            None => self.read_first(text),
            Some(Encoding::Utf8) => self.read_raw(text),
            Some(Encoding::Utf16(unit)) => self.read_utf16(unit, text),
        }
    }

    fn read_raw(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let length = (self.source)(bytes)?;
        self.ended = length == 0;
        Ok(length)
    }

    fn read_first(&mut self, text: &mut [u8]) -> io::Result<usize> {
        let mut length = 0;
        while !self.ended && MARKS.iter().any(|(mark, _)| mark.starts_with(&text[..length])) {
            length += self.read_raw(&mut text[length..])?;
        }
        let found = MARKS.into_iter().find(|(mark, _)| text[..length].starts_with(mark));
        let (mark, encoding) = found.unwrap_or((b"", Encoding::Utf8));
        self.encoding = Some(encoding);
        self.had_mark.0.store(found.is_some(), Ordering::Relaxed);
        if let Encoding::Utf16(unit) = encoding {
            self.pending.extend(&text[mark.len()..length]);
            return self.read_utf16(unit, text);
        }
        text.copy_within(mark.len()..length, 0);
        Ok(length - mark.len())
    }

    fn read_utf16(&mut self, unit: fn([u8; 2]) -> u16, text: &mut [u8]) -> io::Result<usize> {
        loop {
            // A UTF-16 unit becomes at most three bytes. The first half of a surrogate pair waits for
            // its second half.
            let pairs = self.pending.chunks_exact(2).take(text.len() / 3);
            let mut units: Vec<u16> = pairs.map(|pair| unit([pair[0], pair[1]])).collect();
            if matches!(units.last(), Some(0xd800..=0xdbff)) {
                units.pop();
            }
            let decoded = if !units.is_empty() {
                self.pending.drain(..units.len() * 2);
                String::from_utf16_lossy(&units)
            } else if self.ended {
                let cut_off = !std::mem::take(&mut self.pending).is_empty();
                "\u{fffd}".repeat(usize::from(cut_off))
            } else {
                let length = self.read_raw(text)?;
                self.pending.extend(&text[..length]);
                continue;
            };
            text[..decoded.len()].copy_from_slice(decoded.as_bytes());
            return Ok(decoded.len());
        }
    }
}
