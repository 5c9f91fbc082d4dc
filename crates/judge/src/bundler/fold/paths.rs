//! Rewriting the paths that start at the root of a crate, which in a bundle is only a module.
//!
//! These work on tokens and not on the syntax tree, so that they reach into macros too.

use crate::syntax::source::{Edits, Source, each_token, is, is_path_separator, range_of};
use proc_macro2::{TokenStream, TokenTree};
use std::collections::BTreeMap;

/// A map from a word that can start a path, such as `crate` or `grid_core`, to the module of the
/// bundle that it stands for.
pub type Roots = BTreeMap<String, String>;

/// In the code of the crate `module`, turns `ROOT::item` into `crate::MODULE::item` for each of
/// `roots`. `tokens` are those of the source that is being edited.
pub fn redirect_paths(edits: &mut Edits, tokens: &TokenStream, module: &str, mut roots: Roots) {
    let source = edits.source;
    let is_in_module =
        |token: &TokenTree| source.origin(range_of(token).start).file.module == module;

    // `extern crate NAME as ALIAS` becomes a `use`, and its alias is one more root.
    let mut extern_crates = Vec::new();
    each_token(tokens.clone(), &mut |_, rest| {
        if let [first, second, name, rest @ ..] = rest
            && is(first, "extern")
            && is(second, "crate")
            && is_in_module(first)
            && let Some(target) = roots.get(&name.to_string().replace("self", "crate")).cloned()
        {
            let alias = if is(&rest[0], "as") { &rest[1] } else { name };
            let end = range_of(alias).end;
            edits.replace(range_of(first).start..end, &format!("use crate::{target} as {alias}"));
            extern_crates.push(name.to_string());
            roots.insert(alias.to_string(), target);
        }
    });

    let mut list_after_use = 0..0;
    each_token(tokens.clone(), &mut |before, rest| {
        let follows_use = before.last().is_some_and(|last| is(last, "use"));
        if follows_use && matches!(rest[0], TokenTree::Group(_)) {
            list_after_use = range_of(&rest[0]);
        }
        let TokenTree::Ident(word) = &rest[0] else { return };
        let Some(target) = roots.get(&word.to_string()).filter(|_| is_in_module(&rest[0])) else {
            return;
        };
        let mut range = range_of(word);
        let is_imported = follows_use || list_after_use.contains(&range.start);
        let follows_separator = before.len() >= 2 && is_path_separator(&before[before.len() - 2..]);
        if follows_separator {
            // In `a::root` the word is in the middle of a path, and in `use ::root` it starts one.
            // The two differ in whether a name touches the `::`.
            range.start = range_of(&before[before.len() - 2]).start;
            let ends_name = |last: char| last.is_alphanumeric() || "_>".contains(last);
            if source.text[..range.start].ends_with(ends_name) {
                return;
            }
        }
        let is_macro_variable = word != "crate" && before.last().is_some_and(|last| is(last, "$"));
        // After `#[macro_use] extern crate smallvec`, `smallvec![…]` needs no import. That macro is
        // at the bundle's root, where `crate::smallvec!` finds it.
        let is_macro_call = matches!(rest, [_, bang, TokenTree::Group(_), ..] if is(bang, "!"))
            && extern_crates.contains(&word.to_string());
        let starts_path = is_path_separator(&rest[1..]) || is_imported || follows_separator;
        if !is_macro_variable && (starts_path || is_macro_call) {
            edits.replace(range, &format!("crate::{target}"));
        }
    });
}

/// Limits a library's `pub(crate)` items to its module. Otherwise a private method of the library
/// would be visible to the solver, and could take the place of a trait's method of the same name.
pub fn narrow_visibility(edits: &mut Edits, tokens: &TokenStream, module: &str) {
    each_token(tokens.clone(), &mut |_, rest| {
        if let [first, scope, ..] = rest
            && is(first, "pub")
            && scope.to_string() == "(crate)"
        {
            edits.replace(range_of(scope), &format!("(in crate::{module})"));
        }
    });
}

/// Replaces `crate` by `super` in a module right below a crate's root. They mean the same there,
/// and `super` is shorter than the `crate::MODULE` that `crate` would become. Nested modules are
/// left as they are.
pub fn crate_as_super(module: &Source) -> Source {
    let mut edits = module.edit();
    let mut inner_modules_end = 0;
    each_token(module.tokens(), &mut |before, rest| {
        if matches!(before, [.., keyword, _] if is(keyword, "mod")) {
            inner_modules_end = inner_modules_end.max(range_of(&rest[0]).end);
        } else if is(&rest[0], "crate")
            && !before.last().is_some_and(|last| is(last, "$") || is(last, "extern"))
            && range_of(&rest[0]).start >= inner_modules_end
        {
            edits.replace(range_of(&rest[0]), "super");
        }
    });
    edits.apply()
}
