//! Running the compiler, and reading its diagnostics.

use super::crates::{Compiled, Crates};
use crate::syntax::source::{Origin, Source};
use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, iter, panic, thread};

#[derive(Clone)]
pub struct Rustc {
    pub program: OsString,
    pub edition: &'static str,
    pub configuration: Configuration,
    /// Where sources are written, and where rustc puts what it makes of them.
    pub folder: PathBuf,
    /// The outside crates that the source may use.
    pub externs: Compiled,
    /// Where the dependencies of those crates are.
    pub library_folders: BTreeSet<PathBuf>,
}

/// The `cfg` options that some judges set and others do not.
#[derive(Clone, Copy, Default)]
pub struct Configuration {
    pub online_judge: bool,
    pub debug_assertions: bool,
}

/// A result that needs a source to compile, or else the compiler's errors.
pub type OrErrors<T> = Result<T, Vec<Report>>;

/// An error or a warning.
#[derive(Clone)]
pub struct Report {
    pub is_error: bool,
    /// An error's code, such as `E0432`, or a lint's name, such as `deprecated`.
    pub code: String,
    pub message: String,
    /// Its labels, and the first lines of its notes.
    pub details: String,
    /// Where its primary spans are in the crates' files.
    pub places: Vec<Origin>,
    /// The source text of the first of those spans.
    pub code_at_place: String,
}

impl Configuration {
    /// Every combination of the options that `source` mentions, starting with none set.
    pub fn all_for(source: &Source) -> Vec<Self> {
        let values = |option| iter::once(false).chain(source.text.contains(option).then_some(true));
        let with = |debug_assertions| {
            values("ONLINE_JUDGE").map(move |online_judge| Self { online_judge, debug_assertions })
        };
        values("debug_assertions").flat_map(with).collect()
    }
}

impl Rustc {
    /// The workspace's compiler, for a bundle of `crates`.
    pub fn new(crates: &Crates, folder: PathBuf) -> Self {
        Self {
            program: "rustc".into(),
            edition: crates.program.edition,
            configuration: Configuration::default(),
            folder,
            externs: crates.provided.clone(),
            library_folders: crates.library_folders.clone(),
        }
    }

    /// This compiler with more outside crates.
    pub fn linking(&self, crates: &Compiled) -> Self {
        let mut rustc = self.clone();
        rustc.externs.extend(crates.clone());
        rustc
    }

    /// Does `work` with this compiler in each of `configurations`, all at the same time.
    pub fn in_each<T: Send>(
        &self,
        configurations: &[Configuration],
        work: impl Fn(&Self) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let work = |configuration| work(&Self { configuration, ..self.clone() });
        thread::scope(|scope| {
            let runs =
                Vec::from_iter(configurations.iter().map(|&it| scope.spawn(move || work(it))));
            let ends = runs.into_iter().map(|run| run.join());
            ends.map(|end| end.unwrap_or_else(|panic| panic::resume_unwind(panic))).collect()
        })
    }

    /// The path of a file with this `extension` in `folder`. Each edition and configuration has its
    /// own file name, so that they can be compiled at the same time.
    pub fn output(&self, extension: &str) -> PathBuf {
        let online = if self.configuration.online_judge { "_online" } else { "" };
        let debug = if self.configuration.debug_assertions { "_debug" } else { "" };
        self.folder
            .join(format!("edition{}{online}{debug}", self.edition))
            .with_extension(extension)
    }

    /// Compiles `source`, and returns the compiler's errors and warnings. The result is `Err` only
    /// if the compiler cannot be run, or fails without reporting an error.
    pub fn run(&self, source: &Source, flags: &[&str]) -> Result<Vec<Report>> {
        let file = self.output("rs");
        fs::create_dir_all(&self.folder)?;
        fs::write(&file, &source.text)?;
        let mut rustc = self.command();
        rustc.args(["--edition", self.edition, "--error-format=json", "--json=diagnostic-short"]);
        rustc.arg("--out-dir").arg(&self.folder).args(flags).arg(&file);
        let output = rustc.output().with_context(|| self.cannot_run())?;
        let said = String::from_utf8_lossy(&output.stderr);
        let diagnostics = said.lines().filter_map(|line| serde_json::from_str(line).ok());
        let reports = Vec::from_iter(diagnostics.map(|it| Report::new(it, &file, source)));
        let is_explained = output.status.success() || reports.iter().any(|report| report.is_error);
        ensure!(is_explained, "`{}` failed: {}", self.program.display(), said.trim_end());
        Ok(reports)
    }

