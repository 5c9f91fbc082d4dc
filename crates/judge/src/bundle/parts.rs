//! A bundle as the parts that can be cut from it.

use super::cfg::attributes_of;
use super::source::{Source, each_token, is, range_of, words};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenTree};
use quote::ToTokens;
use std::ops::Range;
use syn::punctuated::Punctuated;
use syn::{ImplItem, Item, Token, TraitItem, UseTree};

/// With one of these, an item has an effect although nothing names it.
const LINKED: [&str; 6] =
    ["export_name", "global_allocator", "link_section", "no_mangle", "unsafe", "used"];

/// When a part stays. Each also stays if a part inside it does.
#[derive(Clone, PartialEq)]
pub enum Kind {
    /// Always.
    Root,
    /// For no reason of its own: a module, a list, a block of methods.
    Holder,
    /// If a part that stays refers to it.
    Named,
    /// If what it imports stays, and rustc does not find it unused.
    Import,
    /// The user's trait impl: if its trait or its type stays.
    UserImpl,
    /// Our trait impl or derive: if its code can run, or rustc misses it.
    OurImpl,
    /// A call of our macro, which writes impls: likewise.
    OurCall,
    /// If the part around it stays.
    Attached,
    /// An item in our impl of this trait: if the impl stays and the trait keeps the item.
    Member { of: String },
}

pub struct Part {
    pub kind: Kind,
    pub range: Range<usize>,
    pub parent: usize,
    /// What rustc would call it. For an impl, its trait, its type and its methods.
    pub names: Vec<String>,
}

/// The parts, each after its parent and the whole file first. It marks each byte with its part.
pub fn outline(source: &mut Source) -> Result<Vec<Part>> {
    let mut outline = Outline { source, parts: Vec::new(), trait_in_macro: String::new() };
    outline.add(0, Kind::Root, 0..outline.source.text.len(), Vec::new());
    for item in &outline.source.parse()?.items {
        outline.item(0, item);
    }
    Ok(outline.parts)
}

struct Outline<'a> {
    source: &'a mut Source,
    parts: Vec<Part>,
    /// What the latest of our macros implements.
    trait_in_macro: String,
}

