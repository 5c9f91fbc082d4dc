//! Text that remembers, through every edit, where each of its bytes came from.

use proc_macro2::{Spacing, TokenStream, TokenTree};
use std::ops::Range;

/// A file of one of the crates.
pub struct File {
    /// Its path, as it is shown to the user.
    pub path: String,
    /// The bundle's module for its crate. This is empty for the `main` that the bundler writes.
    pub module: String,
    /// Whether it belongs to our libraries or stand-ins, as opposed to the user's code.
    pub is_ours: bool,
}

/// Where a byte came from.
#[derive(Clone, Copy)]
pub struct Origin {
    pub file: &'static File,
    pub line: usize,
    /// The index of the innermost part that holds the byte, once the bundler has divided the text
    /// into parts for trimming.
    pub part: usize,
}

#[derive(Clone, Default)]
pub struct Source {
    pub text: String,
    /// One for each byte of the text.
    pub origins: Vec<Origin>,
}

/// Replacements in a source, in any order. One that starts inside another is dropped.
pub struct Edits<'a> {
    pub source: &'a Source,
    list: Vec<(Range<usize>, Source)>,
}

impl Source {
    pub fn new(file: File, text: &str) -> Self {
        // rustc also drops a byte-order mark and turns CRLF into LF. We must do the same, so that
        // the offsets in its diagnostics fit our text.
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n") + "\n";
        // The `File` is small and is leaked on purpose, so that an `Origin` can be `Copy`.
        let file: &File = Box::leak(Box::new(file));
        let origins = text.split_inclusive('\n').zip(1..).flat_map(|(bytes, line)| {
            std::iter::repeat_n(Origin { file, line, part: 0 }, bytes.len())
        });
        Self { origins: origins.collect(), text }
    }

    pub fn push(&mut self, other: &Self) {
        self.append(other, 0..other.text.len());
    }

    fn append(&mut self, other: &Self, range: Range<usize>) {
        self.text += &other.text[range.clone()];
        self.origins.extend_from_slice(&other.origins[range]);
    }

    /// This source with a text before it, and another after its last token or comment.
    pub fn between(&self, before: &str, after: &str) -> Self {
        let mut edits = self.edit();
        edits.insert(0, before);
        edits.insert(self.text.trim_end().len(), after);
        edits.apply()
    }

    pub fn origin(&self, at: usize) -> Origin {
        self.origins[at.min(self.origins.len() - 1)]
    }

    pub fn parse(&self) -> anyhow::Result<syn::File> {
        syn::parse_str(&self.text).map_err(|error| {
            anyhow::anyhow!("{}: {error}", self.origin(error.span().byte_range().start))
        })
    }

    pub fn tokens(&self) -> TokenStream {
        // A text that cannot be split into tokens is left as it is, and rustc will refuse it.
        self.text.parse().unwrap_or_default()
    }

    pub fn edit(&self) -> Edits<'_> {
        Edits { source: self, list: Vec::new() }
    }
}

impl Edits<'_> {
    pub fn splice(&mut self, range: Range<usize>, source: Source) {
        self.list.push((range, source));
    }

    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        let origins = vec![self.source.origin(range.start); text.len()];
        self.splice(range, Source { text: text.to_owned(), origins });
    }

    pub fn insert(&mut self, at: usize, text: &str) {
        self.replace(at..at, text);
    }

    /// Takes out `range` and a comma after it. Where that leaves its lines empty, they go too.
    pub fn cut(&mut self, range: Range<usize>) {
        let text = &self.source.text;
        let before = text[..range.start].trim_end_matches([' ', '\t']);
        let after = text[range.end..].trim_start();
        let after = after.strip_prefix(',').unwrap_or(&text[range.end..]).trim_start_matches(' ');
        let end = text.len() - after.len();
        let is_alone = (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n');
        self.replace(if is_alone { before.len()..end + 1 } else { range.start..end }, "");
    }

    pub fn apply(mut self) -> Source {
        // At one position, insertions come first and then the longest replacement.
        self.list.sort_by_key(|(range, _)| (range.start, !range.is_empty(), !range.end));
        let mut result = Source::default();
        let mut done = 0;
        for (range, new) in &self.list {
            if range.start >= done {
                result.append(self.source, done..range.start);
                result.push(new);
                done = range.end;
            } else if new.text.is_empty() {
                done = done.max(range.end);
            }
        }
        result.append(self.source, done..self.source.text.len());
        result
    }
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file.path, self.line)
    }
}

pub fn range_of(node: &impl syn::spanned::Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// For each token at every depth, calls `visit` with the tokens of its group that come before it,
/// and with the rest, which start with the token itself.
pub fn each_token(tokens: TokenStream, visit: &mut impl FnMut(&[TokenTree], &[TokenTree])) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        visit(&tokens[..at], &tokens[at..]);
        if let TokenTree::Group(group) = token {
            each_token(group.stream(), visit);
        }
    }
}

/// Whether `token` is the word or the punctuation `text`.
pub fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(word) => word == text,
        TokenTree::Punct(mark) => text.chars().eq([mark.as_char()]),
        _ => false,
    }
}

/// Whether `tokens` start with `::`.
pub fn is_path_separator(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), second, ..]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is(second, ":"))
}

/// The pieces of `text` that could be names. Some of them are empty.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_')
}
