//! The helpers that say whether an input is valid, and what its answer is.
//!
//! Flags may name a reference and a validator. Where they do not, a puzzle of the workspace stands
//! in: its example is the reference, and its solver with `--strict` is the validator.

use super::helper::Helper;
use super::options::HelperFlags;
use super::puzzle::Puzzle;
use crate::run::{End, Runner, interrupted};
use anyhow::Result;
use std::time::Duration;

const REFERENCE: &str = "the reference";

pub struct Problem {
    reference: Option<Helper>,
    validator: Option<Helper>,
    /// The solver, if the problem is a puzzle of the workspace.
    solver: Option<Helper>,
    /// Whether the validator is the solver with `--strict`, and not one that a flag names.
    is_strict: bool,
    /// Whether the reference is a puzzle's own, which can be trusted only on the judge's format.
    is_model: bool,
    /// Whether the solver is the program under test, so that its answers prove nothing.
    tests_solver: bool,
}

pub enum Validity {
    Valid,
    /// The validator refuses the input, as this message says.
    Refused(String),
    /// The validator is missing, or has failed as this message says.
    Unknown(String),
}

/// An answer, or the message that says why the helper gave none. While shrinking, a helper's
/// failure only means that the candidate is dropped.
pub type Answered = Result<Answer, String>;

#[derive(Default)]
pub struct Answer {
    pub text: Vec<u8>,
    pub author: Author,
    pub time: Duration,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Author {
    Reference,
    Solver,
    /// There is no reference, so the answer is empty and nothing is compared with it.
    #[default]
    Nobody,
}

impl Problem {
    /// If `tests_solver`, then the puzzle's own solver is the program under test.
    pub fn new(flags: &HelperFlags, puzzle: Option<&Puzzle>, tests_solver: bool) -> Result<Self> {
        let time = flags.time_limit();
        let from_flag = |role, line: &Option<String>| {
            line.as_ref().map(|line| Helper::from_line(role, line, time)).transpose()
        };
        let mut problem = Self {
            reference: from_flag(REFERENCE, &flags.reference)?,
            validator: from_flag("the validator", &flags.validator)?,
            solver: None,
            is_strict: false,
            is_model: false,
            tests_solver,
        };
        let Some(puzzle) = puzzle else { return Ok(problem) };
        let solver = puzzle.solver()?;
        problem.solver = Some(Helper::new("our solver", solver.clone(), time));
        // The solver of a `--plain` puzzle checks too little to be a validator.
        if puzzle.has_example() && problem.validator.is_none() {
            let strict = Helper::new("our solver with --strict", solver, time).with(&["--strict"]);
            (problem.validator, problem.is_strict) = (Some(strict), true);
        }
        if puzzle.has_example() && problem.reference.is_none() {
            let model = Helper::new(REFERENCE, puzzle.example()?, time);
            (problem.reference, problem.is_model) = (Some(model), true);
        }
        Ok(problem)
    }

    /// Who answers a valid input.
    pub fn author(&self) -> Author {
        match (&self.reference, &self.solver) {
            (Some(_), _) => Author::Reference,
            (None, Some(_)) if !self.tests_solver => Author::Solver,
            _ => Author::Nobody,
        }
    }

    pub fn has_validator(&self) -> bool {
        self.validator.is_some()
    }

    /// Whether a flag names the validator. A puzzle's `--strict` has less authority: it may know
    /// the judge's layout less well than the puzzle's generator does.
    pub fn has_named_validator(&self) -> bool {
        self.has_validator() && !self.is_strict
    }

    /// Whether the reference may misread in silence an input that the validator refuses.
    pub fn may_misread(&self) -> bool {
        self.is_model && self.is_strict
    }

    pub fn validate(&self, runner: &mut Runner, input: &[u8], time: Duration) -> Result<Validity> {
        let Some(validator) = &self.validator else {
            return Ok(Validity::Unknown("there is no validator".into()));
        };
        let reply = validator.within(time).run(runner, input)?;
        // A solver refuses with 1. Any other code is a crash, which says nothing of the input.
        Ok(match (&reply.end, self.is_strict) {
            (End::Exited(0), _) | (End::Exited(42), false) => Validity::Valid,
            (End::Exited(1), true) | (End::Exited(_) | End::Killed(_), false) => {
                Validity::Refused(validator.complaint("refuses the input", &reply))
            }
            _ => Validity::Unknown(validator.complaint("failed", &reply)),
        })
    }

    /// The answer to a valid input.
    pub fn answer(&self, runner: &mut Runner, input: &[u8], time: Duration) -> Result<Answered> {
        self.ask(self.author(), runner, input, time)
    }

    /// The answer to an input from a user's file, which may be in a form that only our solver reads.
    pub fn answer_file(&self, runner: &mut Runner, input: &[u8]) -> Result<Answered> {
        match self.validate(runner, input, Duration::MAX)? {
            Validity::Refused(why) | Validity::Unknown(why) if self.has_named_validator() => {
                Ok(Err(why))
            }
            Validity::Refused(why) if self.may_misread() && self.tests_solver => Ok(Err(why)),
            Validity::Refused(_) if self.may_misread() => {
                self.ask(Author::Solver, runner, input, Duration::MAX)
            }
            _ => self.answer(runner, input, Duration::MAX),
        }
    }

    fn ask(
        &self,
        author: Author,
        runner: &mut Runner,
        input: &[u8],
        time: Duration,
    ) -> Result<Answered> {
        let helper = match author {
            Author::Reference => &self.reference,
            Author::Solver => &self.solver,
            Author::Nobody => &None,
        };
        let Some(helper) = helper else { return Ok(Ok(Answer::default())) };
        let reply = helper.within(time).run(runner, input)?;
        Ok(match reply.end {
            End::Exited(0) => Ok(Answer { text: reply.output, author, time: reply.time }),
            _ => Err(helper.complaint("failed", &reply)),
        })
    }

    /// What the puzzle's solver draws for `input`, if it has `--show`.
    pub fn picture(&self, runner: &mut Runner, input: &[u8]) -> Option<Vec<u8>> {
        let solver = self.solver.as_ref().filter(|_| !interrupted())?;
        let reply =
            solver.with(&["--show"]).within(Duration::from_secs(1)).run(runner, input).ok()?;
        (reply.end == End::Exited(0)).then_some(reply.output)
    }
}

impl Validity {
    /// Why the input is not known to be valid, if it is not.
    pub fn doubt(self) -> Option<String> {
        match self {
            Self::Valid => None,
            Self::Refused(why) | Self::Unknown(why) => Some(why),
        }
    }
}

impl Author {
    /// What a report must say where this is not the reference.
    pub fn note(self) -> Option<&'static str> {
        match self {
            Self::Reference => None,
            Self::Solver => Some("Our solver gave the expected output, since no reference could."),
            Self::Nobody => {
                Some("There is no --reference, so no output was compared with an answer.")
            }
        }
    }
}
