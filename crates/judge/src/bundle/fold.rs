//! Whole crates as the modules of one file. Their text is copied, and edited only where it speaks
//! of files, of Cargo's settings, or of a crate's root.

use super::cfg;
use super::crates::{Crates, Member};
use super::source::{Edits, File, Source, each_token, is, is_separator, range_of};
use crate::show;
use anyhow::{Context, Result};
use proc_macro2::{Group, Literal, TokenTree};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, ExprLit, Item, Lit, Macro, Meta, Token};

pub const LIBRARIES: [&str; 2] = ["grid_core", "judge_io"];
pub const STAND_INS: [(&str, &str); 2] = [
    ("bitvec", include_str!("../../stand-ins/bitvec.rs")),
    ("smallvec", include_str!("../../stand-ins/smallvec.rs")),
];

/// Attributes that change no answer, in anyone's code.
const IDLE: [&str; 5] = ["deny", "deprecated", "doc", "forbid", "warn"];
/// And those that our libraries can do without.
const IDLE_IN_OURS: [&str; 5] = ["allow", "expect", "must_use", "non_exhaustive", "track_caller"];

#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Core,
    Forgiving,
}

/// `main`, then a module for each crate of the workspace.
pub fn members(crates: &Crates, reader: Reader) -> Result<Source> {
    let solver = &crates.solver().name;
    let main = format!(
        "// The solver `{solver}`, with what it uses of its libraries.\n#![allow(warnings)]\n\n\
         fn main() -> std::process::ExitCode {{\n    judge_io::run_submission({solver}::answer)\n}}\n"
    );
    let mut bundle =
        Source::new(File { path: "main".into(), home: String::new(), is_ours: false }, &main);
    for member in &crates.members {
        let root = &member.build.target.src_path;
        let mut fold = Fold::new(&member.build.target.name, Some(member), reader);
        fold.is_library = fold.name != solver;
        fold.roots.extend(member.dependencies.clone().into_iter().filter(|(_, name)| {
            crates.members.iter().any(|other| other.build.target.name == *name)
        }));
        let source = fold.file(root.as_ref(), folder_of(root.as_ref()))?;
        bundle = fold.add_to(&bundle, &source);
    }
    Ok(bundle)
}

/// `bundle` with our own modules in place of `bitvec` and `smallvec`.
pub fn with_stand_ins(bundle: &Source, crates: &Crates) -> Result<Source> {
    let mut edits = bundle.edit();
    for member in &crates.members {
        let mut roots = member.dependencies.clone();
        roots.retain(|_, name| STAND_INS.iter().any(|(stand_in, _)| stand_in == name));
        reroot(&mut edits, &member.build.target.name, roots);
    }
    let mut bundle = edits.apply();
    for (name, text) in STAND_INS {
        let mut fold = Fold::new(name, None, Reader::Core);
        let path = Path::new(name);
        let source = fold.text(text, path, path)?;
        bundle = fold.add_to(&bundle, &source);
    }
    Ok(bundle)
}

/// Leads the paths in the crate `home` that start at a key of `roots` to the module of its value.
fn reroot(edits: &mut Edits, home: &str, mut roots: BTreeMap<String, String>) {
    let source = edits.source;
    let is_home = |token: &TokenTree| source.origin(range_of(token).start).file.home == home;
    let mut externs = Vec::new();
    each_token(source.tokens(), &mut |_, rest| {
        if let [first, second, name, rest @ ..] = rest
            && is(first, "extern")
            && is(second, "crate")
            && is_home(first)
            && let Some(module) = roots.get(&name.to_string().replace("self", "crate")).cloned()
        {
            let alias = if is(&rest[0], "as") { &rest[1] } else { name };
            let end = range_of(alias).end;
            edits.replace(range_of(first).start..end, &format!("use crate::{module} as {alias}"));
            externs.push(name.to_string());
            roots.insert(alias.to_string(), module);
        }
    });
    let mut list_after_use = 0..0;
    each_token(source.tokens(), &mut |before, rest| {
        let is_imported = before.last().is_some_and(|last| is(last, "use"));
        if is_imported && matches!(rest[0], TokenTree::Group(_)) {
            list_after_use = range_of(&rest[0]);
        }
        let TokenTree::Ident(word) = &rest[0] else { return };
        let Some(module) = roots.get(&word.to_string()).filter(|_| is_home(&rest[0])) else {
            return;
        };
        let mut range = range_of(word);
        let is_imported = is_imported || list_after_use.contains(&range.start);
        let is_global = before.len() >= 2 && is_separator(&before[before.len() - 2..]);
        if is_global {
            // Only a name that touches the `::` makes it the middle of a path, as rustfmt has it.
            range.start = range_of(&before[before.len() - 2]).start;
            if source.text[..range.start]
                .ends_with(|last: char| last.is_alphanumeric() || "_>".contains(last))
            {
                return;
            }
        }
        let is_variable = word != "crate" && before.last().is_some_and(|last| is(last, "$"));
        // As after `#[macro_use] extern crate smallvec`. The macro is at the bundle's root.
        let is_macro = matches!(rest, [_, bang, TokenTree::Group(_), ..] if is(bang, "!"))
            && externs.contains(&word.to_string());
        if !is_variable && (is_macro || is_separator(&rest[1..]) || is_imported || is_global) {
            edits.replace(range, &format!("crate::{module}"));
        }
    });
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// One crate on its way into the bundle.
struct Fold<'a> {
    name: &'a str,
    /// None for a stand-in.
    member: Option<&'a Member>,
    reader: Reader,
    is_library: bool,
    roots: BTreeMap<String, String>,
    /// `#[macro_export]` puts these at the bundle's root, and they must be at the crate's too.
    exported: Vec<String>,
    /// What works only at the bundle's root.
    hoisted: String,
}

