//! One program on one case: the verdict, and why.

use crate::cases::Case;
use crate::run::{End, Excess, Job, Runner, Usage};
use crate::settings::{Check, Settings};
use crate::show;
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::{fmt, fs};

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
    /// A file is missing or the checker failed, which is no fault of the program's.
    Unjudged,
}

pub struct Grade {
    pub verdict: Verdict,
    pub usage: Usage,
    /// One line, perhaps followed by indented sections. It is safe to print.
    pub reason: String,
}

pub fn grade(
    runner: &mut Runner,
    command: &[OsString],
    case: &Case,
    settings: &Settings,
) -> Result<Grade> {
    if let Some(missing) = [&case.input, &case.answer].into_iter().find(|file| !file.is_file()) {
        let reason = format!("{} is missing", show::path(missing));
        return Ok(Grade { verdict: Verdict::Unjudged, usage: Usage::default(), reason });
    }
    let limits = settings.limits;
    let job = Job::new(command, &case.input, runner.scratch(), limits);
    let run = runner.run(&job)?;
    let (verdict, reason) = match run.end {
        End::Over(excess) => {
            let (verdict, limit) = match excess {
                Excess::Time => (Verdict::TimeLimit, show::millis(limits.time)),
                Excess::WallTime => (Verdict::TimeLimit, show::millis(limits.wall_time())),
                Excess::Memory => (Verdict::MemoryLimit, show::kilobytes(limits.memory_kb)),
                Excess::Output => (Verdict::OutputLimit, show::kilobytes(limits.output_kb)),
            };
            (verdict, format!("{} of {limit}", run.end))
        }
        End::Exited(0) => match &settings.check {
            Check::Program(checker) => checker.check(runner, case, job.stdout())?,
            Check::Tokens(comparison) => {
                let answer = fs::read(&case.answer)
                    .with_context(|| format!("cannot read {}", case.answer.display()))?;
                let difference =
                    comparison.difference(&fs::read(job.stdout())?, &without_mark(answer));
                difference
                    .map_or((Verdict::Accepted, String::new()), |why| (Verdict::WrongAnswer, why))
            }
        },
        crash => {
            let errors =
                show::section("the end of standard error", &show::tail(&fs::read(job.stderr())?));
            (Verdict::RuntimeError, format!("{crash}{errors}"))
        }
    };
    Ok(Grade { verdict, usage: run.usage, reason })
}

/// An answer as UTF-8, though a Windows editor or shell gave it a byte-order mark.
fn without_mark(answer: Vec<u8>) -> Vec<u8> {
    let decode = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16_lossy(&units).into_bytes()
    };
    match &answer[..] {
        [0xef, 0xbb, 0xbf, text @ ..] => text.to_vec(),
        [0xff, 0xfe, text @ ..] => decode(text, u16::from_le_bytes),
        [0xfe, 0xff, text @ ..] => decode(text, u16::from_be_bytes),
        _ => answer,
    }
}

/// The input as a section if it is small, or else where to find it.
pub fn input_section(case: &Case) -> String {
    let is_small = case.input.metadata().is_ok_and(|file| file.len() <= SMALL_INPUT);
    match is_small.then(|| fs::read(&case.input)) {
        Some(Ok(input)) => show::section("input", &String::from_utf8_lossy(&input)),
        _ => format!("\n  input: {}", show::path(&case.input)),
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
            Self::Unjudged => "FAIL",
        })
    }
}
