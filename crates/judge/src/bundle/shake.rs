//! Dropping what is not reached.

use super::mentions::imports;
use super::reach::Reach;
use super::scopes::child;
use syn::{Item, UseTree};

pub fn keep_reached(reach: &Reach, items: &[Item]) -> Vec<Item> {
    keep_in(&[], items.to_vec(), reach)
}

fn keep_in(module: &[String], mut items: Vec<Item>, reach: &Reach) -> Vec<Item> {
    items.retain_mut(|item| {
        if let Item::Use(item) = item {
            let mut keeps =
                imports(&item.tree).into_iter().map(|import| reach.has_import(module, &import));
            return prune(&mut item.tree, &mut keeps);
        }
        if !reach.has_item(module, item) {
            return false;
        }
        match item {
            Item::Mod(syn::ItemMod { ident, content: Some((_, items)), .. }) => {
                *items = keep_in(&child(module, &ident.to_string()), std::mem::take(items), reach);
            }
            Item::Impl(block) => {
                let whole = block.clone();
                block.items.retain(|member| reach.has_member(module, &whole, member));
            }
            _ => {}
        }
        true
    });
    items
}

/// Drops the leaves that `keeps` refuses, from left to right, and says whether any is left.
fn prune(tree: &mut UseTree, keeps: &mut impl Iterator<Item = bool>) -> bool {
    match tree {
        UseTree::Path(inner) => prune(&mut inner.tree, keeps),
        UseTree::Group(group) => {
            let trees = std::mem::take(&mut group.items).into_iter();
            group.items =
                trees.filter_map(|mut tree| prune(&mut tree, keeps).then_some(tree)).collect();
            !group.items.is_empty()
        }
        _ => keeps.next() == Some(true),
    }
}
