//! Who says whether an input is valid, and what its answer is.

use super::helper::{Helper, PATIENCE, Reply};
use crate::run::{End, Runner};
use crate::workspace::{Profile, Workspace};
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

const REFERENCE: &str = "the reference";
/// How long a puzzle's reference may take before its solver answers.
pub const PUZZLE_PATIENCE: Duration = Duration::from_secs(2);

pub enum Problem {
    Own {
        reference: Helper,
        validator: Option<Helper>,
    },
    /// Its solver is its validator, and answers where the reference cannot.
    Puzzle {
        reference: Option<Helper>,
        solver: Helper,
        /// The length of the shortest input that has been too much for the reference.
        too_long: AtomicUsize,
    },
}

/// A helper's result, or why it has none. That is no error while an input is only a guess.
pub type Opinion<T> = Result<T, String>;

pub struct Answer {
    pub text: Vec<u8>,
    pub author: Author,
    pub time: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    Reference,
    Solver,
}

/// The puzzle's program that is both its generator and its reference.
pub fn puzzle_example(workspace: &Workspace, name: &str) -> Result<PathBuf> {
    workspace.fixtures(name)?;
    let example = format!("{name}-stress");
    ensure!(
        workspace.has_target(name, &example),
        "`{name}` has no generator and no reference. Add these, as `just new` makes them without --plain:\n  \
         crates/{name}/tests/model/mod.rs, with the two functions\n  \
         crates/{name}/examples/{example}.rs, which gives them to judge_io::testing::serve_stress_by_size\n  \
         the dev-dependencies proptest, and judge-io with its feature `testing`\n\
         Or write them in any language:\n  \
         judge stress --generator gen.py --reference brute.py -- target/release/{name}"
    );
    workspace.example(name, &example, Profile::Round)
}

impl Problem {
    pub fn from_lines(reference: &str, validator: Option<&str>) -> Result<Self> {
        Ok(Self::Own {
            reference: Helper::from_line(REFERENCE, reference)?,
            validator: validator
                .map(|line| Helper::from_line("the validator", line))
                .transpose()?,
        })
    }

    pub fn of_puzzle(workspace: &Workspace, name: &str) -> Result<Self> {
        let has_reference = workspace.has_target(name, &format!("{name}-stress"));
        let example = has_reference.then(|| puzzle_example(workspace, name)).transpose()?;
        Ok(Self::Puzzle {
            reference: example.map(|example| Helper::new(REFERENCE, example)),
            solver: Helper::new("our solver", workspace.solver(name, Profile::Round)?),
            too_long: AtomicUsize::new(usize::MAX),
        })
    }

    /// A puzzle's `--strict` may know the judge's layout less well than its generator does.
    pub fn validates_generated(&self) -> bool {
        matches!(self, Self::Own { .. })
    }

    /// Whether the validator vouches for `input`, unless it refuses it.
    pub fn validate(
        &self,
        runner: &mut Runner,
        input: &[u8],
        time: Duration,
    ) -> Result<Opinion<bool>> {
        match self {
            Self::Own { validator: None, .. } => Ok(Ok(false)),
            Self::Own { validator: Some(validator), .. } => {
                let reply = validator.run(runner, input, time)?;
                Ok(match reply.end {
                    End::Exited(0 | 42) => Ok(true),
                    _ => Err(validator.complaint("refuses the input", &reply)),
                })
            }
            Self::Puzzle { solver, .. } => {
                let reply =
                    solver.with(&["--strict"]).run(runner, input, time.min(PUZZLE_PATIENCE))?;
                Ok(match reply.end {
                    End::Exited(1) => {
                        Err(solver.complaint("refuses the input with --strict", &reply))
                    }
                    // Its own crash may be the very failure that is being shrunk.
                    end => Ok(end == End::Exited(0)),
                })
            }
        }
    }

    /// The right output for a generated input, on which the reference may be slow but not crash.
    pub fn answer(&self, runner: &mut Runner, input: &[u8]) -> Result<Opinion<Answer>> {
        let Self::Puzzle { reference, too_long, .. } = self else {
            return self.ask(Author::Reference, runner, input, PATIENCE);
        };
        let is_short = input.len() < too_long.load(Ordering::Relaxed);
        if let Some(reference) = reference.as_ref().filter(|_| is_short) {
            let reply = reference.run(runner, input, PUZZLE_PATIENCE)?;
            if !matches!(reply.end, End::Over(_)) {
                return Ok(answer_in(reply, reference, Author::Reference));
            }
            too_long.fetch_min(input.len(), Ordering::Relaxed);
        }
        self.ask(Author::Solver, runner, input, PATIENCE)
    }

    pub fn ask(
        &self,
        author: Author,
        runner: &mut Runner,
        input: &[u8],
        time: Duration,
    ) -> Result<Opinion<Answer>> {
        let helper = match (self, author) {
            (Self::Own { reference, .. }, _) => reference,
            (Self::Puzzle { solver, .. }, Author::Solver) => solver,
            (Self::Puzzle { reference: Some(reference), .. }, _) => reference,
            (Self::Puzzle { reference: None, .. }, _) => {
                return Ok(Err("there is no reference".into()));
            }
        };
        Ok(answer_in(helper.run(runner, input, time)?, helper, author))
    }

    /// What the puzzle's solver draws, if it has `--show`.
    pub fn picture(&self, runner: &mut Runner, input: &[u8]) -> Option<Vec<u8>> {
        let Self::Puzzle { solver, .. } = self else { return None };
        let reply = solver.with(&["--show"]).run(runner, input, Duration::from_secs(1)).ok()?;
        (reply.end == End::Exited(0)).then_some(reply.output)
    }
}

fn answer_in(reply: Reply, helper: &Helper, author: Author) -> Opinion<Answer> {
    match reply.end {
        End::Exited(0) => Ok(Answer { text: reply.output, author, time: reply.time }),
        _ => Err(helper.complaint("failed", &reply)),
    }
}
