//! The short way to read: by type, with no labels or ranges. These methods accept the same input as
//! `split_ascii_whitespace` followed by `parse`.

mod grids;
mod maps;

use crate::scanner::MAX_TEXT_BYTES;
use crate::scanner::bad_number::{quoted, why_not};
use crate::scanner::bytes::{ends_line, is_space};
use crate::{Error, Fault, Input, InputError};
use grid_core::Pos;
use std::any::type_name;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;

/// A type that [`Input::read`] can read: a primitive number, a `String` or a `char`, each of which
/// is one word of the input, or an array or a tuple of up to six readable types. You can implement it
/// for a type of your own:
///
/// ```
/// use judge_io::{Error, Input, Readable};
///
/// struct Road { from: usize, to: usize }
///
/// impl Readable for Road {
///     fn read(input: &mut Input) -> Result<Self, Error> {
///         Ok(Road { from: input.read()?, to: input.read()? })
///     }
/// }
///
/// let roads: Vec<Road> = Input::new("1 2\n2 3\n".as_bytes()).read_vec(2)?;
/// assert_eq!((roads[1].from, roads[1].to), (2, 3));
/// # Ok::<(), Error>(())
/// ```
pub trait Readable: Sized {
    /// Reads one value.
    fn read(input: &mut Input) -> Result<Self, Error>;

    /// Reads the next `count` values. The integer types override this with a faster version.
    #[doc(hidden)]
    fn read_vec(input: &mut Input, count: usize) -> Result<Vec<Self>, Error> {
        (0..count).map(|_| Self::read(input)).collect()
    }
}

impl Input<'_> {
    /// The next word as a number, a `String` or a `char`, or the next words as a tuple or an array.
    /// Only white space separates words, so a comma is part of one. A title line such as
    /// `Sample Input` is not skipped.
    ///
    /// ```
    /// let mut input = judge_io::Input::new("3 -1.5\nup,down #\n4 5\n".as_bytes());
    /// let (count, speed): (usize, f64) = input.read()?;
    /// assert_eq!((count, speed), (3, -1.5));
    /// assert_eq!(input.read::<(String, char)>()?, ("up,down".into(), '#'));
    /// let [rows, cols]: [usize; 2] = input.read()?;
    /// assert_eq!((rows, cols), (4, 5));
    /// # Ok::<(), judge_io::Error>(())
    /// ```
    #[inline]
    pub fn read<T: Readable>(&mut self) -> Result<T, Error> {
        T::read(self)
    }

    /// The next `count` values, each as [`read`](Self::read) gives it.
    ///
    /// # Cost
    /// Memory grows as the values arrive, so a wrong `count` allocates nothing large.
    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Result<Vec<T>, Error> {
        T::read_vec(self, count)
    }

    /// Reads all the values on one line, however many there are, each as [`read`](Self::read) does.
    /// The line is the one that [`exact_line`](Self::exact_line) would give, so it may be empty.
    ///
    /// ```
    /// let mut input = judge_io::Input::new("2\n3 1 4\n\n".as_bytes());
    /// assert_eq!(input.read::<usize>()?, 2);
    /// assert_eq!(input.line_of::<u8>()?, [3, 1, 4]);
    /// assert_eq!(input.line_of::<u8>()?, []);
    /// # Ok::<(), judge_io::Error>(())
    /// ```
    pub fn line_of<T: Readable>(&mut self) -> Result<Vec<T>, Error> {
        self.state.has_read_short = true;
        self.begin_exact_line(&"a line")?;
        let line = self.scanner.place().line;
        let mut values = Vec::new();
        while self.scanner.skip_while(is_space)?.is_some_and(|byte| !ends_line(byte)) {
            let place = self.scanner.place();
            values.push(self.read()?);
            if self.scanner.place().line != line {
                let found = "the line ends within this value";
                return Err(InputError::new(Fault::ShortRow, place, found, type_name::<T>()).into());
            }
        }
        self.scanner.skip_line_end()?;
        Ok(values)
    }

    /// Reads a row and a column that count from 1, as most problem statements give them, and
    /// returns a `Pos`, which counts from 0.
    ///
    /// ```
    /// let mut input = judge_io::Input::new("1 3".as_bytes());
    /// assert_eq!(input.pos1()?, grid_core::Pos::new(0, 2));
    /// # Ok::<(), judge_io::Error>(())
    /// ```
    pub fn pos1(&mut self) -> Result<Pos, Error> {
        Ok(Pos::new(self.index_from_1("a row")?, self.index_from_1("a column")?))
    }

    /// Whether anything but white space is left. It may wait for more to arrive, and consumes
    /// nothing. Unlike [`at_end`](Self::at_end), it counts a trailing `,` or `;` as a word.
    #[inline]
    pub fn has_word(&mut self) -> Result<bool, Error> {
        self.scanner.has_word()
    }

    /// Moves to the first byte of the next word. If there is none, the error says that `what` was
    /// expected.
    #[inline]
    fn go_to_word(&mut self, what: &str) -> Result<(), Error> {
        self.state.has_read_short = true;
        // `at_end` may have skipped a comma, which is data here.
        self.scanner.rewind();
        if !self.scanner.skip_white_space()? {
            return Err(self.ended(what));
        }
        self.scanner.note_data();
        Ok(())
    }

    /// The length in bytes and in characters of the word that starts here. It consumes nothing,
    /// and refuses a word of more than `most` bytes.
    #[inline]
    fn measure_word(&mut self, most: usize, what: &dyn Display) -> Result<(usize, usize), Error> {
        let length = self.scanner.span(most, |byte| !byte.is_ascii_whitespace())?;
        if length > most {
            return Err(self.error(Fault::OutOfRange, format!("over {most} bytes long"), what));
        }
        Ok((length, self.count_characters(length, what)?))
    }

    /// How many characters the next `length` bytes hold. It consumes nothing.
    #[inline]
    fn count_characters(&mut self, length: usize, what: &dyn Display) -> Result<usize, Error> {
        match self.scanner.text(length) {
            Some(text) if text.is_ascii() => Ok(length),
            Some(text) => Ok(text.chars().count()),
            None => Err(self.error(Fault::Layout, "this is not UTF-8", what)),
        }
    }

    #[inline]
    fn any_word(&mut self) -> Result<&str, Error> {
        self.state.has_read_short = true;
        self.scanner.rewind();
        let (length, columns) = match self.scanner.go_to_short_word() {
            Some(length) => (length, length),
            None => {
                self.go_to_word("a word")?;
                self.measure_word(usize::MAX, &"a word")?
            }
        };
        Ok(self.scanner.take_text(length, columns))
    }

    /// Parses the word that starts here. If that fails, `why_not` gives the kind of error and its
    /// message.
    fn parse_word<T: FromStr>(
        &mut self,
        why_not: fn(&str) -> (Fault, String),
        what: &dyn Display,
    ) -> Result<T, Error> {
        let (length, columns) = self.measure_word(MAX_TEXT_BYTES, what)?;
        let text = self.scanner.text(length).unwrap_or_default();
        let Ok(value) = text.parse() else {
            let (fault, found) = why_not(text);
            return Err(self.error(fault, found, what));
        };
        self.scanner.skip(length, columns);
        Ok(value)
    }

    #[inline]
    fn integer<T: FromStr + TryFrom<i128>>(&mut self) -> Result<T, Error> {
        self.state.has_read_short = true;
        match self.scanner.plain_integer(|_| true) {
            Some(number) => Ok(number),
            None => self.parse_number(),
        }
    }

    fn integers<T: FromStr + TryFrom<i128>>(&mut self, count: usize) -> Result<Vec<T>, Error> {
        let mut numbers = Vec::new();
        while numbers.len() < count {
            // The fast path for one-digit numbers is tried only after every eighth number. Trying
            // it after each one would slow down lists of longer numbers.
            for _ in 0..(count - numbers.len()).min(8) {
                numbers.push(self.integer()?);
            }
            self.scanner.one_digit_integers(&mut numbers, count);
        }
        Ok(numbers)
    }

    #[inline]
    fn float<T: FromStr>(&mut self) -> Result<T, Error> {
        self.state.has_read_short = true;
        self.scanner.rewind();
        match self.scanner.short_number(|_| true) {
            Some(number) => Ok(number),
            None => self.parse_number(),
        }
    }

    #[inline(never)]
    fn parse_number<T: FromStr>(&mut self) -> Result<T, Error> {
        self.go_to_word(type_name::<T>())?;
        self.parse_word(why_not::<T>, &type_name::<T>())
    }

    #[inline]
    fn index_from_1(&mut self, what: &str) -> Result<usize, Error> {
        self.state.has_read_short = true;
        if let Some(number) = self.scanner.plain_integer(|number: &usize| *number > 0) {
            return Ok(number - 1);
        }
        self.go_to_word(what)?;
        let number: NonZeroUsize =
            self.parse_word(why_not::<usize>, &format_args!("{what} from 1 up"))?;
        Ok(number.get() - 1)
    }
}

