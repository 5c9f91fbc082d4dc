//! The program under test, built as the flags ask.

use crate::grading::grade::{Grade, Verdict};
use crate::run::sanitizer::{self, Report};
use crate::run::{Job, Limits, Runner, interrupted};
use crate::show;
use crate::workspace::solver::Solver;
use crate::workspace::{OUR_LIBRARIES, Profile, Workspace, in_rust};
use anyhow::Result;
use judge_io::cli::note;
use judging::{Build, Case, Program};
use std::ffi::OsString;
use std::fs;
use std::sync::LazyLock;

/// Builds a puzzle's solver with overflow checks, when it is first needed.
type TrappingSolver = LazyLock<Result<Program>, Box<dyn FnOnce() -> Result<Program> + Send>>;

pub struct Submission {
    pub program: Program,
    /// The same solver with overflow checks. It is `None` unless the program is a puzzle's own
    /// solver that was built without them.
    trapping_solver: Option<TrappingSolver>,
    /// For a puzzle's own solver, the note that says why its `output` has no buffer, if it has
    /// none.
    unbuffered: Option<String>,
}

impl Submission {
    /// A program, or a source file, with its arguments.
    pub fn new(command: &[OsString], build: Build) -> Result<Self> {
        let name = command[0].to_string_lossy();
        let program = show::while_building(&name, || Program::new(command, build))?;
        program.caveat.iter().for_each(note);
        if program.build != build {
            note(format_args!(
                "{name} is not sanitized, since it is not built here from C, C++ or Rust"
            ));
        }
        Ok(Self { program: sanitizer::prepared(program), trapping_solver: None, unbuffered: None })
    }

    /// `command` or, if that is empty, the puzzle's own solver built with `profile`.
    pub fn of_puzzle(
        workspace: &Workspace,
        name: &str,
        command: &[OsString],
        profile: Profile,
        build: Build,
    ) -> Result<Self> {
        if !command.is_empty() {
            return Self::new(command, build);
        }
        let profile = if build == Build::Sanitized { Profile::OverflowChecks } else { profile };
        let Solver { program, unbuffered } = Solver::build(workspace, name, profile)?;
        let (workspace, name) = (workspace.clone(), name.to_owned());
        let build_trapping =
            move || Ok(Solver::build(&workspace, &name, Profile::OverflowChecks)?.program);
        let trapping_solver: TrappingSolver = LazyLock::new(Box::new(build_trapping));
        let trapping_solver = (build == Build::Plain).then_some(trapping_solver);
        Ok(Self { program, trapping_solver, unbuffered })
    }

    /// A hint at what the user could try, given this grade.
    pub fn advice(&self, grade: &Grade) -> Option<&str> {
        let Program { build, can_be_sanitized, is_c_or_cpp, .. } = self.program;
        let sanitizing_may_help = match grade.verdict {
            Verdict::TimeLimit => return self.unbuffered.as_deref(),
            Verdict::RuntimeError => can_be_sanitized && !has_panic_at_own_line(&grade.reason),
            Verdict::WrongAnswer => is_c_or_cpp,
            _ => false,
        };
        (sanitizing_may_help && build == Build::Plain).then_some(
            "To find the line of a bad index, an overflow or a crash, add --sanitize, before any COMMAND.",
        )
    }

    /// If the puzzle's own solver has failed `case`, runs it again with overflow checks.
    ///
    /// The result is a section to append to the grade's reason, or nothing if no number overflows.
    /// The verdict stands either way, because on a real judge numbers wrap, and hashes rely on it.
    pub fn overflow(&self, case: &Case, grade: &Grade) -> String {
        let has_failed = !matches!(grade.verdict, Verdict::Accepted | Verdict::Unjudged);
        let Some(solver) = self.trapping_solver.as_ref().filter(|_| has_failed && !interrupted())
        else {
            return String::new();
        };
        match Self::find_overflow(case, grade.limits, solver) {
            Ok(found) => {
                show::section("with overflow checks it stops at", &found.unwrap_or_default())
            }
            Err(error) => {
                show::section("it cannot be run with overflow checks", &format!("{error:#}"))
            }
        }
    }

    fn find_overflow(
        case: &Case,
        limits: Limits,
        solver: &TrappingSolver,
    ) -> Result<Option<String>> {
        let solver = solver.as_ref().map_err(|error| anyhow::anyhow!("{error:#}"))?;
        // The time limit is not raised, or each endless loop would be waited out for much longer.
        let limits =
            Limits { time: limits.time, ..sanitizer::limits_for(Build::Sanitized, limits) };
        let mut runner = Runner::new()?;
        let job = Job::of(solver, &case.input, runner.scratch(), limits).with_grace();
        runner.run(&job)?;
        let stderr = fs::read(job.stderr())?;
        Ok(Report::find(&String::from_utf8_lossy(&stderr)).and_then(|report| report.overflow()))
    }
}

/// Whether `text` has a Rust panic whose place is in the user's own code.
fn has_panic_at_own_line(text: &str) -> bool {
    let is_ours =
        |place| OUR_LIBRARIES.iter().any(|it| in_rust(place).contains(&format!("{it}/src/")));
    let mut places = text.lines().filter_map(|line| Some(line.split_once(" panicked at ")?.1));
    places.any(|place| {
        !sanitizer::is_in_library(place) && !is_ours(place) && !place.contains("/registry/src/")
    })
}
