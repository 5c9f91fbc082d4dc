//! `judge new`: starting a puzzle from the template.

use crate::workspace::Workspace;
use crate::workspace::template::{make_puzzle, sample_fixtures};
use anyhow::Result;

#[derive(clap::Args)]
#[group(id = "new")]
pub struct Options {
    /// Letters, digits, - and _, such as maze, 1193 or 1063B
    name: String,
    /// Make only a solver and its fixtures, with no generator, reference or tests
    #[arg(long)]
    plain: bool,
}

pub fn create(workspace: &Workspace, Options { name, plain }: &Options) -> Result<()> {
    make_puzzle(workspace, name, *plain, &sample_fixtures())?;
    let next = match plain {
        true => format!(
            "Replace crates/{name}/src/lib.rs, and sample.in and sample.ans in fixtures/{name}."
        ),
        false => format!("crates/{name}/README.md says what to replace."),
    };
    say!("Made crates/{name} and fixtures/{name}. {next}")?;
    Ok(())
}
