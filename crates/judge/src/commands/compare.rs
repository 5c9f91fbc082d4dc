//! `judge compare`: several programs on one folder of cases, side by side.

use crate::grading::grade::{Grade, Verdict};
use crate::grading::report;
use crate::grading::submission::Submission;
use crate::grading::suite::{self, Only, Suite};
use crate::run::in_order;
use crate::show;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use judge_io::printable;
use judging::{Case, CompileError, split_command};
use serde::Serialize;
use std::io::{self, Write};
use std::ops::ControlFlow::Continue;
use std::path::{Path, PathBuf};
use unicode_width::UnicodeWidthStr;

/// Many programs may fail to compile, so each shows only the start of its compiler's messages.
const MAX_ERROR_LINES: usize = 12;

#[derive(clap::Args)]
#[group(id = "compare")]
pub struct Options {
    /// A folder of inputs and answers
    dir: PathBuf,
    /// Take DIR as the name of a puzzle, and use its fixtures
    #[arg(long)]
    puzzle: bool,
    #[command(flatten)]
    only: Only,
    #[command(flatten)]
    options: suite::Options,
    /// Programs or source files. Quote one that has arguments: 'pypy3 sol.py'
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<String>,
}

/// One program's results.
struct Column<'a> {
    program: &'a str,
    /// One grade for each case.
    grades: Vec<Grade>,
    compile_error: Option<CompileError>,
}

#[derive(Serialize)]
struct JsonProgram<'a> {
    program: &'a str,
    verdict: Verdict,
    accepted: usize,
    worst_cpu_ms: u64,
    caught_only_by: Option<&'a str>,
    cases: Vec<suite::JsonLine<'a>>,
}

struct Cell {
    text: String,
    is_failure: bool,
}

/// Prints the table, and says whether every program passes every case.
pub fn compare(workspace: impl FnOnce() -> Result<Workspace>, arguments: &Options) -> Result<bool> {
    let Options { dir, puzzle, only, options, programs } = arguments;
    let dir = if *puzzle { workspace()?.fixtures(&dir.to_string_lossy())? } else { dir.clone() };
    let suite = Suite::new(&dir, only, options)?;
    let cases = &suite.cases;
    let submissions = build_all(programs, &suite, options)?;

    let progress = options.progress_bar(cases.len() * submissions.iter().flatten().count());
    let mut columns = Vec::new();
    for (program, submission) in programs.iter().zip(submissions) {
        let mut grades = Vec::new();
        if let Ok(submission) = &submission {
            let graded = suite.grade(submission, options.jobs(), |_, grade| {
                progress.inc(1);
                grades.push(grade);
                Ok(())
            });
            graded.with_context(|| program.clone())?;
        } else {
            let not_run = |limits| Grade::not_run(Verdict::CompileError, limits, String::new());
            grades.extend(suite.settings.iter().map(|settings| not_run(settings.limits)));
        }
        columns.push(Column { program, grades, compile_error: submission.err() });
    }
    drop(progress);

    if options.json {
        for column in &columns {
            say!("{}", serde_json::to_string(&column.json(cases))?)?;
        }
        for error in columns.iter().filter_map(Column::compile_error) {
            writeln!(io::stderr(), "{error}")?;
        }
        suite.notes().iter().for_each(judge_io::cli::note);
    } else {
        print_rows(&rows(cases, &columns))?;
        print_notes(&suite, &columns)?;
    }
    Ok(columns.iter().all(|column| column.verdict() == Verdict::Accepted))
}

/// Builds all programs before any is run, so that a missing compiler is reported at once.
fn build_all(
    programs: &[String],
    suite: &Suite,
    options: &suite::Options,
) -> Result<Vec<Result<Submission, CompileError>>> {
    let build = |line| {
        let command = split_command(line, Path::new("."))?;
        suite.ensure_supported(&command)?;
        match Submission::new(&command, options.choices.build()) {
            Ok(submission) => Ok(Ok(submission)),
            Err(error) => error.downcast::<CompileError>().map(Err),
        }
    };
    let progress = options.progress_bar(programs.len());
    let mut submissions = Vec::new();
    let keep = |_, submission| {
        progress.inc(1);
        submissions.push(submission);
        Ok(Continue(()))
    };
    in_order(options.jobs(), programs.len(), |_, index| build(&programs[index]), keep)?;
    Ok(submissions)
}

