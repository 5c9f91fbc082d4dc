//! Refusing a solver that writes to `output` and also goes past its buffer.
//!
//! A `println!` overtakes what the buffer holds, and `process::exit` loses it. The library cannot
//! notice either while it runs, and the fixtures may never reach the line. So we read the user's code.

use super::cfg;
use super::source::{Origin, Source, each_token, is, range_of, words};
use super::trim::{Kind, outline};
use anyhow::{Result, bail};
use proc_macro2::{Delimiter, TokenTree};
use std::collections::BTreeSet;

/// Fails, with the line and the remedy, if the user's `code` may lose or reorder its answers.
pub fn refuse(code: &Source) -> Result<()> {
    let has = |wanted| words(&code.text).any(|word| word == wanted);
    if !has("judge_io") || !["print", "println", "stdout", "exit"].into_iter().any(has) {
        return Ok(());
    }
    let code = without_unused(code)?;
    let Some(write) = first_write(&code) else { return Ok(()) };
    let Some((place, name)) = first_bypass(&code) else { return Ok(()) };
    let (harm, remedy) = match name.as_str() {
        "print" | "println" | "stdout" => ("overtake", "use `writeln!(output, …)?`"),
        _ => ("lose", "`return Ok(())` from `answer`"),
    };
    bail!(
        "{place}: `{name}` would {harm} the answers that are still in `output`, which is written at \
         {write}.\nInstead {remedy}, or call `output.flush()?` right before it."
    )
}

/// `code` without the items whose names nothing leads to, such as a spare helper for debugging.
fn without_unused(code: &Source) -> Result<Source> {
    let mut code = cfg::resolve(code.clone(), &|it| (it == "debug_assertions").then_some(false))?;
    let file = code.parse()?;
    let parts = outline(&mut code, &file);
    let mut names_in = vec![Vec::new(); parts.len()];
    each_token(code.tokens(), &mut |before, rest| {
        if let TokenTree::Ident(name) = &rest[0]
            && !is_new_variable(before)
        {
            names_in[code.origin(range_of(name).start).part].push(name.to_string());
        }
    });
    let has_main = parts.iter().any(|part| part.names == ["main"]);
    let mut named = BTreeSet::from([if has_main { "main" } else { "answer" }.to_owned()]);
    let mut unused = Vec::from_iter(parts.iter().zip(names_in));
    while let Some(used) = unused
        .iter()
        .position(|(part, _)| part.kind != Kind::Named || named.contains(&part.names[0]))
    {
        named.extend(unused.swap_remove(used).1);
    }
    let mut edits = code.edit();
    unused.into_iter().for_each(|(part, _)| edits.cut(part.range.clone()));
    Ok(edits.apply())
}

/// The first use of an `Output`, other than handing it on to a function that we look at too.
fn first_write(code: &Source) -> Option<Origin> {
    // The functions that take an `Output`.
    let mut takers = BTreeSet::from(["deep_stack".to_owned()]);
    each_token(code.tokens(), &mut |before, rest| {
        if before.last().is_some_and(|last| is(last, "fn"))
            && let Some(TokenTree::Group(list)) =
                rest.iter().find(|it| matches!(it, TokenTree::Group(_)))
            && words(&list.to_string()).any(|word| word == "Output")
        {
            takers.insert(rest[0].to_string());
        }
    });

    // The variables that are an `Output`, each with the item that declares it.
    let mut outputs = BTreeSet::new();
    let mut handed_on = Vec::new();
    let mut write = None;
    each_token(code.tokens(), &mut |before, rest| {
        let range = range_of(&rest[0]);
        let origin = code.origin(range.start);
        if let (Some(callee), TokenTree::Group(list)) = (before.last(), &rest[0]) {
            let list = Vec::from_iter(list.stream());
            if takers.contains(&callee.to_string()) {
                let arguments = list.split(|token| is(token, ","));
                handed_on.extend(arguments.filter(|it| it.len() == 1).map(|it| range_of(&it[0])));
            }
            if is(callee, "run") || is(callee, "deep_stack") {
                let closure = list.windows(5).find(|it| is(&it[0], "|") && is(&it[4], "|"));
                outputs.extend(closure.map(|it| (origin.part, it[3].to_string())));
            }
            if wraps_stdout(before, &rest[0]) {
                write = write.or(Some(origin));
            }
        }
        let TokenTree::Ident(name) = &rest[0] else { return };
        let variable = (origin.part, name.to_string());
        let statement = || rest[1..].iter().take_while(|token| !is(token, ";"));
        if declares_output(rest) {
            outputs.insert(variable);
        } else if is_new_variable(before) {
            if !statement().any(|token| mentions(token, &variable.1)) {
                outputs.remove(&variable);
            }
        } else if outputs.contains(&variable) && name != "_" && !handed_on.contains(&range) {
            let is_parameter = rest.get(1).is_some_and(|next| is(next, "|"));
            if !is_parameter && !ends_with(before, &["_", "="]) && !is_flush(rest) {
                write = write.or(Some(origin));
            }
        }
    });
    write
}