impl<'a> Fold<'a> {
    fn new(name: &'a str, member: Option<&'a Member>, reader: Reader) -> Self {
        let roots = BTreeMap::from([("crate".to_owned(), name.to_owned())]);
        Self {
            name,
            member,
            reader,
            is_library: true,
            roots,
            exported: Vec::new(),
            hoisted: String::new(),
        }
    }

    fn is_ours(&self) -> bool {
        self.member.is_none() || LIBRARIES.contains(&self.name)
    }

    fn add_to(self, bundle: &Source, source: &Source) -> Source {
        let mut edits = source.edit();
        // A library's private method must not take the place of a user's with the same name.
        each_token(source.tokens(), &mut |_, rest| {
            if let [first, within, ..] = rest
                && self.is_library
                && is(first, "pub")
                && within.to_string() == "(crate)"
            {
                edits.replace(range_of(within), &format!("(in crate::{})", self.name));
            }
        });
        reroot(&mut edits, self.name, self.roots);
        let exports = self.exported.iter().map(|name| format!("\npub use crate::{name};"));
        let closing = format!("{}\n}}\n\n", exports.collect::<String>());
        let module = edits.apply().between(&format!("mod {} {{\n", self.name), &closing);
        let mut edits = bundle.edit();
        edits.insert(bundle.text.find("\nfn main").unwrap_or(0), &self.hoisted);
        edits.splice(bundle.text.len()..bundle.text.len(), module);
        edits.apply()
    }

    /// The options that Cargo sets. Those of the target are left to the judge's compiler.
    fn option(&self, option: &str) -> Option<bool> {
        if let Some(feature) = option.strip_prefix("feature=") {
            let features =
                self.member.filter(|_| !self.is_ours()).map(|member| &member.build.features);
            return Some(
                features.into_iter().flatten().any(|name| name == feature.trim_matches('"')),
            );
        }
        match option {
            "test" | "doc" | "doctest" => Some(false),
            "lean_reader" => Some(self.reader == Reader::Core),
            _ => None,
        }
    }

    /// `children` is the folder of the file's own modules.
    fn file(&mut self, path: &Path, children: &Path) -> Result<Source> {
        let text = std::fs::read_to_string(path);
        self.text(&text.with_context(|| format!("cannot read {}", path.display()))?, path, children)
    }

    fn text(&mut self, text: &str, path: &Path, children: &Path) -> Result<Source> {
        let source = self.with_includes(text, path);
        let mut edits = source.edit();
        for range in cfg::switched_off(&source.parse()?, &|option| self.option(option)) {
            edits.cut(range);
        }
        let source = self.with_options_settled(&edits.apply());
        let mut walk = Walk {
            fold: self,
            edits: source.edit(),
            beside: folder_of(path).to_owned(),
            children: children.to_owned(),
            result: Ok(()),
        };
        walk.visit_file(&source.parse()?);
        walk.result.map(|()| walk.edits.apply())
    }

    /// Replaces `include!` and its kin. What cannot be read stays, for rustc to refuse if it is used.
    fn with_includes(&self, text: &str, path: &Path) -> Source {
        let file = File { path: show::path(path), home: self.name.into(), is_ours: self.is_ours() };
        let source = Source::new(file, text);
        let mut edits = source.edit();
        each_token(source.tokens(), &mut |before, rest| {
            let [TokenTree::Ident(name), bang, TokenTree::Group(arguments), after @ ..] = rest
            else {
                return;
            };
            let start = match before {
                [.., root, _, _] if is(root, "std") || is(root, "core") => range_of(root).start,
                _ => range_of(name).start,
            };
            let range = start..range_of(arguments).end;
            let Some(argument) = is(bang, "!").then(|| self.first_text(arguments)).flatten() else {
                return;
            };
            let file = folder_of(path).join(&argument);
            let text = || std::fs::read_to_string(&file).ok();
            let literal = match name.to_string().as_str() {
                "env" => self.variable(&argument).map(|value| Literal::string(&value)),
                "include_str" => text().map(|text| Literal::string(&text)),
                "include_bytes" => {
                    std::fs::read(&file).ok().map(|bytes| Literal::byte_string(&bytes))
                }
                "include" if file != path => {
                    let Some(code) = text().map(|text| self.with_includes(&text, &file)) else {
                        return;
                    };
                    if syn::parse_str::<Expr>(&code.text).is_ok() {
                        return edits.splice(range, code.between("(", "\n)"));
                    }
                    let semicolon = after.first().filter(|next| is(next, ";"));
                    return edits.splice(
                        start..semicolon.map_or(range.end, |last| range_of(last).end),
                        code,
                    );
                }
                _ => None,
            };
            if let Some(literal) = literal {
                edits.replace(range, &literal.to_string());
            }
        });
        edits.apply()
    }

