//! Laying out the white space between a bundle's tokens.
//!
//! The user's code keeps its layout. That of our libraries is laid out for reading too, unless the
//! bundle then exceeds the judge's limit on size.

use crate::syntax::source::{Source, each_token};
use proc_macro2::TokenTree;

/// The pairs of symbols that Rust reads as one token, or as the start of a comment.
const OPERATORS: &str = "!= %= && &= *= += -= -> .. .= /* // /= :: <- << <= == => >= >> ^= |= ||";

/// How the code of our libraries is laid out. Its comments are removed in every style.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// The code keeps its lines, and is indented with tabs.
    Readable,
    /// The code keeps its lines, but loses its indentation and every optional space.
    Tight,
    /// As `Tight`, and each item of a module is on one line.
    Packed,
}

pub fn tidy(source: &Source, style: Style) -> Source {
    let text = &source.text;
    let mut tokens = Vec::new();
    each_token(source.tokens(), &mut |_, rest| match &rest[0] {
        TokenTree::Group(group) => {
            tokens.extend([group.span_open(), group.span_close()].map(|end| end.byte_range()));
        }
        token => tokens.push(token.span().byte_range()),
    });
    tokens.sort_by_key(|token| (token.start, !token.end));
    tokens.push(text.len()..text.len());

    let mut edits = source.edit();
    let mut done = 0;
    for token in tokens {
        // A doc comment in a macro is several tokens that overlap, with no gap between them.
        if token.start > done {
            let (before, after) = (&text[..done], &text[token.start..]);
            let gap = &text[done..token.start];
            let is_ours = source.origin(done.saturating_sub(1)).file.is_ours
                && source.origin(token.start).file.is_ours;
            if is_ours && style != Style::Readable {
                // The comma before a closing brace is optional.
                let comma = usize::from(before.ends_with(',') && after.starts_with('}'));
                edits.replace(done - comma..token.start, shortest_gap(before, gap, after, style));
            } else if let Some(new) = readable_gap(before, gap, after, is_ours) {
                edits.replace(done..token.start, &new);
            }
        }
        done = done.max(token.end);
    }
    edits.apply()
}

/// What takes the place of `gap`, unless it stays as it is.
fn readable_gap(before: &str, gap: &str, after: &str, is_ours: bool) -> Option<String> {
    let (lines, indent) = gap.rsplit_once('\n')?;
    let is_mid_block = !before.ends_with('{') && !after.starts_with('}') && !after.is_empty();
    let line_end = |has_blank_line| if is_mid_block && has_blank_line { "\n\n" } else { "\n" };
    if is_ours {
        let follows_item = indent.is_empty() && before.ends_with('}');
        Some([line_end(follows_item), &"\t".repeat(indent.len() / 4)].concat())
    } else {
        lines.trim().is_empty().then(|| [line_end(lines.contains('\n')), indent].concat())
    }
}

/// A line end where `style` keeps one, or else a space if the two tokens would merge without it.
fn shortest_gap(before: &str, gap: &str, after: &str, style: Style) -> &'static str {
    let ends_item = before.ends_with('}') && gap.ends_with('\n') && !after.starts_with('}');
    if gap.contains('\n') && (style == Style::Tight || ends_item) {
        return "\n";
    }
    let is_in_word = |symbol: char| symbol.is_alphanumeric() || "_\"'#".contains(symbol);
    let ends_float = before.strip_suffix('.').is_some_and(|it| it.ends_with(char::is_numeric));
    let words_merge = (before.ends_with(is_in_word) || ends_float) && after.starts_with(is_in_word);
    let merge_into = |pair: &str| before.ends_with(&pair[..1]) && after.starts_with(&pair[1..]);
    if words_merge || OPERATORS.split(' ').any(merge_into) { " " } else { "" }
}
