//! The helpers that say whether an input is valid, and what its answer is.
//!
//! Flags may name a reference and a validator. Where they do not, a puzzle of the workspace stands
//! in: its example is the reference, and its solver with `--strict` is the validator. The solver
//! also answers the inputs that the puzzle's reference cannot.

use super::helper::{Helper, Reply};
use super::puzzle::Puzzle;
use crate::run::{End, Runner};
use anyhow::Result;
use judging::valid;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

const REFERENCE: &str = "the reference";
/// How long a helper gets unless a flag says otherwise.
pub const DEFAULT_HELPER_TIME: Duration = Duration::from_secs(20);
/// How long a puzzle's reference may take before its solver answers instead, and how long that
/// solver may take to validate.
const PUZZLE_HELPER_TIME: Duration = Duration::from_secs(2);

// The flags that `stress`, `shrink` and `generate` share.
#[derive(clap::Args)]
pub struct HelperFlags {
    /// Prints the right answer, however slowly
    #[arg(long, value_name = "COMMAND")]
    reference: Option<String>,
    /// Exits with 0 or 42 if its standard input is a valid input
    #[arg(long, value_name = "COMMAND")]
    validator: Option<String>,
    /// CPU time for each run of the generator, the reference or the validator [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| valid::seconds(text.parse()?))]
    helper_time_limit: Option<f64>,
}

pub struct Problem {
    reference: Option<Helper>,
    validator: Option<Helper>,
    /// The solver, if the problem is a puzzle of the workspace.
    solver: Option<Helper>,
    /// Whether the solver answers where the reference cannot.
    solver_answers: bool,
    /// Whether an input that passes the solver's `--strict` is valid. A `--plain` puzzle's solver
    /// checks too little for that.
    solver_vouches: bool,
    /// The length of the shortest input on which the puzzle's reference has been too slow.
    too_long: AtomicUsize,
}

#[derive(PartialEq)]
pub enum Validity {
    Valid,
    /// No validator has an opinion.
    Unknown,
    /// A validator refuses the input, as this message says.
    Refused(String),
}

/// An answer, or the message that says why the helper gave none. While shrinking, a helper's
/// failure only means that the candidate is dropped.
pub type Answered = Result<Answer, String>;

pub struct Answer {
    pub text: Vec<u8>,
    pub author: Author,
    pub time: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    Reference,
    Solver,
    /// There is no reference, so the answer is empty and nothing is compared with it.
    Nobody,
}

