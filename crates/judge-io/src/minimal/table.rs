//! The minimal reader's tables. The docs of the full reader describe these calls.

use super::Input;
use crate::text::{ends_line, is_gap};
use crate::{Alphabet, Error, Fault, InputError};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

impl Input<'_> {
    /// The cells of `rows` rows of `cols`.
    pub fn table(
        &mut self,
        rows: usize,
        cols: usize,
        alphabet: &Alphabet,
    ) -> Result<Vec<u8>, Error> {
        let mut cells = Vec::new();
        self.table_rows(rows, cols, alphabet, |row| cells.extend_from_slice(row))?;
        Ok(cells)
    }

    /// Gives `each_row` the rows as they come.
    pub fn table_rows(
        &mut self,
        rows: usize,
        cols: usize,
        alphabet: &Alphabet,
        mut each_row: impl FnMut(&[u8]),
    ) -> Result<(), Error> {
        let is_separator = |byte| is_gap(byte) && (byte == b' ' || !alphabet.has(byte));
        // Where the space is a cell, nothing separates cells and no line is skipped.
        let is_padded = alphabet.has(b' ');
        let rows = if cols == 0 { 0 } else { rows };
        let is_inline = rows > 0 && self.start_line(is_separator)? && rows == 1;
        let top = self.scanner.place();
        let plain = alphabet.plain();
        let mut missing = alphabet.unique.to_vec();
        let mut row = Vec::new();
        let expected = || format!("{cols} of `{}`", alphabet.symbols);
        for _ in 0..rows {
            self.begin("a row", |byte| !is_padded && is_separator(byte))?;
            row.clear();
            let next = loop {
                let used = alphabet.take_plain(&plain, self.scanner.ahead(), &mut row, cols);
                self.scanner.skip(used, used);
                let next = self.scanner.skip_while(|_| false)?.unwrap_or(b'\n');
                if row.len() == cols || ends_line(next) {
                    break next;
                } else if plain[usize::from(next)] {
                    row.push(next);
                } else if let Some(which) = missing.iter().position(|cell| cell.0 == next) {
                    row.push(missing.remove(which).0);
                } else if alphabet.has(next) {
                    return Err(self.error(Fault::Repeated, "this cell is repeated", "only one"));
                } else if is_padded || !is_separator(next) {
                    return Err(self.error(Fault::UnknownCell, "unknown cell", expected()));
                }
                self.scanner.skip(1, 1);
            };
            if row.len() < cols && !is_padded {
                return Err(self.error(Fault::ShortRow, "this row is too short", expected()));
            }
            if !(is_inline && is_separator(next) || self.end_line(is_separator)?) {
                return Err(self.error(Fault::LongRow, "this row is too long", expected()));
            }
            row.resize(cols, b' ');
            each_row(&row);
        }
        let Some((_, name)) = missing.first() else { return Ok(()) };
        Err(InputError::new(Fault::Missing, top, format!("there is no {name}"), "one").into())
    }

    /// The numbers of `rows` rows of `cols`.
    pub fn number_table<T>(
        &mut self,
        rows: usize,
        cols: usize,
        what: impl Display,
        range: RangeInclusive<T>,
    ) -> Result<Vec<T>, Error>
    where
        T: FromStr + PartialOrd + Display + Clone,
    {
        let mut numbers = Vec::new();
        if rows == 0 || cols == 0 {
            return Ok(numbers);
        }
        let is_inline = self.start_line(is_gap)?;
        let expected = format!("{cols} numbers");
        for _ in 0..rows {
            for col in 0..cols {
                // The usual case, one space and a digit, needs no search for the line's end.
                let goes_on = matches!(self.scanner.ahead(), [b' ', b'0'..=b'9', ..]);
                if col > 0 && !goes_on && self.at_line_end()? {
                    return Err(self.error(Fault::ShortRow, "this row is too short", expected));
                }
                numbers.push(self.number(&what, range.clone())?);
            }
            if !is_inline && !self.at_line_end()? {
                return Err(self.error(Fault::LongRow, "this row is too long", expected));
            }
        }
        Ok(numbers)
    }
}
