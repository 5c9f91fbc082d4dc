//! What the compiler knows of each part, from one compilation of the whole.
//!
//! Its dead-code warnings say nothing of trait impls, nor of all that only those use. So each item
//! is marked as deprecated, which makes rustc report every reference to it, however that was
//! resolved. And the line tables of an unoptimised build tell which impls have code that can run.

use super::parts::{Kind, Part};
use super::rustc::{Checked, Rustc, errors};
use super::source::Source;
use anyhow::Result;
use std::collections::BTreeSet;

const MARK: &str = "part#";
/// No file of `std` is this long, so a later line in the tables is one of ours.
const BLANK_LINES: usize = 100_000;

pub struct Survey {
    /// For each part, those that its own text refers to.
    pub references: Vec<BTreeSet<usize>>,
    /// The parts that have code in the program.
    pub running: BTreeSet<usize>,
}

impl Survey {
    pub fn add(&mut self, other: Self) {
        self.references.iter_mut().zip(other.references).for_each(|(ours, more)| ours.extend(more));
        self.running.extend(other.running);
    }
}

pub fn survey(
    source: &Source,
    parts: &[Part],
    rustc: &Rustc,
    mode: &str,
) -> Result<Checked<Survey>> {
    let mut edits = source.edit();
    edits.insert(0, &"\n".repeat(BLANK_LINES));
    for (index, part) in parts.iter().enumerate() {
        edits.insert(part.range.start, "\n");
        if part.kind == Kind::Named {
            edits.insert(part.range.start, &format!("#[deprecated = \"{MARK}{index}\"] "));
        }
        edits.insert(part.range.end, "\n");
    }
    let marked = edits.apply();
    let flags = [
        "--force-warn=deprecated",
        "--emit=llvm-ir",
        "-Cdebuginfo=line-tables-only",
        mode,
        "-Cno-prepopulate-passes",
        "-Cpanic=abort",
    ];
    let reports = rustc.run(&marked, &flags)?;

    let mut references = vec![BTreeSet::new(); parts.len()];
    for report in reports.iter().filter(|report| report.code == "deprecated") {
        let target =
            report.message.rsplit_once(MARK).and_then(|(_, index)| index.parse::<usize>().ok());
        report.places.iter().for_each(|place| references[place.part].extend(target));
    }
    if let Some(errors) = errors(reports) {
        return Ok(Err(errors));
    }

    let mut start = 0;
    let part_on_line: Vec<usize> = (marked.text.split_inclusive('\n'))
        .map(|line| {
            start += line.len();
            marked.origin(start - line.len()).part
        })
        .collect();
    let tables = std::fs::read_to_string(rustc.draft.with_extension("ll"))?;
    let functions = tables.lines().filter(|entry| entry.contains("distinct !DISubprogram("));
    let lines = functions
        .filter_map(|entry| entry.rsplit_once(", line: ")?.1.split(',').next()?.parse().ok());
    let ours = lines.filter(|&line: &usize| line > BLANK_LINES);
    let running = ours.filter_map(|line| part_on_line.get(line - 1).copied()).collect();
    Ok(Ok(Survey { references, running }))
}
