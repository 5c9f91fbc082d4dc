//! The message for a solver that compiles as a crate, but not as a bundle.

use super::crates::{Crate, Crates};
use super::entry::START_KEY;
use super::fold::{Entry, has_stand_in};
use super::rustc::{Report, listed};
use crate::syntax::source::words;

/// The codes of rustc's errors for a path that leads nowhere.
const UNRESOLVED: [&str; 3] = ["E0432", "E0433", "E0463"];

pub fn explain(errors: &[Report], crates: &Crates, entry: Entry) -> String {
    let mut message = cause(errors, crates, entry);
    let places = || errors.iter().filter_map(|error| error.places.first());
    let is_at_fault = |owner: &Crate| places().any(|place| place.file.module == owner.name);
    let ours = crates.program.edition;
    if let Some(Crate { name, edition, .. }) =
        crates.of_user().find(|it| it.edition != ours && is_at_fault(it))
    {
        message += &format!(
            "\nA bundle has one edition, and `{name}` is not of the puzzle's. Make both compile with \
             `edition = \"{edition}\"` in their Cargo.toml, or both with `edition = \"{ours}\"`."
        );
    }
    if entry == Entry::MainWithLibrary && is_at_fault(&crates.program) {
        message += &format!(
            "\nIf a judge needs only `answer` and nothing of main.rs, put {START_KEY} in Cargo.toml."
        );
    }
    message
}

fn cause(errors: &[Report], crates: &Crates, entry: Entry) -> String {
    let solver = &crates.package;
    for error in errors {
        let Some(place) = error.places.first() else { continue };
        if place.file.module.is_empty() && entry == Entry::Answer {
            return format!(
                "a bundle starts at `pub fn answer(&mut Input, &mut Output)`, \
                 which {solver}'s lib.rs lacks"
            );
        }
        let unresolved = error.code_at_place.as_str();
        for word in words(unresolved).filter(|_| UNRESOLVED.contains(&error.code.as_str())) {
            if crates.outside.contains_key(word) && !has_stand_in(word) {
                let module = &place.file.module;
                let user = if *module == crates.program.name { solver } else { module };
                return format!(
                    "{place}: `{user}` uses the crate `{word}`, which cannot be bundled: between \
                     input and answer only std, bitvec, smallvec and this workspace's crates may \
                     be used. If your judge has the crate, pass `--provided {word}`"
                );
            } else if word == "cli" {
                return format!(
                    "{place}: `judge_io::cli` cannot be bundled: in a `main` of your own, call \
                     `judge_io::run(…)` in place of `Program::new(…).run(…)`"
                );
            }
        }
    }
    let mut message = format!("{solver} cannot be bundled:{}", listed(errors));
    if crates.program.dependencies.values().any(|name| has_stand_in(name)) {
        message += "\nOf bitvec and smallvec, a bundle has only what is in crates/judge/stand-ins.";
    }
    message
}
