//! The core's tables. The layer's `Input` has the docs of each public call.

use super::Input;
use crate::text::{ends_line, is_gap};
use crate::{Alphabet, Error, Fault};
use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

impl Input<'_> {
    /// The cells of `rows` rows of `cols`.
    pub fn table(&mut self, rows: usize, cols: usize, cells: &Alphabet) -> Result<Vec<u8>, Error> {
        self.rows(rows, cols, cells, |_, _| {})
    }

    /// Gives `each_row` the rows as they come. This is the call for huge tables, so only this one
    /// brings the vector code into a bundle.
    pub fn table_rows(
        &mut self,
        rows: usize,
        cols: usize,
        cells: &Alphabet,
        mut each_row: impl FnMut(&[u8]),
    ) -> Result<(), Error> {
        let plain = cells.plain();
        self.rows(rows, cols, cells, |input, row| {
            if row.len() == cols {
                each_row(row);
                return row.clear();
            }
            loop {
                let used = cells.take_plain(&plain, input.ahead(), row, cols);
                input.skip(used, used);
                // A failed read is reported by the next one.
                if row.len() == cols || input.at < input.end || !input.fill().unwrap_or(false) {
                    break;
                }
            }
        })?;
        Ok(())
    }

    /// Reads a table. `help` is called before each row, and may take its first cells, and after
    /// it, and may then empty the table.
    fn rows(
        &mut self,
        rows: usize,
        cols: usize,
        cells: &Alphabet,
        mut help: impl FnMut(&mut Self, &mut Vec<u8>),
    ) -> Result<Vec<u8>, Error> {
        let gap = |byte| is_gap(byte) && (byte == b' ' || !cells.has(byte));
        let is_padded = cells.has(b' ');
        let rows = if cols == 0 { 0 } else { rows };
        let is_inline = rows > 0 && self.start_line(gap)? && rows == 1;
        let top = self.place;
        let plain = cells.plain();
        let mut missing = cells.unique.to_vec();
        let mut table = Vec::new();
        for _ in 0..rows {
            self.begin("a row", |byte| !is_padded && gap(byte))?;
            let end = table.len() + cols;
            help(self, &mut table);
            let next = self.skip_while(|byte| {
                if table.len() == end {
                    return false;
                } else if plain[byte as usize] {
                    table.push(byte);
                } else if let Some(which) = missing.iter().position(|cell| cell.0 == byte) {
                    table.push(missing.remove(which).0);
                } else {
                    return !is_padded && !ends_line(byte) && gap(byte);
                }
                true
            })?;
            let next = next.unwrap_or(b'\n');
            if is_padded && ends_line(next) {
                table.resize(end, b' ');
            }
            let fault = match table.len() < end {
                true if ends_line(next) => Fault::ShortRow,
                true if cells.has(next) => Fault::Repeated,
                true => Fault::UnknownCell,
                _ if is_inline && gap(next) || self.end_line(gap)? => {
                    help(self, &mut table);
                    continue;
                }
                _ => Fault::LongRow,
            };
            return Err(self.place.expected(fault, format!("{cols} of `{}`", cells.symbols)));
        }
        missing.first().map_or(Ok(table), |cell| Err(top.expected(Fault::Missing, cell.1)))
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
        let is_inline = rows > 0 && cols > 0 && self.start_line(is_gap)?;
        for _ in (0..rows).take_while(|_| cols > 0) {
            for col in 0..cols {
                if self.ahead().starts_with(b" ") {
                    if let Some(number) = self.short_number(&range) {
                        numbers.push(number);
                        continue;
                    }
                }
                if col > 0 && self.at_line_end()? {
                    return Err(self.place.expected(Fault::ShortRow, format!("{cols} numbers")));
                }
                numbers.push(self.number(&what, range.clone())?);
            }
            if !is_inline && !self.at_line_end()? {
                return Err(self.place.expected(Fault::LongRow, format!("{cols} numbers")));
            }
        }
        Ok(numbers)
    }
}
