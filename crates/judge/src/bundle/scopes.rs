//! What each module of the bundle declares, and where a path leads.

use super::mentions::{Import, Path, imports};
use std::collections::BTreeMap;
use syn::Item;

/// Glob imports may form circles, and no real chain of re-exports is this long.
const DEEPEST: usize = 12;

pub struct Scopes<'a>(pub BTreeMap<Path, Scope<'a>>);

#[derive(Default)]
pub struct Scope<'a> {
    pub items: &'a [Item],
    pub imports: Vec<Import>,
}

/// What a path passes through on its way. Names are full paths, from the bundle's root.
#[derive(Default)]
pub struct Resolved {
    /// Imports and modules.
    pub through: Vec<Path>,
    /// The items and modules at which it ends.
    pub ends: Vec<Path>,
    /// Each module in which a path starts with a name from outside the bundle, and that name.
    pub outside: Vec<(Path, String)>,
}

impl<'a> Scopes<'a> {
    pub fn new(items: &'a [Item]) -> Self {
        let mut scopes = Self(BTreeMap::new());
        scopes.add(Vec::new(), items);
        scopes
    }

    fn add(&mut self, module: Path, items: &'a [Item]) {
        let mut scope = Scope { items, imports: Vec::new() };
        for item in items {
            match item {
                Item::Use(item) => scope.imports.extend(imports(&item.tree)),
                Item::Mod(syn::ItemMod { ident, content: Some((_, items)), .. }) => {
                    self.add(child(&module, &ident.to_string()), items);
                }
                _ => {}
            }
        }
        self.0.insert(module, scope);
    }

    /// The items that a full path names. A function and a type may share one.
    pub fn items_at(&self, path: &[String]) -> impl Iterator<Item = &'a Item> {
        let found =
            path.split_last().and_then(|(name, module)| Some((name, self.0.get(module)?.items)));
        found.into_iter().flat_map(|(name, items)| {
            items.iter().filter(move |item| name_of(item).as_ref() == Some(name))
        })
    }

    /// Where `path`, written in `module`, leads.
    pub fn resolve(&self, module: &[String], path: &[String]) -> Resolved {
        let mut resolved = Resolved::default();
        self.follow(module, path, true, DEEPEST, &mut resolved);
        resolved
    }

    fn follow(
        &self,
        module: &[String],
        path: &[String],
        is_start: bool,
        depth: usize,
        into: &mut Resolved,
    ) {
        let Some((name, rest)) = path.split_first() else { return into.ends.push(module.to_vec()) };
        let Some(depth) = depth.checked_sub(usize::from(is_start)) else { return };
        match name.as_str() {
            "crate" => return self.follow(&[], rest, false, depth, into),
            "self" if is_start && rest.is_empty() => return,
            "self" => return self.follow(module, rest, false, depth, into),
            "super" => {
                return self.follow(
                    &module[..module.len().saturating_sub(1)],
                    rest,
                    false,
                    depth,
                    into,
                );
            }
            _ => {}
        }
        let (full, scope) = (child(module, name), &self.0[module]);
        if into.through.contains(&full) && !self.0.contains_key(&full) {
            return;
        }
        into.through.push(full.clone());
        let mut is_found =
            self.0.contains_key(&full) && !(is_start && rest.is_empty() && depth + 1 == DEEPEST);
        if is_found {
            self.follow(&full, rest, false, depth, into);
        }
        if self.items_at(&full).next().is_some() {
            is_found = true;
            into.ends.push(full);
        }
        for import in scope
            .imports
            .iter()
            .filter(|import| import.name.as_ref() == Some(name) && import.path != [name.clone()])
        {
            is_found = true;
            self.follow(module, &[&import.path, rest].concat(), true, depth, into);
        }
        if !is_found {
            for glob in scope
                .imports
                .iter()
                .filter(|import| import.name.is_none() && import.path.first() != Some(name))
            {
                self.follow(module, &[&glob.path, path].concat(), true, depth, into);
            }
            if is_start && !rest.is_empty() {
                into.outside.push((module.to_vec(), name.clone()));
            }
        }
    }
}

pub fn child(module: &[String], name: &str) -> Path {
    [module, &[name.to_owned()]].concat()
}

/// The name of any item but a module.
pub fn name_of(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Union(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}
