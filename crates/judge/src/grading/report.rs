//! The report on a folder of cases: its failures, its summary, and what to do next.

use crate::grading::grade::{Grade, Verdict, input_section};
use crate::grading::submission::Submission;
use crate::run::{End, Excess, Job, Runner};
use crate::show;
use crate::workspace::Puzzle;
use anyhow::Result;
use judge_io::printable;
use judging::{Build, Case};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;

/// One bug often fails many cases. So at most `MAX_WHOLE` failures are shown in full, and fewer if
/// together they would take more than `MAX_WHOLE_LINES`.
const MAX_WHOLE: usize = 3;
const MAX_WHOLE_LINES: usize = 36;
/// An input with more lines is shown only if its case is the only failure, or `--only` names it.
const MAX_INPUT_LINES: usize = 20;
/// How many more failures get a line each, and how many names follow each verdict in the summary.
const MAX_BRIEF: usize = 15;
const MAX_NAMES: usize = 8;

pub struct Graded<'a> {
    pub case: &'a Case,
    pub grade: Grade,
}

/// Prints the failures among `graded`, and returns them in the order printed. The case whose name
/// is `only` comes first, and the others follow from the smallest input to the largest.
pub fn print_failures<'a>(
    graded: &'a [Graded],
    only: &str,
    submission: &Submission,
) -> Result<Vec<&'a Graded<'a>>> {
    let mut failures =
        Vec::from_iter(graded.iter().filter(|it| it.grade.verdict != Verdict::Accepted));
    failures.sort_by_cached_key(|Graded { case, .. }| {
        (case.name != only, case.input.metadata().map_or(0, |file| file.len()))
    });
    let (mut whole, mut lines) = (0, 0);
    for Graded { case, grade } in failures.iter().take(MAX_WHOLE) {
        let is_singled_out = failures.len() == 1 || case.name == only;
        let mut text = failure(case, grade);
        if let Verdict::WrongAnswer | Verdict::RuntimeError = grade.verdict {
            text += &input_section(case, if is_singled_out { usize::MAX } else { MAX_INPUT_LINES });
        }
        lines += text.lines().count() + 1;
        if whole > 0 && lines > MAX_WHOLE_LINES {
            break;
        }
        whole += 1;
        // The failure is shown first, since looking for an overflow may need a build.
        say!("{text}")?;
        let overflow = submission.overflow(case, grade);
        overflow.lines().skip(1).try_for_each(|line| say!("{line}"))?;
        say!("")?;
    }
    let rest = &failures[whole..];
    for Graded { case, grade } in rest.iter().take(MAX_BRIEF) {
        say!("{}", failure(case, grade).lines().next().unwrap_or_default())?;
    }
    if rest.len() > MAX_BRIEF {
        say!("[… and {} more]", rest.len() - MAX_BRIEF)?;
    }
    if !rest.is_empty() {
        say!("--only NAME shows one of these whole.\n")?;
    }
    Ok(failures)
}

/// The verdict on a case that was not accepted, and its reason.
pub fn failure(case: &Case, Grade { verdict, reason, .. }: &Grade) -> String {
    format!("{} {}: {reason}", show::verdict(verdict, false), printable(&case.name))
}

/// How many cases are accepted, and the worst time and memory against their limits.
pub fn summary(graded: &[Graded]) -> String {
    let grades = || graded.iter().map(|it| &it.grade);
    let accepted = grades().filter(|grade| grade.verdict == Verdict::Accepted).count();
    let mut text =
        show::verdict(format!("{accepted} of {} accepted", graded.len()), accepted == graded.len());
    if let Some(Grade { usage, limits, .. }) = grades().max_by_key(|grade| grade.usage.cpu) {
        let [used, limit] = [usage.cpu, limits.time].map(show::millis);
        text += &format!("; worst time {used} of {limit}");
    }
    let peaks = grades().filter_map(|grade| Some([grade.usage.peak_kb?, grade.limits.memory_kb]));
    match peaks.max().map(|figures| figures.map(show::kilobytes)) {
        Some([used, limit]) => format!("{text}, worst memory {used} of {limit}"),
        None => format!("{text}, memory not measured"),
    }
}

/// A line for each verdict but AC, which names the first few cases that got it. Each line starts
/// with a line break.
pub fn names_by_verdict(graded: &[Graded]) -> String {
    let mut names: BTreeMap<Verdict, Vec<String>> = BTreeMap::new();
    for Graded { case, grade } in graded {
        names.entry(grade.verdict).or_default().push(printable(&case.name));
    }
    names.remove(&Verdict::Accepted);
    let mut text = String::new();
    for (verdict, names) in names {
        text += &format!("\n  {verdict}: {}", names[..names.len().min(MAX_NAMES)].join(", "));
        if names.len() > MAX_NAMES {
            text += &format!(" and {} more", names.len() - MAX_NAMES);
        }
    }
    text
}

/// The hints at the end of a report, which explain the verdicts or help to find their cause.
pub fn advice(graded: &[Graded], submission: &Submission) -> Result<Vec<String>> {
    let mut advice = Vec::new();
    if submission.program.build == Build::Sanitized {
        advice.push("The limits are raised for --sanitize.".to_owned());
    }
    advice.extend(start_up_hint(graded, submission)?);
    let next_steps =
        BTreeSet::from_iter(graded.iter().filter_map(|it| submission.advice(&it.grade)));
    advice.extend(next_steps.into_iter().map(String::from));
    Ok(advice)
}

/// A hint with the command that shrinks the first wrong answer's input. There is one only if that
/// input is a fixture of a puzzle that has a reference.
pub fn shrink_command(failures: &[&Graded], command: &[OsString]) -> Option<String> {
    let wrong = failures.iter().find(|it| it.grade.verdict == Verdict::WrongAnswer)?;
    let puzzle = Puzzle::of_fixture(&wrong.case.input).filter(Puzzle::has_example)?;
    let line = puzzle.shrink_command(&wrong.case.input, command).ok()?;
    Some(format!("To make the input of a wrong answer as small as it gets:\n  {line}"))
}

/// Advice for a program that is over a limit on every case, and on an empty input too.
fn start_up_hint(graded: &[Graded], submission: &Submission) -> Result<Option<String>> {
    let Grade { verdict, limits, usage, .. } = graded[0].grade;
    let (excess, limit, flag) = match verdict {
        _ if graded.iter().any(|it| it.grade.verdict != verdict) => return Ok(None),
        Verdict::MemoryLimit => (Excess::Memory, "memory", "--memory-limit KB"),
        Verdict::TimeLimit if usage.cpu > limits.time => {
            (Excess::Time, "time", "--time-limit SECONDS")
        }
        _ => return Ok(None),
    };
    let mut runner = Runner::new()?;
    let empty = runner.empty_input()?;
    let job = Job::of(&submission.program, &empty, runner.scratch(), limits).with_grace();
    let run = runner.run(&job)?;
    // A program that had to be stopped may only have been looping for want of input.
    Ok((run.end == End::Over(excess) && run.own_end.is_some()).then(|| {
        format!(
            "The program is over the {limit} limit even on an empty input.\n\
             To allow for a language's start-up, put {flag} before the program."
        )
    }))
}
