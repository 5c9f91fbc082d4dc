//! Running a program that was built with run-time checks, and reading its report.

use crate::run::Limits;
use judging::{Build, Program};
use std::path::Path;
use std::time::Duration;

/// What a program with run-time checks gets in its environment.
///
/// Leaks are not reported. A failed assertion must print a stack trace like any other error,
/// because only the trace has the user's line. The address sanitizer holds back less freed memory
/// than usual, so that it takes less of the memory limit.
const ENVIRONMENT: [(&str, &str); 3] = [
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1:quarantine_size_mb=64"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
    ("RUST_BACKTRACE", "1"),
];

/// The first line of a report contains one of these texts.
const FIRST_LINE_MARKS: [&str; 7] = [
    "ERROR: AddressSanitizer",
    ": runtime error: ",
    ": Assertion ",
    "Error: attempt to ",
    "terminate called ",
    "libc++abi: ",
    " panicked at ",
];

/// A path that contains one of these is in the standard library of C, C++ or Rust. Each
/// distribution installs Rust's library in a different place, so only its inner folders are listed.
const LIBRARY_FOLDERS: [&str; 5] = [
    "/usr/include/",
    "/include/c++/",
    "library/core/src/",
    "library/alloc/src/",
    "library/std/src/",
];

/// `program`, with the variables that it needs if it is sanitized.
pub fn prepared(mut program: Program) -> Program {
    if program.build == Build::Sanitized {
        program.environment.extend(ENVIRONMENT);
    }
    program
}

/// A sanitized program gets limits that allow for the cost of the checks, and of printing a report.
pub fn limits_for(build: Build, limits: Limits) -> Limits {
    if build == Build::Plain {
        return limits;
    }
    Limits {
        time: limits.time * 5 + Duration::from_secs(1),
        memory_kb: limits.memory_kb.saturating_mul(4).saturating_add(256 << 10),
        ..limits
    }
}

/// The useful part of a sanitizer's report or of a Rust panic. It is not escaped.
pub struct Report<'a> {
    /// The first lines, which say what went wrong.
    message: Vec<&'a str>,
    /// The places on the stack that are in the user's own files, innermost first.
    places: Vec<&'a str>,
    /// The line that says which array or heap block the bad address is next to.
    neighbour: Option<&'a str>,
}

impl<'a> Report<'a> {
    /// The report in a program's standard error, after whatever the program itself wrote there.
    pub fn find(stderr: &'a str) -> Option<Self> {
        let is_first = |line: &&str| FIRST_LINE_MARKS.iter().any(|mark| line.contains(mark));
        let lines = || stderr.lines().skip_while(move |line| !is_first(line));
        let is_message = |line: &&str| {
            !line.is_empty()
                && !is_frame(line)
                && !line.ends_with(":DEADLYSIGNAL")
                && !line.starts_with("stack backtrace")
        };
        let message: Vec<&str> = lines().take_while(is_message).take(5).collect();
        // Later stacks, after an empty line, tell where memory was allocated or freed.
        let stack = lines().skip_while(|line| !is_frame(line)).take_while(|line| !line.is_empty());
        let places = stack.filter(|line| is_frame(line)).filter_map(own_place).take(4).collect();
        let neighbour = lines().find(|line| line.contains(" is located "));
        (!message.is_empty()).then_some(Self { message, places, neighbour })
    }

    pub fn text(&self) -> String {
        let mut lines: Vec<String> = self.message.iter().map(|line| shortened(line)).collect();
        lines.extend(self.places.iter().map(|place| format!("  at {place}")));
        lines.extend(self.neighbour.map(shortened));
        lines.join("\n")
    }

    /// If this is Rust's panic at an overflow, its message and the user's line.
    pub fn overflow(&self) -> Option<String> {
        let [heading, cause, ..] = self.message[..] else { return None };
        let panic_place = heading.split_once(" panicked at ")?.1.trim_end_matches(':');
        // An overflow inside `sum` or `pow` panics in the standard library, so we name the caller.
        let caller = self.places.first().filter(|_| is_in_library(panic_place));
        let place = caller.unwrap_or(&panic_place);
        cause.ends_with(" with overflow").then(|| format!("{place}: {cause}"))
    }
}

/// Whether a line gives a place on the stack, as `#3 0x4018ec in main a.cpp:7` and `at a.rs:7:5` do.
fn is_frame(line: &str) -> bool {
    line.starts_with("    #") || line.trim_start().starts_with("at ")
}

/// The `FILE:LINE` at the end of a frame, if that is a file of the user's.
fn own_place(frame: &str) -> Option<&str> {
    // Both a function's name and a path may have spaces, so we try each place to split them.
    let mut endings = frame.match_indices(' ').map(|(at, _)| &frame[at + 1..]);
    let exists = |place: &&str| {
        let file = place.trim_end_matches(|last: char| last.is_ascii_digit() || last == ':');
        Path::new(file).is_file()
    };
    endings.find(exists).filter(|place| !is_in_library(place))
}

pub fn is_in_library(place: &str) -> bool {
    LIBRARY_FOLDERS.iter().any(|folder| place.contains(folder))
}

/// Leaves out the middle of a long line, which in C++ is a list of template arguments.
fn shortened(line: &str) -> String {
    const KEPT_AT_EACH_END: usize = 110;
    let mut symbols: Vec<char> = line.chars().collect();
    if symbols.len() > 2 * KEPT_AT_EACH_END {
        symbols.splice(KEPT_AT_EACH_END..symbols.len() - KEPT_AT_EACH_END, "[…]".chars());
    }
    symbols.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn an_overflow_in_rusts_library_is_placed_at_its_caller_wherever_the_library_is() {
        // The caller's file must exist, and tests run in the crate's folder.
        let caller = "./src/main.rs:7:5";
        for root in ["/rustc/59807616e", "/usr/src/rustc-1.95.0", "/builddir/rustc-1.95.0-src"] {
            let place = format!("{root}/library/core/src/iter/traits/accum.rs:204:1");
            let stderr = format!(
                "thread 'main' panicked at {place}:\nattempt to add with overflow\nstack backtrace:\n   \
                 0: sum\n      at {place}\n   1: main\n      at {caller}\n"
            );
            let overflow = Report::find(&stderr).unwrap().overflow();
            assert_eq!(overflow, Some(format!("{caller}: attempt to add with overflow")));
        }
    }
}
