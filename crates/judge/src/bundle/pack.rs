//! Code with no white space but what it needs, for libraries that would not fit otherwise.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// Lines end only so that editors and compiler messages can still show them.
const WIDTH: usize = 500;

/// The pairs of marks that occur inside one token, or open a comment.
const MERGING: &str = ":: -> <- => == != <= >= && || << >> += -= *= /= %= ^= &= |= .. .= // /*";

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
                    let pair = || text.chars().next_back().into_iter().chain([mark.as_char()]);
                    stands_alone && MERGING.split(' ').any(|merging| merging.chars().eq(pair()))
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
            TokenTree::Punct(mark) => mark.spacing() == Spacing::Alone,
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

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    /// The punctuation of the Rust Reference, and the openings of comments.
    const TOKENS: &str = "+ - * / % ^ ! & | && || << >> += -= *= /= %= ^= &= |= <<= >>= = == != > < \
                          >= <= @ . .. ... ..= , ; : :: -> => <- # $ ? ~ // /*";

    fn longest_tokens(mut text: &str) -> Vec<&'static str> {
        let next = || {
            text = text.trim_start();
            let token = TOKENS.split(' ').filter(|token| text.starts_with(token)).max()?;
            text = &text[token.len()..];
            Some(token)
        };
        std::iter::from_fn(next).collect()
    }

    #[test]
    fn no_two_operators_merge() {
        let operators = || TOKENS.split(' ').filter(|token| !["//", "/*"].contains(token));
        for (left, right) in
            operators().flat_map(|left| operators().map(move |right| (left, right)))
        {
            let packed = pack(format!("{left} {right}").parse().unwrap());
            assert_eq!(longest_tokens(&packed), [left, right]);
        }
    }

    #[test]
    fn only_spaces_that_matter_stay() {
        let code = "let x: &'a T = if a < -b { 1. .. *c } else { |&d| e & &f };";
        assert_eq!(pack(code.parse().unwrap()), "let x:&'a T=if a< -b{1. ..*c}else{|&d|e& &f};\n");
    }
}
