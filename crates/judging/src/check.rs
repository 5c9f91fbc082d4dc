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
    /// A case belongs to the first group that holds it. The last group holds every case.
    groups: Vec<(Group, Way)>,
}

#[derive(Clone)]
enum Way {
    Compare(Comparison),
    Ask(Checker),
}

impl Check {
    /// Prepares the comparison or the checker that `rules` ask for.
    ///
    /// # Errors
    /// If the checker cannot be built, or a Kattis package has a flag that nothing understands.
    pub fn new(rules: &Rules) -> Result<Self> {
        let checker = rules.checker()?;
        let (Some(package), Some(above)) = (&rules.package, &rules.above_package) else {
            let way =
                checker.map_or(Way::Compare(adjusted(Comparison::default(), rules)), Way::Ask);
            return Ok(Self { groups: vec![(Group::default(), way)] });
        };
        let is_open = checker.is_none() && rules.ways_to_check() == 0;
        let checker_above = if is_open { above.checker()? } else { None };
        let unstated = adjusted(Comparison::kattis(), above);
        let way = |group: &Group| -> Result<Way> {
            Ok(match (&checker, &checker_above) {
                (Some(checker), _) => Way::Ask(checker.clone()),
                (None, Some(checker)) if group.flags.is_empty() => Way::Ask(checker.clone()),
                // A custom validator may take any flags, so we do not try to understand them.
                _ if package.has_validator => Way::Compare(adjusted(unstated, rules)),
                _ => Way::Compare(adjusted(group.comparison(unstated)?, rules)),
            })
        };
        let groups = package.groups.iter().map(|group| Ok((group.clone(), way(group)?)));
        Ok(Self { groups: groups.collect::<Result<_>>()? })
    }

    /// The check that treats every case as it treats the one whose input is the file `input`.
    ///
    /// # Errors
    /// If that file's folder cannot be read.
    pub fn as_for(&self, input: &Path) -> Result<Self> {
        let (group, way) = self.group_of(&absolute_file(input)?);
        Ok(Self {
            groups: vec![(Group::of_all_cases(group.flags.clone(), input.into()), way.clone())],
        })
    }

    /// Whether a checker decides on the cases of no smaller group. Otherwise an output is compared
    /// with its answer.
    pub fn has_checker(&self) -> bool {
        matches!(self.groups.last(), Some((_, Way::Ask(_))))
    }

    /// The largest tolerance that any case has.
    pub fn tolerance(&self) -> Option<f64> {
        let all = self.groups.iter().flat_map(|(_, way)| match way {
            Way::Compare(each) => [each.absolute_tolerance, each.relative_tolerance],
            Way::Ask(_) => [None; 2],
        });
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
        let comparison = match self.group_of(&case.input) {
            (group, Way::Ask(checker)) => return checker.decide(case, output, &group.flags, run),
            (_, Way::Compare(comparison)) => comparison,
        };
        let difference = comparison.difference(&read(output)?, &read(&case.answer)?);
        Ok(difference.map_or(Ruling::Right, |reason| Ruling::Wrong { reason, said: Vec::new() }))
    }

    fn group_of(&self, input: &Path) -> &(Group, Way) {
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
