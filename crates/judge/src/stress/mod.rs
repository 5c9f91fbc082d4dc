//! Stress tests: looking for an input that breaks a program, and making that input small.
//!
//! Three [`helper`] programs describe the problem: the [`generator`], and the reference and the
//! validator in [`problem`]. [`setup`] builds them, and a [`trial`] runs the program on one input.
//!
//! After a failure, [`ask_generator`] looks for a shorter input that fails too. If a validator can
//! tell which inputs are valid, [`try_edits`] then tries the smaller texts that come from
//! [`propose_edits`]. The [`report`] shows the result, and can [`save`] it.

pub mod ask_generator;
pub mod coverage;
pub mod generator;
pub mod helper;
pub mod problem;
mod propose_edits;
pub mod report;
pub mod save;
pub mod setup;
pub mod trial;
pub mod try_edits;

use crate::run::Runner;
use crate::workspace::{Puzzle, Workspace};
use anyhow::Result;
use generator::{Draw, Generator};
use helper::HelperFlags;
use judging::plain;

/// `count` inputs of all sizes from the puzzle's generator, or none if it has no generator.
pub fn sample_inputs(workspace: &Workspace, name: &str, count: u64) -> Result<Vec<Vec<u8>>> {
    let puzzle = Puzzle::find(workspace, name)?;
    if !puzzle.has_example() {
        return Ok(Vec::new());
    }
    let generator = Generator::new(None, Some(&puzzle), HelperFlags::default().time_limit())?;
    let mut runner = Runner::new()?;
    let count = count as usize;
    (0..count).map(|index| generator.input(&mut runner, Draw::nth(1, index, count))).collect()
}

/// A user's file as an online judge would send it: in UTF-8, with an LF after each line, and
/// without trailing blanks.
pub fn tidy(input: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(&plain(input)).replace("\r\n", "\n");
    let lines = text.trim_end().split(['\n', '\r']);
    lines.flat_map(|line| [line.trim_end(), "\n"]).collect::<String>().into_bytes()
}
