//! `judge new`.

use crate::harness::puzzle::Puzzle;
use crate::harness::{Folder, assert_holds};
use pretty_assertions::assert_eq;
use std::fs;
use walkdir::WalkDir;

#[test]
fn a_bad_or_taken_name_changes_nothing() {
    let puzzle = Puzzle::new("my-maze", &[]);
    fs::create_dir(puzzle.path("fixtures/half")).unwrap();
    let files = || WalkDir::new(puzzle.path("")).into_iter().count();
    let before = files();
    let refusals: [(&[&str], &str); 5] = [
        (&["", "1193.", "../out", "a b", "a-", "a\"b"], "cannot name a puzzle"),
        (&["fn", "Fn", "gen", "std", "CON", "com1"], "is a reserved name"),
        (&["my-maze", "My-Maze", "my_maze"], "is taken: crates/my-maze exists"),
        (&["half"], "is taken: fixtures/half exists"),
        (&["proptest"], "is taken by a crate"),
    ];
    for (names, cause) in refusals {
        for name in names {
            assert_holds(&puzzle.judge(&["new", name]).unwrap_err(), cause);
        }
    }
    assert_eq!(files(), before);
}

#[test]
fn outside_a_workspace_the_error_says_what_is_needed() {
    let other_project = Folder::of(&[("Cargo.toml", "[workspace]")]);
    for line in ["new maze", "bundle maze"] {
        assert_holds(&other_project.says(line, 1), "Run it in a clone of the repository");
    }
}

#[test]
fn a_puzzle_that_does_not_compile_hides_no_other() {
    let puzzle = Puzzle::plain("broken", "fn");
    puzzle.judge(&["new", "whole", "--plain"]).unwrap();
    let said = puzzle.judge(&["fixtures", "--time-limit", "60"]).unwrap_err();
    assert_holds(&said, "fixtures/broken is not judged");
    assert_holds(&said, "fixtures/whole: 1 of 1 accepted");
}

#[test]
fn names_as_judges_give_them_make_puzzles_that_build_without_a_warning() {
    let puzzle = Puzzle::new("1063B", &["--plain"]);
    puzzle.judge(&["new", "D", "--plain"]).unwrap();
    assert_holds(&puzzle.judge(&["new", "d"]).unwrap_err(), "crates/D exists");
    assert_holds(&puzzle.judge(&["new", "1063b"]).unwrap_err(), "crates/1063B exists");
    let unchecked = "pub fn first(N: &[u8]) -> u8 { unsafe { *N.get_unchecked(0) } }";
    puzzle.write("crates/D/src/lib.rs", &(puzzle.folder.read("crates/D/src/lib.rs") + unchecked));
    for name in ["1063B", "D"] {
        let said = puzzle.judge(&["fixtures", name, "--time-limit", "60"]).unwrap();
        assert_holds(&said, &format!("fixtures/{name}: 1 of 1 accepted"));
        assert!(!said.contains("warning"), "{said}");
    }
}

#[test]
fn a_puzzle_with_tests_may_lose_its_library() {
    let puzzle = Puzzle::new("7A", &[]);
    fs::remove_file(puzzle.path("crates/NAME/src/lib.rs")).unwrap();
    puzzle.write("crates/NAME/src/main.rs", "fn main() { println!(\"7\") }");
    puzzle.judge(&["fixtures", "7A", "--time-limit", "60"]).unwrap();
    // This `main` ignores `--strict`, which must not make every edit seem valid.
    let said = puzzle.judge(&["stress", "--puzzle=7A", "--time-limit=60"]).unwrap_err();
    assert_holds(&said, "No validator can tell");
}

#[test]
fn the_name_of_a_deleted_puzzle_is_free_again() {
    let puzzle = Puzzle::new("again", &["--plain"]);
    puzzle.judge(&["fixtures", "again", "--time-limit", "60"]).unwrap();
    assert_holds(&puzzle.folder.read("Cargo.lock"), "name = \"again\"");
    fs::remove_dir_all(puzzle.path("crates/NAME")).unwrap();
    fs::remove_dir_all(puzzle.path("fixtures/NAME")).unwrap();
    assert_holds(&puzzle.judge(&["new", "again"]).unwrap(), "Made crates/again");
}

#[test]
fn the_name_of_a_library_outside_the_workspace_is_taken() {
    let library = Folder::of(&[
        ("Cargo.toml", "[package]\nname = \"mine\"\nversion = \"0.1.0\"\nedition = \"2021\"\n"),
        ("src/lib.rs", ""),
    ]);
    let puzzle = Puzzle::new("user", &["--plain"]);
    let dependency = format!("\n[dependencies.mine]\npath = '{}'\n", library.path(""));
    let manifest = puzzle.folder.read("crates/user/Cargo.toml");
    puzzle.write("crates/user/Cargo.toml", &(manifest + &dependency));
    puzzle.judge(&["fixtures", "user", "--time-limit", "60"]).unwrap();
    assert_holds(&puzzle.judge(&["new", "mine"]).unwrap_err(), "`mine` is taken by a crate");
}
