//! Grids from text or rows, with errors that have a place.

mod blanks;
mod error;
mod section;

pub use error::{ParseError, ParseFault};
pub use section::{Section, sections};

use crate::{Bounds, Grid};
use std::any::TypeId;
use std::ops::Range;
use std::str::FromStr;

impl<T> Grid<T> {
    /// Reads a grid in which each line is a row and each character a cell. `cell` converts a
    /// character, and gives `None` for one that is not allowed.
    ///
    /// Separators (white space, commas and semicolons) are skipped only if they stand between every
    /// two cells of every row, and never two commas together. Blank lines are skipped too, and so is
    /// an indentation that all rows share. The first row may have less of it, unless the lines as
    /// they stand make a rectangle. Otherwise the error names the call to use, such as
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
    pub fn parse_with(
        text: &str,
        mut cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Self, ParseError> {
        blanks::check_spacing(text)?;
        let grid = from_lines(text, |line, rows| {
            for (symbol, column) in line.chars().zip(1..) {
                match symbol {
                    '…' => (0..3).try_for_each(|_| rows.push(column, symbol, cell('.')))?,
                    _ if is_separator(symbol) => {}
                    _ => rows.push(column, symbol, cell(symbol))?,
                }
            }
            Ok(())
        })?;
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
        Self::parse_with(text, |symbol| Some(T::from(symbol.to_digit(10)? as u8)))
    }

    /// Like [`parse_with`](Self::parse_with), for maps in which a space or a comma is a cell:
    /// every character counts, and only empty lines are skipped.
    pub fn parse_verbatim(
        text: &str,
        mut cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Self, ParseError> {
        from_lines(text, |line, rows| {
            let mut symbols = line.chars().zip(1..);
            symbols.try_for_each(|(symbol, column)| rows.push(column, symbol, cell(symbol)))
        })
    }

    /// Like [`parse_verbatim`](Self::parse_verbatim), for maps that have lost their trailing
    /// spaces: short rows are filled up with `cell(' ')`. An empty line between two rows is a row of
    /// spaces.
    pub fn parse_padded(
        text: &str,
        mut cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Self, ParseError> {
        let width = lines(text).map(|line| line.chars().count()).max().unwrap_or(0);
        let filled = lines(text).zip(1..).filter(|(row, _)| !row.is_empty());
        let last_line = filled.last().map_or(0, |(_, line)| line);
        from_lines(text, |line, rows| {
            if line.is_empty() && (rows.cells.is_empty() || rows.line > last_line) {
                return Ok(());
            }
            let padded = line.chars().chain(std::iter::repeat(' ')).take(width);
            padded.zip(1..).try_for_each(|(symbol, column)| rows.push(column, symbol, cell(symbol)))
        })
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
        mut cell: impl FnMut(&str) -> Option<T>,
    ) -> Result<Self, ParseError> {
        blanks::check_commas(text)?;
        from_lines(text, |line, rows| {
            let mut column = 1;
            for word in line.split(is_separator) {
                let end = column + word.chars().count();
                if !word.is_empty() {
                    rows.push_word(column..end, word, cell(word))?;
                }
                column = end + 1;
            }
            Ok(())
        })
    }

    /// A grid of equally long `rows`. An error's line and column count rows and cells from 1.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    ) -> Result<Self, ParseError> {
        let mut grid = GridBuilder::new();
        for row in rows {
            for (cell, column) in row.into_iter().zip(1..) {
                grid.push_word(column..column + 1, "", Some(cell))?;
            }
            grid.end_row()?;
            grid.line += 1;
        }
        grid.finish()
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
        Self::parse_with(text, |symbol| T::try_from(symbol).ok())
    }
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || is_comma(symbol)
}

fn is_comma(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '，' | '；')
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let text = text.trim_start_matches('\u{feff}');
    let text = text.trim_end().strip_suffix('\x1a').unwrap_or(text);
    text.lines().flat_map(|line| line.split('\r'))
}

fn from_lines<T>(
    text: &str,
    mut read_line: impl FnMut(&str, &mut GridBuilder<T>) -> Result<(), ParseError>,
) -> Result<Grid<T>, ParseError> {
    let mut rows = GridBuilder::new();
    for line in lines(text) {
        read_line(line, &mut rows)?;
        if rows.cells_in_row > 0 {
            rows.end_row()?;
        }
        rows.line += 1;
    }
    rows.finish()
}

/// Collects cells row by row, and checks that the rows are equally long.
struct GridBuilder<T> {
    cells: Vec<T>,
    width: Option<usize>,
    line: usize,
    cells_in_row: usize,
    /// The column that an error names if this row has the wrong length: that of its first extra
    /// cell, or its end if it is too short.
    blamed_column: usize,
}

impl<T> GridBuilder<T> {
    fn new() -> Self {
        Self { cells: Vec::new(), width: None, line: 1, cells_in_row: 0, blamed_column: 1 }
    }

    fn push(&mut self, column: usize, symbol: char, cell: Option<T>) -> Result<(), ParseError> {
        self.push_word(column..column + 1, symbol, cell)
    }

    fn push_word(
        &mut self,
        columns: Range<usize>,
        text: impl ToString,
        cell: Option<T>,
    ) -> Result<(), ParseError> {
        let unknown = || self.error(columns.start, ParseFault::UnknownCell(text.to_string()));
        let cell = cell.ok_or_else(unknown)?;
        self.cells.push(cell);
        match self.width {
            Some(width) if self.cells_in_row < width => self.blamed_column = columns.end,
            Some(width) if self.cells_in_row == width => self.blamed_column = columns.start,
            _ => {}
        }
        self.cells_in_row += 1;
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), ParseError> {
        let found = self.cells_in_row;
        let expected = *self.width.get_or_insert(found);
        if found != expected {
            return Err(self.error(self.blamed_column, ParseFault::Ragged { expected, found }));
        }
        self.cells_in_row = 0;
        self.blamed_column = 1;
        Ok(())
    }

    fn finish(self) -> Result<Grid<T>, ParseError> {
        match self.width {
            Some(cols @ 1..) => {
                Ok(Grid::from_cells(Bounds::new(self.cells.len() / cols, cols), self.cells))
            }
            _ => Err(ParseError { line: 1, column: 1, fault: ParseFault::Empty }),
        }
    }

    fn error(&self, column: usize, fault: ParseFault) -> ParseError {
        ParseError { line: self.line, column, fault }
    }
}
