//! The second step after a failure: editing the input's text. This runs the programs that decide on
//! each of the shrinker's candidates, and keeps the time.

use super::options::Subject;
use super::problem::{Author, Validity};
use super::trial::{Trial, allowance};
use crate::grade::Verdict;
use crate::run::Runner;
use crate::show;
use crate::shrink::{self, Hints, Oracle, OutOfTime};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish};
use std::time::{Duration, Instant};

/// The manual promises 30 s, and the report needs some of them.
const SHRINK_TIME: Duration = Duration::from_secs(26);

pub struct Shrunk {
    /// The failure as it was before any edit.
    pub original: Trial,
    /// The smallest edited input that fails in the same way, if there is one.
    pub edited: Option<Trial>,
    /// Whether a validator has accepted the edited input. Otherwise that is only a guess.
    pub is_vouched_for: bool,
    pub ran_out_of_time: bool,
}

/// Tries the shrinker's candidates, and keeps the last one that failed.
struct Candidates<'a> {
    runner: &'a mut Runner,
    subject: &'a Subject,
    shrunk: Shrunk,
    /// Whether a candidate is dropped if the validator refuses it. That is pointless if a puzzle's
    /// `--strict` refuses the original too.
    heeds_validator: bool,
    validator_time: Duration,
    answer_time: Duration,
    started: Instant,
    /// The longest that trying one input has taken.
    slowest: Duration,
    progress: ProgressBar,
}

/// Looks for the smallest input with the verdict of `original`. Its time counts from `started`.
pub fn shrink(
    runner: &mut Runner,
    subject: &mut Subject,
    original: Trial,
    samples: &[String],
    started: Instant,
) -> Result<Shrunk> {
    // An invalid candidate can make any program loop, and a valid one needs no more time than the
    // original did. So all time limits are lowered.
    if original.grade.verdict != Verdict::TimeLimit {
        let limit = &mut subject.submission.settings.limits.time;
        *limit = allowance(original.grade.usage.cpu).min(*limit);
    }
    let validation_started = Instant::now();
    let validity = subject.problem.validate(runner, &original.input, Duration::MAX)?;
    let validation_time = validation_started.elapsed();
    let heeds_validator = !matches!(validity, Validity::Refused(_));
    let input = String::from_utf8_lossy(&original.input).into_owned();
    let mut candidates = Candidates {
        runner,
        subject,
        heeds_validator,
        validator_time: allowance(validation_time),
        answer_time: allowance(original.answer.time),
        started,
        slowest: validation_time + original.answer.time + original.grade.usage.wall,
        progress: ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear),
        shrunk: Shrunk { original, edited: None, is_vouched_for: false, ran_out_of_time: false },
    };
    candidates.progress.enable_steady_tick(Duration::from_millis(200));
    let hints = Hints { samples, has_validator: heeds_validator && subject.problem.can_vouch() };
    match shrink::shrink(&input, &hints, &mut candidates) {
        Err(error) if error.is::<OutOfTime>() => candidates.shrunk.ran_out_of_time = true,
        ended => ended?,
    }
    // Our solver has answered where the reference was too slow, but now the input may be small enough.
    let result = candidates.shrunk.result();
    if result.answer.author == Author::Solver
        && candidates.shrunk.is_vouched_for
        && subject.problem.has_reference()
    {
        candidates.keep_if_failing(&result.input.clone(), Author::Reference)?;
    }
    Ok(candidates.shrunk)
}

impl Shrunk {
    pub fn result(&self) -> &Trial {
        self.edited.as_ref().unwrap_or(&self.original)
    }

    pub fn is_guess(&self) -> bool {
        self.edited.is_some() && !self.is_vouched_for
    }
}

impl Candidates<'_> {
    /// Makes `input` the result if no helper objects to it and it gets the original's verdict.
    fn keep_if_failing(&mut self, input: &[u8], author: Author) -> Result<bool> {
        let problem = &self.subject.problem;
        let validity = problem.validate(self.runner, input, self.validator_time)?;
        if self.heeds_validator && matches!(validity, Validity::Refused(_)) {
            return Ok(false);
        }
        let Ok(answer) = problem.ask(author, self.runner, input, self.answer_time)? else {
            return Ok(false);
        };
        match Trial::run(self.runner, self.subject, input, answer)? {
            Ok(trial) if trial.grade.verdict == self.shrunk.original.grade.verdict => {
                self.shrunk.edited = Some(trial);
                self.shrunk.is_vouched_for = validity == Validity::Valid;
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}

impl Oracle for Candidates<'_> {
    /// A candidate is tried only if it would end in time even if it were as slow as the slowest.
    fn has_time(&self) -> bool {
        self.started.elapsed() + self.slowest <= SHRINK_TIME
    }

    fn fails(&mut self, input: &str) -> Result<bool> {
        let length = show::grouped(self.shrunk.result().input.len() as u64);
        let seconds = self.started.elapsed().as_secs();
        self.progress.set_message(format!("shrinking: {length} bytes after {seconds} s"));
        let started = Instant::now();
        let fails = self.keep_if_failing(input.as_bytes(), self.shrunk.original.answer.author);
        self.slowest = self.slowest.max(started.elapsed());
        fails
    }
}
