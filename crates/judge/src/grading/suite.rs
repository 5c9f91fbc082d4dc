//! The cases of a folder. They run in parallel, and are reported in order.

use crate::grading::grade::{Grade, Verdict, grade};
use crate::grading::report::{self, Graded};
use crate::grading::settings::{Choices, Settings};
use crate::grading::submission::Submission;
use crate::run::{Runner, in_order};
use crate::show;
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use judging::{Case, Rules, find_cases};
use serde::Serialize;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::num::NonZero;
use std::ops::ControlFlow::Continue;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub choices: Choices,
    /// Print a line of JSON for each case (in `compare`, for each program) instead of the report
    #[arg(long)]
    pub json: bool,
    /// How many cases run at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
}

#[derive(clap::Args, Default)]
pub struct Only {
    /// Judge only the cases whose names contain this text
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    only: String,
}

/// The cases to be judged, each with the settings that apply in its folder.
pub struct Suite {
    dir: PathBuf,
    /// The text of `--only`.
    only: String,
    pub cases: Vec<Case>,
    pub settings: Vec<Arc<Settings>>,
}

/// The result of judging a folder, or of running a crate's tests.
pub struct Outcome {
    pub passed: bool,
    /// One line that names them and sums them up.
    pub line: String,
}

#[derive(Serialize)]
pub struct JsonLine<'a> {
    case: &'a str,
    verdict: Verdict,
    cpu_ms: u64,
    peak_kb: Option<u64>,
}

impl<'a> JsonLine<'a> {
    pub fn new(case: &'a Case, Grade { verdict, usage, .. }: &Grade) -> Self {
        Self { case: &case.name, verdict: *verdict, cpu_ms: usage.cpu_ms(), peak_kb: usage.peak_kb }
    }
}

impl Options {
    pub fn jobs(&self) -> usize {
        jobs_or_cores(self.jobs)
    }

    /// A progress bar that disappears when it is dropped. With `--json` it is hidden.
    pub fn progress_bar(&self, steps: usize) -> ProgressBar {
        let bar = if self.json { ProgressBar::hidden() } else { ProgressBar::new(steps as u64) };
        bar.with_finish(ProgressFinish::AndClear)
    }
}

/// How many programs run at once.
pub fn jobs_or_cores(flag: Option<NonZero<usize>>) -> usize {
    flag.or(thread::available_parallelism().ok()).map_or(1, NonZero::get)
}

impl Only {
    pub fn matches_nothing(&self) -> String {
        format!("no case's name holds `{}`", self.only)
    }
}

impl Suite {
    /// The chosen cases in `dir`. It is an error if there are none.
    pub fn new(dir: &Path, only: &Only, options: &Options) -> Result<Self> {
        let suite = Self::of_any(dir, only, options)?;
        ensure!(!suite.cases.is_empty(), only.matches_nothing());
        Ok(suite)
    }

    /// As [`new`](Self::new), but it is not an error if `--only` matches no case.
    pub fn of_any(dir: &Path, only: &Only, options: &Options) -> Result<Self> {
        // An interactive package may have no cases. The error that it is interactive is then more
        // useful than the error that it has no cases.
        let mut cases = find_cases(dir).map_err(|error| match Rules::stored_in(dir) {
            Err(refusal) if dir.exists() => refusal,
            _ => error,
        })?;
        cases.retain(|case| case.name.contains(&only.only));
        let settings = Rules::of_cases(&cases, |stored| options.choices.over(stored))?;
        Ok(Self { dir: dir.into(), only: only.only.clone(), cases, settings })
    }

    /// Checks that the real judge would build `command` as we do.
    pub fn ensure_supported(&self, command: &[OsString]) -> Result<()> {
        self.settings.iter().try_for_each(|settings| settings.rules.ensure_supported(command))
    }

    /// What a report must say about the rules of the cases.
    pub fn notes(&self) -> BTreeSet<String> {
        let cases = self.cases.iter().zip(&self.settings);
        cases.flat_map(|(case, settings)| settings.notes(&case.input)).collect()
    }

    /// Runs `jobs` cases at once, and reports them in order.
    pub fn grade<'a>(
        &'a self,
        submission: &Submission,
        jobs: usize,
        mut take: impl FnMut(&'a Case, Grade) -> Result<()>,
    ) -> Result<()> {
        let Self { cases, settings, .. } = self;
        let work = |runner: &mut Runner, index: usize| {
            grade(runner, &submission.program, &cases[index], &settings[index])
        };
        in_order(jobs, cases.len(), work, |index, grade| take(&cases[index], grade).map(Continue))
    }

    /// Grades the cases, and prints the report. If there is a `command`, the report may suggest a
    /// command line that shrinks a failure for it. An empty `command` stands for the puzzle's own
    /// solver.
    pub fn judge(
        &self,
        submission: &Submission,
        options: &Options,
        command: Option<&[OsString]>,
    ) -> Result<Outcome> {
        let progress = options.progress_bar(self.cases.len());
        let mut graded = Vec::new();
        let ended = self.grade(submission, options.jobs(), |case, grade| {
            progress.inc(1);
            if options.json {
                say!("{}", serde_json::to_string(&JsonLine::new(case, &grade))?)?;
            }
            graded.push(Graded { case, grade });
            Ok(())
        });
        drop(progress);
        let passed = graded.iter().all(|it| it.grade.verdict == Verdict::Accepted);
        let line = format!("{}: {}", show::path(&self.dir), report::summary(&graded));
        if options.json {
            self.notes().iter().for_each(judge_io::cli::note);
            return ended.map(|()| Outcome { passed, line });
        }
        // The failures so far are shown even if an error or Ctrl-C has ended the run.
        let failures = report::print_failures(&graded, &self.only, submission)?;
        ended?;
        say!("{line}{}", report::names_by_verdict(&graded))?;
        let advice = report::advice(&graded, submission)?;
        let shrink = command.and_then(|command| report::shrink_command(&failures, command));
        for note in self.notes().into_iter().chain(advice).chain(shrink) {
            say!("{note}")?;
        }
        Ok(Outcome { passed, line })
    }
}
