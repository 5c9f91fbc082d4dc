//! `judge reference`: answering one input by a puzzle's slow reference.

use crate::run::Runner;
use crate::stress::helper::HelperFlags;
use crate::stress::problem::{Problem, Subject, Validity};
use crate::stress::tidy;
use crate::workspace::{Puzzle, Workspace};
use anyhow::{Context, Result, anyhow, bail};
use judge_io::cli::note;
use std::io::{self, Read, Write};
use std::time::Duration;

/// Reads an input from standard input, and prints the answer of the puzzle's reference. It is an
/// error if the validator refuses the input.
pub fn answer_by_reference(workspace: &Workspace, name: &str) -> Result<()> {
    let puzzle = Puzzle::find(workspace, name)?;
    puzzle.ensure_example()?;
    let problem = Problem::new(&HelperFlags::default(), Some(&puzzle), Subject::OurSolver)?;
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input).context("cannot read standard input")?;
    let runner = &mut Runner::new()?;
    let mut validity = problem.validate(runner, &input, Duration::MAX)?;
    if let Validity::Refused(_) | Validity::NoValidator = validity {
        input = tidy(&input);
        validity = problem.validate(runner, &input, Duration::MAX)?;
    }
    match validity {
        Validity::Valid => {}
        Validity::Refused(why) => {
            bail!("the reference can be trusted only on the judge's own format, and {why}")
        }
        Validity::Failed(why) => {
            writeln!(io::stderr(), "note: the input was not checked, since {why}")?
        }
        Validity::NoValidator => {
            note("the input was not checked, since the solver's --strict cannot validate")
        }
    }
    let answer = problem.answer(runner, &input, Duration::MAX)?.map_err(|why| anyhow!(why))?;
    Ok(io::stdout().write_all(&answer.text)?)
}
