//! `judge check`, which is `just test`: every solver on its fixtures, and then every crate's tests.

use crate::run::interrupted;
use crate::show;
use crate::suite::{self, Only, Outcome};
use crate::workspace::{Workspace, folder_of, in_rust};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message, Package, Target};
use std::io::{self, BufReader};
use std::process::{Command, Stdio};

/// The tests of these take minutes, and say nothing about a puzzle.
const TOOL: [&str; 2] = ["judge", "judging"];

#[derive(clap::Args)]
#[group(id = "check")]
pub struct Options {
    /// Run the tool's own tests too
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    only: Only,
    #[command(flatten)]
    options: suite::Options,
}

/// What came of the tests of one crate.
#[derive(Clone, Default)]
struct Tested {
    passed: u64,
    failed: u64,
    /// All that Cargo printed for the test programs that failed, or did not compile.
    failures: String,
}

/// What Cargo printed for one program of tests.
struct Section {
    /// The index of its package. The lines of the build, which come first, belong to none.
    package: Option<usize>,
    text: String,
}

/// Prints each failure as it comes, and at the end a line for each solver and each crate.
pub fn check(workspace: &Workspace, Options { all, only, options }: &Options) -> Result<bool> {
    let mut packages = Vec::from_iter(&workspace.packages);
    packages.sort_by_key(|package| folder_of(package));
    let (tool, others): (Vec<_>, Vec<_>) =
        packages.into_iter().partition(|package| TOOL.contains(&package.name.as_str()));

    // The solvers are built side by side first, to save time. Judging one shows its errors.
    let mut build = cargo(workspace, "build", &others);
    build.args(["--release", "--bins", "--keep-going"]).stderr(Stdio::null());
    show::while_building("the solvers", || build.status()).context("cannot run cargo")?;
    let mut outcomes = suite::judge_puzzles(workspace, None, only, options, &[])?;

    for packages in [others, tool].iter().take(if *all { 2 } else { 1 }) {
        let names = Vec::from_iter(packages.iter().map(|package| package.name.as_str()));
        say!("Building and running the tests of {} ...", names.join(", "))?;
        for (package, tested) in packages.iter().zip(test(workspace, packages)?) {
            let name = show::path(folder_of(package));
            if !tested.failures.is_empty() {
                say!("\n{name}:\n{}", show::lines(&tested.failures.replace('\t', "    ")))?;
            }
            outcomes.push(tested.outcome(&name));
        }
    }

    say!("")?;
    outcomes.iter().try_for_each(|outcome| say!("{}", outcome.line))?;
    let failed = outcomes.iter().filter(|outcome| !outcome.passed).count();
    let last = match failed {
        0 => "All passed.".to_owned(),
        _ => format!("FAILED: {failed} of these {}. The details are above.", outcomes.len()),
    };
    say!("{}", show::verdict(last, failed == 0))?;
    Ok(failed == 0)
}

fn cargo(workspace: &Workspace, task: &str, packages: &[&Package]) -> Command {
    let mut cargo = workspace.cargo(task);
    cargo.args(packages.iter().map(|package| format!("--package={}", package.id)));
    cargo
}

/// Tests `packages` in one run of Cargo, so that they share the builds of their dependencies.
fn test(workspace: &Workspace, packages: &[&Package]) -> Result<Vec<Tested>> {
    let mut tested = vec![Tested::default(); packages.len()];
    let has_docs = packages.iter().flat_map(|package| &package.targets).any(|it| it.doctest);
    // Without these flags Cargo would also link every example.
    for kind in ["--tests"].into_iter().chain(has_docs.then_some("--doc")) {
        let (has_passed, sections) = run_tests(workspace, packages, kind)?;
        if !has_passed && !sections.iter().any(Section::has_failed) {
            // Cargo runs no test at all if one crate does not compile, so each is tested alone.
            if packages.len() > 1 {
                let alone = packages.iter().map(|package| test(workspace, &[package]));
                return Ok(alone.collect::<Result<Vec<_>>>()?.concat());
            }
            tested[0].failures.extend(sections.into_iter().map(|section| section.text));
            break;
        }
        for section in sections {
            if let Some(package) = section.package {
                tested[package].add(section)?;
            }
        }
    }
    Ok(tested)
}

