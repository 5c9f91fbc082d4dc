//! Conditional compilation: deciding the conditions that can be decided before a judge sees them.

use super::source::{Edits, Source, each_token, is, range_of};
use anyhow::Result;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::ops::Range;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Meta, Token};

/// Whether an option such as `unix` or `feature="cli"` is set, if that is known.
pub type Options<'a> = &'a dyn Fn(&str) -> Option<bool>;

/// `source` without the code that `options` switch off. In the remaining conditions, [`substitute`]
/// replaces each known option by its value.
pub fn resolve(source: Source, options: Options) -> Result<Source> {
    if !source.text.contains("cfg") && !source.text.contains("#[test]") {
        return Ok(source);
    }
    let mut edits = source.edit();
    for range in switched_off(&source.parse()?, options) {
        edits.cut(range);
    }
    Ok(substitute(edits, options))
}

/// Applies `edits`, and replaces each known option in `cfg!`, `#[cfg]` and `#[cfg_attr]`: by `all()`,
/// which is true, if it is set, and by `any()`, which is false, if not.
pub fn substitute(mut edits: Edits, options: Options) -> Source {
    each_token(edits.source.tokens(), &mut |_, rest| {
        // The list follows `cfg` directly in an attribute, and after a `!` in the macro.
        let ([name, TokenTree::Group(list), ..] | [name, _, TokenTree::Group(list), ..]) = rest
        else {
            return;
        };
        if is(name, "cfg") || is(name, "cfg_attr") {
            let mut conditions = operands(&syn::parse_quote!(cfg #list));
            conditions.truncate(1);
            while let Some(condition) = conditions.pop() {
                match holds(&condition, options) {
                    Some(true) => edits.replace(range_of(&condition), "all()"),
                    Some(false) => edits.replace(range_of(&condition), "any()"),
                    None => conditions.extend(operands(&condition)),
                }
            }
        }
    });
    edits.apply()
}

/// The conditions inside one such as `any(unix, windows)`.
fn operands(list: &Meta) -> Vec<Meta> {
    let parser = Punctuated::<Meta, Token![,]>::parse_terminated;
    list.require_list()
        .and_then(|list| list.parse_args_with(parser))
        .into_iter()
        .flatten()
        .collect()
}

/// Whether `condition` holds, if the known options settle that.
fn holds(condition: &Meta, options: Options) -> Option<bool> {
    let values: Vec<_> = operands(condition).iter().map(|it| holds(it, options)).collect();
    // One operand that equals `value` settles the result, as `false` does for `all`. Otherwise the
    // result is known only if every operand is.
    let settled_by = |value: bool| match values.contains(&Some(value)) {
        true => Some(value),
        false => (!values.contains(&None)).then_some(!value),
    };
    match condition.path().get_ident()?.to_string().as_str() {
        "all" | "cfg" => settled_by(false),
        "any" => settled_by(true),
        "not" => settled_by(true).map(|value| !value),
        _ => options(&condition.to_token_stream().to_string().replace(' ', "")),
    }
}

/// The code in `file` that `options` switch off.
pub fn switched_off(file: &syn::File, options: Options) -> Vec<Range<usize>> {
    let mut visitor = SwitchedOff { options, found: Vec::new() };
    visitor.visit_file(file);
    visitor.found
}

/// The outer attributes of any kind of syntax node.
fn attributes_of(node: &impl ToTokens) -> Vec<Attribute> {
    let leading = |input: ParseStream| {
        let attributes = input.call(Attribute::parse_outer);
        input.parse::<TokenStream>().and(attributes)
    };
    leading.parse2(node.to_token_stream()).unwrap_or_default()
}

/// Collects the syntax nodes whose `#[cfg]` is false, and the `#[test]` functions.
struct SwitchedOff<'a> {
    options: Options<'a>,
    found: Vec<Range<usize>>,
}

impl SwitchedOff<'_> {
    fn switches_off(&self, attribute: &Attribute) -> bool {
        let is_condition = ["cfg", "test"].iter().any(|name| attribute.path().is_ident(name));
        is_condition && holds(&attribute.meta, self.options) == Some(false)
    }
}

macro_rules! look_at {
    ($($visit:ident $Node:ident),*) => {$(
        fn $visit(&mut self, node: &syn::$Node) {
            if attributes_of(node).iter().any(|attribute| self.switches_off(attribute)) {
                self.found.push(range_of(node));
            } else {
                visit::$visit(self, node);
            }
        }
    )*};
}

impl Visit<'_> for SwitchedOff<'_> {
    look_at!(visit_item Item, visit_impl_item ImplItem, visit_trait_item TraitItem);
    look_at!(visit_stmt Stmt, visit_arm Arm, visit_field_value FieldValue);
    look_at!(visit_field Field, visit_variant Variant);
}
