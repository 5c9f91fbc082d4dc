//! The files of one crate as one text, with each `mod NAME;` replaced by its file's contents.

use super::includes;
use super::paths::crate_as_super;
use crate::bundler::crates::Crate;
use crate::show;
use crate::syntax::cfg;
use crate::syntax::source::{Edits, Source, range_of};
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use syn::visit::{self, Visit};
use syn::{Attribute, Item};

/// Attributes that change no answer, and are dropped from anyone's code.
const NEEDLESS: [&str; 7] = ["deny", "deprecated", "doc", "forbid", "no_std", "path", "warn"];
/// The attributes of these tools are dropped too. rustc treats an item that has one as written by a
/// macro, and refuses a path to a `#[macro_export]` macro that was written that way.
const TOOLS: [&str; 2] = ["clippy", "rustfmt"];
/// More attributes that are dropped, but only from our libraries.
const NEEDLESS_IN_OURS: [&str; 5] =
    ["allow", "expect", "must_use", "non_exhaustive", "track_caller"];
/// Attributes that work only at the root of a crate, and so move to the bundle's root.
const CRATE_LEVEL: [&str; 3] = ["feature", "no_main", "recursion_limit"];

/// A crate with all of its files inlined into one source.
#[derive(Default)]
pub struct Inlined {
    pub source: Source,
    pub exported_macros: Vec<ExportedMacro>,
    /// The attributes and items that it needs at the bundle's root.
    pub hoisted: BTreeSet<String>,
}

/// A macro that has `#[macro_export]`.
pub struct ExportedMacro {
    pub name: String,
    /// The `#[cfg(…)]` attributes on the macro and on the items that enclose it.
    pub conditions: String,
}

pub fn inline(owner: &Crate) -> Result<Inlined> {
    inline_text(owner, &read(&owner.root)?)
}

/// Inlines a crate whose root file has this `text`.
pub fn inline_text(owner: &Crate, text: &str) -> Result<Inlined> {
    let mut inliner = Inliner { owner, found: Inlined::default(), conditions: String::new() };
    let source = inliner.file(text, &owner.root, &owner.root.with_file_name(""))?;
    Ok(Inlined { source, ..inliner.found })
}

fn read(path: &Path) -> Result<String> {
    std::fs::read_to_string(path).with_context(|| format!("cannot read {}", show::path(path)))
}

/// A file of our libraries with its doc comments emptied. They would be dropped later anyway, but
/// parsing them is slow. This is not safe for the user's code, where a line that looks like a doc
/// comment might be part of a string.
fn without_docs(text: &str) -> String {
    let is_doc = |line: &str| ["///", "//!"].iter().any(|it| line.trim_start().starts_with(it));
    text.lines().flat_map(|line| [if is_doc(line) { "" } else { line }, "\n"]).collect()
}

struct Inliner<'a> {
    owner: &'a Crate,
    found: Inlined,
    /// The `#[cfg(…)]` attributes of the item that is being visited, and of those that enclose it.
    conditions: String,
}

impl Inliner<'_> {
    /// Inlines the modules of the file at `path`, which has this `text`. Their files are looked for
    /// in `module_folder`.
    fn file(&mut self, text: &str, path: &Path, module_folder: &Path) -> Result<Source> {
        let text = if self.owner.is_ours { &without_docs(text) } else { text };
        let source = includes::expand(self.owner, text, path);
        let source = cfg::resolve(source, &|option| self.is_set(option))?;
        let mut visitor = FileVisitor {
            inliner: self,
            edits: source.edit(),
            path_base: path.with_file_name(""),
            module_folder: module_folder.to_owned(),
            result: Ok(()),
        };
        visitor.visit_file(&source.parse()?);
        visitor.result.map(|()| visitor.edits.apply())
    }

    /// The `cfg` options that Cargo or the bundler sets. The rest are left to the judge's compiler.
    fn is_set(&self, option: &str) -> Option<bool> {
        if let Some(feature) = option.strip_prefix("feature=") {
            return Some(self.owner.features.iter().any(|name| name == feature.trim_matches('"')));
        }
        match option {
            "test" | "doc" | "doctest" => Some(false),
            "bundled" if self.owner.is_ours => Some(true),
            _ => None,
        }
    }
}

