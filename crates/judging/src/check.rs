//! Deciding whether an output is right, by comparing it with the answer or by asking a checker.

use crate::cases::Case;
use crate::checker::{Call, Checker, Reply, Ruling};
use crate::compare::{Comparison, Spacing};
use crate::files::{absolute_file, read};
use crate::kattis::Group;
use crate::rules::{Rules, name_of_origin};
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::Path;

/// A folder's way of deciding on outputs, with its checker built if it has one.
#[derive(Clone)]
pub struct Check {
    /// A case belongs to the first group that holds it. The last group holds every case.
    groups: Vec<(Group, Way)>,
}

#[derive(Clone)]
enum Way {
    Compare(Traced),
    /// A checker, and the sentence that names it.
    Ask(Checker, String),
}

/// A comparison, with the file or flag that asked for each of its
/// [departures](Comparison::departures) from the default.
#[derive(Clone, Default)]
struct Traced {
    comparison: Comparison,
    origins: [String; 3],
}

impl Check {
    /// Prepares the comparison or the checker that `rules` ask for.
    ///
    /// # Errors
    /// If the checker cannot be built, or a Kattis package has a flag that nothing understands.
    pub fn new(rules: &Rules) -> Result<Self> {
        let checker = Way::asking(rules)?;
        let (Some(package), Some(above)) = (&rules.package, &rules.above_package) else {
            let way = checker.unwrap_or(Way::Compare(Traced::default().adjusted(rules)));
            return Ok(Self { groups: vec![(Group::default(), way)] });
        };
        let is_open = checker.is_none() && rules.ways_to_check() == 0;
        let checker_above = if is_open { Way::asking(above)? } else { None };
        let mut unstated = Traced::default();
        unstated.change("Kattis's defaults".into(), |it| *it = Comparison::kattis());
        let unstated = unstated.adjusted(above);
        let way = |group: &Group| -> Result<Way> {
            Ok(match (&checker, &checker_above) {
                (Some(checker), _) => checker.clone(),
                (None, Some(checker)) if group.flags.is_empty() => checker.clone(),
                // A custom validator may take any flags, so we do not try to understand them.
                _ if package.has_validator => Way::Compare(unstated.clone().adjusted(rules)),
                _ => {
                    // A group's flags include those of the whole package. We apply the package's
                    // alone first, so that the report credits them to the right file.
                    let mut stated = unstated.clone();
                    for group in package.groups.last().into_iter().chain([group]) {
                        let comparison = group.comparison(unstated.comparison)?;
                        stated.change(group.source.display().to_string(), |it| *it = comparison);
                    }
                    Way::Compare(stated.adjusted(rules))
                }
            })
        };
        let groups = package.groups.iter().map(|group| Ok((group.clone(), way(group)?)));
        Ok(Self { groups: groups.collect::<Result<_>>()? })
    }

    /// A check that applies to every case the settings of one case, the one with this `input`.
    ///
    /// # Errors
    /// If that file's folder cannot be read.
    pub fn as_for(&self, input: &Path) -> Result<Self> {
        let (group, way) = self.group_of(&absolute_file(input)?);
        Ok(Self {
            groups: vec![(Group::of_all_cases(group.flags.clone(), input.into()), way.clone())],
        })
    }

    /// Whether a checker decides on outputs, as opposed to a comparison with the answer. In a
    /// Kattis package, this is about the cases that have no validator flags of their own or of
    /// their folder.
    pub fn has_checker(&self) -> bool {
        matches!(self.groups.last(), Some((_, Way::Ask(..))))
    }

    /// The largest tolerance that any case has.
    pub fn tolerance(&self) -> Option<f64> {
        let all = self.groups.iter().flat_map(|(_, way)| match way {
            Way::Compare(Traced { comparison, .. }) => {
                [comparison.absolute_tolerance, comparison.relative_tolerance]
            }
            Way::Ask(..) => [None; 2],
        });
        all.flatten().reduce(f64::max)
    }

    /// The sentences that say how the case with this `input` is checked, and which files say so. The
    /// default comparison has none. They are not escaped.
    pub fn notes(&self, input: &Path) -> Vec<String> {
        match &self.group_of(input).1 {
            Way::Compare(traced) => traced.notes(),
            Way::Ask(_, note) => vec![note.clone()],
        }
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
            (group, Way::Ask(checker, _)) => {
                return checker.decide(case, output, &group.flags, run);
            }
            (_, Way::Compare(traced)) => traced.comparison,
        };
        let difference = comparison.difference(&read(output)?, &read(&case.answer)?);
        Ok(difference.map_or(Ruling::Right, |reason| Ruling::Wrong { reason, said: Vec::new() }))
    }

    fn group_of(&self, input: &Path) -> &(Group, Way) {
        let own_group = self.groups.iter().find(|(group, _)| group.holds(input));
        own_group.expect("the last group holds every case")
    }
}

impl Way {
    /// Builds the checker that `rules` ask for, if they ask for one.
    fn asking(rules: &Rules) -> Result<Option<Self>> {
        let checker = rules.checker()?.zip(rules.checker_note());
        Ok(checker.map(|(checker, note)| Self::Ask(checker, note)))
    }
}

impl Traced {
    /// This comparison with whatever the flags or `puzzle.toml` say about comparing.
    fn adjusted(mut self, rules: &Rules) -> Self {
        self.change(name_of_origin(rules.origins.tolerance.as_deref()), |it| {
            if rules.tolerance.is_some() {
                it.absolute_tolerance = rules.tolerance;
                it.relative_tolerance = rules.tolerance;
                if it.spacing == Spacing::Lines {
                    it.spacing = Spacing::Ignored;
                }
            }
        });
        self.change(name_of_origin(rules.origins.case.as_deref()), |it| {
            it.ignore_case = rules.ignores_case().unwrap_or(it.ignore_case);
        });
        self.change(name_of_origin(rules.origins.spacing.as_deref()), |it| {
            it.spacing = match (rules.ignore_spacing, it.spacing) {
                (Some(true), _) => Spacing::Ignored,
                (Some(false), Spacing::Ignored) => Spacing::Lines,
                (_, unchanged) => unchanged,
            };
        });
        self
    }

    /// Edits the comparison, and credits whatever that changes to `origin`.
    fn change(&mut self, origin: String, edit: impl FnOnce(&mut Comparison)) {
        let before = self.comparison.departures();
        edit(&mut self.comparison);
        for (index, after) in self.comparison.departures().into_iter().enumerate() {
            if after != before[index] {
                self.origins[index] = origin.clone();
            }
        }
    }

    /// A sentence for each file or flag that has changed the comparison, which says what it
    /// changed.
    fn notes(&self) -> Vec<String> {
        let mut clauses = BTreeMap::<_, Vec<String>>::new();
        for (origin, departure) in self.origins.iter().zip(self.comparison.departures()) {
            if let Some(clause) = departure {
                clauses.entry(origin).or_default().push(clause);
            }
        }
        let sentence = |(origin, clauses): (_, Vec<_>)| {
            format!("According to {origin}, {}.", clauses.join(" and "))
        };
        clauses.into_iter().map(sentence).collect()
    }
}
