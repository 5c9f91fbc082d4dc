//! Deciding where a bundle starts.

use super::crates::Crates;
use super::fold::{Entry, inline};
use crate::syntax::source::{Source, each_token, is, is_path_separator};
use anyhow::{Result, bail};
use proc_macro2::{TokenStream, TokenTree};

/// What a manifest says to make a bundle start at `answer`, whatever `main.rs` does.
pub const START_KEY: &str = "`start = \"answer\"` under `[package.metadata.bundle]`";

/// The `main.rs` that `judge new` writes. Those of all releases differ only in their strings, which
/// are for `--help` and `--version`. If the template changes, keep recognising this text too, since
/// users' puzzles still have it.
const RELEASED_MAIN: &str = r#"
    use LIBRARY::answer;
    const HELP: &str = "";
    fn main() -> std::process::ExitCode {
        judge_io::cli::Program::new("", "", HELP).run(answer)
    }"#;

/// A bundle starts at the library's `answer` only if the manifest says so, or if `main.rs` is known
/// to do no more than call it. Any other `main.rs` is the user's program.
pub fn choose(crates: &Crates) -> Result<Entry> {
    match &crates.start {
        Some(start) if start == "answer" && crates.library.is_some() => return Ok(Entry::Answer),
        Some(start) if start == "answer" => bail!("{START_KEY} needs a src/lib.rs"),
        Some(start) => {
            bail!("`start` in [package.metadata.bundle] is \"answer\" or absent, not {start}")
        }
        None => {}
    }
    let main = inline(&crates.program)?.source;
    let Some(library) = crates.library.as_ref().filter(|library| uses_crate(&main, library)) else {
        return Ok(Entry::MainAlone);
    };
    let template = RELEASED_MAIN.replace("LIBRARY", library).parse().unwrap_or_default();
    let is_template = without_strings(main.tokens()) == without_strings(template);
    Ok(if is_template { Entry::Answer } else { Entry::MainWithLibrary })
}

/// The text of each token, with every literal left empty.
fn without_strings(tokens: TokenStream) -> Vec<String> {
    let texts = tokens.into_iter().map(|token| match token {
        TokenTree::Group(group) => {
            format!("{:?}({})", group.delimiter(), without_strings(group.stream()).join(" "))
        }
        TokenTree::Literal(_) => String::new(),
        token => token.to_string(),
    });
    texts.collect()
}

/// Whether a path in `source` starts with the crate `name`. A puzzle may well be called `D` or `T`,
/// so a type, a module or a generic parameter of the same name must not be taken for the crate.
fn uses_crate(source: &Source, name: &str) -> bool {
    let (mut is_used, mut is_shadowed) = (false, false);
    each_token(source.tokens(), &mut |before, rest| {
        if !is(&rest[0], name) {
            return;
        }
        let is_any = |token: Option<&TokenTree>, texts: &[&str]| {
            token.is_some_and(|token| texts.iter().any(|text| is(token, text)))
        };
        let starts_path = is_path_separator(&rest[1..]);
        let is_parameter = name.starts_with(char::is_uppercase)
            && is_any(before.last(), &["<", ","])
            && is_any(rest.get(1), &[":", ",", ">"])
            && !starts_path;
        is_used |= starts_path || is_any(before.last(), &["use", "crate"]);
        is_shadowed |=
            is_parameter || is_any(before.last(), &["enum", "mod", "struct", "trait", "type"]);
    });
    is_used && !is_shadowed
}
