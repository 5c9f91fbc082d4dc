//! Running one program on one case, to get a verdict and its reason.

use crate::grading::settings::Settings;
use crate::run::sanitizer::{self, Report};
use crate::run::{End, Excess, Job, Limits, Runner, Usage};
use crate::show;
use anyhow::Result;
use judge_io::printable;
use judging::{Build, Call, Case, Program, Reply, Ruling, plain};
use serde::{Serialize, Serializer};
use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::time::Duration;

const CHECKER_LIMITS: Limits =
    Limits { time: Duration::from_secs(30), memory_kb: 4 << 20, output_kb: 64 << 10 };

/// From this size on, the report mentions the program's standard error, since writing it may be why
/// the program is over a limit.
const MUCH_STDERR_KB: u64 = 100;

/// An input up to this many bytes is shown whole.
const SMALL_INPUT: u64 = 1000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    /// Only `compare` gives this verdict. The other commands stop with an error instead.
    CompileError,
    /// A file is missing or the checker failed, which is no fault of the program's.
    Unjudged,
}

pub struct Grade {
    pub verdict: Verdict,
    pub usage: Usage,
    /// The limits that the program was held to.
    pub limits: Limits,
    /// One line, perhaps followed by indented sections. It is safe to print.
    pub reason: String,
}

impl Grade {
    pub fn not_run(verdict: Verdict, limits: Limits, reason: String) -> Self {
        Self { verdict, usage: Usage::default(), limits, reason }
    }
}

/// Runs `program` on `case`. Its output stays in the runner's scratch folder until the next run.
pub fn grade(
    runner: &mut Runner,
    program: &Program,
    case: &Case,
    settings: &Settings,
) -> Result<Grade> {
    if let Some(reason) = missing_half(case) {
        return Ok(Grade::not_run(Verdict::Unjudged, settings.limits, reason));
    }
    let limits = sanitizer::limits_for(program.build, settings.limits);
    let job = Job::of(program, &case.input, runner.scratch(), limits).with_grace();
    let run = runner.run(&job)?;
    let errors = || stderr_section(&job, program.build);
    let (verdict, reason) = match run.end {
        End::Exited(0) => match judge_output(runner, case, job.stdout(), settings)? {
            (Verdict::WrongAnswer, reason) => (Verdict::WrongAnswer, reason + &errors()?),
            other => other,
        },
        End::Over(excess) => {
            let (verdict, limit) = exceeded(excess, limits);
            let afterwards = match &run.own_end {
                None => String::new(),
                Some(_) if excess == Excess::Output => String::new(),
                Some(End::Exited(0)) if settings.check.is_none() => String::new(),
                Some(End::Exited(0)) => match judge_output(runner, case, job.stdout(), settings)? {
                    (Verdict::Accepted, _) => "; the answer is right".into(),
                    (Verdict::WrongAnswer, reason) => {
                        format!("; the answer is wrong too: {reason}")
                    }
                    (_, reason) => format!("; {reason}"),
                },
                Some(crash) => format!("; then it crashed: {}{}", job.describe(crash), errors()?),
            };
            let debugging = match job.stderr().metadata()?.len() / 1024 {
                ..MUCH_STDERR_KB => String::new(),
                size => format!(", with {} on standard error", show::kilobytes(size)),
            };
            (verdict, format!("{} of {limit}{debugging}{afterwards}", run.end))
        }
        crash => (Verdict::RuntimeError, job.describe(&crash) + &errors()?),
    };
    Ok(Grade { verdict, usage: run.usage, limits, reason })
}

/// The verdict on the file `output`, which is AC, WA or FAIL, and a reason that is safe to print.
pub fn judge_output(
    runner: &mut Runner,
    case: &Case,
    output: &Path,
    settings: &Settings,
) -> Result<(Verdict, String)> {
    let ruling = match &settings.check {
        Some(check) => check.decide(case, output, |call| ask_checker(runner, call))?,
        None => Ruling::Right,
    };
    let (verdict, reason, said) = match ruling {
        Ruling::Right => return Ok((Verdict::Accepted, String::new())),
        Ruling::Wrong { reason, said } => (Verdict::WrongAnswer, reason, said),
        Ruling::CheckerFailed { reason, said } => (Verdict::Unjudged, reason, said),
    };
    Ok((verdict, printable(&reason) + &show::section("the checker says", &show::tail(&said))))
}

/// The start of a sanitizer's report if there is one, and otherwise the end of standard error.
fn stderr_section(job: &Job, build: Build) -> Result<String> {
    let stderr = fs::read(job.stderr())?;
    if build == Build::Sanitized
        && let Some(report) = Report::find(&String::from_utf8_lossy(&stderr))
    {
        return Ok(show::section("the start of the report", &report.text()));
    }
    Ok(show::section("the end of standard error", &show::tail(&stderr)))
}

/// Says which of the case's two files is missing, if either is.
fn missing_half(case: &Case) -> Option<String> {
    let (missing, present, part) = match (case.input.is_file(), case.answer.is_file()) {
        (true, true) => return None,
        (true, false) => (&case.answer, &case.input, "answer"),
        (false, true) => (&case.input, &case.answer, "input"),
        (false, false) => {
            let [input, answer] = [&case.input, &case.answer].map(|file| show::path(file));
            return Some(format!("neither {input} nor {answer} is a file"));
        }
    };
    Some(format!("{} is missing, so {} has no {part}", show::path(missing), show::path(present)))
}

/// The verdict for going over a limit, and that limit in words.
fn exceeded(excess: Excess, limits: Limits) -> (Verdict, String) {
    match excess {
        Excess::Time => (Verdict::TimeLimit, show::millis(limits.time)),
        Excess::WallTime => (Verdict::TimeLimit, show::millis(limits.wall_time())),
        Excess::Memory => (Verdict::MemoryLimit, show::kilobytes(limits.memory_kb)),
        Excess::Output => (Verdict::OutputLimit, show::kilobytes(limits.output_kb)),
    }
}

fn ask_checker(runner: &mut Runner, call: &Call) -> Result<Reply> {
    let job = Job::new(&call.command, call.input, call.scratch, CHECKER_LIMITS).in_dir(call.dir);
    let code = match runner.run(&job)?.end {
        End::Exited(code) => Ok(code),
        end => Err(job.describe(&end)),
    };
    Ok(Reply { code, said: [fs::read(job.stdout())?, fs::read(job.stderr())?].concat() })
}

/// A section that shows the input if it is small and has at most `max_lines`, and otherwise names
/// its file.
pub fn input_section(case: &Case, max_lines: usize) -> String {
    let is_small = case.input.metadata().is_ok_and(|file| file.len() <= SMALL_INPUT);
    let input = is_small.then(|| fs::read(&case.input).ok()).flatten();
    let section = match input.map(|input| String::from_utf8_lossy(&plain(&input)).into_owned()) {
        Some(input) if input.lines().count() <= max_lines => show::section("input", &input),
        _ => format!("\n  input: {}", show::path(&case.input)),
    };
    let mut start = [0; 3];
    let _ = File::open(&case.input).and_then(|mut file| file.read_exact(&mut start));
    match start {
        [0xef, 0xbb, 0xbf] | [0xff, 0xfe, _] | [0xfe, 0xff, _] => {
            section + "\n  The input starts with a byte-order mark, which few programs can read."
        }
        _ => section,
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::Unjudged => "FAIL",
        })
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
