//! A summary of the inputs that a run has tried, for when the program passes them all.

use super::generator::Draw;
use crate::show;
use std::collections::HashSet;
use std::fmt;
use std::hash::BuildHasher;

#[derive(Default)]
pub struct Coverage {
    /// A hash of each input. Counting the different ones shows up a generator that ignores its seed.
    inputs: HashSet<u64>,
    max_size: usize,
    min_bytes: Option<usize>,
    max_bytes: usize,
    max_lines: usize,
}

impl Coverage {
    pub fn add(&mut self, draw: Draw, input: &[u8]) {
        self.inputs.insert(self.inputs.hasher().hash_one(input));
        self.max_size = self.max_size.max(draw.size);
        self.min_bytes = Some(self.min_bytes.unwrap_or(usize::MAX).min(input.len()));
        self.max_bytes = self.max_bytes.max(input.len());
        self.max_lines = self.max_lines.max(input.split_inclusive(|&byte| byte == b'\n').count());
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [least, most, lines] = [self.min_bytes.unwrap_or(0), self.max_bytes, self.max_lines]
            .map(|number| show::grouped(number as u64));
        let size = self.max_size;
        let different = show::grouped(self.inputs.len() as u64);
        write!(
            f,
            "sizes 1 to {size}: {different} different inputs of {least} to {most} bytes, and up to {lines} lines"
        )
    }
}
