//! Judging a folder: cases run in parallel, and are reported in order.

use crate::grade::{Grade, Verdict, grade, input_section};
use crate::run::{Limits, Runner, in_order};
use crate::settings::{Choices, Settings};
use crate::show;
use crate::workspace::{Profile, Workspace};
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use judge_io::printable;
use judging::{Case, Rules, find_cases, runnable};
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
    /// The flags over what is stored in `dir`.
    pub fn settings(&self, dir: &Path) -> Result<Settings> {
        self.choices.over(Rules::stored_in(dir)?)
    }

    pub fn jobs(&self) -> usize {
        self.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZero::get)
    }
}

impl Only {
    /// The chosen cases in `dir`, of which there must be some.
    pub fn cases(&self, dir: &Path) -> Result<Vec<Case>> {
        let cases = self.cases_in(dir)?;
        ensure!(!cases.is_empty(), self.matches_nothing());
        Ok(cases)
    }

    fn cases_in(&self, dir: &Path) -> Result<Vec<Case>> {
        // An interactive package may have no cases, and that is not what is the matter with it.
        let mut cases = find_cases(dir).or_else(|error| Rules::stored_in(dir).and(Err(error)))?;
        cases.retain(|case| case.name.contains(&self.only));
        Ok(cases)
    }

    fn matches_nothing(&self) -> String {
        format!("no case's name holds `{}`", self.only)
    }
}

/// Judges `command`, or else the release solver, on the fixtures of one puzzle or of all.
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
            let command = workspace.command_or_solver(command, &name, profile)?;
            passed.push(judge_cases(&fixtures, &cases, options, &command)?);
        }
    }
    ensure!(!passed.is_empty(), only.matches_nothing());
    Ok(!passed.contains(&false))
}

/// Whether every case in `dir` is accepted.
pub fn judge(dir: &Path, options: &Options, command: &[OsString]) -> Result<bool> {
    judge_only(dir, &Only::default(), options, command)
}

pub fn judge_only(
    dir: &Path,
    only: &Only,
    options: &Options,
    command: &[OsString],
) -> Result<bool> {
    judge_cases(dir, &only.cases(dir)?, options, &runnable(command)?)
}

fn judge_cases(
    dir: &Path,
    cases: &[Case],
    options: &Options,
    command: &[OsString],
) -> Result<bool> {
    let settings = options.settings(dir)?;
    let progress =
        if options.json { ProgressBar::hidden() } else { ProgressBar::new(cases.len() as u64) };
    let mut grades = Vec::new();
    let judged = grade_all(cases, command, &settings, options.jobs(), |case, grade| {
        progress.inc(1);
        if options.json {
            say!("{}", serde_json::to_string(&JsonLine::new(case, &grade))?)?;
        } else if grade.verdict != Verdict::Accepted {
            progress.suspend(|| say!("{}\n", failure(case, &grade)))?;
        }
        grades.push(grade);
        Ok(())
    });
    progress.finish_and_clear();
    judged?;
    if !options.json {
        say!("{}: {}", show::path(dir), summary(cases, &grades, settings.limits))?;
        if let Some(hint) = start_up_hint(cases, &grades, settings.limits) {
            say!("{hint}")?;
        }
    }
    Ok(grades.iter().all(|grade| grade.verdict == Verdict::Accepted))
}

/// Runs `jobs` cases at once, and reports them in order.
pub fn grade_all(
    cases: &[Case],
    command: &[OsString],
    settings: &Settings,
    jobs: usize,
    mut report: impl FnMut(&Case, Grade) -> Result<()>,
) -> Result<()> {
    let work = |runner: &mut Runner, index| grade(runner, command, &cases[index], settings);
    in_order(jobs, cases.len(), work, |index, grade| report(&cases[index], grade).map(Continue))
}

/// What to try where even the smallest input is over a limit.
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

fn failure(case: &Case, grade: &Grade) -> String {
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
