//! Whether a bundle answers as its crate does.

use crate::grade::{Verdict, grade, input_section};
use crate::run::{End, Job, Runner};
use crate::settings::Settings;
use crate::workspace::{Profile, Workspace};
use crate::{show, stress, suite};
use anyhow::Result;
use judging::{Case, Program, Rules, find_cases};
use std::fs;
use std::path::Path;

const RANDOM_INPUTS: u64 = 100;

/// The fixtures and some random inputs, with the crate's output for each.
pub struct Agreement {
    runs: Vec<CrateRun>,
    pub random_inputs: usize,
    settings: Settings,
}

struct CrateRun {
    /// The input, with the crate's output as its answer.
    case: Case,
    /// Whether the crate ended with an error. That may only be for leftover input, which a bundle
    /// ignores.
    has_failed: bool,
}

impl Agreement {
    pub fn new(
        workspace: &Workspace,
        name: &str,
        options: &suite::Options,
        folder: &Path,
    ) -> Result<Self> {
        let fixtures = workspace.fixtures(name)?;
        let settings = options.choices.over(Rules::stored_in(&fixtures)?)?;
        let solver = [workspace.solver(name, Profile::Round)?.into()];
        let mut runner = Runner::new()?;
        let mut runs = Vec::new();
        // Records the crate's output for an input, and says whether it finished within the limits.
        let mut run_crate = |name: String, input: &Path| -> Result<bool> {
            let job = Job::new(&solver, input, runner.scratch(), settings.limits);
            let End::Exited(code) = runner.run(&job)?.end else { return Ok(false) };
            let answer = folder.join(format!("{}.ans", runs.len()));
            fs::copy(job.stdout(), &answer)?;
            runs.push(CrateRun {
                case: Case { name, input: input.into(), answer },
                has_failed: code != 0,
            });
            Ok(true)
        };
        fs::create_dir_all(folder)?;
        for case in find_cases(&fixtures)?.into_iter().filter(|case| case.input.is_file()) {
            run_crate(case.name, &case.input)?;
        }
        let mut random_inputs = 0;
        for (input, number) in
            stress::sample_inputs(workspace, name, RANDOM_INPUTS)?.iter().zip(1..)
        {
            let path = folder.join(format!("random-{number}.in"));
            fs::write(&path, input)?;
            random_inputs += usize::from(run_crate(format!("random input {number}"), &path)?);
        }
        Ok(Self { runs, random_inputs, settings })
    }

    /// Describes the first case on which `program` answers differently from the crate.
    pub fn difference(&self, program: &Path) -> Result<Option<String>> {
        let mut runner = Runner::new()?;
        for CrateRun { case, has_failed } in &self.runs {
            // The puzzle's checker decides, since two runs may differ where many answers are right.
            let grade = grade(&mut runner, &Program::executable(program), case, &self.settings)?;
            let is_same = fs::read(Job::stdout_in(runner.scratch()))? == fs::read(&case.answer)?;
            let fails_alone = grade.verdict == Verdict::RuntimeError && !has_failed;
            if grade.verdict != Verdict::Accepted && (!is_same || fails_alone) {
                let name = show::lines(&case.name);
                return Ok(Some(format!("{name}: {}{}", grade.reason, input_section(case))));
            }
        }
        Ok(None)
    }
}
