//! A puzzle's own solver, built and told whether it may buffer its answers.

use crate::run::sanitizer;
use crate::show;
use crate::syntax::cfg::switched_off;
use crate::workspace::buffer::{BUFFER_VARIABLE, BufferHazards};
use crate::workspace::{OUR_LIBRARIES, Profile, Workspace, in_rust};
use anyhow::Result;
use cargo_metadata::{DependencyKind, Package};
use judging::{Build, Program};
use proc_macro2::TokenStream;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub struct Solver {
    pub program: Program,
    /// The note that says why the solver's `output` has no buffer, if it has none.
    pub unbuffered: Option<String>,
}

impl Solver {
    pub fn build(workspace: &Workspace, name: &str, profile: Profile) -> Result<Self> {
        let path = workspace.binary(name, profile)?;
        let hazards = hazards_in(workspace, &path);
        let mut program = Program::executable(path);
        program.environment.extend(hazards.allow_a_buffer().then_some((BUFFER_VARIABLE, "1")));
        if profile == Profile::OverflowChecks {
            program.build = Build::Sanitized;
        }
        program.can_be_sanitized = true;
        Ok(Self { program: sanitizer::prepared(program), unbuffered: hazards.note() })
    }
}

/// Scans the user's source files of `program` for anything that makes a buffer unsafe.
fn hazards_in(workspace: &Workspace, program: &Path) -> BufferHazards {
    let mut hazards = BufferHazards::default();
    let Some(sources) = sources_of(program) else {
        hazards.cannot_read(&show::path(program));
        return hazards;
    };
    for file in sources {
        let package = workspace.package_around(&file);
        if package.is_some_and(|it| OUR_LIBRARIES.contains(&in_rust(&it.name).as_str())) {
            continue;
        }
        let path = show::path(&file);
        match fs::read(&file).map(|bytes| String::from_utf8_lossy(&bytes).parse()) {
            Ok(Ok(code)) => {
                let unread = package.map(|it| outside_crates(workspace, it)).unwrap_or_default();
                let tests = tests_in(&code);
                hazards.read(code, &unread, |span| {
                    let is_test = tests.iter().any(|test| test.contains(&span.byte_range().start));
                    (!is_test).then(|| format!("{path}:{}", span.start().line))
                });
            }
            // This is data that the solver includes.
            Ok(Err(_)) if file.extension().is_none_or(|ending| ending != "rs") => {}
            _ => hazards.cannot_read(&path),
        }
    }
    hazards
}

/// The bytes of `code` that are compiled only for its tests.
fn tests_in(code: &TokenStream) -> Vec<Range<usize>> {
    let options = |option: &str| (option == "test").then_some(false);
    syn::parse2(code.clone()).map(|file| switched_off(&file, &options)).unwrap_or_default()
}

/// The source files of `program`, from the `.d` file that Cargo writes beside it. That file leaves
/// out the crates from a registry.
fn sources_of(program: &Path) -> Option<Vec<PathBuf>> {
    let rule = fs::read_to_string(program.with_extension("d")).ok()?;
    // While the list is split, NUL stands in for a space within a path.
    let files = rule.split_once(": ")?.1.replace("\\ ", "\0");
    Some(files.split_whitespace().map(|file| file.replace('\0', " ").into()).collect())
}

/// The names under which `package` knows crates from outside the workspace, apart from the two that
/// we know to print nothing.
fn outside_crates(workspace: &Workspace, package: &Package) -> Vec<String> {
    let outside = package.dependencies.iter().filter(|dependency| {
        dependency.kind == DependencyKind::Normal
            && !["bitvec", "smallvec"].contains(&dependency.name.as_str())
            && workspace.package(&dependency.name).is_none()
    });
    outside.map(|it| in_rust(it.rename.as_ref().unwrap_or(&it.name))).collect()
}
