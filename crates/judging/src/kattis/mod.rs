//! Kattis's problem packages, in the legacy format and that of 2025.
//!
//! What would change a verdict is either done as the real judge does it, or refused with the name
//! of the file that asks for it.

mod groups;
pub mod layout;
mod yaml;

pub use groups::Group;

use crate::checker::{Checker, Protocol};
use crate::files::{entries, files_below, has_ending, read_text};
use crate::program::{Language, Program, has_scripts};
use crate::valid;
use anyhow::{Context, Error, Result, bail, ensure};
use layout::{DOMJUDGE_FILE, MANIFEST};
use serde::Deserialize;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use yaml::{Constants, Words, words};

#[derive(Clone)]
pub struct Package {
    pub root: PathBuf,
    pub time_limit: Option<TimeLimit>,
    pub memory_limit_kb: Option<u64>,
    pub output_limit_kb: Option<u64>,
    pub has_validator: bool,
    /// A case belongs to the first group that holds it. The last group holds every case.
    pub groups: Vec<Group>,
    constants: Constants,
}

#[derive(Clone, Copy)]
pub struct TimeLimit {
    pub seconds: f64,
    /// The file that states it.
    pub file_name: &'static str,
}

/// The keys of `problem.yaml` that bear on a verdict.
#[derive(Default, Deserialize)]
struct Manifest {
    #[serde(rename = "type")]
    kind: Option<Words>,
    validation: Option<Words>,
    validator_flags: Option<Words>,
    limits: Option<Limits>,
    constants: Option<Constants>,
}

/// The time is in seconds, and the other two are in MiB.
#[derive(Default, Deserialize)]
struct Limits {
    time_limit: Option<f64>,
    memory: Option<u64>,
    output: Option<u64>,
}

impl Package {
    pub fn at(root: &Path) -> Result<Self> {
        let source = root.join(MANIFEST);
        let text = if source.exists() { read_text(&source)? } else { String::new() };
        let manifest: Manifest = yaml::parse(&text, &source)?;
        let kinds = [words(manifest.kind), words(manifest.validation)].concat();
        let data_files = layout::data_files(root)?;
        ensure_supported(root, &kinds, &data_files)?;

        let limits = manifest.limits.unwrap_or_default();
        let kilobytes = |mebibytes: Option<u64>, key| {
            let amount = mebibytes.map(|amount| valid::kilobytes(amount.saturating_mul(1024)));
            amount.transpose().context(key).with_context(|| format!("in {}", source.display()))
        };
        let constants = manifest.constants.unwrap_or_default();
        let all_cases = Group::of_all_cases(words(manifest.validator_flags), source.clone());
        Ok(Self {
            root: root.into(),
            time_limit: time_limit(root, limits.time_limit)?,
            memory_limit_kb: kilobytes(limits.memory, "memory")?,
            output_limit_kb: kilobytes(limits.output, "output")?,
            has_validator: kinds.contains(&"custom".into())
                || root.join("output_validator").is_dir()
                || domjudge_setting(root, "special_compare")?.is_some_and(|name| name != "compare"),
            groups: all_cases.subdivide(&data_files, &constants)?,
            constants,
        })
    }

    /// The folder that holds the sources of the package's own output validator.
    fn validator_dir(&self) -> Result<PathBuf> {
        let mut dir = self.root.join("output_validator");
        if !dir.is_dir() {
            dir.set_file_name("output_validators");
        }
        if !dir.is_dir()
            && let Some(name) = domjudge_setting(&self.root, "special_compare")?
        {
            let file = self.root.join(DOMJUDGE_FILE);
            bail!("{} names the checker `{name}`, which the package does not hold", file.display());
        }
        // Each folder here is one validator. In the legacy format each source file is one too,
        // unless a script says how to put them together.
        let mut validators = entries(&dir)?;
        let has_sources = validators.iter().any(|entry| Language::of(entry).is_some());
        if has_scripts(&dir) || has_sources && dir.ends_with("output_validator") {
            return Ok(dir);
        }
        validators.retain(|entry| entry.is_dir() || Language::of(entry).is_some());
        match &validators[..] {
            [] => bail!("{} holds no validator", dir.display()),
            [one] => Ok(if one.is_dir() { one.clone() } else { dir }),
            several => {
                let names = Vec::from_iter(several.iter().map(|each| each.display().to_string()));
                bail!("only one validator can be run here, and it has {}", names.join(" and "))
            }
        }
    }

