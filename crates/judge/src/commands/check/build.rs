//! Building the tests of some crates, and the commands that run them.

use crate::run::interrupted;
use crate::show;
use crate::workspace::{Workspace, artifacts_in, folder_of};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Package, Target};
use std::process::Command;

/// A crate whose tests have all compiled.
pub struct Compiled<'a> {
    pub package: &'a Package,
    workspace: &'a Workspace,
    /// All that Cargo built for this package.
    artifacts: Vec<Artifact>,
}

/// Builds the tests of `packages` in one run of Cargo, so that they share their dependencies. A
/// package that does not compile is left out of the result, and the compiler's errors are printed.
pub fn build_tests<'a>(
    workspace: &'a Workspace,
    packages: &[&'a Package],
) -> Result<Vec<Compiled<'a>>> {
    let mut cargo = workspace.cargo("build");
    cargo.args(packages.iter().map(|package| format!("--package={}", package.id)));
    cargo.args(["--tests", "--profile=test", "--keep-going", "--quiet", "--color=never"]);
    let output = cargo.arg("--message-format=json-render-diagnostics").output();
    let output = output.context("cannot run cargo")?;
    ensure!(!interrupted(), "interrupted");

    let built = artifacts_in(&output.stdout)?;
    let mut compiled = Vec::from_iter(packages.iter().map(|&package| {
        let artifacts = built.iter().filter(|artifact| artifact.package_id == package.id);
        Compiled { package, workspace, artifacts: artifacts.cloned().collect() }
    }));
    if !output.status.success() {
        say!("\n{}", show::lines(&String::from_utf8_lossy(&output.stderr)))?;
        compiled.retain(Compiled::is_complete);
        ensure!(compiled.len() < packages.len(), "`cargo build` failed");
    }
    Ok(compiled)
}

impl Compiled<'_> {
    /// The programs that hold the package's unit tests and integration tests.
    pub fn test_programs(&self) -> impl Iterator<Item = &Artifact> {
        self.artifacts.iter().filter(|it| it.profile.test && it.executable.is_some())
    }

    /// The command that starts a test program, in the folder and with the variables that
    /// `cargo test` would give it.
    pub fn command(&self, test_program: &Artifact) -> Command {
        let Self { package, artifacts, .. } = self;
        let mut command = Command::new(test_program.executable.as_ref().expect("a program"));
        command.current_dir(folder_of(package));
        command.env("CARGO_MANIFEST_DIR", folder_of(package));
        command.env("CARGO_PKG_NAME", package.name.as_str());
        command.env("CARGO_PKG_VERSION", package.version.to_string());
        command.envs(artifacts.iter().filter(|it| !it.profile.test).filter_map(|it| {
            Some((format!("CARGO_BIN_EXE_{}", it.target.name), it.executable.as_ref()?))
        }));
        command
    }

    /// The command that builds and runs the package's doc tests, unless it has switched them off.
    pub fn doc_tests(&self) -> Option<Command> {
        let mut cargo = self.workspace.cargo("test");
        cargo.args(["--doc", "--quiet", "--color=never", "--package", &self.package.id.repr]);
        self.package.targets.iter().any(|target| target.doctest).then_some(cargo)
    }

    /// Whether Cargo has built a test program for each target that should have one.
    fn is_complete(&self) -> bool {
        let is_built = |target: &Target| {
            self.test_programs().any(|program| program.target.src_path == target.src_path)
        };
        let mut wanted =
            self.package.targets.iter().filter(|it| it.test && it.required_features.is_empty());
        wanted.all(is_built)
    }
}
