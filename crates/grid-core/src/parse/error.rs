//! Why text is not a grid.

use std::fmt;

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
    /// Blanks or commas are spread too unevenly to be separators, so they are probably cells.
    BlanksMayBeCells,
    /// Only some of the digits have separators between them, so the cells are probably numbers of
    /// several digits.
    NumbersMayBeCells,
    /// `parse` was asked for integers wider than a byte, which would hold the characters' codes.
    CellsAreIntegers,
    /// This character names no direction.
    UnknownDirection(char),
    /// This comma or semicolon has no cell before it.
    MissingCell,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.fault)
    }
}

/// Writes the cause, without the line and column.
impl fmt::Display for ParseFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the grid has no cells"),
            Self::UnknownCell(text) => write!(f, "unknown cell {text:?}"),
            Self::BlanksMayBeCells => f.write_str(
                "the blanks or commas are not spread evenly, so they may be cells here: \
                 to keep them, use `Grid::parse_verbatim`, or `parse_padded` if rows may be short",
            ),
            Self::NumbersMayBeCells => f.write_str(
                "only some digits are set apart, so these may be numbers of several digits: \
                 to read those, use `Grid::parse_words`",
            ),
            Self::CellsAreIntegers => f.write_str(
                "`parse` would give the characters' codes: for numbers, use `Grid::parse_digits` \
                 or `Grid::parse_words`",
            ),
            Self::UnknownDirection(symbol) => write!(f, "unknown direction {symbol:?}"),
            Self::MissingCell => f.write_str("a cell is missing before this separator"),
            Self::Ragged { expected, found } => {
                write!(f, "this row's length is {found}, but the first row's is {expected}")
            }
        }
    }
}

impl std::error::Error for ParseError {}
