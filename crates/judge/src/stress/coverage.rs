//! What a run that passed has tried.

use super::generator::Draw;
use super::problem::Author;
use super::trial::Trial;
use crate::show;
use std::collections::HashSet;
use std::fmt;
use std::hash::BuildHasher;

#[derive(Default)]
pub struct Coverage {
    /// A hash of each, since a generator that ignores its seed tests little.
    inputs: HashSet<u64>,
    most_size: usize,
    least_bytes: Option<usize>,
    most_bytes: usize,
    most_lines: usize,
    answered_by_solver: u64,
}

impl Coverage {
    pub fn add(&mut self, draw: Draw, Trial { input, answer, .. }: &Trial) {
        self.inputs.insert(self.inputs.hasher().hash_one(input));
        self.most_size = self.most_size.max(draw.size);
        self.least_bytes = Some(self.least_bytes.unwrap_or(usize::MAX).min(input.len()));
        self.most_bytes = self.most_bytes.max(input.len());
        self.most_lines = self.most_lines.max(input.split_inclusive(|&byte| byte == b'\n').count());
        self.answered_by_solver += u64::from(answer.author == Author::Solver);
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
        )?;
        match self.answered_by_solver {
            0 => Ok(()),
            count => {
                write!(f, "\nThe reference was too slow for {count}, which our solver answered.")
            }
        }
    }
}
