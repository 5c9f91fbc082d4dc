//! Whether it is safe to give a solver's `output` a buffer.
//!
//! With a buffer, text from `println!` would come out before earlier answers, and `process::exit`
//! would lose them. A solver that waits in `stdin()` would not flush the answers that it has
//! written. So `output` gets a buffer only if the user's source mentions none of these. We look
//! only at names, so a false alarm is possible, but it just makes the output slower.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use std::collections::BTreeMap;

/// With this variable set, a solver buffers its `output`. `judge-io` reads it.
pub const BUFFER_VARIABLE: &str = "JUDGE_IO_BUFFER";
/// The `cfg` option that does the same in a bundle.
pub const BUFFER_OPTION: &str = "judge_io_buffer";

/// The names in the user's code that bear on buffering. For each kind it keeps the first one found,
/// with its place.
#[derive(Default)]
pub struct BufferHazards(BTreeMap<Kind, String>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Printing,
    Reading,
    /// `Process` and `ExitOrCommand` count only if both are found, since a maze's solver often has
    /// a variable called `exit`.
    Process,
    ExitOrCommand,
    JudgeIo,
    CallOfBuffer,
}

impl BufferHazards {
    /// Scans `code` for hazards. Any use of one of the `unread` crates is a hazard, since we have
    /// not seen their source. `place_of` gives a token's place for messages, or `None` to ignore a
    /// token that is not the user's.
    pub fn read(
        &mut self,
        code: TokenStream,
        unread: &[String],
        place_of: impl Fn(Span) -> Option<String>,
    ) {
        let (spans, texts): (Vec<Span>, Vec<String>) = flattened(code).into_iter().unzip();
        let texts = Vec::from_iter(texts.iter().map(|text| text.trim_start_matches("r#")));
        for (at, span) in spans.into_iter().enumerate() {
            if let Some((kind, word)) = kind_of_first(&texts[at..], unread)
                && let Some(place) = place_of(span)
            {
                self.0.entry(kind).or_insert(format!("{place}: `{word}`"));
            }
        }
    }

    /// Takes note of code that cannot be read, and so could do anything.
    pub fn cannot_read(&mut self, place: &str) {
        self.0.entry(Kind::Printing).or_insert(format!("{place}: code that we cannot read"));
    }

    pub fn allow_a_buffer(&self) -> bool {
        self.first().is_none()
    }

    /// Why the solver's `output` has no buffer, if it has none.
    pub fn note(&self) -> Option<String> {
        let is_slow =
            self.0.contains_key(&Kind::JudgeIo) && !self.0.contains_key(&Kind::CallOfBuffer);
        self.first().filter(|_| is_slow).map(|hazard| {
            format!(
                "{hazard} is not safe with a buffer, so the answers go out a line at a time. If \
                 that is too slow, remove it, and use only `input` and `output`."
            )
        })
    }

    fn first(&self) -> Option<&String> {
        let process = self.0.get(&Kind::Process);
        self.0
            .get(&Kind::Printing)
            .or(self.0.get(&Kind::Reading))
            .or(process.filter(|_| self.0.contains_key(&Kind::ExitOrCommand)))
    }
}

/// The kind of the name at the start of `tokens`, and the name to quote for it.
fn kind_of_first<'a>(tokens: &[&'a str], unread: &[String]) -> Option<(Kind, &'a str)> {
    let kind = match *tokens {
        ["extern", "crate", name, ..] | ["use", name, ..] | [name, ":", ":", ..]
            if unread.iter().any(|unread| unread == name) =>
        {
            return Some((Kind::Printing, name));
        }
        // `print(…)` and `process(…)` call the user's own functions, so they print nothing by
        // themselves.
        ["print" | "process", "(", ..]
        | ["process", ":", ":", "ExitCode" | "Termination", ..]
        | ["extern", "crate", ..] => return None,
        ["print" | "println" | "stdout", ..] => Kind::Printing,
        ["stdin", ..] => Kind::Reading,
        // These can print without `std`, through C's library or a system call.
        ["extern" | "asm" | "global_asm" | "from_raw_fd" | "from_raw_handle", ..] => Kind::Printing,
        [path, ..] if path.contains("\"/dev/") || path.contains("\"/proc/") => Kind::Printing,
        ["process", ..] => return Some((Kind::Process, "std::process")),
        ["exit" | "Command", ..] => Kind::ExitOrCommand,
        ["judge_io", ..] => Kind::JudgeIo,
        [".", "buffer", "(", ..] => Kind::CallOfBuffer,
        _ => return None,
    };
    Some((kind, tokens[0]))
}

/// The text of each token at every depth. Of the brackets, only an opening `(` is kept.
fn flattened(code: TokenStream) -> Vec<(Span, String)> {
    let mut tokens = Vec::new();
    for token in code {
        if let TokenTree::Group(group) = token {
            let opening = if group.delimiter() == Delimiter::Parenthesis { "(" } else { "" };
            tokens.push((group.span(), opening.to_owned()));
            tokens.extend(flattened(group.stream()));
            tokens.push((group.span(), String::new()));
        } else {
            tokens.push((token.span(), token.to_string()));
        }
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn every_way_past_a_buffer_is_found_and_everyday_names_are_not() {
        for (code, word) in [
            ("if late { println!() }", "println"),
            ("use std::print as show;", "print"),
            ("apply!(print); (1)", "print"),
            ("let out = io::r#stdout();", "stdout"),
            ("for line in io::stdin().lines() {}", "stdin"),
            ("std::process::exit(0)", "std::process"),
            ("use std::process::*; exit(0)", "std::process"),
            ("process::Command::new(\"ls\")", "std::process"),
            ("File::from_raw_fd(1)", "from_raw_fd"),
            ("extern \"C\" { fn puts(); }", "extern"),
            ("File::create(\"/dev/stdout\")", "\"/dev/stdout\""),
            ("use other as mine;", "other"),
            ("other::call()", "other"),
            ("let other = exit; fn main() -> std::process::ExitCode {}", ""),
            ("fn print() {} fn process(exit: u8) { eprintln!(\"println!()\") } // stdout", ""),
            ("extern crate alloc;", ""),
        ] {
            let mut hazards = BufferHazards::default();
            hazards.read(code.parse().unwrap(), &["other".into()], |_| Some("here".into()));
            let wanted = (!word.is_empty()).then(|| format!("here: `{word}`"));
            assert_eq!(hazards.first(), wanted.as_ref(), "{code}");
        }
    }
}
