//! The bundle as text that a person can read, in few bytes: tabs, long lines, and modules that are
//! not indented. It goes by lines, which is safe because no literal spans two.

use super::pack::pack;
use quote::ToTokens;
use syn::{Item, ItemMod};

const WIDTH: usize = 110;

/// The first `plain` items are laid out, and the rest are packed.
pub fn print(name: &str, items: &[Item], plain: usize) -> String {
    let heading = format!("// The solver `{name}`, with what it uses of its libraries.");
    let packed = items[plain..]
        .iter()
        .map(|item| format!("\n// Packed to fit.\n{}", pack(item.to_token_stream())));
    format!(
        "{heading}\n#![allow(unused)]\n{}{}",
        print_items(&items[..plain]),
        packed.collect::<String>()
    )
}

pub fn print_items(items: &[Item]) -> String {
    let mut text = String::new();
    let mut after_import = true;
    for item in items {
        let is_import = matches!(item, Item::Use(_));
        if !(is_import && after_import) {
            text.push('\n');
        }
        after_import = is_import;
        text += &match item {
            Item::Mod(ItemMod { attrs, vis, ident, content: Some((_, items)), .. })
                if attrs.is_empty() =>
            {
                let opening = format!("{} mod {ident} {{", vis.to_token_stream());
                format!("{}\n{}}} // mod {ident}\n", opening.trim_start(), print_items(items))
            }
            _ => widen(&prettyplease::unparse(&syn::parse_quote!(#item))),
        };
    }
    text
}

struct Line {
    depth: usize,
    text: String,
}

/// Joins the lists and method chains that were wrapped for a narrower page.
fn widen(code: &str) -> String {
    let mut lines: Vec<Line> = Vec::new();
    for line in code.lines() {
        let text = line.trim_start();
        lines.push(Line { depth: (line.len() - text.len()) / 4, text: text.to_owned() });
        while let Some((first, text)) = joined_list(&lines).or_else(|| joined_chain(&lines)) {
            if lines[first].depth * 4 + text.len() > WIDTH {
                break;
            }
            lines.truncate(first + 1);
            lines[first].text = text;
        }
    }
    lines.iter().map(|line| format!("{}{}\n", "\t".repeat(line.depth), line.text)).collect()
}

/// If the last line closes a list of one-line entries: where that opens, and all of it as one line.
fn joined_list(lines: &[Line]) -> Option<(usize, String)> {
    let (closer, before) =
        lines.split_last().filter(|(last, _)| last.text.starts_with([')', ']', '}']))?;
    let first = before.iter().rposition(|line| line.depth <= closer.depth)?;
    let (opener, entries) = (&before[first].text, &before[first + 1..]);
    let is_entry = |line: &Line| line.text.ends_with(',') && !line.text.contains("=>");
    if entries.is_empty() || !opener.ends_with(['(', '[', '{']) || !entries.iter().all(is_entry) {
        return None;
    }
    let list = entries.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ");
    // A lone entry keeps its comma unless it is surely no tuple.
    let is_call = opener.trim_end_matches('(').len() + 1 == opener.len()
        && opener[..opener.len() - 1].ends_with(char::is_alphanumeric);
    let list = if entries.len() > 1 || is_call || !opener.ends_with('(') {
        &list[..list.len() - 1]
    } else {
        &list
    };
    let gap = if opener.ends_with('{') { " " } else { "" };
    Some((first, format!("{opener}{gap}{list}{gap}{}", closer.text)))
}

fn joined_chain(lines: &[Line]) -> Option<(usize, String)> {
    let [.., before, last] = lines else { return None };
    let continues = last.text.starts_with('.')
        && !last.text.starts_with("..")
        && !last.text.ends_with(['(', '{']);
    continues.then(|| (lines.len() - 2, format!("{}{}", before.text, last.text)))
}
