//! The Cargo workspace and its puzzles. This file asks Cargo about the packages, and builds them.

pub mod buffer;
mod puzzle;
pub mod solver;
pub mod template;

pub use puzzle::Puzzle;

use crate::show;
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message, MetadataCommand, Package, Target};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The libraries of this project that a solver uses, as opposed to the user's code.
pub const OUR_LIBRARIES: [&str; 2] = ["grid_core", "judge_io"];

#[derive(Clone)]
pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
    pub packages: Vec<Package>,
}

/// A build profile of the workspace's `Cargo.toml`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    /// The fastest program, for which the build takes several seconds.
    Release,
    /// Optimised, but incremental and without link-time optimisation, so that it rebuilds quickly
    /// after an edit.
    Round,
    /// [`Round`](Self::Round) with overflow checks.
    OverflowChecks,
    /// The profile of the tests and of this tool. A stress example uses it in order to reuse their
    /// builds of its dependencies. Only the puzzle's own code is fully optimised.
    Dev,
}

impl Workspace {
    /// The workspace that `dir` lies in, for a task that needs one.
    pub fn around(dir: &Path) -> Result<Self> {
        Self::find(dir)?.with_context(|| {
            format!(
                "this command works on the puzzles of a workspace, and {} is not in one.\n\
                 Run it in a clone of the repository that has crates/judge-io, or name that \
                 folder first: judge --workspace DIR …",
                std::path::absolute(dir).unwrap_or(dir.into()).display()
            )
        })
    }

    /// The workspace that `dir` lies in, if any. Other Cargo projects do not count.
    pub fn find(dir: &Path) -> Result<Option<Self>> {
        let dir = dir.canonicalize().with_context(|| format!("cannot read {}", dir.display()))?;
        let is_root = |dir: &&Path| dir.join("crates/judge-io/Cargo.toml").is_file();
        let Some(root) = dir.ancestors().find(is_root) else { return Ok(None) };
        let metadata =
            MetadataCommand::new().current_dir(root).env_remove("RUSTC").no_deps().exec();
        let metadata = metadata.context("Cargo cannot read the workspace")?;
        Ok(Some(Self {
            root: metadata.workspace_root.into(),
            target: metadata.target_directory.into(),
            packages: metadata.packages,
        }))
    }

    /// The names of the folders in `fixtures/`.
    pub fn puzzles(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in self.root.join("fixtures").read_dir().context("cannot read fixtures/")? {
            let entry = entry?;
            names.extend(
                entry.path().is_dir().then(|| entry.file_name().to_string_lossy().into_owned()),
            );
        }
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        Ok(names)
    }

    pub fn fixtures(&self, name: &str) -> Result<PathBuf> {
        let puzzles = self.puzzles()?;
        ensure!(
            puzzles.iter().any(|known| known == name),
            "there is no puzzle `{name}`, only {}",
            puzzles.join(", ")
        );
        Ok(self.root.join("fixtures").join(name))
    }

    /// The package of the puzzle or the crate with this name.
    pub fn package(&self, name: &str) -> Option<&Package> {
        let name = package_name(name);
        self.packages.iter().find(|package| package.name.as_str() == name)
    }

    /// The package in whose folder `file` lies.
    pub fn package_around(&self, file: &Path) -> Option<&Package> {
        self.packages.iter().find(|package| file.starts_with(folder_of(package)))
    }

    pub fn has_target(&self, package: &str, name: &str) -> bool {
        self.package(package)
            .is_some_and(|package| package.targets.iter().any(|target| target.name == name))
    }

    /// Builds a puzzle's solver, and gives the program's path.
    pub fn binary(&self, name: &str, profile: Profile) -> Result<PathBuf> {
        self.program(name, "bin", name, profile)
    }

    /// The crates that have a program, apart from this tool.
    pub fn solvers(&self) -> impl Iterator<Item = &Package> {
        let others = self.packages.iter().filter(|package| !is_of_the_tool(package));
        others.filter(|package| package.targets.iter().any(Target::is_bin))
    }

