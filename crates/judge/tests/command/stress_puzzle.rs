//! The tasks that take their helpers from a puzzle.
#![cfg(any(target_os = "linux", target_os = "macos"))]

use crate::harness::puzzle::{Puzzle, target};
use crate::harness::{assert_holds, assert_says};
use judge_io::testing::{Ran, run_program};
use pretty_assertions::assert_eq;

/// A maze whose way is blocked, and a program that never finds that out.
const BLOCKED: &str = "2 5\nS.#.T\n..#..\n";
const SPACED: &str = "2 3\nS . .\n. . T\n";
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

/// Runs `judge` with a command line, and returns all that it printed, as `Err` if it failed.
fn judge(puzzle: &Puzzle, line: &str) -> Result<String, String> {
    let words = shlex::split(&line.replace("NAME", puzzle.name)).unwrap();
    puzzle.judge(&words.iter().map(String::as_str).collect::<Vec<_>>())
}

/// A new puzzle, and the command of a program that is wrong on the maze in its `blocked.in`.
fn puzzle_with_a_wrong_program(name: &'static str) -> (Puzzle, String) {
    let puzzle = Puzzle::new(name, &[]);
    puzzle.write("blocked.in", BLOCKED);
    puzzle.write("wrong.sh", UNBLOCKING);
    let wrong = format!("./wrong.sh {}", shlex::try_quote(&solver(&puzzle)).unwrap());
    (puzzle, wrong)
}

/// Builds the puzzle's solver, and gives its path.
fn solver(puzzle: &Puzzle) -> String {
    let _ = judge(puzzle, "fixtures NAME");
    target().join("round").join(puzzle.name).to_str().unwrap().into()
}

#[test]
fn stress_and_shrink_use_the_puzzles_helpers() {
    let (puzzle, wrong) = &puzzle_with_a_wrong_program("stressed");
    let said = judge(puzzle, "stress --puzzle NAME --count 1 --time-limit 20");
    assert_holds(&said.unwrap(), "all 1 accepted");
    let ran =
        puzzle.run(&["RUSTC=rustc --edition=2018"], &["stress", "--puzzle=stressed", "--count=1"]);
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    let said =
        judge(puzzle, &format!("stress --puzzle NAME --seed 1 --save found {wrong}")).unwrap_err();
    assert_holds(&said, "The generator's shortest failing input");
    assert_eq!(puzzle.folder.read("found/seed-1.in"), "1 3\nS#T\n");

    assert_holds(&judge(puzzle, "shrink --puzzle=NAME blocked.in").unwrap(), "nothing to shrink");
    let said = judge(puzzle, &format!("shrink --puzzle=NAME blocked.in {wrong}")).unwrap_err();
    assert_holds(&said, "input:\n    1 3\n    S#T\n");
    assert_holds(&said, "To keep it as a fixture:\n  cp ");

    // Only the puzzle's solver can read this layout. So it supplies the expected answer when
    // another program is tested, but it cannot when it is tested itself.
    puzzle.write("spaced.in", SPACED);
    let said = judge(puzzle, "shrink --puzzle NAME spaced.in echo 3").unwrap();
    assert_holds(&said, "Our solver gave the expected output");
    let said = judge(puzzle, "shrink --puzzle NAME spaced.in").unwrap_err();
    assert_holds(&said, "--strict refuses the input");
    let said = judge(puzzle, "stress --puzzle NAME --generator \"sh -c 'cat spaced.in'\"");
    assert_holds(&said.unwrap_err(), "--strict refuses the input");

    // The puzzle's limits hold for its own solver alone.
    puzzle.write("fixtures/NAME/puzzle.toml", "memory_limit_kb = 10");
    assert_holds(&judge(puzzle, "stress --puzzle NAME --count 1").unwrap_err(), "MLE");
    judge(puzzle, "shrink --puzzle NAME blocked.in echo -1").unwrap();
}

#[test]
fn generate_and_compare_use_the_puzzles_helpers_and_limits() {
    let (puzzle, wrong) = &puzzle_with_a_wrong_program("coached");
    assert_holds(
        &judge(puzzle, "generate --puzzle NAME set --count 1 --seed 1").unwrap(),
        "wrote 1 cases",
    );
    assert_eq!(
        puzzle.folder.read("set/puzzle.toml"),
        puzzle.folder.read("fixtures/coached/puzzle.toml")
    );
    let solver = wrong.strip_prefix("./wrong.sh ").unwrap();
    assert_holds(&judge(puzzle, &format!("test set {solver}")).unwrap(), "1 of 1");

    puzzle.write("fixtures/NAME/blocked.in", BLOCKED);
    puzzle.write("fixtures/NAME/blocked.ans", "-1\n");
    let said = judge(puzzle, &format!("compare --puzzle NAME {solver} \"{wrong}\"")).unwrap_err();
    assert_holds(&said, "2 of 2");
    assert_holds(&said, "1 of 2");

    for task in ["fixtures NAME", "test fixtures/NAME"] {
        let said = judge(puzzle, &format!("{task} echo 7")).unwrap_err();
        assert_holds(&said, "\n  just shrink coached fixtures/coached/blocked.in echo 7\n");
    }
}

