//! Checking that a bundle gives the same answers as the crate that it was made from.

use crate::grading::grade::{Verdict, grade, input_section};
use crate::grading::settings::Settings;
use crate::grading::suite::{self, Suite};
use crate::run::{End, Job, Runner};
use crate::show;
use crate::stress;
use crate::workspace::solver::Solver;
use crate::workspace::{Profile, Workspace};
use anyhow::Result;
use judging::{Case, Program, Rules};
use std::fs;
use std::path::Path;
use std::sync::Arc;

const RANDOM_INPUTS: u64 = 100;

/// The fixtures and random inputs on which the crate exits with 0, and its output for each.
pub struct Agreement {
    /// Each case's answer file holds the crate's output.
    cases: Vec<(Case, Arc<Settings>)>,
    /// How many of the random inputs the crate answered, if the puzzle has a generator.
    random_inputs: Option<usize>,
}

impl Agreement {
    pub fn new(
        workspace: &Workspace,
        name: &str,
        fixtures: Option<&Suite>,
        options: &suite::Options,
        folder: &Path,
    ) -> Result<Self> {
        let solver = Solver::build(workspace, name, Profile::Round)?.program;
        let mut runner = Runner::new()?;
        let mut cases = Vec::new();
        // Records the crate's output for an input. Returns false if the crate fails on it.
        let mut run_crate =
            |name: String, input: &Path, settings: &Arc<Settings>| -> Result<bool> {
                let job = Job::of(&solver, input, runner.scratch(), settings.limits);
                let End::Exited(0) = runner.run(&job)?.end else { return Ok(false) };
                let answer = folder.join(format!("{}.ans", cases.len()));
                fs::copy(job.stdout(), &answer)?;
                cases.push((Case { name, input: input.into(), answer }, settings.clone()));
                Ok(true)
            };
        for (case, settings) in fixtures.iter().flat_map(|it| it.cases.iter().zip(&it.settings)) {
            if case.input.is_file() {
                run_crate(case.name.clone(), &case.input, settings)?;
            }
        }
        let settings = options.choices.over(Rules::stored_in(&workspace.fixtures(name)?)?)?.into();
        let inputs = stress::sample_inputs(workspace, name, RANDOM_INPUTS)?;
        let mut answered = 0;
        for (input, number) in inputs.iter().zip(1..) {
            let path = folder.join(format!("random-{number}.in"));
            fs::write(&path, input)?;
            answered += usize::from(run_crate(format!("random input {number}"), &path, &settings)?);
        }
        Ok(Self { cases, random_inputs: (!inputs.is_empty()).then_some(answered) })
    }

    /// The report's sentence about the random inputs, for a bundle whose answers agree.
    pub fn note(&self) -> Option<String> {
        Some(match self.random_inputs? {
            0 => "The generator does not fit this solver: the crate answers none of its inputs. \
                  Only the fixtures were checked."
                .into(),
            count => format!("It answers {count} random inputs as the crate does."),
        })
    }

    /// Describes the first case on which `program` answers differently from the crate.
    pub fn difference(&self, program: &Path) -> Result<Option<String>> {
        let mut runner = Runner::new()?;
        for (case, settings) in &self.cases {
            // The puzzle's checker decides, since two runs may differ where many answers are right.
            let grade = grade(&mut runner, &Program::executable(program), case, settings)?;
            let is_same = fs::read(Job::stdout_in(runner.scratch()))? == fs::read(&case.answer)?;
            let has_crashed = grade.verdict == Verdict::RuntimeError;
            if has_crashed || grade.verdict != Verdict::Accepted && !is_same {
                let name = show::lines(&case.name);
                return Ok(Some(format!(
                    "{name}: {}{}",
                    grade.reason,
                    input_section(case, usize::MAX)
                )));
            }
        }
        Ok(None)
    }
}

/// The cases in `dir`, with each UTF-16 input replaced by a UTF-8 copy in `scratch`. No online
/// judge sends UTF-16, and a bundle cannot read it.
pub fn fixtures_in_utf8(dir: &Path, options: &suite::Options, scratch: &Path) -> Result<Suite> {
    let mut suite = Suite::new(dir, &Default::default(), options)?;
    for (case, number) in suite.cases.iter_mut().zip(1..) {
        if let Ok(bytes) = fs::read(&case.input)
            && matches!(bytes[..], [0xfe, 0xff, ..] | [0xff, 0xfe, ..])
        {
            case.input = scratch.join(format!("fixture-{number}.in"));
            fs::write(&case.input, judging::plain(&bytes))?;
        }
    }
    Ok(suite)
}
