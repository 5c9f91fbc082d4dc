//! Reading the judge's input: a count, and then each maze's size and rows.

use crate::maze::{Form, Maze};
use crate::rules::Cell;
use crate::small::{SmallMaze, fast_read};
use grid_core::{Bounds, Grid};
use judge_io::{Alphabet, Error, Fault, Input, Token};

const MAX_CELLS: usize = 100_000_000;
const JUDGE_SIDE: usize = 8;

const DIGITS: Alphabet = Alphabet::new("01234").spaced().exactly_one(&[(b'2', "start")]);
/// Some rows of the statement's sample end with a space.
const JUDGE_DIGITS: Alphabet =
    DIGITS.trailing_space().exactly_one(&[(b'2', "start"), (b'3', "exit")]);

const COUNT: &str = "the number of mazes";
const ROWS: &str = "the number of rows";

/// The mazes of an input, read one at a time. The iterator ends after an error.
///
/// # Cost
/// Time is linear in the input. Only one maze is held at a time, at a byte a cell.
pub struct Mazes<'i, 'a> {
    input: &'i mut Input<'a>,
    /// How many mazes there are, or `None` if they run to the end of the input.
    count: Option<u64>,
    /// How many have been read.
    done: u64,
}

impl<'i, 'a> Mazes<'i, 'a> {
    /// The mazes that `input` holds from here on.
    pub fn new(input: &'i mut Input<'a>) -> Self {
        Self { input, count: None, done: 0 }
    }

    /// The next maze, if it is already in the input's buffer and the fast path recognises it. The
    /// first maze never comes this way, because the count stands before it.
    #[inline(always)]
    pub(crate) fn next_buffered(&mut self) -> Option<SmallMaze> {
        if self.done == 0 || self.count == Some(self.done) {
            return None;
        }
        let found = fast_read::recognise(self.input.buffered())?;
        self.input.skip_lines(found.bytes, found.lines);
        self.done += 1;
        Some(found.maze)
    }

    /// Reads the first maze, and the count if there is one. A first line of exactly two numbers is
    /// a maze's size, and the input then has no count. Otherwise the first number is the count.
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

    /// Reads one maze in any accepted form. `rows` and `cols` are the numbers of its size, if the
    /// caller has already taken them from the input.
    fn read_maze(&mut self, rows: Option<Token>, cols: Option<Token>) -> Result<Maze, Error> {
        let maze = self.read_size(rows, cols).and_then(|bounds| {
            let alphabet = if self.input.is_strict() { &JUDGE_DIGITS } else { &DIGITS };
            let digits = self.input.table(bounds.rows(), bounds.cols(), alphabet)?;
            let cells = digits.into_iter().map(Cell::from_digit).collect();
            Ok(Maze::new(Grid::from_cells(bounds, cells)).expect("the table has one start"))
        });
        maze.map_err(|error| match self.count {
            Some(count) => error.note(format_args!("in maze {} of {count}", self.done + 1)),
            None => error.note(format_args!("in maze {}", self.done + 1)),
        })
    }

    fn read_size(&mut self, rows: Option<Token>, cols: Option<Token>) -> Result<Bounds, Error> {
        let strict = self.input.is_strict();
        let mut side = |token: Option<Token>, what: &str, most: usize| match token {
            Some(token) => token.number(what, 1..=most),
            None => self.input.number(what, 1..=if strict { JUDGE_SIDE } else { most }),
        };
        let rows = side(rows, ROWS, MAX_CELLS)?;
        let what = "the number of columns";
        let cols = side(cols, what, MAX_CELLS / rows).map_err(|error| match &error {
            Error::Input(cause) if !strict && cause.fault() == Fault::OutOfRange => {
                error.note("a maze has at most 100,000,000 cells")
            }
            _ => error,
        })?;
        Ok(Bounds::new(rows, cols))
    }

    /// Reads a maze that the fast path does not recognise. It is never inlined, so that `next`
    /// stays small.
    #[inline(never)]
    fn read_any_form(&mut self) -> Result<Option<Maze>, Error> {
        if self.done == 0 {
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
        if self.count == Some(self.done) {
            return None;
        }
        if let Some(maze) = self.next_buffered() {
            return Some(Ok(Maze { form: Form::Small(maze) }));
        }
        let maze = self.read_any_form().transpose()?;
        self.done += 1;
        if maze.is_err() {
            self.count = Some(self.done);
        }
        Some(maze)
    }
}
