//! Cutting what `main` does not need.
//!
//! A cut can change the meaning of what stays only if something there resolved to it. So all stays
//! that the survey shows to be referred to or run. An impl that merely meets a bound is neither, but
//! without it the rest does not compile, and it is put back.

use super::cfg;
use super::parts::{Kind, Part, outline};
use super::rustc::{Checked, Report, Rustc, quoted};
use super::source::{Source, each_token, is, range_of, words};
use super::survey::{Survey, survey};
use anyhow::Result;
use proc_macro2::TokenTree;
use std::collections::BTreeSet;
use std::ops::Range;

/// `source` without what is unused.
pub fn trim(mut source: Source, rustc: &Rustc) -> Result<Checked<Source>> {
    let parts = outline(&mut source)?;
    let mut modes = vec!["-Cdebug-assertions=off"];
    let mut seen = match survey(&source, &parts, rustc, modes[0])? {
        Ok(seen) => seen,
        Err(errors) => return Ok(Err(errors)),
    };
    if source.text.contains("debug_assertions")
        && let Ok(more) = survey(&source, &parts, rustc, "-Cdebug-assertions=on")?
    {
        seen.add(more);
        modes.push("-Cdebug-assertions=on");
    }
    let mut choice = Choice::new(&source, &parts, seen);
    choice.spare_what_is_unseen(unseen(&source, rustc)?);
    loop {
        let kept = choice.kept();
        let draft = choice.cut_to(&kept);
        let mut errors = Vec::new();
        let mut unused: BTreeSet<usize> = kept.difference(&choice.doubtful).copied().collect();
        for mode in &modes {
            let reports =
                rustc.run(&draft, &["--emit=metadata", "--force-warn=unused_imports", mode])?;
            unused = &unused & &choice.imports_with(&reports, "unused_imports");
            errors.extend(reports.into_iter().filter(|report| report.is_error));
        }
        let unresolved = &choice.imports_with(&errors, "E0432") - &choice.roots;
        let mut needless = if errors.is_empty() { &unused - &choice.roots } else { unresolved };
        if !needless.is_empty() {
            choice.dropped_imports.append(&mut needless);
        } else if errors.is_empty() {
            return Ok(Ok(draft));
        } else if !choice.put_back(&errors, &kept) {
            // When in doubt, keep.
            return Ok(Ok(source));
        }
    }
}

/// The code for other targets, which this machine's compiler skips and a judge's may not.
fn unseen(source: &Source, rustc: &Rustc) -> Result<Vec<Range<usize>>> {
    let options = rustc.options()?;
    let is_set = |option: &str| (option != "debug_assertions").then(|| options.contains(option));
    let mut ranges = cfg::switched_off(&source.parse()?, &is_set);
    each_token(source.tokens(), &mut |before, rest| {
        if let TokenTree::Group(body) = &rest[0]
            && before.iter().rev().take(2).any(|token| is(token, "!"))
            && source.text[range_of(body)].replace("#[cfg(debug_assertions)", "").contains("#[cfg(")
        {
            ranges.push(range_of(body));
        }
    });
    Ok(ranges)
}

/// Which parts stay, as far as is known.
struct Choice<'a> {
    source: &'a Source,
    parts: &'a [Part],
    references: Vec<BTreeSet<usize>>,
    /// These stay whatever refers to them.
    roots: BTreeSet<usize>,
    /// Unseen code may use these, so they stay as long as their type, or what they import, does.
    doubtful: BTreeSet<usize>,
    dropped_imports: BTreeSet<usize>,
}

/// How well a missing part explains an error, from the weightiest sign down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// The error has two of the names of an impl whose types stay.
    is_clear: bool,
    is_impl_of_kept: bool,
    is_in_kept: bool,
    names_anywhere: usize,
    has_first_name: bool,
    names_in_message: usize,
}

impl<'a> Choice<'a> {
    fn new(source: &'a Source, parts: &'a [Part], Survey { references, running }: Survey) -> Self {
        let mut roots = BTreeSet::new();
        for (index, part) in parts.iter().enumerate() {
            let runs = running.contains(&index);
            roots.extend(match part.kind {
                Kind::Root => Some(index),
                // A method in a vtable has code although nothing calls it.
                Kind::Member { .. } => runs.then_some(part.parent),
                Kind::Named if source.origin(part.range.start).file.is_ours => None,
                // The code that a macro writes is on the lines of its rules, not of its call.
                Kind::OurCall => {
                    let is_called = |&it: &usize| {
                        [it, parts[it].parent].iter().any(|it| references[index].contains(it))
                    };
                    running.iter().any(is_called).then_some(index)
                }
                _ => runs.then_some(index),
            });
        }
        Self {
            source,
            parts,
            references,
            roots,
            doubtful: BTreeSet::new(),
            dropped_imports: BTreeSet::new(),
        }
    }

    fn spare_what_is_unseen(&mut self, mut ranges: Vec<Range<usize>>) {
        while let Some(range) = ranges.pop() {
            let names: BTreeSet<&str> = words(&self.source.text[range.clone()]).collect();
            let home = &self.source.origin(range.start).file;
            for (index, part) in self.parts.iter().enumerate() {
                let is_named = part.names.first().is_some_and(|name| names.contains(name.as_str()));
                let file = &self.source.origin(part.range.start).file;
                let text = &self.source.text[part.range.clone()];
                // A trait is used without being named, so every import of the same file is in doubt.
                let is_in_doubt = match part.kind {
                    Kind::Import => {
                        file.path == home.path || is_named && !self.references[index].is_empty()
                    }
                    Kind::Named => is_named && (file.home == home.home || text.contains("pub ")),
                    _ => false,
                };
                if range.contains(&part.range.start) {
                    self.roots.insert(index);
                }
                // What a macro names is unseen too, if only unseen code calls it.
                if is_in_doubt && self.doubtful.insert(index) && text.contains("macro_rules!") {
                    ranges.push(part.range.clone());
                }
            }
        }
    }

