//! The user's macro calls that stand in place of items, such as `modular_integer!(Mod7, 7);`.
//!
//! The items that such a call writes cannot be marked for the survey. So we read its arguments and
//! its macro's rules for the names that it may define, and take each mention of one for a reference
//! to the call. A call that writes impls stays as an impl does. In doubt, a call is kept.

use super::parts::{Defines, Kind, LINKER_ATTRIBUTES, Part, PartSet};
use super::survey::Survey;
use crate::bundle::source::{Source, each_token, is, is_path_separator, range_of, words};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};

/// The keywords that come before the name of an item.
const DEFINING: [&str; 10] =
    ["const", "enum", "fn", "macro_rules", "mod", "static", "struct", "trait", "type", "union"];
/// What can stand between such a keyword and the name.
const MODIFIERS: [&str; 5] = ["!", "fn", "mut", "ref", "unsafe"];
const PRIMITIVES: &str =
    "bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize";

/// A call that writes impls, which can take effect although nothing names them.
pub struct ImplCall {
    /// The types and traits that it is for.
    subjects: PartSet,
    /// Whether the program has a function from the rules of its macro.
    macro_runs: bool,
    /// All that it refers to, apart from macros.
    needs: PartSet,
}

impl ImplCall {
    /// An impl without running code can still decide which method a call means. That is a bare
    /// impl of a kept trait for a kept type, so it needs nothing that is not kept anyway.
    pub fn stays(&self, kept: &PartSet) -> bool {
        (self.subjects.is_empty() || !self.subjects.is_disjoint(kept))
            && (self.macro_runs || self.needs.is_subset(kept))
    }
}

/// What a call may write, as far as its tokens and its macro's rules show.
#[derive(Default)]
struct Expansion {
    names: BTreeSet<String>,
    /// The keywords of the items that take their names from the call's arguments.
    named_by_arguments: BTreeSet<String>,
    has_impl: bool,
    /// It has an import, or an item that the linker finds, whose use we cannot trace.
    is_untraceable: bool,
}

/// Adds the references to the user's calls to `survey`. Gives the calls that always stay, and
/// those that write impls.
pub fn link(
    source: &Source,
    parts: &[Part],
    survey: &mut Survey,
) -> (PartSet, BTreeMap<usize, ImplCall>) {
    let (mut roots, mut impl_calls) = (PartSet::new(), BTreeMap::new());
    let mut definers: BTreeMap<String, PartSet> = BTreeMap::new();
    let tokens_of =
        |index: usize| source.text[parts[index].range.clone()].parse().unwrap_or_default();
    for call in (0..parts.len()).filter(|&index| parts[index].kind == Kind::UserCall) {
        let macros = macros_of(call, parts, survey);
        let mut expansion = Expansion::default();
        expansion.read(tokens_of(call));
        for &rules in &macros {
            expansion.read(last_group(tokens_of(rules)));
        }
        if expansion.is_untraceable || macros.is_empty() && parts[call].names[0] != "thread_local" {
            roots.insert(call);
        }
        let in_arguments = &survey.references[call];
        if !expansion.named_by_arguments.is_empty() {
            let mut names = free_names(last_group(tokens_of(call)));
            names.retain(|name| in_arguments.iter().all(|&it| parts[it].names[0] != *name));
            expansion.names.extend(names);
        }

        let types = |set: &PartSet| {
            PartSet::from_iter(
                set.iter()
                    .copied()
                    .filter(|&it| matches!(parts[it].defines, Defines::Type | Defines::Trait)),
            )
        };
        let in_rules = macros.iter().flat_map(|&rules| &survey.references[rules]);
        let needs = &in_rules.chain(in_arguments).copied().collect::<PartSet>() - &macros;
        let subjects = Some(types(in_arguments)).filter(|types| !types.is_empty());
        // The impls for a type that the call itself defines only matter if that type is named.
        let is_for_own_type = subjects.is_none()
            && ["struct", "enum"].iter().any(|it| expansion.named_by_arguments.contains(*it));
        if expansion.has_impl && !is_for_own_type {
            let subjects = subjects.unwrap_or_else(|| types(&needs));
            let macro_runs = !macros.is_disjoint(&survey.running);
            impl_calls.insert(call, ImplCall { subjects, macro_runs, needs });
        }
        for name in expansion.names {
            definers.entry(name).or_default().insert(call);
        }
    }
    if !definers.is_empty() {
        roots.extend(add_mentions(source, parts, &definers, survey));
    }
    (roots, impl_calls)
}

