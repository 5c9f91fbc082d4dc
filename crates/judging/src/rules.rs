//! A folder's limits and way of checking, from `puzzle.toml` or a Kattis package.

use crate::cases::Case;
use crate::checker::{Checker, Protocol};
use crate::files::{absolute_file, read_text};
use crate::kattis::{Package, layout};
use crate::valid;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::collections::btree_map::{BTreeMap, Entry};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const FILE_NAME: &str = "puzzle.toml";

/// The limits and the way of checking. The public fields are the keys of `puzzle.toml`. A field
/// that is `None` is filled in from rules of lower priority by [`over`](Self::over), or else left
/// to the caller's default.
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
    /// Whether `yes` passes for `YES`.
    pub ignore_case: Option<bool>,
    /// The opposite of `ignore_case`, for a Kattis package, where case is ignored by default.
    pub case_sensitive: Option<bool>,
    /// Whether any white space passes for any other.
    pub ignore_spacing: Option<bool>,
    /// The command line of a testlib checker.
    pub testlib_checker: Option<String>,
    /// The command line of a Kattis output validator.
    pub kattis_checker: Option<String>,
    /// Where the time limit was found, such as the name of a file.
    #[serde(skip)]
    time_limit_origin: Option<&'static str>,
    /// Where the memory limit was found.
    #[serde(skip)]
    memory_limit_origin: Option<&'static str>,
    /// Where each choice about checking was made.
    #[serde(skip)]
    pub(crate) origins: Origins,
    /// The name of a checker that is not used, because rules of higher priority set `tolerance` or
    /// another option of the comparison. It is kept so that the report can say so.
    #[serde(skip)]
    dropped_checker: Option<String>,
    #[serde(skip)]
    pub(crate) package: Option<Package>,
    /// The rules from the folders above the Kattis package. Their checker or comparison applies
    /// only where the package sets none.
    #[serde(skip)]
    pub(crate) above_package: Option<Box<Rules>>,
}

/// The `puzzle.toml` that made each choice about checking. `None` stands for a flag.
#[derive(Clone, Default)]
pub(crate) struct Origins {
    pub tolerance: Option<PathBuf>,
    pub case: Option<PathBuf>,
    pub spacing: Option<PathBuf>,
    pub checker: Option<PathBuf>,
}

impl Rules {
    /// Reads the rules for an input file, or for the inputs that lie directly in a folder.
    ///
    /// Each `puzzle.toml` in that folder or above it counts, and a nearer one overrides those
    /// further up. A Kattis package's own settings override the files above the package, but not a
    /// `puzzle.toml` at its root or inside it.
    ///
    /// # Errors
    /// If a file is malformed, or the package needs something that cannot be judged here.
    pub fn stored_in(path: &Path) -> Result<Self> {
        let path = if path.is_dir() { path.canonicalize()? } else { absolute_file(path)? };
        Self::above(&path)
    }

