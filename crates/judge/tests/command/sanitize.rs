//! `--sanitize`, and the search for an overflow when a puzzle's own solver fails.
#![cfg(any(target_os = "linux", target_os = "macos"))]

use crate::harness::puzzle::Puzzle;
use crate::harness::{Folder, assert_holds, assert_says};
use judge_io::testing::has_tools;
use pretty_assertions::assert_eq;

/// The input is the number of the line that is to run. All but line 9 are faults.
const FAULTS: &str = r#"#include <cstdio>
#include <vector>
int main() {
    int line; scanf("%d", &line); fputs("a debug print\n", stderr);
    if (line == 5) { std::vector<int> items(line); items.reserve(9); printf("%d", items[line]); }
    if (line == 6) { volatile int *gone = new int[line](); delete[] gone; printf("%d", *gone); }
    if (line == 7) printf("%d", line * 1000000000);
    if (line == 8) printf("%d", std::vector<int>(line).at(line));
    if (line == 9) { volatile int *leaked = new int[line](); printf("%d", *leaked); }
    if (line == 10) printf("%d", (int)std::vector<bool>(3)[line]);
}"#;

#[test]
fn a_report_starts_with_its_cause_and_has_the_users_line() {
    if !has_tools(&["g++"]) {
        return;
    }
    let folder =
        Folder::of(&[("my work/a.cpp", FAULTS), ("puzzle.toml", "memory_limit_kb = 4096")]);
    for (line, cause) in [
        (5, "__n < this->size()"),
        (6, "heap-use-after-free"),
        (7, "signed integer overflow: 7 * 1000000000"),
        (8, "std::out_of_range"),
    ] {
        folder.write("1.in", &line.to_string());
        folder.write("1.ans", "0");
        let said = folder.says("test . --sanitize 'my work/a.cpp'", 1);
        assert!(said.starts_with("RE 1: "), "{said}");
        assert_holds(&said, &format!("my work/a.cpp:{line}\n"));
        // Clang's library words its assertions differently.
        if cfg!(target_os = "linux") {
            assert_holds(&said, cause);
        }
        assert!(!said.contains("debug print") && !said.contains("legend"), "{said}");
    }
    folder.write("1.in", "9");
    assert_holds(&folder.says("test . --sanitize 'my work/a.cpp'", 0), "limits are raised");

    // Only the debug mode of GCC's library, which the manual shows, finds this one.
    folder.write("1.in", "10");
    let arguments = ["test", ".", "--sanitize", "my work/a.cpp"];
    if cfg!(target_os = "linux") {
        let said = folder.run(&["CXX=g++ -D_GLIBCXX_DEBUG"], &arguments).stdout;
        assert_says(&said, &["out-of-bounds index 10", "a.cpp:10\n"]);
    }
}

#[test]
fn after_a_failure_the_last_line_names_the_flag_where_it_would_help() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let folder = Folder::answering("");
    folder.write("a.c", "#include <stdlib.h>\nint main() { abort(); }");
    folder.write("wrong.c", "#include <stdio.h>\nint main() { puts(\"1\"); }");
    folder.write("wrong.rs", "fn main() { print!(\"1\") }");
    folder.write("panic.rs", "fn main() { panic!() }");
    // This panic has its place in the standard library.
    folder.write(
        "sum.rs",
        "fn main() { [std::time::Duration::MAX; 2].iter().sum::<std::time::Duration>(); }",
    );
    for (line, is_named) in [
        ("test . a.c", true),
        ("stress --generator echo a.c", true),
        ("test . --sanitize a.c", false),
        ("test . false", false),
        ("test . wrong.c", true),
        ("test . wrong.rs", false),
        ("test . panic.rs", false),
        ("test . sum.rs", true),
    ] {
        let stdout = folder.run(&[], &Vec::from_iter(line.split(' '))).stdout;
        assert_eq!(stdout.ends_with("add --sanitize, before any COMMAND.\n"), is_named, "{stdout}");
    }
}

#[test]
fn rust_gets_overflow_checks_only_when_asked() {
    let source = "fn main() {
        let bytes = [255, std::env::args().count() as u8];
        print!(\"{}\", bytes.iter().sum::<u8>());
    }";
    let folder = Folder::answering("0");
    folder.write("a.rs", source);
    folder.says("test . a.rs", 0);
    let said = folder.says("test . --sanitize a.rs", 1);
    assert_holds(&said, "attempt to add with overflow");
    assert_holds(&said, "a.rs:3:");
}

#[test]
fn only_the_program_under_test_is_sanitized_and_gets_higher_limits() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let overflows =
        "int main(int n, char **words) { volatile int sum = n + 0x7fffffff; return 0; }";
    let folder = Folder::answering("");
    folder.write("a.c", overflows);
    let said = folder.says("test . --sanitize --testlib-checker a.c true", 0);
    assert_holds(&said, "true is not sanitized");
    assert_holds(&said, "of 2,000 ms");
    let table = folder.says("compare . --sanitize --memory-limit 10 a.c true", 1);
    let verdicts = table.lines().find(|row| row.starts_with("verdict")).unwrap();
    assert_eq!(verdicts.split_whitespace().collect::<Vec<_>>(), ["verdict", "RE", "MLE"]);
}

#[test]
fn an_overflow_in_a_puzzles_solver_is_named_and_the_verdict_stays() {
    let library = "use judge_io::{Error, Input, Output};
        /// Squares a byte.
        pub fn answer(input: &mut Input, output: &mut Output) -> Result<(), Error> {
            let n: u8 = input.number(\"n\", 0..=255)?;
            output.line(n * n)
        }";
    let puzzle = Puzzle::plain("squares", library);
    std::fs::remove_dir_all(puzzle.path("fixtures/NAME")).unwrap();
    for (name, input, answer) in [("large", 20, 400), ("wraps", 16, 0), ("wrong", 3, 10)] {
        puzzle.write(&format!("fixtures/NAME/{name}.in"), &input.to_string());
        puzzle.write(&format!("fixtures/NAME/{name}.ans"), &answer.to_string());
    }
    let said = puzzle.judge(&["fixtures", "squares"]).unwrap_err();
    let (wrong, large) = said.split_once("WA large").unwrap();
    assert_holds(large, "expected `400`, got `144`");
    assert_holds(large, "crates/squares/src/lib.rs:5:25: attempt to multiply with overflow");
    assert_holds(large, "1 of 3 accepted");
    assert!(wrong.contains("WA wrong") && !wrong.contains("overflow"), "{said}");

    let said = puzzle.judge(&["fixtures", "squares", "--sanitize"]).unwrap_err();
    assert_holds(&said, "RE: large, wraps");
}
