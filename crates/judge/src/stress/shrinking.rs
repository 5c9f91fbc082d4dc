//! The second step after a failure: editing the input's text. This runs the programs that decide on
//! each of the shrinker's candidates, and keeps the time.

use super::options::StressTest;
use super::trial::{Trial, allowance};
use crate::grade::Verdict;
use crate::run::{Runner, interrupted};
use crate::show;
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use std::time::{Duration, Instant};

/// The manual promises 30 s, and the report needs some of them.
const SHRINK_TIME: Duration = Duration::from_secs(26);

pub struct Shrunk {
    /// The failure as it was before any edit.
    pub original: Trial,
    /// The smallest valid edit that fails in the same way, if there is one.
    pub edited: Option<Trial>,
    /// Why the result may be larger than it need be, in words that are safe to print.
    pub note: Option<String>,
}

impl Shrunk {
    pub fn result(&self) -> &Trial {
        self.edited.as_ref().unwrap_or(&self.original)
    }
}

/// Looks for the smallest valid input with the verdict of `original`. Whatever stops the search,
/// the best input so far is the result.
pub fn shrink(runner: &mut Runner, test: &mut StressTest, original: Trial) -> Shrunk {
    let mut shrunk = Shrunk { original, edited: None, note: None };
    let ended = match test.problem.has_validator() {
        true => edit(runner, test, &mut shrunk).map_err(|error| format!("{error:#}")),
        false => Err("With a --validator, this input could be edited to make it smaller.".into()),
    };
    shrunk.note = ended.err().map(|why| match interrupted() {
        true => "Ctrl-C ended the search, so this is the best input so far.".into(),
        false => show::lines(&why),
    });
    shrunk
}

fn edit(runner: &mut Runner, test: &mut StressTest, shrunk: &mut Shrunk) -> Result<()> {
    let Shrunk { original, edited, .. } = shrunk;
    // A smaller input needs no more time than the original did, and an edit may make a program
    // loop. So all time limits are lowered.
    if original.grade.verdict != Verdict::TimeLimit {
        let limit = &mut test.settings.limits.time;
        *limit = allowance(original.grade.usage.cpu).min(*limit);
    }
    let started = Instant::now();
    let doubt = test.problem.validate(runner, &original.input, Duration::MAX)?.doubt();
    let (validator_time, answer_time) =
        (allowance(started.elapsed()), allowance(original.answer.time));
    let mut slowest = started.elapsed() + original.answer.time + original.grade.usage.wall;
    let progress = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    progress.enable_steady_tick(Duration::from_millis(200));

    let mut failure_on = |input: &[u8]| -> Result<Option<Trial>> {
        if test.problem.validate(runner, input, validator_time)?.doubt().is_some() {
            return Ok(None);
        }
        let answer = test.problem.answer(runner, input, answer_time)?;
        let trial = Trial::run(runner, test, input, answer)?.ok();
        Ok(trial.filter(|trial| trial.grade.verdict == original.grade.verdict))
    };
    let ended = crate::shrink::shrink(&String::from_utf8_lossy(&original.input), |candidate| {
        // A candidate is tried only if it would end in time even if it were as slow as the slowest.
        ensure!(
            started.elapsed() + slowest <= SHRINK_TIME,
            "Shrinking ran out of time. To go on, shrink this input again."
        );
        let candidate_started = Instant::now();
        let failure = failure_on(candidate.as_bytes())?;
        slowest = slowest.max(candidate_started.elapsed());
        let Some(failure) = failure else { return Ok(false) };
        progress.set_message(format!("shrinking: {} bytes", show::grouped(candidate.len() as u64)));
        *edited = Some(failure);
        Ok(true)
    });
    match doubt.filter(|_| edited.is_none()) {
        Some(doubt) => {
            anyhow::bail!("No edit is known to be valid, and as for this input, {doubt}")
        }
        None => ended,
    }
}
