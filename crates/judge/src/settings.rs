//! Limits and comparison: from flags, else from `puzzle.toml`, else the defaults.

use crate::checker::{Checker, Protocol};
use crate::compare::Comparison;
use crate::run::Limits;
use anyhow::{Context, Result, bail};
use serde::Deserialize;
use std::path::Path;
use std::time::Duration;

/// The flags, and equally the keys of `puzzle.toml`.
#[derive(clap::Args, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choices {
    /// CPU time for each case [default: 2]
    #[arg(long = "time-limit", value_name = "SECONDS", value_parser = |text: &str| seconds(text.parse()?))]
    time_limit_seconds: Option<f64>,
    /// Peak memory for each case [default: 262144]
    #[arg(long = "memory-limit", value_name = "KB", value_parser = |text: &str| kilobytes(text.parse()?))]
    memory_limit_kb: Option<u64>,
    /// Standard output and error together, for each case [default: 65536]
    #[arg(long = "output-limit", value_name = "KB", value_parser = |text: &str| kilobytes(text.parse()?))]
    output_limit_kb: Option<u64>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "EPSILON", value_parser = |text: &str| tolerance(text.parse()?))]
    tolerance: Option<f64>,
    /// Tell YES from yes
    #[arg(long)]
    #[serde(default)]
    case_sensitive: bool,
    /// Let a testlib checker decide
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["tolerance", "case_sensitive", "kattis_checker"])]
    testlib_checker: Option<String>,
    /// Let a Kattis output validator decide
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["tolerance", "case_sensitive"])]
    kattis_checker: Option<String>,
}

pub struct Settings {
    pub limits: Limits,
    pub check: Check,
}

pub enum Check {
    Tokens(Comparison),
    Program(Checker),
}

impl Choices {
    /// What `puzzle.toml` in `dir` says, or nothing if there is no such file.
    pub fn stored_in(dir: &Path) -> Result<Self> {
        let path = dir.join("puzzle.toml");
        let read = || -> Result<Self> {
            let stored: Self = toml::from_str(&std::fs::read_to_string(&path)?)?;
            stored.time_limit_seconds.map(seconds).transpose().context("time_limit_seconds")?;
            stored.memory_limit_kb.map(kilobytes).transpose().context("memory_limit_kb")?;
            stored.output_limit_kb.map(kilobytes).transpose().context("output_limit_kb")?;
            stored.tolerance.map(tolerance).transpose().context("tolerance")?;
            let ways = [
                stored.tunes_tokens(),
                stored.testlib_checker.is_some(),
                stored.kattis_checker.is_some(),
            ];
            if ways.into_iter().filter(|&chosen| chosen).count() > 1 {
                bail!("a checker cannot go with another checker, tolerance or case_sensitive");
            }
            Ok(stored)
        };
        if path.exists() {
            read().with_context(|| format!("in {}", path.display()))
        } else {
            Ok(Self::default())
        }
    }

    pub fn without_limits(self) -> Self {
        Self { time_limit_seconds: None, memory_limit_kb: None, ..self }
    }

    /// These flags over what is `stored` in `dir`.
    pub fn over(&self, stored: &Self, dir: &Path) -> Result<Settings> {
        let limits = Limits {
            time: Duration::from_secs_f64(
                self.time_limit_seconds.or(stored.time_limit_seconds).unwrap_or(2.0),
            ),
            memory_kb: self.memory_limit_kb.or(stored.memory_limit_kb).unwrap_or(256 * 1024),
            output_kb: self.output_limit_kb.or(stored.output_limit_kb).unwrap_or(64 * 1024),
        };
        let check = match (self.checker(Path::new("."))?, stored.checker(dir)?) {
            (Some(checker), _) => Check::Program(checker),
            (None, Some(checker)) if !self.tunes_tokens() => Check::Program(checker),
            _ => Check::Tokens(Comparison {
                tolerance: self.tolerance.or(stored.tolerance),
                case_sensitive: self.case_sensitive || stored.case_sensitive,
            }),
        };
        Ok(Settings { limits, check })
    }

    fn tunes_tokens(&self) -> bool {
        self.tolerance.is_some() || self.case_sensitive
    }

    fn checker(&self, dir: &Path) -> Result<Option<Checker>> {
        let testlib = self.testlib_checker.as_ref().map(|line| (Protocol::Testlib, line));
        let kattis = self.kattis_checker.as_ref().map(|line| (Protocol::Kattis, line));
        testlib.or(kattis).map(|(protocol, line)| Checker::new(protocol, line, dir)).transpose()
    }
}

fn seconds(value: f64) -> Result<f64> {
    (value > 0.0 && value <= 86_400.0).then_some(value).context("must be above 0 and at most 86400")
}

fn kilobytes(value: u64) -> Result<u64> {
    (value > 0).then_some(value).context("must be above 0")
}

fn tolerance(value: f64) -> Result<f64> {
    (value >= 0.0 && value.is_finite()).then_some(value).context("must be finite, and 0 or more")
}
