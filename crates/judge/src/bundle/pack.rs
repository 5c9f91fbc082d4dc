//! Code with no white space but what it needs, for libraries that would not fit otherwise.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

const WIDTH: usize = 100;

pub fn pack(code: TokenStream) -> String {
    let mut text = String::new();
    append(code, &mut text);
    text.trim_end().to_owned() + "\n"
}

fn append(code: TokenStream, text: &mut String) {
    // The last token was a punctuation mark that must not merge with another, as in `a < -b`.
    let mut stands_alone = false;
    for token in code {
        let is_word = |symbol: char| symbol.is_alphanumeric() || "_'\"#".contains(symbol);
        if let TokenTree::Group(group) = &token {
            let (opening, closing) = match group.delimiter() {
                Delimiter::Brace => ('{', '}'),
                Delimiter::Bracket => ('[', ']'),
                Delimiter::Parenthesis | Delimiter::None => ('(', ')'),
            };
            text.push(opening);
            append(group.stream(), text);
            text.push(closing);
        } else {
            let next = token.to_string();
            let would_merge = match &token {
                TokenTree::Punct(mark) if mark.as_char() != '\'' && mark.as_char() != '#' => {
                    stands_alone && !";,?".contains(mark.as_char())
                }
                _ => {
                    next.starts_with(is_word)
                        && text.ends_with(is_word)
                        && !is_lifetime_start(text, stands_alone)
                }
            };
            text.extend(would_merge.then_some(' '));
            text.push_str(&next);
        }
        stands_alone = match &token {
            TokenTree::Punct(mark) => {
                mark.spacing() == Spacing::Alone && !";,?".contains(mark.as_char())
            }
            TokenTree::Literal(_) => text.ends_with(['.', '\'']),
            _ => false,
        };
        if text.ends_with([';', '}', ',']) && text.len() - text.rfind('\n').unwrap_or(0) > WIDTH {
            text.push('\n');
        }
    }
}

/// A lifetime is two tokens, `'` and a name, which must stay together.
fn is_lifetime_start(text: &str, stands_alone: bool) -> bool {
    text.ends_with('\'') && !stands_alone
}
