//! A puzzle of the workspace. "The example" is its Cargo example `NAME-stress`, which is both its
//! generator and its reference.

use crate::show;
use crate::workspace::solver::Solver;
use crate::workspace::{Profile, Workspace};
use anyhow::{Result, ensure};
use judging::Program;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

#[derive(Clone)]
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

    /// The puzzle among whose fixtures `file` lies, if any.
    pub fn of_fixture(file: &Path) -> Option<Self> {
        let workspace = Workspace::find(file.parent()?).ok()??;
        let name = file.strip_prefix(workspace.root.join("fixtures")).ok()?.iter().next()?;
        Self::find(&workspace, name.to_str()?).ok()
    }

    /// The command line that shrinks `file` for the program `command`.
    pub fn shrink_command(&self, file: &Path, command: &[OsString]) -> Result<String> {
        let recipe = ["just", "shrink", &self.name].map(OsStr::new);
        let file = show::relative(file).as_os_str();
        show::command(recipe.into_iter().chain([file]).chain(command.iter().map(|word| &**word)))
    }

    /// A puzzle that was made with `--plain` has no example.
    pub fn has_example(&self) -> bool {
        self.workspace.has_target(&self.name, &self.example_name())
    }

    /// Builds the example.
    pub fn example(&self) -> Result<Program> {
        self.ensure_example()?;
        self.workspace
            .example(&self.name, &self.example_name(), Profile::Dev)
            .map(Program::executable)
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

    /// Builds the solver.
    pub fn solver(&self) -> Result<Program> {
        Ok(Solver::build(&self.workspace, &self.name, Profile::Round)?.program)
    }

    fn example_name(&self) -> String {
        format!("{}-stress", self.name)
    }
}
