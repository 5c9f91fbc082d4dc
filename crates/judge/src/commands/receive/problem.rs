//! A problem as Competitive Companion describes it, and the fixtures that it gives.

use crate::workspace::template::NewFile;
use anyhow::{Context, Result, ensure};
use judge_io::printable;
use judging::valid;
use serde::Deserialize;
use std::num::NonZero;

/// How many characters of a title or an address are kept.
const MAX_TEXT: usize = 300;

/// The keys of a post that we use. The extension sends others too.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    name: String,
    #[serde(default)]
    url: String,
    /// In milliseconds. Here and for the memory, 0 means that the page gave no limit.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    tests: Vec<Sample>,
    interactive: Option<bool>,
    input: Option<Channel>,
    output: Option<Channel>,
    pub batch: Batch,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

/// Where a solution reads or writes.
#[derive(Deserialize)]
struct Channel {
    #[serde(rename = "type")]
    kind: String,
}

/// The problems that one click sends.
#[derive(Deserialize, PartialEq)]
pub struct Batch {
    id: String,
    pub size: NonZero<usize>,
}

impl Problem {
    /// The title in quotation marks, safe to print.
    pub fn title(&self) -> String {
        format!("\"{}\"", one_line(&self.name))
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        (&self.name, &self.url) == (&other.name, &other.url)
    }

    /// The `b1` of `B1. Title`, `B1 - Title` or `Problem B1: Title`.
    pub fn label(&self) -> Option<String> {
        let title = self.name.trim_start();
        let title = title.strip_prefix("Problem ").unwrap_or(title);
        let (label, rest) = title.split_at(title.find(|c: char| !c.is_ascii_alphanumeric())?);
        let letters = label.bytes().filter(u8::is_ascii_alphabetic).count();
        // AtCoder calls the last problem of some contests Ex.
        let is_label = (1..=6).contains(&label.len()) && (letters <= 1 || label == "Ex");
        let is_set_off = [". ", ": ", ") ", " - ", " – "].iter().any(|mark| rest.starts_with(mark));
        (is_label && is_set_off).then(|| label.to_ascii_lowercase())
    }

    /// The samples and `puzzle.toml`. It is an error if `judge` cannot judge such a problem.
    pub fn fixtures(&self) -> Result<Vec<NewFile>> {
        ensure!(self.interactive != Some(true), "it is interactive");
        for (channel, standard) in [(&self.input, "stdin"), (&self.output, "stdout")] {
            let is_standard = channel.as_ref().is_none_or(|channel| channel.kind == standard);
            ensure!(is_standard, "it uses a named file instead of {standard}");
        }
        let mut rules = format!("# {}\n# {}\n", one_line(&self.name), one_line(&self.url));
        if let Some(millis) = given(self.time_limit) {
            let seconds = valid::seconds(millis / 1000.0).context("its time limit in seconds")?;
            rules += &format!("time_limit_seconds = {seconds}\n");
        }
        if let Some(megabytes) = given(self.memory_limit) {
            // TOML's integers are signed.
            let kilobytes = ((megabytes * 1024.0) as i64).max(0) as u64;
            let kilobytes = valid::kilobytes(kilobytes).context("its memory limit")?;
            rules += &format!("memory_limit_kb = {kilobytes}\n");
        }
        let mut files = vec![NewFile { path: "puzzle.toml".into(), text: rules }];
        for (Sample { input, output }, number) in self.tests.iter().zip(1..) {
            files.push(NewFile { path: format!("sample-{number}.in"), text: input.clone() });
            files.push(NewFile { path: format!("sample-{number}.ans"), text: output.clone() });
        }
        Ok(files)
    }

    /// The samples and the limits in words, such as `2 samples, 1 s, 256 MB`.
    pub fn summary(&self) -> String {
        let samples = match self.tests.len() {
            0 => "no samples and so no fixtures".to_owned(),
            1 => "1 sample".to_owned(),
            count => format!("{count} samples"),
        };
        let time = given(self.time_limit).map(|millis| format!("{} s", millis / 1000.0));
        let memory = given(self.memory_limit).map(|megabytes| format!("{megabytes} MB"));
        let time = time.unwrap_or("the default time limit".into());
        format!("{samples}, {time}, {}", memory.unwrap_or("the default memory limit".into()))
    }
}

fn given(limit: Option<f64>) -> Option<f64> {
    limit.filter(|&limit| limit != 0.0)
}

/// The start of `text` with its control characters escaped, so that it stays within a comment.
fn one_line(text: &str) -> String {
    printable(&text.chars().take(MAX_TEXT).collect::<String>())
}
