//! Whether a bundle answers as its crate does.

use crate::grade::{Verdict, grade, input_section};
use crate::run::{End, Job, Runner};
use crate::settings::Settings;
use crate::workspace::Workspace;
use crate::{show, stress};
use anyhow::Result;
use judge_io::judging::{Case, find_cases};
use std::fs;
use std::path::Path;

const RANDOM_INPUTS: u64 = 100;

/// The fixtures and some random inputs, each with the crate's own output as its answer.
pub struct Agreement {
    cases: Vec<Case>,
    pub random_inputs: usize,
    settings: Settings,
}

impl Agreement {
    pub fn new(
        workspace: &Workspace,
        name: &str,
        settings: Settings,
        folder: &Path,
    ) -> Result<Self> {
        let fixtures = find_cases(&workspace.fixtures(name)?)?.into_iter();
        let mut inputs: Vec<_> = fixtures
            .filter(|case| case.input.is_file())
            .map(|case| (case.name, case.input))
            .collect();
        let solver = [workspace.solver(name)?.into()];
        let random = stress::sample_inputs(workspace, name, RANDOM_INPUTS)?;
        fs::create_dir_all(folder)?;
        for (input, number) in random.iter().zip(1..) {
            let path = folder.join(format!("random-{number}.in"));
            fs::write(&path, input)?;
            inputs.push((format!("random input {number}"), path));
        }
        let mut runner = Runner::new()?;
        let mut cases = Vec::new();
        for (name, input) in inputs {
            let job = Job::new(&solver, &input, runner.scratch(), settings.limits);
            // The crate exits with 1 on leftover data, after its answers.
            if matches!(runner.run(&job)?.end, End::Exited(0 | 1)) {
                let answer = folder.join(format!("{}.ans", cases.len()));
                fs::copy(job.stdout(), &answer)?;
                cases.push(Case { name, input, answer });
            }
        }
        Ok(Self { cases, random_inputs: random.len(), settings })
    }

    /// The first case on which `program` differs from the crate, for the user to read.
    pub fn difference(&self, program: &Path) -> Result<Option<String>> {
        let mut runner = Runner::new()?;
        for case in &self.cases {
            // Where many answers are right, two runs of one program may differ.
            let grade = grade(&mut runner, &[program.into()], case, &self.settings)?;
            let is_same =
                || fs::read(Job::stdout_in(runner.scratch())).ok() == fs::read(&case.answer).ok();
            if grade.verdict != Verdict::Accepted && !is_same() {
                let name = show::lines(&case.name);
                return Ok(Some(format!("{name}: {}{}", grade.reason, input_section(case))));
            }
        }
        Ok(None)
    }
}
