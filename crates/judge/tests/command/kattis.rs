//! `judge test` on Kattis's problem packages.
#![cfg(any(target_os = "linux", target_os = "macos"))]

use crate::harness::{Folder, assert_holds, assert_says};
use judge_io::testing::has_tools;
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
        ("", "Yes\n1", "yes 1", "AC"),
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
        assert_says(&stdout, &["1 of 1", "of 3,500 ms", "of 102,400 KB"]);
    }
    assert_eq!(folder.verdict(&[], "head -c 1100000 /dev/zero"), "OLE");
    folder.write("puzzle.toml", "memory_limit_kb = 50000\ntolerance = 0.1");
    let stdout = folder.judge(&["--time-limit", "9"], "echo 1.25").stdout;
    assert_says(&stdout, &["0 of 1", "of 9,000 ms", "of 50,000 KB"]);
}

#[test]
fn a_puzzle_toml_above_a_package_supplies_only_what_that_leaves_open() {
    let (near, accepting) = ("tolerance = 0.1", "testlib_checker = 'true'");
    for (above, manifest, output, verdict) in [
        (near, "", "A 105", "AC"),
        (near, "validator_flags: case_sensitive", "A 105", "AC"),
        (near, "validator_flags: float_absolute_tolerance 1", "A 105", "WA"),
        (near, "validation: custom", "A 105", "WA"),
        ("case_sensitive = true", "", "a 100", "WA"),
        ("ignore_case = true", "validator_flags: case_sensitive", "a 100", "WA"),
        ("ignore_spacing = true", "validator_flags: space_change_sensitive", "A  100", "WA"),
        (accepting, "", "other", "AC"),
        (accepting, "validator_flags: case_sensitive", "other", "WA"),
        (accepting, "validation: custom", "other", "WA"),
        ("memory_limit_kb = 10", "", "A 100", "MLE"),
        ("memory_limit_kb = 10", "limits: {memory: 100}", "A 100", "AC"),
    ] {
        let folder = Folder::of(&[
            ("puzzle.toml", above),
            ("p/problem.yaml", manifest),
            ("p/data/1.in", ""),
            ("p/data/1.ans", "A 100\n"),
            ("p/output_validators/refuses/run", "exit 43"),
        ]);
        assert_eq!(folder.verdict(&[], &format!("echo '{output}'")), verdict, "{above} {manifest}");
    }
}

#[test]
fn its_own_validator_is_built_and_gets_the_flags_last() {
    if !has_tools(&["gcc"]) {
        return;
    }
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
    let said = folder.says("test . --tolerance 0.1 echo 21", 1);
    assert_says(&said, &["0 of 1", "the package's validator is not asked"]);
}

#[test]
fn a_validator_in_the_newer_format_needs_no_key() {
    if !has_tools(&["python3"]) {
        return;
    }
    let folder = package("type: pass-fail", "0");
    folder.write("output_validator/odd.py", "raise SystemExit(42 if int(input()) % 2 else 43)");
    assert_eq!(folder.verdict(&[], "echo 5"), "AC");
    assert_eq!(folder.verdict(&[], "echo 0"), "WA");
}

#[test]
fn a_build_script_runs_in_a_copy_of_its_folder_and_may_leave_a_binary() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let folder = package("validation: custom", "0");
    folder.write("output_validators/seven/build", "gcc -DWANT=55 -o run check.c");
    let source = "#include <stdio.h>\nint main() { return getchar() == WANT ? 42 : 43; }";
    folder.write("output_validators/seven/check.c", source);
    assert_eq!(folder.verdict(&[], "echo 7"), "AC");
    assert_eq!(folder.verdict(&[], "echo 0"), "WA");
    assert_eq!(std::fs::read_dir(folder.path("output_validators/seven")).unwrap().count(), 2);
}

#[test]
fn several_validators_are_refused_by_name() {
    for other in ["other/run", "other.py", "other.hs"] {
        let folder = package("validation: custom", "");
        folder.write("output_validators/main.py", "raise SystemExit(42)");
        folder.write(&format!("output_validators/{other}"), "");
        assert_holds(&folder.says("test . true", 1), "output_validators/main.py and ");
    }
}

