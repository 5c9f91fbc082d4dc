//! From the bytes of a file to UTF-8, going by its byte-order mark.

use crate::scanner::{Source, source_of};
use std::io::{self, Cursor, Read};

/// `reader` as UTF-8 without a byte-order mark.
pub(super) fn decoded<'a>(reader: impl Read + 'a) -> Source<'a> {
    let mut reader: Box<dyn Read + 'a> = Box::new(reader);
    let mut is_first_read = true;
    source_of(move |bytes| {
        let length = reader.read(bytes)?;
        // Looking for a mark waits for three bytes, and a first line that is typed may be shorter.
        if !std::mem::take(&mut is_first_read) || length == 0 || bytes[0].is_ascii() {
            return Ok(length);
        }
        let rest = std::mem::replace(&mut reader, Box::new(io::empty()));
        reader = Box::new(without_mark(Cursor::new(bytes[..length].to_vec()).chain(rest))?);
        reader.read(bytes)
    })
}

#[cfg(feature = "cli")]
fn without_mark(reader: impl Read) -> io::Result<impl Read> {
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    Ok(decoder.utf8_passthru(true).strip_bom(true).build(reader))
}

/// This is what a bundle has, since it cannot use the decoder and no judge sends UTF-16.
#[cfg(not(feature = "cli"))]
fn without_mark(mut reader: impl Read) -> io::Result<impl Read> {
    let mut start = Vec::new();
    reader.by_ref().take(3).read_to_end(&mut start)?;
    match start[..] {
        [0xef, 0xbb, 0xbf] => start.clear(),
        [0xfe | 0xff, ..] => {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "it is UTF-16"));
        }
        _ => {}
    }
    Ok(Cursor::new(start).chain(reader))
}
