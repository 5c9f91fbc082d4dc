//! The judge's input: a count, then each maze's size and rows.

use crate::maze::Form;
use crate::one_word::OneWordMaze;
use crate::{Cell, Maze, quick_read};
use grid_core::{Bounds, Grid};
use judge_io::{Alphabet, Error, Input, Token};

const MOST_CELLS: usize = 100_000_000;
const JUDGE_SIDE: usize = 8;

const DIGITS: Alphabet = Alphabet::new("01234").spaced().exactly_one(&[(b'2', "start")]);
const JUDGE_DIGITS: Alphabet = DIGITS.exactly_one(&[(b'2', "start"), (b'3', "exit")]);

const COUNT: &str = "the number of mazes";
const ROWS: &str = "the number of rows";

/// The mazes of an input, read one at a time. The iterator ends after an error.
pub struct Mazes<'i, 'a> {
    input: &'i mut Input<'a>,
    /// How many mazes there are, or `None` if they run to the end of the input.
    count: Option<u64>,
    read: u64,
}

impl<'i, 'a> Mazes<'i, 'a> {
    /// The mazes that `input` holds from here on.
    pub fn new(input: &'i mut Input<'a>) -> Self {
        Self { input, count: None, read: 0 }
    }

    /// The next maze, if it has already arrived and is as the judge writes it.
    #[inline(always)]
    pub(crate) fn next_waiting(&mut self) -> Option<OneWordMaze> {
        if self.read == 0 || self.count == Some(self.read) {
            return None;
        }
        let found = quick_read::recognise(self.input.buffered())?;
        self.input.skip_lines(found.bytes, found.lines);
        self.read += 1;
        Some(found.maze)
    }

    /// One number on the first line is the count, and two are a size. More are a count and a size.
    fn read_first(&mut self) -> Result<Maze, Error> {
        let first = self.input.numeral(COUNT)?;
        let mut second = None;
        if !self.input.is_strict() && !self.input.at_line_end()? {
            let number = self.input.numeral(ROWS)?;
            if self.input.at_line_end()? {
                return self.read_maze(Some(first), Some(number));
            }
            second = Some(number);
        }
        self.count = Some(first.number(COUNT, 1..=u64::MAX)?);
        self.input.line_break()?;
        self.read_maze(second, None)
    }

    /// The careful path, for which `rows` and `cols` may have been read already.
    fn read_maze(&mut self, rows: Option<Token>, cols: Option<Token>) -> Result<Maze, Error> {
        let maze = self.read_size(rows, cols).and_then(|bounds| {
            let alphabet = if self.input.is_strict() { &JUDGE_DIGITS } else { &DIGITS };
            let digits = self.input.table(bounds.rows(), bounds.cols(), alphabet)?;
            let cells = digits.into_iter().map(Cell::of_digit).collect();
            Ok(Maze::new(Grid::from_cells(bounds, cells)).expect("the table has one start"))
        });
        maze.map_err(|error| match self.count {
            Some(count) => error.note(format_args!("in maze {} of {count}", self.read + 1)),
            None => error.note(format_args!("in maze {}", self.read + 1)),
        })
    }

    fn read_size(&mut self, rows: Option<Token>, cols: Option<Token>) -> Result<Bounds, Error> {
        let strict = self.input.is_strict();
        let mut side = |token: Option<Token>, what: &str, most: usize| match token {
            Some(token) => token.number(what, 1..=most),
            None => self.input.number(what, 1..=if strict { JUDGE_SIDE } else { most }),
        };
        let rows = side(rows, ROWS, MOST_CELLS)?;
        let what = "the number of columns";
        let cols = side(cols, what, MOST_CELLS / rows).map_err(|error| match &error {
            Error::Input(cause) if !strict && cause.fault() == judge_io::Fault::OutOfRange => {
                error.note("a maze has at most 100,000,000 cells")
            }
            _ => error,
        })?;
        Ok(Bounds::new(rows, cols))
    }

    #[inline(never)]
    fn read_carefully(&mut self) -> Result<Option<Maze>, Error> {
        if self.read == 0 {
            return self.read_first().map(Some);
        }
        if self.count.is_none() && self.input.at_end()? {
            return Ok(None);
        }
        self.read_maze(None, None).map(Some)
    }
}

impl Iterator for Mazes<'_, '_> {
    type Item = Result<Maze, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.count == Some(self.read) {
            return None;
        }
        if let Some(maze) = self.next_waiting() {
            return Some(Ok(Maze { form: Form::OneWord(maze) }));
        }
        let maze = self.read_carefully().transpose()?;
        self.read += 1;
        if maze.is_err() {
            self.count = Some(self.read);
        }
        Some(maze)
    }
}
