//! A summary of the inputs that a run has tried, for when the program passes them all.

use super::generator::Draw;
use super::problem::Author;
use super::trial::Trial;
use crate::show;
use std::collections::HashSet;
use std::fmt;
use std::hash::BuildHasher;

#[derive(Default)]
pub struct Coverage {
    /// A hash of each input. Counting the different ones shows up a generator that ignores its seed.
    inputs: HashSet<u64>,
    most_size: usize,
    least_bytes: Option<usize>,
    most_bytes: usize,
    most_lines: usize,
    pub answered_by_solver: usize,
}

impl Coverage {
    pub fn add(&mut self, draw: Draw, Trial { input, answer, .. }: &Trial) {
        self.inputs.insert(self.inputs.hasher().hash_one(input));
        self.most_size = self.most_size.max(draw.size);
        self.least_bytes = Some(self.least_bytes.unwrap_or(usize::MAX).min(input.len()));
        self.most_bytes = self.most_bytes.max(input.len());
        self.most_lines = self.most_lines.max(input.split_inclusive(|&byte| byte == b'\n').count());
        self.answered_by_solver += usize::from(answer.author == Author::Solver);
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [least, most, lines] =
            [self.least_bytes.unwrap_or(0), self.most_bytes, self.most_lines]
                .map(|number| show::grouped(number as u64));
        let size = self.most_size;
        let different = show::grouped(self.inputs.len() as u64);
        write!(
            f,
            "sizes 1 to {size}: {different} different inputs of {least} to {most} bytes, and up to {lines} lines"
        )
    }
}
