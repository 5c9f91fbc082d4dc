//! `judge check`, which is `just test`: every solver on its fixtures, and then every crate's tests.

mod build;
mod run;

use crate::commands::UsageError;
use crate::grading::suite::{self, Only, Outcome};
use crate::show;
use crate::workspace::{Workspace, folder_of, is_of_the_tool};
use anyhow::{Result, ensure};
use cargo_metadata::Package;
use run::Tally;

#[derive(clap::Args)]
#[group(id = "check")]
#[command(mut_arg("json", |json| json.hide(true)))]
pub struct Options {
    /// Run the tool's own tests too
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    only: Only,
    #[command(flatten)]
    options: suite::Options,
}

/// Prints each failure as it comes, and at the end a line for each solver and each crate.
pub fn check(workspace: &Workspace, Options { all, only, options }: &Options) -> Result<bool> {
    ensure!(!options.json, UsageError("this report has no JSON form: use `just judge --json`"));
    let mut packages = Vec::from_iter(&workspace.packages);
    packages.sort_by_key(|package| folder_of(package));
    let (tool, others): (Vec<_>, Vec<_>) =
        packages.into_iter().partition(|package| is_of_the_tool(package));

    let mut outcomes = super::fixtures::judge_puzzles(workspace, None, only, options, &[])?;

    outcomes.extend(test(workspace, &others, options.jobs())?);
    // The tool's own tests take minutes, and say nothing about a puzzle.
    if *all {
        outcomes.extend(test(workspace, &tool, options.jobs())?);
    }

    say!("")?;
    outcomes.iter().try_for_each(|outcome| say!("{}", outcome.line))?;
    let failed = outcomes.iter().filter(|outcome| !outcome.passed).count();
    let last = match failed {
        0 => "All passed.".to_owned(),
        _ => format!("FAILED: {failed} of these {}. The details are above.", outcomes.len()),
    };
    say!("{}", show::verdict(last, failed == 0))?;
    Ok(failed == 0)
}

/// Builds and runs the tests of `packages`, and gives a line for each package.
fn test(workspace: &Workspace, packages: &[&Package], jobs: usize) -> Result<Vec<Outcome>> {
    let names = Vec::from_iter(packages.iter().map(|package| package.name.as_str()));
    say!("Building and running the tests of {} ...", names.join(", "))?;
    let compiled = build::build_tests(workspace, packages)?;
    let tallies = run::run_tests(&compiled, jobs)?;
    let outcome = |package: &&Package| {
        let tally = tallies.get(&package.id);
        let passed = tally.is_some_and(|tally| tally.failed == 0);
        let result = tally.map_or("its tests do not compile".to_owned(), Tally::to_string);
        let line = format!("{}: {}", show::path(folder_of(package)), show::verdict(result, passed));
        Outcome { passed, line }
    };
    Ok(packages.iter().map(outcome).collect())
}
