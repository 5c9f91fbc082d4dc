//! The tasks that take their helpers from a puzzle. Builds are slow, so one puzzle serves them all.
#![cfg(any(target_os = "linux", target_os = "macos"))]

use crate::harness::assert_holds;
use crate::harness::puzzle::{Puzzle, target};
use pretty_assertions::assert_eq;
use std::fs;

/// A maze whose way is blocked, and a program that never finds that out.
const BLOCKED: &str = "2 5\nS.#.T\n..#..\n";
const UNBLOCKING: &str = "#!/bin/sh\n\"$1\" | tr -d -\n";

/// It should print the square of its number, which needs more than 32 bits from 65,536 on.
const SQUARING: &str = "//! Squares.
use judge_io::{Error, Input, Output};

/// Prints the square.
pub fn answer(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    let side: u32 = input.number(\"side\", 1..=1_000_000)?;
    output.line(side * side)
}
";

/// All that `judge` says for a command line, by whether it succeeded.
fn judge(puzzle: &Puzzle, line: &str) -> Result<String, String> {
    let words = shlex::split(&line.replace("NAME", puzzle.name)).unwrap();
    puzzle.judge(&words.iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn a_puzzle_lends_its_helpers_to_every_task() {
    let puzzle = &Puzzle::new("stressed", &[]);
    puzzle.write("blocked.in", BLOCKED);
    puzzle.write("wrong.sh", UNBLOCKING);
    let wrong = format!(
        "./wrong.sh {}",
        shlex::try_quote(target().join("round/stressed").to_str().unwrap()).unwrap()
    );

    stress_and_shrink(puzzle, &wrong);
    generate_and_compare(puzzle, &wrong);
    answer_by_reference(puzzle);
    // Without its example the puzzle is like one that was made with `--plain`.
    fs::remove_dir_all(puzzle.path("crates/NAME/examples")).unwrap();
    stress_with_helpers_from_flags(puzzle);
}

fn stress_and_shrink(puzzle: &Puzzle, wrong: &str) {
    for form in ["NAME", "--puzzle NAME", "--puzzle=NAME"] {
        let said = judge(puzzle, &format!("stress {form} --count 1 --time-limit 20"));
        assert_holds(&said.unwrap(), "all 1 accepted");
    }
    let said =
        judge(puzzle, &format!("stress --puzzle NAME --seed 1 --save found {wrong}")).unwrap_err();
    assert_holds(&said, "The generator's shortest failing input");
    assert!(!said.contains("guess"), "{said}");
    assert_eq!(puzzle.folder.read("found/seed-1.in"), "1 3\nS#T\n");

    assert_holds(&judge(puzzle, "shrink --puzzle=NAME blocked.in").unwrap(), "nothing to shrink");
    let said = judge(puzzle, &format!("shrink --puzzle=NAME blocked.in {wrong}")).unwrap_err();
    assert_holds(&said, "input:\n    1 3\n    S#T\n");
    assert_holds(&said, "To keep it as a fixture:\n  cp ");
}

fn generate_and_compare(puzzle: &Puzzle, wrong: &str) {
    assert_holds(&judge(puzzle, "generate NAME set --count 1 --seed 1").unwrap(), "wrote 1 cases");
    assert_eq!(
        puzzle.folder.read("set/puzzle.toml"),
        puzzle.folder.read("fixtures/stressed/puzzle.toml")
    );
    let solver = wrong.strip_prefix("./wrong.sh ").unwrap();
    assert_holds(&judge(puzzle, &format!("test set {solver}")).unwrap(), "1 of 1");

    puzzle.write("fixtures/NAME/blocked.in", BLOCKED);
    puzzle.write("fixtures/NAME/blocked.ans", "-1\n");
    let said = judge(puzzle, &format!("compare --puzzle NAME {solver} \"{wrong}\"")).unwrap_err();
    assert_holds(&said, "2 of 2");
    assert_holds(&said, "1 of 2");
}

fn answer_by_reference(puzzle: &Puzzle) {
    // The shell gives `judge` its standard input, and then becomes `judge`.
    let target = format!("CARGO_TARGET_DIR={}", target().display());
    let settings = [&target, "CARGO_PROFILE_RELEASE_LTO=off", "CARGO_PROFILE_RELEASE_OPT_LEVEL=0"];
    let with_input = ["sh", "-c", r#"exec "$@" < blocked.in"#, "sh"];
    let ran =
        puzzle.folder.run(&[&settings[..], &with_input].concat(), &["reference", puzzle.name]);
    assert_eq!((ran.code, ran.stdout.as_str()), (Some(0), "-1\n"), "{}", ran.stderr);
}

fn stress_with_helpers_from_flags(puzzle: &Puzzle) {
    puzzle.write("crates/NAME/src/lib.rs", SQUARING);
    assert_holds(&judge(puzzle, "stress NAME").unwrap_err(), "has no generator and no reference");

    let generator = "--generator \"sh -c 'echo 70000'\"";
    let reference = "--reference \"sh -c 'read n; echo $((n * n))'\"";
    let said = judge(puzzle, &format!("stress --puzzle NAME {generator} {reference}")).unwrap_err();
    assert_holds(&said, "input:\n    65536\n");
    assert_holds(&said, "src/lib.rs:7");
    // Such a puzzle's `--strict` may check next to nothing, so it vouches for no edit.
    assert_holds(&said, "No validator vouched for this guess");
    assert_holds(said.lines().last().unwrap(), "-original.in");

    let said = judge(puzzle, &format!("stress --puzzle NAME {generator} --count 2")).unwrap();
    assert_holds(&said, "no output was compared");
}
