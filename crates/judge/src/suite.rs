//! `judge test` and `judge fixtures`. Cases run in parallel, and are reported in order.

use crate::grade::{Grade, Verdict, input_section};
use crate::run::{Limits, Runner, in_order};
use crate::settings::{Choices, Settings};
use crate::show;
use crate::submission::Submission;
use crate::workspace::{Profile, Workspace};
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use judge_io::printable;
use judging::{Build, Case, Rules, find_cases};
use serde::Serialize;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::num::NonZero;
use std::ops::ControlFlow::Continue;
use std::path::Path;
use std::thread;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    choices: Choices,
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
    /// The settings for `dir`: these flags, and its stored rules wherever no flag is set.
    pub fn settings(&self, dir: &Path) -> Result<Settings> {
        self.choices.over(Rules::stored_in(dir)?)
    }

    pub fn jobs(&self) -> usize {
        self.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZero::get)
    }

    /// A bar that disappears when it is dropped. There is none beside JSON.
    pub fn progress_bar(&self, steps: usize) -> ProgressBar {
        let bar = if self.json { ProgressBar::hidden() } else { ProgressBar::new(steps as u64) };
        bar.with_finish(ProgressFinish::AndClear)
    }
}

impl Only {
    /// The chosen cases in `dir`. It is an error if there are none.
    pub fn cases(&self, dir: &Path) -> Result<Vec<Case>> {
        let cases = self.cases_in(dir)?;
        ensure!(!cases.is_empty(), self.matches_nothing());
        Ok(cases)
    }

    fn cases_in(&self, dir: &Path) -> Result<Vec<Case>> {
        // An interactive package may have no cases. The refusal from its rules is the better error.
        let mut cases = find_cases(dir).or_else(|error| Rules::stored_in(dir).and(Err(error)))?;
        cases.retain(|case| case.name.contains(&self.only));
        Ok(cases)
    }

    fn matches_nothing(&self) -> String {
        format!("no case's name holds `{}`", self.only)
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
    let mut passed = Vec::new();
    for name in names {
        let fixtures = workspace.fixtures(&name)?;
        let cases = only.cases_in(&fixtures)?;
        if !cases.is_empty() {
            let settings = options.settings(&fixtures)?;
            let submission = Submission::of_puzzle(workspace, &name, command, profile, &settings)?;
            passed.push(judge_cases(&fixtures, &cases, options, &submission)?);
        }
    }
    ensure!(!passed.is_empty(), only.matches_nothing());
    Ok(!passed.contains(&false))
}

/// Judges `command` on all cases in `dir`, and says whether each is accepted.
pub fn judge(dir: &Path, options: &Options, command: &[OsString]) -> Result<bool> {
    judge_only(dir, &Only::default(), options, command)
}

/// Judges `command` on the chosen cases in `dir`, and says whether each is accepted.
pub fn judge_only(
    dir: &Path,
    only: &Only,
    options: &Options,
    command: &[OsString],
) -> Result<bool> {
    let cases = only.cases(dir)?;
    judge_cases(dir, &cases, options, &Submission::new(command, &options.settings(dir)?)?)
}

fn judge_cases(
    dir: &Path,
    cases: &[Case],
    options: &Options,
    submission: &Submission,
) -> Result<bool> {
    let progress = options.progress_bar(cases.len());
    let mut grades = Vec::new();
    // It looks for overflows, and is not started while all cases pass.
    let mut spare_runner = None;
    grade_all(cases, submission, options.jobs(), |case, grade| {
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
        let Settings { limits, build, rules, .. } = &submission.settings;
        say!("{}: {}", show::path(dir), summary(cases, &grades, *limits))?;
        let notes = [
            rules.origin_of_limits(),
            (*build == Build::Sanitized).then(|| "The limits are raised for --sanitize.".into()),
            start_up_hint(cases, &grades, *limits),
        ];
        notes.iter().flatten().try_for_each(|note| say!("{note}"))?;
    }
    Ok(grades.iter().all(|grade| grade.verdict == Verdict::Accepted))
}

/// Runs `jobs` cases at once, and reports them in order.
pub fn grade_all(
    cases: &[Case],
    submission: &Submission,
    jobs: usize,
    mut report: impl FnMut(&Case, Grade) -> Result<()>,
) -> Result<()> {
    let work = |runner: &mut Runner, index| submission.grade(runner, &cases[index]);
    in_order(jobs, cases.len(), work, |index, grade| report(&cases[index], grade).map(Continue))
}

/// Advice for a program that is over a limit even on the smallest input.
fn start_up_hint(cases: &[Case], grades: &[Grade], limits: Limits) -> Option<String> {
    let judged = cases.iter().zip(grades).filter(|(_, grade)| grade.verdict != Verdict::Unjudged);
    let (_, smallest) = judged.min_by_key(|(case, grade)| {
        (case.input.metadata().map_or(0, |file| file.len()), grade.verdict)
    })?;
    let (limit, flag) = match smallest.verdict {
        Verdict::MemoryLimit => ("memory", "--memory-limit KB"),
        Verdict::TimeLimit if smallest.usage.cpu > limits.time => ("time", "--time-limit SECONDS"),
        _ => return None,
    };
    Some(format!(
        "Even the smallest case is over the {limit} limit, so the language's own start-up may be \
         the cause.\nTo allow for it, put {flag} before the program."
    ))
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

fn summary(cases: &[Case], grades: &[Grade], limits: Limits) -> String {
    const MOST_NAMES: usize = 8;
    let mut names: BTreeMap<Verdict, Vec<String>> = BTreeMap::new();
    for (case, grade) in cases.iter().zip(grades) {
        names.entry(grade.verdict).or_default().push(printable(&case.name));
    }
    let accepted = names.remove(&Verdict::Accepted).map_or(0, |names| names.len());
    let mut text =
        show::verdict(format!("{accepted} of {} accepted", cases.len()), names.is_empty());
    let time = grades.iter().map(|grade| grade.usage.cpu).max().unwrap_or_default();
    text += &format!("; worst time {} of {}", show::millis(time), show::millis(limits.time));
    text += &match grades.iter().filter_map(|grade| grade.usage.peak_kb).max() {
        Some(peak) => format!(
            ", worst memory {} of {}",
            show::kilobytes(peak),
            show::kilobytes(limits.memory_kb)
        ),
        None => ", memory not measured".to_owned(),
    };
    for (verdict, names) in names {
        text += &format!("\n  {verdict}: {}", names[..names.len().min(MOST_NAMES)].join(", "));
        if names.len() > MOST_NAMES {
            text += &format!(" and {} more", names.len() - MOST_NAMES);
        }
    }
    text
}
