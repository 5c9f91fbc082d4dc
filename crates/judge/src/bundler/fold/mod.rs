//! Folding crates into one file, in which each crate becomes a module.
//!
//! Their text is copied, and edited only where it depends on being a crate: where it names other
//! files ([`modules`], [`includes`]), Cargo's settings, or the root of a crate ([`paths`]).

mod includes;
mod modules;
mod paths;

pub use modules::inline;

use super::crates::{Crate, Crates};
use crate::syntax::source::{File, Source, each_token, is, words};
use anyhow::Result;
use modules::{ExportedMacro, Inlined, inline_text};
use paths::{Roots, narrow_visibility, redirect_paths};
use proc_macro2::TokenTree;
use std::collections::BTreeSet;

/// Our own small modules that take the place of two outside crates.
const STAND_INS: [(&str, &str); 2] = [
    ("bitvec", include_str!("../../../stand-ins/bitvec.rs")),
    ("smallvec", include_str!("../../../stand-ins/smallvec.rs")),
];

/// This goes at the end of `main.rs`, whose `main` is private to its module.
const CALL_MAIN: &str = "\n\npub fn call_main() -> std::process::ExitCode {
    std::process::Termination::report(main())\n}";

/// Where a bundle starts.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    /// `pub fn answer` in the puzzle's library. Nothing of `main.rs` is bundled.
    Answer,
    /// The puzzle's own `fn main`, which uses the puzzle's library.
    MainWithLibrary,
    /// The puzzle's own `fn main`. If there is a `lib.rs`, nothing of it is bundled.
    MainAlone,
}

pub fn has_stand_in(name: &str) -> bool {
    STAND_INS.iter().any(|(stand_in, _)| *stand_in == name)
}

/// A `main`, followed by a module for each crate of the workspace that the solver names.
pub fn crates(crates: &Crates, entry: Entry) -> Result<Source> {
    let mut first = crates.program.clone();
    let mut start = format!("{}::call_main()", first.name);
    match (entry, &crates.library) {
        (Entry::Answer, Some(library)) => {
            first = crates.libraries[0].clone();
            start = format!("judge_io::run({library}::answer)");
        }
        (Entry::MainWithLibrary, Some(library)) => {
            first.dependencies.insert(library.clone(), library.clone());
        }
        _ => {}
    }

    let mut modules = Source::default();
    let mut hoisted = BTreeSet::new();
    let mut queue = vec![&first];
    let mut done = 0;
    while let Some(&next) = queue.get(done) {
        let mut inlined = inline(next)?;
        let mut named: BTreeSet<&str> = words(&inlined.source.text).collect();
        named.extend(words(&start).filter(|_| done == 0));
        let mut roots_among = |dependencies: &Roots| {
            let mut roots = Roots::new();
            for (called, name) in dependencies.iter().filter(|it| named.contains(it.0.as_str())) {
                if let Some(library) = crates.libraries.iter().find(|library| library.name == *name)
                {
                    roots.insert(called.clone(), name.clone());
                    queue.extend(queue.iter().all(|known| known.name != *name).then_some(library));
                }
            }
            roots
        };
        let roots = roots_among(&next.dependencies);
        // A path in an exported macro is resolved where the macro is called, so it may name any of
        // the solver's dependencies.
        let mut macro_roots = Roots::new();
        if done > 0 && !inlined.exported_macros.is_empty() {
            macro_roots = roots_among(&first.dependencies);
            macro_roots.insert(next.name.clone(), next.name.clone());
        }
        hoisted.append(&mut inlined.hoisted);
        if done == 0 && entry != Entry::Answer && !has_no_main(&hoisted) {
            inlined.source = inlined.source.between("", CALL_MAIN);
        }
        modules.push(&module(&next.name, &inlined, roots, &macro_roots, done > 0));
        done += 1;
    }

    // In sorted order, `#![…]` comes before any item, as it must.
    let mut main = "#![allow(warnings)]\n".to_owned();
    main.extend(hoisted.iter().map(|line| format!("{line}\n")));
    if !has_no_main(&hoisted) {
        main += &format!("\nfn main() -> std::process::ExitCode {{\n    {start}\n}}\n");
    }
    let file = File { path: "main".into(), module: String::new(), is_ours: false };
    let mut bundle = Source::new(file, &main);
    bundle.push(&modules);
    Ok(bundle)
}

/// Whether the program has `#![no_main]`. It then exports a `main` of its own to the linker.
fn has_no_main(hoisted: &BTreeSet<String>) -> bool {
    hoisted.iter().any(|line| words(line).any(|word| word == "no_main"))
}

/// `bundle` with the stand-ins that its crates depend on.
pub fn stand_ins(bundle: &Source, crates: &Crates) -> Result<Source> {
    let mut edits = bundle.edit();
    let mut needed = BTreeSet::new();
    let tokens = bundle.tokens();
    for user in crates.libraries.iter().chain([&crates.program]) {
        let mut roots = user.dependencies.clone();
        roots.retain(|_, name| has_stand_in(name));
        if !roots.is_empty() {
            needed.extend(roots.values().cloned());
            redirect_paths(&mut edits, &tokens, &user.name, roots);
        }
    }
    let mut bundle = edits.apply();
    for (name, text) in STAND_INS.into_iter().filter(|(name, _)| needed.contains(*name)) {
        let stand_in =
            Crate { name: name.into(), root: name.into(), is_ours: true, ..Crate::default() };
        let inlined = inline_text(&stand_in, text)?;
        bundle.push(&module(name, &inlined, Roots::new(), &Roots::new(), true));
    }
    Ok(bundle)
}

/// Wraps a crate in `mod NAME { … }`. `roots` lists the other bundled crates that its code can
/// name, and `macro_roots` those that only its exported macros can name.
fn module(
    name: &str,
    inlined: &Inlined,
    mut roots: Roots,
    macro_roots: &Roots,
    is_dependency: bool,
) -> Source {
    let Inlined { source, exported_macros, .. } = inlined;
    roots.insert("crate".into(), name.into());
    let (mut edits, tokens) = (source.edit(), source.tokens());
    if is_dependency {
        narrow_visibility(&mut edits, &tokens, name);
    }
    redirect_paths(&mut edits, &tokens, name, roots);
    each_token(tokens, &mut |_, rest| {
        if let [keyword, _, defined, TokenTree::Group(rules), ..] = rest
            && is(keyword, "macro_rules")
            && exported_macros.iter().any(|exported| is(defined, &exported.name))
        {
            redirect_paths(&mut edits, &rules.stream(), name, macro_roots.clone());
        }
    });
    // `#[macro_export]` puts a macro at the bundle's root. Callers still look for it in its crate's
    // module, so that module re-exports it.
    let exports = exported_macros
        .iter()
        .map(|ExportedMacro { name, conditions }| format!("\n{conditions}pub use crate::{name};"));
    let closing = format!("{}\n}}\n\n", exports.collect::<String>());
    edits.apply().between(&format!("mod {name} {{\n"), &closing)
}
