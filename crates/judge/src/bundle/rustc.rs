//! Asking the compiler.

use super::source::{Origin, Source, words};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

#[derive(Clone)]
pub struct Rustc {
    pub program: OsString,
    pub edition: String,
    /// Where the source is written. What rustc makes of it goes beside it.
    pub draft: PathBuf,
    pub flags: Vec<OsString>,
}

/// What was made of a source, or why that does not compile.
pub type Checked<T> = Result<T, Vec<Report>>;

/// An error or a warning.
pub struct Report {
    pub is_error: bool,
    /// Such as `E0432` or `deprecated`.
    pub code: String,
    pub message: String,
    /// Its labels and notes.
    pub details: String,
    pub places: Vec<Origin>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    code: Option<Code>,
    message: String,
    spans: Vec<Span>,
    children: Vec<Diagnostic>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: PathBuf,
    byte_start: usize,
    is_primary: bool,
    label: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl Rustc {
    pub fn run(&self, source: &Source, flags: &[&str]) -> Result<Vec<Report>> {
        let folder = self.draft.parent().context("the draft has no folder")?;
        fs::create_dir_all(folder)?;
        fs::write(&self.draft, &source.text)?;
        let mut rustc = self.command();
        rustc.args(["--edition", &self.edition, "--error-format=json", "--json=diagnostic-short"]);
        rustc.arg("--out-dir").arg(folder).args(&self.flags).args(flags).arg(&self.draft);
        let output = rustc.output().with_context(|| self.cannot_run())?;
        let said = String::from_utf8_lossy(&output.stderr);
        let diagnostics = said.lines().filter_map(|line| serde_json::from_str(line).ok());
        let reports: Vec<Report> = diagnostics.map(|it| self.report(it, source)).collect();
        let is_explained = output.status.success() || reports.iter().any(|report| report.is_error);
        ensure!(is_explained, "`{}` failed: {}", self.program.display(), said.trim_end());
        Ok(reports)
    }

    /// The `cfg` options of an optimised build on this machine.
    pub fn options(&self) -> Result<BTreeSet<String>> {
        let output = self.command().args(["-O", "--print=cfg"]).output();
        let output = output.with_context(|| self.cannot_run())?;
        Ok(String::from_utf8(output.stdout)?.lines().map(Into::into).collect())
    }

    fn command(&self) -> Command {
        let mut rustc = Command::new(&self.program);
        // Under `cargo run` these describe this tool, and `env!` must not find them.
        for (name, _) in std::env::vars_os() {
            if ["CARGO_PKG_", "CARGO_MANIFEST_"]
                .iter()
                .any(|it| name.to_string_lossy().starts_with(it))
            {
                rustc.env_remove(name);
            }
        }
        rustc
    }

    fn cannot_run(&self) -> String {
        format!("cannot run `{}`", self.program.display())
    }

    fn report(&self, diagnostic: Diagnostic, source: &Source) -> Report {
        let place = |span| {
            let mut calls = std::iter::successors(Some(span), |span: &&Span| {
                Some(&span.expansion.as_ref()?.span)
            });
            Some(source.origin(calls.find(|span| span.file_name == self.draft)?.byte_start).clone())
        };
        let labels = diagnostic.spans.iter().filter_map(|span| span.label.as_deref());
        let notes = diagnostic.children.iter().filter_map(|note| note.message.lines().next());
        Report {
            is_error: diagnostic.level == "error",
            details: labels.chain(notes).collect::<Vec<_>>().join("\n"),
            places: diagnostic
                .spans
                .iter()
                .filter(|span| span.is_primary)
                .filter_map(place)
                .collect(),
            code: diagnostic.code.map(|code| code.code).unwrap_or_default(),
            message: diagnostic.message,
        }
    }
}

/// The errors among `reports`, if there are any.
pub fn errors(reports: Vec<Report>) -> Option<Vec<Report>> {
    let errors: Vec<Report> = reports.into_iter().filter(|report| report.is_error).collect();
    (!errors.is_empty()).then_some(errors)
}

/// The first few errors, each on a line of its own with its place in the user's files.
pub fn listed(errors: &[Report]) -> String {
    let line = |error: &Report| match error.places.first() {
        Some(place) => format!("\n  {place}: {}", error.message),
        None => format!("\n  {}", error.message),
    };
    let causes = errors.iter().filter(|error| !error.message.starts_with("aborting due to"));
    causes.take(5).map(line).collect()
}

/// The words that `text` has between backticks.
pub fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2).flat_map(words)
}
