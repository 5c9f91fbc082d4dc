//! Text that remembers, through every edit, where each of its bytes came from.

use proc_macro2::{Spacing, TokenStream, TokenTree};
use std::ops::Range;
use std::rc::Rc;

pub struct File {
    /// As it is shown to the user.
    pub path: String,
    /// The crate, as Rust spells it.
    pub home: String,
    /// Whether it is one of our libraries, whose ways we know, rather than the user's code.
    pub is_ours: bool,
}

#[derive(Clone)]
pub struct Origin {
    pub file: Rc<File>,
    pub line: usize,
    /// The innermost part around the byte, once the text has been outlined.
    pub part: usize,
}

#[derive(Clone, Default)]
pub struct Source {
    pub text: String,
    pub origins: Vec<Origin>,
}

/// Replacements in a source, in any order. One that starts inside another is dropped.
pub struct Edits<'a> {
    pub source: &'a Source,
    list: Vec<(Range<usize>, Source)>,
}

impl Source {
    pub fn new(file: File, text: &str) -> Self {
        // As rustc reads it, so that its offsets are ours.
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n") + "\n";
        let file = Rc::new(file);
        let origins = text.split_inclusive('\n').zip(1..).flat_map(|(bytes, line)| {
            std::iter::repeat_n(Origin { file: file.clone(), line, part: 0 }, bytes.len())
        });
        Self { origins: origins.collect(), text }
    }

    pub fn append(&mut self, other: &Self, range: Range<usize>) {
        self.text += &other.text[range.clone()];
        self.origins.extend_from_slice(&other.origins[range]);
    }

    pub fn between(&self, before: &str, after: &str) -> Self {
        let mut edits = self.edit();
        edits.insert(0, before);
        edits.insert(self.text.trim_end().len(), after);
        edits.apply()
    }

    pub fn origin(&self, at: usize) -> &Origin {
        &self.origins[at.min(self.origins.len() - 1)]
    }

    pub fn parse(&self) -> anyhow::Result<syn::File> {
        syn::parse_str(&self.text).map_err(|error| {
            anyhow::anyhow!("{}: {error}", self.origin(error.span().byte_range().start))
        })
    }

    pub fn tokens(&self) -> TokenStream {
        // What is not even made of tokens is left for rustc to refuse.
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
        let origins = vec![self.source.origin(range.start).clone(); text.len()];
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
        self.list.sort_by_key(|(range, _)| (range.start, !range.is_empty(), !range.end));
        let mut result = Source::default();
        let mut done = 0;
        for (range, new) in &self.list {
            if range.start >= done {
                result.append(self.source, done..range.start);
                result.append(new, 0..new.text.len());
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

/// Calls `visit` with the tokens before and from each token, at every depth.
pub fn each_token(tokens: TokenStream, visit: &mut impl FnMut(&[TokenTree], &[TokenTree])) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        visit(&tokens[..at], &tokens[at..]);
        if let TokenTree::Group(group) = token {
            each_token(group.stream(), visit);
        }
    }
}

/// Whether `token` is the word or the mark `text`.
pub fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(word) => word == text,
        TokenTree::Punct(mark) => text.chars().eq([mark.as_char()]),
        _ => false,
    }
}

/// Whether `tokens` start with `::`.
pub fn is_separator(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), second, ..]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is(second, ":"))
}

/// All that could be a name in `text`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_')
}
