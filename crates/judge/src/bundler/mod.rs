//! `judge bundle`: a solver and the crates that it uses, as one source file for an online judge.
//!
//! A bundle is made in these steps:
//!
//! 1. [`crates`] asks Cargo which crates the solver depends on, and [`entry`] decides whether the
//!    bundle starts at the library's `answer` or at the puzzle's own `main`.
//! 2. [`draft`] has [`fold`] turn each crate into a module of one file, and [`trim`](mod@trim) cut
//!    what is unused. [`size`] then lays the text out so that it fits the judge's limit.
//! 3. [`editions`] compiles the result as a judge would, and [`agreement`] compares its answers
//!    with the crate's. Then it is judged on the fixtures.
//!
//! If the bundle does not compile, or answers differently, steps 2 and 3 are tried once more with
//! `judge-io`'s full reader.

mod agreement;
pub mod cfg;
mod crates;
mod draft;
mod editions;
mod entry;
mod fold;
mod refusal;
mod rustc;
mod size;
mod source;
mod trim;
mod whitespace;

use crate::show;
use crate::submission::Submission;
use crate::suite::{self, Suite};
use crate::workspace::Workspace;
use agreement::Agreement;
use anyhow::{Context, Result, anyhow, bail, ensure};
use crates::Crates;
use draft::Draft;
use editions::Builds;
use fold::Entry;
use judge_io::cli::note;
use rustc::{Checked, Rustc};
use size::{submitted_size, within_size};
use source::Source;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;
use std::{fs, panic, thread};
use whitespace::Style;

#[derive(clap::Args)]
#[group(id = "bundle")]
pub struct Options {
    /// The puzzle
    name: String,
    /// Compile and judge the bundle with this compiler, such as your judge's version
    #[arg(long, value_name = "PATH")]
    rustc: Option<OsString>,
    /// Your judge's limit on the size of a source file. A line end counts as two bytes
    #[arg(long, value_name = "N", default_value_t = 64_000)]
    max_bytes: u64,
    /// Leave this crate out, because the judge has it. The workspace's compiler checks the bundle
    #[arg(long, value_name = "CRATE", value_delimiter = ',', conflicts_with = "rustc")]
    provided: Vec<String>,
    /// Write the bundle even if it fails the checks, or has no fixtures. The exit code is then still 1
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    options: suite::Options,
}

/// A bundle that compiles and is within the size limit.
struct Bundle {
    source: Source,
    builds: Builds,
    /// What its report says between the verdicts and the size.
    notes: Vec<String>,
}

/// Whether the bundle passed its checks. Only then is it written, unless `--force` is given.
pub fn bundle(workspace: &Workspace, options: &Options) -> Result<bool> {
    let dir = workspace.fixtures(&options.name)?;
    let path = workspace.target.join("bundle").join(format!("{}.rs", options.name));
    // An old bundle must not be mistaken for this one.
    let is_old_deleted = fs::remove_file(&path).is_ok();
    let result = check_and_write(workspace, options, &dir, &path);
    if is_old_deleted && !path.exists() {
        let path = show::path(&path);
        note(format_args!(
            "the old bundle {path} was deleted, so that it is not submitted by mistake"
        ));
    }
    result
}

/// Makes the bundle, judges it on the fixtures in `dir`, and writes it to `path`.
fn check_and_write(
    workspace: &Workspace,
    options: &Options,
    dir: &Path,
    path: &Path,
) -> Result<bool> {
    let judging = &options.options;
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder)?;
    // Each run has a folder of its own, so that two at once cannot spoil each other's files.
    let scratch = tempfile::Builder::new().prefix("build-").tempdir_in(&folder)?;
    let fixtures = match agreement::fixtures_in_utf8(dir, judging, scratch.path()) {
        Err(error) if options.force => Err(error),
        fixtures => Ok(fixtures.context("no bundle is written unchecked, unless --force asks")?),
    };
    let make = || Bundle::make(workspace, options, fixtures.as_ref().ok(), scratch.path(), path);
    let Bundle { source, builds, notes } = show::while_building("the bundle", make)?;

    let failure = match (&builds.difference, &fixtures) {
        (Some(difference), _) if !options.force => bail!("the bundle {difference}"),
        (Some(difference), _) => Some(difference.clone()),
        (None, Err(error)) => Some(format!("has not been judged: {error:#}")),
        (None, Ok(fixtures)) => {
            let mut failure = None;
            for (program, when) in &builds.programs {
                let submission = Submission::new(&[program.into()], judging.choices.build())?;
                if !fixtures.judge(&submission, judging, None)?.passed {
                    failure = Some(format!("fails its fixtures{when}"));
                    break;
                }
            }
            failure
        }
    };
    if !judging.json {
        notes.iter().try_for_each(|note| say!("{note}"))?;
    }
    if let Some(failure) = &failure {
        ensure!(options.force, "the bundle {failure}, so it is not written (--force writes it)");
    }
    let whole = scratch.path().join("bundle.rs");
    fs::write(&whole, &source.text)?;
    fs::rename(whole, path)?;
    if !judging.json {
        let size = show::grouped(submitted_size(&source));
        let plural = if builds.editions.len() > 1 { "s" } else { "" };
        let editions = builds.editions.join(" and ");
        say!("{}: {size} bytes with CRLF, for edition{plural} {editions}", show::path(path))?;
    }
    match failure {
        Some(failure) => bail!("the bundle is written as --force asks, but it {failure}"),
        None => Ok(true),
    }
}

impl Bundle {
    /// The bundle that is to go to `path`, built in `scratch` and compared with its crate.
    fn make(
        workspace: &Workspace,
        options: &Options,
        fixtures: Option<&Suite>,
        scratch: &Path,
        path: &Path,
    ) -> Result<Self> {
        let name = &options.name;
        let mut crates = Crates::of(workspace, name, &options.provided)?;
        let entry = entry::choose(&crates)?;
        let is_all_2024 = crates.of_user().all(|it| it.edition == "2024");
        let rustc = Rustc::new(&crates, scratch.into());
        let (first_draft, agreement) = thread::scope(|scope| {
            // While the bundle is trimmed, Cargo builds the crate and its generator.
            let agreement = scope
                .spawn(|| Agreement::new(workspace, name, fixtures, &options.options, scratch));
            let draft = Draft::of(&crates, entry, &rustc);
            (draft, agreement.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
        });
        let agreement = agreement?;
        let build = |draft: Checked<Draft>| -> Result<Checked<Self>> {
            let Draft { source, unbuffered } = match draft {
                Ok(draft) => draft,
                Err(errors) => return Ok(Err(errors)),
            };
            let (source, style) =
                within_size(&with_heading(&source, name), options.max_bytes, path)?;
            let difference = |program: &Path| agreement.difference(program);
            let builds =
                Builds::of(&source, is_all_2024, &rustc, options.rustc.as_deref(), &difference)?;
            let mut notes = builds.notes();
            notes.extend(unbuffered);
            if style != Style::Readable {
                notes.push("To fit the limit on size, its library code has no indentation.".into());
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

/// `source` after a comment that says whose code is where, which a judge's rules may ask for.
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
