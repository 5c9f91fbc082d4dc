//! The fast path of reading: a maze within 8×8, written as the judge writes it, is checked and
//! packed a row at a time with no loop over cells. Anything else is left to the careful reader.

use crate::digits::{WALLS, bit_planes};
use crate::one_word::OneWordMaze;
use grid_core::{Bitboard, Bounds};

/// A maze, and how much of the text it took.
pub(crate) struct Found {
    pub maze: OneWordMaze,
    pub bytes: usize,
    pub lines: usize,
}

#[inline]
pub(crate) fn recognise(text: &[u8]) -> Option<Found> {
    let (mut at, mut lines) = (0, 1);
    while !text.get(at)?.is_ascii_digit() {
        (at, lines) = (line_after(text, at)?, lines + 1);
    }
    let &[rows @ b'1'..=b'8', b' ', cols @ b'1'..=b'8'] = text.get(at..at + 3)? else {
        return None;
    };
    let (rows, cols) = (usize::from(rows - b'0'), usize::from(cols - b'0'));
    at = line_after(text, at + 3)?;

    let width = 2 * cols - 1;
    let mut texts = [WALLS; Bitboard::SIDE];
    for row in &mut texts[..rows] {
        let line: &[u8; 17] = text.get(at..at + 17)?.try_into().ok()?;
        *row = line[..16].try_into().ok()?;
        at = if line[width] == b'\n' { at + width + 1 } else { line_after(text, at + width)? };
    }

    let [ones, twos, resets] = bit_planes(texts, cols)?;
    let (open, start, exits) = (ones | twos | resets, twos - ones, twos & ones);
    let is_valid = (resets & (ones | twos)).is_empty() && start.0.is_power_of_two();
    let maze = OneWordMaze { bounds: Bounds::new(rows, cols), open, start, exits, resets };
    is_valid.then_some(Found { maze, bytes: at, lines: lines + rows })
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
