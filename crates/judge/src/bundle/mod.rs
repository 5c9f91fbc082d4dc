//! `judge bundle`: a solver and the crates that it uses, as one source file for an online judge.
//!
//! A bundle is made in these steps:
//!
//! 1. [`crates`] asks Cargo which crates the solver depends on, and [`entry`] decides whether the
//!    bundle starts at the library's `answer` or at the puzzle's own `main`.
//! 2. [`fold`] turns each crate into a module of one file.
//! 3. [`trim`](mod@trim) cuts what is unused, and [`whitespace`] closes the gaps.
//! 4. [`editions`] compiles the result as a judge would, and [`agreement`] compares its answers
//!    with the crate's. Then it is judged on the fixtures.
//!
//! The steps are tried with `judge-io`'s minimal reader first. If that bundle does not compile, or
//! answers differently from the crate, they are repeated with the full reader.

mod agreement;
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

use crate::workspace::{Profile, Workspace};
use crate::{show, suite};
use agreement::Agreement;
use anyhow::{Result, anyhow, bail, ensure};
use crates::Crates;
use editions::Builds;
use fold::{Entry, Reader};
use rustc::{Checked, Rustc};
use source::Source;
use std::ffi::OsString;
use std::path::Path;
use std::sync::OnceLock;
use std::{fs, thread};
use trim::{Trimmed, trim};
use whitespace::{Style, tidy};

#[derive(clap::Args)]
#[group(id = "bundle")]
pub struct Options {
    /// The puzzle
    name: String,
    /// Compile and judge the bundle with this compiler, such as your judge's version
    #[arg(long, value_name = "PATH")]
    rustc: Option<OsString>,
    /// Your judge's limit on the size of a source file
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

/// What every attempt at a puzzle's bundle shares.
struct Bundler<'a> {
    workspace: &'a Workspace,
    options: &'a Options,
    crates: Crates,
    /// The workspace's compiler.
    rustc: Rustc,
    /// It is made when the first bundle is being compiled, and serves the later ones too.
    agreement: OnceLock<Result<Agreement>>,
}

/// A bundle that compiles and is within the size limit.
struct Bundle {
    source: Source,
    style: Style,
    entry: Entry,
    reader: Reader,
    builds: Builds,
}

/// A bundle, or the message that says why the solver cannot be made into one.
type Attempt = Result<Bundle, String>;

/// Whether the bundle passed its checks. Only then is it written, unless `--force` is given.
pub fn bundle(workspace: &Workspace, options: &Options) -> Result<bool> {
    let Options { name, options: judging, .. } = options;
    let fixtures = workspace.fixtures(name)?;
    let path = workspace.target.join("bundle").join(format!("{name}.rs"));
    // An old bundle must not be mistaken for this one.
    let _ = fs::remove_file(&path);
    let crates = Crates::of(workspace, name, &options.provided)?;
    let rustc = Rustc::new(&crates, workspace.target.join("bundle/build").join(name));
    let bundler = Bundler { workspace, options, crates, rustc, agreement: OnceLock::new() };
    let bundle = bundler.bundle()?;

    let failure = match &bundle.builds.difference {
        Some(difference) if !options.force => bail!("the bundle {difference}"),
        Some(difference) => Some(difference.as_str()),
        None => {
            let mut passes = true;
            for program in &bundle.builds.programs {
                passes = passes
                    && suite::judge(&fixtures, &Default::default(), judging, &[program.into()])?;
            }
            (!passes).then_some("fails its fixtures")
        }
    };
    if let Some(failure) = failure {
        ensure!(options.force, "the bundle {failure}, so it is not written (--force writes it)");
    }
    fs::write(&path, &bundle.source.text)?;
    if !judging.json {
        bundler.describe(&bundle, &path)?;
    }
    match failure {
        Some(failure) => bail!("the bundle is written as --force asks, but it {failure}"),
        None => Ok(true),
    }
}

