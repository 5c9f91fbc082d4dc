//! What Cargo knows about the workspace, and building in it.

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use judge_io::judging::runnable;
use serde::Deserialize;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

#[derive(Deserialize)]
pub struct Workspace {
    #[serde(rename = "workspace_root")]
    pub root: PathBuf,
    #[serde(rename = "target_directory")]
    pub target: PathBuf,
    pub packages: Vec<Package>,
}

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    pub targets: Vec<Target>,
    pub dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
pub struct Target {
    pub name: String,
    pub kind: Vec<String>,
    pub src_path: PathBuf,
}

#[derive(Deserialize)]
pub struct Dependency {
    pub name: String,
    pub rename: Option<String>,
    /// `dev` or `build`, or none for a normal one.
    pub kind: Option<String>,
}

#[derive(Deserialize)]
struct Artifact {
    target: Target,
    executable: PathBuf,
}

impl Workspace {
    pub fn around(dir: &Path) -> Result<Self> {
        let metadata = cargo(dir, &["metadata", "--no-deps", "--format-version=1"]);
        Ok(serde_json::from_str(&metadata.context("this task needs the workspace")?)?)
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

    pub fn package(&self, name: &str) -> Option<&Package> {
        self.packages.iter().find(|package| package.name == name)
    }

    pub fn has_target(&self, package: &str, name: &str) -> bool {
        self.package(package)
            .is_some_and(|package| package.targets.iter().any(|target| target.name == name))
    }

    /// `command` made runnable, or if that is empty the puzzle's release solver.
    pub fn command_or_solver(&self, command: &[OsString], name: &str) -> Result<Vec<OsString>> {
        if command.is_empty() { Ok(vec![self.solver(name)?.into()]) } else { runnable(command) }
    }

    pub fn solver(&self, name: &str) -> Result<PathBuf> {
        self.build(name, "bin", name)
    }

    pub fn example(&self, package: &str, name: &str) -> Result<PathBuf> {
        self.build(package, "example", name)
    }

    fn build(&self, package: &str, kind: &str, name: &str) -> Result<PathBuf> {
        ensure!(
            self.has_target(package, name),
            "there is no crate `{package}` with the {kind} `{name}`"
        );
        let (package, target) = (format!("--package={package}"), format!("--{kind}={name}"));
        let spinner = ProgressBar::new_spinner()
            .with_message(format!("building {name}"))
            .with_finish(ProgressFinish::AndClear);
        spinner.enable_steady_tick(Duration::from_millis(200));
        let format = "--message-format=json-render-diagnostics";
        let messages =
            cargo(&self.root, &["build", "--release", "--quiet", format, &package, &target])?;
        let mut artifacts =
            messages.lines().filter_map(|line| serde_json::from_str::<Artifact>(line).ok());
        let built = artifacts.find(|artifact| artifact.target.name == name);
        Ok(built.with_context(|| format!("cargo built no program `{name}`"))?.executable)
    }
}

/// A package's name as Rust code spells it.
pub fn in_rust(name: &str) -> String {
    name.replace('-', "_")
}

/// Cargo's standard output. Its own messages go straight to the user.
pub fn cargo(dir: &Path, arguments: &[&str]) -> Result<String> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    let output = cargo.args(arguments).current_dir(dir).stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run cargo in {}", dir.display()))?;
    ensure!(output.status.success(), "`cargo {}` failed", arguments[0]);
    Ok(String::from_utf8(output.stdout)?)
}
