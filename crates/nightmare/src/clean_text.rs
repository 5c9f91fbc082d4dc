//! The fast path of reading: a maze within 8×8, written as the judge writes it, is checked and
//! packed a row at a time with no loop over cells. Anything else is left to the careful reader.

use crate::one_word::OneWordMaze;
use grid_core::{Bitboard, Bounds};

/// A maze, and how much of the text it took.
pub(crate) struct Found {
    pub maze: OneWordMaze,
    pub bytes: usize,
    pub lines: usize,
}

const LOW_BITS: u64 = 0x0101_0101_0101_0101;

#[inline]
pub(crate) fn recognise(text: &[u8]) -> Option<Found> {
    let (mut at, mut lines) = (0, 1);
    while !text.get(at)?.is_ascii_digit() {
        (at, lines) = (line_after(text, at)?, lines + 1);
    }
    let &[rows @ b'1'..=b'8', b' ', cols @ b'1'..=b'8'] = text[at..].first_chunk()? else {
        return None;
    };
    let (rows, cols) = (usize::from(rows - b'0'), usize::from(cols - b'0'));
    at = line_after(text, at + 3)?;

    let width = 2 * cols - 1;
    let in_row = u128::MAX >> (128 - 8 * width);
    // One word for each of a digit's three bits.
    let (mut planes, mut faults) = ([0; 3], 0);
    for row in 0..rows {
        let bytes = u128::from_le_bytes(*text.get(at..)?.first_chunk()?);
        // Now a digit's byte is its value and a space's is 0.
        let values = (bytes ^ u128::from_le_bytes(*b"0 0 0 0 0 0 0 0 ")) & in_row;
        let (left, right) = (values as u64, (values >> 64) as u64);
        let digits = left | right << 8;
        let above_four = (digits | digits.wrapping_add(LOW_BITS * 0x7b)) & (LOW_BITS << 7);
        faults |= above_four | (left | right) & 0xff00_ff00_ff00_ff00;
        for (bit, plane) in planes.iter_mut().enumerate() {
            *plane |= gather(digits >> bit) << (8 * row);
        }
        at = line_after(text, at + width)?;
    }

    let [ones, twos, resets] = planes.map(Bitboard);
    let (open, start, exits) = (ones | twos | resets, twos - ones, twos & ones);
    let maze = OneWordMaze { bounds: Bounds::new(rows, cols), open, start, exits, resets };
    (faults == 0 && start.0.is_power_of_two()).then_some(Found {
        maze,
        bytes: at,
        lines: lines + rows,
    })
}

/// The low bit of each byte, as one row. The bytes hold the columns 0, 4, 1, 5, 2, 6, 3, 7, and
/// the product puts each in its place in the top byte.
#[inline]
fn gather(digits: u64) -> u64 {
    (digits & LOW_BITS).wrapping_mul(0x0110_0220_0440_0880) >> 56
}

/// Where the next line starts, if this one has only spaces from `at` on.
#[inline]
fn line_after(text: &[u8], mut at: usize) -> Option<usize> {
    loop {
        match text.get(at)? {
            b'\n' => return Some(at + 1),
            b'\r' => return (*text.get(at + 1)? == b'\n').then_some(at + 2),
            b' ' | b'\t' => at += 1,
            _ => return None,
        }
    }
}
