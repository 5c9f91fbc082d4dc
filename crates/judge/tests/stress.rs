//! `judge stress`, `shrink` and `compare` as a learner runs them, far from any workspace.
#![cfg(any(target_os = "linux", target_os = "macos"))]

use pretty_assertions::assert_eq;
use serde_json::{Value, json};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

/// Its own random numbers, since those of `awk` differ from system to system.
const GENERATOR: &str = r#"BEGIN {
        x = ARGV[1] % 65521; n = ARGV[2] + 4; print n
        while (n--) { x = (x * 75 + 74) % 65537; printf "%d%s", x % 99 - 90, n ? " " : "\n" }
    }"#;
/// The largest sum of a run of numbers. With `best` at 0 it is wrong where all are negative.
const SUBARRAY: &str = "NR == 2 { for (i = 1; i <= NF; i++) { here = (here > 0 ? here : 0) + $i; if (here > best) best = here } }
                        END { print best }";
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
const RIGHT: &str = "awk -v best=-999 -f sum.awk";
const WRONG: &str = "awk -v best=0 -f sum.awk";

struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("gen.awk", GENERATOR);
        desk.write("sum.awk", SUBARRAY);
        desk.write("rooms.awk", ROOMS);
        desk.write("five.in", "5\n-8 -31 -6 -17 -40\n");
        desk
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// All that `judge` says for a command line, after which it must exit with `code`.
    fn judge(&self, line: &str, code: i32) -> String {
        let mut judge = Command::new(env!("CARGO_BIN_EXE_judge"));
        let ran =
            judge.args(shlex::split(line).unwrap()).current_dir(self.0.path()).output().unwrap();
        let said = String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap();
        assert_eq!(ran.status.code(), Some(code), "{line}\n{said}");
        said
    }
}

#[track_caller]
fn assert_says(said: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| said.contains(part)), "{parts:?} in:\n{said}");
}

#[test]
fn a_failure_is_found_shrunk_and_saved_beside_what_is_there() {
    let desk = Desk::new();
    desk.write("out/seed-7.in", "mine");
    let said = desk.judge(&format!("stress {GENERATE} {REFER} --seed 7 --save out -- {WRONG}"), 1);
    assert_says(&said, &["WA: line 1: expected `-1`, got `0`", "No validator vouched"]);
    let files =
        ["seed-7.in", "seed-7-2.in", "seed-7-2.ans"].map(|file| desk.read(&format!("out/{file}")));
    assert_eq!(files, ["mine", "1\n-1\n", "-1\n"]);
}

#[test]
fn sizes_grow_to_100_and_a_seed_repeats_a_run() {
    let desk = Desk::new();
    let calls = |seed| {
        desk.write("calls", "");
        let generator = "--generator 'sh -c \"echo $0 $1 >> calls; echo $1\"'";
        let said = desk.judge(
            &format!("stress {generator} --reference cat --count 4 --jobs 1 --seed {seed} cat"),
            0,
        );
        assert_says(
            &said,
            &["all 4 accepted", "sizes 1 to 100: 4 different inputs of 2 to 4 bytes"],
        );
        desk.read("calls")
    };
    let first = calls(1);
    let sizes: Vec<&str> = first.split_whitespace().skip(1).step_by(2).collect();
    assert_eq!(sizes, ["1", "34", "67", "100"]);
    assert_eq!(calls(1), first);
    assert_ne!(calls(2), first);
}

#[test]
fn a_helper_that_fails_is_blamed_and_the_program_is_not() {
    let desk = Desk::new();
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
        let said = desk.judge(&format!("stress {helpers} --save out -- {WRONG}"), 1);
        assert_says(&said, &[blame, "oops", "size 1"]);
        assert!(!said.contains("WA") && !desk.0.path().join("out").exists(), "{said}");
    }
    assert_says(
        &desk.judge(&format!("stress --generator gone.py {REFER} cat"), 1),
        &["the generator", "gone.py"],
    );
    desk.judge(&format!("stress {GENERATE} cat"), 2);
}

#[test]
fn the_flags_of_judge_test_apply() {
    let desk = Desk::new();
    let line =
        |flags| format!("stress {GENERATE} --reference 'echo 0.5' --count 2 {flags} echo 0.5001");
    desk.judge(&line(""), 1);
    desk.judge(&line("--tolerance 1e-3"), 0);
    desk.judge(&line("--testlib-checker true"), 0);
    let said =
        desk.judge(&format!("shrink five.in {REFER} --output-limit 1 head -c 2000 /dev/zero"), 1);
    assert_says(&said, &["OLE", "input:\n    1\n    -1\n"]);
}

