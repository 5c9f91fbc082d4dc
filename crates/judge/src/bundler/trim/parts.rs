//! Dividing a source into the parts that can be cut from it. "Ours" means our libraries and
//! stand-ins, as opposed to the user's code.

use crate::syntax::source::{Source, each_token, is, range_of, words};
use proc_macro2::{Delimiter, TokenTree};
use quote::ToTokens;
use std::collections::BTreeSet;
use std::ops::Range;
use syn::punctuated::Punctuated;
use syn::{Attribute, Ident, ImplItem, Item, Token, TraitItem, UseTree};

/// An item with one of these attributes has an effect although nothing names it.
const LINKER_ATTRIBUTES: [&str; 6] =
    ["export_name", "global_allocator", "link_section", "no_mangle", "unsafe", "used"];

/// A set of parts, as indices into the list that [`outline`] returns.
pub type PartSet = BTreeSet<usize>;

/// The rule by which a part stays. Any part also stays if a part inside it does.
#[derive(Clone, PartialEq)]
pub enum Kind {
    /// It always stays. The user's macro calls are of this kind, since we cannot see what they
    /// expand to.
    Root,
    /// A module, a list of imports or derives, or an inherent `impl`. It stays only if a part
    /// inside it does.
    Container,
    /// An item with a name. It stays if a part that stays refers to it.
    Named,
    /// It stays if what it imports does, unless rustc finds it unused.
    Import,
    /// A trait impl of the user's. It stays if its trait and its type do.
    UserImpl,
    /// A macro call in an inherent `impl`. It stays if the type does.
    CallInBlock,
    /// A trait impl or a derive of ours. It stays if its code can run, or if the rest does not
    /// compile without it.
    OurImpl,
    /// A call of one of our macros. They all expand to trait impls, so it follows the rule for
    /// those.
    OurCall,
    /// A method in a trait impl of ours. It stays if the impl does and the trait keeps the method.
    OurMethod { trait_name: String },
    /// It stays if the part around it does.
    Attached,
}

pub struct Part {
    pub kind: Kind,
    pub range: Range<usize>,
    pub parent: usize,
    /// The names that a compiler error about it would quote. An impl has those of its trait, its
    /// type and its methods. A macro call has those of the trait that it implements and of its
    /// arguments.
    pub names: Vec<String>,
    pub defines: Defines,
}

/// What a part defines, as far as the rules for keeping parts need to know.
#[derive(Clone, Copy, PartialEq)]
pub enum Defines {
    /// A struct or an enum.
    Type,
    Trait,
    Other,
}

/// The parts of `source`, whose syntax tree is `file`. The whole file comes first, and each part
/// after its parent. Each byte of `source` is labelled with its part.
pub fn outline(source: &mut Source, file: &syn::File) -> Vec<Part> {
    let mut outline = Outline { source, parts: Vec::new(), trait_in_macro: String::new() };
    outline.add(0, Kind::Root, 0..outline.source.text.len(), Vec::new());
    for item in &file.items {
        outline.item(0, item);
    }
    outline.parts
}

/// `source` with only the parts in `kept`.
pub fn cut_to(source: &Source, parts: &[Part], kept: &PartSet) -> Source {
    let text = &source.text;
    let mut edits = source.edit();
    for (index, part) in parts.iter().enumerate() {
        if kept.contains(&index) || !kept.contains(&part.parent) {
            continue;
        }
        // The comment lines above a part are cut with it. A line that only looks like one may be the
        // end of a block comment, or of a string in the part before.
        let before = parts[part.parent + 1..index].iter().rfind(|it| it.parent == part.parent);
        let gap_start = before.map_or(0, |before| before.range.end);
        let mut start = part.range.start;
        while let Some((above, indent)) = text[..start].rsplit_once('\n')
            && let line = above.rsplit('\n').next().unwrap_or_default().trim_start()
            && indent.trim().is_empty()
            && line.starts_with("//")
            && !line.contains("*/")
            && above.len() - line.len() >= gap_start
        {
            start = above.len() - line.len();
        }
        // At the end of a list, the comma before the part is cut too.
        let is_sibling = |&later: &usize| parts[later].parent == part.parent;
        if text[..start].ends_with(", ") && !kept.range(index..).any(is_sibling) {
            start -= ", ".len();
        }
        edits.cut(start..part.range.end);
    }
    edits.apply()
}

