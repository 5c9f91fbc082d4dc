//! The fast path of reading: a maze within 8×8, written as the judge writes it, is checked and
//! packed a row at a time with no loop over cells. Anything else is left to the careful reader.

use crate::one_word::OneWordMaze;
use crate::vectors::bit_planes;
use grid_core::{Bitboard, Bounds};

/// The text of each row, of which only the first `2 * cols - 1` bytes count.
pub(crate) type Rows<'a> = [&'a [u8; 16]; Bitboard::SIDE];

pub(crate) const WALLS: &[u8; 16] = b"0 0 0 0 0 0 0 0 ";

/// A maze, and how much of the text it took.
pub(crate) struct Found {
    pub maze: OneWordMaze,
    pub bytes: usize,
    pub lines: usize,
}

/// The maze that `text` starts with.
#[inline(always)]
pub(crate) fn recognise(text: &[u8]) -> Option<Found> {
    // Most time goes to the judge's largest size, which gets code of its own with fixed offsets.
    if text.starts_with(b"8 8\n") && text.get(19) == Some(&b'\n') {
        let maze = pack(&text[4..], Bounds::new(8, 8), 16)?;
        return Some(Found { maze, bytes: 4 + 8 * 16, lines: 9 });
    }
    let (mut at, mut lines) = (0, 1);
    while !text.get(at)?.is_ascii_digit() {
        at = line_after(text, at)?;
        lines += 1;
    }
    let &[rows @ b'1'..=b'8', b' ', cols @ b'1'..=b'8'] = text.get(at..at + 3)? else {
        return None;
    };
    let (rows, cols) = (usize::from(rows - b'0'), usize::from(cols - b'0'));
    let body = line_after(text, at + 3)?;
    let stride = line_after(text, body + 2 * cols - 1)? - body;
    let maze = pack(&text[body..], Bounds::new(rows, cols), stride)?;
    Some(Found { maze, bytes: body + rows * stride, lines: lines + rows })
}

/// The maze whose rows are `stride` bytes apart, if they all end as the first does.
#[inline(always)]
fn pack(text: &[u8], bounds: Bounds, stride: usize) -> Option<OneWordMaze> {
    let width = 2 * bounds.cols() - 1;
    let ending_mask = u64::MAX >> (8 * 8_usize.checked_sub(stride - width)?);
    let text = text.get(..(bounds.rows() - 1) * stride + 24)?;
    let ending =
        |line: &[u8]| u64::from_le_bytes(line[width..][..8].try_into().unwrap()) & ending_mask;
    let mut rows = [WALLS; Bitboard::SIDE];
    for (row, digits) in rows[..bounds.rows()].iter_mut().enumerate() {
        let line = &text[row * stride..][..24];
        *digits = line[..16].try_into().unwrap();
        if ending(line) != ending(text) {
            return None;
        }
    }
    let [ones, twos, resets] = bit_planes(rows, bounds.cols())?;
    let maze = OneWordMaze::of_planes(bounds, [ones, twos, resets]);
    ((resets & (ones | twos)).is_empty() && maze.start.0.is_power_of_two()).then_some(maze)
}

/// Where the next line starts, if this one has only spaces from `at` on.
#[inline(always)]
fn line_after(text: &[u8], mut at: usize) -> Option<usize> {
    while *text.get(at)? == b' ' {
        at += 1;
    }
    at += usize::from(text[at] == b'\r');
    (*text.get(at)? == b'\n').then_some(at + 1)
}
