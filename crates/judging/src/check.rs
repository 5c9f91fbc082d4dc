//! Whether an output is right: by comparing it with the answer, or by asking a checker.

use super::checker::{Call, Checker, Reply};
use super::kattis::{self, Group};
use super::{Case, Comparison, Rules, read};
use anyhow::Result;
use std::path::Path;

/// A folder's way of deciding, ready for use.
pub struct Check {
    checker: Option<Checker>,
    /// The deepest folder comes first, and the last holds every case.
    groups: Vec<(Group, Comparison)>,
}

/// What a [`Check`] makes of an output. Its texts are not yet safe to print.
#[allow(missing_docs)]
pub enum Ruling {
    Right,
    Wrong { reason: String, said: Vec<u8> },
    CheckerFailed { reason: String, said: Vec<u8> },
}

impl Check {
    /// It builds the checker, if that is a source file.
    pub fn new(rules: &Rules) -> Result<Self> {
        let checker = rules.checker()?;
        let package = rules.package.as_ref();
        // The flags of a validator are its own business.
        let has_validator =
            checker.is_some() || package.is_some_and(|package| package.has_validator);
        let mut groups = Vec::new();
        for group in package.map_or(vec![Group::default()], |package| package.groups.clone()) {
            let mut comparison =
                if has_validator { Comparison::default() } else { kattis::comparison(&group)? };
            if rules.tolerance.is_some() {
                comparison.absolute_tolerance = rules.tolerance;
                comparison.relative_tolerance = rules.tolerance;
            }
            comparison.case_sensitive = rules.case_sensitive.unwrap_or(comparison.case_sensitive);
            groups.push((group, comparison));
        }
        Ok(Self { checker, groups })
    }

    /// The widest tolerance that any case has.
    pub fn tolerance(&self) -> Option<f64> {
        let comparisons = self.groups.iter().map(|(_, comparison)| comparison);
        let all = comparisons.flat_map(|each| [each.absolute_tolerance, each.relative_tolerance]);
        all.flatten().reduce(f64::max)
    }

    /// Decides on the file `output`. A checker is started by `run`.
    pub fn decide(
        &self,
        case: &Case,
        output: &Path,
        run: impl FnOnce(&Call) -> Result<Reply>,
    ) -> Result<Ruling> {
        let holds_case = |(group, _): &&(Group, _)| case.input.starts_with(&group.folder);
        let (group, comparison) = self.groups.iter().find(holds_case).expect("the last group");
        if let Some(checker) = &self.checker {
            return checker.decide(case, output, &group.flags, run);
        }
        let difference = comparison.difference(&read(output)?, &read(&case.answer)?);
        Ok(difference.map_or(Ruling::Right, |reason| Ruling::Wrong { reason, said: Vec::new() }))
    }
}
