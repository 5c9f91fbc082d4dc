//! Other programs' text and our own figures, made fit for a terminal.

use anstyle::AnsiColor;
use judge_io::printable;
use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// `text` with its line breaks kept and other control characters escaped.
pub fn lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// Prints an error with its causes.
pub fn error(error: &anyhow::Error) {
    let _ = writeln!(std::io::stderr(), "error: {}", lines(&format!("{error:#}")));
}

/// The last few lines of `text`. They are not escaped, so pass them to [`section`].
pub fn tail(text: &[u8]) -> String {
    let end = String::from_utf8_lossy(&text[text.len().saturating_sub(2000)..]);
    let lines: Vec<&str> = end.trim().lines().collect();
    lines[lines.len().saturating_sub(12)..].join("\n")
}

/// A part to append to a report: a line break, then `heading`, then `text` indented and escaped.
/// It is empty if `text` is.
pub fn section(heading: &str, text: &str) -> String {
    let body: String = text.lines().map(|line| format!("\n    {}", printable(line))).collect();
    if body.is_empty() { body } else { format!("\n  {heading}:{body}") }
}

/// `path` relative to the current folder if it lies below that, and otherwise unchanged.
pub fn relative(path: &Path) -> &Path {
    let below = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    below.filter(|below| !below.as_os_str().is_empty()).unwrap_or(path)
}

/// The [`relative`] path, escaped.
pub fn path(path: &Path) -> String {
    printable(&relative(path).to_string_lossy())
}

pub fn millis(time: Duration) -> String {
    format!("{} ms", grouped((time.as_secs_f64() * 1000.0).round() as u64))
}

pub fn kilobytes(amount: u64) -> String {
    format!("{} KB", grouped(amount))
}

/// The number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `text` in bold green or red, if standard output can show colours.
pub fn verdict(text: impl std::fmt::Display, is_good: bool) -> String {
    if !judge_io::cli::wants_colour(&std::io::stdout()) {
        return text.to_string();
    }
    let style = if is_good { AnsiColor::Green } else { AnsiColor::Red }.on_default().bold();
    format!("{style}{text}{style:#}")
}

/// A command line that can be pasted into a shell.
pub fn command<'a>(words: impl IntoIterator<Item = &'a OsStr>) -> anyhow::Result<String> {
    let words = Vec::from_iter(words.into_iter().map(OsStr::to_string_lossy));
    Ok(lines(&shlex::try_join(words.iter().map(|word| &**word))?))
}

/// Calls `build`, and prints "Building `what` ..." on standard error if that takes over 3 s.
pub fn while_building<T>(what: &str, build: impl FnOnce() -> T) -> T {
    if_slow(Duration::from_secs(3), &format!("Building {what} ..."), build)
}

/// Does the `work`, and prints `notice` on standard error if that is still going on after `delay`.
pub fn if_slow<T>(delay: Duration, notice: &str, work: impl FnOnce() -> T) -> T {
    let notice = printable(notice);
    // The thread wakes up early when `_working` is dropped, at the end of this function.
    let (_working, ended) = mpsc::channel::<()>();
    std::thread::spawn(move || {
        if ended.recv_timeout(delay) == Err(RecvTimeoutError::Timeout) {
            let _ = writeln!(std::io::stderr(), "{notice}");
        }
    });
    work()
}
