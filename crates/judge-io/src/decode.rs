//! From the bytes of a file to UTF-8, going by its byte-order mark.

use std::io::{self, Read};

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

pub(crate) struct Decoder<'a> {
    source: Box<dyn Read + 'a>,
    encoding: Option<Encoding>,
    /// UTF-16 that is read and not yet decoded.
    pending: Vec<u8>,
    /// A terminal gives its end only once, and would block if asked again.
    ended: bool,
    pub has_mark: bool,
}

impl<'a> Decoder<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        Self { source, encoding: None, pending: Vec::new(), ended: false, has_mark: false }
    }

    /// Gives 0 only at the end, and waits for no more bytes than one character needs.
    pub fn read(&mut self, text: &mut [u8]) -> io::Result<usize> {
        match self.encoding {
            None => self.read_first(text),
            Some(Encoding::Utf8) => self.read_raw(text),
            Some(Encoding::Utf16(unit)) => self.read_utf16(unit, text),
        }
    }

    fn read_raw(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        while !self.ended {
            match self.source.read(bytes) {
                Ok(0) => self.ended = true,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
        Ok(0)
    }

    fn read_first(&mut self, text: &mut [u8]) -> io::Result<usize> {
        let mut length = 0;
        while !self.ended && MARKS.iter().any(|(mark, _)| mark.starts_with(&text[..length])) {
            length += self.read_raw(&mut text[length..])?;
        }
        let found = MARKS.into_iter().find(|(mark, _)| text[..length].starts_with(mark));
        let (mark, encoding) = found.unwrap_or((b"", Encoding::Utf8));
        (self.encoding, self.has_mark) = (Some(encoding), found.is_some());
        if let Encoding::Utf16(unit) = encoding {
            self.pending.extend(&text[mark.len()..length]);
            return self.read_utf16(unit, text);
        }
        text.copy_within(mark.len()..length, 0);
        Ok(length - mark.len())
    }

    fn read_utf16(&mut self, unit: fn([u8; 2]) -> u16, text: &mut [u8]) -> io::Result<usize> {
        loop {
            // A unit becomes at most three bytes. Half a pair waits for its other half.
            let pairs = self.pending.as_chunks().0.iter().take(text.len() / 3);
            let mut units: Vec<u16> = pairs.map(|&pair| unit(pair)).collect();
            units.pop_if(|last| (0xd800..0xdc00).contains(last));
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
