//! Turning the lines of a text into the rows of a grid.

use super::{ParseError, ParseFault, is_separator, lines};
use crate::{Bounds, Grid};
use std::ops::Range;

/// Whether `byte` is a visible ASCII character other than a comma or semicolon.
#[inline]
pub(super) fn is_visible_cell(byte: u8) -> bool {
    byte.is_ascii_graphic() & (byte != b',') & (byte != b';')
}

/// Whether every byte of `text` is either part of a line end or accepted by `is_cell`.
pub(super) fn has_only(text: &str, is_cell: impl Fn(u8) -> bool) -> bool {
    // With no early exit, the compiler can test many bytes at once.
    text.bytes().fold(true, |all, byte| all & (is_cell(byte) | (byte == b'\n') | (byte == b'\r')))
}

/// The fast path for lines of equal length in which `is_cell` accepts every byte. Since `cell`
/// cannot fail, the compiler converts many bytes at once. For any other text it returns `None`, and
/// the caller uses the general parser, which also reports errors.
pub(super) fn from_plain_bytes<T>(
    text: &str,
    is_cell: impl Fn(u8) -> bool,
    cell: impl Fn(u8) -> T,
) -> Option<Grid<T>> {
    if !has_only(text, is_cell) {
        return None;
    }
    let (mut cells, mut width) = (Vec::with_capacity(text.len()), None);
    for row in lines(text).filter(|row| !row.is_empty()) {
        if *width.get_or_insert(row.len()) != row.len() {
            return None;
        }
        cells.extend(row.bytes().map(&cell));
    }
    with_width(cells, width).ok()
}

/// Where `part`, which must be a slice of `text`, starts in it.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr() as usize - text.as_ptr() as usize
}

/// The part of a line that stands for one cell: which bytes it takes, and its character or word.
pub(super) type Piece<P> = (Range<usize>, P);

#[inline]
pub(super) fn characters(row: &str) -> impl Iterator<Item = Piece<char>> + '_ {
    row.char_indices().map(|(at, symbol)| (at..at + symbol.len_utf8(), symbol))
}

#[inline]
pub(super) fn words(row: &str) -> impl Iterator<Item = Piece<&str>> {
    row.split(is_separator).filter(|word| !word.is_empty()).map(move |word| {
        let at = offset_in(row, word);
        (at..at + word.len(), word)
    })
}

/// Builds a grid with a row for each of `lines`. `split` cuts a line into pieces, and `cell`
/// converts each piece to a cell. A line with no pieces is skipped.
pub(super) fn from_lines<'a, T, P, I: Iterator<Item = Piece<P>>>(
    lines: impl Iterator<Item = &'a str>,
    text_length: usize,
    split: impl Fn(&'a str) -> I,
    mut cell: impl FnMut(P) -> Option<T>,
) -> Result<Grid<T>, ParseError> {
    let (mut cells, mut width) = (Vec::new(), None);
    for (row, line) in lines.zip(1..) {
        let error = |at, fault| ParseError { line, column: row[..at].chars().count() + 1, fault };
        let start = cells.len();
        let mut unknown = None;
        cells.extend(split(row).map_while(|(bytes, piece)| {
            cell(piece).or_else(|| {
                unknown = Some(bytes);
                None
            })
        }));
        if let Some(bytes) = unknown {
            return Err(error(bytes.start, ParseFault::UnknownCell(row[bytes].into())));
        }
        let found = cells.len() - start;
        if found == 0 {
            continue;
        }
        if width.is_none() {
            // Estimate the number of rows from the first one's length, and reserve room for them,
            // so that the vector need not grow later.
            cells.reserve_exact(found * (text_length / (row.len() + 1)));
        }
        let expected = *width.get_or_insert(found);
        if found != expected {
            let bytes_of = |index| split(row).nth(index).expect("the row has this piece").0;
            let at =
                if found < expected { bytes_of(found - 1).end } else { bytes_of(expected).start };
            return Err(error(at, ParseFault::Ragged { expected, found }));
        }
    }
    with_width(cells, width)
}

pub(super) fn with_width<T>(cells: Vec<T>, width: Option<usize>) -> Result<Grid<T>, ParseError> {
    match width {
        Some(cols @ 1..) => Ok(Grid::from_cells(Bounds::new(cells.len() / cols, cols), cells)),
        _ => Err(ParseError { line: 1, column: 1, fault: ParseFault::Empty }),
    }
}
