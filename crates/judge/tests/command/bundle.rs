//! `judge bundle`, each test in a small copy of the workspace.

use crate::harness::assert_holds;
use crate::harness::puzzle::{Puzzle, copy, target};
use judge_io::testing::{Ran, run_program};
use pretty_assertions::assert_eq;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use walkdir::WalkDir;

/// A library whose `answer` has this body, on its second line.
fn library(body: &str) -> String {
    format!(
        "use judge_io::*; pub fn answer(input: &mut Input, output: &mut Output) \
         -> Result<(), Error> {{\n{body}\n}}\n"
    )
}

impl Puzzle {
    fn with_other_crates(self) -> Self {
        let manifest = fs::read_to_string(self.path("crates/NAME/Cargo.toml")).unwrap();
        let added = "[features]\ndefault = ['on']\non = []\noff = []\n[dependencies]\n\
                     fastrand = '2'\nbitvec.workspace = true\nsmallvec.workspace = true";
        let manifest = manifest.replace("[lints]\nworkspace = true", "");
        self.write("crates/NAME/Cargo.toml", &manifest.replace("[dependencies]", added));
        self
    }

    fn bundle(&self, flags: &[&str]) -> Result<String, String> {
        let said = self.judge(&[&["bundle", self.name, "--time-limit", "60"], flags].concat());
        assert_eq!(self.bundle_path().exists(), said.is_ok());
        said
    }

    fn bundle_path(&self) -> PathBuf {
        target().join(format!("bundle/{}.rs", self.name))
    }

    /// Compiles the bundle without optimisation, and runs it on `input`.
    fn run_unoptimised(&self, input: &str) -> Ran {
        let program = self.path("unoptimised");
        let mut rustc = Command::new("rustc");
        rustc.arg("--edition=2021").arg(self.bundle_path()).arg("-o").arg(&program);
        assert!(rustc.status().unwrap().success());
        run_program(program.to_str().unwrap(), &[], input)
    }

    fn bundle_text(&self) -> String {
        self.bundle(&[]).unwrap_or_else(|said| panic!("{said}"));
        fs::read_to_string(self.bundle_path()).unwrap()
    }
}

#[test]
fn a_plain_puzzle_is_a_solver_and_its_fixtures_and_bundles_with_only_what_it_needs() {
    let puzzle = Puzzle::new("bare", &["--plain"]);
    let entries = WalkDir::new(puzzle.path("crates/NAME")).min_depth(1).sort_by_file_name();
    let names: Vec<_> =
        entries.into_iter().map(|entry| entry.unwrap().file_name().to_owned()).collect();
    assert_eq!(names, ["Cargo.toml", "src", "lib.rs", "main.rs"]);

    let bundle = puzzle.bundle_text();
    assert_holds(&bundle, "pub fn answer(input: &mut Input");
    for unneeded in ["dijkstra", "rotate", "ParseError", "BitXor", "lexopt", "svg", "///", "#[doc"]
    {
        assert!(!bundle.contains(unneeded), "{unneeded}");
    }
    assert_holds(&puzzle.bundle(&["--max-bytes", "9000"]).unwrap_err(), "at most 9,000");
    assert_holds(&puzzle.bundle(&["--rustc", "no-such-rustc"]).unwrap_err(), "cannot run `no-such");
}

#[test]
fn a_demanding_puzzle_bundles_too() {
    let puzzle =
        Puzzle::plain("demanding", include_str!("../data/demanding.rs")).with_other_crates();
    // Twice 7 steps; 7 steps at 3 each; half of 9 open cells; 5 cells hit; and the constants.
    puzzle.write("fixtures/NAME/sample.ans", "14 21 4 5 7 11 yx");
    // It is large enough to need the packed layout, too.
    assert!(!puzzle.bundle_text().contains("never_called"));
}

