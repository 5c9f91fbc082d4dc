//! Dissolving the private modules of our libraries, whose headings and imports are a tenth of them.

use super::source::{Edits, Source, each_token, is, is_separator, range_of};
use anyhow::Result;
use proc_macro2::TokenTree;
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};
use syn::{Item, ItemMod, UseTree, Visibility};

type ModulePath = Vec<String>;

/// `source` with the library `name` flattened. That does not compile if two names clash.
pub fn flatten(source: &Source, name: &str) -> Result<Source> {
    let mut flat =
        Flattening { edits: source.edit(), modules: BTreeMap::new(), imports: Vec::new() };
    for item in &source.parse()?.items {
        if let Item::Mod(library) = item
            && library.ident == name
        {
            flat.module(library, vec!["crate".into(), name.into()]);
        }
    }
    flat.write_imports();
    // `number::parse(…)` in the code becomes `parse(…)`.
    each_token(source.tokens(), &mut |before, rest| {
        if let [step, _, colon, TokenTree::Ident(_), ..] = rest
            && is_separator(&rest[1..])
            && !before.last().is_some_and(|last| is(last, ":"))
            && source.origin(range_of(step).start).file.home == name
            && flat.modules.iter().any(|(path, at)| at.is_none() && is(step, &path[path.len() - 1]))
        {
            flat.edits.cut(range_of(step).start..range_of(colon).end);
        }
    });
    Ok(flat.edits.apply())
}

struct Flattening<'a> {
    edits: Edits<'a>,
    /// Each module, and for one that stays the place where its imports go.
    modules: BTreeMap<ModulePath, Option<usize>>,
    imports: Vec<Import>,
}

struct Import {
    into: ModulePath,
    from: ModulePath,
    /// Perhaps with `as`.
    name: String,
}

impl Flattening<'_> {
    fn module(&mut self, module: &ItemMod, path: ModulePath) {
        let Some((braces, items)) = &module.content else { return };
        let body = braces.span.open().byte_range().end;
        let stays = path.len() == 2 || matches!(module.vis, Visibility::Public(_));
        self.modules.insert(path.clone(), stays.then_some(body));
        if !stays {
            self.edits.cut(range_of(module).start..body);
            self.edits.cut(braces.span.close().byte_range());
        }
        for item in items {
            match item {
                Item::Mod(inner) => {
                    self.module(inner, [&path[..], &[inner.ident.to_string()]].concat())
                }
                Item::Use(import) if import.attrs.is_empty() => {
                    self.edits.cut(range_of(import));
                    self.import(&import.tree, &path, Vec::new());
                }
                _ => self.narrow_visibilities(item, &path),
            }
        }
    }

    fn import(&mut self, tree: &UseTree, into: &ModulePath, mut from: ModulePath) {
        match tree {
            UseTree::Path(step) => {
                from.push(step.ident.to_string());
                self.import(&step.tree, into, from);
            }
            UseTree::Group(group) => {
                group.items.iter().for_each(|tree| self.import(tree, into, from.clone()))
            }
            UseTree::Name(name) if name.ident == "self" => {
                let name = from.pop().unwrap_or_default();
                self.imports.push(Import { into: into.clone(), from, name });
            }
            name => self.imports.push(Import {
                into: into.clone(),
                from,
                name: name.to_token_stream().to_string(),
            }),
        }
    }

    /// What was visible to dissolved modules is now simply private.
    fn narrow_visibilities(&mut self, item: &Item, path: &ModulePath) {
        let is_at_root = self.flat(path).len() == 2;
        let is_dissolved = self.modules[path].is_none();
        each_token(item.to_token_stream(), &mut |_, rest| {
            if let [first, TokenTree::Group(within), ..] = rest
                && is(first, "pub")
                && let Some(word) = within.stream().into_iter().next()
            {
                let range = range_of(first).start..range_of(within).end;
                if is(&word, "in") && is_at_root || is(&word, "super") && is_dissolved {
                    self.edits.cut(range);
                } else if is(&word, "in") {
                    self.edits.replace(range, "pub(super)");
                }
            }
        });
    }

    /// `path` without the dissolved modules.
    fn flat(&self, path: &[String]) -> ModulePath {
        let stays = |at: &usize| self.modules.get(&path[..=*at]) != Some(&None);
        (0..path.len()).filter(stays).map(|at| path[at].clone()).collect()
    }

    fn write_imports(&mut self) {
        let mut lists: BTreeMap<(ModulePath, ModulePath), BTreeSet<&str>> = BTreeMap::new();
        for Import { into, from, name } in &self.imports {
            let ups = from.iter().take_while(|step| *step == "super").count();
            let is_outside = from.first().is_none_or(|root| root == "std" || root == "crate");
            let base = if is_outside { &[] } else { &into[..into.len() - ups] };
            let from = [base, &from[ups..]].concat();
            let is_dissolved =
                self.modules.get(&[&from[..], std::slice::from_ref(name)].concat()) == Some(&None);
            let from = self.flat(&from);
            let into = self.flat(into);
            if from != into && !is_dissolved {
                lists.entry((into, from)).or_default().insert(name);
            }
        }
        for ((into, from), names) in lists {
            let Some(&Some(at)) = self.modules.get(&into) else { continue };
            let list = Vec::from_iter(names).join(", ");
            let list = if list.contains(',') { format!("{{{list}}}") } else { list };
            self.edits.insert(at, &format!("\nuse {}::{list};", from.join("::")));
        }
    }
}