/// Whether Cargo succeeded, and what it printed.
fn run_tests(
    workspace: &Workspace,
    packages: &[&Package],
    kind: &str,
) -> Result<(bool, Vec<Section>)> {
    // Cargo names each program on standard error, and the program's results go to standard output.
    // Only a shared pipe keeps the two in order.
    let (printed, writer) = io::pipe()?;
    let mut child = cargo(workspace, "test", packages)
        .args([kind, "--no-fail-fast", "--message-format=json-render-diagnostics", "--", "--quiet"])
        .envs([
            ("CARGO_TERM_COLOR", "never"),
            ("CARGO_TERM_QUIET", "false"),
            ("CARGO_TERM_VERBOSE", "false"),
        ])
        .stdout(writer.try_clone()?)
        .stderr(writer)
        .spawn()
        .context("cannot run cargo")?;
    let mut built = Vec::new();
    let mut sections = vec![Section { package: None, text: String::new() }];
    for line in io::BufRead::split(BufReader::new(printed), b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        match serde_json::from_str(&line) {
            Ok(Message::CompilerArtifact(artifact)) => built.push(artifact),
            Ok(_) => {}
            Err(_) if line.starts_with("   Compiling ") => {}
            Err(_) => {
                if let Some(package) = started_by(&line, packages, &built) {
                    sections.push(Section { package: Some(package), text: String::new() });
                }
                sections.last_mut().expect("a section").text.extend([&line, "\n"]);
            }
        }
    }
    let has_passed = child.wait()?.success();
    ensure!(!interrupted(), "interrupted");
    Ok((has_passed, sections))
}

/// If `line` is the one with which Cargo starts a program of tests, the index of its package.
fn started_by(line: &str, packages: &[&Package], built: &[Artifact]) -> Option<usize> {
    if let Some(library) = line.strip_prefix("   Doc-tests ") {
        let is_it = |target: &Target| target.doctest && in_rust(&target.name) == library;
        return packages.iter().position(|package| package.targets.iter().any(is_it));
    }
    let path = line.strip_prefix("     Running ")?.strip_suffix(')')?;
    let is_it = |artifact: &&Artifact| {
        artifact
            .executable
            .as_ref()
            .and_then(|it| it.file_name())
            .is_some_and(|it| path.ends_with(it))
    };
    let program = built.iter().filter(|artifact| artifact.profile.test).find(is_it)?;
    packages.iter().position(|package| package.id == program.package_id)
}

impl Section {
    fn has_failed(&self) -> bool {
        let marks = ["error: test failed, to rerun", "error: doctest failed, to rerun"];
        self.package.is_some() && marks.iter().any(|mark| self.text.contains(mark))
    }
}

impl Tested {
    fn add(&mut self, section: Section) -> Result<()> {
        for line in section.text.lines() {
            let words = Vec::from_iter(line.split(' '));
            if let ["test", "result:", _, passed, "passed;", failed, "failed;", ..] = words[..] {
                self.passed += passed.parse::<u64>()?;
                self.failed += failed.parse::<u64>()?;
            } else if let Some(at) = line.find("skipped ").filter(|_| line.contains(": it needs `"))
            {
                // This is from `judge_io::testing::has_tools`, after the dots of other tests.
                say!("{}", show::lines(&line[at..]))?;
            }
        }
        if section.has_failed() {
            self.failures += &section.text;
        }
        Ok(())
    }

    fn outcome(&self, name: &str) -> Outcome {
        let Self { passed, failed, failures } = self;
        let result = match (passed + failed, failed) {
            (_, 0) if !failures.is_empty() => {
                "its tests do not compile, or do not finish".to_owned()
            }
            (0, _) => "no tests".to_owned(),
            (count, _) => format!("{passed} of {count} tests passed"),
        };
        let passed = failures.is_empty();
        Outcome { passed, line: format!("{name}: {}", show::verdict(result, passed)) }
    }
}