impl Outline<'_> {
    fn add(&mut self, parent: usize, kind: Kind, range: Range<usize>, names: Vec<String>) -> usize {
        let part = self.parts.len();
        self.source.origins[range.clone()].iter_mut().for_each(|origin| origin.part = part);
        self.parts.push(Part { kind, range, parent, names });
        part
    }

    fn named(&mut self, parent: usize, node: &impl ToTokens, name: &syn::Ident) -> usize {
        let attributes = attributes_of(node);
        let is_linked =
            attributes.iter().any(|it| LINKED.iter().any(|name| it.path().is_ident(name)));
        let is_root = is_linked || name == "_" || parent == 0 && name == "main";
        let kind = if is_root { Kind::Root } else { Kind::Named };
        let part = self.add(parent, kind, range_of(node), vec![name.to_string()]);
        for derive in attributes.iter().filter(|attribute| attribute.path().is_ident("derive")) {
            let traits =
                derive.parse_args_with(Punctuated::<syn::Ident, Token![,]>::parse_terminated);
            let traits = traits.unwrap_or_default();
            if self.is_ours(derive) && !traits.is_empty() {
                // `Copy` has no code to run, yet it decides what closures capture.
                let is_copy = traits.iter().any(|derived| derived == "Copy");
                let kind = if is_copy { Kind::Attached } else { Kind::Holder };
                let list = self.add(part, kind, range_of(derive), Vec::new());
                for derived in &traits {
                    let stays = is_copy && (derived == "Copy" || derived == "Clone");
                    let kind = if stays { Kind::Attached } else { Kind::OurImpl };
                    self.add(
                        list,
                        kind,
                        range_of(derived),
                        vec![derived.to_string(), name.to_string()],
                    );
                }
            }
        }
        part
    }

    fn is_ours(&self, node: &impl ToTokens) -> bool {
        self.source.origin(range_of(node).start).file.is_ours
    }

    fn item(&mut self, parent: usize, item: &Item) {
        let range = range_of(item);
        let is_ours = self.is_ours(item);
        match item {
            Item::Const(syn::ItemConst { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. })
            | Item::Static(syn::ItemStatic { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => drop(self.named(parent, item, ident)),
            Item::Mod(module) => {
                let part = self.add(parent, Kind::Holder, range, vec![module.ident.to_string()]);
                module
                    .content
                    .iter()
                    .flat_map(|(_, items)| items)
                    .for_each(|item| self.item(part, item));
            }
            Item::Use(import) => self.import(parent, range, &import.tree),
            Item::Trait(declared) => {
                let part = self.named(parent, item, &declared.ident);
                for member in declared.items.iter().filter(|_| is_ours) {
                    if let TraitItem::Fn(method) = member {
                        self.named(part, member, &method.sig.ident);
                    }
                }
            }
            Item::Impl(block) => self.block(parent, block),
            Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) => {
                let part = self.named(parent, item, name);
                if is_ours {
                    self.members_in_macro(part, mac);
                }
            }
            Item::Macro(call) if is_ours => {
                let arguments = call.mac.tokens.to_string();
                let names = words(&arguments).filter(|word| word.len() > 1);
                let names = [self.trait_in_macro.as_str()].into_iter().chain(names);
                self.add(parent, Kind::OurCall, range, names.map(Into::into).collect());
            }
            _ => drop(self.add(parent, Kind::Root, range, Vec::new())),
        }
    }

    fn import(&mut self, parent: usize, range: Range<usize>, tree: &UseTree) {
        let name = match tree {
            UseTree::Path(path) => return self.import(parent, range, &path.tree),
            UseTree::Group(group) => {
                let part = self.add(parent, Kind::Holder, range, Vec::new());
                return group.items.iter().for_each(|tree| self.import(part, range_of(tree), tree));
            }
            UseTree::Name(name) => name.ident.to_string(),
            UseTree::Rename(renamed) => renamed.rename.to_string(),
            UseTree::Glob(_) => "*".to_owned(),
        };
        self.add(parent, Kind::Import, range, vec![name]);
    }

    fn block(&mut self, parent: usize, block: &syn::ItemImpl) {
        let Some((path, _)) = &block.trait_ else {
            let part = self.add(parent, Kind::Holder, range_of(block), Vec::new());
            for member in &block.items {
                match member {
                    ImplItem::Const(constant) => self.named(part, member, &constant.ident),
                    ImplItem::Fn(method) => self.named(part, member, &method.sig.ident),
                    _ => self.add(part, Kind::Root, range_of(member), Vec::new()),
                };
            }
            return;
        };
        let of = path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
        let subject = block.self_ty.to_token_stream().to_string();
        let subject = words(&subject).find(|word| word.len() > 1 && *word != "mut");
        let mut names: Vec<String> =
            [of.as_str()].into_iter().chain(subject).map(Into::into).collect();
        let methods = block.items.iter().filter_map(|member| match member {
            ImplItem::Fn(method) => Some((range_of(member), method.sig.ident.to_string())),
            _ => None,
        });
        names.extend(methods.clone().map(|(_, name)| name));
        let is_ours = self.is_ours(block);
        let kind = if is_ours && of != "Drop" { Kind::OurImpl } else { Kind::UserImpl };
        let part = self.add(parent, kind, range_of(block), names);
        for (range, name) in methods.filter(|_| is_ours) {
            self.add(part, Kind::Member { of: of.clone() }, range, vec![name]);
        }
    }

    /// The methods of the trait impls that a macro writes, which must go when their trait's do.
    fn members_in_macro(&mut self, parent: usize, rules: &syn::Macro) {
        let is_body = |token: &TokenTree| matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        each_token(rules.tokens.clone(), &mut |before, rest| match rest {
            [name, next, ..] if is(next, "for") && before.iter().any(|token| is(token, "impl")) => {
                self.trait_in_macro = name.to_string();
            }
            [first, TokenTree::Ident(name), ..] if is(first, "fn") => {
                let leading =
                    before.iter().rev().take_while(|token| !is_body(token) && !is(token, ";"));
                let start = range_of(leading.last().unwrap_or(first)).start;
                if let Some(body) = rest.iter().find(|token| is_body(token)) {
                    let kind = Kind::Member { of: self.trait_in_macro.clone() };
                    self.add(parent, kind, start..range_of(body).end, vec![name.to_string()]);
                }
            }
            _ => {}
        });
    }
}