fn reference(puzzle: &Puzzle, input: &str) -> Ran {
    puzzle.write("asked.in", input);
    // The shell gives `judge` its standard input, and then becomes `judge`.
    puzzle.run(&["sh", "-c", r#"exec "$@" < asked.in"#, "sh"], &["reference", puzzle.name])
}

#[test]
fn the_reference_answers_only_valid_inputs() {
    let puzzle = &Puzzle::new("asked", &[]);
    for (input, code, answer) in
        [(BLOCKED, 0, "-1\n"), ("\u{feff}1 3 \r\nS.T", 0, "2\n"), (SPACED, 1, "")]
    {
        let ran = reference(puzzle, input);
        assert_eq!((ran.code, &*ran.stdout), (Some(code), answer));
    }
}

#[test]
fn a_solver_that_cannot_validate_vouches_for_nothing() {
    let puzzle = &Puzzle::new("hasty", &[]);
    puzzle.write("blocked.in", BLOCKED);
    // This solver reads without checks, leaves most of the input unread, and crashes on a maze of
    // two rows.
    let hasty = "use judge_io::*;
        pub fn answer(input: &mut Input, output: &mut Output) -> Result<(), Error> {
            assert_ne!(input.read::<u32>()?, 2);
            output.line(0)
        }";
    puzzle.write("crates/NAME/src/lib.rs", hasty);
    for (input, answer) in [(BLOCKED, "-1\n"), ("1 2\nST\n", "1\n")] {
        let ran = reference(puzzle, input);
        assert_eq!((ran.code, &*ran.stdout), (Some(0), answer));
        assert_holds(&ran.stderr, "the input was not checked");
    }
    let solver = solver(puzzle);
    let codes = ["1 2", "x"].map(|input| run_program(&solver, &["--strict"], input).code);
    assert_eq!(codes, [Some(3), Some(1)]);
    for task in ["stress --puzzle NAME --seed 1", "shrink --puzzle NAME blocked.in"] {
        let said = judge(puzzle, task).unwrap_err();
        assert_says(&said, &["so none was made", "the checked way"]);
    }
    assert_holds(
        &judge(puzzle, "generate --puzzle NAME --count 1 --seed 1 unchecked").unwrap(),
        "not checked",
    );
}

#[test]
fn a_slow_reference_fails_the_run() {
    let puzzle = &Puzzle::new("looping", &[]);
    let model = puzzle.folder.read("crates/looping/tests/model/mod.rs");
    let endless = model.replace("steps += 1;", "steps += 1; loop { std::hint::spin_loop() }");
    puzzle.write("crates/NAME/tests/model/mod.rs", &endless);
    for task in ["stress", "generate slow"] {
        let said =
            judge(puzzle, &format!("{task} --puzzle NAME --count 1 --helper-time-limit 0.5"));
        assert_holds(&said.unwrap_err(), "the reference failed: over the time limit");
    }
}

#[test]
fn a_plain_puzzle_takes_its_helpers_from_flags() {
    let puzzle = &Puzzle::plain("squaring", SQUARING);
    assert_holds(
        &judge(puzzle, "stress --puzzle NAME").unwrap_err(),
        "has no generator and no reference",
    );

    let generator = "--generator \"sh -c 'echo 70000'\"";
    let reference = "--reference \"sh -c 'read n; echo $((n * n))'\"";
    // Such a puzzle's `--strict` may check next to nothing, so it is no validator.
    for (validator, input) in [("", "70000"), ("--validator true", "65536")] {
        let line = format!("stress --puzzle NAME {generator} {reference} {validator}");
        let said = judge(puzzle, &line).unwrap_err();
        assert_holds(&said, &format!("input:\n    {input}\n  expected"));
        assert_holds(&said, "src/lib.rs:7");
    }

    let said = judge(puzzle, &format!("stress --puzzle NAME {generator} --count 2")).unwrap();
    assert_holds(&said, "no output was compared");
}
