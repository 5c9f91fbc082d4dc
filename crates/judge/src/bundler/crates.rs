//! The crates that a solver depends on, as Cargo builds them.

use crate::workspace::{OUR_LIBRARIES, Profile, Workspace, folder_of, in_rust};
use anyhow::{Context, Result, ensure};
use cargo_metadata::semver::Version;
use cargo_metadata::{Artifact, Dependency, DependencyKind, Package, Target};
use std::collections::{BTreeMap, BTreeSet};
use std::env::consts::DLL_EXTENSION;
use std::path::PathBuf;

/// The name of the bundle's module for `main.rs`. It cannot be the puzzle's name, because the
/// module for the puzzle's library has that.
const PROGRAM_MODULE: &str = "main_rs";

/// The compiled files of crates that are not bundled, by their names in Rust.
pub type Compiled = BTreeMap<String, Vec<PathBuf>>;

#[derive(Default)]
pub struct Crates {
    /// The name of the puzzle's package.
    pub package: String,
    /// The puzzle's `main.rs`.
    pub program: Crate,
    /// The name of the puzzle's library, if it has one.
    pub library: Option<String>,
    /// The value of `start` under `[package.metadata.bundle]` in the puzzle's manifest.
    pub start: Option<serde_json::Value>,
    /// The libraries from the workspace that can be bundled, the puzzle's own first.
    pub libraries: Vec<Crate>,
    /// The crates that `--provided` names, which the online judge supplies.
    pub provided: Compiled,
    /// The other crates from outside the workspace.
    pub outside: Compiled,
    /// The folders of all the libraries that Cargo built, where rustc finds a crate's own
    /// dependencies.
    pub library_folders: BTreeSet<PathBuf>,
}

#[derive(Clone, Default)]
pub struct Crate {
    /// The name of its module in the bundle.
    pub name: String,
    /// Its `lib.rs` or `main.rs`.
    pub root: PathBuf,
    /// Its edition. An older edition counts as 2021, since a bundle is always of 2021 or 2024.
    pub edition: &'static str,
    /// Whether it is one of our libraries or stand-ins, as opposed to the user's code.
    pub is_ours: bool,
    pub features: Vec<String>,
    /// Its dependencies: a map from the name that its code uses for each to the crate's real name.
    pub dependencies: BTreeMap<String, String>,
    /// The variables that Cargo sets for `env!`.
    pub variables: BTreeMap<&'static str, String>,
}

impl Crates {
    /// Builds the puzzle, so that Cargo resolves its features and reports its mistakes as usual.
    pub fn of(workspace: &Workspace, name: &str, provided: &[String]) -> Result<Self> {
        let puzzle =
            workspace.package(name).with_context(|| format!("there is no crate `{name}`"))?;
        let flag = if library_of(puzzle).is_some() { "--lib" } else { "--bins" };
        let built = &workspace.build(name, flag, Profile::Round)?;
        let programs = || puzzle.targets.iter().filter(|target| target.is_bin());
        let program = programs().find(|target| target.name == name).or(programs().next());
        let program = program.with_context(|| format!("`{name}` has no src/main.rs"))?;

        let mut crates = Self {
            package: puzzle.name.to_string(),
            library: library_of(puzzle).map(|library| in_rust(&library.name)),
            start: puzzle.metadata.pointer("/bundle/start").cloned(),
            library_folders: (built.iter().flat_map(library_files))
                .map(|file| file.with_file_name(""))
                .collect(),
            ..Self::default()
        };
        let mut unmatched: Vec<&String> = provided.iter().collect();
        let mut packages = vec![puzzle];
        let mut done = 0;
        while let Some(&package) = packages.get(done) {
            done += 1;
            let mut dependencies = BTreeMap::new();
            for dependency in &package.dependencies {
                let Some(build) = build_of(dependency, built) else { continue };
                let crate_name = in_rust(&build.target.name);
                let called = dependency.rename.as_deref().map_or(crate_name.clone(), in_rust);
                let names = [in_rust(&dependency.name), crate_name.clone()];
                let is_this = |flag: &String| names.contains(&in_rust(flag));
                let files = library_files(build);
                if provided.iter().any(is_this) {
                    unmatched.retain(|flag| !is_this(flag));
                    crates.provided.insert(crate_name, files);
                    continue;
                }
                match workspace.packages.iter().find(|member| member.id == build.package_id) {
                    Some(member) if !build.target.is_proc_macro() => {
                        packages.extend((!packages.contains(&member)).then_some(member));
                    }
                    _ => drop(crates.outside.insert(called.clone(), files)),
                }
                dependencies.insert(called, crate_name);
            }
            let describe = |target| Crate::new(package, target, built, dependencies.clone());
            crates.libraries.extend(library_of(package).map(describe));
            if package.id == puzzle.id {
                crates.program = Crate { name: PROGRAM_MODULE.into(), ..describe(program) };
            }
        }
        ensure!(
            unmatched.is_empty(),
            "--provided names `{}`, which is not among the dependencies in {}",
            unmatched[0],
            crate::show::path(puzzle.manifest_path.as_std_path())
        );
        Ok(crates)
    }

