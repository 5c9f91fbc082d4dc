//! A puzzle's `cargo test` decides as `judge` does.
#![cfg(any(target_os = "linux", target_os = "macos"))]

use crate::harness::{Folder, assert_holds};
use judge_io::testing::{check_answers, check_command, check_fixtures, fixtures, run_program};
use pretty_assertions::assert_eq;
use proptest::strategy::Just;

#[test]
fn fixtures_pass_both_or_neither() {
    let near = "[ $(($(cat \"$2\") - $(cat \"$3\"))) -le 1 ]";
    for (extra, output, passes) in [
        (("puzzle.toml", "tolerance = 0.01"), "100.5", true),
        (("puzzle.toml", "tolerance = 0.01"), "102", false),
        (("puzzle.toml", "testlib_checker = 'sh near.sh'"), "101", true),
        (("puzzle.toml", "testlib_checker = 'sh near.sh'"), "102", false),
        (("problem.yaml", "validator_flags: float_tolerance 0.01"), "100.5", true),
        (("in/puzzle.toml", "tolerance = 0.01"), "100.5", true),
        (("notes.txt", ""), "100.5", false),
        (("notes.txt", ""), " 100", false),
        (("puzzle.toml", "ignore_spacing = true"), " 100", true),
        (("2.out", "100"), "100", false),
    ] {
        let folder = Folder::of(&[("in/1", ""), ("out/1", "100"), ("near.sh", near), extra]);
        let by_judge = folder.judge(&[], &format!("echo '{output}'")).code == Some(0);
        let by_tests =
            std::panic::catch_unwind(|| check_fixtures("echo", &[output], folder.0.path()));
        assert_eq!((by_judge, by_tests.is_ok()), (passes, passes), "{extra:?} {output}");
    }
}

#[test]
fn a_generator_can_read_a_fixture_that_was_saved_as_utf_16() {
    let folder = Folder::answering("\u{feff}8");
    std::fs::write(folder.path("a.in"), b"\xff\xfe4\x002\x00").unwrap();
    let fixture = &fixtures(folder.0.path())[0];
    assert_eq!([&fixture.input, &fixture.answer], ["42", "8"]);
}

#[test]
fn random_inputs_have_the_rules_of_the_puzzle_under_test() {
    const NAME: &str = "random_inputs_have_the_rules_of_the_puzzle_under_test";
    // Cargo names the puzzle in the environment, so this test runs itself again as that puzzle's.
    if std::env::var("CARGO_PKG_NAME").is_ok_and(|name| name == "nearly") {
        let says_100: judge_io::testing::Answer = |_, output| output.line(100);
        return check_answers(says_100, Just(String::new()), |_| " 100".into());
    }
    for (rules, result) in [("ignore_spacing = true", "1 passed"), ("", "only spacing differs")] {
        let root =
            Folder::of(&[("crates/nearly/Cargo.toml", ""), ("fixtures/nearly/puzzle.toml", rules)]);
        let dir = format!("CARGO_MANIFEST_DIR={}", root.path("crates/nearly"));
        let ourselves = std::env::current_exe().unwrap();
        let command = ["CARGO_PKG_NAME=nearly", &dir, ourselves.to_str().unwrap(), NAME];
        let ran = run_program("env", &command, "");
        assert_holds(&(ran.stdout + &ran.stderr), result);
    }
}

/// The four checks run in parallel, since each waits for 30 s.
#[test]
fn an_endless_solver_fails_its_test_at_the_first_input() {
    let folder = Folder::answering("");
    folder.write("endless.sh", "#!/bin/sh\necho run >> \"$0.log\"\nexec sleep 600");
    let endless: judge_io::testing::Answer = |_, _| loop {
        std::thread::park();
    };
    let tests: [&(dyn Fn() + Sync); 4] = [
        &|| check_command(&folder.path("endless.sh"), "[a-z]{20}", |_| String::new()),
        &|| check_answers(endless, "[a-z]{20}", |_| String::new()),
        &|| check_fixtures("sleep", &["600"], folder.0.path()),
        &|| drop(run_program("sh", &["-c", "exec sleep 600 >&- 2>&-"], "")),
    ];
    std::thread::scope(|scope| {
        for test in tests.map(|test| scope.spawn(test)) {
            let message: Box<String> = test.join().unwrap_err().downcast().unwrap();
            assert_holds(&message, "it has not ended after 30s");
        }
    });
    assert_eq!(folder.read("endless.sh.log"), "run\n");
}
