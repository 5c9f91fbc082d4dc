//! One source file from a solver and the crates that it stands on.

mod layout;
mod load;
mod mentions;
mod pack;
mod reach;
mod scopes;
mod shake;
mod unused;

use crate::workspace::{Package, Workspace, in_rust};
use crate::{show, suite};
use anyhow::{Context, Result, bail, ensure};
use quote::format_ident;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use syn::{Item, parse_quote};

const MOST_BYTES: usize = 64_000;
const EDITIONS: [&str; 2] = ["2021", "2024"];
const STAND_INS: [(&str, &str); 2] = [
    ("bitvec", include_str!("../../stand-ins/bitvec.rs")),
    ("smallvec", include_str!("../../stand-ins/smallvec.rs")),
];

#[derive(clap::Args)]
#[group(id = "bundle")]
pub struct Options {
    /// The puzzle
    name: String,
    #[command(flatten)]
    options: suite::Options,
}

/// Whether the bundle passed its fixtures. Only then is it written.
pub fn bundle(workspace: &Workspace, Options { name, options }: &Options) -> Result<bool> {
    let fixtures = workspace.fixtures(name)?;
    let dir = workspace.target.join("bundle");
    let (result, draft) =
        (dir.join(format!("{name}.rs")), dir.join("build").join(format!("{name}.rs")));
    // An old bundle must not be mistaken for this one.
    let _ = fs::remove_file(&result);
    let items = trim(fold(workspace, name)?)?;
    // Libraries are packed only as far as need be, from the last. `main` and the solver never are.
    let mut source = String::new();
    for plain in (2..=items.len()).rev() {
        source = layout::print(name, &items, plain);
        if source.len() <= MOST_BYTES {
            break;
        }
    }
    fs::create_dir_all(dir.join("build"))?;
    fs::write(&draft, &source)?;
    let size = show::grouped(source.len() as u64);
    ensure!(
        source.len() <= MOST_BYTES,
        "the bundle has {size} bytes, and judges take at most {}: see {}",
        show::grouped(MOST_BYTES as u64),
        show::path(&draft)
    );
    for edition in EDITIONS {
        if !suite::judge(&fixtures, options, &[compile(&draft, edition)?.into()])? {
            return Ok(false);
        }
    }
    fs::rename(&draft, &result)?;
    if !options.json {
        say!("{}: {size} bytes, for editions {}", show::path(&result), EDITIONS.join(" and "))?;
    }
    Ok(true)
}

/// `main`, and a module for each crate with what `main` can reach in it.
fn fold(workspace: &Workspace, name: &str) -> Result<Vec<Item>> {
    let solver = workspace.package(name).with_context(|| format!("there is no crate `{name}`"))?;
    let solver_module = format_ident!("{}", in_rust(name));
    let mut items = vec![parse_quote! {
        fn main() -> std::process::ExitCode {
            judge_io::run(#solver_module::answer)
        }
    }];
    let (members, foreign) = dependencies(workspace, solver);
    let bundled =
        members.iter().map(|member| member.name.as_str()).chain(STAND_INS.map(|(name, _)| name));
    let libraries: Vec<String> = bundled.skip(1).map(in_rust).collect();
    for member in members {
        let library = member.targets.iter().find(|target| target.kind == ["lib"]);
        let root = &library
            .with_context(|| format!("the crate `{}` has no library", member.name))?
            .src_path;
        items.push(load::as_module(&in_rust(&member.name), load::crate_at(root)?, &libraries)?);
    }
    for (name, source) in STAND_INS {
        items.push(load::as_module(name, load::crate_in(source)?, &libraries)?);
    }
    let reach = reach::Reach::from_main(&items);
    ensure!(
        reach.defines(&[in_rust(name), "answer".into()]),
        "a bundle starts at `pub fn answer(&mut Input, &mut Output)`, which {name}'s lib.rs lacks"
    );
    if let Some((module, needed)) = reach.outside.iter().find(|(_, root)| foreign.contains(root)) {
        bail!(
            "`{}` uses the crate `{needed}`, which cannot be bundled: between input and answer only \
             std, bitvec, smallvec and this workspace's crates may be used",
            module.join("::")
        );
    }
    Ok(shake::keep_reached(&reach, &items))
}

/// `items` without unused functions and what only those needed, if it still compiles then.
fn trim(items: Vec<Item>) -> Result<Vec<Item>> {
    let scratch = tempfile::tempdir()?;
    let Some(used) = unused::without_unused(&items, scratch.path())? else { return Ok(items) };
    let trimmed = shake::keep_reached(&reach::Reach::from_main(&used), &used);
    Ok(if unused::without_unused(&trimmed, scratch.path())?.is_some() { trimmed } else { items })
}

/// The members that `solver` stands on, itself first, and the other crates that they depend on.
fn dependencies<'a>(
    workspace: &'a Workspace,
    solver: &'a Package,
) -> (Vec<&'a Package>, BTreeSet<String>) {
    let (mut members, mut foreign, mut searched) = (vec![solver], BTreeSet::new(), 0);
    while let Some(&member) = members.get(searched) {
        for dependency in member.dependencies.iter().filter(|dependency| dependency.kind.is_none())
        {
            match workspace.package(&dependency.name) {
                Some(found) if members.iter().any(|known| known.name == found.name) => {}
                Some(found) => members.push(found),
                None => drop(
                    foreign.insert(in_rust(dependency.rename.as_ref().unwrap_or(&dependency.name))),
                ),
            }
        }
        searched += 1;
    }
    (members, foreign)
}

fn compile(source: &Path, edition: &str) -> Result<PathBuf> {
    let stem = source.file_stem().unwrap_or_default().display();
    let program =
        source.with_file_name(format!("{stem}-{edition}{}", std::env::consts::EXE_SUFFIX));
    let status = rustc(edition, source).args(["-O", "-o"]).arg(&program).status();
    ensure!(
        status.context("cannot run rustc")?.success(),
        "the bundle does not compile under edition {edition}: see rustc's message above"
    );
    Ok(program)
}

fn rustc(edition: &str, source: &Path) -> Command {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition", edition]).arg(source);
    rustc
}
