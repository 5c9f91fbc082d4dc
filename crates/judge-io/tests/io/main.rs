//! All of the crate's tests, as one program, since each further one takes seconds to build.

mod checked_way;
mod forms;
mod maps;
mod running;
mod same_rules;
mod short_way;
mod writing;

use judge_io::{Error, Fault, Input};
use std::io::{self, Read};

fn of(text: &str) -> Input<'_> {
    Input::new(text.as_bytes())
}

/// The kind, the line and the column of an error in the input.
type Refusal = (Fault, u64, u64);

#[track_caller]
fn located(error: Error) -> Refusal {
    let Error::Input(error) = error else { panic!("{error}") };
    (error.fault(), error.place().line, error.place().column)
}

/// A source that gives at most this many bytes at a time.
struct Pieces<'a>(&'a [u8], usize);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.1.min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}
