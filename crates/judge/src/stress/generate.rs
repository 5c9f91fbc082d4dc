//! A test set for a puzzle, from its generator.

use super::generator::{Draw, Generator, seed_or_random};
use super::helper::PATIENCE;
use super::problem::{Author, Problem};
use super::report;
use crate::run::Runner;
use crate::show;
use crate::workspace::Workspace;
use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use judging::Rules;
use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};

const LIMITS: &str = "puzzle.toml";
/// How often an input that the set already has is drawn again. A tiny size may have few.
const MOST_REDRAWS: u32 = 20;

#[derive(clap::Args)]
pub struct GenerateOptions {
    /// The puzzle
    name: String,
    /// Where the cases go
    dir: PathBuf,
    /// How many cases to write
    #[arg(long, value_name = "N", default_value = "30")]
    count: NonZero<usize>,
    /// Repeat an earlier set [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn generate(workspace: &Workspace, options: &GenerateOptions) -> Result<()> {
    let GenerateOptions { name, dir, .. } = options;
    let count = options.count.get();
    let fixtures = workspace.fixtures(name)?;
    let rules = Rules::stored_in(&fixtures)?;
    let limits = fs::read(fixtures.join(LIMITS)).ok();
    let digits = count.to_string().len().max(2);
    let names =
        |index: usize| ["in", "ans"].map(|ending| format!("{:0digits$}.{ending}", index + 1));
    let files = || (0..count).flat_map(names).chain(limits.is_some().then(|| LIMITS.to_owned()));
    for path in files().map(|file| dir.join(file)) {
        let is_free = path.symlink_metadata().is_err();
        ensure!(is_free, "{} exists, so nothing was written", path.display());
    }

    let generator = Generator::of_puzzle(workspace, name)?;
    let problem = Problem::of_puzzle(workspace, name)?;
    let seed = seed_or_random(options.seed);
    // Made aside, so that a failure leaves no half of a set.
    let staging = tempfile::tempdir()?;
    let runner = &mut Runner::new()?;
    let progress = ProgressBar::new(count as u64).with_finish(ProgressFinish::AndClear);
    let mut inputs = HashSet::new();
    let mut answered_by_solver = 0;
    for index in progress.wrap_iter(0..count) {
        let mut draw = Draw::nth(seed, index, count);
        let mut input = generator.input(runner, draw)?;
        for _ in 0..MOST_REDRAWS {
            if inputs.contains(&input) {
                draw.seed = fastrand::Rng::with_seed(draw.seed.into()).u32(..1 << 31);
                input = generator.input(runner, draw)?;
            }
        }
        let blame = |cause| anyhow!("{cause}{}", report::generated(draw, &input));
        let is_valid = problem.validate(runner, &input, PATIENCE)?.map_err(blame)?;
        ensure!(is_valid, blame("our solver crashes or is too slow with --strict".into()));
        let answer = problem.answer(runner, &input)?.map_err(blame)?;
        answered_by_solver += usize::from(answer.author == Author::Solver);
        for (file, text) in names(index).iter().zip([&input, &answer.text]) {
            fs::write(staging.path().join(file), text)?;
        }
        inputs.insert(input);
    }
    limits.iter().try_for_each(|limits| fs::write(staging.path().join(LIMITS), limits))?;
    files()
        .try_for_each(|file| write_new(&dir.join(&file), &fs::read(staging.path().join(&file))?))?;

    let lengths = || inputs.iter().map(|input| input.len() as u64);
    let [least, most] =
        [lengths().min(), lengths().max()].map(|length| show::grouped(length.unwrap_or(0)));
    say!(
        "{}: wrote {count} cases of {least} to {most} bytes, from --seed {seed}",
        show::path(dir)
    )?;
    if answered_by_solver > 0 {
        say!("The reference was too slow for {answered_by_solver}, which our solver answered.")?;
    }
    if let Some(checker) = rules.testlib_checker.or(rules.kattis_checker) {
        let checker = show::lines(&checker);
        say!(
            "{LIMITS} names the checker `{checker}`: copy its files from {}.",
            show::path(&fixtures)
        )?;
    }
    Ok(())
}

/// Writes a file that does not exist yet, and makes its folder.
pub(super) fn write_new(path: &Path, text: &[u8]) -> Result<()> {
    let write = || {
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::File::create_new(path)?.write_all(text)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
