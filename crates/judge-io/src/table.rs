//! Rows of one-character cells.

use crate::alphabet::{BLOCK, CAREFUL, SEPARATOR};
use crate::cursor::Next;
use crate::error::Spot;
use crate::{Alphabet, Error, Fault, Input};

/// Plain cells are taken in runs of at most this many.
const RUN: usize = 512;

impl Input<'_> {
    /// The cells of `rows` rows of `cols`, in reading order. Memory grows only as cells arrive.
    pub fn table(
        &mut self,
        rows: usize,
        cols: usize,
        alphabet: &Alphabet,
    ) -> Result<Vec<u8>, Error> {
        Table::new(self, rows, cols, alphabet).read(&mut |_| {})
    }

    /// Like [`table`](Self::table), but gives `each_row` the rows as they come and keeps none.
    pub fn table_rows(
        &mut self,
        rows: usize,
        cols: usize,
        alphabet: &Alphabet,
        mut each_row: impl FnMut(&[u8]),
    ) -> Result<(), Error> {
        Table::new(self, rows, cols, alphabet).read(&mut |cells| {
            each_row(cells);
            cells.clear();
        })?;
        Ok(())
    }
}

struct Table<'t, 'a> {
    input: &'t mut Input<'a>,
    alphabet: &'t Alphabet,
    rows: usize,
    cols: usize,
    /// The row being read, from 1.
    row: usize,
    cells: Vec<u8>,
    /// Where each of the alphabet's unique cells was found.
    found: Vec<Option<Spot>>,
    /// The whole file is on one line, so rows end where the header says.
    flows: bool,
    /// Some separator has stood between two cells.
    separated: bool,
    /// Some row has run straight into the next.
    joined: bool,
}

impl<'t, 'a> Table<'t, 'a> {
    fn new(input: &'t mut Input<'a>, rows: usize, cols: usize, alphabet: &'t Alphabet) -> Self {
        let (cells, found) = (Vec::new(), vec![None; alphabet.unique.len()]);
        let (flows, separated, joined) = (false, false, false);
        Self { input, alphabet, rows, cols, row: 0, cells, found, flows, separated, joined }
    }

    fn read(mut self, after_row: &mut dyn FnMut(&mut Vec<u8>)) -> Result<Vec<u8>, Error> {
        self.leave_header()?;
        let mut top = None;
        while self.row < self.rows && self.cols > 0 {
            self.row += 1;
            if !self.flows {
                let (rows, read) = (self.rows, self.row - 1);
                self.input.begin(&format_args!("another row, after {read} of {rows}"), false)?;
            }
            top.get_or_insert_with(|| self.input.cursor.spot());
            self.read_cells()?;
            self.end_row()?;
            after_row(&mut self.cells);
        }
        if let Some(missing) = self.found.iter().position(Option::is_none) {
            let (symbol, name) = self.alphabet.unique[missing];
            let expected = format!("one `{}` in the rows from here on", char::from(symbol));
            let top = top.unwrap_or_else(|| self.input.cursor.spot());
            return Err(top.error(Fault::Missing, format!("there is no {name}"), expected));
        }
        Ok(self.cells)
    }

    fn leave_header(&mut self) -> Result<(), Error> {
        let input = &mut *self.input;
        input.line_break()?;
        if input.latest_line == input.cursor.place.line && !input.at_line_end()? {
            self.flows = input.first_line == input.latest_line;
            if !self.flows {
                let expected = "the first row on a line of its own";
                return Err(input.error(Fault::Layout, "the header's line goes on", expected));
            }
        }
        Ok(())
    }

    fn read_cells(&mut self) -> Result<(), Error> {
        let (first, strict) = (self.cells.len(), self.input.strict);
        loop {
            if !strict && !self.flows {
                self.take_plain_blocks(self.cols - (self.cells.len() - first));
                self.take_plain_cells(self.cols - (self.cells.len() - first));
            }
            let count = self.cells.len() - first;
            if count == self.cols {
                return Ok(());
            }
            if strict && self.alphabet.spaced && count > 0 && !self.input.at_line_end()? {
                self.input.expect(Next::Blank(' '), &"one space between cells")?;
            }
            match self.input.cursor.peek()? {
                Next::Symbol(symbol) => self.take_cell(symbol, count)?,
                next @ Next::Blank(_) if strict => {
                    return Err(self.input.unexpected(next, &"a cell"));
                }
                Next::Blank(_) => self.separated = true,
                Next::LineEnd(_) => return Err(self.wrong_length(Fault::ShortRow, count)),
                Next::End(_) => return Err(self.wrong_length(Fault::CutOff, count)),
            }
            self.input.cursor.advance()?;
        }
    }

