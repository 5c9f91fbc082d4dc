//! Making the code of a bundle from a solver's crates, before it is laid out and checked.

use super::crates::Crates;
use super::fold::{self, Entry};
use super::rustc::{OrErrors, Rustc};
use super::trim::trim;
use crate::syntax::cfg;
use crate::syntax::source::Source;
use crate::workspace::buffer::{BUFFER_OPTION, BufferHazards};
use anyhow::Result;
use std::collections::BTreeSet;

pub struct Draft {
    pub source: Source,
    /// The note that says why the solver's `output` has no buffer, if it has none.
    pub unbuffered: Option<String>,
}

impl Draft {
    /// Folds the crates into one source, and removes the unused code.
    pub fn of(crates: &Crates, entry: Entry, rustc: &Rustc) -> Result<OrErrors<Self>> {
        let folded = fold::crates(crates, entry)?;
        let mut trimmed = despite_lints(folded.clone(), crates, rustc)?;
        // A bundle is one crate, so it has one edition. If the code does not compile under the
        // solver's edition, we try the edition of the user's other crates.
        let other = crates.of_user().map(|it| it.edition).find(|&it| it != rustc.edition);
        if let Some(edition) = other.filter(|_| trimmed.is_err()) {
            let rustc = Rustc { edition, ..rustc.clone() };
            trimmed = despite_lints(folded, crates, &rustc)?.or(trimmed);
        }
        Ok(trimmed.map(|source| Self::with_buffer_decided(source, crates)))
    }

    /// Decides the `cfg` that gives `output` its buffer. That is done after trimming, so that a
    /// `println!` in unused code does not count.
    fn with_buffer_decided(source: Source, crates: &Crates) -> Self {
        let mut hazards = BufferHazards::default();
        hazards.read(source.tokens(), &Vec::from_iter(crates.provided.keys().cloned()), |span| {
            let origin = source.origin(span.byte_range().start);
            (!origin.file.is_ours).then(|| origin.to_string())
        });
        let options = |option: &str| (option == BUFFER_OPTION).then(|| hazards.allow_a_buffer());
        Self { source: cfg::substitute(source.edit(), &options), unbuffered: hazards.note() }
    }
}

/// Trims `folded`, and adds an `#![allow(…)]` for each lint that stops it from compiling.
///
/// Cargo has built this code, so the user must have allowed such a lint in a place that the bundle
/// lacks, such as the manifest.
fn despite_lints(mut folded: Source, crates: &Crates, rustc: &Rustc) -> Result<OrErrors<Source>> {
    loop {
        let trimmed = trimmed(&folded, crates, rustc)?;
        let lints = trimmed.as_ref().err().into_iter().flatten().filter(|error| error.is_lint());
        let mut lines =
            BTreeSet::from_iter(lints.map(|lint| format!("#![allow({})]\n", lint.code)));
        lines.retain(|line| !folded.text.contains(line));
        if lines.is_empty() {
            return Ok(trimmed);
        }
        folded = folded.between(&String::from_iter(lines), "");
    }
}

/// `folded` with the stand-ins added, and without what is unused.
fn trimmed(folded: &Source, crates: &Crates, rustc: &Rustc) -> Result<OrErrors<Source>> {
    let with_stand_ins = |source| trim(fold::stand_ins(source, crates)?, rustc);
    let trimmed = with_stand_ins(folded)?;
    if trimmed.is_ok() || !crates.user_has_outside_crates() {
        return Ok(trimmed);
    }
    // Perhaps only unused code needs an outside crate. To find out, rustc needs the real ones.
    match trim(folded.clone(), &rustc.linking(&crates.outside))? {
        Ok(used) => with_stand_ins(&used),
        errors => Ok(errors),
    }
}