impl HelperFlags {
    pub fn time_limit(&self) -> Duration {
        self.helper_time_limit.map_or(DEFAULT_HELPER_TIME, Duration::from_secs_f64)
    }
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
            solver_answers: false,
            solver_vouches: false,
            too_long: AtomicUsize::new(usize::MAX),
        };
        let Some(puzzle) = puzzle else { return Ok(problem) };
        problem.solver = Some(Helper::new("our solver", puzzle.solver()?, time));
        problem.solver_vouches = puzzle.has_example();
        if problem.reference.is_none() {
            problem.solver_answers = puzzle.has_example() || !tests_solver;
            if puzzle.has_example() {
                problem.reference = Some(Helper::new(REFERENCE, puzzle.example()?, time));
            }
        }
        Ok(problem)
    }

    pub fn has_reference(&self) -> bool {
        self.reference.is_some()
    }

    /// Whether anybody can give expected outputs.
    pub fn has_answers(&self) -> bool {
        self.has_reference() || self.solver_answers
    }

    /// Whether [`validate`](Self::validate) can ever find an input valid.
    pub fn can_vouch(&self) -> bool {
        self.validator.is_some() || self.solver_vouches
    }

    /// Whether the validator comes from a flag. Only then is it an error if it refuses a generated
    /// input: a puzzle's `--strict` may know the judge's layout less well than its generator does.
    pub fn has_own_validator(&self) -> bool {
        self.validator.is_some()
    }

    pub fn validate(&self, runner: &mut Runner, input: &[u8], time: Duration) -> Result<Validity> {
        if let Some(validator) = &self.validator {
            let reply = validator.within(time).run(runner, input)?;
            return Ok(match reply.end {
                End::Exited(0 | 42) => Validity::Valid,
                End::Over(_) => Validity::Refused(validator.complaint("failed", &reply)),
                _ => Validity::Refused(validator.complaint("refuses the input", &reply)),
            });
        }
        let Some(solver) = &self.solver else { return Ok(Validity::Unknown) };
        let reply =
            solver.with(&["--strict"]).within(time.min(PUZZLE_HELPER_TIME)).run(runner, input)?;
        Ok(match reply.end {
            End::Exited(0) if self.solver_vouches => Validity::Valid,
            End::Exited(1) => {
                Validity::Refused(solver.complaint("refuses the input with --strict", &reply))
            }
            // A crash of the solver is no refusal, since it may be the failure that is being shrunk.
            _ => Validity::Unknown,
        })
    }

    /// The answer to a generated input, on which a puzzle's reference may be too slow but must not crash.
    pub fn answer(&self, runner: &mut Runner, input: &[u8], time: Duration) -> Result<Answered> {
        if !self.solver_answers {
            return self.ask(Author::Reference, runner, input, time);
        }
        let is_short = input.len() < self.too_long.load(Ordering::Relaxed);
        if let Some(reference) = self.reference.as_ref().filter(|_| is_short) {
            let reply = reference.within(PUZZLE_HELPER_TIME).run(runner, input)?;
            if !matches!(reply.end, End::Over(_)) {
                return Ok(answer_in(reply, reference, Author::Reference));
            }
            self.too_long.fetch_min(input.len(), Ordering::Relaxed);
        }
        self.ask(Author::Solver, runner, input, time)
    }

    /// The answer to an input from a user's file, which may be in a form that only our solver reads.
    pub fn answer_file(
        &self,
        runner: &mut Runner,
        input: &[u8],
        tests_solver: bool,
    ) -> Result<Answered> {
        let refusal = match self.validate(runner, input, Duration::MAX)? {
            Validity::Refused(refusal) if self.has_own_validator() => return Ok(Err(refusal)),
            Validity::Refused(refusal) => Some(refusal),
            _ => None,
        };
        if tests_solver || !self.solver_answers {
            let answered = self.ask(Author::Reference, runner, input, Duration::MAX)?;
            return Ok(answered.map_err(|failure| refusal.unwrap_or(failure)));
        }
        // The reference might silently misread an input that is not in the judge's own format.
        if refusal.is_none()
            && self.has_reference()
            && let Ok(answer) = self.ask(Author::Reference, runner, input, PUZZLE_HELPER_TIME)?
        {
            return Ok(Ok(answer));
        }
        self.ask(Author::Solver, runner, input, Duration::MAX)
    }

    /// The answer of one author, or that of [`Author::Nobody`] if there is no such helper.
    pub fn ask(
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
        let Some(helper) = helper else {
            return Ok(Ok(Answer {
                text: Vec::new(),
                author: Author::Nobody,
                time: Duration::ZERO,
            }));
        };
        Ok(answer_in(helper.within(time).run(runner, input)?, helper, author))
    }

    /// What the puzzle's solver draws for `input`, if it has `--show`.
    pub fn picture(&self, runner: &mut Runner, input: &[u8]) -> Option<Vec<u8>> {
        let solver = self.solver.as_ref()?.with(&["--show"]).within(Duration::from_secs(1));
        let reply = solver.run(runner, input).ok()?;
        (reply.end == End::Exited(0)).then_some(reply.output)
    }

    /// The sentence that says why our solver answered `count` inputs.
    pub fn solver_note(&self, count: usize) -> String {
        if self.has_reference() {
            format!("The reference was too slow for {count}, which our solver answered.")
        } else {
            "There is no reference, so our solver gave the answers.".to_owned()
        }
    }
}

fn answer_in(reply: Reply, helper: &Helper, author: Author) -> Answered {
    match reply.end {
        End::Exited(0) => Ok(Answer { text: reply.output, author, time: reply.time }),
        _ => Err(helper.complaint("failed", &reply)),
    }
}
