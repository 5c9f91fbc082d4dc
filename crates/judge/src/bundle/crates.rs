//! The crates that a solver stands on, as Cargo builds them.

use crate::workspace::{Profile, Workspace, in_rust};
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, DependencyKind, Package, Target};
use std::collections::BTreeMap;
use std::path::PathBuf;

pub struct Crates {
    /// Those from the workspace, the solver first.
    pub members: Vec<Member>,
    /// The compiled libraries of all others that the members depend on, by name.
    pub foreign: BTreeMap<String, PathBuf>,
}

pub struct Member {
    pub build: Artifact,
    /// The crates that it depends on, by the names that it calls them.
    pub dependencies: BTreeMap<String, String>,
    /// What `env!` gives in it.
    pub variables: BTreeMap<&'static str, String>,
}

impl Crates {
    /// Builds the solver's library, so that its own faults are reported as usual.
    pub fn of(workspace: &Workspace, name: &str) -> Result<Self> {
        let solver =
            workspace.package(name).with_context(|| format!("there is no crate `{name}`"))?;
        let built = workspace.build(name, "--lib", Profile::Round)?;
        let build_of = |package: &Package| {
            let is_library = |kind: &cargo_metadata::TargetKind| kind.to_string().ends_with("lib");
            let library =
                package.targets.iter().find(|target| target.kind.iter().any(is_library))?;
            built.iter().find(|build| build.target.src_path == library.src_path)
        };

        let mut crates = Self { members: Vec::new(), foreign: BTreeMap::new() };
        let mut packages = vec![solver];
        while let Some(&package) = packages.get(crates.members.len()) {
            let build = build_of(package).context("the solver has no library")?.clone();
            let mut dependencies = BTreeMap::new();
            for dependency in
                package.dependencies.iter().filter(|needed| needed.kind == DependencyKind::Normal)
            {
                let member = workspace.package(&dependency.name);
                let called = in_rust(dependency.rename.as_ref().unwrap_or(&dependency.name));
                if let Some((member, build)) = member.zip(member.and_then(build_of)) {
                    let name = build.target.name.clone();
                    let called = if dependency.rename.is_some() { called } else { name.clone() };
                    dependencies.insert(called, name);
                    if packages.iter().all(|known| known.name != member.name) {
                        packages.push(member);
                    }
                } else if let Some(build) =
                    built.iter().find(|build| build.target.name == in_rust(&dependency.name))
                {
                    dependencies.insert(called.clone(), build.target.name.clone());
                    crates.foreign.insert(called, build.filenames[0].clone().into());
                }
            }
            let variables = variables(&build, &package.name);
            crates.members.push(Member { build, dependencies, variables });
        }
        Ok(crates)
    }

    pub fn solver(&self) -> &Target {
        &self.members[0].build.target
    }
}

fn variables(build: &Artifact, package: &str) -> BTreeMap<&'static str, String> {
    let folder = build.manifest_path.parent().unwrap_or(&build.manifest_path);
    let version = build.package_id.repr.rsplit(['#', '@']).next().unwrap_or_default();
    BTreeMap::from([
        ("CARGO_CRATE_NAME", build.target.name.clone()),
        ("CARGO_MANIFEST_DIR", folder.to_string()),
        ("CARGO_PKG_NAME", package.to_owned()),
        ("CARGO_PKG_VERSION", version.to_owned()),
    ])
}
