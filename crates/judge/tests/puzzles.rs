//! `judge new` and `judge bundle`, in a small copy of the workspace. Only `rustc` builds here.

use judge_io::testing::{Ran, run_program};
use pretty_assertions::assert_eq;
use std::fs;
use std::path::Path;
use tempfile::TempDir;
use walkdir::WalkDir;

struct Copy(TempDir);

impl Copy {
    /// The two libraries, and a new puzzle `my-maze`.
    fn new() -> Self {
        let copy = Self(tempfile::tempdir().unwrap());
        let sources = ["Cargo.toml", "Cargo.lock", "crates/grid-core", "crates/judge-io"];
        for entry in sources.iter().flat_map(|source| WalkDir::new(Path::new("../..").join(source)))
        {
            let from = entry.unwrap().into_path();
            let to = copy.0.path().join(from.strip_prefix("../..").unwrap());
            if from.is_dir() { fs::create_dir_all(to) } else { fs::copy(from, to).map(drop) }
                .unwrap();
        }
        fs::create_dir(copy.0.path().join("fixtures")).unwrap();
        assert_eq!(copy.judge(&["new", "my-maze"]).code, Some(0));
        copy
    }

    fn judge(&self, arguments: &[&str]) -> Ran {
        let root = self.0.path().to_str().unwrap();
        run_program(env!("CARGO_BIN_EXE_judge"), &[&["--workspace", root], arguments].concat(), "")
    }

    fn edit(&self, path: &str, change: impl FnOnce(String) -> String) {
        let path = self.0.path().join(path);
        fs::write(&path, change(fs::read_to_string(&path).unwrap())).unwrap();
    }

    fn with_library(source: &str) -> Self {
        let copy = Self::new();
        copy.edit("crates/my-maze/src/lib.rs", |_| source.to_owned());
        copy.edit("crates/my-maze/Cargo.toml", |text| {
            text.replace("[dependencies]", "[dependencies]\nfastrand = '2'")
        });
        copy
    }

    /// The bundle's text, or all that the judge said. It lands in the copy's own `target`.
    fn bundle(&self) -> Result<String, String> {
        let mut judge = std::process::Command::new(env!("CARGO_BIN_EXE_judge"));
        judge
            .args(["bundle", "my-maze", "--time-limit", "60", "--max-bytes", "99000"])
            .env("CARGO_TARGET_DIR", "target");
        let ran = judge.current_dir(self.0.path()).output().unwrap();
        let bundle = fs::read_to_string(self.0.path().join("target/bundle/my-maze.rs"));
        assert_eq!(bundle.is_ok(), ran.status.success());
        bundle.map_err(|_| String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap())
    }
}

#[test]
fn a_bad_or_taken_name_changes_nothing() {
    let copy = Copy::new();
    fs::create_dir(copy.0.path().join("fixtures/half")).unwrap();
    let files = || WalkDir::new(copy.0.path()).into_iter().count();
    let before = files();
    let bad = ["", "Maze", "../out", "a b", "9lives", "a-", "a\"b", "fn", "gen", "std", "com1"];
    for name in bad.into_iter().chain(["my-maze", "my_maze", "half", "grid_core", "proptest"]) {
        assert_eq!(copy.judge(&["new", name]).code, Some(1), "{name}");
    }
    assert_eq!(files(), before);
}

#[test]
fn a_new_puzzle_bundles_with_only_what_it_needs() {
    let bundle = Copy::new().bundle().unwrap();
    assert!(bundle.contains("pub fn steps_to") && bundle.contains("pub fn solve(maze: &Grid<u8>)"));
    for unneeded in ["dijkstra", "bfs", "rotate", "ParseError", "lexopt", "svg", "///", "#[doc"] {
        assert!(!bundle.contains(unneeded), "{unneeded}");
    }
}

#[test]
fn a_demanding_puzzle_bundles_too() {
    let copy = Copy::with_library(include_str!("data/demanding.rs"));
    // Twice 7 steps; 7 steps at 3 each; half of 9 open cells; 5 cells hit; and the constants.
    copy.edit("fixtures/my-maze/sample.ans", |_| "14 21 4 5 7 11 yx".into());
    let bundle = copy.bundle().unwrap();
    assert!(!bundle.contains("never_called"));
}

#[test]
fn what_cannot_be_bundled_is_named() {
    let library = |body: &str| {
        format!(
            "pub fn answer(_: &mut judge_io::Input, out: &mut judge_io::Output) -> Result<(), judge_io::Error> {{ {body} }}"
        )
    };
    for (source, cause) in [
        (library("out.line(fastrand::u8(..))"), "`my_maze` uses the crate `fastrand`"),
        (library("out.line(u8(..))") + "use fastrand::u8;", "uses the crate `fastrand`"),
        (library(&format!("out.line(\"{}\")", "x".repeat(99_000))), "at most 99,000"),
        (library("out.line(0)"), "RE sample"),
        ("pub fn other() {}".into(), "starts at `pub fn answer"),
        ("\nfn 1() {}".into(), "lib.rs:2:4"),
    ] {
        let said = Copy::with_library(&source).bundle().unwrap_err();
        assert!(said.contains(cause), "{said}");
    }
}