#[test]
fn awkward_code_keeps_its_meaning_and_its_layout() {
    let puzzle = Puzzle::plain("awkward", "").with_other_crates();
    copy(Path::new("tests/data/awkward"), &puzzle.path("crates/NAME/src"));
    let bundle = puzzle.bundle_text();
    assert_holds(&bundle, "survives.\n    let twelve = product![\n        3,\n        4,\n    ];");
    assert_holds(&bundle, "fn only_elsewhere");
    assert_holds(&bundle, "const FAR");
    assert_holds(&bundle, "impl Travel for Guard");

    // A judge may compile without optimisation, and so with debug assertions.
    let ran = puzzle.run_unoptimised("");
    assert_eq!(
        (ran.stdout.as_str(), ran.stderr.as_str()),
        ("7\n", "Offset { rows: 1, cols: 0 }\n")
    );
}

#[test]
fn code_that_needs_edition_2024_is_bundled_and_told_so() {
    let body = "if let Some(steps) = Some(7) && steps > 0 { output.line(steps)? } Ok(())";
    let said = Puzzle::plain("modern", &library(body)).bundle(&[]).unwrap();
    assert_holds(&said, "It needs edition 2024");
    assert_holds(&said, "src/lib.rs:2: ");
}

#[test]
fn a_value_that_the_editions_drop_at_different_times_is_pointed_out() {
    let body = "let cell = std::cell::RefCell::new(Some(7)); \
                if let Some(steps) = *cell.borrow() { output.line(steps)? } else { cell.take(); } Ok(())";
    let said = Puzzle::plain("dropper", &library(body)).bundle(&[]).unwrap();
    assert_holds(&said, "src/lib.rs:2: edition 2021 drops");
}

#[test]
fn the_forgiving_reader_comes_only_when_a_fixture_needs_it() {
    // It leaves the rest of the sample unread, too.
    let body = "let rows: u8 = input.number(\"rows\", 1..=9)?; output.line(rows + 4)";
    let puzzle = Puzzle::plain("titled", &library(body));
    assert!(!puzzle.bundle(&[]).unwrap().contains("forgiving"));
    puzzle.write("fixtures/NAME/sample.in", "Sample Input\n3\n");
    assert_holds(&puzzle.bundle(&[]).unwrap(), "forgiving");
}

#[test]
fn a_bundle_that_differs_from_its_crate_on_a_random_input_is_refused() {
    // Only the sample has 3 rows and is sure to be tried, and a bundle has other line numbers.
    let body = "let rows = input.number(\"rows\", 1..=9)?; output.line(if rows == 3 { 7 } else { line!() })";
    let puzzle = Puzzle::new("two-faced", &[]);
    puzzle.write("crates/NAME/src/lib.rs", &library(body));
    assert_holds(&puzzle.bundle(&[]).unwrap_err(), "differs from the crate on random input");
}

#[test]
fn what_cannot_be_bundled_is_named() {
    let puzzle = Puzzle::plain("refused", "").with_other_crates();
    let ones = "output.line(bitvec::vec::BitVec::<u64>::from_vec(vec![127]).count_ones())";
    for (source, cause) in [
        (library("output.line(fastrand::u8(..))"), "lib.rs:2: `refused` uses the crate `fastrand`"),
        (
            library("output.line(u8(..))") + "use fastrand::u8;",
            "lib.rs:4: `refused` uses the crate",
        ),
        (library(ones), "lib.rs:2: no method named `count_ones`"),
        (library(&format!("output.line(\"{}\")", "x".repeat(64_000))), "at most 64,000"),
        (library("output.line(0)"), "WA sample"),
        ("pub fn other() {}".into(), "starts at `pub fn answer"),
        ("\nfn 1() {}".into(), "lib.rs:2:4"),
    ] {
        puzzle.write("crates/NAME/src/lib.rs", &source);
        assert_holds(&puzzle.bundle(&[]).unwrap_err(), cause);
    }
}

