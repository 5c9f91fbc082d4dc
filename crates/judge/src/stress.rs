//! Random inputs against a puzzle's reference. The puzzle's stress example draws and shrinks them,
//! as `judge_io::testing::serve_stress` describes, and this side runs the program.

use crate::grade::{Grade, Verdict, grade};
use crate::run::{End, Job, Runner};
use crate::settings::{Choices, Settings};
use crate::show;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use judge_io::judging::{Case, Rules};
use std::ffi::OsString;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Shrinking a program that times out would otherwise take hours.
const SHRINK_TIME: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
#[group(id = "stress")]
pub struct Options {
    /// The puzzle
    name: String,
    /// How many inputs to try
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// Repeat an earlier run [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    choices: Choices,
    /// The program and its arguments [default: the puzzle's solver]
    #[arg(trailing_var_arg = true)]
    pub command: Vec<OsString>,
}

struct Trial {
    is_fresh: bool,
    input: Vec<u8>,
    answer: Vec<u8>,
}

struct Failure {
    trial: Trial,
    grade: Grade,
    output: Vec<u8>,
}

/// Whether no input broke the program.
pub fn stress(workspace: &Workspace, options: &Options) -> Result<bool> {
    let Options { name, count, .. } = options;
    let fixtures = workspace.fixtures(name)?;
    // The judge's limits would fail any interpreter at once, and hide its wrong answers.
    let settings = options.choices.over(Rules::stored_in(&fixtures)?.without_limits())?;
    let command = workspace.command_or_solver(&options.command, name)?;
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
    let mut source = Source::start(&stress_example(workspace, name)?, seed, *count)?;
    say!("{name}: trying {} inputs from --seed {seed}", show::grouped(*count))?;

    let (mut runner, progress, started) =
        (Runner::new()?, ProgressBar::new(*count), Instant::now());
    let (mut smallest, mut last_fresh): (Option<Failure>, _) = (None, started);
    while let Some(trial) = source.next_trial()? {
        let grade = grade_trial(&mut runner, &command, &trial, &settings)?;
        let passed = grade.verdict == Verdict::Accepted;
        if trial.is_fresh {
            progress.inc(1);
            last_fresh = Instant::now();
        }
        if !passed {
            let output = head_of(&Job::stdout_in(runner.scratch()))?;
            smallest = Some(Failure { trial, grade, output });
        }
        if last_fresh.elapsed() > SHRINK_TIME {
            break;
        }
        source.reply(passed)?;
    }
    let tried = progress.position();
    progress.finish_and_clear();

    let Some(failure) = smallest else {
        let rate = show::grouped((tried as f64 / started.elapsed().as_secs_f64()) as u64);
        say!(
            "{}, at {rate} a second",
            show::verdict(format!("all {} accepted", show::grouped(tried)), true)
        )?;
        return Ok(true);
    };
    let saved =
        save(&failure.trial, &workspace.target.join("stress").join(name), &format!("seed-{seed}"))?;
    let picture = picture(workspace, name, &mut runner, &saved, &settings).unwrap_or_default();
    say!(
        "Input {tried} failed, and shrinks to this.\n\n{}{}",
        describe(&failure),
        show::section("picture", &picture)
    )?;
    let paths =
        [&saved.input, &saved.answer, &fixtures].map(|path| show::relative(path).to_string_lossy());
    let copy = shlex::try_join(paths.iter().map(|path| &**path))?;
    say!("\nTo keep it as a fixture:\n  cp {}", show::lines(&copy))?;
    Ok(false)
}

/// `count` inputs from the puzzle's generator, or none if it has no generator.
#[allow(dead_code)]
pub fn sample_inputs(workspace: &Workspace, name: &str, count: u64) -> Result<Vec<Vec<u8>>> {
    let mut inputs = Vec::new();
    if workspace.has_target(name, &format!("{name}-stress")) {
        let mut source = Source::start(&stress_example(workspace, name)?, 1, count)?;
        while let Some(trial) = source.next_trial()? {
            inputs.push(trial.input);
            source.reply(true)?;
        }
    }
    Ok(inputs)
}

