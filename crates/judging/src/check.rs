//! Deciding whether an output is right, by comparing it with the answer or by asking a checker.

use crate::cases::Case;
use crate::checker::{Call, Checker, Reply, Ruling};
use crate::compare::{Comparison, Spacing};
use crate::files::{absolute_file, read};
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
        let Some(package) = &rules.package else {
            let comparison = adjusted(Comparison::default(), rules);
            return Ok(Self { checker, groups: vec![(Group::default(), comparison)] });
        };
        // A custom validator may take any flags, so we do not try to understand them.
        let has_validator = checker.is_some() || package.has_validator;
        let mut groups = Vec::new();
        for group in &package.groups {
            let comparison =
                if has_validator { Comparison::kattis() } else { group.comparison()? };
            groups.push((group.clone(), adjusted(comparison, rules)));
        }
        Ok(Self { checker, groups })
    }

    /// The check that treats every case as it treats the one whose input is the file `input`.
    ///
    /// # Errors
    /// If that file's folder cannot be read.
    pub fn as_for(&self, input: &Path) -> Result<Self> {
        let (group, comparison) = self.group_of(&absolute_file(input)?);
        let groups = vec![(Group::of_all_cases(group.flags.clone(), input.into()), *comparison)];
        Ok(Self { checker: self.checker.clone(), groups })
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
        let (group, comparison) = self.group_of(&case.input);
        if let Some(checker) = &self.checker {
            return checker.decide(case, output, &group.flags, run);
        }
        let difference = comparison.difference(&read(output)?, &read(&case.answer)?);
        Ok(difference.map_or(Ruling::Right, |reason| Ruling::Wrong { reason, said: Vec::new() }))
    }

    fn group_of(&self, input: &Path) -> &(Group, Comparison) {
        let own_group = self.groups.iter().find(|(group, _)| group.holds(input));
        own_group.expect("the last group holds every case")
    }
}

/// `comparison` with whatever the flags or `puzzle.toml` say about comparing.
fn adjusted(mut comparison: Comparison, rules: &Rules) -> Comparison {
    if rules.tolerance.is_some() {
        comparison.absolute_tolerance = rules.tolerance;
        comparison.relative_tolerance = rules.tolerance;
        if comparison.spacing == Spacing::Lines {
            comparison.spacing = Spacing::Ignored;
        }
    }
    comparison.ignore_case = rules.ignores_case().unwrap_or(comparison.ignore_case);
    comparison.spacing = match (rules.ignore_spacing, comparison.spacing) {
        (Some(true), _) => Spacing::Ignored,
        (Some(false), Spacing::Ignored) => Spacing::Lines,
        (_, unchanged) => unchanged,
    };
    comparison
}
