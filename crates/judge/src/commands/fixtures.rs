//! `judge fixtures`, which is `just judge`: judging the puzzles of the workspace.

use crate::grading::submission::Submission;
use crate::grading::suite::{Only, Options, Outcome, Suite};
use crate::run::interrupted;
use crate::show;
use crate::workspace::{Profile, Workspace, folder_of, package_name};
use anyhow::{Result, ensure};
use cargo_metadata::Package;
use std::ffi::OsString;

/// Judges `command`, or else the puzzle's own solver, on the fixtures of one puzzle or of all.
pub fn judge_puzzles(
    workspace: &Workspace,
    name: Option<&str>,
    only: &Only,
    options: &Options,
    command: &[OsString],
) -> Result<Vec<Outcome>> {
    let names = name.map_or_else(|| workspace.puzzles(), |name| Ok(vec![name.to_owned()]))?;
    ensure!(!names.is_empty(), "there are no puzzles in fixtures/");
    let profile = if name.is_some() { Profile::Round } else { Profile::Release };
    if name.is_none() {
        workspace.build_solvers()?;
    }
    let judge_puzzle = |name: &str| -> Result<Option<Outcome>> {
        let suite = Suite::of_any(&workspace.fixtures(name)?, only, options)?;
        if suite.cases.is_empty() {
            return Ok(None);
        }
        suite.ensure_supported(command)?;
        let build = options.choices.build();
        let submission = Submission::of_puzzle(workspace, name, command, profile, build)?;
        suite.judge(&submission, options, Some(command)).map(Some)
    };
    let mut outcomes = Vec::new();
    for puzzle in &names {
        outcomes.extend(match judge_puzzle(puzzle) {
            // One puzzle's error must not hide the verdicts of the others.
            Err(error) if name.is_none() && !interrupted() => {
                let line = format!("fixtures/{} is not judged", show::lines(puzzle));
                show::error(&error.context(line.clone()));
                Some(Outcome { passed: false, line })
            }
            result => result?,
        });
    }
    ensure!(!outcomes.is_empty(), only.matches_nothing());
    let has_fixtures =
        |solver: &Package| names.iter().any(|name| package_name(name) == solver.name.as_str());
    for solver in workspace.solvers().filter(|solver| name.is_none() && !has_fixtures(solver)) {
        let folder = show::path(folder_of(solver));
        let line = format!("{folder}: not judged, since it has no folder in fixtures/");
        if options.json {
            judge_io::cli::note(&line)
        } else {
            say!("{line}")?
        }
        outcomes.push(Outcome { passed: true, line });
    }
    Ok(outcomes)
}
