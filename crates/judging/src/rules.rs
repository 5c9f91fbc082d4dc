//! A folder's limits and way of checking, from `puzzle.toml` or a Kattis package.

use crate::checker::{Checker, Protocol};
use crate::files::read_text;
use crate::kattis::Package;
use crate::{cases, valid};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const FILE_NAME: &str = "puzzle.toml";

/// The limits and the way of checking. The public fields are the keys of `puzzle.toml`, and
/// `None` leaves a choice to the rules below these, or to the caller's default.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// The CPU time for each case.
    pub time_limit_seconds: Option<f64>,
    /// The peak memory for each case.
    pub memory_limit_kb: Option<u64>,
    /// The size of standard output and error together, for each case.
    pub output_limit_kb: Option<u64>,
    /// The absolute or relative error within which a number is accepted.
    pub tolerance: Option<f64>,
    /// Whether `YES` differs from `yes`.
    pub case_sensitive: Option<bool>,
    /// The command line of a testlib checker.
    pub testlib_checker: Option<String>,
    /// The command line of a Kattis output validator.
    pub kattis_checker: Option<String>,
    /// The folder in which the checker runs, if that is not the current one.
    #[serde(skip)]
    checker_dir: Option<PathBuf>,
    /// The name of the file that the time limit was read from.
    #[serde(skip)]
    time_limit_file: Option<&'static str>,
    /// The name of the file that the memory limit was read from.
    #[serde(skip)]
    memory_limit_file: Option<&'static str>,
    #[serde(skip)]
    pub(crate) package: Option<Package>,
}

impl Rules {
    /// Reads the rules of a test folder, or of the folder that an input file belongs to.
    ///
    /// A `puzzle.toml` overrides the Kattis package that it lies in.
    ///
    /// # Errors
    /// If a file is malformed, or the package needs something that cannot be judged here.
    pub fn stored_in(path: &Path) -> Result<Self> {
        let dir = cases::folder_of(path)?;
        let Some(package) = Package::around(&dir)? else { return Self::from_toml(&dir) };
        let beside_package = Self::from_toml(&package.root)?;
        let packaged = Self {
            time_limit_seconds: package.time_limit.map(|limit| limit.seconds),
            time_limit_file: package.time_limit.map(|limit| limit.file_name),
            memory_limit_kb: package.memory_limit_kb,
            memory_limit_file: Some(crate::kattis::layout::MANIFEST),
            output_limit_kb: package.output_limit_kb,
            package: Some(package),
            ..Self::default()
        };
        Ok(Self::from_toml(&dir)?.over(beside_package.over(packaged)))
    }

    /// The same rules without the limits on time and memory.
    pub fn without_limits(self) -> Self {
        Self { time_limit_seconds: None, memory_limit_kb: None, ..self }
    }

    /// These rules, with those of `lower` wherever these say nothing.
    ///
    /// If these set a tolerance or ask for case to count, a checker in `lower` is dropped.
    pub fn over(self, lower: Self) -> Self {
        let choose = |is_set_here| if is_set_here { &self } else { &lower };
        let time = choose(self.time_limit_seconds.is_some());
        let memory = choose(self.memory_limit_kb.is_some());
        let checker = choose(self.ways_to_check() > 0);
        Self {
            time_limit_seconds: time.time_limit_seconds,
            time_limit_file: time.time_limit_file,
            memory_limit_kb: memory.memory_limit_kb,
            memory_limit_file: memory.memory_limit_file,
            output_limit_kb: self.output_limit_kb.or(lower.output_limit_kb),
            tolerance: self.tolerance.or(lower.tolerance),
            case_sensitive: self.case_sensitive.or(lower.case_sensitive),
            testlib_checker: checker.testlib_checker.clone(),
            kattis_checker: checker.kattis_checker.clone(),
            checker_dir: checker.checker_dir.clone(),
            package: self.package.or(lower.package),
        }
    }

    /// For a Kattis package, which has several places for its limits, a sentence that says where
    /// the time and memory limits came from. A limit that no file gave is credited to a flag.
    pub fn origin_of_limits(&self) -> Option<String> {
        let origin = |is_set, file: Option<&str>| match is_set {
            true => format!("from {}", file.unwrap_or("the command line")),
            false => "the default".to_owned(),
        };
        let time = origin(self.time_limit_seconds.is_some(), self.time_limit_file);
        let memory = origin(self.memory_limit_kb.is_some(), self.memory_limit_file);
        let sentence = format!("The time limit is {time}, and the memory limit is {memory}.");
        self.package.is_some().then_some(sentence)
    }

    /// Checks that the solution `command` can be judged as the real judge would judge it.
    ///
    /// # Errors
    /// If a Kattis package adds files of its own to solutions in that language.
    pub fn ensure_supported(&self, command: &[OsString]) -> Result<()> {
        self.package.as_ref().map_or(Ok(()), |package| package.ensure_nothing_included(command))
    }

    /// Builds the checker, if outputs are not simply compared.
    pub(crate) fn checker(&self) -> Result<Option<Checker>> {
        let dir = self.checker_dir.clone().map_or_else(std::env::current_dir, Ok)?;
        Ok(Some(match (&self.testlib_checker, &self.kattis_checker, &self.package) {
            (Some(line), ..) => Checker::new(Protocol::Testlib, line, &dir)?,
            (_, Some(line), _) => Checker::new(Protocol::Kattis, line, &dir)?,
            (.., Some(package)) if package.has_validator && self.ways_to_check() == 0 => {
                let failure =
                    "cannot build the package's validator (--kattis-checker names another)";
                let dir = package.validator_dir().context(failure)?;
                let command = package.build_validator(&dir).context(failure)?;
                Checker { protocol: Protocol::Kattis, command, dir }
            }
            _ => return Ok(None),
        }))
    }

    fn from_toml(dir: &Path) -> Result<Self> {
        let path = dir.join(FILE_NAME);
        if !path.exists() {
            return Ok(Self::default());
        }
        let rules = Self::parse(&read_text(&path)?);
        Ok(Self {
            checker_dir: Some(dir.into()),
            time_limit_file: Some(FILE_NAME),
            memory_limit_file: Some(FILE_NAME),
            ..rules.with_context(|| format!("in {}", path.display()))?
        })
    }

    fn parse(text: &str) -> Result<Self> {
        let rules: Self = toml::from_str(text)?;
        rules.time_limit_seconds.map(valid::seconds).transpose().context("time_limit_seconds")?;
        rules.memory_limit_kb.map(valid::kilobytes).transpose().context("memory_limit_kb")?;
        rules.output_limit_kb.map(valid::kilobytes).transpose().context("output_limit_kb")?;
        rules.tolerance.map(valid::tolerance).transpose().context("tolerance")?;
        ensure!(
            rules.ways_to_check() <= 1,
            "a checker cannot go with another checker, tolerance or case_sensitive"
        );
        Ok(rules)
    }

    /// How many of the three ways these rules ask for: an adjusted comparison, or either checker.
    fn ways_to_check(&self) -> usize {
        let compares = self.tolerance.is_some() || self.case_sensitive == Some(true);
        let ways = [compares, self.testlib_checker.is_some(), self.kattis_checker.is_some()];
        ways.into_iter().filter(|&is_chosen| is_chosen).count()
    }
}