    /// Builds all solvers side by side, which is quicker than one by one. It reports no errors, since
    /// [`binary`](Self::binary) does so for each solver.
    pub fn build_solvers(&self) -> Result<()> {
        let mut cargo = self.cargo("build");
        cargo.args(self.solvers().map(|package| format!("--package={}", package.id)));
        cargo.args(["--release", "--bins", "--keep-going"]).stderr(Stdio::null());
        show::while_building("the solvers", || cargo.status()).map(drop).context("cannot run cargo")
    }

    /// Builds an example of a puzzle or a crate, and gives the program's path.
    pub fn example(&self, package: &str, name: &str, profile: Profile) -> Result<PathBuf> {
        self.program(package, "example", name, profile)
    }

    fn program(&self, package: &str, kind: &str, name: &str, profile: Profile) -> Result<PathBuf> {
        ensure!(
            self.has_target(package, name),
            "there is no crate `{package}` with the {kind} `{name}`"
        );
        let is_wanted = |target: &Target| target.name == name && !target.is_lib();
        let built = self.build(package, &format!("--{kind}={name}"), profile)?;
        let program = built.into_iter().find(|artifact| is_wanted(&artifact.target));
        let program = program.and_then(|artifact| artifact.executable);
        Ok(program.with_context(|| format!("cargo built no program `{name}`"))?.into())
    }

    /// Builds the target of a package that `target_flag`, such as `--lib`, selects. Returns the
    /// artifacts of the target and of its dependencies. Warnings and errors go straight to the
    /// user.
    pub fn build(&self, name: &str, target_flag: &str, profile: Profile) -> Result<Vec<Artifact>> {
        let package = package_name(name);
        let mut cargo = self.cargo("build");
        if profile == Profile::Dev {
            cargo.arg(format!("--config=profile.dev.package.{package}.opt-level=3"));
        }
        let profile = match profile {
            Profile::Release => "release",
            Profile::Round => "round",
            Profile::OverflowChecks => "checked",
            Profile::Dev => "dev",
        };
        cargo.args(["--quiet", "--message-format=json-render-diagnostics", "--profile", profile]);
        cargo.args([&format!("--package={package}"), target_flag]);
        let what = target_flag.split_once('=').map_or(name, |(_, target)| target);
        let output = show::while_building(what, || cargo.stderr(Stdio::inherit()).output())
            .with_context(|| format!("cannot run cargo in {}", self.root.display()))?;
        ensure!(output.status.success(), "`cargo build` failed");
        artifacts_in(&output.stdout)
    }

    /// A Cargo command that runs at the workspace's root. `RUSTC` is removed from its environment:
    /// users set that to choose the compiler for a single source file, and may put flags in it,
    /// which Cargo cannot handle.
    pub fn cargo(&self, task: &str) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.arg(task).current_dir(&self.root).env_remove("RUSTC");
        cargo
    }
}

/// What Cargo has built, from the messages that it prints as JSON.
pub fn artifacts_in(messages: &[u8]) -> Result<Vec<Artifact>> {
    let mut artifacts = Vec::new();
    for message in Message::parse_stream(messages) {
        if let Message::CompilerArtifact(artifact) = message? {
            artifacts.push(artifact);
        }
    }
    Ok(artifacts)
}

/// Whether `package` is this tool or its library.
pub fn is_of_the_tool(package: &Package) -> bool {
    ["judge", "judging"].contains(&package.name.as_str())
}

pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.parent().expect("a file has a folder").as_std_path()
}

/// The name of a puzzle's package. It is the puzzle's own, unless that starts with a digit, which
/// Cargo refuses.
pub fn package_name(puzzle: &str) -> String {
    let starts_with_digit = puzzle.starts_with(|first: char| first.is_ascii_digit());
    if starts_with_digit { format!("puzzle-{puzzle}") } else { puzzle.to_owned() }
}

/// A package's name as Rust code spells it.
pub fn in_rust(name: &str) -> String {
    name.replace('-', "_")
}
