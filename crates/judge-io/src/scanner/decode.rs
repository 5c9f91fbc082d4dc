//! From the bytes of a file to its text: UTF-8, without a byte-order mark at the start or a Ctrl-Z
//! at the end.

use crate::scanner::{Source, source_of};
use std::io::{self, Cursor, Read};

/// The end-of-file mark of DOS, which old test files still have.
const CTRL_Z: u8 = 26;
/// A Ctrl-Z is looked for only this far from the end, so that little is ever held back.
const MAX_TRAILER_BYTES: usize = 4096;

/// `reader` as UTF-8, without a byte-order mark or a closing Ctrl-Z.
pub(crate) fn decoded<'a>(reader: impl Read + 'a) -> Source<'a> {
    without_closing_ctrl_z(in_utf8(reader))
}

/// Drops a Ctrl-Z that is followed only by white space and more Ctrl-Zs. That is known only at the
/// end of the input, so a Ctrl-Z at the end of one read is held back, and passed on as data if more
/// text arrives.
fn without_closing_ctrl_z(mut source: Source<'_>) -> Source<'_> {
    let mut held = Vec::new();
    Box::new(move |bytes| {
        loop {
            bytes[..held.len()].copy_from_slice(&held);
            let arrived = source(&mut bytes[held.len()..])?;
            let length = held.len() + arrived;
            let trailer = (length.saturating_sub(MAX_TRAILER_BYTES)..length)
                .rev()
                .take_while(|&at| bytes[at] == CTRL_Z || bytes[at].is_ascii_whitespace());
            let end = trailer.filter(|&at| bytes[at] == CTRL_Z).last().unwrap_or(length);
            held = bytes[end..length].to_vec();
            if end > 0 || arrived == 0 {
                return Ok(end);
            }
        }
    })
}

/// Converts `reader` to UTF-8 from the encoding that its byte-order mark names, if it has one.
fn in_utf8<'a>(reader: impl Read + 'a) -> Source<'a> {
    let mut reader: Box<dyn Read + 'a> = Box::new(reader);
    let mut is_first_read = true;
    source_of(move |bytes| {
        let length = reader.read(bytes)?;
        // Only a first read that starts with a non-ASCII byte is checked for a byte-order mark. The
        // check waits for three bytes, and a first line that is typed may be shorter.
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

/// The version for a bundle, which cannot depend on `encoding_rs_io`. It drops a UTF-8 byte-order
/// mark and refuses UTF-16, which no judge sends.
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
