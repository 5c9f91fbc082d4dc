//! `judge compare`, which judges several programs and prints a table.
#![cfg(any(target_os = "linux", target_os = "macos"))]

use crate::harness::{Folder, assert_holds};
use judge_io::testing::has_tools;
use pretty_assertions::assert_eq;
use serde_json::{Value, json};

/// The lines of a table, with one space between their cells.
fn rows(table: &str) -> Vec<String> {
    table.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

/// For each program, what `pointers` lead to in its line of JSON.
fn picked(lines: &str, pointers: [&str; 3]) -> Value {
    let lines = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    lines.map(|line| json!(pointers.map(|pointer| line.pointer(pointer).unwrap()))).collect()
}

#[test]
fn the_table_marks_a_case_that_alone_catches_a_program() {
    let folder = Folder::of(&[]);
    for (name, number) in [("1", "7"), ("2", "-2"), ("3", "5")] {
        folder.write(&format!("cases/{name}.in"), number);
        folder.write(&format!("cases/{name}.ans"), number);
    }
    let line = "compare cases cat 'tr -d -' false";
    assert_eq!(
        rows(&folder.says(line, 1))[1..7],
        [
            "1 AC AC RE",
            "2 AC WA RE * alone catches tr -d -",
            "3 AC AC RE",
            "",
            "verdict AC WA RE",
            "accepted 3 of 3 2 of 3 0 of 3"
        ]
    );
    let lines = folder.says(&format!("{line} --json"), 1);
    assert_eq!(
        picked(&lines, ["/verdict", "/caught_only_by", "/cases/1/verdict"]),
        json!([["AC", null, "AC"], ["WA", "2", "WA"], ["RE", null, "RE"]])
    );
    folder.says("compare cases cat", 0);
}

#[test]
fn a_program_that_does_not_compile_gets_ce_and_the_others_are_judged() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let folder = Folder::answering("");
    folder.write("bad.c", "#error \x1b[2J unfinished");
    let table = folder.says("compare . bad.c true", 1);
    assert_eq!(rows(&table)[1..5], ["a CE AC", "", "verdict CE AC", "accepted 0 of 1 1 of 1"]);
    assert_holds(&table, "bad.c:1:");
    assert!(!table.contains('\x1b'), "{table}");

    let ran = folder.run(&[], &["compare", ".", "--json", "bad.c", "true"]);
    assert_eq!(
        picked(&ran.stdout, ["/verdict", "/caught_only_by", "/cases/0/verdict"]),
        json!([["CE", null, "CE"], ["AC", null, "AC"]])
    );
    assert_holds(&ran.stderr, "unfinished");

    let ran = folder.run(&["CC=absent-cc"], &["compare", ".", "bad.c", "true"]);
    assert_eq!((ran.code, &*ran.stdout), (Some(1), ""));
    assert_holds(&ran.stderr, "needs the compiler `absent-cc`");
}