    /// The fastest path: whole blocks of cells with nothing between them, or with a space after each.
    fn take_plain_blocks(&mut self, wanted: usize) {
        let (bytes, mut used) = (self.input.cursor.buffered(), 0);
        let is_spaced = bytes.get(1) == Some(&b' ');
        for _ in 0..wanted / BLOCK {
            let Some(block) = next_block(&bytes[used..], is_spaced) else { break };
            if !self.alphabet.are_plain(&block) {
                break;
            }
            self.cells.extend(block);
            used += BLOCK << usize::from(is_spaced);
        }
        self.input.cursor.skip(used, used);
    }

    /// The fast path: any mix of ASCII cells and separators, straight from the buffer.
    fn take_plain_cells(&mut self, wanted: usize) {
        let (bytes, first) = (self.input.cursor.buffered(), self.cells.len());
        self.cells.resize(first + wanted.min(RUN), 0);
        let (room, mut count, mut used) = (&mut self.cells[first..], 0, 0);
        for &byte in bytes {
            let class = self.alphabet.classes[usize::from(byte)];
            match room.get_mut(count) {
                Some(cell) if class != CAREFUL => *cell = class,
                _ => break,
            }
            count += usize::from(class != SEPARATOR);
            used += 1;
        }
        self.cells.truncate(first + count);
        self.input.cursor.skip(used, used);
    }

    fn take_cell(&mut self, symbol: char, count: usize) -> Result<(), Error> {
        let Some((cell, copies)) = self.alphabet.resolve(symbol, self.input.strict) else {
            let expected = format!("one of `{}`", self.alphabet.symbols);
            return Err(self.input.error(
                Fault::UnknownCell,
                format!("unknown cell `{symbol}`"),
                expected,
            ));
        };
        if count + copies > self.cols {
            return Err(self.wrong_length(Fault::LongRow, count));
        }
        if let Some(which) = self.alphabet.unique.iter().position(|unique| unique.0 == cell) {
            if let Some(first) = self.found[which].replace(self.input.cursor.spot()) {
                let found = format!("a second {}", self.alphabet.unique[which].1);
                let mut error = self.input.error(Fault::Repeated, found, "only one");
                if let Error::Input(error) = &mut error {
                    error.first = Some(first);
                }
                return Err(error);
            }
        }
        self.cells.extend(std::iter::repeat_n(cell, copies));
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), Error> {
        let goes_on = if self.flows {
            // Rows may all run together. But where separators are in use, each row ends at one.
            let runs_on = matches!(self.input.cursor.peek()?, Next::Symbol(_));
            self.joined |= runs_on;
            self.joined && self.separated || runs_on && self.row == self.rows
        } else if self.input.strict {
            let ahead = usize::from(self.input.cursor.peek()? == Next::Blank(' '));
            matches!(self.input.cursor.peek_at(ahead)?.0, Next::Symbol(_))
        } else {
            !self.input.at_line_end()?
        };
        if goes_on {
            return Err(self.wrong_length(Fault::LongRow, self.cols));
        }
        match self.input.cursor.peek()? {
            _ if self.input.strict => self.input.line_break(),
            Next::LineEnd(_) if !self.flows => self.input.cursor.advance(),
            _ => Ok(()),
        }
    }

    /// The error for a row that has `count` cells up to here.
    #[cold]
    fn wrong_length(&mut self, fault: Fault, mut count: usize) -> Error {
        let (row, rows, cols) = (self.row, self.rows, self.cols);
        let cells = if cols == 1 { "1 cell".to_owned() } else { format!("{cols} cells") };
        let (found, expected) = match fault {
            Fault::LongRow => ("this row is too long", cells),
            Fault::ShortRow => ("this row is too short", format!("{cells}, found {count}")),
            _ => ("the input ends within a row", format!("{cells}, found {count}")),
        };
        let error = self.input.error(fault, found, expected);
        if row > 1 || self.flows || rows == cols {
            return error;
        }
        // Count only as far as the hint needs: the line may be endless.
        while count <= rows && matches!(self.input.cursor.skip_blanks(), Ok(Next::Symbol(_))) {
            count += 1;
            if self.input.cursor.advance().is_err() {
                return error;
            }
        }
        if count == rows {
            return error.note(format!("rows and columns look swapped: try `{cols} {rows}`"));
        }
        error
    }
}

#[inline]
fn next_block(bytes: &[u8], is_spaced: bool) -> Option<[u8; BLOCK]> {
    if !is_spaced {
        return bytes.first_chunk().copied();
    }
    let pairs: &[[u8; 2]; BLOCK] = bytes.as_chunks().0.first_chunk()?;
    let strays =
        pairs.iter().fold(0, |strays, &pair| strays | (u16::from_le_bytes(pair) >> 8 ^ 32));
    (strays == 0).then(|| std::array::from_fn(|index| u16::from_le_bytes(pairs[index]) as u8))
}
