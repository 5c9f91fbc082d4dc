//! One run of the program under test.

use super::generator::Generator;
use super::helper::write_scratch;
use super::problem::{Answer, Answered, Author, Validity};
use super::setup::StressTest;
use crate::grading::grade::{Grade, Verdict, grade, judge_output};
use crate::run::{Job, Runner};
use anyhow::Result;
use judging::Case;
use std::fs::File;
use std::io::Read;
use std::time::Duration;

/// How many bytes of a failing program's output are kept for the report.
const OUTPUT_KEPT: u64 = 64 << 10;

pub struct Trial {
    pub input: Vec<u8>,
    pub answer: Answer,
    pub grade: Grade,
    /// The start of what the program printed, if it failed.
    pub output: Vec<u8>,
}

/// A trial, or the message that says which helper or checker failed. Such a failure is not the
/// fault of the program under test.
pub type Tried = Result<Trial, String>;

impl Trial {
    pub fn run(
        runner: &mut Runner,
        test: &StressTest,
        input: &[u8],
        answered: Answered,
    ) -> Result<Tried> {
        let answer = match answered {
            Ok(answer) => answer,
            Err(failure) => return Ok(Err(failure)),
        };
        let case = write_case(runner, input, &answer)?;
        let grade = grade(runner, &test.submission.program, &case, &test.settings)?;
        let mut output = Vec::new();
        if grade.verdict != Verdict::Accepted {
            File::open(Job::stdout_in(runner.scratch()))?
                .take(OUTPUT_KEPT)
                .read_to_end(&mut output)?;
        }
        if grade.verdict == Verdict::Unjudged {
            let note = "\n  There is no --reference, so the checker's answer file is empty.";
            return Ok(Err(grade.reason + if answer.author == Author::Nobody { note } else { "" }));
        }
        // A wrong answer means nothing if the checker finds the expected answer wrong as well.
        if grade.verdict == Verdict::WrongAnswer && answer.author != Author::Nobody {
            let (verdict, reason) = judge_output(runner, &case, &case.answer, &test.settings)?;
            if verdict != Verdict::Accepted {
                let author =
                    if answer.author == Author::Solver { "our solver" } else { "the reference" };
                return Ok(Err(format!(
                    "the checker refuses {author}'s own answer, so one of the two is wrong\n  {reason}"
                )));
            }
        }
        Ok(Ok(Self { input: input.to_vec(), answer, grade, output }))
    }

    /// The trial of an input from the generator, where each helper gets at most `time`.
    pub fn of_generated(
        runner: &mut Runner,
        test: &StressTest,
        generator: &Generator,
        input: &[u8],
        time: Duration,
    ) -> Result<Tried> {
        let problem = &test.problem;
        if problem.has_named_validator()
            && let Some(objection) = problem.validate(runner, input, time)?.objection()
        {
            return Ok(Err(objection));
        }
        let answered = problem.answer(runner, input, time)?;
        let tried = Self::run(runner, test, input, answered)?;
        // A puzzle's reference was written for its own generator, and may misread another's input.
        if generator.is_named
            && problem.may_misread()
            && tried.as_ref().is_ok_and(Self::is_failure)
            && let Validity::Refused(refusal) = problem.validate(runner, input, time)?
        {
            return Ok(Err(refusal));
        }
        Ok(tried)
    }

    /// The trial of an input from a user's file.
    pub fn of_file(runner: &mut Runner, test: &StressTest, input: &[u8]) -> Result<Tried> {
        let answered = test.problem.answer_file(runner, input)?;
        Self::run(runner, test, input, answered)
    }

    pub fn is_failure(&self) -> bool {
        self.grade.verdict != Verdict::Accepted
    }

    /// A section that names the overflow behind this failure, if our solver has one.
    pub fn overflow(&self, runner: &Runner, test: &StressTest) -> Result<String> {
        let case = write_case(runner, &self.input, &self.answer)?;
        Ok(test.submission.overflow(&case, &self.grade))
    }
}

fn write_case(runner: &Runner, input: &[u8], answer: &Answer) -> Result<Case> {
    Ok(Case {
        name: "trial".into(),
        input: write_scratch(runner, "trial.in", input)?,
        answer: write_scratch(runner, "trial.ans", &answer.text)?,
    })
}

/// The time limit for a run on a shorter input, given that the run on the longer one took `time`.
pub fn allowance(time: Duration) -> Duration {
    time * 2 + Duration::from_secs(1)
}
