//! Checks that it was safe to skip the separators of a text.
//!
//! Blanks between cells are usually just spacing, and then they stand at the same places in every
//! row. Where they do not, they may be cells themselves, or the gaps between longer numbers.

use super::{ParseError, ParseFault, is_separator, lines};
use std::collections::HashMap;

/// Rows of the same class must have their separators between the same cells.
#[derive(PartialEq, Eq, Hash)]
enum RowClass {
    /// Rows of this many characters, which would line up if the separators were cells.
    Width(usize),
    /// Rows of this many characters once their indentation is removed.
    TrimmedWidth(usize),
    /// Rows with separators between only some of their cells, which must mean something.
    Grouped,
}

/// Where the separators of a row are.
struct Spacing {
    /// For each cell its column, and whether a separator comes before it. Indentation does not count.
    cells: Vec<(usize, bool)>,
    is_numeric: bool,
}

impl Spacing {
    fn of(line: &str) -> Self {
        let mut spacing = Self { cells: Vec::new(), is_numeric: true };
        let mut follows_gap = false;
        for (symbol, column) in line.chars().zip(1..) {
            if is_separator(symbol) {
                follows_gap |= !spacing.cells.is_empty() || !symbol.is_whitespace();
                continue;
            }
            spacing.cells.push((column, std::mem::take(&mut follows_gap)));
            if symbol == '…' {
                // An ellipsis stands for three dots, so two more cells follow.
                spacing.cells.extend([(column, false); 2]);
            }
            spacing.is_numeric &= symbol.is_ascii_digit() || symbol == '-';
        }
        spacing
    }

    /// Whether some cells have a separator between them and others do not.
    fn is_grouped(&self) -> bool {
        self.cells[1..].windows(2).any(|pair| pair[0].1 != pair[1].1)
    }

    /// The column of the first cell that follows a separator in one of the rows but not in the other.
    fn first_difference(&self, other: &str) -> Option<usize> {
        let mut pairs = self.cells.iter().zip(Self::of(other).cells);
        pairs.find(|(ours, theirs)| ours.1 != theirs.1).map(|(ours, _)| ours.0)
    }
}

pub(super) fn check(text: &str) -> Result<(), ParseError> {
    if !lines(text).any(|line| line.trim().contains(is_separator)) {
        return Ok(());
    }
    let rows = || lines(text).zip(1..).filter(|(line, _)| !line.chars().all(is_separator));
    let is_numeric = rows().all(|(line, _)| Spacing::of(line).is_numeric);
    let has_numbers = is_numeric && rows().any(|(line, _)| Spacing::of(line).is_grouped());
    let mut latest_of_class = HashMap::new();
    for (row, line) in rows() {
        let spacing = Spacing::of(row);
        let widths = [
            RowClass::Width(row.chars().count()),
            RowClass::TrimmedWidth(row.trim().chars().count()),
        ];
        let grouped = (has_numbers || spacing.is_grouped()).then_some(RowClass::Grouped);
        for class in widths.into_iter().chain(grouped) {
            let other = latest_of_class.insert(class, row);
            if let Some(column) = other.and_then(|other| spacing.first_difference(other)) {
                let fault = if has_numbers {
                    ParseFault::NumbersMayBeCells
                } else {
                    ParseFault::BlanksMayBeCells
                };
                return Err(ParseError { line, column, fault });
            }
        }
    }
    Ok(())
}
