//! `just test` passes only what has run, and one crate's failure hides no other's result.
#![cfg(any(target_os = "linux", target_os = "macos"))]

use crate::harness::tiny::{add_crate, workspace};
use crate::harness::{Folder, JUDGE, allow_ctrl_c, assert_holds, assert_says};
use judge_io::testing::run_program;
use pretty_assertions::assert_eq;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

/// What `just test` prints, after which it must exit with `code`.
#[track_caller]
fn just_test(workspace: &Folder, code: i32) -> String {
    let ran = workspace.run(&["CARGO_TARGET_DIR=target"], &["check", "--time-limit", "60"]);
    assert_eq!(ran.code, Some(code), "{}{}", ran.stdout, ran.stderr);
    let ending = &ran.stdout[ran.stdout.rfind("\n\n").unwrap()..];
    assert_says(ending, &["fixtures/good: 1 of 1 accepted", "crates/good: 1 of 1 tests passed\n"]);
    assert_holds(ending, if code == 0 { "\nAll passed.\n" } else { "\nFAILED: 1 of these" });
    ran.stdout
}

fn with_library(code: &str) -> Folder {
    let workspace = workspace();
    add_crate(&workspace, "other", "lib.rs", code);
    workspace
}

#[test]
fn a_failed_test_is_shown() {
    let said = just_test(&with_library("#[test] fn wrong() { panic!(\"as it must\") }"), 1);
    assert_says(&said, &["`wrong` of crates/other", "\nas it must", "other: 0 of 1 tests passed"]);
}

#[test]
fn a_crate_that_does_not_compile_is_shown() {
    let said = just_test(&with_library("fn"), 1);
    assert_says(&said, &["error: expected identifier", "crates/other: its tests do not compile"]);
}

#[test]
fn a_test_that_exits_or_crashes_has_failed_and_hides_no_other() {
    let code = "#[test] fn a() { panic!(\"first\") } #[test] fn b() { std::process::exit(0) }
        #[test] fn c() { std::process::abort() } #[test] fn d() {}";
    let causes = ["\nfirst", "`b` of crates/other: it ended with no result", "killed by SIGABRT"];
    let said = just_test(&with_library(code), 1);
    assert_says(&said, &causes);
    assert_holds(&said, "crates/other: 1 of 4 tests passed");
}

#[test]
fn a_test_program_that_lists_no_tests_has_failed() {
    let workspace = with_library("");
    workspace.write("crates/other/tests/mute.rs", "fn main() {}");
    let manifest = workspace.read("crates/other/Cargo.toml");
    workspace
        .write("crates/other/Cargo.toml", &(manifest + "[[test]]\nname='mute'\nharness=false"));
    assert_holds(
        &just_test(&workspace, 1),
        "program `mute` of crates/other: it ended with no result",
    );
}

#[test]
fn what_did_not_run_is_named() {
    let workspace = with_library("#[test] #[ignore] fn later() { panic!() } #[test] fn now() {}");
    add_crate(&workspace, "bare", "main.rs", "fn main() {}");
    let lines = ["crates/other: 1 of 1 tests passed, 1 ignored", "crates/bare: not judged"];
    assert_says(&just_test(&workspace, 0), &lines);
}

#[test]
fn doc_tests_count_for_their_own_crate_unless_it_has_switched_them_off() {
    let workspace =
        with_library("//! ```\n//! panic!()\n//! ```\n//! ```\n//! let _ = 1;\n//! ```");
    assert_says(&just_test(&workspace, 1), &["other: 1 of 2 tests passed", "judge-io: no tests"]);
    let manifest = workspace.read("crates/other/Cargo.toml");
    workspace.write("crates/other/Cargo.toml", &(manifest + "[lib]\ndoctest = false"));
    assert_holds(&just_test(&workspace, 0), "crates/other: no tests");
}

#[test]
fn a_test_has_the_folder_and_the_variables_of_its_own_crate() {
    let code = "#[test] fn here() {
        assert_eq!(std::env::var(\"CARGO_PKG_NAME\").unwrap(), \"other\");
        assert_eq!(std::env::var(\"CARGO_MANIFEST_DIR\").unwrap(), env!(\"CARGO_MANIFEST_DIR\"));
        assert!(std::fs::exists(\"src/lib.rs\").unwrap());
    }";
    assert_holds(&just_test(&with_library(code), 0), "crates/other: 1 of 1 tests passed");
}

#[test]
fn json_is_refused() {
    assert_holds(&workspace().says("check --json", 2), "just judge --json");
}

#[test]
fn an_endless_test_is_named_after_a_minute_and_at_ctrl_c() {
    let workspace = with_library("#[test] fn endless() { loop { std::thread::park() } }");
    allow_ctrl_c();
    let mut judge = Command::new(JUDGE);
    judge.arg("check").current_dir(&workspace.0).env("CARGO_TARGET_DIR", "target");
    let mut judge = judge.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(judge.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut naming = lines.filter(|line| line.contains("the test `endless` of crates/other"));
    assert_holds(&naming.next().unwrap(), "Still running after a minute");
    run_program("sh", &["-c", "kill -INT $0", &judge.id().to_string()], "");
    assert_holds(&naming.next().unwrap(), "interrupted");
    assert_eq!(judge.wait().unwrap().code(), Some(130));
}
