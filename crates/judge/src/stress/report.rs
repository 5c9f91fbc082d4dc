//! Showing a failure, and keeping it.

use super::generate::write_new;
use super::generator::Draw;
use super::options::Subject;
use super::problem::{Author, Problem};
use super::shrinking::Shrunk;
use super::trial::Trial;
use crate::run::Runner;
use crate::show;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

const MOST_LINES: usize = 60;
const MOST_COLUMNS: usize = 200;

/// Prints the failure, and saves it under the name `stem` where the subject has a folder for that.
pub fn failure(
    runner: &mut Runner,
    subject: &Subject,
    title: &str,
    shrunk: &Shrunk,
    stem: &str,
) -> Result<()> {
    let Trial { input, answer, grade, output } = &shrunk.trial;
    let [before, after] =
        [shrunk.first_length, input.len()].map(|length| show::grouped(length as u64));
    let change = if before == after {
        "gets no shorter".into()
    } else {
        format!("shrinks from {before} to {after} bytes")
    };
    let mut sections =
        section("input", input) + &section("expected", &answer.text) + &section("got", output);
    sections
        .extend(subject.problem.picture(runner, input).map(|picture| section("picture", &picture)));
    let verdict = show::verdict(grade.verdict, false);
    say!("{title} failed, and {change}.\n\n{verdict}: {}{sections}\n", grade.reason)?;

    if shrunk.ran_out_of_time {
        say!("Shrinking ran out of its 30 s. To go on, shrink this input again.")?;
    }
    if answer.author == Author::Solver {
        say!("The expected output is our solver's, since no reference could give it.")?;
    }
    if !shrunk.is_vouched_for {
        let cause = match subject.problem {
            Problem::Own { .. } => "check it against the statement, or give a --validator",
            Problem::Puzzle { .. } => "our solver does not pass it with --strict",
        };
        say!("No validator vouched for this input: {cause}.")?;
    }
    let Some(dir) = &subject.save_dir else {
        return Ok(say!("To keep it, add --save DIR.")?);
    };
    let [input, answer] = save(&shrunk.trial, dir, stem)?;
    if let Some(fixtures) = &subject.fixtures {
        let paths = [&input, &answer, fixtures].map(|path| show::relative(path).to_string_lossy());
        let copy = shlex::try_join(paths.iter().map(|path| &**path))?;
        say!("To keep it as a fixture:\n  cp {}", show::lines(&copy))?;
    } else {
        say!("Saved as {} and {}.", show::path(&input), show::path(&answer))?;
    }
    Ok(())
}

/// Which generated input a helper failed on.
pub fn generated(draw: Draw, input: &[u8]) -> String {
    section(&format!("the generator's input for {draw}"), input)
}

/// Under the first of `stem`, `stem-2` and so on that holds no other case.
fn save(trial: &Trial, dir: &Path, stem: &str) -> Result<[PathBuf; 2]> {
    let texts = [&trial.input, &trial.answer.text];
    let mut name = stem.to_owned();
    for number in 2.. {
        let paths = ["in", "ans"].map(|ending| dir.join(format!("{name}.{ending}")));
        if paths.iter().zip(texts).all(|(path, text)| fs::read(path).is_ok_and(|old| old == *text))
        {
            return Ok(paths);
        }
        if paths.iter().all(|path| path.symlink_metadata().is_err()) {
            paths.iter().zip(texts).try_for_each(|(path, text)| write_new(path, text))?;
            return Ok(paths);
        }
        name = format!("{stem}-{number}");
    }
    unreachable!("a folder has fewer files than there are numbers")
}

/// As much of `text` as a screen holds.
fn section(heading: &str, text: &[u8]) -> String {
    let text = String::from_utf8_lossy(if text.is_empty() { b"(nothing)" } else { text });
    let cut = |line: &str| match line.char_indices().nth(MOST_COLUMNS) {
        Some((end, _)) => format!("{}[…]", &line[..end]),
        None => line.to_owned(),
    };
    let mut lines: Vec<String> = text.lines().take(MOST_LINES).map(cut).collect();
    let hidden = text.lines().count() - lines.len();
    lines.extend(
        (hidden > 0).then(|| format!("[… and {} more lines]", show::grouped(hidden as u64))),
    );
    show::section(heading, &lines.join("\n"))
}
