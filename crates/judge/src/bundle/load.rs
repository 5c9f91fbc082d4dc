//! A crate as one module: its files inlined, its tests, features and docs gone.

use anyhow::{Context, Result, anyhow};
use proc_macro2::{Group, Literal, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use std::path::Path;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Expr, ImplItem, Item, ItemMod, Lit, Meta, Token};

/// Attributes that change no answer.
const IDLE: [&str; 9] = [
    "allow",
    "deny",
    "doc",
    "expect",
    "forbid",
    "must_use",
    "non_exhaustive",
    "track_caller",
    "warn",
];

pub fn crate_at(root: &Path) -> Result<Vec<Item>> {
    let dir = root.parent().unwrap_or(root);
    file_at(root, dir)
}

pub fn crate_in(source: &str) -> Result<Vec<Item>> {
    let mut file = syn::parse_file(source)?;
    Strip.visit_file_mut(&mut file);
    Ok(file.items)
}

/// `children` is the folder of the file's own modules.
fn file_at(path: &Path, children: &Path) -> Result<Vec<Item>> {
    let source =
        std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut items = crate_in(&source).map_err(|error| {
        let place = error.downcast_ref::<syn::Error>().map(|error| error.span().start());
        let (line, column) = place.map_or((1, 0), |place| (place.line, place.column));
        anyhow!("{}:{line}:{}: {error}", path.display(), column + 1)
    })?;
    inline_modules(&mut items, path.parent().unwrap_or(path), children)?;
    Ok(items)
}

/// `beside` is where a `#[path]` starts from.
fn inline_modules(items: &mut [Item], beside: &Path, children: &Path) -> Result<()> {
    for item in items {
        let Item::Mod(module) = item else { continue };
        let (name, stated) = (module.ident.to_string(), take_path(module));
        let folder = children.join(name.trim_start_matches("r#"));
        let content = match (&mut module.content, stated.map(|path| beside.join(path))) {
            (Some((_, items)), _) => {
                inline_modules(items, &folder, &folder)?;
                continue;
            }
            (None, Some(path)) => crate_at(&path)?,
            (None, None) if folder.join("mod.rs").exists() => crate_at(&folder.join("mod.rs"))?,
            (None, None) => file_at(&folder.with_extension("rs"), &folder)?,
        };
        (module.content, module.semi) = (Some((Default::default(), content)), None);
    }
    Ok(())
}

fn take_path(module: &mut ItemMod) -> Option<String> {
    let attribute =
        module.attrs.extract_if(.., |attribute| attribute.path().is_ident("path")).next()?;
    let Expr::Lit(value) = &attribute.meta.require_name_value().ok()?.value else { return None };
    if let Lit::Str(path) = &value.lit { Some(path.value()) } else { None }
}

struct Strip;

impl VisitMut for Strip {
    fn visit_file_mut(&mut self, file: &mut syn::File) {
        file.items.retain(is_compiled);
        visit_mut::visit_file_mut(self, file);
    }

    fn visit_item_mod_mut(&mut self, module: &mut ItemMod) {
        module.content.iter_mut().for_each(|(_, items)| items.retain(is_compiled));
        visit_mut::visit_item_mod_mut(self, module);
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        block.items.retain(is_compiled::<ImplItem>);
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        attributes.retain(|attribute| !IDLE.iter().any(|name| attribute.path().is_ident(name)));
    }
}

fn is_compiled<T: ToTokens>(item: &T) -> bool {
    let leading = |input: syn::parse::ParseStream| {
        Ok((input.call(Attribute::parse_outer)?, input.parse::<TokenStream>()?))
    };
    let (attributes, _) =
        syn::parse::Parser::parse2(leading, item.to_token_stream()).unwrap_or_default();
    attributes.iter().all(|attribute| {
        let condition = attribute.parse_args().ok().filter(|_| attribute.path().is_ident("cfg"));
        !attribute.path().is_ident("test")
            && condition.and_then(|condition| holds(&condition)) != Some(false)
    })
}

/// Whether a `cfg` condition holds with no feature and no test, or `None` if rustc must decide.
fn holds(condition: &Meta) -> Option<bool> {
    let parts = || -> Option<Vec<Option<bool>>> {
        let parser = Punctuated::<Meta, Token![,]>::parse_terminated;
        Some(
            condition
                .require_list()
                .ok()?
                .parse_args_with(parser)
                .ok()?
                .iter()
                .map(holds)
                .collect(),
        )
    };
    let decided_by = |value: bool| {
        let parts = parts()?;
        if parts.contains(&Some(value)) {
            Some(value)
        } else {
            (!parts.contains(&None)).then_some(!value)
        }
    };
    match condition.path().get_ident()?.to_string().as_str() {
        "test" | "doc" | "doctest" | "feature" => Some(false),
        "not" => Some(!(*parts()?.first()?)?),
        "all" => decided_by(false),
        "any" => decided_by(true),
        _ => None,
    }
}

/// `mod name { items }`, in which paths to this crate and to `libraries` lead to their modules.
pub fn as_module(name: &str, items: Vec<Item>, libraries: &[String]) -> Result<Item> {
    let name = format_ident!("{name}");
    let body = repath(quote!(#(#items)*), &name, libraries);
    Ok(syn::parse2(quote!(mod #name { #body }))?)
}

/// It works on tokens, so that paths inside macros move too.
fn repath(tokens: TokenStream, home: &syn::Ident, libraries: &[String]) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let rewrite = |(at, token): (usize, &TokenTree)| {
        let leads_on = super::mentions::is_separator(&tokens, at + 1);
        let is_imported =
            at > 0 && matches!(&tokens[at - 1], TokenTree::Ident(word) if word == "use");
        let starts_path = (leads_on || is_imported)
            && !(at >= 2 && super::mentions::is_separator(&tokens, at - 2));
        match token {
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), repath(group.stream(), home, libraries))
                    .into_token_stream()
            }
            TokenTree::Ident(word) if word == "crate" && leads_on => quote!(crate::#home),
            TokenTree::Ident(word) if starts_path && libraries.iter().any(|name| word == name) => {
                quote!(crate::#word)
            }
            TokenTree::Literal(literal) => on_one_line(literal).into_token_stream(),
            _ => token.to_token_stream(),
        }
    };
    tokens.iter().enumerate().map(rewrite).collect()
}

fn on_one_line(literal: &Literal) -> Literal {
    match Lit::new(literal.clone()) {
        _ if !literal.to_string().contains('\n') => literal.clone(),
        Lit::Str(text) => Literal::string(&text.value()),
        Lit::ByteStr(bytes) => Literal::byte_string(&bytes.value()),
        Lit::CStr(text) => Literal::c_string(&text.value()),
        _ => literal.clone(),
    }
}
