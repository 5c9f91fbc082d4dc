//! Making a grid from text or from rows, with errors that give the line and column.

mod blanks;
mod error;
mod rows;
mod section;

pub use error::{ParseError, ParseFault};
pub use section::{Section, sections};

use crate::Grid;
use rows::{
    characters, from_lines, from_plain_bytes, has_only, is_visible_cell, with_width, words,
};
use std::any::TypeId;
use std::str::FromStr;

impl<T> Grid<T> {
    /// Reads a grid in which each line is a row and each character a cell. `cell` converts a
    /// character, and gives `None` for one that is not allowed.
    ///
    /// Separators (white space, commas and semicolons) are skipped only if they stand between every
    /// two cells of every row. Two commas with no cell between them are an error. Blank lines are
    /// skipped, and so is indentation that all rows share. The first row may be indented less than
    /// the others, as in the example, unless all lines have the same length. Text that breaks these
    /// rules gives an error that names the function to use instead, such as
    /// [`parse_verbatim`](Self::parse_verbatim) or [`parse_words`](Self::parse_words).
    ///
    /// `…` counts as three dots. Any kind of line end, a byte-order mark and a closing Ctrl-Z are
    /// accepted.
    ///
    /// ```
    /// use grid_core::Grid;
    /// let heights = Grid::parse_with("1 2 3
    ///                                 4 5 6", |symbol| symbol.to_digit(10))?;
    /// assert_eq!(heights.row(1), [4, 5, 6]);
    ///
    /// let error = Grid::parse_with("12\n3x", |symbol| symbol.to_digit(10)).unwrap_err();
    /// assert_eq!(error.to_string(), "line 2, column 2: unknown cell \"x\"");
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    pub fn parse_with(text: &str, cell: impl FnMut(char) -> Option<T>) -> Result<Self, ParseError> {
        // Most maps have no separators at all, and then there is nothing to skip or to check.
        if has_only(text, is_visible_cell) {
            return Self::parse_verbatim(text, cell);
        }
        blanks::check_spacing(text)?;
        let symbols = |row| {
            characters(row).filter(|&(_, symbol)| !is_separator(symbol)).flat_map(|piece| {
                let (bytes, symbol) = piece;
                let (symbol, copies) = if symbol == '…' { ('.', 3) } else { (symbol, 1) };
                std::iter::repeat((bytes, symbol)).take(copies)
            })
        };
        let grid = from_lines(lines(text), text.len(), symbols, cell)?;
        blanks::check_indentation(text)?;
        blanks::check_commas(text)?;
        Ok(grid)
    }

    /// Like [`parse_with`](Self::parse_with), where each cell is a digit and becomes its value.
    ///
    /// ```
    /// use grid_core::Grid;
    /// let heights: Grid<u8> = Grid::parse_digits("907")?;
    /// assert_eq!(heights.row(0), [9, 0, 7]);
    /// assert_eq!("907".parse::<Grid<u8>>()?.row(0), b"907");
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    pub fn parse_digits(text: &str) -> Result<Self, ParseError>
    where
        T: From<u8>,
    {
        match from_plain_bytes(text, |byte| byte.is_ascii_digit(), |byte| T::from(byte - b'0')) {
            Some(grid) => Ok(grid),
            None => Self::parse_with(text, |symbol| Some(T::from(symbol.to_digit(10)? as u8))),
        }
    }

    /// Like [`parse_with`](Self::parse_with), for maps in which a space or a comma is a cell:
    /// every character counts, and only empty lines are skipped.
    pub fn parse_verbatim(
        text: &str,
        cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Self, ParseError> {
        from_lines(lines(text), text.len(), characters, cell)
    }

    /// Like [`parse_verbatim`](Self::parse_verbatim), for maps that have lost their trailing
    /// spaces: short rows are filled up with `cell(' ')`. An empty line between two rows is a row of
    /// spaces.
    pub fn parse_padded(
        text: &str,
        cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Self, ParseError> {
        let width = lines(text).map(|line| line.chars().count()).max().unwrap_or(0);
        let mut rows: Vec<String> = lines(text).map(String::from).collect();
        let first = rows.iter().position(|row| !row.is_empty()).unwrap_or(0);
        let end = rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
        for row in &mut rows[first..end] {
            *row += &" ".repeat(width - row.chars().count());
        }
        let text_length = rows[first..end].iter().map(|row| row.len() + 1).sum();
        from_lines(rows.iter().map(String::as_str), text_length, characters, cell)
    }

    /// Like [`parse_with`](Self::parse_with), for cells of several characters between separators.
    /// Rows may be indented in any way, and may end in a comma. Two commas with no word between them
    /// are an error, and so is a comma at the start of only some rows.
    ///
    /// ```
    /// use grid_core::Grid;
    /// let tolls = Grid::parse_words("10, -2
    ///                                 7, 300", |word| word.parse::<i32>().ok())?;
    /// assert_eq!(tolls.row(1), [7, 300]);
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    pub fn parse_words(
        text: &str,
        cell: impl FnMut(&str) -> Option<T>,
    ) -> Result<Self, ParseError> {
        blanks::check_commas(text)?;
        from_lines(lines(text), text.len(), words, cell)
    }

    /// A grid of equally long `rows`. An error's line and column count rows and cells from 1.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    ) -> Result<Self, ParseError> {
        let (mut cells, mut width) = (Vec::new(), None);
        for (row, line) in rows.into_iter().zip(1..) {
            let start = cells.len();
            cells.extend(row);
            let found = cells.len() - start;
            let expected = *width.get_or_insert(found);
            if found != expected {
                let (column, fault) =
                    (found.min(expected) + 1, ParseFault::Ragged { expected, found });
                return Err(ParseError { line, column, fault });
            }
        }
        with_width(cells, width)
    }
}

/// [`Grid::parse_with`] for cells that convert from `char`. A `Grid<u8>` gets the bytes of the text,
/// such as `b'7'`. A wider integer is refused, since it would get the character's code and not the
/// digit's value, which [`Grid::parse_digits`] gives.
impl<T: TryFrom<char> + 'static> FromStr for Grid<T> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let integers = [
            TypeId::of::<u16>(),
            TypeId::of::<u32>(),
            TypeId::of::<u64>(),
            TypeId::of::<u128>(),
            TypeId::of::<usize>(),
        ];
        if integers.contains(&TypeId::of::<T>()) {
            return Err(ParseError { line: 1, column: 1, fault: ParseFault::CellsAreIntegers });
        }
        let cell = |symbol: char| T::try_from(symbol).ok();
        let is_cell = |byte: u8| is_visible_cell(byte) && cell(byte.into()).is_some();
        match from_plain_bytes(text, is_cell, |byte| cell(byte.into()).expect("it is a cell")) {
            Some(grid) => Ok(grid),
            None => Self::parse_with(text, cell),
        }
    }
}

#[inline]
fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || is_comma(symbol)
}

#[inline]
fn is_comma(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '，' | '；')
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let text = text.trim_start_matches('\u{feff}');
    let text = text.trim_end().strip_suffix('\x1a').unwrap_or(text);
    text.lines().flat_map(|line| line.split('\r'))
}
