//! `judge stress`, `shrink` and `generate` as a learner runs them, far from any workspace.
#![cfg(any(target_os = "linux", target_os = "macos"))]

use crate::harness::puzzle::Puzzle;
use crate::harness::{Folder, JUDGE, allow_ctrl_c, assert_holds, assert_says};
use judge_io::testing::has_tools;
use pretty_assertions::assert_eq;
use std::path::Path;
use std::process::{Command, Stdio};

/// It makes its own random numbers, since those of `awk` differ from system to system.
const GENERATOR: &str = r#"BEGIN {
        x = ARGV[1] % 65521; n = ARGV[2] + 4; print n
        while (n--) { x = (x * 75 + 74) % 65537; printf "%d%s", x % 99 - 90, n ? " " : "\n" }
    }"#;
/// The largest sum of a run of numbers. With `best` at 0 it is wrong where all are negative.
const SUBARRAY: &str = "NR == 2 { for (i = 1; i <= NF; i++) { here = (here > 0 ? here : 0) + $i; if (here > best) best = here } }
                        END { print best }";
const VALIDATOR: &str = "NR == 1 { n = $1 } NR == 2 { ok = NF == n } END { exit !ok }";
/// The rooms of a map. With `corners` it also walks diagonally.
const ROOMS: &str = "function fill(r, c,   a, b) {
        if (!open[r, c]) return 0
        open[r, c] = 0
        for (a = -1; a < 2; a++) for (b = -1; b < 2; b++) if (corners || !a || !b) fill(r + a, c + b)
        return 1
    }
    NR == 1 { rows = $1; cols = $2 }
    NR > 1 { for (c = 1; c <= cols; c++) open[NR - 1, c] = substr($0, c, 1) == \".\" }
    END { for (r = 1; r <= rows; r++) for (c = 1; c <= cols; c++) rooms += fill(r, c); print rooms + 0 }";

const GENERATE: &str = "--generator 'awk -f gen.awk'";
const REFER: &str = "--reference 'awk -v best=-999 -f sum.awk'";
const VALIDATE: &str = "--validator 'awk -f valid.awk'";
const RIGHT: &str = "awk -v best=-999 -f sum.awk";
const WRONG: &str = "awk -v best=0 -f sum.awk";

/// A folder with the programs above, unless `awk` is missing.
fn folder() -> Option<Folder> {
    let five = ("five.in", "5\n-8 -31 -6 -17 -40\n");
    let files = [
        ("gen.awk", GENERATOR),
        ("sum.awk", SUBARRAY),
        ("rooms.awk", ROOMS),
        ("valid.awk", VALIDATOR),
        five,
    ];
    has_tools(&["awk"]).then(|| Folder::of(&files))
}

#[test]
fn a_failure_is_found_shrunk_and_saved_beside_what_is_there() {
    let Some(folder) = folder() else { return };
    folder.write("out/seed-7.in", "mine");
    let said = folder
        .says(&format!("stress {GENERATE} {REFER} {VALIDATE} --seed 7 --save out -- {WRONG}"), 1);
    assert_says(&said, &["WA: line 1: expected `-1`, got `0`", "Edited, and still valid"]);
    let files = ["seed-7.in", "seed-7-2.in", "seed-7-2.ans"]
        .map(|file| folder.read(&format!("out/{file}")));
    assert_eq!(files, ["mine", "1\n-1\n", "-1\n"]);
}

#[test]
fn sizes_grow_to_100_and_a_seed_repeats_a_run() {
    let Some(folder) = folder() else { return };
    let calls = |seed| {
        folder.write("calls", "");
        let generator = "--generator 'sh -c \"echo $0 $1 >> calls; echo $1\"'";
        let said = folder.says(
            &format!("stress {generator} --reference cat --count 4 --jobs 1 --seed {seed} cat"),
            0,
        );
        assert_says(
            &said,
            &["all 4 accepted", "sizes 1 to 100: 4 different inputs of 2 to 4 bytes"],
        );
        folder.read("calls")
    };
    let first = calls(1);
    let sizes: Vec<&str> = first.split_whitespace().skip(1).step_by(2).collect();
    assert_eq!(sizes, ["1", "34", "67", "100"]);
    assert_eq!(calls(1), first);
    assert_ne!(calls(2), first);
}

#[test]
fn a_helper_that_fails_is_blamed_and_the_program_is_not() {
    let Some(folder) = folder() else { return };
    let broken = "'sh -c \"echo oops >&2; exit 3\"'";
    for (helpers, blame) in [
        (format!("--generator {broken} {REFER}"), "error: the generator failed on seed"),
        (format!("{GENERATE} --reference {broken}"), "error: the reference failed: exit code 3"),
        (format!("{GENERATE} {REFER} --validator {broken}"), "error: the validator refuses"),
        (
            format!("{GENERATE} {REFER} --testlib-checker {broken}"),
            "error: the checker itself failed",
        ),
    ] {
        let said = folder.says(&format!("stress {helpers} --save out -- {WRONG}"), 1);
        assert_says(&said, &[blame, "oops", "size 1"]);
        assert!(!said.contains("WA") && !Path::new(&folder.path("out")).exists(), "{said}");
    }
    assert_says(
        &folder.says(&format!("stress --generator gone.py {REFER} cat"), 1),
        &["the generator", "gone.py"],
    );
    folder.says(&format!("stress {GENERATE} {REFER}"), 2);
}

#[test]
fn the_flags_of_judge_test_apply() {
    let Some(folder) = folder() else { return };
    let line =
        |flags| format!("stress {GENERATE} --reference 'echo 0.5' --count 2 {flags} echo 0.5001");
    folder.says(&line(""), 1);
    folder.says(&line("--tolerance 1e-3"), 0);
    folder.says(&line("--testlib-checker true"), 0);
    let said = folder.says(
        &format!("shrink five.in {REFER} {VALIDATE} --output-limit 1 head -c 2000 /dev/zero"),
        1,
    );
    assert_says(&said, &["OLE", "input:\n    1\n    0\n"]);
}

#[test]
fn stress_and_shrink_say_which_limits_they_use() {
    let puzzle = Puzzle::new("limited", &["--plain"]);
    puzzle.write("fixtures/NAME/puzzle.toml", "time_limit_seconds = 7\nmemory_limit_kb = 99000");
    puzzle.write("puzzle.toml", "time_limit_seconds = 9");
    let stress = ["stress", "--generator=sh -c 'cat sample.in'", "--count=1"];
    let shrink = ["shrink", "sample.in", "--validator=true"];
    puzzle.write("sample.in", "1 2\nST\n");
    for task in [stress, shrink] {
        let says = |more: &[&str]| puzzle.judge(&[&task, more].concat()).unwrap();
        assert_holds(
            &says(&["--memory-limit=50000", "true"]),
            "limits are 9,000 ms and 50,000 KB.",
        );
        let own = says(&["--puzzle=limited"]);
        assert!(
            own.contains("limits are 7,000 ms and 99,000 KB.") && !own.contains("puzzle has"),
            "{own}"
        );
        let another = ["limits are 2,000 ms and 262,144 KB.", "puzzle has 7,000 ms and 99,000 KB."];
        assert_says(&says(&["--puzzle=limited", "--testlib-checker=true", "true"]), &another);
    }
}

#[test]
fn a_map_shrinks_to_two_by_two_however_it_was_saved() {
    let Some(folder) = folder() else { return };
    let mut rng = fastrand::Rng::with_seed(5);
    let mut row =
        || (0..12).map(|_| if rng.bool() { '.' } else { '#' }).collect::<String>() + " \r\n";
    folder
        .write("map.in", &format!("\u{feff}9 12\r\n{}", (0..9).map(|_| row()).collect::<String>()));
    folder.says(
        "shrink map.in --validator true --reference 'awk -f rooms.awk' --save . awk -v corners=1 -f rooms.awk",
        1,
    );
    assert!(["2 2\n.#\n#.\n", "2 2\n#.\n.#\n"].contains(&&*folder.read("map-shrunk.in")));
    assert_eq!(folder.read("map-shrunk.ans"), "2\n");
}

#[test]
fn a_step_needs_the_validator_the_reference_and_the_same_verdict() {
    let Some(folder) = folder() else { return };
    folder.write(
        "three.awk",
        "NR == 1 { n = $1 } NR == 2 { ok = NF == n && n >= 3 } END { exit !ok }",
    );
    folder.write(
        "picky.sh",
        &format!("input=$(cat); echo \"$input\" | awk -f three.awk && echo \"$input\" | {RIGHT}"),
    );
    folder.write("crashes.sh", "awk -f three.awk && echo 0");
    for line in [
        format!("{REFER} --validator 'awk -f three.awk' {WRONG}"),
        format!("--reference 'sh picky.sh' --validator true {WRONG}"),
        format!("{REFER} --validator true sh crashes.sh"),
    ] {
        let said = folder.says(&format!("shrink five.in {line}"), 1);
        assert_says(&said, &["WA: ", "input:\n    3\n    -1 -1 -1\n"]);
    }
    assert_holds(&folder.says(&format!("shrink five.in {REFER} {WRONG}"), 2), "--validator true");
}

#[test]
fn a_file_that_is_no_failure_is_not_shrunk() {
    let Some(folder) = folder() else { return };
    assert_says(
        &folder.says(&format!("shrink five.in {REFER} {VALIDATE} {RIGHT}"), 0),
        &["nothing to shrink"],
    );
    let said = folder.says(&format!("shrink five.in {REFER} --validator false {WRONG}"), 1);
    assert_says(&said, &["five.in: the validator refuses"]);
    assert_says(
        &folder.says(&format!("shrink gone.in {REFER} {VALIDATE} {WRONG}"), 1),
        &["cannot read gone.in"],
    );
}

#[test]
fn a_failure_that_is_due_to_line_ends_is_named() {
    let Some(folder) = folder() else { return };
    folder.write("dos.in", "abc\r\n");
    let said = folder.says(
        r#"shrink dos.in --validator true --reference 'echo 0' sh -c "tr -cd '\r' | wc -c""#,
        1,
    );
    assert_says(&said, &["dos.in fails only as it is saved", "expected `0`, got `1`"]);
}

#[test]
fn a_second_program_does_not_become_an_argument_in_silence() {
    let Some(folder) = folder() else { return };
    for file in ["cases/1.in", "cases/1.ans", "a.py", "b.cpp"] {
        folder.write(file, "");
    }
    assert_says(
        &folder.says("test cases true a.py b.cpp", 0),
        &["b.cpp is an argument", "`compare`"],
    );
    assert!(!folder.says("test cases true a.py", 0).contains("note"));

    for executable in ["venv/bin/python", "first", "second"] {
        folder.write(executable, "#!/bin/sh");
    }
    assert!(!folder.says("test cases venv/bin/python a.py", 0).contains("note"));
    assert_holds(&folder.says("test cases venv/bin/python a.py b.cpp", 0), "b.cpp is an argument");
    assert_holds(&folder.says("test cases ./first ./second", 0), "./second is an argument");
}

#[test]
fn all_that_is_saved_is_valid_and_fails_though_the_generator_ignores_its_size() {
    let Some(folder) = folder() else { return };
    // The problem is to find the place of the 1 in a permutation, and the program looks at only the
    // first three places.
    folder.write(
        "shuffle.awk",
        r#"function draw(most) { x = (x * 75 + 74) % 65537; return x % most + 1 }
        BEGIN {
            x = ARGV[1] % 65521; n = draw(20) + 11; print n
            for (i = 1; i <= n; i++) { j = draw(i); p[i] = p[j]; p[j] = i }
            for (i = 1; i <= n; i++) printf "%d%s", p[i], i < n ? " " : "\n"
        }"#,
    );
    folder.write(
        "find.awk",
        "NR == 2 { for (i = 1; i <= most; i++) if ($i == 1) at = i; print at + 0 }",
    );
    folder.write(
        "valid.awk",
        "NR == 1 { n = $1 } NR == 2 { ok = NF == n; for (i = 1; i <= NF; i++) seen[$i] = 1 }
         END { for (i = 1; i <= n; i++) ok = ok && seen[i]; exit !ok }",
    );
    let helpers = "--generator 'awk -f shuffle.awk' --reference 'awk -v most=99 -f find.awk'";
    let program = "awk -v most=3 -f find.awk";
    for (dir, validator, original) in [("as-made", "", ""), ("edited", VALIDATE, "-original")] {
        let line = format!("stress {helpers} {validator} --seed 3 --save {dir} -- {program}");
        let said = folder.says(&line, 1);
        assert_eq!(said.contains("give --validator"), validator.is_empty(), "{said}");
        assert_eq!(folder.says(&line, 1), said);
        let saved = if validator.is_empty() { "0 of 1" } else { "0 of 2" };
        assert_holds(&folder.says(&format!("test {dir} {program}"), 1), saved);
        folder.says(&format!("test {dir} --testlib-checker true awk -f valid.awk"), 0);

        // The report has the generator's input, and the arguments that make it again.
        let original = folder.read(&format!("{dir}/seed-3{original}.in"));
        assert!(original.starts_with("12\n") || original.starts_with("13\n"), "{original}");
        assert_holds(&said, original.replace('\n', "\n    ").trim_end());
        let seed = said.split_once("from seed ").unwrap().1.split_once(',').unwrap().0;
        let again =
            judge_io::testing::run_program("awk", &["-f", &folder.path("shuffle.awk"), seed], "");
        assert_eq!(again.stdout, original);
    }
    assert_eq!(folder.read("edited/seed-3.in").len(), "4\n2 3 4 1\n".len());
}

#[test]
fn a_long_result_is_kept_in_a_file_even_without_save() {
    let folder = Folder::of(&[("long", &format!("{}\n", "x".repeat(201)))]);
    for line in [
        "stress --generator \"sh -c 'cat long'\" --reference cat true",
        "shrink long --validator 'cmp - long' --reference cat true",
    ] {
        let words = shlex::split(line).unwrap();
        let words = Vec::from_iter(words.iter().map(String::as_str));
        let said = folder.run(&[&format!("TMPDIR={}", folder.path(""))], &words).stdout;
        let saved = said.split_once("Saved as ").unwrap().1.split_once(" and ").unwrap().0;
        assert_eq!(folder.read(saved), folder.read("long"));
    }
}

#[test]
fn ctrl_c_keeps_the_best_failure_so_far() {
    allow_ctrl_c();
    // The signal comes from the generator while a shorter input is sought, and then from the
    // validator while the input is edited.
    let interrupt = "{ kill -INT $(cat pid); sleep 60; }";
    let generator = "echo >>calls; echo 5 6 7 8";
    for (generator, validator, best) in [
        (format!("[ -f calls ] && {interrupt}; {generator}"), "true".into(), "5 6 7 8\n"),
        (generator.into(), format!("[ $(wc -w) -lt 2 ] && {interrupt}; true"), "5 6\n"),
    ] {
        let folder = Folder::of(&[("gen.sh", &generator), ("valid.sh", &validator)]);
        let flags = "--generator 'sh gen.sh' --validator 'sh valid.sh' --reference cat --count 1";
        let script = format!("echo $$ >pid; exec \"$0\" stress {flags} --seed 1 --save out true");
        let mut command = Command::new("sh");
        command.args(["-c", &script, JUDGE]).current_dir(folder.0.path()).stdin(Stdio::null());
        let ran = command.output().unwrap();
        assert_eq!(ran.status.code(), Some(130));
        assert_holds(&String::from_utf8_lossy(&ran.stdout), "the best input so far");
        assert_eq!(folder.read("out/seed-1.in"), best);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_outlives_the_file_of_the_tool() {
    // The generator deletes the copy of `judge` that runs it, as Cargo does when it builds a new one.
    let folder = Folder::of(&[("gen.sh", "rm -f judge; echo 5")]);
    let through_a_copy = ["sh", "-c", r#"cp "$0" judge && exec ./judge "$@""#];
    let arguments = ["stress", "--generator", "sh gen.sh", "--reference", "cat", "echo", "6"];
    let ran = folder.run(&through_a_copy, &arguments);
    assert_eq!(ran.stderr, "");
    assert_holds(&ran.stdout, "WA: line 1: expected `5`, got `6`");
}

#[test]
fn without_a_reference_it_finds_crashes_and_what_a_checker_refuses() {
    let Some(folder) = folder() else { return };
    let passed = folder.says(&format!("stress {GENERATE} --count 3 -- {WRONG}"), 0);
    assert_says(&passed, &["all 3 ran without a fault", "no output was compared"]);

    let crashed = folder.says(
        &format!("stress {GENERATE} {VALIDATE} --seed 1 --save out -- awk 'NF > 6 {{ exit 5 }}'"),
        1,
    );
    assert_says(&crashed, &["RE: exit code 5", "no output was compared"]);
    assert!(folder.read("out/seed-1.in").starts_with("7\n"));
    assert!(!crashed.contains("expected") && !Path::new(&folder.path("out/seed-1.ans")).exists());

    let checker = "--testlib-checker \"sh -c 'grep -q yes $1'\"";
    assert_holds(
        &folder.says(&format!("stress {GENERATE} {checker} echo no"), 1),
        "WA: the checker refuses",
    );
    folder.says(&format!("stress {GENERATE} {checker} --count 2 echo yes"), 0);
    assert_holds(
        &folder.says(&format!("shrink five.in {VALIDATE} false"), 1),
        "input:\n    1\n    0\n",
    );
}

#[test]
fn a_checker_that_refuses_the_reference_is_not_the_programs_fault() {
    let Some(folder) = folder() else { return };
    for task in [format!("stress {GENERATE}"), format!("shrink five.in {VALIDATE}")] {
        let said = folder.says(&format!("{task} {REFER} --testlib-checker false -- {RIGHT}"), 1);
        assert_holds(&said, "the checker refuses the reference's own answer");
        assert!(!said.contains("WA"), "{said}");
    }
}

#[test]
fn a_generator_must_print_something_but_not_every_time() {
    let folder = Folder::of(&[]);
    for line in [
        "stress --generator true --reference cat --count 20 cat",
        "generate --generator true --reference cat set",
    ] {
        assert_holds(&folder.says(line, 1), "error: the generator prints nothing");
    }
    folder.says(
        "stress --generator \"sh -c '[ $1 = 1 ] || echo $1'\" --reference cat --count 3 cat",
        0,
    );
}

#[test]
fn the_error_for_a_slow_helper_names_the_flag_for_its_time() {
    let Some(folder) = folder() else { return };
    let endless = "--reference \"sh -c 'while :; do :; done'\" --helper-time-limit 0.2";
    assert_says(
        &folder.says(&format!("stress {GENERATE} {endless} --count 1 cat"), 1),
        &[
            "error: the reference failed",
            "it has 0.2 s; `stress`, `shrink` and `generate` take --helper-time-limit",
        ],
    );
}

#[test]
fn sanitize_finds_a_bad_index_that_changes_no_answer() {
    let Some(folder) = folder().filter(|_| has_tools(&["gcc"])) else { return };
    let source = "#include <stdio.h>\nint a[8], n;\nint main(void) {\n  scanf(\"%d\", &n);\n  return a[n] < 0 && n < 0;\n}\n";
    folder.write("index.c", source);
    let said = folder
        .says(&format!("stress {GENERATE} {VALIDATE} --sanitize --count 30 --seed 1 index.c"), 1);
    assert_says(&said, &["RE: ", "index.c:5", "input:\n    8\n"]);
}

#[test]
fn generate_writes_a_whole_set_or_nothing() {
    let Some(folder) = folder() else { return };
    let line = |flags| format!("generate {GENERATE} {REFER} --count 3 --seed 1 {flags}");
    assert_holds(&folder.says(&line("set"), 0), "set: wrote 3 cases");
    assert!(
        folder.read("set/01.in").starts_with("5\n")
            && folder.read("set/03.in").starts_with("104\n")
    );
    assert_holds(&folder.says(&format!("test set {RIGHT}"), 0), "3 of 3");

    assert_holds(&folder.says(&line("set"), 1), "01.in exists, so nothing was written");
    let refused = folder.says(&line("--validator \"awk 'NF > 99 { exit 1 }'\" other"), 1);
    assert_says(&refused, &["the validator refuses", "size 100"]);
    assert!(!Path::new(&folder.path("other")).exists());
    folder.says(&format!("generate {GENERATE} other"), 2);

    // This file gets in the way only after the names were checked, so it is writing that fails.
    let late = "--generator \"sh -c 'mkdir -p late; touch late/03.ans; echo $0'\"";
    assert_holds(
        &folder.says(&format!("generate {late} --reference cat --count 3 late"), 1),
        "03.ans",
    );
    assert_eq!(std::fs::read_dir(folder.path("late")).unwrap().count(), 1);

    let idle =
        folder.says("generate --generator \"sh -c 'echo 1'\" --reference true --count 3 idle", 0);
    assert_says(&idle, &["2 of them repeat an earlier input", "Every answer is empty"]);
}
