//! Several programs on one folder of cases, side by side.

use crate::grade::{Grade, Verdict};
use crate::show;
use crate::suite::{self, Only};
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish};
use judge_io::printable;
use judging::{Case, command_line};
use serde::Serialize;
use std::path::{Path, PathBuf};
use unicode_width::UnicodeWidthStr;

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

struct Table<'a> {
    cases: &'a [Case],
    columns: Vec<Column<'a>>,
}

struct Column<'a> {
    program: &'a str,
    /// One for each case.
    grades: Vec<Grade>,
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

/// Whether every program passes every case.
pub fn compare(workspace: impl FnOnce() -> Result<Workspace>, arguments: &Options) -> Result<bool> {
    let Options { dir, puzzle, only, options, programs } = arguments;
    let dir = if *puzzle { workspace()?.fixtures(&dir.to_string_lossy())? } else { dir.clone() };
    let cases = only.cases(&dir)?;
    let settings = options.settings(&dir)?;
    let commands = programs.iter().map(|program| command_line(program, Path::new(".")));
    let commands: Vec<_> = commands.collect::<Result<_>>()?;

    let runs = (cases.len() * programs.len()) as u64;
    let progress = if options.json { ProgressBar::hidden() } else { ProgressBar::new(runs) };
    let progress = progress.with_finish(ProgressFinish::AndClear);
    let mut table = Table { cases: &cases, columns: Vec::new() };
    for (program, command) in programs.iter().zip(&commands) {
        let mut grades = Vec::new();
        let graded = suite::grade_all(&cases, command, &settings, options.jobs(), |_, grade| {
            progress.inc(1);
            grades.push(grade);
            Ok(())
        });
        graded.with_context(|| program.clone())?;
        table.columns.push(Column { program, grades });
    }
    drop(progress);
    if options.json {
        for column in &table.columns {
            say!("{}", serde_json::to_string(&column.json(&cases))?)?;
        }
    } else {
        table.print()?;
    }
    Ok(table.columns.iter().all(|column| column.verdict() == Verdict::Accepted))
}

impl Column<'_> {
    /// That of the first case that it does not pass, as on a judge.
    fn verdict(&self) -> Verdict {
        let mut verdicts = self.grades.iter().map(|grade| grade.verdict);
        let first_failure = self.failures().next().map(|case| self.grades[case].verdict);
        first_failure
            .or(verdicts.find(|&verdict| verdict == Verdict::Unjudged))
            .unwrap_or(Verdict::Accepted)
    }

    /// The cases that it fails by its own fault.
    fn failures(&self) -> impl Iterator<Item = usize> {
        let is_failure = |verdict| ![Verdict::Accepted, Verdict::Unjudged].contains(&verdict);
        (0..self.grades.len()).filter(move |&case| is_failure(self.grades[case].verdict))
    }

    fn only_failure(&self) -> Option<usize> {
        self.failures().next().filter(|_| self.failures().nth(1).is_none())
    }

    fn accepted(&self) -> usize {
        self.grades.iter().filter(|grade| grade.verdict == Verdict::Accepted).count()
    }

    fn worst_cpu_ms(&self) -> u64 {
        self.grades.iter().map(|grade| grade.usage.cpu_ms()).max().unwrap_or(0)
    }

    fn json<'a>(&'a self, cases: &'a [Case]) -> JsonProgram<'a> {
        JsonProgram {
            program: self.program,
            verdict: self.verdict(),
            accepted: self.accepted(),
            worst_cpu_ms: self.worst_cpu_ms(),
            caught_only_by: self.only_failure().map(|case| &*cases[case].name),
            cases: cases
                .iter()
                .zip(&self.grades)
                .map(|(case, grade)| suite::JsonLine::new(case, grade))
                .collect(),
        }
    }
}

/// A cell's text, and whether it is a failure.
struct Cell(String, bool);

impl Table<'_> {
    fn print(&self) -> Result<()> {
        let plain = |text: String| Cell(text, false);
        let verdict = |verdict: Verdict| Cell(verdict.to_string(), verdict != Verdict::Accepted);
        let row = |title: &str, cell: &dyn Fn(&Column) -> Cell| -> Vec<Cell> {
            [plain(printable(title))].into_iter().chain(self.columns.iter().map(cell)).collect()
        };
        let mut rows = vec![row("case", &|column| plain(printable(column.program)))];
        for (index, case) in self.cases.iter().enumerate() {
            let mut cells = row(&case.name, &|column| verdict(column.grades[index].verdict));
            let caught = self.columns.iter().filter(|column| column.only_failure() == Some(index));
            let caught: Vec<String> = caught.map(|column| printable(column.program)).collect();
            cells.extend(
                (!caught.is_empty())
                    .then(|| plain(format!("* alone catches {}", caught.join(", ")))),
            );
            rows.push(cells);
        }
        rows.push(Vec::new());
        rows.push(row("verdict", &|column| verdict(column.verdict())));
        rows.push(row("accepted", &|column| {
            plain(format!("{} of {}", column.accepted(), self.cases.len()))
        }));
        rows.push(row("worst time", &|column| {
            plain(format!("{} ms", show::grouped(column.worst_cpu_ms())))
        }));

        let width = |index| {
            rows.iter().filter_map(|row| row.get(index)).map(|cell: &Cell| cell.0.width()).max()
        };
        let widths: Vec<usize> = (0..).map_while(width).collect();
        for row in &rows {
            let padded = row.iter().zip(&widths).map(|(Cell(text, is_failure), width)| {
                let shown = if *is_failure { show::verdict(text, false) } else { text.clone() };
                shown + &" ".repeat(width + 2 - text.width())
            });
            say!("{}", padded.collect::<String>().trim_end())?;
        }
        for (index, case) in self.cases.iter().enumerate() {
            let mut grades = self.columns.iter().map(|column| &column.grades[index]);
            if let Some(grade) = grades.find(|grade| grade.verdict == Verdict::Unjudged) {
                say!(
                    "\n{} {}: {}",
                    show::verdict(grade.verdict, false),
                    printable(&case.name),
                    grade.reason
                )?;
            }
        }
        Ok(())
    }
}
