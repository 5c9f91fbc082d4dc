//! `judge bundle`, each test in a small copy of the workspace.

#[expect(dead_code, reason = "`answer` is for the bundle")]
#[path = "../data/reading.rs"]
mod reading;

use crate::harness::puzzle::{Puzzle, copy, target};
use crate::harness::{assert_holds, assert_says};
use judge_io::testing::run_program;
use judge_io::{Input, Output};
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
        self.write("crates/NAME/Cargo.toml", &manifest.replace("[dependencies]", added));
        self
    }

    /// Adds a library of the user's, of edition 2021.
    fn add_kit(&self, source: &str) {
        // The package has a name of its own, since all copies share a build folder.
        let package =
            format!("[package]\nname = '{}-kit'\nedition = '2021'\n[lib]\nname = 'kit'", self.name);
        self.write("crates/kit/Cargo.toml", &package);
        self.write("crates/kit/src/lib.rs", source);
        let manifest = fs::read_to_string(self.path("crates/NAME/Cargo.toml")).unwrap();
        let dependency = format!("[dependencies.{}-kit]\npath = '../kit'\n", self.name);
        self.write("crates/NAME/Cargo.toml", &(manifest + &dependency));
    }

    fn bundle(&self, flags: &[&str]) -> Result<String, String> {
        let said = self.judge(&[&["bundle", self.name, "--time-limit", "60"], flags].concat());
        assert_eq!(self.bundle_path().exists(), said.is_ok());
        said
    }

    fn bundle_path(&self) -> PathBuf {
        target().join(format!("bundle/{}.rs", self.name))
    }

    /// Compiles the bundle without optimisation, and gives the program's path.
    fn unoptimised(&self) -> String {
        let program = self.folder.path("unoptimised");
        let mut rustc = Command::new("rustc");
        rustc.arg("--edition=2021").arg(self.bundle_path()).arg("-o").arg(&program);
        assert!(rustc.status().unwrap().success());
        program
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
    assert_holds(bundle.lines().next().unwrap(), "own code is in `mod bare`.");
    assert_holds(bundle.lines().nth(1).unwrap(), "`mod grid_core`, `mod judge_io`.");

    // This limit would be enough if a line end counted as one byte.
    let said = puzzle.bundle(&["--max-bytes", &bundle.len().to_string()]).unwrap();
    assert!(!said.contains("deleted"), "{said}");
    let packed = fs::read_to_string(puzzle.bundle_path()).unwrap();
    assert!(packed.replace('\n', "\r\n").len() <= bundle.len());
    assert_holds(&packed, "pub struct Pos{");
    let own_code = |bundle: &str| bundle.split("\nmod ").nth(1).unwrap().trim_end().to_owned();
    assert_eq!(own_code(&packed), own_code(&bundle));

    // Only the first of these failures has an old bundle to delete.
    let said = puzzle.bundle(&["--max-bytes", "9000"]).unwrap_err();
    assert_says(&said, &["at most 9,000", "bundle/bare.rs was deleted"]);
    let said = puzzle.bundle(&["--rustc", "no-such-rustc"]).unwrap_err();
    assert!(said.contains("cannot run `no-such") && !said.contains("deleted"), "{said}");
}