#[test]
fn a_map_shrinks_to_two_by_two_however_it_was_saved() {
    let desk = Desk::new();
    let mut rng = fastrand::Rng::with_seed(5);
    let mut row =
        || (0..12).map(|_| if rng.bool() { '.' } else { '#' }).collect::<String>() + " \r\n";
    desk.write("map.in", &format!("\u{feff}9 12\r\n{}", (0..9).map(|_| row()).collect::<String>()));
    desk.judge(
        "shrink map.in --reference 'awk -f rooms.awk' --save . awk -v corners=1 -f rooms.awk",
        1,
    );
    assert!(["2 2\n.#\n#.\n", "2 2\n#.\n.#\n"].contains(&&*desk.read("map-shrunk.in")));
    assert_eq!(desk.read("map-shrunk.ans"), "2\n");
}

#[test]
fn a_step_needs_the_validator_the_reference_and_the_same_verdict() {
    let desk = Desk::new();
    desk.write(
        "three.awk",
        "NR == 1 { n = $1 } NR == 2 { ok = NF == n && n >= 3 } END { exit !ok }",
    );
    desk.write(
        "picky.sh",
        &format!("input=$(cat); echo \"$input\" | awk -f three.awk && echo \"$input\" | {RIGHT}"),
    );
    desk.write("crashes.sh", "awk -f three.awk && echo 0");
    for (line, is_vouched_for) in [
        (format!("{REFER} --validator 'awk -f three.awk' {WRONG}"), true),
        (format!("--reference 'sh picky.sh' {WRONG}"), false),
        (format!("{REFER} sh crashes.sh"), false),
    ] {
        let said = desk.judge(&format!("shrink five.in {line}"), 1);
        assert_says(&said, &["WA: ", "input:\n    3\n    -1 -1 -1\n"]);
        assert_eq!(said.contains("No validator vouched"), !is_vouched_for);
    }
}

#[test]
fn a_file_that_is_no_failure_is_not_shrunk() {
    let desk = Desk::new();
    assert_says(&desk.judge(&format!("shrink five.in {REFER} {RIGHT}"), 0), &["nothing to shrink"]);
    let said = desk.judge(&format!("shrink five.in {REFER} --validator false {WRONG}"), 1);
    assert_says(&said, &["five.in: the validator refuses"]);
    assert_says(
        &desk.judge(&format!("shrink gone.in {REFER} {WRONG}"), 1),
        &["cannot read gone.in"],
    );
}

#[test]
fn a_failure_that_is_due_to_line_ends_is_named() {
    let desk = Desk::new();
    desk.write("dos.in", "abc\r\n");
    let said = desk.judge(r#"shrink dos.in --reference 'echo 0' sh -c "tr -cd '\r' | wc -c""#, 1);
    assert_says(&said, &["dos.in fails only as it is saved", "expected `0`, got `1`"]);
}

#[test]
fn the_table_marks_a_case_that_alone_catches_a_program() {
    let desk = Desk::new();
    for (name, input, answer) in
        [("1", "2\n3 4\n", "7"), ("2", "1\n-2\n", "-2"), ("3", "1\n5\n", "5")]
    {
        desk.write(&format!("cases/{name}.in"), input);
        desk.write(&format!("cases/{name}.ans"), answer);
    }
    let programs = format!("'{RIGHT}' '{WRONG}' false");
    let said = desk.judge(&format!("compare cases {programs}"), 1);
    let rows: Vec<String> =
        said.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let marked = format!("2 AC WA RE * alone catches {WRONG}");
    assert_eq!(
        rows[1..7],
        [
            "1 AC AC RE",
            &marked,
            "3 AC AC RE",
            "",
            "verdict AC WA RE",
            "accepted 3 of 3 2 of 3 0 of 3"
        ]
    );

    let said = desk.judge(&format!("compare cases {programs} --json"), 1);
    let lines = said.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let found: Value = lines
        .map(|line| json!([line["verdict"], line["caught_only_by"], line["cases"][1]["verdict"]]))
        .collect();
    assert_eq!(found, json!([["AC", null, "AC"], ["WA", "2", "WA"], ["RE", null, "RE"]]));
    desk.judge(&format!("compare cases '{RIGHT}'"), 0);
}

#[test]
fn a_second_program_does_not_become_an_argument_in_silence() {
    let desk = Desk::new();
    for file in ["cases/1.in", "cases/1.ans", "a.py", "b.cpp"] {
        desk.write(file, "");
    }
    assert_says(
        &desk.judge("test cases true a.py b.cpp", 0),
        &["b.cpp is an argument", "`compare`"],
    );
    assert!(!desk.judge("test cases true a.py", 0).contains("note"));
}
