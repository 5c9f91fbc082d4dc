//! Which characters are cells.

use crate::text::is_blank;
use std::array::from_fn;

/// How many cells are checked at once.
const BLOCK: usize = 32;

/// The cells that a table may hold. A letter also stands for its other case, unless that is a cell
/// of its own.
///
/// A character that is named here is a cell, never a separator. If the space is one, each line is
/// a row, even an empty one, and a short row is filled up with spaces.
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
    #[cfg(not(lean_reader))]
    pub(crate) format: Format,
}

/// How the judge lays a table out.
#[cfg(not(lean_reader))]
#[derive(Clone, Copy, Debug)]
pub(crate) struct Format {
    pub spaced: bool,
    pub inline: bool,
}

impl Alphabet {
    /// The cells `symbols`. Panics unless they are visible ASCII or the space.
    pub const fn new(symbols: &'static str) -> Self {
        #[cfg(not(lean_reader))]
        assert!(are_visible(symbols.as_bytes()), "a cell is visible ASCII or a space");
        Self {
            symbols,
            unique: &[],
            #[cfg(not(lean_reader))]
            format: Format { spaced: false, inline: false },
        }
    }

    /// Says that the judge puts a space between cells. Only a strict reader insists on it.
    #[must_use]
    pub const fn spaced(self) -> Self {
        Self {
            #[cfg(not(lean_reader))]
            format: Format { spaced: true, ..self.format },
            ..self
        }
    }

    /// Says that the judge puts a table of one row after its header, on the same line, as in
    /// `3 #.#`. Only a strict reader insists on it.
    #[must_use]
    pub const fn inline(self) -> Self {
        Self {
            #[cfg(not(lean_reader))]
            format: Format { inline: true, ..self.format },
            ..self
        }
    }

    /// Lists the cells that each table must hold exactly once, with their names for errors.
    #[must_use]
    pub const fn exactly_one(self, unique: &'static [(u8, &'static str)]) -> Self {
        Self { unique, ..self }
    }

    /// For each byte, whether it is a cell that may occur often.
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

    /// The fast path. Moves [`plain`](Self::plain) cells from `text` to `row` until that is `end`
    /// long, passes over the blanks between them, and says how many bytes that took.
    ///
    /// It starts with whole blocks that have a cell in each byte, or a space after each cell, which
    /// the compiler checks in vectors. The last cell is left out, so the blank after it stays.
    pub(crate) fn take_plain(
        &self,
        plain: &[bool; 256],
        text: &[u8],
        row: &mut Vec<u8>,
        end: usize,
    ) -> usize {
        let skips = |byte| is_blank(byte) && !self.has(b' ') && !self.has(byte);
        let step = if text.get(1) == Some(&b' ') && skips(b' ') { 2 } else { 1 };
        let mut used = 0;
        for text in text.chunks_exact(BLOCK * step) {
            let pair = |at| u16::from_le_bytes([text[2 * at], text[2 * at + 1] ^ b' ']);
            let block: [u8; BLOCK] =
                text.try_into().unwrap_or_else(|_| from_fn(|at| pair(at).min(255) as u8));
            let mut misses = [255; BLOCK];
            for cell in self.symbols.bytes().filter(|&cell| plain[cell as usize]) {
                misses = from_fn(|at| misses[at].min(block[at] ^ cell));
            }
            if misses != [0; BLOCK] || row.len() + BLOCK >= end {
                break;
            }
            row.extend(block);
            used += text.len();
        }
        for &byte in &text[used..] {
            match plain[byte as usize] {
                true if row.len() < end => row.push(byte),
                false if row.len() < end && skips(byte) => {}
                _ => break,
            }
            used += 1;
        }
        used
    }
}

#[cfg(not(lean_reader))]
const fn are_visible(mut symbols: &[u8]) -> bool {
    while let [b' '..=b'~', rest @ ..] = symbols {
        symbols = rest;
    }
    symbols.is_empty()
}
