//! `include!`, `include_str!`, `include_bytes!` and `env!`, which a judge cannot expand because it
//! has neither the crate's files nor Cargo's variables.

use crate::bundler::crates::Crate;
use crate::show;
use crate::syntax::source::{File, Source, each_token, is, range_of};
use proc_macro2::{Literal, TokenStream, TokenTree};
use std::fs;
use std::path::Path;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Expr, ExprLit, Lit, Token};

/// The `text` of the file at `path`, with those macros expanded. A call whose file cannot be read
/// is left as it is, and rustc refuses it if it is used.
pub fn expand(owner: &Crate, text: &str, path: &Path) -> Source {
    let file = File { path: show::path(path), module: owner.name.clone(), is_ours: owner.is_ours };
    let source = Source::new(file, without_shebang(text));
    if !text.contains("include") && !text.contains("env") {
        return source;
    }
    let mut edits = source.edit();
    each_token(source.tokens(), &mut |before, rest| {
        let [TokenTree::Ident(name), bang, TokenTree::Group(list), after @ ..] = rest else {
            return;
        };
        let first_argument = || string_value(owner, arguments(list.stream())?.first()?);
        let Some(argument) = is(bang, "!").then(first_argument).flatten() else { return };
        let start = match before {
            [.., root, _, _] if is(root, "std") || is(root, "core") => range_of(root).start,
            _ => range_of(name).start,
        };
        let call = start..range_of(list).end;
        let file = path.with_file_name(&argument);
        let literal = match name.to_string().as_str() {
            // A bundle is often public, so it must not give away the user's folders.
            "env" if argument == "CARGO_MANIFEST_DIR" => Some(Literal::string(".")),
            "env" => owner.variables.get(argument.as_str()).map(|value| Literal::string(value)),
            "include_str" => fs::read_to_string(&file).ok().map(|text| Literal::string(&text)),
            "include_bytes" => fs::read(&file).ok().map(|bytes| Literal::byte_string(&bytes)),
            "include" if file != path => {
                let Ok(text) = fs::read_to_string(&file) else { return };
                let code = expand(owner, &text, &file);
                if syn::parse_str::<Expr>(&code.text).is_ok() {
                    return edits.splice(call, code.between("(", "\n)"));
                }
                // The file holds items, after which the call's semicolon would be an error.
                let semicolon = after.first().filter(|next| is(next, ";"));
                let end = semicolon.map_or(call.end, |semicolon| range_of(semicolon).end);
                return edits.splice(start..end, code);
            }
            _ => None,
        };
        if let Some(literal) = literal {
            edits.replace(call, &literal.to_string());
        }
    });
    edits.apply()
}

/// `text` without a first line such as `#!/usr/bin/env rust-script`, which is not Rust. Its line
/// end stays, so that the other lines keep their numbers.
fn without_shebang(text: &str) -> &str {
    match text.trim_start_matches('\u{feff}').strip_prefix("#!") {
        Some(rest) if !rest.trim_start().starts_with('[') => {
            rest.trim_start_matches(|it| it != '\n')
        }
        _ => text,
    }
}

/// The value of a string that is made of literals, `concat!` and `env!`.
pub fn string_value(owner: &Crate, value: &Expr) -> Option<String> {
    let joined = |call: &syn::Macro| -> Option<String> {
        arguments(call.tokens.clone())?.iter().map(|part| string_value(owner, part)).collect()
    };
    match value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        Expr::Macro(call) if call.mac.path.is_ident("concat") => joined(&call.mac),
        Expr::Macro(call) if call.mac.path.is_ident("env") => {
            owner.variables.get(joined(&call.mac)?.as_str()).cloned()
        }
        _ => None,
    }
}

fn arguments(tokens: TokenStream) -> Option<Punctuated<Expr, Token![,]>> {
    Punctuated::parse_terminated.parse2(tokens).ok()
}
