//! The program under test, built as the flags ask.

use crate::grade::{Grade, Verdict, grade};
use crate::run::{Job, Limits, Runner};
use crate::sanitizer::{self, Report};
use crate::settings::Settings;
use crate::show;
use crate::workspace::{Profile, Workspace};
use anyhow::Result;
use judging::{Build, Case, Program};
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

/// Builds a puzzle's solver with overflow checks, when it is first needed.
type CheckedSolver = LazyLock<Result<PathBuf>, Box<dyn FnOnce() -> Result<PathBuf> + Send>>;

pub struct Submission {
    pub command: Vec<OsString>,
    /// The settings for this program. If it is sanitized, they have the raised limits.
    pub settings: Settings,
    /// There is one only for a puzzle's own solver whose numbers wrap.
    checked_solver: Option<CheckedSolver>,
}

impl Submission {
    /// A program, or a source file, with its arguments.
    pub fn new(command: &[OsString], settings: &Settings) -> Result<Self> {
        settings.rules.ensure_supported(command)?;
        let program = Program::new(command, settings.build)?;
        if program.build != settings.build {
            judge_io::cli::note(format_args!(
                "{} is not sanitized, since it is not built here from C, C++ or Rust",
                show::path(command[0].as_ref())
            ));
        }
        Ok(Self::of_program(program, settings))
    }

    /// `command` or, if that is empty, the puzzle's own solver built with `profile`.
    pub fn of_puzzle(
        workspace: &Workspace,
        name: &str,
        command: &[OsString],
        profile: Profile,
        settings: &Settings,
    ) -> Result<Self> {
        if !command.is_empty() {
            return Self::new(command, settings);
        }
        let build = settings.build;
        let profile = if build == Build::Sanitized { Profile::Checked } else { profile };
        let command = vec![workspace.solver(name, profile)?.into()];
        let mut submission = Self::of_program(Program { command, build }, settings);
        if profile != Profile::Checked {
            let (root, name) = (workspace.root.clone(), name.to_owned());
            let build_checked = move || Workspace::around(&root)?.solver(&name, Profile::Checked);
            submission.checked_solver = Some(LazyLock::new(Box::new(build_checked)));
        }
        Ok(submission)
    }

    fn of_program(Program { command, build }: Program, settings: &Settings) -> Self {
        let limits = match build {
            Build::Plain => settings.limits,
            Build::Sanitized => sanitizer::raised(settings.limits),
        };
        let settings = Settings { limits, build, ..settings.clone() };
        Self { command, settings, checked_solver: None }
    }

    pub fn grade(&self, runner: &mut Runner, case: &Case) -> Result<Grade> {
        grade(runner, &self.command, case, &self.settings)
    }

    /// If the puzzle's own solver has failed `case`, runs it again with overflow checks.
    ///
    /// The result is a section to append to the grade's reason, or nothing if no number overflows.
    /// The verdict stands either way, because on a real judge numbers wrap, and hashes rely on it.
    pub fn overflow(&self, runner: &mut Runner, case: &Case, grade: &Grade) -> String {
        let has_failed = !matches!(grade.verdict, Verdict::Accepted | Verdict::Unjudged);
        let Some(solver) = self.checked_solver.as_ref().filter(|_| has_failed) else {
            return String::new();
        };
        match self.find_overflow(runner, case, solver) {
            Ok(found) => {
                show::section("with overflow checks it stops at", &found.unwrap_or_default())
            }
            Err(error) => {
                show::section("it cannot be run with overflow checks", &format!("{error:#}"))
            }
        }
    }

    fn find_overflow(
        &self,
        runner: &mut Runner,
        case: &Case,
        solver: &CheckedSolver,
    ) -> Result<Option<String>> {
        let solver = solver.as_ref().map_err(|error| anyhow::anyhow!("{error:#}"))?;
        // The time limit is not raised, or each endless loop would be waited out for much longer.
        let limits = self.settings.limits;
        let limits = Limits { time: limits.time, ..sanitizer::raised(limits) };
        let job = Job::new(&[solver.into()], &case.input, runner.scratch(), limits);
        let job = job.with_grace().with_environment(&sanitizer::ENVIRONMENT);
        runner.run(&job)?;
        let stderr = fs::read(job.stderr())?;
        Ok(Report::find(&String::from_utf8_lossy(&stderr)).and_then(|report| report.overflow()))
    }
}
