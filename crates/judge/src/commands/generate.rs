//! `judge generate`: writing a test set from a generator and a reference.

use crate::run::Runner;
use crate::show;
use crate::stress::generator::{Draw, Generator, seed_or_random};
use crate::stress::helper::HelperFlags;
use crate::stress::problem::{Problem, Subject, Validity};
use crate::stress::report::helper_error;
use crate::stress::save::write_all_new;
use crate::workspace::{Puzzle, Workspace};
use anyhow::{Result, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use judging::Rules;
use std::collections::HashSet;
use std::fs;
use std::hash::BuildHasher;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

const LIMITS: &str = "puzzle.toml";
/// How many other seeds to try when the generator repeats an input that the set already has. At a
/// tiny size there may be only a few different inputs.
const MAX_REDRAWS: u32 = 20;

#[derive(clap::Args)]
#[command(mut_arg("reference", |flag| flag.required_unless_present("puzzle")))]
pub struct Options {
    /// The folder to write the cases into
    dir: PathBuf,
    /// A program that prints one input, given a seed and a size from 1 to 100 as arguments
    #[arg(long, value_name = "COMMAND", required_unless_present = "puzzle")]
    generator: Option<String>,
    #[command(flatten)]
    helpers: HelperFlags,
    /// How many cases to write
    #[arg(long, value_name = "N", default_value = "30")]
    count: NonZero<usize>,
    /// The seed that an earlier run printed, to write the same set again [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn generate(workspace: impl FnOnce() -> Result<Workspace>, options: &Options) -> Result<()> {
    let Some(puzzle) = options.helpers.puzzle(workspace)? else { return write_set(options, None) };
    let rules = Rules::stored_in(&puzzle.fixtures)?;
    write_set(options, Some(&puzzle))?;
    if let Some(checker) = rules.testlib_checker.or(rules.kattis_checker) {
        let (checker, fixtures) = (show::lines(&checker), show::path(&puzzle.fixtures));
        say!("{LIMITS} names the checker `{checker}`: copy its files from {fixtures}.")?;
    }
    Ok(())
}

fn write_set(options: &Options, puzzle: Option<&Puzzle>) -> Result<()> {
    let (dir, count) = (&options.dir, options.count.get());
    let limits = puzzle.and_then(|puzzle| fs::read(puzzle.fixtures.join(LIMITS)).ok());
    let digits = count.to_string().len().max(2);
    let names =
        |index: usize| ["in", "ans"].map(|ending| format!("{:0digits$}.{ending}", index + 1));
    let files = || (0..count).flat_map(names).chain(limits.is_some().then(|| LIMITS.to_owned()));
    for path in files().map(|file| dir.join(file)) {
        let is_free = path.symlink_metadata().is_err();
        ensure!(is_free, "{} exists, so nothing was written", path.display());
    }

    let generator =
        Generator::new(options.generator.as_deref(), puzzle, options.helpers.time_limit())?;
    let problem = Problem::new(&options.helpers, puzzle, Subject::Another)?;
    let seed = seed_or_random(options.seed);
    let runner = &mut Runner::new()?;
    let progress = ProgressBar::new(count as u64).with_finish(ProgressFinish::AndClear);
    let (mut inputs, mut answers) = (Vec::new(), Vec::new());
    let mut hashes = HashSet::new();
    let mut is_validated = true;
    for index in progress.wrap_iter(0..count) {
        let mut draw = Draw::nth(seed, index, count);
        let mut input = generator.input(runner, draw)?;
        for _ in 0..MAX_REDRAWS {
            if !hashes.contains(&hashes.hasher().hash_one(&input)) {
                break;
            }
            draw.seed = fastrand::Rng::with_seed(draw.seed.into()).u32(..1 << 31);
            input = generator.input(runner, draw)?;
        }
        let blame = |failure: &str| helper_error(failure, draw, &input);
        let validity = problem.validate(runner, &input, Duration::MAX)?;
        is_validated &= !matches!(validity, Validity::NoValidator);
        if let Some(objection) = validity.objection() {
            bail!(blame(&objection));
        }
        let answer =
            problem.answer(runner, &input, Duration::MAX)?.map_err(|failure| blame(&failure))?;
        hashes.insert(hashes.hasher().hash_one(&input));
        inputs.push(input);
        answers.push(answer.text);
    }
    let cases = inputs.iter().zip(&answers).flat_map(|(input, answer)| [input, answer]);
    let texts = cases.chain(&limits).map(Vec::as_slice);
    write_all_new(dir, files().map(|file| dir.join(file)).zip(texts))?;

    let lengths = || inputs.iter().map(|input| input.len() as u64);
    let [least, most] =
        [lengths().min(), lengths().max()].map(|length| show::grouped(length.unwrap_or(0)));
    say!(
        "{}: wrote {count} cases of {least} to {most} bytes, from --seed {seed}",
        show::path(dir)
    )?;
    if !is_validated && puzzle.is_some() {
        say!("The inputs were not checked. {}", problem.how_to_validate())?;
    }
    if hashes.len() < count {
        let repeats = count - hashes.len();
        say!("{repeats} of them repeat an earlier input. Does the generator use its seed?")?;
    }
    if answers.iter().all(|answer| answer.trim_ascii().is_empty()) {
        say!("Every answer is empty. Does the reference write to standard output?")?;
    }
    problem.author().note().iter().try_for_each(|note| say!("{note}"))?;
    Ok(())
}