    fn kept(&self) -> BTreeSet<usize> {
        let mut kept = BTreeSet::new();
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
    fn stays(&self, index: usize, kept: &BTreeSet<usize>) -> bool {
        let part = &self.parts[index];
        let has_subject = |index: usize| {
            self.references[index].is_empty() || !self.references[index].is_disjoint(kept)
        };
        self.roots.contains(&index)
            || match &part.kind {
                Kind::Import => has_subject(index) && !self.dropped_imports.contains(&index),
                Kind::UserImpl => has_subject(index),
                Kind::Named => {
                    self.doubtful.contains(&index) && self.references[part.parent].is_subset(kept)
                }
                Kind::Member { of } => {
                    let declares = |other: &usize| {
                        let Part { kind, parent, names, .. } = &self.parts[*other];
                        *kind == Kind::Named
                            && *names == part.names
                            && self.parts[*parent].names == [of.as_str()]
                            && self.references[part.parent].contains(parent)
                    };
                    kept.contains(&part.parent)
                        && (0..self.parts.len()).find(declares).is_none_or(|it| kept.contains(&it))
                }
                Kind::Attached => kept.contains(&part.parent),
                Kind::Root | Kind::Holder | Kind::OurImpl | Kind::OurCall => false,
            }
    }

    /// The imports that have a report of this `code`.
    fn imports_with(&self, reports: &[Report], code: &str) -> BTreeSet<usize> {
        let places = reports.iter().filter(|report| report.code == code).flat_map(|it| &it.places);
        let ranges: Vec<_> = places.map(|place| &self.parts[place.part].range).collect();
        let is_reported = |&index: &usize| {
            let Part { kind, range, .. } = &self.parts[index];
            *kind == Kind::Import
                && !self.dropped_imports.contains(&index)
                && ranges.iter().any(|around| around.contains(&range.start))
        };
        (0..self.parts.len()).filter(is_reported).collect()
    }

    /// Puts back the parts that best match each error, and says whether there were any. A wrong
    /// guess costs only bytes.
    fn put_back(&mut self, errors: &[Report], kept: &BTreeSet<usize>) -> bool {
        let mut guesses = Vec::new();
        for error in errors {
            let missing = (0..self.parts.len()).filter(|index| !kept.contains(index));
            let fits: Vec<_> =
                missing.filter_map(|index| Some((self.fit(index, error, kept)?, index))).collect();
            let best = fits.iter().map(|(fit, _)| *fit).max();
            guesses.extend(fits.into_iter().filter(|(fit, _)| Some(*fit) == best));
        }
        // Vague errors often follow from the clear ones, so they wait for another round.
        if guesses.iter().any(|(fit, _)| fit.is_clear) {
            guesses.retain(|(fit, _)| fit.is_clear);
        }
        self.roots.extend(guesses.iter().map(|(_, index)| index));
        // What comes back may need them.
        self.dropped_imports.retain(|_| guesses.is_empty());
        !guesses.is_empty()
    }

    fn fit(&self, index: usize, error: &Report, kept: &BTreeSet<usize>) -> Option<Fit> {
        let Part { kind, names, parent, .. } = &self.parts[index];
        let in_message = |name: &&String| quoted(&error.message).any(|word| word == *name);
        let anywhere =
            |name: &&String| in_message(name) || quoted(&error.details).any(|word| word == *name);
        let names_anywhere = names.iter().filter(anywhere).count();
        // A derive stands in a list, which stands on its type.
        let owner = self.parts[*parent].parent;
        let is_impl_of_kept = *kind == Kind::OurCall
            || matches!(kind, Kind::OurImpl | Kind::UserImpl)
                && self.references[index].is_subset(kept)
                && (self.parts[owner].kind != Kind::Named || kept.contains(&owner));
        (names_anywhere > 0 && *kind != Kind::Import).then(|| Fit {
            is_clear: is_impl_of_kept && names_anywhere >= names.len().min(2),
            is_impl_of_kept,
            is_in_kept: self.references[*parent].is_subset(kept),
            names_anywhere,
            has_first_name: anywhere(&&names[0]),
            names_in_message: names.iter().filter(in_message).count(),
        })
    }

    fn cut_to(&self, kept: &BTreeSet<usize>) -> Source {
        let text = &self.source.text;
        let mut edits = self.source.edit();
        for (index, part) in self.parts.iter().enumerate() {
            if kept.contains(&index) || !kept.contains(&part.parent) {
                continue;
            }
            // The comment lines above it go with it.
            let mut start = part.range.start;
            while let Some((above, indent)) = text[..start].rsplit_once('\n')
                && let line = above.rsplit('\n').next().unwrap_or_default().trim_start()
                && indent.trim().is_empty()
                && line.starts_with("//")
            {
                start = above.len() - line.len();
            }
            let follows = |&later: &usize| self.parts[later].parent == part.parent;
            if text[..start].ends_with(", ") && !kept.range(index..).any(follows) {
                start -= ", ".len();
            }
            edits.cut(start..part.range.end);
        }
        edits.apply()
    }
}
