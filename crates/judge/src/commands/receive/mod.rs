//! `judge receive`: making puzzles of the problems that the browser extension Competitive Companion
//! posts to a local port.

mod problem;
mod server;

use crate::run;
use crate::show;
use crate::workspace::Workspace;
use crate::workspace::template::{ensure_available, ensure_well_formed, make_folder, make_puzzle};
use anyhow::{Result, ensure};
use problem::Problem;
use server::{Event, Server};
use std::path::Path;

#[derive(clap::Args)]
#[group(id = "receive")]
pub struct Options {
    /// The puzzle's name. A contest's problems become NAME-a, NAME-b and so on
    name: String,
    /// The port to wait on
    #[arg(long, value_name = "N", default_value = "10043")]
    port: u16,
}

/// Waits for one problem or one contest, and returns whether a puzzle was made of each problem.
pub fn receive(workspace: Option<&Workspace>, Options { name, port }: &Options) -> Result<bool> {
    ensure_free(workspace, name)?;
    run::catch_interrupts()?;
    let server = Server::start(*port)?;
    say!(
        "Waiting on port {}. Click Competitive Companion on the page of a problem or a contest.",
        server.port
    )?;
    let mut arrived: Vec<Problem> = Vec::new();
    let mut all_made = true;
    while arrived.first().is_none_or(|first| arrived.len() < first.batch.size.get()) {
        let problem = match server.next()? {
            Event::Refused(why) => {
                say!("Refused a request: {}.", show::lines(&why))?;
                continue;
            }
            Event::Received(problem) => problem,
        };
        let title = problem.title();
        if arrived.first().is_some_and(|first| first.batch != problem.batch) {
            say!("Ignored {title}, which is not part of this contest. Ctrl-C ends the wait.")?;
        } else if arrived.iter().any(|earlier| earlier.is_same_as(&problem)) {
            say!("Ignored {title}, which has arrived before.")?;
        } else {
            match make(workspace, &name_for(&problem, name, &arrived), &problem) {
                Ok(made) => say!("Made {made} for {title}: {}.", problem.summary())?,
                Err(error) => {
                    all_made = false;
                    say!("Skipped {title}: {}.", show::lines(&format!("{error:#}")))?;
                }
            }
            let (count, size) = (arrived.len() + 1, problem.batch.size.get());
            if count < size {
                say!("Waiting for the rest: {count} of {size} have come.")?;
            }
            arrived.push(problem);
        }
    }
    Ok(all_made)
}

/// The name of a problem's puzzle. In a contest it ends in the problem's label, or in its number if
/// the label is missing or an earlier problem has the same one.
fn name_for(problem: &Problem, name: &str, earlier: &[Problem]) -> String {
    if problem.batch.size.get() == 1 {
        return name.to_owned();
    }
    let is_own = |label: &String| earlier.iter().all(|other| other.label().as_ref() != Some(label));
    let label = problem.label().filter(is_own).unwrap_or((earlier.len() + 1).to_string());
    format!("{name}-{label}")
}

/// Makes the puzzle, or outside a workspace only its fixtures, and says what it has made.
fn make(workspace: Option<&Workspace>, name: &str, problem: &Problem) -> Result<String> {
    let fixtures = problem.fixtures()?;
    if let Some(workspace) = workspace {
        make_puzzle(workspace, name, true, &fixtures)?;
        return Ok(format!("crates/{name} and fixtures/{name}"));
    }
    ensure_free(None, name)?;
    make_folder(Path::new("."), Path::new(name), &fixtures)?;
    Ok(format!("{name}/"))
}

fn ensure_free(workspace: Option<&Workspace>, name: &str) -> Result<()> {
    if let Some(workspace) = workspace {
        return ensure_available(workspace, name);
    }
    ensure_well_formed(name)?;
    ensure!(Path::new(name).symlink_metadata().is_err(), "`{name}` is taken: ./{name} exists");
    Ok(())
}
