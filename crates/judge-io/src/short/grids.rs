//! The short way to read a grid of a known size.

use crate::{Error, Fault, Input, Readable};
use grid_core::{Bounds, Bounds3, Grid, Grid3};
use std::cmp::Ordering;

impl Input<'_> {
    /// Reads a grid as `rows` words of `cols` characters each. Any character but ASCII white space
    /// is a cell.
    ///
    /// # Cost
    /// A cell takes four bytes. Memory grows as the rows arrive.
    pub fn grid(&mut self, rows: usize, cols: usize) -> Result<Grid<char>, Error> {
        let bounds = self.bounds(rows, cols)?;
        Ok(Grid::from_cells(bounds, self.cells(bounds, bounds.area())?))
    }

    /// Like [`grid`](Self::grid), but a cell takes one byte, such as `b'#'`. A character that is not
    /// ASCII is an error.
    pub fn byte_grid(&mut self, rows: usize, cols: usize) -> Result<Grid<u8>, Error> {
        let bounds = self.bounds(rows, cols)?;
        Ok(Grid::from_cells(bounds, self.cells(bounds, bounds.area())?))
    }

    /// A stack of `floors` grids, each as [`grid`](Self::grid) reads it.
    pub fn grid3(&mut self, floors: usize, rows: usize, cols: usize) -> Result<Grid3<char>, Error> {
        let floor = self.bounds(rows, cols)?;
        let count = self.bounds(floors, floor.area())?.area();
        Ok(Grid3::from_cells(Bounds3::new(floors, rows, cols), self.cells(floor, count)?))
    }

    /// A grid of the next `rows` times `cols` values, however they are spread over lines.
    ///
    /// # Cost
    /// Memory grows as the values arrive.
    pub fn number_grid<T: Readable>(&mut self, rows: usize, cols: usize) -> Result<Grid<T>, Error> {
        let bounds = self.bounds(rows, cols)?;
        Ok(Grid::from_cells(bounds, self.read_vec(bounds.area())?))
    }

    fn bounds(&mut self, rows: usize, cols: usize) -> Result<Bounds, Error> {
        if rows.max(cols).max(rows.saturating_mul(cols)) > isize::MAX as usize {
            let found = format!("{rows} rows of {cols} are too many cells");
            return Err(self.error(Fault::OutOfRange, found, "a smaller grid"));
        }
        Ok(Bounds::new(rows, cols))
    }

    /// The next `count` cells, from words that are as long as the rows of `bounds`.
    fn cells<T: Cell>(&mut self, bounds: Bounds, count: usize) -> Result<Vec<T>, Error> {
        let mut cells = Vec::new();
        while cells.len() < count {
            self.go_to_word("another row")?;
            match ascii_word(self.scanner.ahead(), bounds.cols()) {
                Some(row) => {
                    cells.extend(row.iter().map(|&byte| T::from(byte)));
                    self.scanner.skip(bounds.cols(), bounds.cols());
                }
                None => T::read_any_row(self, bounds, &mut cells)?,
            }
        }
        Ok(cells)
    }

    /// Consumes and returns the row that starts here, or returns an error if its length is wrong.
    fn any_row(&mut self, bounds: Bounds, is_first: bool) -> Result<&str, Error> {
        let expected = format!("a row of {} characters", bounds.cols());
        // A character has at most four bytes, so an endless row is not read to its end.
        let most = bounds.cols().saturating_mul(4);
        let length = self.scanner.span(most, |byte| !byte.is_ascii_whitespace())?;
        if length > most {
            return Err(self.error(Fault::LongRow, "this row is too long", expected));
        }
        let found = self.count_characters(length, &expected)?;
        match self.check_width(bounds.cols(), found) {
            Ok(()) => Ok(self.scanner.take_text(length, found)),
            Err(error) if is_first && found == bounds.rows() => {
                Err(error.note("rows and columns look swapped"))
            }
            Err(error) => Err(error),
        }
    }

    /// Refuses the row that starts here, unless it has `width` characters.
    pub(super) fn check_width(&mut self, width: usize, found: usize) -> Result<(), Error> {
        let (fault, cause) = match found.cmp(&width) {
            Ordering::Equal => return Ok(()),
            Ordering::Less => (Fault::ShortRow, "this row is too short"),
            Ordering::Greater => (Fault::LongRow, "this row is too long"),
        };
        Err(self.error(fault, cause, format!("a row of {width} characters, found {found}")))
    }
}

/// The type in which a grid stores each character: `char` or `u8`.
trait Cell: From<u8> {
    /// Adds the row that starts here to `cells`. This is the slow path, for a row that is not ASCII,
    /// has not fully arrived, or has the wrong length.
    fn read_any_row(input: &mut Input, bounds: Bounds, cells: &mut Vec<Self>) -> Result<(), Error>;
}

impl Cell for char {
    fn read_any_row(input: &mut Input, bounds: Bounds, cells: &mut Vec<Self>) -> Result<(), Error> {
        cells.extend(input.any_row(bounds, cells.is_empty())?.chars());
        Ok(())
    }
}

impl Cell for u8 {
    fn read_any_row(input: &mut Input, bounds: Bounds, cells: &mut Vec<Self>) -> Result<(), Error> {
        let ascii = input
            .scanner
            .span(bounds.cols(), |byte| byte.is_ascii() && !byte.is_ascii_whitespace())?;
        if ascii < bounds.cols() && matches!(input.scanner.ahead()[ascii..], [0x80..=0xff, ..]) {
            input.scanner.skip(ascii, ascii);
            let error = input.error(Fault::UnknownCell, "this cell is not ASCII", "one byte");
            return Err(error.note("`grid` reads any character"));
        }
        cells.extend(input.any_row(bounds, cells.is_empty())?.bytes());
        Ok(())
    }
}

/// The word at the start of `bytes`, if it is `length` ASCII characters and its end has arrived.
#[inline]
fn ascii_word(bytes: &[u8], length: usize) -> Option<&[u8]> {
    let word = bytes.get(..length)?;
    // A fold has no early exit, which lets the compiler check many bytes at once.
    let is_visible = word.iter().fold(true, |all, byte| all & byte.is_ascii_graphic());
    (is_visible && bytes.get(length)?.is_ascii_whitespace()).then_some(word)
}
