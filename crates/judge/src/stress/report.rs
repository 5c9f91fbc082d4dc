//! The report of a failure.

use super::generator::Draw;
use super::problem::Author;
use super::save::save_trials;
use super::setup::StressTest;
use super::trial::Trial;
use super::try_edits::{Ending, Shrunk};
use crate::run::Runner;
use crate::show;
use crate::workspace::Puzzle;
use anyhow::{Error, Result, anyhow};
use std::path::PathBuf;

/// How much of a text the report shows.
const MAX_LINES: usize = 60;
const MAX_COLUMNS: usize = 200;

/// Where a failure came from.
pub struct Source {
    /// What the report calls the input that failed first.
    pub title: String,
    /// The length of that input.
    pub length: usize,
    /// The generator's arguments for the unedited input, or `None` if that came from a user's file.
    pub draw: Option<Draw>,
    /// The name to save the result under, without an ending.
    pub stem: String,
}

/// Prints a failure, and saves it if there is a folder for that.
pub fn failure(
    runner: &mut Runner,
    test: &StressTest,
    source: &Source,
    shrunk: &Shrunk,
) -> Result<()> {
    let result = shrunk.result();
    let [before, after] =
        [source.length, result.input.len()].map(|length| show::grouped(length as u64));
    if before == after {
        say!("{} failed.\n", source.title)?;
    } else {
        say!("{} failed, and shrinks from {before} to {after} bytes.\n", source.title)?;
    }
    if let Some(draw) = source.draw {
        say!("The generator's shortest failing input, from {draw}:")?;
        if shrunk.edited.is_some() {
            show_briefly(&shrunk.original)?;
            let by = if test.problem.has_named_validator() { "" } else { " by --strict" };
            say!("Edited, and still valid{by}:")?;
        }
    }
    show_in_full(runner, test, result)?;

    let ending = match &shrunk.ending {
        Ending::Smallest => None,
        Ending::Unfinished(why) | Ending::NotEdited(why) => Some(why.as_str()),
    };
    for note in ending.into_iter().chain(result.answer.author.note()) {
        say!("{note}")?;
    }
    let saved = save(test, source, shrunk)?;
    if let (Ending::Unfinished(_), Some(puzzle), Some(file)) = (&shrunk.ending, &test.puzzle, saved)
    {
        say!("To go on shrinking:\n  {}", puzzle.shrink_command(&file, &test.command)?)?;
    }
    Ok(test.submission.advice(&result.grade).iter().try_for_each(|advice| say!("{advice}"))?)
}

/// The error for a helper's `failure` on a generated input.
pub fn helper_error(failure: &str, draw: Draw, input: &[u8]) -> Error {
    anyhow!("{failure}{}", section(&format!("the generator's input for {draw}"), input))
}

/// Prints the verdict in one line, and the input unless that is long.
fn show_briefly(Trial { input, grade, .. }: &Trial) -> Result<()> {
    let reason = grade.reason.lines().next().unwrap_or_default();
    let input = if is_long(input) {
        format!("\n  input: {} bytes, in the file named below", show::grouped(input.len() as u64))
    } else {
        section("input", input)
    };
    Ok(say!("{}: {reason}{input}\n", show::verdict(grade.verdict, false))?)
}

fn show_in_full(runner: &mut Runner, test: &StressTest, trial: &Trial) -> Result<()> {
    let Trial { input, answer, grade, output } = trial;
    let mut sections = trial.overflow(runner, test)? + &section("input", input);
    sections.extend((answer.author != Author::Nobody).then(|| section("expected", &answer.text)));
    sections += &section("got", output);
    sections
        .extend(test.problem.picture(runner, input).map(|picture| section("picture", &picture)));
    Ok(say!("{}: {}{sections}\n", show::verdict(grade.verdict, false), grade.reason)?)
}

/// Saves the result and the generator's input, and says where they are. It gives the result's file.
fn save(test: &StressTest, source: &Source, shrunk: &Shrunk) -> Result<Option<PathBuf>> {
    let mut trials = vec![("", shrunk.result())];
    if source.draw.is_some() && shrunk.edited.is_some() {
        trials.push(("-original", &shrunk.original));
    }
    let in_target = |puzzle: &Puzzle| puzzle.workspace.target.join("stress").join(&puzzle.name);
    let dir = match test.save.clone().or(test.puzzle.as_ref().map(in_target)) {
        Some(dir) => dir,
        // What the report has not shown whole must be in some file.
        None if trials.iter().any(|(_, trial)| is_long(&trial.input))
            || is_long(&shrunk.result().answer.text) =>
        {
            tempfile::Builder::new().prefix("judge-stress-").tempdir()?.keep()
        }
        None => return Ok(say!("To keep it, add --save DIR.").map(|()| None)?),
    };
    let saved = save_trials(&dir, &source.stem, &trials)?;
    let listed =
        |files: &[PathBuf]| Vec::from_iter(files.iter().map(|file| show::path(file))).join(" and ");
    say!("Saved as {}.", listed(&saved[0]))?;
    if let Some(original) = saved.get(1) {
        say!("The generator's input is saved as {}.", listed(original))?;
    }
    let has_answer = shrunk.result().answer.author != Author::Nobody;
    if let Some(puzzle) = test.puzzle.as_ref().filter(|_| has_answer && test.save.is_none()) {
        let paths = saved[0].iter().chain([&puzzle.fixtures]);
        let copy = show::command(paths.map(|path| show::relative(path).as_os_str()))?;
        say!("To keep it as a fixture:\n  cp {copy}")?;
    }
    Ok(Some(saved[0][0].clone()))
}

/// Whether [`section`] would cut `text`.
fn is_long(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    text.lines().count() > MAX_LINES || text.lines().any(|line| line.chars().count() > MAX_COLUMNS)
}

/// A heading, and as much of `text` as fits on a screen.
fn section(heading: &str, text: &[u8]) -> String {
    let text = String::from_utf8_lossy(if text.is_empty() { b"(nothing)" } else { text });
    let cut = |line: &str| match line.char_indices().nth(MAX_COLUMNS) {
        Some((end, _)) => format!("{}[…]", &line[..end]),
        None => line.to_owned(),
    };
    let mut lines: Vec<String> = text.lines().take(MAX_LINES).map(cut).collect();
    let hidden = text.lines().count() - lines.len();
    lines.extend(
        (hidden > 0).then(|| format!("[… and {} more lines]", show::grouped(hidden as u64))),
    );
    show::section(heading, &lines.join("\n"))
}
