//! The validator's flags, which a package may set for all cases, for a folder or for one case.

use super::yaml::{self, Constants, Words, words};
use crate::compare::{Comparison, Spacing};
use crate::files::{has_ending, read_text};
use crate::valid;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::path::{Path, PathBuf};

/// What a folder's settings are called in the legacy format, and in that of 2025.
const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

/// Some cases, and the flags that the validator gets for them.
#[derive(Clone, Default)]
pub struct Group {
    /// The folder that holds the cases, or the input of a single one. An empty path holds all.
    scope: PathBuf,
    pub flags: Vec<String>,
    /// The file that the flags are written in.
    pub source: PathBuf,
}

/// The keys that a folder's file and a case's `X.yaml` share.
#[derive(Default, Deserialize)]
struct GroupSettings {
    #[serde(alias = "output_validator_args")]
    output_validator_flags: Option<Words>,
    args: Option<Words>,
}

impl Group {
    pub fn of_all_cases(flags: Vec<String>, source: PathBuf) -> Self {
        Self { scope: PathBuf::new(), flags, source }
    }

    /// This group, preceded by the smaller ones that `data_files` describe. A case belongs to the
    /// first group that holds it. A smaller group's flags follow those of the whole package.
    pub fn subdivide(self, data_files: &[PathBuf], constants: &Constants) -> Result<Vec<Self>> {
        let mut groups = Vec::new();
        for file in data_files {
            let (scope, source, text) = if is_group_file(file) {
                let folder = file.parent().unwrap_or(file);
                (folder, file.clone(), constants.fill_in(&read_text(file)?))
            } else if has_ending(file, "in") {
                let source = file.with_extension("yaml");
                if !source.is_file() || is_group_file(&source) {
                    continue;
                }
                (&**file, source.clone(), read_text(&source)?)
            } else {
                continue;
            };
            let settings: GroupSettings = yaml::parse(&text, &source)?;
            ensure!(
                words(settings.args).is_empty(),
                "{} gives the program `args`, and such a package cannot be judged here",
                source.display()
            );
            if settings.output_validator_flags.is_some() {
                let flags = [self.flags.clone(), words(settings.output_validator_flags)].concat();
                groups.push(Self { scope: scope.into(), flags, source });
            }
        }
        groups.push(self);
        // A path sorts after the folders that hold it, so descending order puts inner groups first.
        groups.sort_by(|a, b| b.scope.cmp(&a.scope));
        Ok(groups)
    }

    pub fn holds(&self, input: &Path) -> bool {
        input.starts_with(&self.scope)
    }

    /// The comparison that Kattis's default validator makes with these flags. Whatever they do not
    /// set is taken from `unstated`.
    pub fn comparison(&self, unstated: Comparison) -> Result<Comparison> {
        let mut comparison = unstated;
        if self.flags.iter().any(|flag| flag.contains("float_")) {
            (comparison.absolute_tolerance, comparison.relative_tolerance) = (None, None);
        }
        let mut flags = self.flags.iter().flat_map(|flag| flag.split_whitespace());
        while let Some(flag) = flags.next() {
            let place = || format!("in {}: {flag}", self.source.display());
            let mut tolerance = || {
                let number = flags.next().and_then(|word| word.parse().ok());
                let number = number.context("needs a number").and_then(valid::tolerance);
                number.map(Some).with_context(place)
            };
            match flag {
                "case_sensitive" => comparison.ignore_case = false,
                "space_change_sensitive" => comparison.spacing = Spacing::Exact,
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
}

fn is_group_file(file: &Path) -> bool {
    GROUP_FILES.iter().any(|name| file.ends_with(name))
}
