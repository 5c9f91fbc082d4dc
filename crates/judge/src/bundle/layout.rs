//! The white space between tokens. The user's stays, but for the gaps that cuts have left. Our
//! libraries lose their comments and are indented with tabs.

use super::source::{Source, each_token, range_of};
use proc_macro2::TokenTree;

pub fn tidy(source: &Source) -> Source {
    let text = &source.text;
    let mut tokens = Vec::new();
    each_token(source.tokens(), &mut |_, rest| match &rest[0] {
        TokenTree::Group(group) => {
            tokens.extend([group.span_open(), group.span_close()].map(|end| end.byte_range()));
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
                let new = if is_ours {
                    let is_apart = is_inside && indent.is_empty() && before.ends_with('}');
                    "\n".repeat(1 + usize::from(is_apart)) + &"\t".repeat(indent.len() / 4)
                } else if lines.trim().is_empty() {
                    "\n".repeat(1 + usize::from(is_inside && lines.contains('\n'))) + indent
                } else {
                    gap.to_owned()
                };
                edits.replace(done..token.start, &new);
            } else if is_ours
                && before.ends_with(',')
                && gap == " "
                && after.starts_with(['}', ')'])
            {
                // The end of this list was cut.
                edits.replace(done - 1..token.start, "");
            }
        }
        done = done.max(token.end);
    }
    edits.apply()
}
