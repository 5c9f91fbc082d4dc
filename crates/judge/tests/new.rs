//! `judge new`.

mod harness;

use harness::puzzle::Puzzle;
use pretty_assertions::assert_eq;
use std::fs;
use walkdir::WalkDir;

#[test]
fn a_bad_or_taken_name_changes_nothing() {
    let puzzle = Puzzle::new("my-maze", &[]);
    fs::create_dir(puzzle.path("fixtures/half")).unwrap();
    let files = || WalkDir::new(puzzle.path("")).into_iter().count();
    let before = files();
    let bad = ["", "Maze", "../out", "a b", "9lives", "a-", "a\"b", "fn", "gen", "std", "com1"];
    for name in bad.into_iter().chain(["my-maze", "my_maze", "half", "grid_core", "proptest"]) {
        assert!(puzzle.judge(&["new", name]).is_err(), "{name}");
    }
    assert_eq!(files(), before);
}
