//! `judge test`: judging any program on the cases in a folder.

use crate::grading::submission::Submission;
use crate::grading::suite::{Only, Options, Suite};
use anyhow::Result;
use std::ffi::OsString;
use std::path::Path;

/// Judges `command` on the chosen cases in `dir`, and says whether each is accepted.
pub fn judge(dir: &Path, only: &Only, options: &Options, command: &[OsString]) -> Result<bool> {
    let suite = Suite::new(dir, only, options)?;
    suite.ensure_supported(command)?;
    let submission = Submission::new(command, options.choices.build())?;
    Ok(suite.judge(&submission, options, Some(command))?.passed)
}
