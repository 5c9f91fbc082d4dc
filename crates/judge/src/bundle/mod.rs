//! `judge bundle`: a solver and the crates that it uses, as one source file for an online judge.
//!
//! A bundle is made in these steps:
//!
//! 1. [`crates`] asks Cargo which crates the solver depends on, and [`entry`] decides whether the
//!    bundle starts at the library's `answer` or at the puzzle's own `main`.
//! 2. [`bypass`] refuses code that would lose or reorder its answers.
//! 3. [`fold`] turns each crate into a module of one file.
//! 4. [`trim`](mod@trim) cuts what is unused, and [`whitespace`] closes the gaps.
//! 5. [`editions`] compiles the result as a judge would, and [`agreement`] compares its answers
//!    with the crate's. Then it is judged on the fixtures.
//!
//! If the bundle does not compile, or answers differently, steps 3 to 5 are tried once more with
//! `judge-io`'s full reader.

mod agreement;
mod bypass;
mod cfg;
mod crates;
mod editions;
mod entry;
mod fold;
mod refusal;
mod rustc;
mod source;
mod trim;
mod whitespace;

use crate::submission::Submission;
use crate::workspace::Workspace;
use crate::{show, suite};
use agreement::Agreement;
use anyhow::{Result, anyhow, bail, ensure};
use cargo_metadata::Artifact;
use crates::Crates;
use editions::Builds;
use fold::Entry;
use rustc::{Checked, Rustc};
use source::Source;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::Path;
use std::{fs, panic, thread};
use trim::trim;
use whitespace::{Style, tidy};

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
    /// Write the bundle even if its answers fail the checks. The exit code is then still 1
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    options: suite::Options,
}

/// A bundle that compiles and is within the size limit.
struct Bundle {
    source: Source,
    style: Style,
    builds: Builds,
}

