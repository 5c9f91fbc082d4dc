//! Judging a folder: cases run in parallel, and are reported in order.

use crate::cases::{self, Case};
use crate::grade::{Grade, Verdict, grade, input_section};
use crate::run::{Limits, Runner};
use crate::settings::{Choices, Settings};
use crate::show;
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use judge_io::printable;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::num::NonZero;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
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

/// Judges `command`, or else the release solver, on the fixtures of one puzzle or of all.
pub fn judge_puzzles(
    workspace: &Workspace,
    name: Option<&str>,
    options: &Options,
    command: &[OsString],
) -> Result<bool> {
    let names = name.map_or_else(|| workspace.puzzles(), |name| Ok(vec![name.to_owned()]))?;
    ensure!(!names.is_empty(), "there are no puzzles in fixtures/");
    let mut all_passed = true;
    for name in names {
        let fixtures = workspace.fixtures(&name)?;
        all_passed &= judge(&fixtures, options, &workspace.command_or_solver(command, &name)?)?;
    }
    Ok(all_passed)
}

/// Whether every case in `dir` is accepted.
pub fn judge(dir: &Path, options: &Options, command: &[OsString]) -> Result<bool> {
    let cases = cases::find(dir)?;
    let settings = options.choices.over(&Choices::stored_in(dir)?, dir)?;
    let jobs = options.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let progress =
        if options.json { ProgressBar::hidden() } else { ProgressBar::new(cases.len() as u64) };
    let mut grades = Vec::new();
    let judged = grade_all(&cases, command, &settings, jobs, |case, grade| {
        progress.inc(1);
        if options.json {
            say!("{}", json_line(case, &grade))?;
        } else if grade.verdict != Verdict::Accepted {
            progress.suspend(|| say!("{}\n", failure(case, &grade)))?;
        }
        grades.push(grade);
        Ok(())
    });
    progress.finish_and_clear();
    judged?;
    if !options.json {
        say!("{}: {}", show::path(dir), summary(&cases, &grades, settings.limits))?;
    }
    Ok(grades.iter().all(|grade| grade.verdict == Verdict::Accepted))
}

fn grade_all(
    cases: &[Case],
    command: &[OsString],
    settings: &Settings,
    jobs: usize,
    mut report: impl FnMut(&Case, Grade) -> Result<()>,
) -> Result<()> {
    let runners: Vec<Runner> =
        (0..jobs.min(cases.len())).map(|_| Runner::new()).collect::<Result<_>>()?;
    let next = &AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for (mut runner, sender) in runners.into_iter().map(|runner| (runner, sender.clone())) {
            scope.spawn(move || {
                let mut indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                while let Some(index) = indices.next().filter(|&index| index < cases.len()) {
                    let graded = grade(&mut runner, command, &cases[index], settings);
                    let failed = graded.is_err();
                    if sender.send((index, graded)).is_err() || failed {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let mut early = BTreeMap::new();
        for (index, case) in cases.iter().enumerate() {
            while !early.contains_key(&index) {
                early.extend([results.recv()?]);
            }
            report(case, early.remove(&index).expect("it has arrived")?)?;
        }
        Ok(())
    })
}

fn json_line(case: &Case, grade: &Grade) -> String {
    let (name, peak) = (serde_json::json!(case.name), serde_json::json!(grade.usage.peak_kb));
    let (verdict, cpu) = (grade.verdict, (grade.usage.cpu.as_micros() + 500) / 1000);
    format!(r#"{{"case":{name},"verdict":"{verdict}","cpu_ms":{cpu},"peak_kb":{peak}}}"#)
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