    /// Switches on `judge-io`'s feature `full-reader`, which is off at first because most bundles
    /// do not need its code. Returns false if the solver does not use `judge-io`.
    pub fn enable_full_reader(&mut self) -> bool {
        let judge_io = self.libraries.iter_mut().find(|library| library.name == "judge_io");
        judge_io.map(|library| library.features.push("full-reader".into())).is_some()
    }

    /// The user's crates, as opposed to our libraries.
    pub fn of_user(&self) -> impl Iterator<Item = &Crate> {
        self.libraries.iter().chain([&self.program]).filter(|it| !it.is_ours)
    }

    /// Whether the user's code depends on a crate in `outside`.
    pub fn user_has_outside_crates(&self) -> bool {
        self.of_user()
            .flat_map(|it| it.dependencies.keys())
            .any(|name| self.outside.contains_key(name))
    }
}

impl Crate {
    fn new(
        package: &Package,
        target: &Target,
        built: &[Artifact],
        dependencies: BTreeMap<String, String>,
    ) -> Self {
        let name = in_rust(&target.name);
        let is_ours = OUR_LIBRARIES.contains(&name.as_str());
        // A bundle has none of our libraries' features, unless `enable_full_reader` is called.
        let build = built.iter().find(|build| build.package_id == package.id && !is_ours);
        Self {
            root: target.src_path.clone().into(),
            edition: if target.edition >= cargo_metadata::Edition::E2024 { "2024" } else { "2021" },
            is_ours,
            features: build.map(|build| build.features.clone()).unwrap_or_default(),
            dependencies,
            variables: BTreeMap::from([
                ("CARGO_CRATE_NAME", name.clone()),
                ("CARGO_MANIFEST_DIR", folder_of(package).display().to_string()),
                ("CARGO_PKG_NAME", package.name.to_string()),
                ("CARGO_PKG_VERSION", package.version.to_string()),
            ]),
            name,
        }
    }
}

fn library_of(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| is_library(target))
}

fn is_library(target: &Target) -> bool {
    target.is_lib() || target.is_rlib() || target.is_proc_macro()
}

/// The files that rustc needs in order to use a library. Cargo may leave the metadata out of an
/// `.rlib`, and then only the `.rmeta` has it.
fn library_files(build: &Artifact) -> Vec<PathBuf> {
    let endings: &[&str] =
        if build.target.is_proc_macro() { &[DLL_EXTENSION] } else { &["rlib", "rmeta"] };
    let files = build.filenames.iter();
    files.filter(|file| endings.contains(&file.extension().unwrap_or(""))).map(Into::into).collect()
}

/// The library that Cargo built for `dependency`. There is none for a dependency that is switched
/// off, or that only tests use.
fn build_of<'a>(dependency: &Dependency, built: &'a [Artifact]) -> Option<&'a Artifact> {
    let is_wanted = |build: &Artifact| {
        // A package's ID is `URL#NAME@VERSION`, or `URL#VERSION` if the URL ends in the name.
        let (url, end) = build.package_id.repr.rsplit_once('#')?;
        let (name, version) = end.split_once('@').or(url.rsplit('/').next().zip(Some(end)))?;
        let fits =
            dependency.path.is_some() || dependency.req.matches(&Version::parse(version).ok()?);
        Some(name.split('?').next() == Some(&dependency.name) && fits && is_library(&build.target))
    };
    let is_normal = dependency.kind == DependencyKind::Normal;
    built.iter().find(|build| is_normal && is_wanted(build) == Some(true))
}