impl Bundler<'_> {
    fn bundle(&self) -> Result<Bundle> {
        let (entry, fallback) = entry::choose(&self.crates)?;
        if entry != Entry::Answer {
            // So far only the library may have been built. Cargo reports mistakes in `main.rs`.
            self.workspace.solver(&self.options.name, Profile::Round)?;
        }
        let refusal = match self.starting_at(entry)? {
            Ok(bundle) => return Ok(bundle),
            Err(refusal) => refusal,
        };
        match fallback.map(|entry| self.starting_at(entry)).transpose()? {
            Some(Ok(bundle)) if bundle.builds.difference.is_none() => {
                if !self.options.options.json {
                    say!("It starts at the library's `answer`, since main.rs cannot be bundled.")?;
                }
                Ok(bundle)
            }
            _ => bail!(refusal),
        }
    }

    /// The bundle with the minimal reader if that one is right, or else with the full reader.
    fn starting_at(&self, entry: Entry) -> Result<Attempt> {
        let minimal = fold::crates(&self.crates, entry, Reader::Minimal)?;
        let has_reader = minimal.origins.iter().any(|origin| origin.file.module == "judge_io");
        let attempt = self.attempt(minimal, entry, Reader::Minimal)?;
        if !has_reader || attempt.as_ref().is_ok_and(|bundle| bundle.builds.difference.is_none()) {
            return Ok(attempt);
        }
        self.attempt(fold::crates(&self.crates, entry, Reader::Full)?, entry, Reader::Full)
    }

    fn attempt(&self, folded: Source, entry: Entry, reader: Reader) -> Result<Attempt> {
        let trimmed = match self.trimmed(folded)? {
            Ok(trimmed) => trimmed,
            Err(errors) => return Ok(Err(refusal::explain(&errors, &self.crates, entry))),
        };
        let (source, style) = self.within_size(&trimmed)?;
        let builds = thread::scope(|scope| {
            // While rustc compiles the bundle, Cargo builds the crate and its generator.
            scope.spawn(|| self.agreement().is_ok());
            let difference = |program: &Path| self.agreement()?.difference(program);
            Builds::of(&source, &self.rustc, self.options.rustc.as_deref(), &difference)
        })?;
        Ok(builds.map(|builds| Bundle { source, style, entry, reader, builds }))
    }

    /// The folded crates with the stand-ins added, and without what is unused.
    fn trimmed(&self, folded: Source) -> Result<Checked<Trimmed>> {
        let with_stand_ins = |source| trim(fold::stand_ins(source, &self.crates)?, &self.rustc);
        let trimmed = with_stand_ins(&folded)?;
        if trimmed.is_ok() || !self.crates.user_has_outside_crates() {
            return Ok(trimmed);
        }
        // Perhaps only unused code needs an outside crate. To find out, rustc needs the real ones.
        match trim(folded.clone(), &self.rustc.linking(&self.crates.outside))? {
            Ok(used) => with_stand_ins(&used.source),
            errors => Ok(errors),
        }
    }

    /// The bundle's final text, in the most readable style that fits the size limit.
    fn within_size(&self, trimmed: &Trimmed) -> Result<(Source, Style)> {
        let mut source = Source::default();
        for style in [Style::Readable, Style::Tight, Style::Packed] {
            source = tidy(&trimmed.source, style);
            if source.text.len() as u64 <= self.options.max_bytes {
                return Ok((source, style));
            }
        }
        let draft = self.rustc.folder.join("draft.rs");
        fs::write(&draft, &source.text)?;
        bail!(
            "the bundle has {} bytes, and may have at most {} (--max-bytes sets that): see {}\n{}",
            show::grouped(source.text.len() as u64),
            show::grouped(self.options.max_bytes),
            show::path(&draft),
            trimmed.largest_parts(&source)
        )
    }

    fn agreement(&self) -> Result<&Agreement> {
        let Options { name, options: judging, .. } = self.options;
        let folder = self.rustc.folder.join("cases");
        let made =
            self.agreement.get_or_init(|| Agreement::new(self.workspace, name, judging, &folder));
        made.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    fn describe(
        &self,
        Bundle { source, style, entry, reader, builds }: &Bundle,
        path: &Path,
    ) -> Result<()> {
        for place in &builds.late_drops {
            say!("{place}: edition 2021 drops a temporary value here later than 2024 does.")?;
        }
        if *entry != Entry::Answer {
            say!("It starts at `fn main` in {}.", show::path(&self.crates.program.root))?;
        }
        if *style != Style::Readable {
            say!("To fit the limit on size, it has no comments and no indentation.")?;
        }
        if builds.difference.is_none() {
            let random_inputs = self.agreement()?.random_inputs;
            if random_inputs > 0 {
                say!("It answers {random_inputs} random inputs as the crate does.")?;
            }
            if *reader == Reader::Full {
                say!("It has the full, forgiving reader, which a fixture or the solver needs.")?;
            }
        }
        if let Some(fault) = &builds.fault_in_2021 {
            say!("It needs edition 2024, and so Rust 1.85. Under 2021 it {}", show::lines(fault))?;
        }
        let size = show::grouped(source.text.len() as u64);
        let plural = if builds.editions.len() > 1 { "s" } else { "" };
        let editions = builds.editions.join(" and ");
        Ok(say!("{}: {size} bytes, for edition{plural} {editions}", show::path(path))?)
    }
}
