//! Rows of one-character cells.

use crate::scanner::cursor::Next;
use crate::scanner::snippet::Snippet;
use crate::{Alphabet, Error, Fault, Input};
use std::fmt::Display;

impl Input<'_> {
    /// Reads a table of `rows` × `cols` one-character cells, and returns them in reading order.
    /// Memory grows only as rows arrive.
    ///
    /// Each row is a line, and a row of the wrong length is an error. There are two exceptions. A
    /// table of one row may be on the same line as its header (the data before it), as in `3 #.#`.
    /// A larger table may share that line too, if the whole input is on one line.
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

    /// Whether there is more data on this line, after a row that is already complete. A separator
    /// counts as data if `is_data` returns true for it.
    pub(super) fn line_goes_on(&mut self, is_data: impl Fn(char) -> bool) -> Result<bool, Error> {
        #[cfg(feature = "full-reader")]
        if self.is_strict() {
            let ahead = usize::from(self.scanner.peek()? == Next::Blank(' '));
            return Ok(self.scanner.peek_at(ahead)?.0.keeping(is_data).is_symbol());
        }
        Ok(!self.scanner.advance_while(|next| next.keeping(&is_data).is_blank())?.ends_line())
    }

    #[cold]
    pub(super) fn long_row(&mut self, cols: usize, item: &str) -> Error {
        self.error(Fault::LongRow, "this row is too long", counted(cols, item))
    }

    /// The error for a row that stops here, after `count` items.
    #[cold]
    pub(super) fn short_row(&mut self, count: usize, cols: usize, item: &str) -> Error {
        let expected = format!("{}, found {count}", counted(cols, item));
        match self.scanner.peek() {
            Ok(Next::LineEnd(_)) => self.error(Fault::ShortRow, "this row is too short", expected),
            _ => self.error(Fault::CutOff, "the input ends within a row", expected),
        }
    }
}

fn counted(count: usize, item: &str) -> String {
    format!("{count} {item}{}", if count == 1 { "" } else { "s" })
}

/// For a `symbol` that is not in the alphabet, the character that was probably meant and how many
/// copies of it. Word processors and web pages turn `...` into `…` and spaces into no-break spaces,
/// and people change the case of letters.
fn typed_as(symbol: char) -> (char, usize) {
    match symbol {
        '…' => ('.', 3),
        '\u{a0}' => (' ', 1),
        _ if symbol.is_ascii_lowercase() => (symbol.to_ascii_uppercase(), 1),
        _ => (symbol.to_ascii_lowercase(), 1),
    }
}

/// Where a table's rows end.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RowEnds {
    /// Each row ends with its line.
    Lines,
    /// The only row follows its header, and ends at a separator.
    Inline,
    /// The whole file is on one line, so rows end where the header says.
    Flow {
        /// Some separator has stood between two cells.
        separated: bool,
        /// Some row has run straight into the next.
        joined: bool,
    },
}

/// A table that is being read.
pub(super) struct Table<'t, 'a> {
    pub input: &'t mut Input<'a>,
    pub alphabet: &'t Alphabet,
    pub rows: usize,
    pub cols: usize,
    plain: [bool; 256],
    row_ends: RowEnds,
    /// The row being read, from 1.
    row: usize,
    cells: Vec<u8>,
    /// Where each of the alphabet's unique cells was found.
    found: Vec<Option<Snippet>>,
}

impl<'t, 'a> Table<'t, 'a> {
    fn new(input: &'t mut Input<'a>, rows: usize, cols: usize, alphabet: &'t Alphabet) -> Self {
        let found = vec![None; alphabet.unique.len()];
        Self {
            input,
            alphabet,
            plain: alphabet.plain(),
            rows,
            cols,
            row_ends: RowEnds::Lines,
            row: 0,
            cells: Vec::new(),
            found,
        }
    }

