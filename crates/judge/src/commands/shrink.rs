//! `judge shrink`: making a failing input from a file as small as it gets.

use super::UsageError;
use crate::run::Runner;
use crate::show;
use crate::stress::report::{self, Source};
use crate::stress::setup::TestFlags;
use crate::stress::trial::{Trial, Tried};
use crate::stress::{tidy, try_edits};
use crate::workspace::{Puzzle, Workspace};
use anyhow::{Context, Result, anyhow, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// An input on which the program fails
    file: PathBuf,
    #[command(flatten)]
    test: TestFlags,
}

/// Shrinks the input in a file. Returns true if the program passes that input, in which case there
/// is nothing to shrink.
pub fn shrink(workspace: impl FnOnce() -> Result<Workspace>, options: &Options) -> Result<bool> {
    let puzzle = options.test.helpers.puzzle(workspace)?;
    ensure!(
        options.test.helpers.validator.is_some()
            || puzzle.as_ref().is_some_and(Puzzle::has_example),
        UsageError(
            "shrinking edits the input, so it needs a --validator COMMAND to say which edits are \
             valid.\n`--validator true` accepts every edit that the reference answers."
        )
    );
    let file = show::path(&options.file);
    let input = std::fs::read(&options.file).with_context(|| format!("cannot read {file}"))?;
    let mut test = options.test.prepare(puzzle.as_ref(), Some(&options.file))?;
    let mut runner = Runner::new()?;
    let tidy = tidy(&input);
    let is_failure = |tried: &Tried| tried.as_ref().is_ok_and(Trial::is_failure);
    let mut tried = Trial::of_file(&mut runner, &test, &tidy)?;
    if tidy != input && !is_failure(&tried) {
        let as_saved = Trial::of_file(&mut runner, &test, &input)?;
        if is_failure(&as_saved) {
            say!(
                "{file} fails only as it is saved, so look at its line ends, spacing and encoding."
            )?;
            tried = as_saved;
        } else {
            tried = tried.or_else(|failure| as_saved.or(Err(failure)));
        }
    }
    let trial = tried.map_err(|failure| anyhow!("{file}: {failure}"))?;
    if !trial.is_failure() {
        say!("{}: {file} is accepted, so there is nothing to shrink", show::verdict("AC", true))?;
        trial.answer.author.note().iter().try_for_each(|note| say!("{note}"))?;
        return Ok(true);
    }
    let stem = options.file.file_stem().unwrap_or_default().to_string_lossy();
    let source = Source {
        title: file,
        length: trial.input.len(),
        draw: None,
        stem: format!("{stem}-shrunk"),
    };
    let shrunk = try_edits::shrink(&mut runner, &mut test, trial);
    report::failure(&mut runner, &test, &source, &shrunk)?;
    Ok(false)
}