    /// Calls `prepare` on the rules of each case, and returns a result for each case. Cases that
    /// have the same rules share one call and its result.
    ///
    /// # Errors
    /// As for [`stored_in`](Self::stored_in), or if `prepare` fails.
    pub fn of_cases<T>(cases: &[Case], prepare: impl Fn(Self) -> Result<T>) -> Result<Vec<Arc<T>>> {
        let mut prepared = BTreeMap::new();
        let mut of_each = Vec::new();
        for case in cases {
            of_each.push(Arc::clone(
                match prepared.entry(folders_with_rules(&case.input).next()) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(Arc::new(prepare(Self::above(&case.input)?)?)),
                },
            ));
        }
        Ok(of_each)
    }

    fn above(path: &Path) -> Result<Self> {
        let mut folders = folders_with_rules(path);
        let mut rules = Self::default();
        while let Some(dir) = folders.next() {
            rules = rules.over(Self::from_toml(dir)?);
            if layout::is_root(dir) {
                let above = folders.try_fold(Self::default(), |above, dir| {
                    Self::from_toml(dir).map(|further| above.over(further))
                })?;
                return Ok(rules.over(Self::from_package(Package::at(dir)?, above)));
            }
        }
        Ok(rules)
    }

    /// The same rules without the limits on time and memory.
    pub fn without_limits(self) -> Self {
        Self { time_limit_seconds: None, memory_limit_kb: None, ..self }
    }

    /// These rules, with those of `lower` wherever these say nothing.
    ///
    /// If these rules set `tolerance`, or switch on `ignore_case`, `case_sensitive` or
    /// `ignore_spacing`, a checker in `lower` is dropped.
    pub fn over(self, lower: Self) -> Self {
        let choose = |is_set_here| if is_set_here { &self } else { &lower };
        let time = choose(self.time_limit_seconds.is_some());
        let memory = choose(self.memory_limit_kb.is_some());
        let tolerance = choose(self.tolerance.is_some());
        let spacing = choose(self.ignore_spacing.is_some());
        let case = choose(self.ignores_case().is_some());
        let checker = choose(self.ways_to_check() > 0);
        let dropped = lower.checker_name().or(lower.dropped_checker.clone());
        Self {
            time_limit_seconds: time.time_limit_seconds,
            time_limit_origin: time.time_limit_origin,
            memory_limit_kb: memory.memory_limit_kb,
            memory_limit_origin: memory.memory_limit_origin,
            output_limit_kb: self.output_limit_kb.or(lower.output_limit_kb),
            tolerance: tolerance.tolerance,
            ignore_case: case.ignore_case,
            case_sensitive: case.case_sensitive,
            ignore_spacing: spacing.ignore_spacing,
            testlib_checker: checker.testlib_checker.clone(),
            kattis_checker: checker.kattis_checker.clone(),
            origins: Origins {
                tolerance: tolerance.origins.tolerance.clone(),
                case: case.origins.case.clone(),
                spacing: spacing.origins.spacing.clone(),
                checker: checker.origins.checker.clone(),
            },
            dropped_checker: match self.checker_line() {
                None if self.ways_to_check() > 0 => self.dropped_checker.clone().or(dropped),
                None => lower.dropped_checker,
                Some(_) => None,
            },
            package: self.package.or(lower.package),
            above_package: self.above_package.or(lower.above_package),
        }
    }

    /// The sentences that a report should have about these rules. They are not escaped.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.origin_of_limits().into_iter().chain(self.dropped_checker())
    }

    /// The report's sentence about a checker that [`over`](Self::over) has dropped, if there is
    /// one.
    pub fn dropped_checker(&self) -> Option<String> {
        let checker = self.dropped_checker.as_ref()?;
        Some(format!("A flag or a puzzle.toml says how to compare, so {checker} is not asked."))
    }

    /// For a Kattis package, which has several places for its limits, a sentence that says where
    /// the time and memory limits came from. A limit that no file gave is credited to a flag.
    fn origin_of_limits(&self) -> Option<String> {
        let origin = |is_set, file: Option<&str>| match is_set {
            true => format!("from {}", file.unwrap_or("the command line")),
            false => "the default".to_owned(),
        };
        let time = origin(self.time_limit_seconds.is_some(), self.time_limit_origin);
        let memory = origin(self.memory_limit_kb.is_some(), self.memory_limit_origin);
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
        // A checker runs in the folder of the file that names it.
        let dir = self.origins.checker.as_deref().and_then(Path::parent);
        let dir = dir.map_or_else(std::env::current_dir, |dir| Ok(dir.into()))?;
        Ok(Some(match (&self.testlib_checker, &self.kattis_checker, &self.package) {
            (Some(line), ..) => Checker::new(Protocol::Testlib, line, &dir)?,
            (_, Some(line), _) => Checker::new(Protocol::Kattis, line, &dir)?,
            (.., Some(package)) if package.has_validator && self.ways_to_check() == 0 => {
                let failure =
                    "cannot build the package's validator (--kattis-checker names another)";
                package.build_validator().context(failure)?
            }
            _ => return Ok(None),
        }))
    }

    /// What these rules say about the case of letters, if anything.
    pub(crate) fn ignores_case(&self) -> Option<bool> {
        self.ignore_case.or(self.case_sensitive.map(|is_sensitive| !is_sensitive))
    }

    fn checker_line(&self) -> Option<&String> {
        self.testlib_checker.as_ref().or(self.kattis_checker.as_ref())
    }

    /// The sentence that names the checker which [`checker`](Self::checker) builds, and its file.
    pub(crate) fn checker_note(&self) -> Option<String> {
        Some(match self.checker_line() {
            Some(line) => {
                let origin = name_of_origin(self.origins.checker.as_deref());
                format!("According to {origin}, the checker `{line}` decides.")
            }
            None => format!(
                "The validator of the package {} decides.",
                self.package.as_ref()?.root.display()
            ),
        })
    }

    /// What a report calls the checker that these rules ask for, if they ask for one.
    fn checker_name(&self) -> Option<String> {
        match (self.checker_line(), &self.package) {
            (Some(line), _) => Some(format!("the checker `{line}`")),
            _ if self.ways_to_check() > 0 => None,
            (None, Some(package)) if package.has_validator => {
                Some("the package's validator".into())
            }
            _ => self.above_package.as_ref()?.checker_name(),
        }
    }

    /// The rules of a package. Each limit is the package's own if it states one, or else that of
    /// the folders `above` it, or else Kattis's default.
    fn from_package(package: Package, above: Self) -> Self {
        let stated = Self {
            time_limit_seconds: package.time_limit.map(|limit| limit.seconds),
            time_limit_origin: package.time_limit.map(|limit| limit.file_name),
            memory_limit_kb: package.memory_limit_kb,
            memory_limit_origin: Some(layout::MANIFEST),
            output_limit_kb: package.output_limit_kb,
            ..Self::default()
        };
        let limits_above = Self {
            time_limit_seconds: above.time_limit_seconds,
            time_limit_origin: above.time_limit_origin,
            memory_limit_kb: above.memory_limit_kb,
            memory_limit_origin: above.memory_limit_origin,
            output_limit_kb: above.output_limit_kb,
            ..Self::default()
        };
        let defaults = Self {
            memory_limit_kb: Some(2048 << 10),
            memory_limit_origin: Some("Kattis's defaults"),
            output_limit_kb: Some(8 << 10),
            package: Some(package),
            above_package: Some(above.into()),
            ..Self::default()
        };
        stated.over(limits_above).over(defaults)
    }

    fn from_toml(dir: &Path) -> Result<Self> {
        let path = dir.join(FILE_NAME);
        if !path.exists() {
            return Ok(Self::default());
        }
        let rules = Self::parse(&read_text(&path)?);
        let here = || Some(path.clone());
        Ok(Self {
            origins: Origins { tolerance: here(), case: here(), spacing: here(), checker: here() },
            time_limit_origin: Some(FILE_NAME),
            memory_limit_origin: Some(FILE_NAME),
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
            "a checker cannot go with another checker, or with a key that says how to compare"
        );
        ensure!(
            rules.ignore_case.is_none() || rules.ignore_case != rules.case_sensitive,
            "ignore_case and case_sensitive contradict each other"
        );
        Ok(rules)
    }

    /// How many of the three ways these rules ask for: an adjusted comparison, or either checker.
    pub(crate) fn ways_to_check(&self) -> usize {
        let switches = [self.ignore_case, self.case_sensitive, self.ignore_spacing];
        let compares = self.tolerance.is_some() || switches.contains(&Some(true));
        let ways = [compares, self.testlib_checker.is_some(), self.kattis_checker.is_some()];
        ways.into_iter().filter(|&is_chosen| is_chosen).count()
    }
}

/// How a report names the origin of a setting: by its file, or else as the command line.
pub(crate) fn name_of_origin(file: Option<&Path>) -> String {
    file.map_or("the command line".into(), |file| file.display().to_string())
}

/// The folders at or above `path` that store rules, nearest first.
///
/// A `puzzle.toml` can name a program to run. So the search does not go up into a folder such as
/// `/tmp`, where another user may have put one.
fn folders_with_rules(path: &Path) -> impl Iterator<Item = &Path> {
    let mut folders = path.ancestors().skip(usize::from(!path.is_dir()));
    let own = folders.next();
    let folders = own.into_iter().chain(folders.take_while(|dir| !is_shared(dir)));
    folders.filter(|dir| dir.join(FILE_NAME).exists() || layout::is_root(dir))
}

/// Whether the folder has the sticky bit, which marks one that all users write to.
#[cfg(unix)]
fn is_shared(dir: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    dir.metadata().is_ok_and(|dir| dir.mode() & 0o1000 != 0)
}

#[cfg(not(unix))]
fn is_shared(_: &Path) -> bool {
    false
}
