//! The second step after a failure: editing the input's text. This module runs the validator, the
//! reference and the program on each edit from [`propose_edits`](super::propose_edits), until none
//! is left or the time is up.

use super::problem::Validity;
use super::setup::StressTest;
use super::trial::{Trial, allowance};
use crate::grading::grade::Verdict;
use crate::run::{Runner, interrupted};
use crate::show;
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use std::time::{Duration, Instant};

/// The README promises at most 30 s, and the rest of that is left for the report.
const SHRINK_TIME: Duration = Duration::from_secs(26);

pub struct Shrunk {
    /// The failure as it was before any edit.
    pub original: Trial,
    /// The smallest valid edit that fails in the same way, if there is one.
    pub edited: Option<Trial>,
    pub ending: Ending,
}

/// How the editing ended. The texts say why the result may be larger than it need be, and are safe
/// to print.
pub enum Ending {
    Smallest,
    /// Shrinking the result again would go further.
    Unfinished(String),
    NotEdited(String),
}

impl Shrunk {
    pub fn result(&self) -> &Trial {
        self.edited.as_ref().unwrap_or(&self.original)
    }
}

/// Looks for the smallest valid input with the verdict of `original`. Whatever stops the search,
/// the best input so far is the result.
pub fn shrink(runner: &mut Runner, test: &mut StressTest, original: Trial) -> Shrunk {
    let mut edited = None;
    let ending = edit(runner, test, &original, &mut edited).unwrap_or_else(|error| {
        Ending::Unfinished(match interrupted() {
            true => "Ctrl-C ended the search, so this is the best input so far.".into(),
            false => show::lines(&format!("{error:#}")),
        })
    });
    Shrunk { original, edited, ending }
}

fn edit(
    runner: &mut Runner,
    test: &mut StressTest,
    original: &Trial,
    edited: &mut Option<Trial>,
) -> Result<Ending> {
    let started = Instant::now();
    let validity = test.problem.validate(runner, &original.input, Duration::MAX)?;
    let advice = test.problem.how_to_validate();
    let no_validator = Ending::NotEdited(format!(
        "No validator can tell which edits are valid, so none was made.\n{advice}"
    ));
    if let Validity::NoValidator = validity {
        return Ok(no_validator);
    }
    // A smaller input needs no more time than the original did, and an edit may make a program
    // loop. So all time limits are lowered.
    if original.grade.verdict != Verdict::TimeLimit {
        let limit = &mut test.settings.limits.time;
        *limit = allowance(original.grade.usage.cpu).min(*limit);
    }
    let (validator_time, answer_time) =
        (allowance(started.elapsed()), allowance(original.answer.time));
    let mut slowest = started.elapsed() + original.answer.time + original.grade.usage.wall;
    let progress = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    progress.enable_steady_tick(Duration::from_millis(200));

    // A solver whose `--strict` cannot validate says so by its exit code. If it crashed on the
    // original input instead, we find that out only when it runs to its end on an edit.
    let mut has_validator = true;
    let mut failure_on = |input: &[u8]| -> Result<Option<Trial>> {
        let validity = test.problem.validate(runner, input, validator_time)?;
        has_validator &= !matches!(validity, Validity::NoValidator);
        let Validity::Valid = validity else { return Ok(None) };
        let answer = test.problem.answer(runner, input, answer_time)?;
        let trial = Trial::run(runner, test, input, answer)?.ok();
        Ok(trial.filter(|trial| trial.grade.verdict == original.grade.verdict))
    };
    let ended =
        super::propose_edits::shrink(&String::from_utf8_lossy(&original.input), |candidate| {
            // Stop unless there is time for one more candidate that is as slow as the slowest so
            // far.
            ensure!(
                started.elapsed() + slowest <= SHRINK_TIME,
                "Shrinking ran out of time. Shrinking the result would go further."
            );
            let candidate_started = Instant::now();
            let failure = failure_on(candidate.as_bytes())?;
            slowest = slowest.max(candidate_started.elapsed());
            let Some(failure) = failure else { return Ok(false) };
            progress
                .set_message(format!("shrinking: {} bytes", show::grouped(candidate.len() as u64)));
            *edited = Some(failure);
            Ok(true)
        });
    match validity.objection().filter(|_| edited.is_none() && !interrupted()) {
        Some(_) if !has_validator => Ok(no_validator),
        Some(why) => Ok(Ending::NotEdited(format!(
            "No edit is known to be valid, and as for this input, {why}"
        ))),
        None => ended.map(|()| Ending::Smallest),
    }
}
