//! How an output is compared, and where a case's rules come from.
#![cfg(any(target_os = "linux", target_os = "macos"))]

use crate::harness::{Folder, assert_holds, assert_says};
use pretty_assertions::assert_eq;

#[test]
fn flags_and_keys_say_how_to_compare_and_flags_win() {
    for (keys, flags, output, verdict) in [
        ("", &[][..], "YES 1 ", "AC"),
        ("", &[], "yes 1", "WA"),
        ("", &[], "YES  1", "WA"),
        ("", &["--ignore-case"], "yes 1", "AC"),
        ("", &["--ignore-case"], "YES  1", "WA"),
        ("", &["--ignore-spacing"], r"\tYES\v\f\n1", "AC"),
        ("", &["--ignore-spacing"], "yes 1", "WA"),
        ("ignore_case = true\nignore_spacing = true", &[], "yes  1", "AC"),
        ("ignore_case = true", &["--case-sensitive"], "yes 1", "WA"),
        ("case_sensitive = false", &[], "yes 1", "AC"),
        ("case_sensitive = true", &[], "yes 1", "WA"),
        ("case_sensitive = true", &["--ignore-case"], "yes 1", "AC"),
        ("tolerance = 0.1", &[], r"YES\n1.05", "AC"),
        ("tolerance = 0.1", &["--tolerance", "0.01"], "YES 1.05", "WA"),
        ("memory_limit_kb = 10", &[], "YES 1", "MLE"),
        ("memory_limit_kb = 10", &["--memory-limit", "99999"], "YES 1", "AC"),
    ] {
        let folder = Folder::answering("YES 1");
        folder.write("puzzle.toml", keys);
        let got = folder.verdict(flags, &format!("printf '{output}'"));
        assert_eq!(got, verdict, "{keys} {flags:?} {output}");
    }
}

#[test]
fn a_checker_that_a_flag_replaces_is_named() {
    let folder = Folder::answering("A");
    folder.write("puzzle.toml", "testlib_checker = 'false'");
    for task in [
        "test . --ignore-case",
        "test . --json --ignore-case --ignore-spacing",
        "shrink a.in --validator true --reference 'echo A' --ignore-case",
    ] {
        assert_holds(&folder.says(&format!("{task} echo a"), 0), "checker `false` is not asked");
    }
    assert!(!folder.says("test . --testlib-checker true echo a", 0).contains("not asked"));
}

#[test]
fn a_comparison_that_is_not_the_default_is_named_with_its_file() {
    let folder = Folder::of(&[
        ("exact/puzzle.toml", "ignore_case = false"),
        ("up\x1b/puzzle.toml", "tolerance = 0.5"),
        ("up\x1b/near/puzzle.toml", "ignore_case = true"),
        ("checked/puzzle.toml", "testlib_checker = 'true'"),
        ("package/problem.yaml", "validator_flags: space_change_sensitive"),
        (
            "package/data/group/testdata.yaml",
            "output_validator_flags: float_absolute_tolerance 0.25",
        ),
    ]);
    for dir in ["exact", "up\x1b/near", "checked", "package/data/group"] {
        folder.write(&format!("{dir}/1.in"), "1");
        folder.write(&format!("{dir}/1.ans"), "1");
    }
    let above = r"/up\u{1b}/puzzle.toml, numbers have a tolerance of 0.5 and spacing is ignored.";
    let near = "/near/puzzle.toml, letter case is ignored.";
    let tasks = [
        "test",
        "test --json",
        "compare",
        "compare --json",
        "shrink --validator true --reference cat",
    ];
    for task in tasks {
        assert_says(&folder.says(&format!("{task} up\x1b/near/1.in cat"), 0), &[above, near]);
    }
    let said = folder.says("test up\x1b --tolerance 0.1 cat", 0);
    assert_says(&said, &["the command line, numbers have a tolerance of 0.1", near]);
    assert!(!said.contains("tolerance of 0.5"), "{said}");
    assert_holds(
        &folder.says("test checked cat", 0),
        "checked/puzzle.toml, the checker `true` decides",
    );
    let package = [
        "Kattis's defaults, letter case is ignored.",
        "/problem.yaml, all spacing counts.",
        "/testdata.yaml, numbers have an absolute tolerance of 0.25.",
    ];
    assert_says(&folder.says("test package cat", 0), &package);
    assert_eq!(folder.says("test exact cat", 0).lines().count(), 1);
}

#[test]
fn a_case_has_the_same_rules_whatever_path_is_named() {
    let folder = Folder::of(&[
        ("near/puzzle.toml", "tolerance = 0.01"),
        ("near/group/puzzle.toml", "time_limit_seconds = 7"),
        ("package/problem.yaml", ""),
        ("package/data/group/testdata.yaml", "output_validator_flags: float_tolerance 0.01"),
        ("package/data/group/shown.in.statement", ""),
    ]);
    for case in ["exact/1", "near/group/1", "package/data/group/1"] {
        folder.write(&format!("{case}.in"), "1");
        folder.write(&format!("{case}.ans"), "0.5");
    }
    let verdicts = folder.verdicts(&[], "echo 0.501");
    assert_eq!(verdicts, "exact/1 WA, near/group/1 AC, package/data/group/1 AC");
    assert_holds(&folder.says("compare . 'echo 0.501'", 1), "2 of 3");
    for path in ["near", "near/group", "near/group/1.in"] {
        assert_holds(&folder.says(&format!("test {path} echo 0.501"), 0), "of 7,000 ms");
    }
    for (case, code) in [("exact/1", 1), ("near/group/1", 0), ("package/data/group/1", 0)] {
        let line = format!("shrink {case}.in --validator true --reference 'echo 0.5' echo 0.501");
        assert_holds(&folder.says(&line, code), ["nothing to shrink", "WA"][code as usize]);
    }
}

#[test]
fn rules_are_not_taken_from_a_folder_above_that_all_users_write_to() {
    let folder =
        Folder::of(&[("puzzle.toml", "ignore_case = true"), ("my/1.in", ""), ("my/1.ans", "A")]);
    folder.says("test my echo a", 0);
    let shared = std::os::unix::fs::PermissionsExt::from_mode(0o1777);
    std::fs::set_permissions(folder.0.path(), shared).unwrap();
    assert_holds(&folder.says("test my echo a", 1), "only case differs");
}
