//! Kattis's problem packages, in the legacy format and that of 2025.

use super::checker::{Checker, Protocol};
use super::{Comparison, plain, program, read, valid};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const MANIFEST: &str = "problem.yaml";
const GROUP_MANIFESTS: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

#[derive(Clone)]
pub struct Package {
    pub root: PathBuf,
    pub time_limit_seconds: Option<f64>,
    pub memory_limit_kb: Option<u64>,
    pub output_limit_kb: Option<u64>,
    pub has_validator: bool,
    /// The deepest folder comes first, and the last holds every case.
    pub groups: Vec<Group>,
}

/// The validator's flags for the cases below a folder.
#[derive(Clone, Default)]
pub struct Group {
    pub folder: PathBuf,
    pub flags: Vec<String>,
    source: PathBuf,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Manifest {
    #[serde(rename = "type")]
    kind: Option<Words>,
    validation: Option<Words>,
    validator_flags: Option<Words>,
    limits: Option<Limits>,
}

#[derive(Default, Deserialize)]
struct Limits {
    time_limit: Option<f64>,
    /// In MiB, as is `output`.
    memory: Option<u64>,
    output: Option<u64>,
}

#[derive(Default, Deserialize)]
struct GroupManifest {
    #[serde(alias = "output_validator_args")]
    output_validator_flags: Option<Words>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a word, or a list of words")]
enum Words {
    Line(String),
    Number(f64),
    List(Vec<Words>),
}

/// Whether `folder` is a part of a package that may have files named like cases, and has no cases.
pub fn holds_no_cases(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let parent = folder.parent().unwrap_or(folder);
    let is_for_validators =
        ["invalid_input", "invalid_inputs", "invalid_output", "valid_output"].contains(&&*name);
    let is_not_data = name.contains("validator")
        || name.ends_with("statement")
        || ["attachments", "generators", "include", "solution", "submissions"].contains(&&*name);
    is_for_validators && parent.ends_with("data") || is_not_data && parent.join(MANIFEST).exists()
}

impl Package {
    /// The package that `dir` is, or in whose `data` it lies.
    pub fn around(dir: &Path) -> Result<Option<Self>> {
        let above_data =
            dir.ancestors().filter(|dir| dir.ends_with("data")).filter_map(Path::parent);
        let root = [dir].into_iter().chain(above_data).find(|dir| dir.join(MANIFEST).exists());
        root.map(Self::at).transpose()
    }

    fn at(root: &Path) -> Result<Self> {
        let source = root.join(MANIFEST);
        let place = || format!("in {}", source.display());
        let manifest: Manifest = from_yaml(&source)?;
        let traits = [words(manifest.kind), words(manifest.validation)].concat();
        let unsupported = ["interactive", "multi-pass", "submit-answer"];
        if let Some(kind) = traits.iter().find(|word| unsupported.contains(&word.as_str())) {
            bail!(
                "{} says that the problem is {kind}, and such cannot be judged",
                source.display()
            );
        }
        let limits = manifest.limits.unwrap_or_default();
        let kilobytes = |mebibytes: Option<u64>, key| {
            let amount = mebibytes.map(|amount| valid::kilobytes(amount.saturating_mul(1024)));
            amount.transpose().context(key).with_context(place)
        };
        let seconds = limits.time_limit.map(valid::seconds).transpose();
        let flags = words(manifest.validator_flags);
        let mut groups = groups_in(&root.join("data"), &flags)?;
        groups.push(Group { folder: PathBuf::new(), flags, source: source.clone() });
        Ok(Self {
            root: root.into(),
            time_limit_seconds: seconds.context("time_limit").with_context(place)?,
            memory_limit_kb: kilobytes(limits.memory, "memory")?,
            output_limit_kb: kilobytes(limits.output, "output")?,
            has_validator: traits.contains(&"custom".into())
                || root.join("output_validator").is_dir(),
            groups,
        })
    }

    /// The package's own output validator, built.
    pub fn validator(&self) -> Result<Checker> {
        let build = || {
            let mut dir = self.root.join("output_validator");
            if !dir.is_dir() {
                dir.set_file_name("output_validators");
            }
            let mut files = entries(&dir)?;
            // The legacy format has a folder for each validator.
            if files.iter().all(|file| file.is_dir()) {
                ensure!(files.len() == 1, "{} must hold one validator", dir.display());
                dir = files.remove(0);
                files = entries(&dir)?;
            }
            Ok(Checker {
                protocol: Protocol::Kattis,
                command: program::in_folder(&dir, &files)?,
                dir,
            })
        };
        build().context("cannot build the package's validator (--kattis-checker names another)")
    }
}

/// The folders that add flags of their own to those of the whole `package`, deepest first.
fn groups_in(data: &Path, package: &[String]) -> Result<Vec<Group>> {
    let mut groups = Vec::new();
    for entry in WalkDir::new(data).follow_links(true).into_iter().flatten() {
        if GROUP_MANIFESTS.iter().any(|name| entry.file_name() == *name) {
            let source = entry.into_path();
            if let Some(own) = from_yaml::<GroupManifest>(&source)?.output_validator_flags {
                let folder = source.parent().unwrap_or(data).into();
                groups.push(Group { folder, flags: [package, &words(Some(own))].concat(), source });
            }
        }
    }
    groups.sort_by(|a, b| b.folder.cmp(&a.folder));
    Ok(groups)
}

/// What a group's flags mean to Kattis's default validator.
pub fn comparison(group: &Group) -> Result<Comparison> {
    let mut comparison = Comparison::default();
    let mut flags = group.flags.iter();
    while let Some(flag) = flags.next() {
        let place = || format!("in {}: {flag}", group.source.display());
        let mut tolerance = || {
            let number = flags.next().and_then(|word| word.parse().ok()).context("needs a number");
            number.and_then(valid::tolerance).map(Some).with_context(place)
        };
        match flag.as_str() {
            "case_sensitive" => comparison.case_sensitive = true,
            "space_change_sensitive" => comparison.space_sensitive = true,
            "float_absolute_tolerance" => comparison.absolute_tolerance = tolerance()?,
            "float_relative_tolerance" => comparison.relative_tolerance = tolerance()?,
            "float_tolerance" => {
                comparison.absolute_tolerance = tolerance()?;
                comparison.relative_tolerance = comparison.absolute_tolerance;
            }
            _ => bail!("{}: the default validator has no such flag", place()),
        }
    }
    Ok(comparison)
}

fn from_yaml<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    let parsed = serde_norway::from_slice::<Option<T>>(&plain(&read(path)?));
    Ok(parsed.with_context(|| format!("in {}", path.display()))?.unwrap_or_default())
}

fn words(value: Option<Words>) -> Vec<String> {
    match value {
        None => Vec::new(),
        Some(Words::Line(line)) => line.split_whitespace().map(String::from).collect(),
        Some(Words::Number(number)) => vec![number.to_string()],
        Some(Words::List(items)) => items.into_iter().flat_map(|item| words(Some(item))).collect(),
    }
}

/// What `dir` holds that is not hidden, by name.
fn entries(dir: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(dir).min_depth(1).max_depth(1).sort_by_file_name().into_iter();
    let visible =
        walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    visible.map(|entry| Ok(entry?.into_path())).collect()
}
