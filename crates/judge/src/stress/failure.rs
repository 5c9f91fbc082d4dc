//! A program on one input, and the runs that shrinking its failure takes.

use super::helper::write_scratch;
use super::options::Subject;
use super::problem::{Answer, Problem};
use crate::grade::{Grade, Verdict, grade};
use crate::run::{Job, Runner};
use crate::{show, shrink};
use anyhow::{Error, Result};
use indicatif::{ProgressBar, ProgressFinish};
use judge_io::judging::{Case, plain};
use std::fs::File;
use std::io::Read;
use std::time::{Duration, Instant};

/// The promise is 30 s, and the report needs some of them.
const SHRINK_TIME: Duration = Duration::from_secs(27);
const OUTPUT_KEPT: u64 = 64 << 10;

pub struct Trial {
    pub input: Vec<u8>,
    pub answer: Answer,
    pub grade: Grade,
    /// The start of what a failing program printed.
    pub output: Vec<u8>,
}

pub struct Shrunk {
    pub trial: Trial,
    pub first_length: usize,
    pub is_vouched_for: bool,
    pub ran_out_of_time: bool,
}

enum Stop {
    OutOfTime,
    Error(Error),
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
}

/// The program on a user's file: as a judge would write it, or else as it was saved.
pub fn first_trial(runner: &mut Runner, subject: &Subject, saved: &[u8]) -> Result<Trial> {
    let mut attempt = |input: &[u8]| {
        let problem = &subject.problem;
        let validity = problem.validate(runner, input)?;
        // A puzzle's solver also reads inputs that are past the judge's limits.
        if let (Err(refusal), Problem::Own { .. }) = (&validity, problem) {
            return Err(Error::msg(refusal.clone()));
        }
        let answer = problem.answer(runner, input, None)?;
        let answer = answer.map_err(|failure| Error::msg(validity.err().unwrap_or(failure)))?;
        Trial::run(runner, subject, input, answer)
    };
    let tidy = shrink::tidy(&String::from_utf8_lossy(&plain(saved))).into_bytes();
    let is_failure = |trial: &Result<Trial>| {
        trial.as_ref().is_ok_and(|trial| trial.grade.verdict != Verdict::Accepted)
    };
    let clean = attempt(&tidy);
    if is_failure(&clean) || tidy == saved {
        return clean;
    }
    let as_saved = attempt(saved);
    if is_failure(&as_saved) || clean.is_err() && as_saved.is_ok() { as_saved } else { clean }
}

/// The smallest input that gets the verdict of `first`, of those found soon after `started`.
pub fn shrink(
    runner: &mut Runner,
    subject: &Subject,
    first: Trial,
    samples: &[String],
    started: Instant,
) -> Result<Shrunk> {
    let Subject { problem, settings, .. } = subject;
    let validity = problem.validate(runner, &first.input)?;
    let has_validator = match problem {
        Problem::Own { validator, .. } => validator.is_some(),
        Problem::Puzzle { .. } => validity.is_ok(),
    };
    let input = String::from_utf8_lossy(&first.input).into_owned();
    let verdict = first.grade.verdict;
    let reference_time = first.answer.time * 2 + Duration::from_secs(1);
    // No step starts unless one as slow as the slowest would end in time.
    let mut slowest = first.answer.time
        + first.grade.usage.wall.max(settings.limits.time.min(Duration::from_secs(3)));
    let mut shrunk = Shrunk {
        first_length: first.input.len(),
        trial: first,
        is_vouched_for: validity == Ok(true),
        ran_out_of_time: false,
    };
    let progress = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    progress.enable_steady_tick(Duration::from_millis(200));

    let mut step = |input: &[u8], shrunk: &mut Shrunk| -> Result<bool> {
        let is_vouched_for = match problem.validate(runner, input)? {
            Err(_) if has_validator => return Ok(false),
            validity => validity == Ok(true),
        };
        let Ok(answer) = problem.answer(runner, input, Some(reference_time))? else {
            return Ok(false);
        };
        let trial = Trial::run(runner, subject, input, answer)?;
        let fails = trial.grade.verdict == verdict;
        if fails {
            shrunk.trial = trial;
            shrunk.is_vouched_for = is_vouched_for;
        }
        Ok(fails)
    };
    let ended = shrink::shrink(&input, &shrink::Hints { samples, has_validator }, |candidate| {
        if started.elapsed() + slowest > SHRINK_TIME {
            return Err(Stop::OutOfTime);
        }
        let length = show::grouped(shrunk.trial.input.len() as u64);
        progress.set_message(format!(
            "shrinking: {length} bytes after {} s",
            started.elapsed().as_secs()
        ));
        let step_started = Instant::now();
        let fails = step(candidate.as_bytes(), &mut shrunk).map_err(Stop::Error)?;
        slowest = slowest.max(step_started.elapsed());
        Ok(fails)
    });
    match ended {
        Err(Stop::Error(error)) => Err(error),
        ended => Ok(Shrunk { ran_out_of_time: ended.is_err(), ..shrunk }),
    }
}