    /// Builds the package's own output validator.
    pub fn build_validator(&self) -> Result<Checker> {
        let dir = self.validator_dir()?;
        for file in files_below(&dir, |_| true)?.iter().filter(|file| file.is_file()) {
            let text = read_text(file)?;
            ensure!(
                self.constants.fill_in(&text) == text,
                "{} uses the `constants` of {MANIFEST}, which are not filled in here",
                file.display()
            );
        }
        let (program, dir) = Program::in_folder(&dir)?;
        Ok(Checker { protocol: Protocol::Kattis, program, dir })
    }

    /// Fails if the real judge would compile this solution together with files from the package's
    /// `include` folder, which we do not do.
    pub fn ensure_nothing_included(&self, command: &[OsString]) -> Result<()> {
        let include = self.root.join("include");
        // The source need not be the first word, as in `pypy3 sol.py`.
        let language = command.iter().find_map(|word| Language::of(Path::new(word)));
        let own = language.map(|language| include.join(language.kattis_name()));
        let dir = own.filter(|dir| dir.is_dir()).unwrap_or(include.join("default"));
        if dir.is_dir()
            && let Some(file) = entries(&dir)?.first()
        {
            bail!(
                "the real judge builds the program together with {}, which is not done here",
                file.display()
            );
        }
        Ok(())
    }
}

/// Refuses the problems that need more than an input, a program and a check of its output.
fn ensure_supported(root: &Path, kinds: &[String], data_files: &[PathBuf]) -> Result<()> {
    let unsupported = ["interactive", "multi-pass", "submit-answer"];
    if let Some(kind) = kinds.iter().find(|kind| unsupported.contains(&kind.as_str())) {
        let manifest = root.join(MANIFEST);
        bail!("{} says that the problem is {kind}, and such cannot be judged", manifest.display());
    }
    let inputs = data_files.iter().filter(|file| has_ending(file, "in"));
    if let Some(dir) = inputs.map(|input| input.with_extension("files")).find(|dir| dir.is_dir()) {
        bail!(
            "{} gives the program files, and such a package cannot be judged here",
            dir.display()
        );
    }
    // DOMjudge's standard scripts are called `run` and `compare`.
    if let Some(name) = domjudge_setting(root, "special_run")?.filter(|name| name != "run") {
        let file = root.join(DOMJUDGE_FILE);
        bail!("{} has `{name}` run the program, which is not done here", file.display());
    }
    let validator = root.join("static_validator");
    ensure!(
        !validator.exists(),
        "{} judges the program's source, and such a package cannot be judged here",
        validator.display()
    );
    Ok(())
}

/// The limit that the manifest states, or else the one that DOMjudge keeps beside it.
fn time_limit(root: &Path, in_manifest: Option<f64>) -> Result<Option<TimeLimit>> {
    let (file_name, seconds) = if let Some(seconds) = in_manifest {
        (MANIFEST, valid::seconds(seconds))
    } else if root.join(".timelimit").exists() {
        let text = read_text(&root.join(".timelimit"))?;
        (".timelimit", parse_seconds(text.trim()))
    } else if let Some(text) = domjudge_setting(root, "timelimit")? {
        (DOMJUDGE_FILE, parse_seconds(&text))
    } else {
        return Ok(None);
    };
    let place = || format!("in {}: the time limit", root.join(file_name).display());
    Ok(Some(TimeLimit { seconds: seconds.with_context(place)?, file_name }))
}

/// The value of `key` in DOMjudge's own file, if the package has that file and the value is not
/// empty.
fn domjudge_setting(root: &Path, key: &str) -> Result<Option<String>> {
    let path = root.join(DOMJUDGE_FILE);
    if !path.exists() {
        return Ok(None);
    }
    let mut ini = configparser::ini::Ini::new();
    let parsed = ini.read(read_text(&path)?).map_err(Error::msg);
    parsed.with_context(|| format!("in {}", path.display()))?;
    let value = ini.get("default", key).map(|value| value.trim_matches(['\'', '"']).to_owned());
    Ok(value.filter(|value| !value.is_empty()))
}

fn parse_seconds(text: &str) -> Result<f64> {
    valid::seconds(text.parse().ok().with_context(|| format!("`{text}` is not a number"))?)
}
