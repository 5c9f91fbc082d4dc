//! Checks that it is safe to skip the separators of a text, which might instead be cells, or the gaps
//! between longer numbers.

use super::{ParseError, ParseFault, is_separator, lines};

/// Separators must stand between every two cells of every row, or between none.
pub(super) fn check_spacing(text: &str) -> Result<(), ParseError> {
    let mut is_spaced = None;
    for (row, line) in lines(text).zip(1..) {
        let mut last_column = None;
        for (symbol, column) in row.chars().zip(1..).filter(|&(symbol, _)| !is_separator(symbol)) {
            let mut differs = |has_gap| *is_spaced.get_or_insert(has_gap) != has_gap;
            let blamed = match last_column.replace(column) {
                Some(last) if differs(column > last + 1) => last + 1,
                // An ellipsis stands for three cells with nothing between them.
                _ if symbol == '…' && differs(false) => column,
                _ => continue,
            };
            return Err(ParseError { line, column: blamed, fault: uneven_spacing(text) });
        }
    }
    Ok(())
}

fn uneven_spacing(text: &str) -> ParseFault {
    let mut words = lines(text).flat_map(|line| line.split(is_separator));
    if words.all(|word| word.is_empty() || word.parse::<f64>().is_ok()) {
        ParseFault::NumbersMayBeCells
    } else {
        ParseFault::BlanksMayBeCells
    }
}

/// If the lines make a rectangle as they stand, skipping their indentation and the blank ones must not
/// move any row relative to the others.
pub(super) fn check_indentation(text: &str) -> Result<(), ParseError> {
    let indentation = |row: &str| row.chars().position(|symbol| !is_separator(symbol));
    let mut rows: Vec<(&str, usize)> = lines(text)
        .zip(1..)
        .skip_while(|(row, _)| indentation(row).is_none())
        .filter(|(row, _)| !row.is_empty())
        .collect();
    rows.truncate(
        rows.iter().rposition(|(row, _)| indentation(row).is_some()).map_or(0, |at| at + 1),
    );
    let Some(&(first, _)) = rows.first() else { return Ok(()) };
    let (width, margin) = (first.chars().count(), indentation(first));
    match rows.iter().find(|(row, _)| indentation(row) != margin) {
        Some(&(_, line)) if rows.iter().all(|(row, _)| row.chars().count() == width) => {
            Err(ParseError { line, column: 1, fault: ParseFault::BlanksMayBeCells })
        }
        _ => Ok(()),
    }
}