    fn variable(&self, name: &str) -> Option<String> {
        self.member?.variables.get(name).cloned()
    }

    fn first_text(&self, arguments: &Group) -> Option<String> {
        let parser = Punctuated::<Expr, Token![,]>::parse_terminated;
        self.text_of(syn::parse::Parser::parse2(parser, arguments.stream()).ok()?.first()?)
    }

    /// The value of a string made of literals, `concat!` and `env!`.
    fn text_of(&self, value: &Expr) -> Option<String> {
        let parts = |call: &Macro| -> Option<String> {
            let parts =
                call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated).ok()?;
            parts.iter().map(|part| self.text_of(part)).collect()
        };
        match value {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
            Expr::Macro(call) if call.mac.path.is_ident("concat") => parts(&call.mac),
            Expr::Macro(call) if call.mac.path.is_ident("env") => self.variable(&parts(&call.mac)?),
            _ => None,
        }
    }

    /// Writes Cargo's options as `all()` or `any()` in the conditions that are left, macros' too.
    fn with_options_settled(&self, source: &Source) -> Source {
        let mut edits = source.edit();
        each_token(source.tokens(), &mut |_, rest| {
            let ([name, TokenTree::Group(list), ..] | [name, _, TokenTree::Group(list), ..]) = rest
            else {
                return;
            };
            if is(name, "cfg") || is(name, "cfg_attr") {
                let mut conditions: Vec<Meta> = cfg::parts(&syn::parse_quote!(cfg #list));
                conditions.truncate(1);
                while let Some(condition) = conditions.pop() {
                    match cfg::holds(&condition, &|option| self.option(option)) {
                        Some(true) => edits.replace(range_of(&condition), "all()"),
                        Some(false) => edits.replace(range_of(&condition), "any()"),
                        None => conditions.extend(cfg::parts(&condition)),
                    }
                }
            }
        });
        edits.apply()
    }
}

/// Inlines a file's modules and drops its idle attributes.
struct Walk<'a, 'b> {
    fold: &'a mut Fold<'b>,
    edits: Edits<'a>,
    /// Where a `#[path]` starts from.
    beside: PathBuf,
    children: PathBuf,
    result: Result<()>,
}

impl Visit<'_> for Walk<'_, '_> {
    fn visit_attribute(&mut self, attribute: &Attribute) {
        let is_any = |names: &[&str]| names.iter().any(|name| attribute.path().is_ident(name));
        let text = &self.edits.source.text[range_of(attribute)];
        if is_any(&["feature", "recursion_limit"]) {
            self.fold.hoisted.insert_str(0, &format!("{text}\n"));
        }
        if is_any(&["feature", "recursion_limit", "path", "no_std"])
            || is_any(&IDLE)
            || is_any(&IDLE_IN_OURS) && self.fold.is_ours()
            || text == "#[cfg(all())]"
            || text.starts_with("#[cfg_attr(any()")
        {
            self.edits.cut(range_of(attribute));
        }
    }

    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Macro(rules)
                if rules.attrs.iter().any(|it| it.path().is_ident("macro_export")) =>
            {
                self.fold.exported.extend(rules.ident.as_ref().map(ToString::to_string));
            }
            Item::ExternCrate(import) if import.ident == "alloc" => {
                self.fold.hoisted += "extern crate alloc;\n";
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        let stated = module.attrs.iter().find(|attribute| attribute.path().is_ident("path"));
        let stated =
            stated.and_then(|path| self.fold.text_of(&path.meta.require_name_value().ok()?.value));
        let stated = stated.map(|path| self.beside.join(path));
        let folder = self.children.join(module.ident.to_string().trim_start_matches("r#"));
        let outer = (self.beside.clone(), self.children.clone());
        self.children = stated.clone().unwrap_or(folder.clone());
        self.beside = self.children.clone();
        visit::visit_item_mod(self, module);
        (self.beside, self.children) = outer;

        let content = module.semi.map(|semicolon| {
            let content = match stated.or(Some(folder.join("mod.rs")).filter(|file| file.exists()))
            {
                Some(file) => self.fold.file(&file, folder_of(&file)),
                None => self.fold.file(&folder.with_extension("rs"), &folder),
            };
            content.map(|content| {
                self.edits.splice(range_of(&semicolon), content.between(" {\n", "\n}"))
            })
        });
        if let Some(Err(error)) = content {
            self.result = Err(error);
        }
    }
}
