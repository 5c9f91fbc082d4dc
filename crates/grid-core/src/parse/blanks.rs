//! Checks that it is safe to skip the separators (white space, commas and semicolons) in a text. It
//! is not safe if they may be cells, may separate numbers of several digits, or may mark a missing
//! cell.

use super::{ParseError, ParseFault, is_comma, is_separator, lines};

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

/// Skipping the indentation must not move any row relative to the others, so all rows must be
/// indented equally. The first row may be indented less, since in a string literal it often follows
/// the opening quote. But if all lines have the same length, their spaces are probably cells. Then
/// the first row is no exception, and a row of only blanks is an error too.
pub(super) fn check_indentation(text: &str) -> Result<(), ParseError> {
    let indentation = |row: &str| row.chars().position(|symbol| !is_separator(symbol));
    let mut rows: Vec<(&str, usize)> = lines(text)
        .zip(1..)
        .skip_while(|(row, _)| indentation(row).is_none())
        .filter(|(row, _)| !row.is_empty())
        .collect();
    while rows.last().is_some_and(|(row, _)| indentation(row).is_none()) {
        rows.pop();
    }
    let [(first, _), rest @ ..] = &rows[..] else { return Ok(()) };
    let width = first.chars().count();
    let is_rectangle = rest.iter().all(|(row, _)| row.chars().count() == width);
    let second = rest.iter().find_map(|(row, _)| indentation(row));
    let margin = if is_rectangle { indentation(first) } else { indentation(first).max(second) };
    let is_moved = |row| indentation(row).map_or(is_rectangle, |own| Some(own) != margin);
    match rest.iter().find(|(row, _)| is_moved(row)) {
        Some(&(_, line)) => {
            Err(ParseError { line, column: 1, fault: ParseFault::BlanksMayBeCells })
        }
        None => Ok(()),
    }
}

/// A comma or semicolon with no cell before it marks a missing cell. It is an error, because
/// skipping it would move the rest of the row to the left. A comma at the start of a row is allowed
/// if every row starts with one, since the columns then still line up.
pub(super) fn check_commas(text: &str) -> Result<(), ParseError> {
    if text.is_ascii() && !text.contains(',') && !text.contains(';') {
        return Ok(());
    }
    let has_cells = |row: &&str| !row.chars().all(is_separator);
    let all_start_so = lines(text).filter(has_cells).all(|row| row.trim().starts_with(is_comma));
    for (row, line) in lines(text).zip(1..) {
        let mut needs_cell = has_cells(&row) && !all_start_so;
        for (symbol, column) in row.chars().zip(1..).filter(|(symbol, _)| !symbol.is_whitespace()) {
            if needs_cell && is_comma(symbol) {
                return Err(ParseError { line, column, fault: ParseFault::MissingCell });
            }
            needs_cell = is_comma(symbol);
        }
    }
    Ok(())
}
