//! A program on one input.

use super::helper::{PATIENCE, write_scratch};
use super::options::Subject;
use super::problem::{Answer, Author, PUZZLE_PATIENCE, Problem};
use crate::grade::{Grade, Verdict, grade};
use crate::run::{Job, Runner};
use anyhow::{Error, Result};
use judging::Case;
use std::fs::File;
use std::io::Read;

const OUTPUT_KEPT: u64 = 64 << 10;

pub struct Trial {
    pub input: Vec<u8>,
    pub answer: Answer,
    pub grade: Grade,
    /// The start of what a failing program printed.
    pub output: Vec<u8>,
}

impl Trial {
    pub fn run(
        runner: &mut Runner,
        subject: &Subject,
        input: &[u8],
        answer: Answer,
    ) -> Result<Self> {
        let case = Case {
            name: "trial".into(),
            input: write_scratch(runner, "trial.in", input)?,
            answer: write_scratch(runner, "trial.ans", &answer.text)?,
        };
        let grade = grade(runner, &subject.command, &case, &subject.settings)?;
        let mut output = Vec::new();
        if grade.verdict != Verdict::Accepted {
            File::open(Job::stdout_in(runner.scratch()))?
                .take(OUTPUT_KEPT)
                .read_to_end(&mut output)?;
        }
        Ok(Self { input: input.to_vec(), answer, grade, output })
    }

    /// On an input from a user's file. It is an error if nobody can answer that.
    pub fn of_given(runner: &mut Runner, subject: &Subject, input: &[u8]) -> Result<Self> {
        let problem = &subject.problem;
        let validity = problem.validate(runner, input, PATIENCE)?;
        let answer = match (problem, validity) {
            (Problem::Own { .. }, Err(refusal)) => Err(refusal),
            (Problem::Own { .. }, Ok(_)) => {
                problem.ask(Author::Reference, runner, input, PATIENCE)?
            }
            // A puzzle's solver reads more than the judge's own format, which its reference may misread.
            (_, Err(_)) if !subject.is_our_solver => {
                problem.ask(Author::Solver, runner, input, PATIENCE)?
            }
            (_, validity) => {
                match problem.ask(Author::Reference, runner, input, PUZZLE_PATIENCE)? {
                    Err(_) if !subject.is_our_solver => {
                        problem.ask(Author::Solver, runner, input, PATIENCE)?
                    }
                    answer => answer.map_err(|failure| validity.err().unwrap_or(failure)),
                }
            }
        };
        Self::run(runner, subject, input, answer.map_err(Error::msg)?)
    }

    pub fn is_failure(&self) -> bool {
        self.grade.verdict != Verdict::Accepted
    }
}
