//! Guessing from rustc's errors which of the parts that were cut are needed after all.
//!
//! An error's code and span do not say which impl is missing. Only its text does, with the names
//! of the trait and the type between backticks. This is the one place where the bundler reads
//! rustc's wording, and the test in the parent module fails if that changes. A wrong guess only
//! costs bytes.

use super::parts::{Kind, Part, PartSet};
use super::selection::Selection;
use crate::bundler::rustc::Report;
use crate::syntax::source::words;

/// How well the absence of a part explains an error. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Evidence {
    /// The part is an impl for types that are kept, and the error quotes at least two of its names,
    /// or its only one.
    is_strong: bool,
    is_impl_for_kept_types: bool,
    /// Everything that the part's parent refers to is kept. For a method, that includes its type.
    is_in_kept_parent: bool,
    names_anywhere: usize,
    /// The error quotes the part's first name, which for an impl is that of its trait.
    has_first_name: bool,
    names_in_message: usize,
}

/// The parts outside `kept` that best explain `errors`.
pub fn parts(selection: &Selection, errors: &[Report], kept: &PartSet) -> PartSet {
    let cut = || (0..selection.parts.len()).filter(|index| !kept.contains(index));
    let mut guesses = Vec::new();
    for error in errors {
        let weigh = |index| Some((evidence(selection, index, error, kept)?, index));
        let candidates: Vec<_> = cut().filter_map(weigh).collect();
        let best = candidates.iter().map(|(evidence, _)| *evidence).max();
        guesses.extend(candidates.into_iter().filter(|(evidence, _)| Some(*evidence) == best));
    }
    // Vague errors are often caused by the clear ones, so weak guesses wait for the next round.
    if guesses.iter().any(|(evidence, _)| evidence.is_strong) {
        guesses.retain(|(evidence, _)| evidence.is_strong);
    }
    guesses.into_iter().map(|(_, index)| index).collect()
}

fn evidence(
    selection: &Selection,
    index: usize,
    error: &Report,
    kept: &PartSet,
) -> Option<Evidence> {
    let Selection { parts, references, .. } = selection;
    let Part { kind, names, parent, .. } = &parts[index];
    let is_in_message = |name: &&String| quotes(&error.message, name);
    let is_anywhere = |name: &&String| is_in_message(name) || quotes(&error.details, name);
    let names_anywhere = names.iter().filter(is_anywhere).count();
    if names_anywhere == 0 || *kind == Kind::Import {
        return None;
    }
    // For a derived trait, the parent is the `#[derive(…)]` list and the grandparent is the type.
    let derived_for = parts[*parent].parent;
    let is_impl_for_kept_types = *kind == Kind::OurCall
        || matches!(kind, Kind::OurImpl | Kind::UserImpl)
            && references[index].is_subset(kept)
            && (parts[derived_for].kind != Kind::Named || kept.contains(&derived_for));
    Some(Evidence {
        is_strong: is_impl_for_kept_types && names_anywhere >= names.len().min(2),
        is_impl_for_kept_types,
        is_in_kept_parent: references[*parent].is_subset(kept),
        names_anywhere,
        has_first_name: is_anywhere(&&names[0]),
        names_in_message: names.iter().filter(is_in_message).count(),
    })
}

/// Whether `text` has the word `name` between backticks.
fn quotes(text: &str, name: &str) -> bool {
    text.split('`').skip(1).step_by(2).flat_map(words).any(|word| word == name)
}
