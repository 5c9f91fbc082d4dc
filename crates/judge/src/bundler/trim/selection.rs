//! Deciding which parts stay in the bundle.

use super::parts::{Defines, Kind, Part, PartSet};
use super::survey::Survey;
use crate::bundler::rustc::Report;
use crate::syntax::source::{Source, words};
use std::collections::BTreeSet;
use std::ops::Range;

pub struct Selection<'a> {
    pub source: &'a Source,
    pub parts: &'a [Part],
    /// For each part, the parts that its own text refers to.
    pub references: Vec<PartSet>,
    /// These stay even if nothing refers to them.
    roots: PartSet,
    /// The parts that code for another platform may use. An item stays unless it belongs to a type
    /// that is cut, and an import stays as long as what it imports does.
    possibly_used: PartSet,
    dropped_imports: PartSet,
}

impl<'a> Selection<'a> {
    pub fn new(source: &'a Source, parts: &'a [Part], survey: Survey) -> Self {
        let Survey { references, running } = survey;
        let mut roots = PartSet::new();
        for (index, part) in parts.iter().enumerate() {
            let runs = running.contains(&index);
            roots.extend(match part.kind {
                Kind::Root => Some(index),
                // A method in a vtable is compiled even if nothing calls it. So a compiled method
                // keeps only its impl, and not itself.
                Kind::OurMethod { .. } => runs.then_some(part.parent),
                Kind::Named if source.origin(part.range.start).file.is_ours => None,
                // The line tables place a macro's code at its definition, and not at the call.
                Kind::OurCall => {
                    let is_in_its_rules = |&it: &usize| {
                        [it, parts[it].parent].iter().any(|it| references[index].contains(it))
                    };
                    running.iter().any(is_in_its_rules).then_some(index)
                }
                _ => runs.then_some(index),
            });
        }
        let (possibly_used, dropped_imports) = Default::default();
        Self { source, parts, references, roots, possibly_used, dropped_imports }
    }

    /// Keeps the code in `ranges`, which the survey could not compile, and every item that it
    /// names. Naming a trait's method counts as naming the trait.
    pub fn keep_names_in(&mut self, mut ranges: Vec<Range<usize>>) {
        while let Some(range) = ranges.pop() {
            let names: BTreeSet<&str> = words(&self.source.text[range.clone()]).collect();
            let unseen = self.source.origin(range.start).file;
            for (index, part) in self.parts.iter().enumerate() {
                let is_named = part.names.first().is_some_and(|name| names.contains(name.as_str()));
                let file = self.source.origin(part.range.start).file;
                let text = &self.source.text[part.range.clone()];
                let mut methods = text.split("fn ").skip(1).filter_map(|rest| words(rest).next());
                let is_named = is_named
                    || part.defines == Defines::Trait && methods.any(|it| names.contains(it));
                let may_be_used = match part.kind {
                    // Code can use an imported trait without naming it, so any import in the same
                    // file may be needed.
                    Kind::Import => {
                        file.path == unseen.path || is_named && !self.references[index].is_empty()
                    }
                    Kind::Named => {
                        is_named && (file.module == unseen.module || text.contains("pub "))
                    }
                    _ => false,
                };
                if range.contains(&part.range.start) {
                    self.roots.insert(index);
                }
                // If only uncompiled code calls a macro, the survey has not seen the macro's body
                // either, so that is searched for names too.
                if may_be_used && self.possibly_used.insert(index) && text.contains("macro_rules!")
                {
                    ranges.push(part.range.clone());
                }
            }
        }
    }

    /// The parts that stay, with all that they refer to and all that they are inside of.
    pub fn kept(&self) -> PartSet {
        let mut kept = PartSet::new();
        loop {
            let is_new = |index: &usize| !kept.contains(index) && self.stays(*index, &kept);
            let mut waiting: Vec<usize> = (0..self.parts.len()).filter(is_new).collect();
            if waiting.is_empty() {
                return kept;
            }
            while let Some(index) = waiting.pop() {
                if kept.insert(index) {
                    waiting.push(self.parts[index].parent);
                    if self.parts[index].kind != Kind::Import {
                        waiting.extend(&self.references[index]);
                    }
                }
            }
        }
    }

