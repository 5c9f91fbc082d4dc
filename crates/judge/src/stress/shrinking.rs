//! The runs that decide each of the shrinker's steps, within its time.

use super::helper::PATIENCE;
use super::options::Subject;
use super::problem::{Author, Problem};
use super::trial::Trial;
use crate::grade::Verdict;
use crate::run::Runner;
use crate::show;
use crate::shrink::{self, Hints};
use anyhow::{Error, Result};
use indicatif::{ProgressBar, ProgressFinish};
use std::time::{Duration, Instant};

/// The promise is 30 s, and the report needs some of them.
const SHRINK_TIME: Duration = Duration::from_secs(26);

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

/// What a step must pass.
struct Test<'a> {
    subject: &'a Subject,
    has_validator: bool,
    validator_time: Duration,
    answer_time: Duration,
}

/// The smallest input that gets the verdict of `first`, of those found soon after `started`.
pub fn shrink(
    runner: &mut Runner,
    subject: &mut Subject,
    first: Trial,
    samples: &[String],
    started: Instant,
) -> Result<Shrunk> {
    // A smaller input may be invalid and make anything loop, but has no need of more time.
    let allowance = |time: Duration| time * 2 + Duration::from_secs(1);
    if first.grade.verdict != Verdict::TimeLimit {
        let limit = &mut subject.settings.limits.time;
        *limit = allowance(first.grade.usage.cpu).min(*limit);
    }
    let validation_started = Instant::now();
    let validity = subject.problem.validate(runner, &first.input, PATIENCE)?;
    let has_validator = match &subject.problem {
        Problem::Own { validator, .. } => validator.is_some(),
        Problem::Puzzle { .. } => validity.is_ok(),
    };
    let test = Test {
        subject,
        has_validator,
        validator_time: allowance(validation_started.elapsed()),
        answer_time: allowance(first.answer.time),
    };
    // No step starts unless one as slow as the slowest would end in time.
    let mut slowest = validation_started.elapsed() + first.answer.time + first.grade.usage.wall;
    let input = String::from_utf8_lossy(&first.input).into_owned();
    let mut shrunk = Shrunk {
        first_length: first.input.len(),
        trial: first,
        is_vouched_for: validity == Ok(true),
        ran_out_of_time: false,
    };
    let progress = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    progress.enable_steady_tick(Duration::from_millis(200));
    let ended = shrink::shrink(&input, &Hints { samples, has_validator }, |candidate| {
        if started.elapsed() + slowest > SHRINK_TIME {
            return Err(Stop::OutOfTime);
        }
        let length = show::grouped(shrunk.trial.input.len() as u64);
        progress.set_message(format!(
            "shrinking: {length} bytes after {} s",
            started.elapsed().as_secs()
        ));
        let step_started = Instant::now();
        let author = shrunk.trial.answer.author;
        let is_kept = test.offer(runner, candidate.as_bytes(), author, &mut shrunk);
        slowest = slowest.max(step_started.elapsed());
        is_kept.map_err(Stop::Error)
    });
    match ended {
        Err(Stop::Error(error)) => return Err(error),
        ended => shrunk.ran_out_of_time = ended.is_err(),
    }
    // The reference may manage the input now that it is small.
    if shrunk.trial.answer.author == Author::Solver && shrunk.is_vouched_for {
        test.offer(runner, &shrunk.trial.input.clone(), Author::Reference, &mut shrunk)?;
    }
    Ok(shrunk)
}

impl Test<'_> {
    /// Whether `input` is valid and gets the same verdict, and so has become the `shrunk` one.
    fn offer(
        &self,
        runner: &mut Runner,
        input: &[u8],
        author: Author,
        shrunk: &mut Shrunk,
    ) -> Result<bool> {
        let problem = &self.subject.problem;
        let is_vouched_for = match problem.validate(runner, input, self.validator_time)? {
            Err(_) if self.has_validator => return Ok(false),
            validity => validity == Ok(true),
        };
        let Ok(answer) = problem.ask(author, runner, input, self.answer_time)? else {
            return Ok(false);
        };
        let trial = Trial::run(runner, self.subject, input, answer)?;
        let is_kept = trial.grade.verdict == shrunk.trial.grade.verdict;
        if is_kept {
            shrunk.trial = trial;
            shrunk.is_vouched_for = is_vouched_for;
        }
        Ok(is_kept)
    }
}