/// The place and the name of the first call that goes past the buffer.
fn first_bypass(code: &Source) -> Option<(Origin, String)> {
    // The names under which `process::exit` is imported. A maze's `exit` is something else.
    let mut exits = BTreeSet::new();
    let mut own_macros = BTreeSet::new();
    each_token(code.tokens(), &mut |before, rest| {
        let is_import = ends_with(before, &["process", ":", ":"]) && !is_call(rest);
        if is_import && (is(&rest[0], "*") || mentions(&rest[0], "exit")) {
            exits.insert("exit".to_owned());
        } else if ends_with(before, &["exit", "as"]) {
            exits.insert(rest[0].to_string());
        } else if ends_with(before, &["macro_rules", "!"]) {
            own_macros.insert(rest[0].to_string());
        }
    });

    let mut wrapped = 0..0;
    let mut found = None;
    each_token(code.tokens(), &mut |before, rest| {
        if wraps_stdout(before, &rest[0]) {
            wrapped = range_of(&rest[0]);
        }
        let TokenTree::Ident(name) = &rest[0] else { return };
        let (start, name) = (range_of(name).start, name.to_string());
        let is_exit =
            exits.contains(&name) || name == "exit" && ends_with(before, &["process", ":", ":"]);
        let is_bypass = match (name.as_str(), &rest[1..]) {
            _ if ends_with(before, &["."]) || ends_with(before, &["fn"]) => false,
            ("print" | "println", [bang, _, ..]) => is(bang, "!") && !own_macros.contains(&name),
            ("stdout", _) if is_call(rest) => {
                let only_asks = rest.get(3).is_some_and(|method| is(method, "is_terminal"));
                !only_asks && !is_flush(&rest[1..]) && !wrapped.contains(&start)
            }
            // Any other exit code is a failure, whatever was printed.
            (_, [TokenTree::Group(status), ..]) if is_exit && is_call(rest) => {
                !matches!(status.stream().to_string().parse(), Ok(1_u8..))
            }
            _ => false,
        };
        if is_bypass && found.is_none() && !follows_flush(before) {
            found = Some((code.origin(start), name));
        }
    });
    found
}

fn is_call(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [_, TokenTree::Group(list), ..] if list.delimiter() == Delimiter::Parenthesis)
}

/// Whether `tokens` start like `output: &mut Output`.
fn declares_output(tokens: &[TokenTree]) -> bool {
    let [_, colon, reference, rest @ ..] = tokens else { return false };
    let mut its_type = rest.iter().take_while(|it| [",", "|", "="].iter().all(|end| !is(it, end)));
    is(colon, ":") && is(reference, "&") && its_type.any(|token| is(token, "Output"))
}

/// Whether the word that follows `before` is being bound by `let`.
fn is_new_variable(before: &[TokenTree]) -> bool {
    ends_with(before, &["let"]) || ends_with(before, &["let", "mut"])
}

/// Whether `list` is that of `Output::new(stdout())`.
fn wraps_stdout(before: &[TokenTree], list: &TokenTree) -> bool {
    ends_with(before, &["Output", ":", ":", "new"]) && mentions(list, "stdout")
}

/// Whether `tokens` start like `output.flush`.
fn is_flush(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [_, dot, method, ..] if is(dot, ".") && is(method, "flush"))
}

/// Whether the start of a block flushes a variable, and does not use it again.
fn follows_flush(block: &[TokenTree]) -> bool {
    let flush = (0..block.len())
        .rfind(|&at| is_flush(&block[at..]) && matches!(block[at], TokenTree::Ident(_)));
    flush.is_some_and(|at| !block[at + 1..].iter().any(|it| mentions(it, &block[at].to_string())))
}

fn mentions(token: &TokenTree, name: &str) -> bool {
    !matches!(token, TokenTree::Literal(_)) && words(&token.to_string()).any(|word| word == name)
}

fn ends_with(tokens: &[TokenTree], texts: &[&str]) -> bool {
    tokens.len() >= texts.len()
        && tokens.iter().rev().zip(texts.iter().rev()).all(|(token, text)| is(token, text))
}