    /// Whether a part stays although nothing in `kept` refers to it.
    fn stays(&self, index: usize, kept: &PartSet) -> bool {
        let part = &self.parts[index];
        let serves_kept = |index: usize| {
            self.references[index].is_empty() || !self.references[index].is_disjoint(kept)
        };
        self.roots.contains(&index)
            || match &part.kind {
                Kind::Import => serves_kept(index) && !self.dropped_imports.contains(&index),
                Kind::UserImpl => match self.trait_and_type(index) {
                    named if named.is_empty() => serves_kept(index),
                    named => named.is_subset(kept),
                },
                Kind::CallInBlock => serves_kept(part.parent),
                Kind::Named => {
                    self.possibly_used.contains(&index)
                        && self.references[part.parent].is_subset(kept)
                }
                Kind::OurMethod { trait_name } => {
                    let declares_it = |other: &usize| {
                        let Part { kind, parent, names, .. } = &self.parts[*other];
                        *kind == Kind::Named
                            && *names == part.names
                            && self.parts[*parent].names == [trait_name.as_str()]
                            && self.references[part.parent].contains(parent)
                    };
                    kept.contains(&part.parent)
                        && (0..self.parts.len())
                            .find(declares_it)
                            .is_none_or(|it| kept.contains(&it))
                }
                Kind::Attached => kept.contains(&part.parent),
                // Older compilers allow a constant as a pattern only if its type derives both
                // `PartialEq` and `Eq`. So `Eq` stays whenever the `PartialEq` before it does.
                Kind::OurImpl if part.names[0] == "Eq" => {
                    self.parts[index - 1].names.first().is_some_and(|name| name == "PartialEq")
                        && kept.contains(&(index - 1))
                }
                Kind::Root | Kind::Container | Kind::OurImpl | Kind::OurCall => false,
            }
    }

    /// The parts that define an impl's trait and its type, as far as the impl names them directly.
    fn trait_and_type(&self, index: usize) -> PartSet {
        let is_trait_or_type = |it: &usize| {
            let Part { defines, names, .. } = &self.parts[*it];
            matches!(defines, Defines::Type | Defines::Trait)
                && self.parts[index].names.iter().take(2).any(|name| *name == names[0])
        };
        self.references[index].iter().copied().filter(is_trait_or_type).collect()
    }

    /// Drops the imports that every one of `runs` reports as unused. Returns false if there were
    /// none.
    pub fn drop_unused_imports(&mut self, runs: &[Vec<Report>], kept: &PartSet) -> bool {
        let mut unused = kept - &self.possibly_used;
        for reports in runs {
            unused = &unused & &self.imports_with(reports, "unused_imports");
        }
        self.dropped_imports.extend(&unused);
        !unused.is_empty()
    }

    /// Drops the imports of items that have been cut. Returns false if there were none.
    pub fn drop_unresolved_imports(&mut self, errors: &[Report]) -> bool {
        let unresolved = self.imports_with(errors, "E0432");
        self.dropped_imports.extend(&unresolved);
        !unresolved.is_empty()
    }

    /// The imports that can still be dropped and have a report with this `code`.
    fn imports_with(&self, reports: &[Report], code: &str) -> PartSet {
        let places = reports.iter().filter(|report| report.code == code).flat_map(|it| &it.places);
        let ranges: Vec<_> = places.map(|place| &self.parts[place.part].range).collect();
        let is_reported = |index: &usize| {
            let Part { kind, range, .. } = &self.parts[*index];
            *kind == Kind::Import
                && !self.dropped_imports.contains(index)
                && !self.roots.contains(index)
                && ranges.iter().any(|around| around.contains(&range.start))
        };
        (0..self.parts.len()).filter(is_reported).collect()
    }

    /// Adds `parts` to those that always stay. Returns false if `parts` is empty.
    pub fn put_back(&mut self, parts: PartSet) -> bool {
        self.roots.extend(&parts);
        // The parts that come back may need imports that were dropped without them.
        self.dropped_imports.clear();
        !parts.is_empty()
    }
}
