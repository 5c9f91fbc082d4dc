//! The helpers that say whether an input is valid, and what its answer is.
//!
//! Flags may name a reference and a validator. Otherwise a puzzle of the workspace supplies them:
//! its Cargo example `NAME-stress` is the reference, and its solver with `--strict` is the
//! validator.

use super::helper::{Helper, HelperFlags};
use crate::run::{End, Runner, interrupted};
use crate::workspace::Puzzle;
use anyhow::Result;
use std::time::Duration;

const REFERENCE: &str = "the reference";
/// The time that a solver has for its `--help` or its `--show`.
const MOMENT: Duration = Duration::from_secs(1);

pub struct Problem {
    reference: Reference,
    validator: Validator,
    /// The solver, if the problem is a puzzle of the workspace.
    solver: Option<Helper>,
    subject: Subject,
}

/// Which program is under test.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// The puzzle's own solver, which therefore cannot also supply the expected answers.
    OurSolver,
    Another,
}

enum Reference {
    /// It comes from `--reference`.
    Named(Helper),
    /// It is the puzzle's own, and is reliable only on inputs in the statement's exact format.
    Model(Helper),
    Missing,
}

enum Validator {
    /// It comes from `--validator`, so we trust whatever it says.
    Named(Helper),
    /// It is the puzzle's solver with `--strict`, which we trust less. It may refuse a layout that
    /// the puzzle's generator rightly prints, and it may turn out not to check the input at all.
    Strict(Helper),
    Missing,
}

pub enum Validity {
    Valid,
    /// The validator refuses the input, as this message says.
    Refused(String),
    /// The validator has failed, as this message says. That tells nothing of the input.
    Failed(String),
    NoValidator,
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
    pub fn new(flags: &HelperFlags, puzzle: Option<&Puzzle>, subject: Subject) -> Result<Self> {
        let time = flags.time_limit();
        let solver = puzzle.map(Puzzle::solver).transpose()?;
        // A `--plain` puzzle has no reference, and its solver checks too little to be a validator.
        let puzzle = puzzle.filter(|puzzle| puzzle.has_example());
        let reference = match (&flags.reference, puzzle) {
            (Some(line), _) => Reference::Named(Helper::from_line(REFERENCE, line, time)?),
            (None, Some(puzzle)) => {
                Reference::Model(Helper::new(REFERENCE, puzzle.example()?, time))
            }
            (None, None) => Reference::Missing,
        };
        let validator = match (&flags.validator, puzzle.and(solver.clone())) {
            (Some(line), _) => Validator::Named(Helper::from_line("the validator", line, time)?),
            (None, Some(solver)) => {
                Validator::of_solver(Helper::new("our solver with --strict", solver, time))?
            }
            (None, None) => Validator::Missing,
        };
        let solver = solver.map(|solver| Helper::new("our solver", solver, time));
        Ok(Self { reference, validator, solver, subject })
    }

    /// Which program supplies the expected answer for a valid input.
    pub fn author(&self) -> Author {
        match (&self.reference, &self.solver, self.subject) {
            (Reference::Named(_) | Reference::Model(_), ..) => Author::Reference,
            (Reference::Missing, Some(_), Subject::Another) => Author::Solver,
            (Reference::Missing, ..) => Author::Nobody,
        }
    }

    pub fn has_named_validator(&self) -> bool {
        matches!(self.validator, Validator::Named(_))
    }

    /// Whether the reference might give a wrong answer, with no error, for an input that the
    /// validator refuses.
    pub fn may_misread(&self) -> bool {
        matches!((&self.reference, &self.validator), (Reference::Model(_), Validator::Strict(_)))
    }

    /// A hint at how to get a validator, for a report that had none.
    pub fn how_to_validate(&self) -> &'static str {
        match self.reference {
            Reference::Model(_) => {
                "To have a validator, give --validator COMMAND, or let the solver read all of its \
                 input the checked way, with the statement's limits."
            }
            _ => "To have a validator, give --validator COMMAND.",
        }
    }

    pub fn validate(&self, runner: &mut Runner, input: &[u8], time: Duration) -> Result<Validity> {
        let (Validator::Named(validator) | Validator::Strict(validator)) = &self.validator else {
            return Ok(Validity::NoValidator);
        };
        let reply = validator.within(time).run(runner, input)?;
        Ok(match (&self.validator, &reply.end) {
            (_, End::Exited(0)) | (Validator::Named(_), End::Exited(42)) => Validity::Valid,
            (Validator::Named(_), End::Exited(_) | End::Killed(_))
            | (Validator::Strict(_), End::Exited(1)) => {
                Validity::Refused(validator.complaint("refuses the input", &reply))
            }
            // Exit code 3 means that the solver read some input without checks, as `input.read()`
            // does, so it cannot validate.
            (Validator::Strict(_), End::Exited(3)) => Validity::NoValidator,
            _ => Validity::Failed(validator.complaint("failed", &reply)),
        })
    }

    /// The answer to a valid input.
    pub fn answer(&self, runner: &mut Runner, input: &[u8], time: Duration) -> Result<Answered> {
        self.ask(self.author(), runner, input, time)
    }

    /// The answer to an input from a user's file, which may be in a form that only our solver reads.
    pub fn answer_file(&self, runner: &mut Runner, input: &[u8]) -> Result<Answered> {
        match self.validate(runner, input, Duration::MAX)? {
            Validity::Refused(why) | Validity::Failed(why) if self.has_named_validator() => {
                Ok(Err(why))
            }
            Validity::Refused(why) if self.may_misread() => match self.subject {
                Subject::OurSolver => Ok(Err(why)),
                Subject::Another => self.ask(Author::Solver, runner, input, Duration::MAX),
            },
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
        let ((Author::Reference, Reference::Named(helper) | Reference::Model(helper), _)
        | (Author::Solver, _, Some(helper))) = (author, &self.reference, &self.solver)
        else {
            return Ok(Ok(Answer::default()));
        };
        let reply = helper.within(time).run(runner, input)?;
        Ok(match reply.end {
            End::Exited(0) => Ok(Answer { text: reply.output, author, time: reply.time }),
            _ => Err(helper.complaint("failed", &reply)),
        })
    }

    /// What the puzzle's solver draws for `input`, if it has `--show`.
    pub fn picture(&self, runner: &mut Runner, input: &[u8]) -> Option<Vec<u8>> {
        let solver = self.solver.as_ref().filter(|_| !interrupted())?;
        let reply = solver.with(&["--show"]).within(MOMENT).run(runner, input).ok()?;
        (reply.end == End::Exited(0)).then_some(reply.output)
    }
}

impl Validator {
    /// A `main` of the user's own may ignore its arguments, and would then seem to accept any input.
    /// So a solver counts as a validator only if its `--help` lists `--strict`.
    fn of_solver(solver: Helper) -> Result<Self> {
        let help = solver.with(&["--help"]).within(MOMENT).run(&mut Runner::new()?, b"")?;
        Ok(match String::from_utf8_lossy(&help.output).contains("--strict") {
            true => Self::Strict(solver.with(&["--strict"])),
            false => Self::Missing,
        })
    }
}

impl Validity {
    /// The validator's message, if it refused the input or failed on it.
    pub fn objection(self) -> Option<String> {
        match self {
            Self::Valid | Self::NoValidator => None,
            Self::Refused(why) | Self::Failed(why) => Some(why),
        }
    }
}

impl Author {
    /// The report's note on where the expected answer came from, unless that is the reference.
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