    fn read(mut self, after_row: &mut dyn FnMut(&mut Vec<u8>)) -> Result<Vec<u8>, Error> {
        self.row_ends = self.leave_header()?;
        let mut top = None;
        while self.row < self.rows && self.cols > 0 {
            let Self { row, rows, .. } = self;
            self.begin_row(&format_args!("another row, after {row} of {rows}"))?;
            self.row += 1;
            top.get_or_insert_with(|| self.input.scanner.snippet());
            self.read_cells()?;
            self.end_row()?;
            after_row(&mut self.cells);
        }
        if let Some(missing) = self.found.iter().position(Option::is_none) {
            let (symbol, name) = self.alphabet.unique[missing];
            let expected = format!("one `{}` in the rows from here on", char::from(symbol));
            let top = top.unwrap_or_else(|| self.input.scanner.snippet());
            return Err(top.error(Fault::Missing, format!("there is no {name}"), expected));
        }
        Ok(self.cells)
    }

    /// Whether the space is a cell, so that nothing separates cells and no line is skipped.
    fn is_padded(&self) -> bool {
        self.alphabet.has(b' ')
    }

    /// Returns a test for whether a comma or semicolon is in the alphabet, and so is a cell and not
    /// a separator.
    fn is_punctuation_cell(&self) -> impl Fn(char) -> bool + Copy + 't {
        let alphabet = self.alphabet;
        move |symbol| symbol.is_ascii_graphic() && alphabet.has(symbol as u8)
    }

    /// Moves from the header to the first row, and finds out how the rows end.
    fn leave_header(&mut self) -> Result<RowEnds, Error> {
        #[cfg(feature = "full-reader")]
        if self.input.is_strict() {
            return self.expect_first_row();
        }
        if self.rows == 0 || self.cols == 0 {
            return Ok(RowEnds::Lines);
        }
        let (is_punctuation_cell, is_padded) = (self.is_punctuation_cell(), self.is_padded());
        let input = &mut *self.input;
        input.scanner.rewind();
        let goes_on = if is_padded {
            input.start_line(&"a row", is_punctuation_cell)?
        } else {
            input.scanner.place().column > 1 && input.line_goes_on(is_punctuation_cell)?
        };
        let is_first_line = input.scanner.first_line == input.scanner.place().line;
        match self.rows {
            _ if !goes_on => Ok(RowEnds::Lines),
            1 => Ok(RowEnds::Inline),
            _ if is_first_line && !is_padded => {
                Ok(RowEnds::Flow { separated: false, joined: false })
            }
            _ => {
                let expected = "the first row on a line of its own";
                Err(input.error(Fault::Layout, "the header's line goes on", expected))
            }
        }
    }

    fn begin_row(&mut self, what: &dyn Display) -> Result<(), Error> {
        match self.row_ends {
            _ if self.is_padded() => self.input.begin_here(what),
            RowEnds::Lines => self.input.begin(what, self.is_punctuation_cell()),
            _ => Ok(()),
        }
    }

    fn read_cells(&mut self) -> Result<(), Error> {
        let first = self.cells.len();
        let end = first.saturating_add(self.cols);
        let is_quick =
            !self.input.is_strict() && matches!(self.row_ends, RowEnds::Lines | RowEnds::Inline);
        loop {
            if is_quick {
                let text = self.input.scanner.ahead();
                let used = self.alphabet.take_plain(&self.plain, text, &mut self.cells, end);
                self.input.scanner.skip(used, used);
            }
            let count = self.cells.len() - first;
            if count == self.cols {
                return Ok(());
            }
            #[cfg(feature = "full-reader")]
            if self.input.is_strict() {
                self.expect_cell(count)?;
            }
            match self.next_in_row()? {
                Next::Symbol(symbol) => self.take_cell(symbol, count)?,
                Next::Blank(_) => {
                    if let RowEnds::Flow { separated, .. } = &mut self.row_ends {
                        *separated = true;
                    }
                }
                _ if self.is_padded() => {
                    self.cells.resize(end, b' ');
                    return Ok(());
                }
                _ => return Err(self.too_short(count)),
            }
            self.input.scanner.advance()?;
        }
    }

    /// Peeks at the next character. A separator that may be a cell is returned as a `Next::Symbol`.
    pub(super) fn next_in_row(&mut self) -> Result<Next, Error> {
        let next = self.input.scanner.peek()?;
        Ok(next.keeping(|symbol| self.is_padded() || self.is_punctuation_cell()(symbol)))
    }

    fn take_cell(&mut self, symbol: char, count: usize) -> Result<(), Error> {
        let symbols = self.alphabet.symbols;
        let (cell, copies) = if symbols.contains(symbol) { (symbol, 1) } else { typed_as(symbol) };
        if !symbols.contains(cell) {
            return Err(self.unknown_cell(symbol));
        }
        if count + copies > self.cols {
            return Err(self.too_long(count));
        }
        let unique = self.alphabet.unique;
        if let Some(which) = unique.iter().position(|unique| unique.0 == cell as u8) {
            let snippet = self.input.scanner.snippet();
            if let Some(first) = &self.found[which] {
                return Err(snippet.repeats(first, unique[which].1));
            }
            self.found[which] = Some(snippet);
        }
        self.cells.resize(self.cells.len() + copies, cell as u8);
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), Error> {
        let is_punctuation_cell = self.is_punctuation_cell();
        let runs_on = self.input.scanner.peek()?.keeping(is_punctuation_cell).is_symbol();
        let goes_on = match &mut self.row_ends {
            RowEnds::Lines => self.input.line_goes_on(is_punctuation_cell)?,
            RowEnds::Inline => runs_on,
            // On a single line, rows may follow each other with nothing between them. But if any
            // cells are separated, every row must end at a separator.
            RowEnds::Flow { separated, joined } => {
                *joined |= runs_on;
                *joined && *separated || runs_on && self.row == self.rows
            }
        };
        if goes_on {
            return Err(self.too_long(self.cols));
        }
        if self.row_ends != RowEnds::Lines {
            return Ok(());
        }
        #[cfg(feature = "full-reader")]
        if self.input.is_strict() {
            return self.expect_row_end();
        }
        self.input.scanner.skip_line_end()
    }

    pub(super) fn unknown_cell(&mut self, symbol: char) -> Error {
        let expected = format!("one of `{}`", self.alphabet.symbols);
        self.input.error(Fault::UnknownCell, format!("unknown cell `{symbol}`"), expected)
    }

    pub(super) fn too_short(&mut self, count: usize) -> Error {
        let error = self.input.short_row(count, self.cols, "cell");
        #[cfg(not(bundled))]
        let error = self.hint_at_swap(error, count);
        error
    }

    fn too_long(&mut self, count: usize) -> Error {
        let error = self.input.long_row(self.cols, "cell");
        #[cfg(not(bundled))]
        let error = self.hint_at_swap(error, count);
        error
    }

    /// Adds a note to `error` if the first row's length equals the expected number of rows, since
    /// the header then probably has rows and columns swapped. The row has `count` cells so far.
    #[cold]
    fn hint_at_swap(&mut self, error: Error, mut count: usize) -> Error {
        let Self { rows, cols, .. } = *self;
        if self.row > 1 || self.row_ends != RowEnds::Lines || rows == cols || self.is_padded() {
            return error;
        }
        let is_punctuation_cell = self.is_punctuation_cell();
        let is_blank = |next: Next| next.keeping(is_punctuation_cell).is_blank();
        // Count only as far as the hint needs: the line may be endless.
        while count <= rows
            && self.input.scanner.advance_while(is_blank).is_ok_and(|next| !next.ends_line())
        {
            count += 1;
            if self.input.scanner.advance().is_err() {
                return error;
            }
        }
        if count == rows {
            return error.note(format!("rows and columns look swapped: try `{cols} {rows}`"));
        }
        error
    }
}
