//! Splitting text into the parts that blank lines separate, in linear time.

use super::rows::offset_in;
use super::{ParseError, ParseFault, is_separator, lines};
use crate::Offset;

/// One of the [`sections`] of a text. Its errors count lines from the top of the whole text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Section<'a> {
    /// The section's lines, without the last line end.
    pub text: &'a str,
    /// The number of its first line in the whole text, counted from 1.
    pub line: usize,
}

/// Splits `text` at its blank lines, for an input such as several maps, or a map and then moves.
///
/// ```
/// use grid_core::{Grid, Offset, sections};
/// let [map, moves, heights] = sections("S.\n..\n\n>v\n<\n\n12\n3x")[..] else { panic!() };
/// let map: Grid<char> = map.read(str::parse)?;
/// assert_eq!(moves.directions()?, [Offset::RIGHT, Offset::DOWN, Offset::LEFT]);
/// assert_eq!(heights.read(Grid::<u8>::parse_digits).unwrap_err().line, 8);
/// # Ok::<(), grid_core::ParseError>(())
/// ```
pub fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    let mut follows_blank = true;
    for (row, line) in lines(text).zip(1..) {
        let is_blank = row.trim().is_empty();
        match sections.last_mut() {
            _ if is_blank => {}
            Some(open) if !follows_blank => {
                open.text = &text[offset_in(text, open.text)..offset_in(text, row) + row.len()]
            }
            _ => sections.push(Section { text: row, line }),
        }
        follows_blank = is_blank;
    }
    sections
}

impl Section<'_> {
    /// Reads the section with `parse`, which may be `str::parse` or a call such as
    /// [`Grid::parse_digits`](crate::Grid::parse_digits).
    pub fn read<T>(
        self,
        parse: impl FnOnce(&str) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        parse(self.text).map_err(|error| ParseError { line: error.line + self.line - 1, ..error })
    }

    /// The directions that its characters name, as [`Offset::from_char`] reads them. Separators and
    /// line ends are skipped.
    pub fn directions(self) -> Result<Vec<Offset>, ParseError> {
        let mut directions = Vec::new();
        for (row, line) in lines(self.text).zip(self.line..) {
            for (symbol, column) in
                row.chars().zip(1..).filter(|&(symbol, _)| !is_separator(symbol))
            {
                let fault = ParseFault::UnknownDirection(symbol);
                directions.push(Offset::from_char(symbol).ok_or(ParseError {
                    line,
                    column,
                    fault,
                })?);
            }
        }
        Ok(directions)
    }
}