// `read` is not `#[inline]`, so that it is compiled once and not again after each edit of a solver.
macro_rules! readable_integer {
    ($($number:ty),*) => {$(
        impl Readable for $number {
            fn read(input: &mut Input) -> Result<Self, Error> {
                input.integer()
            }

            fn read_vec(input: &mut Input, count: usize) -> Result<Vec<Self>, Error> {
                input.integers(count)
            }
        }
    )*};
}

readable_integer!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

impl Readable for f32 {
    fn read(input: &mut Input) -> Result<Self, Error> {
        input.float()
    }
}

impl Readable for f64 {
    fn read(input: &mut Input) -> Result<Self, Error> {
        input.float()
    }
}

impl Readable for String {
    #[inline]
    fn read(input: &mut Input) -> Result<Self, Error> {
        input.any_word().map(str::to_owned)
    }
}

impl Readable for char {
    #[inline]
    fn read(input: &mut Input) -> Result<Self, Error> {
        input.state.has_read_short = true;
        input.scanner.rewind();
        if let [b' ' | b'\n', byte @ b'!'..=b'~', b' ' | b'\n' | b'\r', ..] = *input.scanner.ahead()
        {
            input.scanner.skip_one_gap();
            input.scanner.note_data();
            input.scanner.skip(1, 1);
            return Ok(byte.into());
        }
        input.go_to_word("char")?;
        let why_not =
            |text: &str| (Fault::Layout, format!("{} is not one character", quoted(text)));
        input.parse_word(why_not, &"char")
    }
}

impl<T: Readable, const N: usize> Readable for [T; N] {
    #[inline]
    fn read(input: &mut Input) -> Result<Self, Error> {
        // An array cannot be left half made, so each value is `None` until it has been read.
        let mut values = [(); N].map(|()| None);
        for value in &mut values {
            *value = Some(T::read(input)?);
        }
        Ok(values.map(Option::unwrap))
    }
}

macro_rules! readable_tuple {
    ($($part:ident),*) => {
        impl<$($part: Readable),*> Readable for ($($part,)*) {
            #[inline]
            fn read(input: &mut Input) -> Result<Self, Error> {
                Ok(($($part::read(input)?,)*))
            }
        }
    };
}

readable_tuple!(A);
readable_tuple!(A, B);
readable_tuple!(A, B, C);
readable_tuple!(A, B, C, D);
readable_tuple!(A, B, C, D, E);
readable_tuple!(A, B, C, D, E, F);
