//! Cutting the code that `main` does not need.
//!
//! The bundler resolves no names itself: rustc decides what is used.
//!
//! 1. [`parts`] divides the source into what can be cut: items, methods, imports and derives.
//! 2. [`survey`] compiles the whole source once with every item marked as deprecated, so that rustc
//!    reports each reference to it. The same run shows which trait impls have code that can run.
//! 3. [`selection`] keeps all that `main` reaches in either way. A cut can only change the meaning
//!    of the rest if something there resolved to it, so what is cut changes no answer.
//! 4. An impl that only satisfies a bound is neither referred to nor run, so it is cut at first.
//!    Then the rest does not compile, and [`missing`] finds in the errors what to put back.
//! 5. Once the rest compiles, the imports that rustc finds unused are cut too.
//!
//! Every step is done under each [`Configuration`] that the source depends on. Code under a `cfg`
//! for another platform cannot be compiled here, so every item that it names is kept.

mod missing;
mod parts;
mod selection;
mod survey;

use super::rustc::{Configuration, OrErrors, Rustc, errors};
use crate::syntax::cfg;
use crate::syntax::source::{Source, each_token, is, range_of};
use anyhow::Result;
use proc_macro2::TokenTree;
use selection::Selection;
use std::ops::Range;
use survey::Survey;

/// `source` without what is unused.
pub fn trim(mut source: Source, rustc: &Rustc) -> Result<OrErrors<Source>> {
    let file = source.parse()?;
    let parts = parts::outline(&mut source, &file);
    let (survey, configurations) = match Survey::of(&source, &parts, rustc)? {
        Ok(surveyed) => surveyed,
        Err(errors) => return Ok(Err(errors)),
    };
    let mut selection = Selection::new(&source, &parts, survey);
    selection.keep_names_in(other_targets_code(&source, &file, rustc)?);
    let trimmed = settle(&mut selection, &configurations, rustc)?;
    // If no trimmed version compiles, the untrimmed source is still a correct bundle.
    Ok(Ok(trimmed.unwrap_or(source)))
}

/// Corrects `selection` until the trimmed source compiles, drops its unused imports, and returns
/// it. Returns `None` if no correction makes it compile.
fn settle(
    selection: &mut Selection,
    configurations: &[Configuration],
    rustc: &Rustc,
) -> Result<Option<Source>> {
    // Dropping imports can leave one or two more unused, which are not worth another run of rustc.
    let mut has_dropped_imports = false;
    loop {
        let kept = selection.kept();
        let draft = parts::cut_to(selection.source, selection.parts, &kept);
        let flags = ["--emit=metadata", "--force-warn=unused_imports"];
        let runs = rustc.in_each(configurations, |rustc| rustc.run(&draft, &flags))?;
        let errors = errors(&runs.concat());
        if errors.is_empty() {
            if has_dropped_imports || !selection.drop_unused_imports(&runs, &kept) {
                return Ok(Some(draft));
            }
            has_dropped_imports = true;
        } else if selection.drop_unresolved_imports(&errors) {
            continue;
        } else if selection.put_back(missing::parts(selection, &errors, &kept)) {
            has_dropped_imports = false;
        } else {
            return Ok(None);
        }
    }
}

/// The code that a `cfg` switches off on this machine, but that an online judge may compile.
fn other_targets_code(
    source: &Source,
    file: &syn::File,
    rustc: &Rustc,
) -> Result<Vec<Range<usize>>> {
    if !source.text.contains("cfg") {
        return Ok(Vec::new());
    }
    let surveyed = ["debug_assertions", "ONLINE_JUDGE"];
    let options = rustc.target_options()?;
    let is_set = |option: &str| (!surveyed.contains(&option)).then(|| options.contains(option));
    let mut ranges = cfg::switched_off(file, &is_set);
    // The syntax tree does not reach into macros, so a macro's whole body is included if it has a
    // `#[cfg]` anywhere.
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundler::crates::Crates;
    use crate::syntax::source::File;

    const PROGRAM: &str = "
        fn main() { accept(Used); let _ = Used.clone(); }
        fn accept(_: impl Marker) {}
        fn never_called() {}
        trait Marker {}
        struct Used;
        struct Unused;
        impl Marker for Used {}
        impl Marker for Unused {}
        impl Clone for Used { fn clone(&self) -> Self { Self } }
        impl Default for Used { fn default() -> Self { Self } }";

    /// If this fails with a new compiler, the message says which part of its output has changed.
    #[test]
    fn rustc_still_tells_what_trimming_depends_on() {
        let folder = tempfile::tempdir().unwrap();
        let rustc =
            Rustc { edition: "2024", ..Rustc::new(&Crates::default(), folder.path().into()) };
        let file = File { path: "lib.rs".into(), module: "ours".into(), is_ours: true };
        let mut source = Source::new(file, PROGRAM);
        let tree = source.parse().unwrap();
        let parts = parts::outline(&mut source, &tree);
        let part = |name: &str| parts.iter().position(|it| it.names == [name]).unwrap();
        let Ok((survey, _)) = Survey::of(&source, &parts, &rustc).unwrap() else { panic!() };
        assert!(
            survey.references[part("main")].contains(&part("accept")),
            "a deprecation warning no longer repeats its note"
        );
        assert!(
            survey.running.contains(&part("clone")) && !survey.running.contains(&part("default")),
            "the line tables no longer list just the functions that can run"
        );

        let Ok(source) = trim(source, &rustc).unwrap() else { panic!() };
        let has = |code| source.text.contains(code);
        assert!(
            has("impl Marker for Used")
                && !["Unused", "Default", "never_called"].into_iter().any(has),
            "the error for an unmet bound no longer quotes its trait and its type:\n{}",
            source.text
        );
    }
}
