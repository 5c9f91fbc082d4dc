//! Deciding whether an output is right, by comparing it with the answer or by asking a checker.

use crate::cases::Case;
use crate::checker::{Call, Checker, Reply, Ruling};
use crate::compare::Comparison;
use crate::files::read;
use crate::kattis::Group;
use crate::rules::Rules;
use anyhow::Result;
use std::path::Path;

/// A folder's way of deciding on outputs, with its checker built if it has one.
#[derive(Clone)]
pub struct Check {
    checker: Option<Checker>,
    /// A case belongs to the first group that holds it. The last group holds every case.
    groups: Vec<(Group, Comparison)>,
}

impl Check {
    /// Prepares the comparison or the checker that `rules` ask for.
    ///
    /// # Errors
    /// If the checker cannot be built, or a Kattis package has a flag that nothing understands.
    pub fn new(rules: &Rules) -> Result<Self> {
        let checker = rules.checker()?;
        let package = rules.package.as_ref();
        // A custom validator may take any flags, so we do not try to understand them.
        let has_validator =
            checker.is_some() || package.is_some_and(|package| package.has_validator);
        let mut groups = Vec::new();
        for group in package.map_or(vec![Group::default()], |package| package.groups.clone()) {
            let mut comparison =
                if has_validator { Comparison::default() } else { group.comparison()? };
            if rules.tolerance.is_some() {
                comparison.absolute_tolerance = rules.tolerance;
                comparison.relative_tolerance = rules.tolerance;
            }
            comparison.case_sensitive = rules.case_sensitive.unwrap_or(comparison.case_sensitive);
            groups.push((group, comparison));
        }
        Ok(Self { checker, groups })
    }

    /// Whether a checker decides. Otherwise an output is compared with its answer.
    pub fn has_checker(&self) -> bool {
        self.checker.is_some()
    }

    /// The largest tolerance that any case has.
    pub fn tolerance(&self) -> Option<f64> {
        let comparisons = self.groups.iter().map(|(_, comparison)| comparison);
        let all = comparisons.flat_map(|each| [each.absolute_tolerance, each.relative_tolerance]);
        all.flatten().reduce(f64::max)
    }

    /// Decides whether the file `output` is right for `case`. If there is a checker, `run` is
    /// called to start it.
    ///
    /// # Errors
    /// If a file cannot be read, or `run` fails.
    pub fn decide(
        &self,
        case: &Case,
        output: &Path,
        run: impl FnOnce(&Call) -> Result<Reply>,
    ) -> Result<Ruling> {
        let own_group = self.groups.iter().find(|(group, _)| group.holds(&case.input));
        let (group, comparison) = own_group.expect("the last group holds every case");
        if let Some(checker) = &self.checker {
            return checker.decide(case, output, &group.flags, run);
        }
        let difference = comparison.difference(&read(output)?, &read(&case.answer)?);
        Ok(difference.map_or(Ruling::Right, |reason| Ruling::Wrong { reason, said: Vec::new() }))
    }
}