/// Makes each part of the user's that mentions a name refer to the calls that may define it. Gives
/// the calls that an import makes available under other names, whose mentions we do not follow.
fn add_mentions(
    source: &Source,
    parts: &[Part],
    definers: &BTreeMap<String, PartSet>,
    survey: &mut Survey,
) -> PartSet {
    let mut renamed = PartSet::new();
    each_token(source.tokens(), &mut |before, rest| {
        let origin = source.origin(range_of(&rest[0]).start);
        let is_method = matches!(before, [.., last, dot] if is(dot, ".") && !is(last, "."));
        if origin.file.is_ours || is_method || matches!(rest[0], TokenTree::Group(_)) {
            return;
        }
        // A string can mention a name too, as in `format!("{LIMIT}")`.
        for word in words(&rest[0].to_string()) {
            let Some(calls) = definers.get(word) else { continue };
            let part = &parts[origin.part];
            if part.kind == Kind::Import && part.names[0] != word {
                renamed.extend(calls);
            } else {
                survey.references[origin.part].extend(calls - &PartSet::from([origin.part]));
            }
        }
    });
    renamed
}

/// The definitions of the macros that a call expands, directly or through others.
fn macros_of(call: usize, parts: &[Part], survey: &Survey) -> PartSet {
    let mut macros = PartSet::new();
    let mut waiting = vec![call];
    while let Some(user) = waiting.pop() {
        let used = survey.references[user].iter().copied();
        waiting.extend(used.filter(|&it| parts[it].defines == Defines::Macro && macros.insert(it)));
    }
    macros
}

/// The arguments of a call, or the rules of a macro's definition.
fn last_group(item: TokenStream) -> TokenStream {
    let contents = item.into_iter().filter_map(|token| match token {
        TokenTree::Group(group) => Some(group.stream()),
        _ => None,
    });
    contents.last().unwrap_or_default()
}

/// The words in a call's `arguments` that could become the name of an item.
fn free_names(arguments: TokenStream) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    each_token(arguments, &mut |before, rest| {
        let word = rest[0].to_string();
        let is_in_path = before.last().is_some_and(|last| is(last, "."))
            || is_path_separator(&before[before.len().saturating_sub(2)..])
            || is_path_separator(&rest[1..]);
        let is_name = syn::parse_str::<syn::Ident>(&word).is_ok();
        if is_name && !is_in_path && words(PRIMITIVES).all(|primitive| primitive != word) {
            names.insert(word);
        }
    });
    names
}

impl Expansion {
    /// Notes the items in `tokens`. Their bodies are skipped, since what is defined in there
    /// cannot be named without naming the item.
    fn read(&mut self, tokens: TokenStream) {
        let mut tokens = tokens.into_iter();
        while let Some(token) = tokens.next() {
            if let TokenTree::Group(group) = &token {
                let is_for_linker = |word| LINKER_ATTRIBUTES.contains(&word);
                self.is_untraceable |= group.delimiter() == Delimiter::Bracket
                    && words(&group.to_string()).any(is_for_linker);
                self.read(group.stream());
            } else if is(&token, "'") {
                // In the lifetime `'static`, the word is no keyword.
                tokens.next();
            } else if is(&token, "use") || is(&token, "extern") {
                self.is_untraceable = true;
            } else if is(&token, "impl") {
                self.has_impl = true;
                tokens.find(ends_item);
            } else if DEFINING.iter().any(|keyword| is(&token, keyword)) {
                match tokens.find(|next| MODIFIERS.iter().all(|word| !is(next, word))) {
                    Some(TokenTree::Ident(name)) => self.names.insert(name.to_string()),
                    _ => self.named_by_arguments.insert(token.to_string()),
                };
                // A module's impls take effect outside it too.
                if let Some(TokenTree::Group(body)) = tokens.find(ends_item) {
                    self.has_impl |=
                        is(&token, "mod") && words(&body.to_string()).any(|it| it == "impl");
                }
            }
        }
    }
}

fn ends_item(token: &TokenTree) -> bool {
    is(token, ";")
        || matches!(token, TokenTree::Group(body) if body.delimiter() == Delimiter::Brace)
}
