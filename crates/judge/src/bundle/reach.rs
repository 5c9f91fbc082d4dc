//! What `main` can reach. Paths are resolved through modules and imports. Types are not known, so a
//! method counts as reached when its type is, and a crate that can see the type calls that name.

use super::mentions::{Import, Mentions, Path};
use super::scopes::{Scopes, child, name_of};
use quote::{ToTokens, quote};
use std::collections::BTreeSet;
use syn::{ImplItem, Item, ItemImpl};

pub struct Reach<'a> {
    scopes: Scopes<'a>,
    /// Items, imports and modules, by full path.
    named: BTreeSet<Path>,
    /// Each crate, and a method that it calls.
    methods: BTreeSet<(String, String)>,
    /// Each crate, and one whose items it names.
    sees: BTreeSet<(String, String)>,
    /// The first segment of every path, since `macro_rules!` is found by name alone.
    words: BTreeSet<String>,
    /// `Type::name`, with no type where it cannot be told.
    associated: BTreeSet<(Option<String>, String)>,
    /// Each module that uses a name from outside the bundle, and that name.
    pub outside: BTreeSet<(Path, String)>,
}

impl<'a> Reach<'a> {
    pub fn from_main(items: &'a [Item]) -> Self {
        let (scopes, named) =
            (Scopes::new(items), BTreeSet::from([vec![], vec!["main".to_owned()]]));
        let (methods, sees, words, associated, outside) = Default::default();
        let mut reach = Self { scopes, named, methods, sees, words, associated, outside };
        let mut scanned = BTreeSet::new();
        loop {
            let before = (scanned.len(), reach.named.len());
            for module in reach.scopes.0.keys().cloned().collect::<Vec<_>>() {
                reach.scan_module(&module, &mut scanned);
            }
            if (scanned.len(), reach.named.len()) == before {
                return reach;
            }
        }
    }

    pub fn defines(&self, path: &[String]) -> bool {
        !self.scopes.resolve(&[], path).ends.is_empty()
    }

    /// Whether an item other than a `use` is reached. For a module, whether anything may be.
    pub fn has_item(&self, module: &[String], item: &Item) -> bool {
        match (item, name_of(item)) {
            (Item::Mod(inner), _) => {
                let path = child(module, &inner.ident.to_string());
                let mut items = inner.content.iter().flat_map(|(_, items)| items);
                self.named.contains(&path) || items.any(|item| self.has_item(&path, item))
            }
            (Item::Impl(block), _) => {
                self.has_header(module, block)
                    && (block.trait_.is_some()
                        || block.items.iter().any(|member| self.has_member(module, block, member)))
            }
            (Item::Macro(_), Some(name)) => {
                self.words.contains(&name) || self.named.contains(&child(module, &name))
            }
            (Item::Use(_), _) => false,
            (_, Some(name)) => self.named.contains(&child(module, &name)),
            // What a macro call declares cannot be seen, so it stays with its module.
            (_, None) => self.named.contains(module),
        }
    }

    /// Whether a member of a reached `impl` is reached.
    pub fn has_member(&self, module: &[String], block: &ItemImpl, member: &ImplItem) -> bool {
        let (name, is_method) = match member {
            ImplItem::Fn(function) if block.trait_.is_none() => {
                (&function.sig.ident, function.sig.receiver().is_some())
            }
            ImplItem::Const(constant) if block.trait_.is_none() => (&constant.ident, false),
            _ => return true,
        };
        let name = name.to_string();
        is_method && self.is_called(&name, module)
            || [None, type_of(block)]
                .into_iter()
                .any(|owner| self.associated.contains(&(owner, name.clone())))
    }

    pub fn has_import(&self, module: &[String], import: &Import) -> bool {
        let resolved = self.scopes.resolve(module, &import.path);
        let is_std = import.path.first().is_some_and(|root| root == "std" || root == "core");
        match &import.name {
            Some(name) if name != "_" && self.named.contains(&child(module, name)) => true,
            // A trait is used without being named, and those of `std` cannot be told from types.
            Some(name) if is_std => !name.starts_with(char::is_lowercase),
            Some(_) => resolved.ends.iter().any(|end| self.is_trait(end)),
            None => is_std || resolved.ends.iter().any(|end| self.named.contains(end)),
        }
    }

    /// Whether a method of this name is called from where the types of `module` can be had.
    fn is_called(&self, method: &str, module: &[String]) -> bool {
        let (mut viewers, mut searched) = (vec![crate_of(module)], 0);
        while let Some(seen) = viewers.get(searched).cloned() {
            for (viewer, _) in self.sees.iter().filter(|(_, target)| *target == seen) {
                viewers.extend((!viewers.contains(viewer)).then(|| viewer.clone()));
            }
            searched += 1;
        }
        viewers.into_iter().any(|viewer| self.methods.contains(&(viewer, method.to_owned())))
    }

    fn is_trait(&self, path: &[String]) -> bool {
        self.scopes.items_at(path).any(|item| matches!(item, Item::Trait(_)))
    }

