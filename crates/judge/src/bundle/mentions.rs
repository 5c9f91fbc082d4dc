//! The names that a piece of code uses. They are read from tokens, so that macros hide none.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::UseTree;

/// The segments of a path, or of a module's place in the bundle.
pub type Path = Vec<String>;

#[derive(Default)]
pub struct Mentions {
    pub paths: Vec<Path>,
    /// Names that are called on a value, or follow a type that is no plain path: `<T>::new`.
    pub methods: Vec<String>,
    pub associated: Vec<String>,
}

impl Mentions {
    pub fn of(code: &impl ToTokens) -> Self {
        let mut mentions = Self::default();
        mentions.scan(code.to_token_stream());
        mentions
    }

    fn scan(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut at = 0;
        while at < tokens.len() {
            match &tokens[at] {
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Literal(literal) => self.scan_format_string(&literal.to_string()),
                TokenTree::Ident(_) => at = self.scan_name(&tokens, at),
                TokenTree::Punct(_) => {}
            }
            at += 1;
        }
    }

    /// Takes the name or path that starts at `first`, and gives the place of its last token.
    fn scan_name(&mut self, tokens: &[TokenTree], first: usize) -> usize {
        let name = tokens[first].to_string();
        let before = |back: usize, symbol| {
            first.checked_sub(back).is_some_and(|at| is_punct(tokens, at, symbol))
        };
        if before(1, '.') && !before(2, '.') {
            let has_arguments = matches!(tokens.get(first + 1), Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis);
            self.methods.extend((has_arguments || is_separator(tokens, first + 1)).then_some(name));
            return first;
        }
        if first >= 2 && is_separator(tokens, first - 2) {
            self.associated.push(name);
            return first;
        }
        if name == "use" {
            // An import inside a function: `use a::{b, c}` is no plain path.
            let tree = tokens[first + 1..].iter().take_while(|token| token.to_string() != ";");
            let imports =
                syn::parse2(tree.cloned().collect()).map(|tree| imports(&tree)).unwrap_or_default();
            self.paths.extend(imports.into_iter().map(|import| {
                [import.path, import.name.map_or(vec!["*".into()], |_| vec![])].concat()
            }));
        }
        let (mut path, mut last) = (vec![name], first);
        while let (true, Some(TokenTree::Ident(segment))) =
            (is_separator(tokens, last + 1), tokens.get(last + 3))
        {
            path.push(segment.to_string());
            last += 3;
        }
        self.paths.push(path);
        last
    }

    /// `"{LIMIT}"` and `"{:WIDTH$}"` use names too.
    fn scan_format_string(&mut self, literal: &str) {
        let holes = literal.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        let words = holes
            .flat_map(|hole| hole.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_'));
        self.paths.extend(words.map(|word| vec![word.to_owned()]));
    }
}

fn is_punct(tokens: &[TokenTree], at: usize, symbol: char) -> bool {
    matches!(tokens.get(at), Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
}

/// Whether `::` starts at `at`.
pub fn is_separator(tokens: &[TokenTree], at: usize) -> bool {
    let is_joined = matches!(tokens.get(at), Some(TokenTree::Punct(punct)) if punct.spacing() == Spacing::Joint);
    is_joined && is_punct(tokens, at, ':') && is_punct(tokens, at + 1, ':')
}

/// One leaf of a `use`.
#[derive(Clone)]
pub struct Import {
    /// What it is called here, or `None` for a glob.
    pub name: Option<String>,
    pub path: Path,
}

/// The leaves of `tree`, from left to right.
pub fn imports(tree: &UseTree) -> Vec<Import> {
    fn below(tree: &UseTree, prefix: &[String]) -> Vec<Import> {
        let join = |last: &syn::Ident| match last == "self" && !prefix.is_empty() {
            true => prefix.to_vec(),
            false => [prefix, &[last.to_string()]].concat(),
        };
        match tree {
            UseTree::Path(inner) => below(&inner.tree, &join(&inner.ident)),
            UseTree::Name(leaf) => {
                vec![Import { name: join(&leaf.ident).pop(), path: join(&leaf.ident) }]
            }
            UseTree::Rename(leaf) => {
                vec![Import { name: Some(leaf.rename.to_string()), path: join(&leaf.ident) }]
            }
            UseTree::Glob(_) => vec![Import { name: None, path: prefix.to_vec() }],
            UseTree::Group(group) => {
                group.items.iter().flat_map(|tree| below(tree, prefix)).collect()
            }
        }
    }
    below(tree, &[])
}
