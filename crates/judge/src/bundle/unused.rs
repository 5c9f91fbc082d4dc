//! Dropping the functions that only looked reachable. Names alone cannot tell `Grid::get` from
//! `Vec::get`, but rustc can.

use super::layout;
use anyhow::{Context, Result};
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::Path;
use syn::visit_mut::{self, VisitMut};
use syn::{ImplItem, Item, ItemImpl, ItemMod};

/// `items` without the functions that rustc finds unused, or `None` if they do not compile.
pub fn without_unused(items: &[Item], scratch: &Path) -> Result<Option<Vec<Item>>> {
    let (code, source) = (layout::print_items(items), scratch.join("draft.rs"));
    std::fs::write(&source, &code)?;
    let mut rustc = super::rustc(super::EDITIONS[0], &source);
    rustc.args(["--emit=metadata", "--error-format=json", "--out-dir"]).arg(scratch);
    let checked = rustc.output().context("cannot run rustc")?;
    if !checked.status.success() {
        return Ok(None);
    }
    let messages =
        serde_json::Deserializer::from_slice(&checked.stderr).into_iter::<Value>().flatten();
    let warnings: Vec<Value> =
        messages.filter(|message| message["code"]["code"] == "dead_code").collect();
    let spans = warnings.iter().filter_map(|warning| warning["spans"].as_array()).flatten();
    let mut unused =
        Unused(spans.filter_map(|span| Some(span["byte_start"].as_u64()? as usize)).collect());
    let mut file = syn::parse_file(&code)?;
    unused.visit_file_mut(&mut file);
    Ok(Some(file.items))
}

/// Where the unused names start, in bytes.
struct Unused(BTreeSet<usize>);

impl Unused {
    fn holds(&self, function: &syn::Signature) -> bool {
        self.0.contains(&function.ident.span().byte_range().start)
    }
}

impl VisitMut for Unused {
    fn visit_item_mod_mut(&mut self, module: &mut ItemMod) {
        if let Some((_, items)) = &mut module.content {
            items.retain(|item| !matches!(item, Item::Fn(function) if self.holds(&function.sig)));
        }
        visit_mut::visit_item_mod_mut(self, module);
    }

    fn visit_item_impl_mut(&mut self, block: &mut ItemImpl) {
        if block.trait_.is_none() {
            block
                .items
                .retain(|item| !matches!(item, ImplItem::Fn(method) if self.holds(&method.sig)));
        }
    }
}
