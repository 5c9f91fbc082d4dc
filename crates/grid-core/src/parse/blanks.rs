//! Whether skipping the separators of a text is a safe reading of it.

use super::{ParseError, ParseFault, is_separator, lines};
use std::collections::HashMap;

/// Rows that share one of these must have their separators between the same cells.
#[derive(PartialEq, Eq, Hash)]
enum Likeness {
    /// They would line up if separators were cells.
    Width(usize),
    /// They would once their indentation is gone.
    TrimmedWidth(usize),
    /// They are neither packed nor spaced, so their separators mean something.
    Grouped,
}

/// How a row is laid out.
struct Layout {
    /// For each cell its column, and whether a separator comes before it. Indentation is none.
    cells: Vec<(usize, bool)>,
    is_numeric: bool,
}

impl Layout {
    fn of(line: &str) -> Self {
        let mut layout = Self { cells: Vec::new(), is_numeric: true };
        let mut follows_gap = false;
        for (symbol, column) in line.chars().zip(1..) {
            if is_separator(symbol) {
                follows_gap |= !layout.cells.is_empty() || !symbol.is_whitespace();
                continue;
            }
            layout.cells.push((column, std::mem::take(&mut follows_gap)));
            layout.cells.extend([(column, false); 2].into_iter().filter(|_| symbol == '…'));
            layout.is_numeric &= symbol.is_ascii_digit() || symbol == '-';
        }
        layout
    }

    fn is_grouped(&self) -> bool {
        self.cells[1..].windows(2).any(|pair| pair[0].1 != pair[1].1)
    }

    /// The column of the first cell that is set off in only one of the rows.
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
    let is_numeric = rows().all(|(line, _)| Layout::of(line).is_numeric);
    let has_numbers = is_numeric && rows().any(|(line, _)| Layout::of(line).is_grouped());
    let mut latest_like = HashMap::new();
    for (row, line) in rows() {
        let layout = Layout::of(row);
        let widths = [
            Likeness::Width(row.chars().count()),
            Likeness::TrimmedWidth(row.trim().chars().count()),
        ];
        let grouped = (has_numbers || layout.is_grouped()).then_some(Likeness::Grouped);
        for likeness in widths.into_iter().chain(grouped) {
            let other = latest_like.insert(likeness, row);
            if let Some(column) = other.and_then(|other| layout.first_difference(other)) {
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