/// Whether the bundle passed its checks. Only then is it written, unless `--force` is given.
pub fn bundle(workspace: &Workspace, options: &Options) -> Result<bool> {
    let Options { name, options: judging, .. } = options;
    let dir = workspace.fixtures(name)?;
    let folder = workspace.target.join("bundle");
    let path = folder.join(format!("{name}.rs"));
    // An old bundle must not be mistaken for this one.
    let _ = fs::remove_file(&path);
    fs::create_dir_all(&folder)?;
    // Each run has a folder of its own, so that two at once cannot spoil each other's files.
    let scratch = tempfile::Builder::new().prefix("build-").tempdir_in(&folder)?;
    let fixtures = agreement::fixtures_in_utf8(&dir, judging, scratch.path())?;

    let mut crates = Crates::of(workspace, name, &options.provided)?;
    let entry = entry::choose(&crates)?;
    bypass::refuse(&fold::users_code(&crates, entry)?)?;

    let rustc = Rustc::new(&crates, scratch.path().into());
    let (first_try, agreement) = thread::scope(|scope| {
        // While the bundle is trimmed, Cargo builds the crate and its generator.
        let agreement =
            scope.spawn(|| Agreement::new(workspace, name, &fixtures, judging, scratch.path()));
        let trimmed = trimmed(&crates, entry, &rustc);
        (trimmed, agreement.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
    });
    let agreement = agreement?;
    let build = |trimmed: Checked<Source>| -> Result<Checked<Bundle>> {
        let trimmed = match trimmed {
            Ok(trimmed) => trimmed,
            Err(errors) => return Ok(Err(errors)),
        };
        let (source, style) = within_size(&with_heading(&trimmed, name), options.max_bytes, &path)?;
        let difference = |program: &Path| agreement.difference(program);
        let builds = Builds::of(&source, &rustc, options.rustc.as_deref(), &difference)?;
        Ok(Ok(Bundle { source, style, builds }))
    };
    let mut attempt = build(first_try?)?;
    let is_right = attempt.as_ref().is_ok_and(|bundle| bundle.builds.difference.is_none());
    let has_full_reader = !is_right && crates.enable_full_reader();
    if has_full_reader {
        attempt = build(trimmed(&crates, entry, &rustc)?)?;
    }
    let bundle = attempt.map_err(|errors| anyhow!(refusal::explain(&errors, &crates, entry)))?;
    let Bundle { source, builds, .. } = &bundle;

    let failure = match &builds.difference {
        Some(difference) if !options.force => bail!("the bundle {difference}"),
        Some(difference) => Some(difference.clone()),
        None => {
            let mut passes = true;
            for program in &builds.programs {
                let submission = Submission::new(&[program.into()], judging.choices.build())?;
                passes = passes && suite::judge_suite(&dir, &fixtures, judging, &submission)?;
            }
            (!passes).then(|| "fails its fixtures".into())
        }
    };
    if let Some(failure) = &failure {
        ensure!(options.force, "the bundle {failure}, so it is not written (--force writes it)");
    }
    let whole = scratch.path().join("bundle.rs");
    fs::write(&whole, &source.text)?;
    fs::rename(whole, &path)?;
    if !judging.json {
        if entry != Entry::Answer {
            say!("It starts at `fn main` in {}.", show::path(&crates.program.root))?;
        }
        if has_full_reader && builds.difference.is_none() {
            say!("It has the full, forgiving reader, which a fixture or the solver needs.")?;
        }
        bundle.describe(&agreement, &path)?;
    }
    match failure {
        Some(failure) => bail!("the bundle is written as --force asks, but it {failure}"),
        None => Ok(true),
    }
}

/// Fails if the solver that Cargo has `built` may lose or reorder its answers, as by a `println!`
/// beside `output`.
pub fn check_output(workspace: &Workspace, name: &str, built: &[Artifact]) -> Result<()> {
    let users_code = Crates::of_build(workspace, name, &[], built)
        .and_then(|crates| fold::users_code(&crates, entry::choose(&crates)?));
    // A solver that the bundler cannot read can still be judged.
    users_code.map_or(Ok(()), |code| bypass::refuse(&code))
}

/// The folded crates with the stand-ins added, and without what is unused.
fn trimmed(crates: &Crates, entry: Entry, rustc: &Rustc) -> Result<Checked<Source>> {
    let folded = fold::crates(crates, entry)?;
    let with_stand_ins = |source| trim(fold::stand_ins(source, crates)?, rustc);
    let trimmed = with_stand_ins(&folded)?;
    if trimmed.is_ok() || !crates.user_has_outside_crates() {
        return Ok(trimmed);
    }
    // Perhaps only unused code needs an outside crate. To find out, rustc needs the real ones.
    match trim(folded.clone(), &rustc.linking(&crates.outside))? {
        Ok(used) => with_stand_ins(&used),
        errors => Ok(errors),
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

/// The size that a judge sees. A browser's form sends each line end as CRLF.
fn submitted_size(source: &Source) -> u64 {
    (source.text.len() + source.text.matches('\n').count()) as u64
}

/// The final text of the bundle at `path`, in the most readable style that fits the size limit.
fn within_size(trimmed: &Source, max_bytes: u64, path: &Path) -> Result<(Source, Style)> {
    let draft = path.with_extension("draft.rs");
    let _ = fs::remove_file(&draft);
    let mut source = Source::default();
    for style in [Style::Readable, Style::Tight, Style::Packed] {
        source = tidy(trimmed, style);
        if submitted_size(&source) <= max_bytes {
            return Ok((source, style));
        }
    }
    fs::write(&draft, &source.text)?;
    let mut sizes: BTreeMap<&str, u64> = BTreeMap::new();
    for (byte, origin) in source.text.bytes().zip(&source.origins) {
        *sizes.entry(&origin.file.module).or_default() += if byte == b'\n' { 2 } else { 1 };
    }
    sizes.remove("");
    let sizes = sizes.iter().map(|(name, &size)| format!("{name} {}", show::grouped(size)));
    bail!(
        "the bundle has {} bytes with CRLF, and may have at most {} (--max-bytes sets that): see {}\n\
         Bytes by crate: {}.",
        show::grouped(submitted_size(&source)),
        show::grouped(max_bytes),
        show::path(&draft),
        Vec::from_iter(sizes).join(", ")
    )
}

impl Bundle {
    fn describe(&self, agreement: &Agreement, path: &Path) -> Result<()> {
        let Self { source, style, builds } = self;
        for place in &builds.late_drops {
            say!("{place}: edition 2021 drops a temporary value here later than 2024 does.")?;
        }
        if *style != Style::Readable {
            say!("To fit the limit on size, its library code has no indentation.")?;
        }
        match agreement.random_inputs.filter(|_| builds.difference.is_none()) {
            Some(0) => say!(
                "The generator does not fit this solver: the crate answers none of its inputs. \
                 Only the fixtures were checked."
            )?,
            Some(count) => say!("It answers {count} random inputs as the crate does.")?,
            None => {}
        }
        if let Some(fault) = &builds.fault_in_2021 {
            say!("It needs edition 2024, and so Rust 1.85. Under 2021 it {}", show::lines(fault))?;
        }
        let size = show::grouped(submitted_size(source));
        let plural = if builds.editions.len() > 1 { "s" } else { "" };
        let editions = builds.editions.join(" and ");
        Ok(say!("{}: {size} bytes with CRLF, for edition{plural} {editions}", show::path(path))?)
    }
}
