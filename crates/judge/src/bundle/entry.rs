//! Deciding where a bundle starts, from what the puzzle's `main.rs` does.

use super::crates::Crates;
use super::fold::{Entry, Reader, inline};
use super::source::{Source, each_token, is, is_path_separator, words};
use anyhow::Result;
use proc_macro2::TokenTree;

/// The entry of the puzzle's bundle, and perhaps another to try if that cannot be bundled.
///
/// The `main.rs` that `judge new` writes only hands the library's `answer` to `judge_io::cli`,
/// whose flags are of no use on a judge. Any other `main.rs` is the user's program. If that calls
/// `answer` but needs an outside crate, as for flags of its own, `answer` alone may still do.
pub fn choose(crates: &Crates) -> Result<(Entry, Option<Entry>)> {
    let main = inline(&crates.program, Reader::Minimal)?.source;
    let Some(library) = crates.library.as_ref().filter(|library| uses_crate(&main, library)) else {
        return Ok((Entry::MainAlone, None));
    };
    if ["judge_io", "cli", "Program"].iter().all(|word| has_word(&main, word)) {
        Ok((Entry::Answer, None))
    } else {
        Ok((Entry::MainWithLibrary, uses_answer(&main, library).then_some(Entry::Answer)))
    }
}

fn has_word(source: &Source, word: &str) -> bool {
    let mut is_found = false;
    each_token(source.tokens(), &mut |_, rest| is_found |= is(&rest[0], word));
    is_found
}

/// Whether `source` has `LIBRARY::answer`, or a list of imports from `library` with `answer` in it.
fn uses_answer(source: &Source, library: &str) -> bool {
    let mut is_found = false;
    each_token(source.tokens(), &mut |_, rest| {
        if let [first, _, _, item, ..] = rest
            && is(first, library)
            && is_path_separator(&rest[1..])
        {
            is_found |= words(&item.to_string()).any(|word| word == "answer");
        }
    });
    is_found
}

/// Whether a path in `source` starts with the crate `name`. A puzzle may well be called `D` or `T`,
/// so a type, a module or a generic parameter of the same name must not be taken for the crate.
fn uses_crate(source: &Source, name: &str) -> bool {
    let (mut is_used, mut is_shadowed) = (false, false);
    each_token(source.tokens(), &mut |before, rest| {
        if !is(&rest[0], name) {
            return;
        }
        let is_any = |token: Option<&TokenTree>, texts: &[&str]| {
            token.is_some_and(|token| texts.iter().any(|text| is(token, text)))
        };
        let starts_path = is_path_separator(&rest[1..]);
        let is_parameter = name.starts_with(char::is_uppercase)
            && is_any(before.last(), &["<", ","])
            && is_any(rest.get(1), &[":", ",", ">"])
            && !starts_path;
        is_used |= starts_path || is_any(before.last(), &["use", "crate"]);
        is_shadowed |=
            is_parameter || is_any(before.last(), &["enum", "mod", "struct", "trait", "type"]);
    });
    is_used && !is_shadowed
}