/// Inlines the modules of one file, and drops or hoists its attributes.
struct FileVisitor<'a, 'b> {
    inliner: &'a mut Inliner<'b>,
    edits: Edits<'a>,
    /// The folder that a `#[path]` is relative to.
    path_base: PathBuf,
    /// The folder that has the files of modules without a `#[path]`.
    module_folder: PathBuf,
    result: Result<()>,
}

fn is_any(attribute: &Attribute, names: &[&str]) -> bool {
    names.iter().any(|name| attribute.path().is_ident(name))
}

impl Visit<'_> for FileVisitor<'_, '_> {
    fn visit_attribute(&mut self, attribute: &Attribute) {
        let range = range_of(attribute);
        let text = &self.edits.source.text[range.clone()];
        if is_any(attribute, &CRATE_LEVEL) {
            self.inliner.found.hoisted.insert(text.to_owned());
        }
        if is_any(attribute, &["cfg"]) && text != "#[cfg(all())]" {
            self.inliner.conditions +=
                &format!("#[{}] ", &self.edits.source.text[range_of(&attribute.meta)]);
        }
        if is_any(attribute, &CRATE_LEVEL)
            || TOOLS.iter().any(|tool| attribute.path().segments[0].ident == tool)
            || is_any(attribute, &NEEDLESS)
            || is_any(attribute, &NEEDLESS_IN_OURS) && self.inliner.owner.is_ours
            || text == "#[cfg(all())]"
            || text.starts_with("#[cfg_attr(any()")
            || text.starts_with("#![cfg_attr(") && self.inliner.owner.is_ours
        {
            self.edits.cut(range);
        }
    }

    fn visit_item(&mut self, item: &Item) {
        let Inliner { owner, found, .. } = self.inliner;
        match item {
            Item::ExternCrate(import) if import.ident == "alloc" => {
                found.hoisted.insert("extern crate alloc;".into());
            }
            // The macros of a crate that the judge provides can only be imported at the root.
            Item::ExternCrate(import)
                if import.attrs.iter().any(|it| is_any(it, &["macro_use"]))
                    && !owner.dependencies.contains_key(&import.ident.to_string()) =>
            {
                found.hoisted.insert(self.edits.source.text[range_of(item)].to_owned());
                return self.edits.cut(range_of(item));
            }
            _ => {}
        }
        let outer = self.inliner.conditions.len();
        visit::visit_item(self, item);
        let Inliner { found, conditions, .. } = self.inliner;
        if let Item::Macro(syn::ItemMacro { attrs, ident: Some(name), .. }) = item
            && attrs.iter().any(|it| is_any(it, &["macro_export"]))
        {
            let (name, conditions) = (name.to_string(), conditions.clone());
            found.exported_macros.push(ExportedMacro { name, conditions });
        }
        conditions.truncate(outer);
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        let stated_path = module.attrs.iter().find(|it| is_any(it, &["path"])).and_then(|path| {
            let value = &path.meta.require_name_value().ok()?.value;
            Some(self.path_base.join(includes::string_value(self.inliner.owner, value)?))
        });
        let folder = self.module_folder.join(module.ident.to_string().trim_start_matches("r#"));

        // The files of the modules inside `mod NAME { … }` are in the folder NAME.
        let outer = (self.path_base.clone(), self.module_folder.clone());
        self.module_folder = stated_path.clone().unwrap_or(folder.clone());
        self.path_base = self.module_folder.clone();
        visit::visit_item_mod(self, module);
        (self.path_base, self.module_folder) = outer;

        let Some(semicolon) = module.semi else { return };
        let mod_rs = Some(folder.join("mod.rs")).filter(|file| file.exists());
        let (file, folder) = match stated_path.or(mod_rs) {
            Some(file) => (file.clone(), file.with_file_name("")),
            None => (folder.with_extension("rs"), folder),
        };
        match read(&file).and_then(|text| self.inliner.file(&text, &file, &folder)) {
            Ok(mut content) => {
                let owner = self.inliner.owner;
                if owner.is_ours && self.module_folder == owner.root.with_file_name("") {
                    content = crate_as_super(&content);
                }
                self.edits.splice(range_of(&semicolon), content.between(" {\n", "\n}"));
            }
            Err(error) => self.result = Err(error),
        }
    }
}
