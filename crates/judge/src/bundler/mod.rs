//! Making a bundle: a solver and the crates that it uses, as one source file for an online judge.
//!
//! A bundle is made in these steps:
//!
//! 1. [`crates`] asks Cargo which crates the solver depends on, and [`entry`] decides whether the
//!    bundle starts at the library's `answer` or at the puzzle's own `main`.
//! 2. [`draft`] has [`fold`] turn each crate into a module of one file, and [`trim`](mod@trim) cut
//!    what is unused. [`size`] then lays the text out so that it fits the judge's limit.
//! 3. [`editions`] compiles the result as a judge would, and [`agreement`] compares its answers
//!    with the crate's.
//!
//! If the bundle does not compile, or answers differently, steps 2 and 3 are tried once more with
//! `judge-io`'s full reader.

mod agreement;
mod crates;
mod draft;
mod editions;
mod entry;
mod fold;
mod refusal;
mod rustc;
mod size;
mod trim;
mod whitespace;

pub use agreement::fixtures_in_utf8;
pub use size::submitted_size;

use crate::grading::suite::{self, Suite};
use crate::show;
use crate::syntax::source::Source;
use crate::workspace::Workspace;
use agreement::Agreement;
use anyhow::{Result, anyhow};
use crates::Crates;
use draft::Draft;
use editions::Builds;
use fold::Entry;
use rustc::{OrErrors, Rustc};
use size::within_size;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;
use std::{panic, thread};
use whitespace::Style;

// The flags that say which bundle to make.
#[derive(clap::Args)]
pub struct Request {
    /// The puzzle
    pub name: String,
    /// Compile the bundle with this compiler, such as the version that your online judge has
    #[arg(long, value_name = "PATH")]
    rustc: Option<OsString>,
    /// Your online judge's limit on the size of a source file. A line end counts as two bytes
    #[arg(long, value_name = "N", default_value_t = 64_000)]
    max_bytes: u64,
    /// Leave this crate out of the bundle, because your online judge provides it
    ///
    /// The bundle is then checked with the workspace's compiler, so --rustc cannot be given.
    #[arg(long, value_name = "CRATE", value_delimiter = ',', conflicts_with = "rustc")]
    provided: Vec<String>,
    #[command(flatten)]
    pub judging: suite::Options,
}

/// A bundle that compiles and is within the size limit.
pub struct Bundle {
    pub source: Source,
    pub builds: Builds,
    /// The lines that the report prints after the verdicts and before the bundle's size.
    pub notes: Vec<String>,
}

impl Bundle {
    /// Makes the bundle, compiles it in `scratch`, and compares its answers with the crate's.
    /// `path` is where the caller will write it.
    pub fn make(
        workspace: &Workspace,
        request: &Request,
        fixtures: Option<&Suite>,
        scratch: &Path,
        path: &Path,
    ) -> Result<Self> {
        let name = &request.name;
        let mut crates = Crates::of(workspace, name, &request.provided)?;
        let entry = entry::choose(&crates)?;
        let is_all_2024 = crates.of_user().all(|it| it.edition == "2024");
        let rustc = Rustc::new(&crates, scratch.into());
        let (first_draft, agreement) = thread::scope(|scope| {
            // While the bundle is trimmed, Cargo builds the crate and its generator.
            let agreement = scope
                .spawn(|| Agreement::new(workspace, name, fixtures, &request.judging, scratch));
            let draft = Draft::of(&crates, entry, &rustc);
            (draft, agreement.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
        });
        let agreement = agreement?;
        let build = |draft: OrErrors<Draft>| -> Result<OrErrors<Self>> {
            let Draft { source, unbuffered } = match draft {
                Ok(draft) => draft,
                Err(errors) => return Ok(Err(errors)),
            };
            let (source, style) =
                within_size(&with_heading(&source, name), request.max_bytes, path)?;
            let difference = |program: &Path| agreement.difference(program);
            let builds =
                Builds::of(&source, is_all_2024, &rustc, request.rustc.as_deref(), &difference)?;
            let mut notes = builds.notes();
            notes.extend(unbuffered);
            if style != Style::Readable {
                let lost = if style == Style::Packed {
                    "indentation and no line ends"
                } else {
                    "indentation"
                };
                notes.push(format!("To fit the limit on size, its library code has no {lost}."));
            }
            notes.extend(agreement.note().filter(|_| builds.difference.is_none()));
            Ok(Ok(Self { source, builds, notes }))
        };
        let mut attempt = build(first_draft?)?;
        let is_right = attempt.as_ref().is_ok_and(|bundle| bundle.builds.difference.is_none());
        let has_full_reader = !is_right && crates.enable_full_reader();
        if has_full_reader {
            attempt = build(Draft::of(&crates, entry, &rustc)?)?;
        }
        let mut bundle =
            attempt.map_err(|errors| anyhow!(refusal::explain(&errors, &crates, entry)))?;
        if has_full_reader && bundle.builds.difference.is_none() {
            let note = "It has the full, forgiving reader, which a fixture or the solver needs.";
            bundle.notes.insert(0, note.into());
        }
        if entry != Entry::Answer {
            let main = show::path(&crates.program.root);
            bundle.notes.insert(0, format!("It starts at `fn main` in {main}."));
        }
        Ok(bundle)
    }
}

/// `source` with a comment at the top that says which modules are the user's and which are library
/// code. An online judge's rules may ask for that.
fn with_heading(source: &Source, name: &str) -> Source {
    let modules = |is_ours| {
        // A module that was cut may have left a line end behind.
        let bytes = source.text.bytes().zip(&source.origins);
        let files = bytes.filter(|(byte, _)| *byte != b'\n').map(|(_, origin)| origin.file);
        let files = files.filter(|file| file.is_ours == is_ours && !file.module.is_empty());
        let names = BTreeSet::from_iter(files.map(|file| &file.module));
        Vec::from_iter(names.iter().map(|name| format!("`mod {name}`"))).join(", ")
    };
    let mut heading =
        format!("// The solver `{name}`. The author's own code is in {}.\n", modules(false));
    let libraries = modules(true);
    if !libraries.is_empty() {
        heading +=
            &format!("// Library code, cut down to what the solver uses, is in {libraries}.\n");
    }
    source.between(&heading, "")
}