#[test]
fn domjudges_file_alone_makes_a_package_with_kattiss_defaults() {
    let files = [("domjudge-problem.ini", "timelimit=7"), ("data/1.in", ""), ("data/1.ans", "")];
    let folder = Folder::of(&files);
    let said = folder.says("test . true", 0);
    assert_says(&said, &["of 7,000 ms", "of 2,097,152 KB"]);
    assert_holds(&folder.says("test . head -c 9000000 /dev/zero", 1), "output limit of 8,192 KB");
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

#[test]
fn the_cases_are_the_inputs_below_data() {
    let folder = package("", "");
    let others = "draft.in notes/hard.in notes/hard.ans data/secret/1.in.statement \
                  data/secret/1.ans.statement data/secret/1.in.download data/sample/shown.ans \
                  data/sample/shown.in.statement data/invalid_answer/3.in data/secret/1.out";
    others.split(' ').for_each(|name| folder.write(name, "text"));
    folder.write("data/secret/v1.2.in", "");
    folder.write("data/secret/v1.2.out", "");
    assert_eq!(folder.verdicts(&[], "true"), "data/secret/1 AC, data/secret/v1.2 AC");
    assert_holds(&folder.says("test data/secret true", 0), "2 of 2 accepted");
    assert_holds(&folder.says("test notes cat", 0), "1 of 1 accepted");

    folder.write("data/4.in", "");
    folder.write("data/5.ans", "");
    assert_holds(&folder.judge(&[], "true").stdout, "FAIL: data/4, data/5\n");
}

#[test]
fn a_folder_in_data_may_still_have_another_naming() {
    let folder = package("", "");
    folder.write("data/mine/input1.txt", "1");
    folder.write("data/mine/output1.txt", "1");
    assert_holds(&folder.says("test data/mine cat", 0), "1 of 1 accepted");
}

#[test]
fn the_time_limit_has_several_places_and_the_one_that_wins_is_named() {
    let folder = package("limits: {memory: 100}", "");
    assert_holds(&folder.says("test . true", 0), "The time limit is the default");
    for (file, text, limit) in [
        ("domjudge-problem.ini", "name = A: B\r\ncolor='#f00'\r\ntimelimit='2.5'\r\n", "2,500"),
        (".timelimit", "\u{feff}3.5\r\n", "3,500"),
        ("problem.yaml", "limits: {memory: 100, time_limit: 4}", "4,000"),
        ("puzzle.toml", "time_limit_seconds = 5", "5,000"),
    ] {
        folder.write(file, text);
        let said = folder.says("test data/secret true", 0);
        assert_holds(&said, &format!("of {limit} ms"));
        assert_holds(&said, &format!("is from {file}, and the memory limit is from problem.yaml"));
    }
    assert_holds(&folder.says("compare . --time-limit 6 true", 0), "is from the command line");
}

#[test]
fn a_case_overrides_the_flags_of_its_group() {
    let folder = package("", "1");
    folder.write("data/secret/test_group.yaml", "output_validator_args: [float_tolerance, 0.1]");
    for (name, settings) in [
        ("1", "hint: the group's flags apply"),
        ("1.5", "output_validator_args: []"),
        ("2", "output_validator_args: [float_tolerance, '0.5']\nargs: []"),
    ] {
        folder.write(&format!("data/secret/{name}.in"), "");
        folder.write(&format!("data/secret/{name}.ans"), "1");
        folder.write(&format!("data/secret/{name}.yaml"), settings);
    }
    let verdicts = |script| folder.verdicts(&[], script).replace("data/secret/", "");
    assert_eq!(verdicts("echo 1.05"), "1 AC, 1.5 WA, 2 AC");
    assert_eq!(verdicts("echo 1.25"), "1 WA, 1.5 WA, 2 AC");
}

#[test]
fn constants_are_filled_in_for_a_group() {
    let folder = package("constants: {error: {value: 1e-2}}", "1");
    let settings = "output_validator_args: [float_tolerance, {{error}}]";
    folder.write("data/test_group.yaml", settings);
    assert_eq!(folder.verdict(&[], "echo 1.005"), "AC");
    assert_eq!(folder.verdict(&[], "echo 1.05"), "WA");
}

#[test]
fn each_item_of_a_list_reaches_the_validator_as_it_is_written() {
    let folder = package("", "");
    folder.write("data/secret/1.yaml", "output_validator_args: [two words, 1000000000000000003]");
    let validator = r#"[ "$4/$5" = "two words/1000000000000000003" ] && exit 42"#;
    folder.write("output_validator/run", validator);
    assert_eq!(folder.verdict(&[], "true"), "AC");
}

#[test]
fn a_file_that_would_change_the_verdict_is_named() {
    for (file, text, named) in [
        ("data/secret/1.yaml", "args: [--fast]", "1.yaml gives the program `args`"),
        ("data/test_group.yaml", "args: ['3']", "test_group.yaml gives the program `args`"),
        ("data/secret/1.files/map.in", "", "1.files gives the program files"),
        ("include/default/grader.h", "", "include/default/grader.h"),
        ("static_validator/run", "", "static_validator judges"),
        ("output_validator/run", "exit {{code}}", "output_validator/run uses the `constants`"),
        ("output_validator/build", "exit 3", "output_validator/build failed"),
        ("output_validator/build", "true", "output_validator/build leaves no program `run`"),
        ("data/secret/2.in.gz", "", "2.in.gz is compressed"),
        (".timelimit", "2,5", ".timelimit: the time limit: `2,5` is not a number"),
        ("domjudge-problem.ini", "timelimit=0", "problem.ini: the time limit: must be above 0"),
        ("domjudge-problem.ini", "special_run='talk'", "problem.ini has `talk` run the program"),
        ("domjudge-problem.ini", "special_compare=near", "problem.ini names the checker `near`"),
    ] {
        let folder = package("constants: {code: 42}", "");
        folder.write(file, text);
        let ran = folder.judge(&[], "true");
        assert_eq!((ran.code, &*ran.stdout), (Some(1), ""), "{file}");
        assert_holds(&ran.stderr, named);
    }
}

#[test]
fn included_files_matter_only_for_their_language() {
    let folder = package("", "");
    for file in ["include/cpp/grader.h", "include/python3/grader.py", "a.cpp", "a.py", "a.sh"] {
        folder.write(file, "");
    }
    assert_holds(&folder.says("test . a.cpp", 1), "include/cpp/grader.h");
    assert_holds(&folder.says("compare . 'pypy3 a.py'", 1), "include/python3/grader.py");
    folder.says("test . sh a.sh", 0);
}
