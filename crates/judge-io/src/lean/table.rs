//! The core's tables. The layer's `Input` has the docs of each public call.

use super::Input;
use crate::text::{ends_line, is_gap, is_space};
use crate::{Alphabet, Error, Fault};
use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

impl Input<'_> {
    /// The cells of `rows` rows of `cols`.
    pub fn table(&mut self, rows: usize, cols: usize, cells: &Alphabet) -> Result<Vec<u8>, Error> {
        let mut table = Vec::new();
        self.table_rows(rows, cols, cells, |row| table.extend(row))?;
        Ok(table)
    }

    /// Gives `each_row` the rows as they come.
    pub fn table_rows(
        &mut self,
        rows: usize,
        cols: usize,
        cells: &Alphabet,
        mut each_row: impl FnMut(&[u8]),
    ) -> Result<(), Error> {
        let gap = |byte| is_space(byte) || is_gap(byte) && !cells.has(byte);
        let is_inline = rows * cols > 0 && self.start_line(gap)? && rows == 1;
        let is_padded = cells.has(b' ');
        let top = self.place;
        let mut missing = cells.unique().to_vec();
        let mut row = Vec::new();
        for _ in (0..rows).take_while(|_| cols > 0) {
            self.begin("another row", |byte| !is_padded && gap(byte))?;
            while row.len() < cols {
                let next = self.skip_while(|_| false)?.unwrap_or(b'\n');
                let used = cells.take_plain(self.ahead(), &mut row, cols);
                if used > 0 {
                    self.skip(used, used);
                } else if ends_line(next) && is_padded {
                    row.resize(cols, b' ');
                } else if let Some(which) = missing.iter().position(|cell| cell.0 == next) {
                    row.push(missing.remove(which).0);
                    self.skip(1, 1);
                } else {
                    let (fault, found) = match next {
                        _ if ends_line(next) => (Fault::ShortRow, "this row is too short"),
                        _ if cells.has(next) => (Fault::Repeated, "this cell is repeated"),
                        _ => (Fault::UnknownCell, "unknown cell"),
                    };
                    return Err(self.place.error(
                        fault,
                        found,
                        format!("{cols} of `{}`", cells.symbols()),
                    ));
                }
            }
            let ends = if is_inline {
                self.skip_while(|_| false)?.map_or(true, gap)
            } else {
                self.end_line(gap)?
            };
            if !ends {
                return Err(self.place.error(Fault::LongRow, "this row is too long", cols));
            }
            each_row(&row);
            row.clear();
        }
        match missing.first() {
            Some((_, name)) => Err(top.error(Fault::Missing, format!("there is no {name}"), 1)),
            None => Ok(()),
        }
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
                if col > 0 && self.at_line_end()? {
                    return Err(self.place.error(Fault::ShortRow, "this row is too short", cols));
                }
                numbers.push(self.number(&what, range.clone())?);
            }
            if !is_inline && !self.at_line_end()? {
                return Err(self.place.error(Fault::LongRow, "this row is too long", cols));
            }
        }
        Ok(numbers)
    }
}
