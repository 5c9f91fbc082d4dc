//! A rough first cut of our libraries, by names alone.
//!
//! Most of the survey's time would go into checking library code that the solver never comes near.
//! An item whose name is nowhere in the solver, nor in anything that the solver names, cannot be
//! used. Cutting those first leaves rustc much less to check.

use super::parts::{Defines, Kind, Part, PartSet};
use crate::bundle::source::{Source, each_token, words};
use proc_macro2::TokenTree;
use std::collections::{HashMap, HashSet};

type Names<'a> = HashSet<&'a str>;

/// How far the solver's names have been followed into our libraries.
struct Reach<'a> {
    parts: &'a [Part],
    /// For each part, the words in its code outside the parts inside it.
    words: Vec<Names<'a>>,
    /// What each name of an item is defined as.
    items: HashMap<&'a str, Defines>,
    reached: PartSet,
    /// The words of the parts that have been reached.
    named: Names<'a>,
}

/// The user's parts, and those of ours that they may reach by name.
pub fn reachable(source: &Source, parts: &[Part]) -> PartSet {
    let items = parts.iter().filter(|part| part.kind == Kind::Named);
    let mut reach = Reach {
        parts,
        words: own_words(source, parts),
        items: items.map(|item| (item.names[0].as_str(), item.defines)).collect(),
        reached: PartSet::from([0]),
        // `write!` calls this method without naming it.
        named: Names::from(["write_fmt"]),
    };
    loop {
        let count = reach.reached.len();
        for (index, part) in parts.iter().enumerate() {
            let is_ours = source.origin(part.range.start).file.is_ours;
            let is_next = !reach.reached.contains(&index) && reach.reached.contains(&part.parent);
            if is_next && (!is_ours || reach.reaches(index)) {
                reach.reached.insert(index);
                // The modules in a path must not count, since functions often have the same names.
                let has_paths = is_ours && matches!(part.kind, Kind::Container | Kind::Import);
                let counts = |word: &&&str| !has_paths || word.starts_with(char::is_uppercase);
                reach.named.extend(reach.words[index].iter().filter(counts));
            }
        }
        if reach.reached.len() == count {
            return reach.reached;
        }
    }
}

impl Reach<'_> {
    /// Whether the code that has been reached may use a part of ours, whose parent it has reached.
    fn reaches(&self, index: usize) -> bool {
        let Self { parts, words, items, reached, named } = self;
        let (part, parent) = (&parts[index], &parts[parts[index].parent]);
        let is_named = |part: &Part| named.contains(part.names[0].as_str());
        let is_unnamed = |word: &str, sort| items.get(word) == Some(&sort) && !named.contains(word);
        let has_its_types =
            |index: usize| !words[index].iter().any(|it| is_unnamed(it, Defines::Type));
        match part.kind {
            // A trait is used through its methods without being named, and is not divided here.
            Kind::Named if parent.defines == Defines::Trait => true,
            Kind::Named if part.defines == Defines::Trait => {
                is_named(part)
                    || parts[index + 1..].iter().take_while(|it| it.parent == index).any(is_named)
            }
            // A private item can only be named inside its module.
            Kind::Named if parent.defines == Defines::Module && !words[index].contains("pub") => {
                let inside = reached.range(part.parent + 1..);
                let mut inside = inside.take_while(|&&it| parts[it].range.start < parent.range.end);
                is_named(part) && inside.any(|&it| words[it].contains(part.names[0].as_str()))
            }
            Kind::Named => is_named(part),
            Kind::Import => is_named(part) || !items.contains_key(part.names[0].as_str()),
            Kind::OurImpl | Kind::UserImpl => {
                let is_missing =
                    |it: &String| is_unnamed(it, Defines::Type) || is_unnamed(it, Defines::Trait);
                !part.names.iter().any(is_missing)
            }
            Kind::Container => has_its_types(index),
            Kind::OurCall => {
                let rules = parts[..index].iter().rposition(|it| it.defines == Defines::Macro);
                has_its_types(index) && rules.is_none_or(has_its_types)
            }
            _ => true,
        }
    }
}

fn own_words<'a>(source: &'a Source, parts: &[Part]) -> Vec<Names<'a>> {
    let mut own = vec![Names::new(); parts.len()];
    each_token(source.tokens(), &mut |_, rest| {
        if let TokenTree::Ident(_) | TokenTree::Literal(_) = rest[0] {
            let range = rest[0].span().byte_range();
            // A string can only name something in braces, as in `format!("{LIMIT}")`.
            let text = &source.text[range.clone()];
            if !text.ends_with('"') || text.contains('{') {
                own[source.origin(range.start).part].extend(words(text));
            }
        }
    });
    own
}
