//! The white space between tokens. The user's stays, but for the gaps that cuts have left. Our
//! libraries lose their comments, are indented with tabs, and have short blocks on one line.

use super::source::{Source, each_token, range_of};
use proc_macro2::{Delimiter, TokenTree};
use std::collections::BTreeSet;
use std::ops::Range;

/// A block of ours with one line in it is joined with its heading, up to about this width.
const WIDTH: usize = 110;

pub fn tidy(source: &Source) -> Source {
    let text = &source.text;
    let mut tokens = Vec::new();
    let mut on_one_line = BTreeSet::new();
    each_token(source.tokens(), &mut |_, rest| match &rest[0] {
        TokenTree::Group(group) => {
            tokens.extend([group.span_open(), group.span_close()].map(|end| end.byte_range()));
            let range = range_of(group);
            if group.delimiter() == Delimiter::Brace && fits_on_one_line(text, range.clone()) {
                on_one_line.extend([range.start + 1, range.end - 1]);
            }
        }
        token => tokens.push(range_of(token)),
    });
    tokens.sort_by_key(|token| (token.start, !token.end));
    tokens.push(text.len()..text.len());

    let mut edits = source.edit();
    let mut done = 0;
    for token in tokens {
        // A doc comment is many tokens in one place.
        if token.start >= done {
            let (before, gap, after) =
                (&text[..done], &text[done..token.start], &text[token.start..]);
            let is_ours = source.origin(done.saturating_sub(1)).file.is_ours
                && source.origin(token.start).file.is_ours;
            if let Some((lines, indent)) = gap.rsplit_once('\n') {
                let is_inside =
                    !before.ends_with('{') && !after.starts_with('}') && !after.is_empty();
                let is_joined = on_one_line.contains(&done) || on_one_line.contains(&token.start);
                let new = if is_ours && is_joined {
                    " ".to_owned()
                } else if is_ours {
                    let is_apart = is_inside && indent.is_empty() && before.ends_with('}');
                    "\n".repeat(1 + usize::from(is_apart)) + &"\t".repeat(indent.len() / 4)
                } else if lines.trim().is_empty() {
                    "\n".repeat(1 + usize::from(is_inside && lines.contains('\n'))) + indent
                } else {
                    gap.to_owned()
                };
                edits.replace(done..token.start, &new);
            }
        }
        done = done.max(token.end);
    }
    edits.apply()
}

fn fits_on_one_line(text: &str, block: Range<usize>) -> bool {
    let heading = text[..block.start].rsplit('\n').next().unwrap_or_default();
    let inside = text[block.start + 1..block.end - 1].trim();
    heading.trim_start().starts_with(char::is_alphabetic)
        && !text[block.end..].starts_with(" else")
        && !inside.contains('\n')
        && !inside.ends_with(',')
        && heading.len() + inside.len() < WIDTH
}
