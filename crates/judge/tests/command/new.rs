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
    let bad = [
        "", "My-Maze", "Fn", "CON", "1193.", "../out", "a b", "a-", "a\"b", "fn", "gen", "std",
        "com1",
    ];
    for name in bad.into_iter().chain(["my-maze", "my_maze", "half", "grid_core", "proptest"]) {
        assert!(puzzle.judge(&["new", name]).is_err(), "{name}");
    }
    assert_eq!(files(), before);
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
