//! A folder's limits and way of comparing: `puzzle.toml`, over a Kattis package's `problem.yaml`.

use super::checker::{Checker, Protocol};
use super::kattis::Package;
use super::{cases, plain, read};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::path::{Path, PathBuf};

/// The keys of `puzzle.toml`, which the flags of `judge` mirror.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
pub struct Rules {
    pub time_limit_seconds: Option<f64>,
    pub memory_limit_kb: Option<u64>,
    pub output_limit_kb: Option<u64>,
    pub tolerance: Option<f64>,
    pub case_sensitive: Option<bool>,
    pub testlib_checker: Option<String>,
    pub kattis_checker: Option<String>,
    /// Where the checker runs, if not in the current folder.
    #[serde(skip)]
    checker_dir: Option<PathBuf>,
    #[serde(skip)]
    pub(super) package: Option<Package>,
}

impl Rules {
    /// What is stored with a test folder, or with one input file in it.
    pub fn stored_in(path: &Path) -> Result<Self> {
        let dir = cases::folder_of(path)?;
        let Some(package) = Package::around(&dir)? else { return Self::from_toml(&dir) };
        let beside_package = Self::from_toml(&package.root)?;
        let packaged = Self {
            time_limit_seconds: package.time_limit_seconds,
            memory_limit_kb: package.memory_limit_kb,
            output_limit_kb: package.output_limit_kb,
            package: Some(package),
            ..Self::default()
        };
        Ok(Self::from_toml(&dir)?.over(beside_package.over(packaged)))
    }

    /// Without the limits on time and memory.
    pub fn without_limits(self) -> Self {
        Self { time_limit_seconds: None, memory_limit_kb: None, ..self }
    }

    /// These, with `lower` where they are silent. Setting a comparison replaces a lower checker.
    pub fn over(self, lower: Self) -> Self {
        let decides = self.ways_to_decide() > 0;
        let decider = if decides { &self } else { &lower };
        Self {
            time_limit_seconds: self.time_limit_seconds.or(lower.time_limit_seconds),
            memory_limit_kb: self.memory_limit_kb.or(lower.memory_limit_kb),
            output_limit_kb: self.output_limit_kb.or(lower.output_limit_kb),
            tolerance: self.tolerance.or(lower.tolerance),
            case_sensitive: self.case_sensitive.or(lower.case_sensitive),
            testlib_checker: decider.testlib_checker.clone(),
            kattis_checker: decider.kattis_checker.clone(),
            checker_dir: decider.checker_dir.clone(),
            package: self.package.or(lower.package),
        }
    }

    pub(super) fn checker(&self) -> Result<Option<Checker>> {
        let dir = self.checker_dir.clone().map_or_else(std::env::current_dir, Ok)?;
        Ok(Some(match (&self.testlib_checker, &self.kattis_checker, &self.package) {
            (Some(line), ..) => Checker::new(Protocol::Testlib, line, &dir)?,
            (_, Some(line), _) => Checker::new(Protocol::Kattis, line, &dir)?,
            (.., Some(package)) if package.has_validator && self.ways_to_decide() == 0 => {
                package.validator()?
            }
            _ => return Ok(None),
        }))
    }

    fn from_toml(dir: &Path) -> Result<Self> {
        let path = dir.join("puzzle.toml");
        let parse = || -> Result<Self> {
            let rules: Self = toml::from_slice(&plain(&read(&path)?))?;
            rules
                .time_limit_seconds
                .map(valid::seconds)
                .transpose()
                .context("time_limit_seconds")?;
            rules.memory_limit_kb.map(valid::kilobytes).transpose().context("memory_limit_kb")?;
            rules.output_limit_kb.map(valid::kilobytes).transpose().context("output_limit_kb")?;
            rules.tolerance.map(valid::tolerance).transpose().context("tolerance")?;
            ensure!(
                rules.ways_to_decide() <= 1,
                "a checker cannot go with another checker, tolerance or case_sensitive"
            );
            Ok(Self { checker_dir: Some(dir.into()), ..rules })
        };
        if !path.exists() {
            return Ok(Self::default());
        }
        parse().with_context(|| format!("in {}", path.display()))
    }

    fn ways_to_decide(&self) -> usize {
        let tunes_tokens = self.tolerance.is_some() || self.case_sensitive == Some(true);
        let ways = [tunes_tokens, self.testlib_checker.is_some(), self.kattis_checker.is_some()];
        ways.into_iter().filter(|&is_chosen| is_chosen).count()
    }
}

/// Each gives its value back if that is in range.
#[allow(missing_docs)]
pub mod valid {
    use anyhow::{Context, Result};

    pub fn seconds(value: f64) -> Result<f64> {
        (value > 0.0 && value <= 86_400.0)
            .then_some(value)
            .context("must be above 0 and at most 86400")
    }

    pub fn kilobytes(value: u64) -> Result<u64> {
        (value > 0).then_some(value).context("must be above 0")
    }

    pub fn tolerance(value: f64) -> Result<f64> {
        (value >= 0.0 && value.is_finite())
            .then_some(value)
            .context("must be finite, and 0 or more")
    }
}