impl Column<'_> {
    /// The verdict of the first case that the program fails, as on an online judge.
    fn verdict(&self) -> Verdict {
        let mut verdicts = self.grades.iter().map(|grade| grade.verdict);
        let first_failure = self.failures().next().map(|case| self.grades[case].verdict);
        first_failure
            .or(verdicts.find(|&verdict| verdict == Verdict::Unjudged))
            .unwrap_or(Verdict::Accepted)
    }

    /// The indices of the cases that the program fails by its own fault.
    fn failures(&self) -> impl Iterator<Item = usize> {
        let is_failure = |verdict| ![Verdict::Accepted, Verdict::Unjudged].contains(&verdict);
        (0..self.grades.len()).filter(move |&case| is_failure(self.grades[case].verdict))
    }

    /// The index of the case that the program fails, if it fails exactly one.
    fn only_failure(&self) -> Option<usize> {
        let is_alone = self.compile_error.is_none() && self.failures().count() == 1;
        self.failures().next().filter(|_| is_alone)
    }

    fn accepted(&self) -> usize {
        self.grades.iter().filter(|grade| grade.verdict == Verdict::Accepted).count()
    }

    fn worst_cpu_ms(&self) -> u64 {
        self.grades.iter().map(|grade| grade.usage.cpu_ms()).max().unwrap_or(0)
    }

    /// Why the program does not compile, in words that are safe to print.
    fn compile_error(&self) -> Option<String> {
        let error = self.compile_error.as_ref()?.to_string();
        let start: Vec<&str> = error.lines().take(MAX_ERROR_LINES).collect();
        let heading = format!("{} {}", Verdict::CompileError, printable(self.program));
        Some(heading + &show::section("the compiler says", &start.join("\n")))
    }

    fn json<'a>(&'a self, cases: &'a [Case]) -> JsonProgram<'a> {
        let lines = cases.iter().zip(&self.grades);
        JsonProgram {
            program: self.program,
            verdict: self.verdict(),
            accepted: self.accepted(),
            worst_cpu_ms: self.worst_cpu_ms(),
            caught_only_by: self.only_failure().map(|case| &*cases[case].name),
            cases: lines.map(|(case, grade)| suite::JsonLine::new(case, grade)).collect(),
        }
    }
}

/// A row for the programs' names, one for each case, and three for the totals.
fn rows(cases: &[Case], columns: &[Column]) -> Vec<Vec<Cell>> {
    let plain = |text: String| Cell { text, is_failure: false };
    let verdict = |verdict: Verdict| Cell {
        text: verdict.to_string(),
        is_failure: verdict != Verdict::Accepted,
    };
    let row = |title: &str, cell: &dyn Fn(&Column) -> Cell| -> Vec<Cell> {
        [plain(printable(title))].into_iter().chain(columns.iter().map(cell)).collect()
    };
    let mut rows = vec![row("case", &|column| plain(printable(column.program)))];
    for (index, case) in cases.iter().enumerate() {
        let mut cells = row(&case.name, &|column| verdict(column.grades[index].verdict));
        let caught = columns.iter().filter(|column| column.only_failure() == Some(index));
        let caught: Vec<String> = caught.map(|column| printable(column.program)).collect();
        if !caught.is_empty() {
            cells.push(plain(format!("* alone catches {}", caught.join(", "))));
        }
        rows.push(cells);
    }
    rows.extend([
        Vec::new(),
        row("verdict", &|column| verdict(column.verdict())),
        row("accepted", &|column| plain(format!("{} of {}", column.accepted(), cases.len()))),
        row("worst time", &|column| plain(format!("{} ms", show::grouped(column.worst_cpu_ms())))),
    ]);
    rows
}

fn print_rows(rows: &[Vec<Cell>]) -> Result<()> {
    let width = |index| {
        rows.iter().filter_map(|row| row.get(index)).map(|cell: &Cell| cell.text.width()).max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    for row in rows {
        let padded = row.iter().zip(&widths).map(|(Cell { text, is_failure }, width)| {
            let shown = if *is_failure { show::verdict(text, false) } else { text.clone() };
            shown + &" ".repeat(width + 2 - text.width())
        });
        say!("{}", padded.collect::<String>().trim_end())?;
    }
    Ok(())
}

/// Explains each FAIL and each CE of the table, and gives the notes on the rules.
fn print_notes(suite: &Suite, columns: &[Column]) -> Result<()> {
    let unjudged = suite.cases.iter().enumerate().filter_map(|(index, case)| {
        let mut grades = columns.iter().map(|column| &column.grades[index]);
        Some(report::failure(case, grades.find(|grade| grade.verdict == Verdict::Unjudged)?))
    });
    let compile_errors = columns.iter().filter_map(Column::compile_error);
    for note in unjudged.chain(compile_errors).chain(suite.notes()) {
        say!("\n{note}")?;
    }
    Ok(())
}