struct Outline<'a> {
    source: &'a mut Source,
    parts: Vec<Part>,
    /// The trait that the most recently defined macro of ours implements. In our libraries a
    /// macro's calls come right after its definition, so this is also the trait of the next call.
    trait_in_macro: String,
}

impl Outline<'_> {
    fn add(&mut self, parent: usize, kind: Kind, range: Range<usize>, names: Vec<String>) -> usize {
        let part = self.parts.len();
        self.source.origins[range.clone()].iter_mut().for_each(|origin| origin.part = part);
        self.parts.push(Part { kind, range, parent, names, defines: Defines::Other });
        part
    }

    fn is_ours(&self, range: &Range<usize>) -> bool {
        self.source.origin(range.start).file.is_ours
    }

    fn item(&mut self, parent: usize, item: &Item) {
        let range = range_of(item);
        let is_ours = self.is_ours(&range);
        match item {
            Item::Const(syn::ItemConst { attrs, ident, .. })
            | Item::Fn(syn::ItemFn { attrs, sig: syn::Signature { ident, .. }, .. })
            | Item::Static(syn::ItemStatic { attrs, ident, .. })
            | Item::Type(syn::ItemType { attrs, ident, .. }) => {
                self.named(parent, range, attrs, ident);
            }
            Item::Enum(syn::ItemEnum { attrs, ident, .. })
            | Item::Struct(syn::ItemStruct { attrs, ident, .. }) => {
                let part = self.named(parent, range, attrs, ident);
                self.parts[part].defines = Defines::Type;
                let derives = attrs.iter().filter(|it| is_ours && it.path().is_ident("derive"));
                derives.for_each(|derive| self.derives(part, derive, ident));
            }
            Item::Trait(declared) => {
                let part = self.named(parent, range, &declared.attrs, &declared.ident);
                self.parts[part].defines = Defines::Trait;
                for member in declared.items.iter().filter(|_| is_ours) {
                    if let TraitItem::Fn(method) = member {
                        self.named(part, range_of(member), &method.attrs, &method.sig.ident);
                    }
                }
            }
            Item::Mod(module) => {
                let part = self.add(parent, Kind::Container, range, vec![module.ident.to_string()]);
                for item in module.content.iter().flat_map(|(_, items)| items) {
                    self.item(part, item);
                }
            }
            Item::Use(import) => self.import(parent, range, &import.tree),
            Item::Impl(block) => match &block.trait_ {
                Some((path, _)) => self.trait_impl(parent, range, path, block),
                None => self.inherent_impl(parent, range, block),
            },
            Item::Macro(syn::ItemMacro { attrs, ident: Some(name), mac, .. }) => {
                let part = self.named(parent, range, attrs, name);
                if is_ours {
                    self.methods_in_macro(part, mac);
                }
            }
            Item::Macro(call) if is_ours => {
                let arguments = call.mac.tokens.to_string();
                let names = words(&arguments).filter(|word| word.len() > 1).map(Into::into);
                let names = [self.trait_in_macro.clone()].into_iter().chain(names);
                self.add(parent, Kind::OurCall, range, names.collect());
            }
            _ => drop(self.add(parent, Kind::Root, range, Vec::new())),
        }
    }

    fn named(
        &mut self,
        parent: usize,
        range: Range<usize>,
        attributes: &[Attribute],
        name: &Ident,
    ) -> usize {
        let has_attribute = |name| attributes.iter().any(|it| it.path().is_ident(name));
        let is_main = parent == 0 && name == "main";
        let is_root = is_main || name == "_" || LINKER_ATTRIBUTES.into_iter().any(has_attribute);
        let kind = if is_root { Kind::Root } else { Kind::Named };
        self.add(parent, kind, range, vec![name.to_string()])
    }

    /// The traits in a `#[derive(…)]` on a type of ours.
    fn derives(&mut self, parent: usize, derive: &Attribute, type_name: &Ident) {
        let parser = Punctuated::<Ident, Token![,]>::parse_terminated;
        let Ok(traits) = derive.parse_args_with(parser) else { return };
        // `Copy` has no code to run, but it changes what closures capture, so it must stay. So must
        // `Clone`, which `Copy` requires.
        let is_copy = traits.iter().any(|name| name == "Copy");
        let kind = if is_copy { Kind::Attached } else { Kind::Container };
        let list = self.add(parent, kind, range_of(derive), Vec::new());
        for name in &traits {
            let stays = is_copy && (name == "Copy" || name == "Clone");
            let kind = if stays { Kind::Attached } else { Kind::OurImpl };
            self.add(list, kind, range_of(name), vec![name.to_string(), type_name.to_string()]);
        }
    }

    fn import(&mut self, parent: usize, range: Range<usize>, tree: &UseTree) {
        let name = match tree {
            UseTree::Path(path) => return self.import(parent, range, &path.tree),
            UseTree::Group(group) => {
                let part = self.add(parent, Kind::Container, range, Vec::new());
                return group.items.iter().for_each(|tree| self.import(part, range_of(tree), tree));
            }
            UseTree::Name(name) => name.ident.to_string(),
            UseTree::Rename(renamed) => renamed.rename.to_string(),
            UseTree::Glob(_) => "*".to_owned(),
        };
        self.add(parent, Kind::Import, range, vec![name]);
    }

    fn inherent_impl(&mut self, parent: usize, range: Range<usize>, block: &syn::ItemImpl) {
        let part = self.add(parent, Kind::Container, range, Vec::new());
        for member in &block.items {
            let range = range_of(member);
            match member {
                ImplItem::Const(constant) => {
                    self.named(part, range, &constant.attrs, &constant.ident)
                }
                ImplItem::Fn(method) => self.named(part, range, &method.attrs, &method.sig.ident),
                _ => self.add(part, Kind::CallInBlock, range, Vec::new()),
            };
        }
    }

    fn trait_impl(
        &mut self,
        parent: usize,
        range: Range<usize>,
        path: &syn::Path,
        block: &syn::ItemImpl,
    ) {
        let trait_name = last_name(path);
        let its_type = block.self_ty.to_token_stream().to_string();
        let type_name = words(&its_type).find(|word| word.len() > 1 && *word != "mut");
        let methods = block.items.iter().filter_map(|member| match member {
            ImplItem::Fn(method) => Some(method),
            _ => None,
        });
        let mut names = vec![trait_name.clone()];
        names.extend(type_name.map(Into::into));
        names.extend(methods.clone().map(|method| method.sig.ident.to_string()));
        let is_ours = self.is_ours(&range);
        // Without its `Drop`, a type would still compile but be moved and dropped differently.
        let kind = if is_ours && trait_name != "Drop" { Kind::OurImpl } else { Kind::UserImpl };
        let part = self.add(parent, kind, range, names);
        for method in methods.filter(|_| is_ours) {
            let kind = Kind::OurMethod { trait_name: trait_name.clone() };
            self.add(part, kind, range_of(method), vec![method.sig.ident.to_string()]);
        }
    }

    /// The methods in the trait impls that a macro of ours writes. When a method is cut from its
    /// trait, it must be cut from these too.
    fn methods_in_macro(&mut self, parent: usize, rules: &syn::Macro) {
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
                    let kind = Kind::OurMethod { trait_name: self.trait_in_macro.clone() };
                    self.add(parent, kind, start..range_of(body).end, vec![name.to_string()]);
                }
            }
            _ => {}
        });
    }
}

fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
}
