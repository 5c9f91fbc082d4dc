//! One source file from a solver and the crates that it stands on.

mod agreement;
mod cfg;
mod crates;
mod flatten;
mod fold;
mod layout;
mod parts;
mod rustc;
mod shrink;
mod source;
mod survey;
mod trim;

use crate::workspace::Workspace;
use crate::{show, suite};
use agreement::Agreement;
use anyhow::{Result, anyhow, bail, ensure};
use crates::Crates;
use fold::Reader;
use rustc::{Rustc, errors, listed};
use source::Source;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, thread};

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

/// What the judge's compiler makes of a bundle.
#[derive(Default)]
struct Builds {
    /// By edition, those that answer as the crate does.
    programs: BTreeMap<&'static str, PathBuf>,
    /// What is wrong under the other editions.
    faults: BTreeMap<&'static str, String>,
}

/// Whether the bundle passed its fixtures. Only then is it written.
pub fn bundle(workspace: &Workspace, options: &Options) -> Result<bool> {
    let Options { name, options: judging, .. } = options;
    let fixtures = workspace.fixtures(name)?;
    let result = workspace.target.join("bundle").join(format!("{name}.rs"));
    let scratch = workspace.target.join("bundle/build").join(name);
    // An old bundle must not be mistaken for this one.
    let _ = fs::remove_file(&result);
    let crates = Crates::of(workspace, name)?;
    let ours = Rustc {
        program: std::env::var_os("RUSTC").unwrap_or("rustc".into()),
        edition: crates.solver().edition.as_str().max(EDITIONS[0]).to_owned(),
        draft: scratch.join("draft.rs"),
        flags: Vec::new(),
    };
    let judges =
        Rustc { program: options.rustc.clone().unwrap_or(ours.program.clone()), ..ours.clone() };
    let agreement =
        LazyLock::new(|| Agreement::new(workspace, name, judging, &scratch.join("cases")));

    let mut refusal = String::new();
    for reader in [Reader::Core, Reader::Forgiving] {
        let source = match shrink::smallest(&crates, reader, &ours)? {
            Ok(source) => source,
            Err(errors) => {
                refusal = shrink::explain(&errors, &crates);
                continue;
            }
        };
        check_size(&source, options.max_bytes, &ours.draft)?;
        let mut builds = thread::scope(|scope| {
            // Meanwhile Cargo builds the crate and its generator.
            scope.spawn(|| LazyLock::force(&agreement));
            Builds::of(&source, &judges)
        })?;
        let agreement = agreement.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        builds.compare(agreement)?;
        if let Some(fault) = builds.faults.get(EDITIONS[0]).filter(|_| builds.programs.is_empty()) {
            refusal = format!("the bundle {fault}");
            continue;
        }
        for program in builds.programs.values() {
            if !suite::judge(&fixtures, judging, &[program.into()])? {
                return Ok(false);
            }
        }
        fs::write(&result, &source.text)?;
        if !judging.json {
            note_drop_order(&source, &ours, &builds)?;
            describe(&result, &builds, reader, agreement)?;
        }
        return Ok(true);
    }
    bail!(refusal)
}

fn check_size(source: &Source, most: u64, draft: &Path) -> Result<()> {
    fs::write(draft, &source.text)?;
    let size = source.text.len() as u64;
    ensure!(
        size <= most,
        "the bundle has {} bytes, and may have at most {} (--max-bytes sets that): see {}",
        show::grouped(size),
        show::grouped(most),
        show::path(draft)
    );
    Ok(())
}

impl Builds {
    fn of(source: &Source, rustc: &Rustc) -> Result<Self> {
        let mut builds = Self::default();
        for edition in EDITIONS {
            let draft = rustc.draft.with_file_name(format!("edition{edition}.rs"));
            let program = draft.with_extension(std::env::consts::EXE_EXTENSION);
            let rustc = Rustc { edition: edition.into(), draft, ..rustc.clone() };
            let reports = match rustc.run(source, &["-O"]) {
                // A compiler refuses the very flag of an edition that came after it.
                Err(_) if edition != EDITIONS[0] => continue,
                reports => reports?,
            };
            if let Some(errors) = errors(reports) {
                builds.faults.insert(edition, format!("does not compile:{}", listed(&errors)));
            } else {
                builds.programs.insert(edition, program);
            }
        }
        Ok(builds)
    }

    fn compare(&mut self, agreement: &Agreement) -> Result<()> {
        for (edition, program) in self.programs.clone() {
            if let Some(case) = agreement.difference(&program)? {
                self.programs.remove(edition);
                self.faults.insert(edition, format!("differs from the crate on {case}"));
            }
        }
        Ok(())
    }
}

/// The one way in which the editions can differ while both compile, and the checks may not show it.
fn note_drop_order(source: &Source, ours: &Rustc, builds: &Builds) -> Result<()> {
    let lints =
        ["--force-warn=if_let_rescope", "--force-warn=tail_expr_drop_order", "--emit=metadata"];
    if ours.edition != EDITIONS[0] && builds.programs.contains_key(EDITIONS[0]) {
        let reports = Rustc { edition: EDITIONS[0].into(), ..ours.clone() }.run(source, &lints)?;
        for place in reports.iter().filter_map(|report| report.places.first()) {
            if !place.file.is_ours {
                say!("{place}: edition 2021 drops a temporary value here later than 2024 does.")?;
            }
        }
    }
    Ok(())
}

fn describe(path: &Path, builds: &Builds, reader: Reader, agreement: &Agreement) -> Result<()> {
    if agreement.random_inputs > 0 {
        say!("It answers {} random inputs as the crate does.", agreement.random_inputs)?;
    }
    if reader == Reader::Forgiving {
        say!("It has the reader's forgiving layer, which a fixture or the solver needs.")?;
    }
    if let Some(fault) = builds.faults.get(EDITIONS[0]) {
        say!("It needs edition 2024, and so Rust 1.85. Under 2021 it {}", show::lines(fault))?;
    }
    let size = show::grouped(path.metadata()?.len());
    let plural = if builds.programs.len() > 1 { "s" } else { "" };
    let editions = Vec::from_iter(builds.programs.keys().copied()).join(" and ");
    Ok(say!("{}: {size} bytes, for edition{plural} {editions}", show::path(path))?)
}
