//! `judge test` and `judge fixtures`. Cases run in parallel, and are reported in order.

use crate::grade::{Grade, Verdict, grade, input_section};
use crate::run::{End, Excess, Job, Runner, in_order};
use crate::settings::{Choices, Settings};
use crate::show;
use crate::submission::Submission;
use crate::workspace::{Profile, Workspace};
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use judge_io::printable;
use judging::{Build, Case, Rules, find_cases};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::num::NonZero;
use std::ops::ControlFlow::Continue;
use std::path::Path;
use std::sync::Arc;
use std::{fs, thread};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub choices: Choices,
    /// Print one line of JSON for each case, and nothing else
    #[arg(long)]
    pub json: bool,
    /// How many cases run at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
}

#[derive(clap::Args, Default)]
pub struct Only {
    /// Only the cases whose names hold this text
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    only: String,
}

/// The cases to be judged, each with the settings that hold where it lies.
pub struct Suite {
    pub cases: Vec<Case>,
    pub settings: Vec<Arc<Settings>>,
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

    /// A bar that disappears when it is dropped. There is none beside JSON.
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
    fn matches_nothing(&self) -> String {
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

    fn of_any(dir: &Path, only: &Only, options: &Options) -> Result<Self> {
        // An interactive package may have no cases. The refusal from its rules is the better error.
        let mut cases = find_cases(dir).map_err(|error| match Rules::stored_in(dir) {
            Err(refusal) if dir.exists() => refusal,
            _ => error,
        })?;
        cases.retain(|case| case.name.contains(&only.only));
        let settings = Rules::of_cases(&cases, |stored| options.choices.over(stored))?;
        Ok(Self { cases, settings })
    }

    /// Checks that the real judge would build `command` as we do.
    pub fn ensure_supported(&self, command: &[OsString]) -> Result<()> {
        self.settings.iter().try_for_each(|settings| settings.rules.ensure_supported(command))
    }

    /// Where the limits of the Kattis packages among the cases came from.
    pub fn origins_of_limits(&self) -> BTreeSet<String> {
        self.settings.iter().filter_map(|settings| settings.rules.origin_of_limits()).collect()
    }

    /// Runs `jobs` cases at once, and reports them in order.
    pub fn grade(
        &self,
        submission: &Submission,
        jobs: usize,
        mut report: impl FnMut(&Case, Grade) -> Result<()>,
    ) -> Result<()> {
        let Self { cases, settings } = self;
        let work = |runner: &mut Runner, index: usize| {
            grade(runner, &submission.program, &cases[index], &settings[index])
        };
        in_order(jobs, cases.len(), work, |index, grade| report(&cases[index], grade).map(Continue))
    }
}

/// Judges `command`, or else the puzzle's own solver, on the fixtures of one puzzle or of all.
pub fn judge_puzzles(
    workspace: &Workspace,
    name: Option<&str>,
    only: &Only,
    options: &Options,
    command: &[OsString],
) -> Result<bool> {
    let names = name.map_or_else(|| workspace.puzzles(), |name| Ok(vec![name.to_owned()]))?;
    ensure!(!names.is_empty(), "there are no puzzles in fixtures/");
    let profile = if name.is_some() { Profile::Round } else { Profile::Release };
    let judge_puzzle = |name: &str| -> Result<Option<bool>> {
        let fixtures = workspace.fixtures(name)?;
        let suite = Suite::of_any(&fixtures, only, options)?;
        if suite.cases.is_empty() {
            return Ok(None);
        }
        suite.ensure_supported(command)?;
        let build = options.choices.build();
        let submission = Submission::of_puzzle(workspace, name, command, profile, build)?;
        judge_suite(&fixtures, &suite, options, &submission).map(Some)
    };
    let mut passed = Vec::new();
    for puzzle in &names {
        passed.extend(match judge_puzzle(puzzle) {
            // One puzzle's error must not hide the verdicts of the others.
            Err(error) if name.is_none() && !crate::run::interrupted() => {
                show::error(&error.context(format!("fixtures/{puzzle} is not judged")));
                Some(false)
            }
            result => result?,
        });
    }
    ensure!(!passed.is_empty(), only.matches_nothing());
    Ok(!passed.contains(&false))
}

/// Judges `command` on the chosen cases in `dir`, and says whether each is accepted.
pub fn judge(dir: &Path, only: &Only, options: &Options, command: &[OsString]) -> Result<bool> {
    let suite = Suite::new(dir, only, options)?;
    suite.ensure_supported(command)?;
    judge_suite(dir, &suite, options, &Submission::new(command, options.choices.build())?)
}

pub fn judge_suite(
    dir: &Path,
    suite: &Suite,
    options: &Options,
    submission: &Submission,
) -> Result<bool> {
    let cases = &suite.cases;
    let progress = options.progress_bar(cases.len());
    let mut grades = Vec::new();
    // It looks for overflows, and is not started while all cases pass.
    let mut spare_runner = None;
    suite.grade(submission, options.jobs(), |case, grade| {
        progress.inc(1);
        if options.json {
            say!("{}", serde_json::to_string(&JsonLine::new(case, &grade))?)?;
        } else if grade.verdict != Verdict::Accepted {
            let runner = match &mut spare_runner {
                Some(runner) => runner,
                none => none.insert(Runner::new()?),
            };
            progress.suspend(|| {
                // The failure is shown first, since looking for an overflow may need a build.
                say!("{}", failure(case, &grade))?;
                let overflow = submission.overflow(runner, case, &grade);
                overflow.lines().skip(1).try_for_each(|line| say!("{line}"))?;
                say!("")
            })?;
        }
        grades.push(grade);
        Ok(())
    })?;
    drop(progress);
    if !options.json {
        say!("{}: {}", show::path(dir), summary(cases, &grades))?;
        suite.origins_of_limits().iter().try_for_each(|origin| say!("{origin}"))?;
        if submission.program.build == Build::Sanitized {
            say!("The limits are raised for --sanitize.")?;
        }
        if let Some(hint) = start_up_hint(submission, &grades)? {
            say!("{hint}")?;
        }
    }
    Ok(grades.iter().all(|grade| grade.verdict == Verdict::Accepted))
}

/// Advice for a program that is over a limit on every case, and on an empty input too.
fn start_up_hint(submission: &Submission, grades: &[Grade]) -> Result<Option<String>> {
    let Grade { verdict, limits, .. } = grades[0];
    let (excess, limit, flag) = match verdict {
        _ if grades.iter().any(|grade| grade.verdict != verdict) => return Ok(None),
        Verdict::MemoryLimit => (Excess::Memory, "memory", "--memory-limit KB"),
        Verdict::TimeLimit if grades[0].usage.cpu > limits.time => {
            (Excess::Time, "time", "--time-limit SECONDS")
        }
        _ => return Ok(None),
    };
    let mut runner = Runner::new()?;
    let empty = runner.scratch().join("empty");
    fs::write(&empty, "")?;
    let job = Job::new(&submission.program.command, &empty, runner.scratch(), limits).with_grace();
    let run = runner.run(&job)?;
    // A program that had to be stopped may only have been looping for want of input.
    Ok((run.end == End::Over(excess) && run.own_end.is_some()).then(|| {
        format!(
            "The program is over the {limit} limit even on an empty input.\n\
             To allow for a language's start-up, put {flag} before the program."
        )
    }))
}

/// The report on a case that was not accepted.
pub fn failure(case: &Case, grade: &Grade) -> String {
    let shows_input = matches!(grade.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
    let input = if shows_input { input_section(case) } else { String::new() };
    format!(
        "{} {}: {}{input}",
        show::verdict(grade.verdict, false),
        printable(&case.name),
        grade.reason
    )
}

fn summary(cases: &[Case], grades: &[Grade]) -> String {
    const MAX_NAMES: usize = 8;
    let mut names: BTreeMap<Verdict, Vec<String>> = BTreeMap::new();
    for (case, grade) in cases.iter().zip(grades) {
        names.entry(grade.verdict).or_default().push(printable(&case.name));
    }
    let accepted = names.remove(&Verdict::Accepted).map_or(0, |names| names.len());
    let mut text =
        show::verdict(format!("{accepted} of {} accepted", cases.len()), names.is_empty());
    if let Some(Grade { usage, limits, .. }) = grades.iter().max_by_key(|grade| grade.usage.cpu) {
        let [used, limit] = [usage.cpu, limits.time].map(show::millis);
        text += &format!("; worst time {used} of {limit}");
    }
    let peaks =
        grades.iter().filter_map(|grade| Some([grade.usage.peak_kb?, grade.limits.memory_kb]));
    text += &match peaks.max().map(|figures| figures.map(show::kilobytes)) {
        Some([used, limit]) => format!(", worst memory {used} of {limit}"),
        None => ", memory not measured".to_owned(),
    };
    for (verdict, names) in names {
        text += &format!("\n  {verdict}: {}", names[..names.len().min(MAX_NAMES)].join(", "));
        if names.len() > MAX_NAMES {
            text += &format!(" and {} more", names.len() - MAX_NAMES);
        }
    }
    text
}
