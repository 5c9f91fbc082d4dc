//! Rows of one-character cells.

use super::Input;
use super::cursor::Next;
use super::snippet::Snippet;
use crate::{Alphabet, Error, Fault};
use std::fmt::Display;

impl Input<'_> {
    /// The cells of `rows` rows of `cols`, in reading order. Memory grows only as rows arrive.
    /// A row is a line, but a table of one row may also follow its header, as in `3 #.#`.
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

    /// Whether more follows on the line of a row that is complete. A separator that `is_data` counts.
    pub(super) fn line_goes_on(&mut self, is_data: impl Fn(char) -> bool) -> Result<bool, Error> {
        if !self.is_strict() {
            return Ok(!self
                .scanner
                .advance_while(|next| next.keeping(&is_data).is_blank())?
                .ends_line());
        }
        let ahead = usize::from(self.scanner.peek()? == Next::Blank(' '));
        Ok(self.scanner.peek_at(ahead)?.0.keeping(is_data).is_symbol())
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

/// What was probably typed where `symbol` stands but is no cell, and how many times. Word
/// processors and web pages change dots and spaces, and people change the case of letters.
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
enum RowEnds {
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

struct Table<'t, 'a> {
    input: &'t mut Input<'a>,
    alphabet: &'t Alphabet,
    plain: [bool; 256],
    rows: usize,
    cols: usize,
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

    /// A test for the commas and semicolons that the alphabet names, which are then no separators.
    fn is_punctuation_cell(&self) -> impl Fn(char) -> bool + Copy + 't {
        let alphabet = self.alphabet;
        move |symbol| symbol.is_ascii_graphic() && alphabet.has(symbol as u8)
    }

    /// Moves from the header to the first row, and finds out how the rows end.
    fn leave_header(&mut self) -> Result<RowEnds, Error> {
        let is_punctuation_cell = self.is_punctuation_cell();
        let is_padded = self.is_padded();
        let is_empty = self.rows == 0 || self.cols == 0;
        let input = &mut *self.input;
        if is_empty && !input.is_strict() {
            return Ok(RowEnds::Lines);
        }
        input.scanner.rewind();
        if input.is_strict() {
            if self.rows == 1 && self.alphabet.is_inline {
                if !is_empty {
                    input.one_space_before(&"the row")?;
                }
                return Ok(RowEnds::Inline);
            }
            return input.line_break().map(|()| RowEnds::Lines);
        }
        let goes_on = if is_padded {
            input.start_line(&"a row", is_punctuation_cell)?
        } else {
            input.scanner.place().column > 1 && input.line_goes_on(is_punctuation_cell)?
        };
        if !goes_on {
            Ok(RowEnds::Lines)
        } else if self.rows == 1 {
            Ok(RowEnds::Inline)
        } else if input.scanner.first_line == input.scanner.place().line && !is_padded {
            Ok(RowEnds::Flow { separated: false, joined: false })
        } else {
            let expected = "the first row on a line of its own";
            Err(input.error(Fault::Layout, "the header's line goes on", expected))
        }
    }

    fn begin_row(&mut self, what: &dyn Display) -> Result<(), Error> {
        match self.row_ends {
            _ if self.is_padded() => {
                self.input.check_start(what, |next| !matches!(next, Next::End(_)))
            }
            RowEnds::Lines => self.input.begin(what, self.is_punctuation_cell()),
            RowEnds::Inline | RowEnds::Flow { .. } => Ok(()),
        }
    }

    fn read_cells(&mut self) -> Result<(), Error> {
        let first = self.cells.len();
        let end = first.saturating_add(self.cols);
        let is_strict = self.input.is_strict();
        let is_padded = self.is_padded();
        loop {
            if !is_strict && !matches!(self.row_ends, RowEnds::Flow { .. }) {
                let used = self.alphabet.take_plain(
                    &self.plain,
                    self.input.scanner.ahead(),
                    &mut self.cells,
                    end,
                );
                self.input.scanner.skip(used, used);
            }
            let count = self.cells.len() - first;
            if count == self.cols {
                return Ok(());
            }
            if is_strict && self.alphabet.is_spaced && count > 0 && !self.input.at_line_end()? {
                self.input.expect(Next::Blank(' '), &"one space between cells")?;
            }
            let is_punctuation_cell = self.is_punctuation_cell();
            match self
                .input
                .scanner
                .peek()?
                .keeping(|symbol| is_padded || is_punctuation_cell(symbol))
            {
                Next::Symbol(symbol) => self.take_cell(symbol, count)?,
                next @ Next::Blank(_) if is_strict => {
                    return Err(self.input.unexpected(next, &"a cell"));
                }
                Next::Blank(_) => {
                    if let RowEnds::Flow { separated, .. } = &mut self.row_ends {
                        *separated = true;
                    }
                }
                _ if is_padded && !is_strict => {
                    self.cells.resize(end, b' ');
                    return Ok(());
                }
                _ => {
                    let error = self.input.short_row(count, self.cols, "cell");
                    return Err(self.hint_at_swap(error, count));
                }
            }
            self.input.scanner.advance()?;
        }
    }

    fn take_cell(&mut self, symbol: char, count: usize) -> Result<(), Error> {
        let symbols = self.alphabet.symbols;
        let is_literal = self.input.is_strict() || symbols.contains(symbol);
        let (cell, copies) = if is_literal { (symbol, 1) } else { typed_as(symbol) };
        if !symbols.contains(cell) {
            let found = format!("unknown cell `{symbol}`");
            return Err(self.input.error(Fault::UnknownCell, found, format!("one of `{symbols}`")));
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
            // Rows may all run together. But where separators are in use, each row ends at one.
            RowEnds::Flow { separated, joined } => {
                *joined |= runs_on;
                *joined && *separated || runs_on && self.row == self.rows
            }
        };
        if goes_on {
            return Err(self.too_long(self.cols));
        }
        match self.input.scanner.peek()? {
            _ if self.row_ends != RowEnds::Lines => Ok(()),
            Next::Blank(' ') if self.alphabet.has_trailing_space => {
                self.input.scanner.advance()?;
                self.input.line_break()
            }
            _ if self.input.is_strict() => self.input.line_break(),
            Next::LineEnd(_) => self.input.scanner.advance(),
            _ => Ok(()),
        }
    }

    fn too_long(&mut self, count: usize) -> Error {
        let error = self.input.long_row(self.cols, "cell");
        self.hint_at_swap(error, count)
    }

    /// Adds a note to `error` if the first row is as long as the table should be high, since the
    /// header then probably has its numbers the wrong way round. The row has `count` cells so far.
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
