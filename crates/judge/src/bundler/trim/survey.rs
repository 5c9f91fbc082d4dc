//! What the compiler knows about each part, from one compilation of the whole source.
//!
//! rustc's dead-code warnings are not enough: they never report a trait impl, or an item that only
//! trait impls use. So each item is marked as deprecated, which makes rustc report every reference
//! to it, even through a glob import or a method call. In addition, the line tables of an
//! unoptimised build list exactly the functions that the program can call.

use super::parts::{Kind, Part, PartSet};
use crate::bundler::rustc::{Configuration, OrErrors, Rustc, errors};
use crate::syntax::source::Source;
use anyhow::Result;
use std::path::Path;

/// Each item's deprecation note is this text followed by the index of its part. rustc repeats the
/// note in its warning.
const MARK: &str = "part#";

const FLAGS: [&str; 5] = [
    "--force-warn=deprecated",
    "--emit=llvm-ir",
    "-Cdebuginfo=line-tables-only",
    "-Cno-prepopulate-passes",
    "-Cpanic=abort",
];

pub struct Survey {
    /// For each part, the parts that its own text refers to.
    pub references: Vec<PartSet>,
    /// The parts that have a function in the compiled program.
    pub running: PartSet,
}

impl Survey {
    /// Surveys `source` in each configuration, and merges the results. It also returns the
    /// configurations in which the source compiles.
    pub fn of(
        source: &Source,
        parts: &[Part],
        rustc: &Rustc,
    ) -> Result<OrErrors<(Self, Vec<Configuration>)>> {
        let marked = mark(source, parts);
        let configurations = Configuration::all_for(source);
        let runs = rustc.in_each(&configurations, |rustc| {
            Ok((rustc.run(&marked, &FLAGS)?, rustc.output("ll")))
        })?;

        let mut survey =
            Self { references: vec![PartSet::new(); parts.len()], running: PartSet::new() };
        let mut compiling = Vec::new();
        for (configuration, (reports, llvm_ir)) in configurations.into_iter().zip(runs) {
            match errors(&reports) {
                errors if errors.is_empty() => compiling.push(configuration),
                // Debugging code may use what cannot be bundled, since judges compile without it.
                _ if configuration.debug_assertions => continue,
                errors => return Ok(Err(errors)),
            }
            for report in reports.iter().filter(|report| report.code == "deprecated") {
                for place in &report.places {
                    survey.references[place.part].extend(marked_part(&report.message));
                }
            }
            survey.running.extend(running_parts(&marked, &llvm_ir)?);
        }
        Ok(Ok((survey, compiling)))
    }
}

/// `source` with its items marked as deprecated, and each part on lines of its own.
fn mark(source: &Source, parts: &[Part]) -> Source {
    let mut edits = source.edit();
    for (index, part) in parts.iter().enumerate() {
        edits.insert(part.range.start, "\n");
        if part.kind == Kind::Named {
            edits.insert(part.range.start, &format!("#[deprecated = \"{MARK}{index}\"] "));
        }
        edits.insert(part.range.end, "\n");
    }
    edits.apply()
}

/// The part whose mark is in a warning's message.
fn marked_part(message: &str) -> Option<usize> {
    let (_, after) = message.rsplit_once(MARK)?;
    after.split(|symbol: char| !symbol.is_ascii_digit()).next()?.parse().ok()
}

/// The parts in which the functions of a program start, from the line tables in its LLVM IR. There a
/// file is `!7 = !DIFile(filename: "a.rs", …)`, and a function has `file: !7, line: 12`.
fn running_parts(marked: &Source, llvm_ir: &Path) -> Result<PartSet> {
    let entries = std::fs::read_to_string(llvm_ir)?;
    let name = format!("{}.rs\"", llvm_ir.file_stem().unwrap_or_default().display());
    let files = entries.lines().filter_map(|entry| entry.split_once(" = !DIFile("));
    let ours = Vec::from_iter(files.filter(|(_, file)| file.contains(&name)).map(|(id, _)| id));

    let line_starts = marked.text.match_indices('\n').map(|(at, _)| at + 1);
    let line_starts = Vec::from_iter([0].into_iter().chain(line_starts));
    let part_of = |function: &str| {
        let (file, rest) = function.rsplit_once(", file: ")?.1.split_once(", line: ")?;
        let line: usize = rest.split(',').next()?.parse().ok()?;
        let start = line_starts.get(line.checked_sub(1)?).filter(|_| ours.contains(&file))?;
        Some(marked.origin(*start).part)
    };
    let functions = entries.lines().filter(|entry| entry.contains("distinct !DISubprogram("));
    Ok(functions.filter_map(part_of).collect())
}