    /// An `impl` matters only if every one of the bundle's types and traits in its header does.
    fn has_header(&self, module: &[String], block: &ItemImpl) -> bool {
        let (owner, implemented) = (&block.self_ty, block.trait_.as_ref().map(|(path, _)| path));
        let paths = Mentions::of(&quote!(#implemented #owner)).paths;
        let mut ends = paths.iter().flat_map(|path| self.scopes.resolve(module, path).ends);
        let is_alias =
            |end: &Path| self.scopes.items_at(end).any(|item| matches!(item, Item::Type(_)));
        // Parsing a grid from text is much code, and a solver that reads through `Input` needs none.
        let is_idle_parser = crate_of(module) == "grid_core"
            && implemented.is_some_and(|path| path.is_ident("FromStr"))
            && !self.is_called("parse", module)
            && !self.associated.iter().any(|(_, name)| name == "from_str" || name == "parse");
        !is_idle_parser && ends.all(|end| self.named.contains(&end) || is_alias(&end))
    }

    fn scan_module(&mut self, module: &Path, scanned: &mut BTreeSet<(Path, usize, usize)>) {
        let scope = &self.scopes.0[module];
        let (items, imports) = (scope.items, scope.imports.clone());
        for (index, item) in items.iter().enumerate() {
            if matches!(item, Item::Mod(_)) || !self.has_item(module, item) {
                continue;
            }
            let mut is_new = |part| scanned.insert((module.clone(), index, part));
            let Item::Impl(block) = item else {
                if is_new(0) {
                    self.scan(module, item, None);
                }
                continue;
            };
            if is_new(0) {
                self.scan(module, &ItemImpl { items: Vec::new(), ..block.clone() }, None);
            }
            for (member, part) in block.items.iter().zip(1..) {
                if self.has_member(module, block, member) && is_new(part) {
                    self.scan(module, member, type_of(block));
                }
            }
        }
        if self.named.contains(module) {
            self.bring_traits_into_scope(module, items, &imports);
        }
    }

    /// Traits give methods without being named: those declared here, imported, or behind a glob.
    fn bring_traits_into_scope(&mut self, module: &[String], items: &[Item], imports: &[Import]) {
        let declared =
            items.iter().filter(|item| matches!(item, Item::Trait(_))).filter_map(name_of);
        self.named.extend(declared.map(|name| child(module, &name)));
        for import in imports {
            let resolved =
                self.scopes.resolve(module, &[import.path.clone(), vec!["self".into()]].concat());
            if import.name.is_none() || resolved.ends.iter().any(|end| self.is_trait(end)) {
                self.named.extend(resolved.through);
            }
        }
    }

    fn scan(&mut self, module: &[String], code: &impl ToTokens, self_type: Option<String>) {
        let Mentions { paths, methods, associated } = Mentions::of(code);
        self.named.extend((0..=module.len()).map(|length| module[..length].to_vec()));
        self.methods.extend(methods.into_iter().map(|name| (crate_of(module), name)));
        self.associated.extend(associated.into_iter().map(|name| (None, name)));
        // A glob inside a function may be the source of any name there.
        let globs: Vec<&[String]> =
            paths.iter().filter_map(|path| path.strip_suffix(&["*".to_owned()])).collect();
        let through_globs =
            globs.iter().flat_map(|glob| paths.iter().map(move |path| [glob, &path[..]].concat()));
        for path in through_globs.chain(paths.iter().cloned()) {
            let resolved = self.scopes.resolve(module, &path);
            if let [.., qualifier, name] = &path[..] {
                let is_plain_type = |end: &&Path| {
                    self.scopes
                        .items_at(end)
                        .any(|item| matches!(item, Item::Struct(_) | Item::Enum(_)))
                };
                let owner =
                    resolved.ends.iter().find(is_plain_type).and_then(|end| end.last().cloned());
                let is_std = resolved.outside.iter().any(|(_, root)| root == "std")
                    || PRELUDE.contains(&qualifier.as_str());
                if !is_std || owner.is_some() {
                    self.associated.insert((
                        if qualifier == "Self" { self_type.clone() } else { owner },
                        name.clone(),
                    ));
                }
            }
            let crates = resolved.ends.iter().filter_map(|end| end.first().cloned());
            self.sees.extend(crates.map(|seen| (crate_of(module), seen)));
            self.named.extend(resolved.through);
            self.outside.extend(resolved.outside);
            self.words.extend(path.into_iter().next());
        }
    }
}

/// Types whose `new` or `from` says nothing about the bundle's own.
const PRELUDE: [&str; 3] = ["Box", "String", "Vec"];

fn crate_of(path: &[String]) -> String {
    path.first().cloned().unwrap_or_default()
}

fn type_of(block: &ItemImpl) -> Option<String> {
    let syn::Type::Path(owner) = &*block.self_ty else { return None };
    Some(owner.path.segments.last()?.ident.to_string())
}
