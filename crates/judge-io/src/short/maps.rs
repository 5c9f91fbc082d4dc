//! The short way to read text whose size is not given: a map up to a blank line, or all that is left.

use crate::scanner::MAX_TEXT_BYTES;
use crate::scanner::bytes::{ends_line, is_space};
use crate::{Error, Fault, Input};
use grid_core::{Bounds, Grid};

const FOR_RAGGED_ROWS: &str =
    "to fill short rows with spaces, use `Grid::parse_padded(&input.rest()?, Some)`";

impl Input<'_> {
    /// A grid whose size is not given. Its rows are the lines up to a blank one, which is consumed,
    /// or up to the end. Blank lines before it are skipped.
    ///
    /// Spaces are cells. The grid's width is the length of its longest row, not counting trailing
    /// white space. Every other row must be at least that long, counting its trailing spaces, and
    /// white space beyond that width is dropped. A line of only spaces is a row if it is exactly as
    /// long as the line above. Otherwise it counts as a blank line.
    ///
    /// ```
    /// let mut input = judge_io::Input::new("#. \n   \n. #\n\n<>^\n".as_bytes());
    /// assert_eq!(input.next_grid()?.to_string(), "#. \n   \n. #");
    /// assert_eq!(input.read::<String>()?, "<>^");
    /// # Ok::<(), judge_io::Error>(())
    /// ```
    ///
    /// # Cost
    /// A cell takes four bytes. A line may have up to 16 MiB.
    pub fn next_grid(&mut self) -> Result<Grid<char>, Error> {
        self.state.has_read_short = true;
        self.scanner.rewind();
        if self.scanner.place().column > 1 {
            self.scanner.skip_while(is_space)?;
        }
        // The width is known only after the last row, so until then the rows are kept as text.
        let mut rows = String::new();
        let (mut height, mut width, mut shortest) = (0, 0, usize::MAX);
        let mut length_above = None;
        loop {
            let line = self.measure_line()?;
            let is_row = line.visible > 0
                || Some(line.with_spaces) == length_above && line.length == line.with_spaces;
            if is_row {
                let fits = match line.visible > shortest {
                    true => self.check_width(width, line.visible),
                    false => self.check_width(width, width.min(line.with_spaces)),
                };
                fits.map_err(|error| error.note(FOR_RAGGED_ROWS))?;
                (width, shortest) = (width.max(line.visible), shortest.min(line.with_spaces));
                (height, length_above) = (height + 1, Some(line.length));
                self.scanner.note_data();
                rows.extend([self.scanner.take_text(line.visible_bytes, line.visible), "\n"]);
            }
            self.scanner.skip(line.length - line.visible, line.length - line.visible);
            let is_last = self.scanner.ahead().is_empty();
            if is_last && height == 0 {
                return Err(self.ended("a grid"));
            }
            self.scanner.skip_line_end()?;
            if height > 0 && (is_last || !is_row) {
                return Ok(filled_with_spaces(&rows, Bounds::new(height, width)));
            }
        }
    }

    /// All that is left of the input, for [`Grid::parse_padded`], [`sections`](grid_core::sections)
    /// or a parser of your own. If only white space is left on a line that has been begun, the text
    /// starts at the next line. Line ends stay as they are.
    ///
    /// ```
    /// use grid_core::Grid;
    /// let mut input = judge_io::Input::new("7 \n #\n###\n".as_bytes());
    /// assert_eq!(input.read::<u8>()?, 7);
    /// assert_eq!(Grid::parse_padded(&input.rest()?, Some)?.to_string(), " # \n###");
    /// # Ok::<(), judge_io::Error>(())
    /// ```
    pub fn rest(&mut self) -> Result<String, Error> {
        self.state.has_read_short = true;
        self.scanner.rewind();
        while self.scanner.fill()? {}
        let spaces = self.scanner.span(usize::MAX, is_space)?;
        let goes_on = self.scanner.ahead().get(spaces).is_some_and(|&byte| !ends_line(byte));
        if self.scanner.place().column > 1 && !goes_on {
            self.scanner.skip(spaces, spaces);
            self.scanner.skip_line_end()?;
        }
        match String::from_utf8(self.scanner.ahead().to_vec()) {
            Ok(text) => {
                self.scanner.skip_text(text.len());
                Ok(text)
            }
            Err(error) => {
                self.scanner.skip_text(error.utf8_error().valid_up_to());
                Err(self.error(Fault::Layout, "this is not UTF-8", "text"))
            }
        }
    }

    /// Measures the line that starts here, and consumes nothing.
    fn measure_line(&mut self) -> Result<Line, Error> {
        let bytes = self.scanner.span(MAX_TEXT_BYTES, |byte| !ends_line(byte))?;
        if bytes > MAX_TEXT_BYTES {
            return Err(self.error(Fault::LongRow, "this row is too long", "at most 16 MiB"));
        }
        let line = &self.scanner.ahead()[..bytes];
        let blanks = line.iter().rev().take_while(|&&byte| is_space(byte)).count();
        let visible_bytes = bytes - blanks;
        let spaces = line[visible_bytes..].iter().take_while(|&&byte| byte == b' ').count();
        let visible = self.count_characters(visible_bytes, &"a row")?;
        Ok(Line { visible_bytes, visible, with_spaces: visible + spaces, length: visible + blanks })
    }
}

/// The lengths of one line of a map. `visible_bytes` counts bytes, and the others count characters.
struct Line {
    visible_bytes: usize,
    /// Without the white space at its end.
    visible: usize,
    /// With the spaces that follow the visible part, up to any tab. These may be cells.
    with_spaces: usize,
    length: usize,
}

/// Makes a grid from the lines of `rows`, and pads short ones with spaces. No line may be wider
/// than `bounds`.
fn filled_with_spaces(rows: &str, bounds: Bounds) -> Grid<char> {
    let mut cells = Vec::with_capacity(bounds.area());
    for (row, count) in rows.lines().zip(1..) {
        cells.extend(row.chars());
        cells.resize(count * bounds.cols(), ' ');
    }
    Grid::from_cells(bounds, cells)
}
