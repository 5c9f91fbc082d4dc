//! The flags of a solver that can show its work.

use super::{Flag, wants_colour};
use crate::Error;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// `--show`, `--json` and `--svg FILE`. What each prints is up to the solver.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Views {
    /// Draw in the terminal.
    pub show: bool,
    /// Print JSON in place of the judge's output.
    pub json: bool,
    /// Draw into this file. If it exists, it is empty or an SVG picture.
    pub svg: Option<PathBuf>,
}

impl Views {
    /// Takes one of the three flags, and refuses any other.
    pub fn take(&mut self, flag: &mut Flag) -> Result<(), Error> {
        match flag.name() {
            "show" => self.show = true,
            "json" => self.json = true,
            "svg" => self.svg = Some(replaceable(flag.value()?.into())?),
            _ => return Err(flag.unknown()),
        }
        if self.show && self.json {
            return Err(Error::Usage("--show and --json cannot be used together".into()));
        }
        Ok(())
    }
}

/// Returns `path`, or an error if writing there would overwrite a file that is neither empty nor an
/// SVG picture.
fn replaceable(path: PathBuf) -> Result<PathBuf, Error> {
    if path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) && !is_svg(&path) {
        let refusal = format!("{} is not an SVG, so --svg will not replace it", path.display());
        return Err(Error::Usage(refusal));
    }
    Ok(path)
}

/// Whether the file's first element is `svg`. An editor may have put declarations and comments
/// before that.
fn is_svg(path: &Path) -> bool {
    let mut start = Vec::new();
    // A file that cannot be read leaves `start` empty.
    let _ = File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    let mut tags = start.trim_start_matches('\u{feff}').split('<');
    tags.next().is_some_and(|text| text.trim().is_empty())
        && tags.find(|tag| !tag.starts_with(['?', '!'])).is_some_and(|tag| tag.starts_with("svg"))
}

/// Formats `picture` for standard output. If that is a terminal with colours, it uses `{:#}`, which
/// is the coloured form.
pub fn drawn(picture: impl Display) -> String {
    if wants_colour(&std::io::stdout()) { format!("{picture:#}") } else { picture.to_string() }
}
