//! `judge test` on Kattis's problem packages.
#![cfg(any(target_os = "linux", target_os = "macos"))]

mod harness;

use harness::{Folder, assert_holds};
use pretty_assertions::assert_eq;

fn package(manifest: &str, answer: &str) -> Folder {
    Folder::of(&[
        ("problem.yaml", manifest),
        ("data/secret/1.in", ""),
        ("data/secret/1.ans", answer),
        ("data/invalid_input/2.in", ""),
        ("attachments/try.in", ""),
    ])
}

#[test]
fn the_default_validator_takes_its_flags() {
    for (flags, answer, output, verdict) in [
        ("", "200", "200.1", "WA"),
        ("float_tolerance 1e-2", "200", "201", "AC"),
        ("float_absolute_tolerance 1e-2", "200", "201", "WA"),
        ("float_absolute_tolerance 1e-2", "0", "0.01", "AC"),
        ("float_relative_tolerance 1e-2", "0", "0.001", "WA"),
        ("float_relative_tolerance 1e-2", "200", "202", "AC"),
        ("case_sensitive", "Yes", "yes", "WA"),
        ("space_change_sensitive", "a b\n", "A b", "AC"),
        ("space_change_sensitive", "a b\n", "a  b", "WA"),
    ] {
        let folder = package(&format!("name: Sum # a comment\nvalidator_flags: {flags}\n"), answer);
        let verdicts = folder.verdicts(&[], &format!("echo '{output}'"));
        assert_eq!(verdicts, format!("data/secret/1 {verdict}"), "{flags} {output}");
    }
}

#[test]
fn a_group_of_cases_may_have_flags_of_its_own() {
    let folder = package("", "1");
    folder.write("data/sample/1.in", "");
    folder.write("data/sample/1.ans", "1");
    folder.write("data/secret/test_group.yaml", "output_validator_args: [float_tolerance, 0.1]");
    assert_eq!(folder.verdicts(&[], "echo 1.05"), "data/sample/1 WA, data/secret/1 AC");
}

#[test]
fn limits_apply_below_the_package_and_yield_to_the_rest() {
    let manifest =
        "limits: {memory: 100, time_limit: 3.5, output: 1}\nvalidator_flags: float_tolerance 0.5";
    let folder = package(manifest, "1");
    for dir in [".", "data", "data/secret", "data/secret/1.in"] {
        let stdout = folder.run(&[], &["test", dir, "echo", "1.25"]).stdout;
        ["1 of 1", "of 3,500 ms", "of 102,400 KB"]
            .iter()
            .for_each(|part| assert_holds(&stdout, part));
    }
    assert_eq!(folder.verdict(&[], "head -c 1100000 /dev/zero"), "OLE");
    folder.write("puzzle.toml", "memory_limit_kb = 50000\ntolerance = 0.1");
    let stdout = folder.judge(&["--time-limit", "9"], "echo 1.25").stdout;
    ["0 of 1", "of 9,000 ms", "of 50,000 KB"].iter().for_each(|part| assert_holds(&stdout, part));
}

#[test]
fn its_own_validator_is_built_and_gets_the_flags_last() {
    let folder = package("validation: custom\nvalidator_flags: divisor 7", "0");
    folder.write(
        "output_validators/multiple/codes.h",
        "enum { YES = 42, NO }; int divides(int, int);",
    );
    folder.write(
        "output_validators/multiple/divides.c",
        "int divides(int a, int b) { return b % a == 0; }",
    );
    folder.write(
        "output_validators/multiple/validate.c",
        r#"#include <stdio.h>
           #include <stdlib.h>
           #include "codes.h"
           int main(int count, char **words) {
               int got;
               if (count != 6 || scanf("%d", &got) != 1) return 1;
               return divides(atoi(words[5]), got) ? YES : NO;
           }"#,
    );
    assert_eq!(folder.verdict(&[], "echo 21"), "AC");
    assert_eq!(folder.verdict(&[], "echo 22"), "WA");
    assert_eq!(folder.verdict(&["--tolerance", "0.1"], "echo 21"), "WA");
}

#[test]
fn a_validator_in_the_newer_format_needs_no_key() {
    let folder = package("type: pass-fail", "0");
    folder.write("output_validator/odd.py", "raise SystemExit(42 if int(input()) % 2 else 43)");
    assert_eq!(folder.verdict(&[], "echo 5"), "AC");
    assert_eq!(folder.verdict(&[], "echo 0"), "WA");
}

#[test]
fn what_cannot_be_judged_is_refused_by_name() {
    for (manifest, cause) in [
        ("validation: custom interactive", "the problem is interactive"),
        ("type: [scoring, interactive]", "the problem is interactive"),
        ("validation: custom", "output_validators"),
        ("validator_flags: float_tolerance", "float_tolerance: needs a number"),
        ("validator_flags: sloppy", "sloppy: the default validator has no such flag"),
        ("name: x\nlimits:\n  memory: plenty", "line 3"),
    ] {
        let ran = package(manifest, "").judge(&[], "true");
        assert_eq!((ran.code, &*ran.stdout), (Some(1), ""));
        assert_holds(&ran.stderr, cause);
    }
    let no_cases =
        Folder::of(&[("problem.yaml", "type: interactive"), ("data/sample/1.interaction", "")]);
    assert_holds(&no_cases.judge(&[], "true").stderr, "the problem is interactive");
}
