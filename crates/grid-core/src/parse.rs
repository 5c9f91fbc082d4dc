//! Grids from text or rows, with errors that have a place.

use crate::{Bounds, Grid};
use std::fmt;
use std::str::FromStr;

/// Why some text or rows are not a grid, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    /// The line, from 1.
    pub line: usize,
    /// The character within the line, from 1.
    pub column: usize,
    /// What is wrong there.
    pub fault: ParseFault,
}

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseFault {
    /// There is no cell at all.
    Empty,
    /// This text is not a cell.
    UnknownCell(String),
    /// A row is not as long as the first.
    Ragged {
        /// The cells in the first row.
        expected: usize,
        /// The cells in this row.
        found: usize,
    },
}

impl<T> Grid<T> {
    /// Reads a line a row and a character a cell. `cell` gives `None` for what it does not know.
    ///
    /// Blank lines and separators (any white space, commas, semicolons) are skipped, and `…` is
    /// three dots. Any line ends, a byte-order mark and a closing Ctrl-Z are accepted.
    /// `text.parse()` does the same through `TryFrom<char>`.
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
        from_lines(text, |line, rows| {
            for (symbol, column) in line.chars().zip(1..) {
                match symbol {
                    '…' => (0..3).try_for_each(|_| rows.push(column, symbol, cell('.')))?,
                    _ if is_separator(symbol) => {}
                    _ => rows.push(column, symbol, cell(symbol))?,
                }
            }
            Ok(())
        })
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
    /// spaces: short rows are filled up with `cell(' ')`.
    pub fn parse_padded(
        text: &str,
        mut cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Self, ParseError> {
        let width = lines(text).map(|line| line.chars().count()).max().unwrap_or(0);
        from_lines(text, |line, rows| {
            let padded = line.chars().chain(std::iter::repeat(' ')).take(if line.is_empty() {
                0
            } else {
                width
            });
            padded.zip(1..).try_for_each(|(symbol, column)| rows.push(column, symbol, cell(symbol)))
        })
    }

    /// Like [`parse_with`](Self::parse_with), for cells of several characters between separators.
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
        from_lines(text, |line, rows| {
            let mut column = 1;
            for word in line.split(is_separator) {
                if !word.is_empty() {
                    rows.push(column, word, cell(word))?;
                }
                column += word.chars().count() + 1;
            }
            Ok(())
        })
    }

    /// A grid of equally long `rows`. An error's line and column count rows and cells from 1.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    ) -> Result<Self, ParseError> {
        let mut grid = Rows::new();
        for row in rows {
            for (cell, column) in row.into_iter().zip(1..) {
                grid.push(column, "", Some(cell))?;
            }
            grid.end_row()?;
            grid.line += 1;
        }
        grid.finish()
    }
}

/// [`Grid::parse_with`] for cells that convert from `char`, as `char` and `u8` do.
impl<T: TryFrom<char>> FromStr for Grid<T> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse_with(text, |symbol| T::try_from(symbol).ok())
    }
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '，' | '；')
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let text = text.trim_start_matches('\u{feff}');
    let text = text.trim_end().strip_suffix('\x1a').unwrap_or(text);
    text.lines().flat_map(|line| line.split('\r'))
}

fn from_lines<T>(
    text: &str,
    mut read_line: impl FnMut(&str, &mut Rows<T>) -> Result<(), ParseError>,
) -> Result<Grid<T>, ParseError> {
    let mut rows = Rows::new();
    for line in lines(text) {
        read_line(line, &mut rows)?;
        if rows.in_row > 0 {
            rows.end_row()?;
        }
        rows.line += 1;
    }
    rows.finish()
}

/// A grid in the making.
struct Rows<T> {
    cells: Vec<T>,
    width: Option<usize>,
    line: usize,
    in_row: usize,
    /// Where this row is to blame if it is ragged: its first spare cell, or else its end.
    blamed_column: usize,
}

impl<T> Rows<T> {
    fn new() -> Self {
        Self { cells: Vec::new(), width: None, line: 1, in_row: 0, blamed_column: 1 }
    }

    fn push(
        &mut self,
        column: usize,
        text: impl ToString,
        cell: Option<T>,
    ) -> Result<(), ParseError> {
        let unknown = || self.error(column, ParseFault::UnknownCell(text.to_string()));
        let cell = cell.ok_or_else(unknown)?;
        self.cells.push(cell);
        match self.width {
            Some(width) if self.in_row < width => self.blamed_column = column + 1,
            Some(width) if self.in_row == width => self.blamed_column = column,
            _ => {}
        }
        self.in_row += 1;
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), ParseError> {
        let (expected, found) = (*self.width.get_or_insert(self.in_row), self.in_row);
        if found != expected {
            return Err(self.error(self.blamed_column, ParseFault::Ragged { expected, found }));
        }
        (self.in_row, self.blamed_column) = (0, 1);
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

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: ", self.line, self.column)?;
        match &self.fault {
            ParseFault::Empty => f.write_str("the grid has no cells"),
            ParseFault::UnknownCell(text) => write!(f, "unknown cell {text:?}"),
            ParseFault::Ragged { expected, found } => {
                write!(f, "this row's length is {found}, but the first row's is {expected}")
            }
        }
    }
}

impl std::error::Error for ParseError {}