pub fn answer_by_reference(workspace: &Workspace, name: &str) -> Result<bool> {
    workspace.fixtures(name)?;
    Ok(Command::new(stress_example(workspace, name)?).status()?.success())
}

fn stress_example(workspace: &Workspace, name: &str) -> Result<PathBuf> {
    workspace.example(name, &format!("{name}-stress"))
}

fn grade_trial(
    runner: &mut Runner,
    command: &[OsString],
    trial: &Trial,
    settings: &Settings,
) -> Result<Grade> {
    let case = save(trial, runner.scratch(), "trial")?;
    let grade = grade(runner, command, &case, settings)?;
    ensure!(grade.verdict != Verdict::Unjudged, "{}", grade.reason);
    [case.input, case.answer].into_iter().try_for_each(fs::remove_file)?;
    Ok(grade)
}

fn save(trial: &Trial, dir: &Path, name: &str) -> Result<Case> {
    let [input, answer] = ["in", "ans"].map(|ending| dir.join(name).with_extension(ending));
    let write = || {
        fs::create_dir_all(dir)?;
        fs::write(&input, &trial.input)?;
        fs::write(&answer, &trial.answer)
    };
    write().with_context(|| format!("cannot write in {}", dir.display()))?;
    Ok(Case { name: name.to_owned(), input, answer })
}

fn head_of(path: &Path) -> Result<Vec<u8>> {
    let mut head = Vec::new();
    fs::File::open(path)?.take(2000).read_to_end(&mut head)?;
    Ok(head)
}

fn describe(Failure { trial, grade, output }: &Failure) -> String {
    let section = |heading, text: &[u8]| {
        show::section(
            heading,
            &String::from_utf8_lossy(if text.is_empty() { b"(nothing)" } else { text }),
        )
    };
    let sections = section("input", &trial.input)
        + &section("expected", &trial.answer)
        + &section("got", output);
    format!("{}: {}{sections}", show::verdict(grade.verdict, false), grade.reason)
}

/// What the puzzle's own solver draws, if it has `--show`.
fn picture(
    workspace: &Workspace,
    name: &str,
    runner: &mut Runner,
    case: &Case,
    settings: &Settings,
) -> Option<String> {
    let command = [workspace.solver(name).ok()?.into(), "--show".into()];
    let job = Job::new(&command, &case.input, runner.scratch(), settings.limits);
    (runner.run(&job).ok()?.end == End::Exited(0)).then(|| fs::read_to_string(job.stdout()).ok())?
}

/// The puzzle's stress example, running.
struct Source {
    process: Child,
    trials: BufReader<std::process::ChildStdout>,
}

impl Source {
    fn start(example: &Path, seed: u64, count: u64) -> Result<Self> {
        let mut command = Command::new(example);
        command
            .args([seed.to_string(), count.to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut process = command.spawn()?;
        Ok(Self { trials: BufReader::new(process.stdout.take().expect("a pipe")), process })
    }

    fn next_trial(&mut self) -> Result<Option<Trial>> {
        let mut header = String::new();
        if self.trials.read_line(&mut header)? == 0 {
            ensure!(self.process.wait()?.success(), "the puzzle's generator or reference failed");
            return Ok(None);
        }
        let stray =
            || format!("the puzzle's generator or reference printed `{}`", header.trim_end());
        let mut fields = header.split_whitespace();
        let kind =
            fields.next().filter(|kind| ["fresh", "smaller"].contains(kind)).with_context(stray)?;
        let mut text = || -> Result<Vec<u8>> {
            let mut text =
                vec![0; fields.next().and_then(|size| size.parse().ok()).with_context(stray)?];
            self.trials.read_exact(&mut text)?;
            Ok(text)
        };
        Ok(Some(Trial { is_fresh: kind == "fresh", input: text()?, answer: text()? }))
    }

    fn reply(&mut self, passed: bool) -> Result<()> {
        let pipe = self.process.stdin.as_mut().expect("a pipe");
        Ok(pipe.write_all(if passed { b"pass\n" } else { b"fail\n" })?)
    }
}

impl Drop for Source {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
