//! One source file from a solver and the crates that it stands on.

mod agreement;
mod cfg;
mod crates;
mod fold;
mod layout;
mod parts;
mod rustc;
mod source;
mod survey;
mod trim;

use crate::workspace::Workspace;
use crate::{show, suite};
use agreement::Agreement;
use anyhow::{Result, anyhow, bail, ensure};
use crates::Crates;
use fold::{Reader, STAND_INS};
use rustc::{Report, Rustc, errors};
use source::{Source, words};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

const EDITIONS: [&str; 2] = ["2021", "2024"];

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
    #[command(flatten)]
    options: suite::Options,
}

/// A bundle, and what the judge's compiler made of it.
struct Bundle {
    source: Source,
    /// By edition.
    programs: Vec<(&'static str, PathBuf)>,
    /// Why the user's code does not compile under edition 2021.
    needs_2024: Option<String>,
}

/// Whether the bundle passed its fixtures. Only then is it written.
pub fn bundle(workspace: &Workspace, options: &Options) -> Result<bool> {
    let name = &options.name;
    let fixtures = workspace.fixtures(name)?;
    let result = workspace.target.join("bundle").join(format!("{name}.rs"));
    let scratch = workspace.target.join("bundle/build").join(name);
    // An old bundle must not be mistaken for this one.
    let _ = fs::remove_file(&result);
    let crates = Crates::of(workspace, name)?;

    let core = make(&crates, Reader::Core, options, &scratch);
    let mut reader = Reader::Core;
    let mut bundle = core.or_else(|_| {
        reader = Reader::Forgiving;
        make(&crates, reader, options, &scratch)
    })?;
    let settings = crate::settings::Choices::default()
        .over(judge_io::judging::Rules::stored_in(&fixtures)?.without_limits())?;
    let agreement = Agreement::new(workspace, name, settings, &scratch.join("cases"))?;
    while let Some(difference) = bundle.difference(&agreement)? {
        ensure!(reader == Reader::Core, "the bundle and the crate differ on {difference}");
        reader = Reader::Forgiving;
        bundle = make(&crates, reader, options, &scratch)?;
    }
    for (_, program) in &bundle.programs {
        if !suite::judge(&fixtures, &options.options, &[program.into()])? {
            return Ok(false);
        }
    }
    fs::write(&result, &bundle.source.text)?;
    if !options.options.json {
        bundle.describe(&result, reader, &agreement)?;
    }
    Ok(true)
}

fn make(crates: &Crates, reader: Reader, options: &Options, scratch: &Path) -> Result<Bundle> {
    let ours = Rustc {
        program: std::env::var_os("RUSTC").unwrap_or("rustc".into()),
        edition: crates.solver().edition.as_str().max(EDITIONS[0]).to_owned(),
        draft: scratch.join("draft.rs"),
        flags: Vec::new(),
    };
    let source = layout::tidy(&trimmed(crates, reader, &ours)?);
    fs::write(&ours.draft, &source.text)?;
    let size = source.text.len() as u64;
    ensure!(
        size <= options.max_bytes,
        "the bundle has {} bytes, and judges take at most {} (--max-bytes sets another limit): see {}",
        show::grouped(size),
        show::grouped(options.max_bytes),
        show::path(&ours.draft)
    );

    let mut programs = Vec::new();
    let mut refusals = Vec::new();
    for edition in EDITIONS {
        let judges = Rustc {
            program: options.rustc.clone().unwrap_or(ours.program.clone()),
            edition: edition.to_owned(),
            draft: scratch.join(format!("edition{edition}.rs")),
            flags: Vec::new(),
        };
        match errors(judges.run(&source, &["-O"])?) {
            None => programs
                .push((edition, judges.draft.with_extension(std::env::consts::EXE_EXTENSION))),
            Some(errors) => refusals.push(errors),
        }
    }
    match programs.first() {
        None => bail!("the bundle does not compile:{}", listed(&refusals[0])),
        Some(&(oldest, _)) => {
            let needs_2024 = (oldest != EDITIONS[0]).then(|| listed(&refusals[0][..1]));
            Ok(Bundle { source, programs, needs_2024 })
        }
    }
}

fn trimmed(crates: &Crates, reader: Reader, rustc: &Rustc) -> Result<Source> {
    let members = fold::members(crates, reader)?;
    if let Ok(source) = trim::trim(fold::with_stand_ins(&members, crates)?, rustc)? {
        return Ok(source);
    }
    // Perhaps only unused code needs other crates. To find that out, rustc must have the real ones.
    let mut with_crates = rustc.clone();
    for (name, library) in &crates.foreign {
        let mut flag = OsString::from(format!("--extern={name}="));
        flag.push(library);
        with_crates.flags.extend([flag, "-L".into(), library.with_file_name("").into()]);
    }
    let refuse = |errors: Vec<Report>| anyhow!(refusal(&errors, crates));
    let used = trim::trim(members, &with_crates)?.map_err(refuse)?;
    trim::trim(fold::with_stand_ins(&used, crates)?, rustc)?.map_err(refuse)
}

fn refusal(errors: &[Report], crates: &Crates) -> String {
    let solver = &crates.solver().name;
    let has_stand_in = |name: &str| STAND_INS.iter().any(|(stand_in, _)| *stand_in == name);
    for (error, place) in errors.iter().filter_map(|error| Some((error, error.places.first()?))) {
        let is_foreign = |word: &&str| crates.foreign.contains_key(*word) && !has_stand_in(word);
        if let Some(needed) = words(&error.message).find(is_foreign) {
            return format!(
                "{place}: `{}` uses the crate `{needed}`, which cannot be bundled: between input \
                 and answer only std, bitvec, smallvec and this workspace's crates may be used",
                place.file.home
            );
        } else if place.file.home.is_empty() {
            return format!(
                "a bundle starts at `pub fn answer(&mut Input, &mut Output)`, which {solver}'s lib.rs lacks"
            );
        }
    }
    format!(
        "{solver} cannot be bundled. Of bitvec and smallvec, a bundle has only what is in \
         crates/judge/stand-ins.{}",
        listed(errors)
    )
}

/// The first few errors, each on a line of its own with its place in the user's files.
fn listed(errors: &[Report]) -> String {
    let line = |error: &Report| match error.places.first() {
        Some(place) => format!("\n  {place}: {}", error.message),
        None => format!("\n  {}", error.message),
    };
    let causes = errors.iter().filter(|error| !error.message.starts_with("aborting due to"));
    causes.take(5).map(line).collect()
}

impl Bundle {
    fn difference(&self, agreement: &Agreement) -> Result<Option<String>> {
        let differences = self.programs.iter().map(|(_, program)| agreement.difference(program));
        differences.filter_map(Result::transpose).next().transpose()
    }

    fn describe(&self, path: &Path, reader: Reader, agreement: &Agreement) -> Result<()> {
        let editions: Vec<&str> = self.programs.iter().map(|(edition, _)| *edition).collect();
        if agreement.random_inputs > 0 {
            say!("It answers {} random inputs as the crate does.", agreement.random_inputs)?;
        }
        if reader == Reader::Forgiving {
            say!("It has the reader's forgiving layer, which a fixture or the solver needs.")?;
        }
        if let Some(cause) = &self.needs_2024 {
            say!("It needs edition 2024, and so Rust 1.85 or later:{}", show::lines(cause))?;
        }
        say!(
            "{}: {} bytes, for edition{} {}",
            show::path(path),
            show::grouped(self.source.text.len() as u64),
            if editions.len() > 1 { "s" } else { "" },
            editions.join(" and ")
        )?;
        Ok(())
    }
}
