//! Which characters are cells.

/// In `classes`: a byte that needs the careful path, and one that only separates cells.
pub(crate) const CAREFUL: u8 = 0;
pub(crate) const SEPARATOR: u8 = 1;

/// How many cells are checked at once.
pub(crate) const BLOCK: usize = 32;

/// The cells that a table may hold. A letter also stands for its other case, unless that is a cell
/// of its own.
///
/// ```
/// use judge_io::Alphabet;
/// const MAZE: Alphabet = Alphabet::new("#.ST").exactly_one(&[(b'S', "start"), (b'T', "target")]);
/// ```
#[derive(Clone, Debug)]
pub struct Alphabet {
    pub(crate) symbols: &'static str,
    pub(crate) unique: &'static [(u8, &'static str)],
    pub(crate) spaced: bool,
    /// For each byte the cell that it is, or `CAREFUL`, or `SEPARATOR`.
    pub(crate) classes: [u8; 256],
}

impl Alphabet {
    /// The cells `symbols`. Panics unless they are visible ASCII other than `,` and `;`.
    pub const fn new(symbols: &'static str) -> Self {
        let mut classes = [CAREFUL; 256];
        let mut rest = symbols.as_bytes();
        while let [symbol, later @ ..] = rest {
            let separates = matches!(*symbol, b',' | b';');
            assert!(symbol.is_ascii_graphic() && !separates, "a cell cannot be a separator");
            (classes[*symbol as usize], rest) = (*symbol, later);
        }
        (classes[b' ' as usize], classes[b'\t' as usize]) = (SEPARATOR, SEPARATOR);
        (classes[b',' as usize], classes[b';' as usize]) = (SEPARATOR, SEPARATOR);
        Self { symbols, unique: &[], spaced: false, classes }
    }

    /// Says that the judge puts a space between cells. Only a strict reader insists on it.
    #[must_use]
    pub const fn spaced(self) -> Self {
        Self { spaced: true, ..self }
    }

    /// Lists the cells that each table must hold exactly once, with their names for errors.
    #[must_use]
    pub const fn exactly_one(mut self, unique: &'static [(u8, &'static str)]) -> Self {
        let mut rest = unique;
        while let [(symbol, _), later @ ..] = rest {
            (self.classes[*symbol as usize], rest) = (CAREFUL, later);
        }
        Self { unique, ..self }
    }

    /// Whether all of `block` are cells that may occur often. The compiler does this in vectors.
    #[inline]
    pub(crate) fn are_plain(&self, block: &[u8; BLOCK]) -> bool {
        let mut least_difference = [u8::MAX; BLOCK];
        for symbol in
            self.symbols.bytes().filter(|&symbol| self.classes[usize::from(symbol)] != CAREFUL)
        {
            for (least, cell) in least_difference.iter_mut().zip(block) {
                *least = (*least).min(cell ^ symbol);
            }
        }
        least_difference == [0; BLOCK]
    }

    /// The cell that `symbol` stands for, and how many of it.
    pub(crate) fn resolve(&self, symbol: char, strict: bool) -> Option<(u8, usize)> {
        let known = |symbol: &char| self.symbols.contains(*symbol);
        let (symbol, count) = match symbol {
            _ if strict || known(&symbol) => (symbol, 1),
            '…' => ('.', 3),
            _ if symbol.is_ascii_lowercase() => (symbol.to_ascii_uppercase(), 1),
            _ => (symbol.to_ascii_lowercase(), 1),
        };
        known(&symbol).then_some((symbol as u8, count))
    }
}
