//! The flags of a solver that can show its work.

use super::{Flag, wants_colour};
use crate::Error;
use std::fmt::Display;
use std::path::PathBuf;

/// `--show`, `--json` and `--svg FILE`. What each prints is up to the solver.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Views {
    /// Draw in the terminal.
    pub show: bool,
    /// Print JSON in place of the judge's output.
    pub json: bool,
    /// Draw into this file.
    pub svg: Option<PathBuf>,
}

impl Views {
    /// Takes one of the three flags, and refuses any other.
    pub fn take(&mut self, flag: &mut Flag) -> Result<(), Error> {
        match flag.name() {
            "show" => self.show = true,
            "json" => self.json = true,
            "svg" => self.svg = Some(flag.value()?.into()),
            _ => return Err(flag.unknown()),
        }
        if self.show && self.json {
            return Err(Error::Usage("--show and --json cannot be used together".into()));
        }
        Ok(())
    }
}

/// `picture` as text for standard output: in its `{:#}` form where that takes colour.
pub fn drawn(picture: impl Display) -> String {
    if wants_colour(&std::io::stdout()) { format!("{picture:#}") } else { picture.to_string() }
}
