//! The bundle as text that a person can read.

use proc_macro2::TokenStream;
use syn::Item;

const ITEM_STARTS: [&str; 9] =
    ["#[", "pub", "fn ", "impl", "mod ", "struct ", "enum ", "trait ", "const "];

pub fn print(name: &str, items: &[Item]) -> String {
    let code = prettyplease::unparse(&syn::parse_quote!(#(#items)*));
    let tidied = tidy(&code);
    // Tidying goes by lines, and would change a string that spans some.
    let tokens = |code: &str| code.parse::<TokenStream>().map(|tokens| tokens.to_string()).ok();
    let code = if tokens(&tidied) == tokens(&code) { tidied } else { code };
    format!(
        "// The solver `{name}` with what it uses of its libraries, by `just bundle`.\n#![allow(unused)]\n\n{code}"
    )
}

/// Tabs, which save a quarter of the bytes, and a blank line between items.
fn tidy(code: &str) -> String {
    let (mut tidied, mut after_block) = (String::new(), false);
    for line in code.lines() {
        let text = line.trim_start_matches("    ");
        if after_block && ITEM_STARTS.iter().any(|start| text.starts_with(start)) {
            tidied.push('\n');
        }
        tidied += &format!("{}{text}\n", "\t".repeat((line.len() - text.len()) / 4));
        after_block = text == "}";
    }
    tidied
}