#[test]
fn on_any_input_a_bundle_gives_the_crates_output_or_an_error() {
    const PIECES: [&str; 24] = [
        "1", "2", "-12", "S", "s", "…", "é", "Title", " ", " ", " ", "\n", "\n", "\n", "\r\n",
        "\r", "\t", "\x0b", ",", "\u{a0}", "\u{3000}", "，", "\u{feff}", "\0",
    ];
    let puzzle = Puzzle::plain("reading", include_str!("../data/reading.rs"));
    assert!(!puzzle.bundle(&[]).unwrap().contains("forgiving"));
    let bundle = puzzle.unoptimised();
    let mut random = fastrand::Rng::with_seed(1);
    let mut answered = 0;
    for _ in 0..2000 {
        let calls: String = (0..random.usize(1..4)).map(|_| random.char('a'..='l')).collect();
        let text: String = (0..random.usize(..16)).map(|_| PIECES[random.usize(..24)]).collect();
        let bytes = match random.u8(..12) {
            0 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            1 => [b"1 \xff", text.as_bytes(), b"\x1a"].concat(),
            _ => text.clone().into_bytes(),
        };
        let mut printed = Vec::new();
        let by_crate =
            reading::read(&calls, &mut Input::new(&bytes[..]), &mut Output::new(&mut printed));
        let ran = run_program(&bundle, &[&calls], &bytes);
        let case = format!("{calls} on {text:?}: {}", ran.stderr);
        if ran.code == Some(0) {
            assert!(by_crate.is_ok() && printed == ran.stdout.as_bytes(), "{case}");
            answered += 1;
        } else {
            assert!(ran.code == Some(1) && printed.starts_with(ran.stdout.as_bytes()), "{case}");
        }
    }
    assert!(answered > 500, "{answered}");
}

#[test]
#[cfg(unix)]
fn output_has_a_buffer_only_where_nothing_else_could_print() {
    // This prints without `output`, by a path that the scan of names cannot see. So the order of
    // the two lines shows whether `output` has a buffer.
    let body = "output.line(1)?; std::fs::write(concat!(\"/d\", \"ev/fd/1\"), \"2\\n\")?; Ok(())";
    let tests =
        "#[cfg(test)] mod tests { fn show() { println!() } } #[test] fn t() { print!(\"\") }";
    let puzzle = Puzzle::plain("ordered", &(library(body) + tests));
    let judge = || puzzle.judge(&["fixtures", "ordered", "--time-limit", "60"]);
    puzzle.write("fixtures/NAME/sample.in", "");
    puzzle.write("fixtures/NAME/sample.ans", "2\n1\n");
    judge().unwrap();
    assert!(!puzzle.bundle(&[]).unwrap().contains("a line at a time"));

    // A wait in `stdin` does not flush, so here the answer must come first.
    let reading = format!("std::io::stdin().lines().count(); {body}");
    puzzle.write("crates/NAME/src/lib.rs", &library(&reading));
    puzzle.write("fixtures/NAME/sample.ans", "1\n2\n");
    judge().unwrap();
    assert_holds(&puzzle.bundle(&[]).unwrap(), "`stdin` is not safe with a buffer");

    // The unused function is cut from the bundle, so its `println!` costs only the crate its
    // buffer.
    let spare = library("output.line(7)") + "pub fn spare() { println!() }";
    puzzle.write("crates/NAME/src/lib.rs", &spare);
    puzzle.write("fixtures/NAME/sample.ans", "7");
    assert_holds(&puzzle.bundle_text(), "true => cfg!(all()),");
    let said = puzzle.judge(&["fixtures", "ordered", "--time-limit", "0.000001"]).unwrap_err();
    assert_holds(&said, "lib.rs:4: `println` is not safe with a buffer");

    puzzle.add_kit("pub fn two() {\nprintln!(\"2\") }");
    let mixed = "output.line(1)?; kit::two(); output.line(3)?; std::process::exit(0)";
    puzzle.write("crates/NAME/src/lib.rs", &library(mixed));
    puzzle.write("fixtures/NAME/sample.ans", "1\n2\n3\n");
    judge().unwrap();
    assert_holds(&puzzle.bundle(&[]).unwrap(), "kit/src/lib.rs:2: `println` is not safe");
}

