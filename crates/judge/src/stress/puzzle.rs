//! A puzzle of the workspace, and the example of its crate that is both its generator and its reference.

use crate::workspace::{Profile, Workspace};
use anyhow::{Result, ensure};
use std::path::PathBuf;

pub struct Puzzle {
    pub workspace: Workspace,
    pub name: String,
    pub fixtures: PathBuf,
}

impl Puzzle {
    pub fn find(workspace: &Workspace, name: &str) -> Result<Self> {
        Ok(Self {
            workspace: workspace.clone(),
            name: name.into(),
            fixtures: workspace.fixtures(name)?,
        })
    }

    /// A puzzle that was made with `--plain` has no example.
    pub fn has_example(&self) -> bool {
        self.workspace.has_target(&self.name, &self.example_name())
    }

    /// Builds the example, and gives the program's path.
    pub fn example(&self) -> Result<PathBuf> {
        self.ensure_example()?;
        self.workspace.example(&self.name, &self.example_name(), Profile::Round)
    }

    /// Refuses a puzzle that has no example, and says how to add one.
    pub fn ensure_example(&self) -> Result<()> {
        let (name, example) = (&self.name, self.example_name());
        ensure!(
            self.has_example(),
            "`{name}` has no generator and no reference. Add these, as `just new` makes them without --plain:\n  \
             crates/{name}/tests/model/mod.rs, with the two functions\n  \
             crates/{name}/examples/{example}.rs, which gives them to judge_io::testing::serve_stress_by_size\n  \
             the dev-dependencies proptest, and judge-io with its feature `testing`\n\
             Or write them in any language, and give `stress` or `generate` these flags:\n  \
             --generator gen.py --reference brute.py"
        );
        Ok(())
    }

    /// Builds the solver, and gives the program's path.
    pub fn solver(&self) -> Result<PathBuf> {
        self.workspace.solver(&self.name, Profile::Round)
    }

    fn example_name(&self) -> String {
        format!("{}-stress", self.name)
    }
}