    /// The `cfg` options that are set on this machine, such as `unix`.
    pub fn target_options(&self) -> Result<BTreeSet<String>> {
        let output = self.command().arg("--print=cfg").output();
        let output = output.with_context(|| self.cannot_run())?;
        Ok(String::from_utf8(output.stdout)?.lines().map(Into::into).collect())
    }

    fn command(&self) -> Command {
        let mut rustc = Command::new(&self.program);
        let assertions = if self.configuration.debug_assertions { "on" } else { "off" };
        rustc.arg(format!("-Cdebug-assertions={assertions}"));
        if self.configuration.online_judge {
            rustc.arg("--cfg=ONLINE_JUDGE");
        }
        let flag =
            |start: &str, path: &Path| OsString::from_iter([start.as_ref(), path.as_os_str()]);
        for (name, files) in &self.externs {
            rustc.args(files.iter().map(|file| flag(&format!("--extern={name}="), file)));
        }
        if !self.externs.is_empty() {
            rustc.args(self.library_folders.iter().map(|folder| flag("-Ldependency=", folder)));
            // Cargo built the libraries to abort on a panic, and so must the program that links them.
            rustc.arg("-Cpanic=abort");
        }
        rustc
    }

    fn cannot_run(&self) -> String {
        format!("cannot run `{}`", self.program.display())
    }
}

impl Report {
    pub fn is_lint(&self) -> bool {
        self.code.starts_with(|first: char| first.is_ascii_lowercase())
    }

    fn new(diagnostic: Diagnostic, file: &Path, source: &Source) -> Self {
        // A span inside another crate's macro counts at the place where `file` calls the macro.
        let range_in_file = |span| {
            let mut calls = iter::successors(Some(span), |span: &&DiagnosticSpan| {
                Some(&span.expansion.as_ref()?.span)
            });
            let span = calls.find(|span| Path::new(&span.file_name) == file)?;
            Some(span.byte_start as usize..span.byte_end as usize)
        };
        let primary = diagnostic.spans.iter().filter(|span| span.is_primary);
        let ranges = Vec::from_iter(primary.filter_map(range_in_file));
        let labels = diagnostic.spans.iter().filter_map(|span| span.label.as_deref());
        let notes = diagnostic.children.iter().filter_map(|note| note.message.lines().next());
        let code_at_place = ranges.first().and_then(|range| source.text.get(range.clone()));
        Self {
            is_error: diagnostic.level == DiagnosticLevel::Error,
            details: Vec::from_iter(labels.chain(notes)).join("\n"),
            places: ranges.iter().map(|range| source.origin(range.start)).collect(),
            code_at_place: code_at_place.unwrap_or_default().to_owned(),
            code: diagnostic.code.map(|code| code.code).unwrap_or_default(),
            message: diagnostic.message,
        }
    }
}

/// The errors among `reports`.
pub fn errors(reports: &[Report]) -> Vec<Report> {
    reports.iter().filter(|report| report.is_error).cloned().collect()
}

/// The first few errors, each on a line of its own with its place in the user's files.
pub fn listed(errors: &[Report]) -> String {
    let line = |(index, error): (usize, &Report)| match error.places.first() {
        Some(place) => Some(format!("\n  {place}: {}", error.message)),
        // Unless it comes first, an error without a place is only rustc's count of errors.
        None => (index == 0).then(|| format!("\n  {}", error.message)),
    };
    errors.iter().enumerate().filter_map(line).take(5).collect()
}