#[test]
fn exported_macros_allowed_lints_and_a_library_of_2021_are_bundled() {
    let puzzle = Puzzle::plain("everyday", "");
    puzzle.add_kit(
        "pub fn double(n: u8) -> u8 { 2 * n }
        #[macro_export] macro_rules! twice { ($n:expr) => { kit::double($n) } }
        pub fn slots(list: &Vec<u8>) -> impl Iterator<Item = usize> { 0..list.len() }
        pub fn clear(list: &mut Vec<u8>) { for at in slots(list) { list[at] = 0 } }",
    );
    let manifest = puzzle.folder.read("crates/everyday/Cargo.toml");
    let allowing = manifest.replace("[lints.rust]", "[lints.rust]\noverflowing_literals = 'allow'");
    puzzle.write("crates/NAME/Cargo.toml", &allowing);
    let main = |more: &str| {
        let source = "#[cfg(not(ONLINE_JUDGE))] #[macro_export] macro_rules! one { () => { 1 } }
            #[cfg(ONLINE_JUDGE)] #[macro_export] macro_rules! one { () => { 257 } }
            #[cfg(ONLINE_JUDGE)] mod judged { #[macro_export] macro_rules! unused { () => {} } }
            #[rustfmt::skip] mod macros { #[macro_export] macro_rules! three { () => { 259 } } }
            fn main() { MORE print!(\"{}\", crate::one!() + kit::twice!(three!())) }";
        source.replace("MORE", more)
    };
    puzzle.write("crates/NAME/src/main.rs", &main(""));
    assert_holds(&puzzle.bundle(&[]).unwrap(), "for editions 2021 and 2024");

    puzzle.write("crates/NAME/src/main.rs", &main("if let 1.. = 1 && true {}"));
    assert_holds(&puzzle.bundle(&[]).unwrap_err(), "`edition = \"2021\"`");
}

#[test]
fn a_bundle_starts_at_answer_only_by_a_released_template_or_by_the_manifest() {
    let puzzle = Puzzle::plain("looped", &library("output.line(7)"));
    let template = fs::read_to_string(puzzle.path("crates/NAME/src/main.rs")).unwrap();
    let first_release = template.replace("new(\"looped\"", "new(env!(\"CARGO_PKG_NAME\")");
    assert_ne!(first_release, template);
    puzzle.write("crates/NAME/src/main.rs", &first_release);
    assert!(!puzzle.bundle_text().contains("main_rs"));

    let edited = template.replace("run(answer)", "run(|input, output| answer(input, output))");
    puzzle.write("crates/NAME/src/main.rs", &edited);
    let refusal = puzzle.bundle(&[]).unwrap_err();
    assert_holds(&refusal, "main.rs:8: `judge_io::cli`");
    assert_holds(&refusal, "[package.metadata.bundle]");

    let manifest = fs::read_to_string(puzzle.path("crates/NAME/Cargo.toml")).unwrap();
    puzzle.write(
        "crates/NAME/Cargo.toml",
        &(manifest + "[package.metadata.bundle]\nstart = 'answer'"),
    );
    assert!(!puzzle.bundle_text().contains("main_rs"));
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
    assert!(!bundle.contains(puzzle.folder.0.path().to_str().unwrap()));

    // A judge may compile without optimisation, and so with debug assertions.
    let ran = run_program(&puzzle.unoptimised(), &[], "");
    assert_eq!(
        (ran.stdout.as_str(), ran.stderr.as_str()),
        ("7\n", "Offset { rows: 1, cols: 0 }\n")
    );
}

#[test]
fn code_that_needs_edition_2024_is_bundled_and_told_so() {
    let body = "let seven = std::cell::RefCell::new(7); output.line(*seven.borrow())";
    let said = Puzzle::plain("modern", &library(body)).bundle(&[]).unwrap();
    assert_says(&said, &["It needs edition 2024", "src/lib.rs:2: ", "put a `let` before"]);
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
    let body = "let rows: u8 = input.number(\"rows\", 1..=9)?; output.line(rows + 4)";
    let puzzle = Puzzle::plain("titled", &library(body));
    fs::write(puzzle.path("fixtures/NAME/sample.in"), b"\xff\xfe3\0").unwrap();
    assert!(!puzzle.bundle(&[]).unwrap().contains("forgiving"));
    puzzle.write("fixtures/NAME/sample.in", "Sample Input\n3\n");
    assert_holds(&puzzle.bundle(&[]).unwrap(), "forgiving");
}

#[test]
fn a_bundle_that_differs_from_its_crate_on_a_random_input_is_refused() {
    // This solver passes the sample, which has 3 rows. On other inputs it prints `line!()`, which
    // is different in a bundle.
    let body = "let rows: u32 = input.read()?; while input.has_word()? { input.read::<String>()?; } \
                output.line(if rows == 3 { 7 } else { line!() })";
    let puzzle = Puzzle::new("two-faced", &[]);
    puzzle.write("crates/NAME/src/lib.rs", &library(body));
    assert_holds(&puzzle.bundle(&[]).unwrap_err(), "differs from the crate on random input");

    // The crate refuses every random input for what it leaves unread, so those show nothing.
    puzzle.write("crates/NAME/src/lib.rs", &library("output.line(input.number(\"n\", 0..=9)?)"));
    puzzle.write("fixtures/NAME/sample.in", "7");
    assert_holds(&puzzle.bundle(&[]).unwrap(), "The generator does not fit");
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
        ("pub fn other() {}".into(), "no `answer` in the root"),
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
    assert!(!bundle.contains("unused_helper"), "{bundle}");

    bundle_of(
        "#!/usr/bin/env rust-script\n#![no_main] #![allow(unsafe_code)]
        #[unsafe(no_mangle)] extern \"C\" fn main() -> i32 { println!(\"7\"); 0 }",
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
    let ran = run_program(&puzzle.unoptimised(), &[], "0 5 leftover");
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

    // Some problems have no samples.
    for file in ["sample.in", "sample.ans"] {
        fs::remove_file(puzzle.path("fixtures/NAME").join(file)).unwrap();
    }
    assert_says(&puzzle.bundle(&["--provided=fastrand"]).unwrap_err(), &["no cases", "--force"]);
    let said = puzzle.judge(&["bundle", "atcoder", "--provided=fastrand", "--force"]).unwrap_err();
    assert!(said.contains("has not been judged") && puzzle.bundle_path().exists(), "{said}");
}

#[test]
fn a_provided_crate_and_its_dependencies_are_found_wherever_cargo_puts_them() {
    let puzzle = Puzzle::plain("spread", "");
    // This build folder is used only once, so the puzzle does without our libraries.
    puzzle.write("crates/NAME/Cargo.toml", "[package]\nname = 'spread'\nedition = '2021'\n");
    puzzle.write("crates/NAME/src/main.rs", "fn main() { println!(\"{}\", kit::seven()) }");
    puzzle.add_kit("pub fn seven() -> u8 { fastrand::u8(7..8) }");
    let manifest = puzzle.folder.read("crates/kit/Cargo.toml");
    puzzle.write("crates/kit/Cargo.toml", &(manifest + "\n[dependencies]\nfastrand = '2'"));
    // Each library gets a folder of its own, and its metadata a file of its own. The first variable
    // lets a stable Cargo follow the next two.
    let layout = [
        "RUSTC_BOOTSTRAP=1",
        "CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT=true",
        "CARGO_UNSTABLE_NO_EMBED_METADATA=true",
        "CARGO_TARGET_DIR=target",
    ];
    let ran = puzzle.run(&layout, &["bundle", "spread", "--time-limit=60", "--provided=kit"]);
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
}

#[test]
fn a_bundle_is_right_whether_or_not_the_judge_sets_online_judge() {
    let puzzle = Puzzle::plain("online", "");
    let main = |online: &str| {
        let local = "#[cfg(not(ONLINE_JUDGE))] println!(\"7\");";
        format!("fn main() {{ {local} #[cfg(ONLINE_JUDGE)] println!(\"{{}}\", {online}); }}")
    };
    // Only the code under `cfg(ONLINE_JUDGE)` uses the impl of `Mul`.
    puzzle.write("crates/NAME/src/main.rs", &main("(grid_core::Offset::DOWN * 7).rows"));
    assert_holds(&puzzle.bundle_text(), "Mul<isize> for Offset");
    for (online, cause) in [("8", "differs with cfg(ONLINE_JUDGE)"), ("missing", "`missing`")] {
        puzzle.write("crates/NAME/src/main.rs", &main(online));
        assert_holds(&puzzle.bundle(&[]).unwrap_err(), cause);
    }
}
