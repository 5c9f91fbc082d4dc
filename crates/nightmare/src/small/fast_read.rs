//! The fast path of reading. A maze within 8×8 that is written as the judge writes it is checked
//! and packed a row at a time, with no loop over its cells. This path reports no errors: whatever
//! it does not recognise is left to the general reader in `read.rs`.

use super::SmallMaze;
use super::simd::{WALL_ROW, bit_planes};
use grid_core::{Bitboard, Bounds};

/// How many bytes are looked at from the start of a row: up to 16 for its digits and spaces, and 8
/// for its line ending.
const ROW_WINDOW: usize = 24;

/// A maze, and how much of the text it took up.
pub(crate) struct Recognised {
    pub maze: SmallMaze,
    pub bytes: usize,
    pub lines: usize,
}

/// The maze that `text` starts with, after any empty lines.
///
/// Most of a large input is mazes of 8×8. They get their own call of `pack`, which is compiled
/// with constant offsets.
#[inline(always)]
pub(crate) fn recognise(text: &[u8]) -> Option<Recognised> {
    if text.starts_with(b"8 8\n") && text.get(4 + 15) == Some(&b'\n') {
        let maze = pack(&text[4..], Bounds::new(8, 8), 16)?;
        return Some(Recognised { maze, bytes: 4 + 8 * 16, lines: 9 });
    }
    let (mut at, mut lines) = (0, 1);
    while !text.get(at)?.is_ascii_digit() {
        at = next_line(text, at)?;
        lines += 1;
    }
    let &[rows @ b'1'..=b'8', b' ', cols @ b'1'..=b'8'] = text.get(at..at + 3)? else {
        return None;
    };
    let (rows, cols) = (usize::from(rows - b'0'), usize::from(cols - b'0'));
    let body = next_line(text, at + 3)?;
    let stride = next_line(text, body + 2 * cols - 1)? - body;
    let maze = pack(&text[body..], Bounds::new(rows, cols), stride)?;
    Some(Recognised { maze, bytes: body + rows * stride, lines: lines + rows })
}

/// Packs the maze whose rows start `stride` bytes apart in `text`. The caller has checked the first
/// row's line ending, and every other row must end in the same bytes. It returns `None` if one does
/// not, if a digit is above 4, or if there is not exactly one start.
#[inline(always)]
fn pack(text: &[u8], bounds: Bounds, stride: usize) -> Option<SmallMaze> {
    let width = 2 * bounds.cols() - 1;
    let ending_mask = u64::MAX >> (8 * 8_usize.checked_sub(stride - width)?);
    let text = text.get(..(bounds.rows() - 1) * stride + ROW_WINDOW)?;
    let ending =
        |line: &[u8]| u64::from_le_bytes(line[width..][..8].try_into().unwrap()) & ending_mask;
    let mut rows = [WALL_ROW; Bitboard::SIDE];
    for (row, digits) in rows[..bounds.rows()].iter_mut().enumerate() {
        let line = &text[row * stride..][..ROW_WINDOW];
        *digits = line[..16].try_into().unwrap();
        if ending(line) != ending(text) {
            return None;
        }
    }
    let [ones, twos, fours] = bit_planes(rows, bounds.cols())?;
    let open = ones | twos | fours;
    let maze = SmallMaze { bounds, open, start: twos - ones, exits: twos & ones, resets: fours };
    let above_four = fours & (ones | twos);
    (above_four.is_empty() && maze.start.0.is_power_of_two()).then_some(maze)
}

/// Where the next line starts, if this one has only spaces from `at` on.
#[inline(always)]
fn next_line(text: &[u8], mut at: usize) -> Option<usize> {
    while *text.get(at)? == b' ' {
        at += 1;
    }
    at += usize::from(text[at] == b'\r');
    (*text.get(at)? == b'\n').then_some(at + 1)
}
