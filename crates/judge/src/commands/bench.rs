//! `judge bench`: timing whole processes, which take turns on a puzzle's benchmark inputs.

use crate::grading::submission::Submission;
use crate::run::{End, Job, Limits, Runner};
use crate::show;
use crate::workspace::solver::Solver;
use crate::workspace::{Profile, Workspace};
use anyhow::{Result, ensure};
use judging::{Build, Comparison, Program};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

const LIMITS: Limits =
    Limits { time: Duration::from_secs(60), memory_kb: 8 << 20, output_kb: 1 << 20 };
/// Each program runs at least this often, and for at least this long, on each input.
const MIN_RUNS: usize = 5;
const MIN_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[group(id = "bench")]
pub struct Options {
    /// The puzzle [default: every one that has a Cargo example NAME-workloads]
    name: Option<String>,
    /// Time only the inputs whose names contain this text
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    only: String,
    /// Another program to compare, and its arguments
    #[arg(trailing_var_arg = true)]
    command: Vec<OsString>,
}

/// The measurements of one program on one input.
#[derive(Default)]
struct Timing {
    runs: Vec<Duration>,
    peak_kb: Option<u64>,
    output: Vec<u8>,
    failure: Option<String>,
}

/// Times the programs and prints their figures. Returns whether all ran and their answers agreed.
pub fn bench(workspace: &Workspace, options: &Options) -> Result<bool> {
    let mut names = workspace.puzzles()?;
    names.retain(|name| workspace.has_target(name, &format!("{name}-workloads")));
    let (mut all_agree, mut any_ran) = (true, false);
    for name in options.name.clone().map_or(names, |name| vec![name]) {
        let mut inputs = write_workloads(workspace, &name)?;
        inputs.retain(|input| stem(input).contains(&options.only));
        let example = |package, name: &str| {
            workspace.example(package, name, Profile::Release).map(Program::executable)
        };
        let mut programs = vec![
            ("solver", Solver::build(workspace, &name, Profile::Release)?.program),
            ("reading", example("judge-io", "read-only")?),
            ("baseline", example(&name, &format!("{name}-baseline"))?),
        ];
        if !options.command.is_empty() {
            programs.push(("other", Submission::new(&options.command, Build::Plain)?.program));
        }
        let mut runner = Runner::new()?;
        for input in inputs {
            say!(
                "{:<30}{:>10}{:>20}{:>11}",
                format!("{name} {}", stem(&input)),
                "median ms",
                "the solver is",
                "peak KB"
            )?;
            let timings = time_in_turn(&mut runner, &programs, &input)?;
            for ((label, _), timing) in programs.iter().zip(&timings) {
                let row = row(label, timing, &timings[0]);
                all_agree &= row.is_ok();
                say!("  {label:<28}{}", row.unwrap_or_else(|why| show::verdict(why, false)))?;
            }
            any_ran = true;
        }
    }
    ensure!(any_ran, "no workload's name holds `{}`", options.only);
    Ok(all_agree)
}

fn write_workloads(workspace: &Workspace, name: &str) -> Result<Vec<PathBuf>> {
    let writer = workspace.example(name, &format!("{name}-workloads"), Profile::Release)?;
    let dir = workspace.target.join("workloads").join(name);
    let _ = fs::remove_dir_all(&dir);
    fs::create_dir_all(&dir)?;
    ensure!(
        Command::new(writer).current_dir(&dir).status()?.success(),
        "cannot write the workloads"
    );
    let mut inputs: Vec<PathBuf> =
        dir.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    inputs.sort_by(|a, b| judging::natural_order(&stem(a), &stem(b)));
    Ok(inputs)
}

fn stem(input: &Path) -> String {
    input.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The program that has had the least time runs next, so that a slow spell of the machine hits all
/// of them alike.
fn time_in_turn(
    runner: &mut Runner,
    programs: &[(&str, Program)],
    input: &Path,
) -> Result<Vec<Timing>> {
    let mut timings: Vec<Timing> = programs.iter().map(|_| Timing::default()).collect();
    loop {
        let unfinished = timings.iter_mut().zip(programs).filter(|(timing, _)| {
            timing.failure.is_none() && (timing.runs.len() < MIN_RUNS || timing.total() < MIN_TIME)
        });
        let Some((timing, (_, program))) = unfinished.min_by_key(|(timing, _)| timing.total())
        else {
            return Ok(timings);
        };
        let job = Job::of(program, input, runner.scratch(), LIMITS);
        let run = runner.run(&job)?;
        if run.end != End::Exited(0) {
            timing.failure = Some(job.describe(&run.end));
        } else if timing.runs.is_empty() {
            timing.output = fs::read(job.stdout())?;
        }
        timing.runs.push(run.usage.wall);
        timing.peak_kb = timing.peak_kb.max(run.usage.peak_kb);
    }
}

/// A program's row of the table, or an error if it failed or its answer differs from the solver's.
fn row(label: &str, timing: &Timing, solver: &Timing) -> Result<String, String> {
    if let Some(failure) = &timing.failure {
        return Err(format!("failed: {failure}"));
    }
    if let Some(difference) = Comparison::default()
        .difference(&timing.output, &solver.output)
        .filter(|_| label != "reading")
    {
        return Err(format!("disagrees with the solver: {}", judge_io::printable(&difference)));
    }
    let ratio = match timing.median_ms() / solver.median_ms() {
        _ if label == "solver" => String::new(),
        ratio if ratio < 1.0 => format!("{:.2}x as slow", 1.0 / ratio),
        ratio => format!("{ratio:.2}x as fast"),
    };
    Ok(format!(
        "{:>10.2}{ratio:>20}{:>11}",
        timing.median_ms(),
        timing.peak_kb.map_or("?".into(), show::grouped)
    ))
}

impl Timing {
    fn total(&self) -> Duration {
        self.runs.iter().sum()
    }

    fn median_ms(&self) -> f64 {
        let mut runs = self.runs.clone();
        runs.sort();
        runs[runs.len() / 2].as_secs_f64() * 1000.0
    }
}
