//! Which characters are cells.

use crate::scanner::bytes::is_blank;
use std::array::from_fn;

/// How many cells are checked at once.
const BLOCK: usize = 32;

/// The cells that a table may hold. A letter is also accepted in the other case, unless the
/// alphabet lists both cases.
///
/// A character in the alphabet is always read as a cell, and never skipped as a separator. If the
/// alphabet includes the space, every line is a row, even an empty one, and a short row is padded
/// with spaces.
///
/// ```
/// use judge_io::{Alphabet, Input};
/// const MAZE: Alphabet = Alphabet::new("# S").exactly_one(&[(b'S', "start")]);
/// assert_eq!(Input::new(" S#\n\n#\n".as_bytes()).table(3, 3, &MAZE)?, b" S#   #  ");
/// # Ok::<(), judge_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Alphabet {
    pub(crate) symbols: &'static str,
    pub(crate) unique: &'static [(u8, &'static str)],
    pub(crate) is_spaced: bool,
    pub(crate) is_inline: bool,
    pub(crate) has_trailing_space: bool,
}

impl Alphabet {
    /// An alphabet in which each character of `symbols` is a cell.
    ///
    /// # Panics
    /// Unless they are visible ASCII or the space.
    pub const fn new(symbols: &'static str) -> Self {
        assert!(are_visible(symbols.as_bytes()), "a cell is visible ASCII or a space");
        Self { symbols, unique: &[], is_spaced: false, is_inline: false, has_trailing_space: false }
    }

    /// Says that the judge puts a space between cells. Only a strict reader insists on it.
    #[must_use]
    pub const fn spaced(self) -> Self {
        Self { is_spaced: true, ..self }
    }

    /// Says that the judge may put one space at the end of a row, so that a strict reader accepts it.
    #[must_use]
    pub const fn trailing_space(self) -> Self {
        Self { has_trailing_space: true, ..self }
    }

    /// Says that the judge puts a table of one row after its header, on the same line, as in
    /// `3 #.#`. Only a strict reader insists on it.
    #[must_use]
    pub const fn inline(self) -> Self {
        Self { is_inline: true, ..self }
    }

    /// Lists the cells that each table must hold exactly once, with their names for errors.
    #[must_use]
    pub const fn exactly_one(self, unique: &'static [(u8, &'static str)]) -> Self {
        Self { unique, ..self }
    }

    /// For each byte, whether it is a plain cell: one that a table may hold any number of times.
    pub(crate) fn plain(&self) -> [bool; 256] {
        let mut plain = [false; 256];
        for cell in self.symbols.bytes() {
            plain[cell as usize] = self.unique.iter().all(|one| one.0 != cell);
        }
        plain
    }

    pub(crate) fn has(&self, byte: u8) -> bool {
        self.symbols.bytes().any(|cell| cell == byte)
    }

    /// The fast path for reading a row. It copies [`plain`](Self::plain) cells from `text` to
    /// `row`, skipping the separators between them, until `row` has the length `end` or some other
    /// byte comes. Returns the number of bytes of `text` that it used.
    pub(crate) fn take_plain(
        &self,
        plain: &[bool; 256],
        text: &[u8],
        row: &mut Vec<u8>,
        end: usize,
    ) -> usize {
        let is_skipped = |byte| is_blank(byte) && !self.has(b' ') && !self.has(byte);
        let is_spaced = text.get(1) == Some(&b' ') && is_skipped(b' ');
        let mut used = 0;
        // Whole blocks come first, since the compiler checks those with vector instructions. The
        // row's last cell is never in a block, so that the blank after it is not consumed.
        for text in text.chunks_exact(if is_spaced { 2 * BLOCK } else { BLOCK }) {
            let block = text.try_into().unwrap_or_else(|_| without_spaces(text));
            if row.len() + BLOCK >= end || !self.is_all_plain(plain, &block) {
                break;
            }
            row.extend(block);
            used += text.len();
        }
        for &byte in &text[used..] {
            if row.len() == end {
                break;
            } else if plain[usize::from(byte)] {
                row.push(byte);
            } else if !is_skipped(byte) {
                break;
            }
            used += 1;
        }
        used
    }

    #[inline]
    fn is_all_plain(&self, plain: &[bool; 256], block: &[u8; BLOCK]) -> bool {
        // A byte's entry becomes 0 once it has equalled some cell.
        let mut differences = [255; BLOCK];
        for cell in self.symbols.bytes().filter(|&cell| plain[usize::from(cell)]) {
            differences = from_fn(|at| differences[at].min(block[at] ^ cell));
        }
        differences == [0; BLOCK]
    }
}

/// Every second byte of `text`. A byte that is not followed by a space becomes 255, which is never
/// a cell.
#[inline]
fn without_spaces(text: &[u8]) -> [u8; BLOCK] {
    from_fn(|at| u16::from_le_bytes([text[2 * at], text[2 * at + 1] ^ b' ']).min(255) as u8)
}

const fn are_visible(mut symbols: &[u8]) -> bool {
    while let [b' '..=b'~', rest @ ..] = symbols {
        symbols = rest;
    }
    symbols.is_empty()
}