#[test]
fn a_main_of_ones_own_is_bundled_with_the_library_only_if_it_uses_that() {
    let puzzle = Puzzle::plain("own", &(library("output.line(0)") + "pub const SEVEN: u8 = 7;"));
    let bundle_of = |main| {
        puzzle.write("crates/NAME/src/main.rs", main);
        puzzle.bundle_text()
    };
    let bundle = bundle_of("fn main() { let answer = own::SEVEN; println!(\"{answer}\") }");
    assert!(bundle.contains("const SEVEN") && !bundle.contains("fn answer"), "{bundle}");

    let namesake = "mod own { pub const N: u8 = 7; }\nfn main() { println!(\"{}\", own::N) }";
    assert!(!bundle_of(namesake).contains("SEVEN"));

    fs::remove_file(puzzle.path("crates/NAME/src/lib.rs")).unwrap();
    let bundle = bundle_of(include_str!("../data/macro_calls.rs"));
    assert!(!bundle.contains("unused_helper") && !bundle.contains("Unused"), "{bundle}");

    let smaller = (bundle.len() - 1).to_string();
    assert_holds(&puzzle.bundle(&["--max-bytes", &smaller]).unwrap(), "no indentation");
    let too_large = puzzle.bundle(&["--max-bytes", "100"]).unwrap_err();
    assert_holds(
        &too_large,
        "main.rs:14: `modular`, used by a call of `modular!`, used by `main`\n",
    );
}

#[test]
fn a_bundle_stays_on_the_main_thread_where_a_deep_stack_cannot_be_had() {
    let puzzle = Puzzle::plain("deep", "");
    let main = "fn main() -> std::process::ExitCode { judge_io::run(|input, output| {
        let megabytes = if input.read::<u8>()? == 0 { 1 << 30 } else { 1 };
        judge_io::deep_stack(megabytes, input, output, |input, output| {
            output.line(input.read::<u8>()? + 3)
        })
    }) }";
    puzzle.write("crates/NAME/src/main.rs", main);
    puzzle.write("fixtures/NAME/sample.in", "1 4");
    puzzle.bundle_text();
    let ran = puzzle.run_unoptimised("0 5 leftover");
    assert_eq!((ran.code, ran.stdout.as_str()), (Some(0), "8\n"));
}

#[test]
fn a_provided_crate_is_left_to_the_judge_and_force_writes_a_bundle_that_fails() {
    let puzzle = Puzzle::plain("atcoder", "").with_other_crates();
    puzzle.write("crates/NAME/src/main.rs", "fn main() { println!(\"{}\", fastrand::u8(7..8)) }");
    assert_holds(&puzzle.bundle(&[]).unwrap_err(), "pass `--provided fastrand`");
    assert_holds(
        &puzzle.bundle(&["--provided", "rand"]).unwrap_err(),
        "not among the dependencies",
    );
    puzzle.bundle(&["--provided", "fastrand", "--force"]).unwrap();

    puzzle.write("fixtures/NAME/sample.ans", "8");
    let said = puzzle.judge(&["bundle", "atcoder", "--provided=fastrand", "--force"]).unwrap_err();
    assert_holds(&said, "WA sample");
    assert_holds(&fs::read_to_string(puzzle.bundle_path()).unwrap(), " fastrand::u8(7..8)");

    // A `main` that needs the crate but leaves the work to `answer` is bundled from there.
    let main = "fn main() { fastrand::seed(1); judge_io::run(atcoder::answer); }";
    puzzle.write("crates/NAME/src/main.rs", main);
    puzzle.write("crates/NAME/src/lib.rs", &library("output.line(8)"));
    assert_holds(&puzzle.bundle(&[]).unwrap(), "starts at the library's `answer`");
}

#[test]
fn a_bundle_is_right_whether_or_not_the_judge_sets_online_judge() {
    let puzzle = Puzzle::plain("online", "");
    let main = |online: &str| {
        let local = "#[cfg(not(ONLINE_JUDGE))] println!(\"7\");";
        format!("fn main() {{ {local} #[cfg(ONLINE_JUDGE)] println!(\"{{}}\", {online}); }}")
    };
    // Only the judge's side uses the impl of `Mul`.
    puzzle.write("crates/NAME/src/main.rs", &main("(grid_core::Offset::DOWN * 7).rows"));
    assert_holds(&puzzle.bundle_text(), "Mul<isize> for Offset");
    for (online, cause) in [("8", "differs with cfg(ONLINE_JUDGE)"), ("missing", "`missing`")] {
        puzzle.write("crates/NAME/src/main.rs", &main(online));
        assert_holds(&puzzle.bundle(&[]).unwrap_err(), cause);
    }
}
