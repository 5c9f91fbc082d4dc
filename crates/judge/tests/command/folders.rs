//! Which files `judge test` takes for cases.
#![cfg(any(target_os = "linux", target_os = "macos"))]

use crate::harness::{Folder, assert_holds};
use pretty_assertions::assert_eq;
use std::os::unix::fs::symlink;

/// Each input and its answer hold the input's name, so `cat` passes only if they are paired rightly.
fn paired(pairs: &[(&str, &str)]) -> Folder {
    let folder = Folder::of(&[]);
    for (input, answer) in pairs {
        folder.write(input, input);
        folder.write(answer, input);
    }
    folder
}

const LAYOUTS: [(&str, &str); 22] = [
    ("1.in", "1.out"),
    ("2.in", "2.sol"),
    ("data/invalid_moves/3.in", "data/invalid_moves/3.ans"),
    ("04", "04.a"),
    ("I.5", "O.5"),
    ("in/six", "out/six"),
    ("in/07", "out/07"),
    ("in/eight.txt", "out/eight.txt"),
    ("in/nine.in", "out/nine.out"),
    ("in/ten.in", "out/ten.in"),
    ("input/input11.txt", "output/output11.txt"),
    ("sum.in.12a", "sum.out.12a"),
    ("sum.in.12i", "sum.out.12i"),
    ("sum.in.12o", "sum.out.12o"),
    ("sum.in.a", "sum.out.a"),
    ("sum.in.c", "sum.out.c"),
    ("a_input13.txt", "a_output13.txt"),
    ("Inputs/Case14.TXT", "OUTPUTS/case14.txt"),
    ("sampleInput15.txt", "sampleOutput15.txt"),
    ("样例16.IN", "样例16.out"),
    ("17/input.txt", "17/output.txt"),
    ("in/18.txt", "ans/18.txt"),
];

#[test]
fn every_layout_is_read_even_in_one_folder() {
    let cases = paired(&LAYOUTS).json(&[], "cat");
    assert_eq!(cases.len(), LAYOUTS.len(), "{cases:?}");
    assert!(cases.iter().all(|case| case["verdict"] == "AC"), "{cases:?}");
}

#[test]
fn either_half_of_any_layout_fails_by_name() {
    for half in LAYOUTS.into_iter().flat_map(|(input, answer)| [input, answer]) {
        let folder = Folder::of(&[("whole.in", ""), ("whole.ans", ""), (half, "")]);
        let ran = folder.judge(&[], "cat");
        assert_eq!(ran.code, Some(1), "{half}");
        assert_holds(&ran.stdout, &format!("so {half} has no "));
        assert_holds(&ran.stdout, "1 of 2 accepted");
    }
}

#[test]
fn one_input_of_any_layout_may_stand_for_the_folder() {
    let folder = paired(&LAYOUTS);
    for (input, _) in LAYOUTS {
        let ran = folder.run(&[], &["test", input, "cat"]);
        assert_holds(&(ran.stdout + &ran.stderr), &format!("{input}: 1 of 1 accepted"));
    }
    assert_holds(&folder.run(&[], &["test", "1.out", "cat"]).stderr, "is not the input of a case");
    folder.write("puzzle.toml", "time_limit_seconds = 7");
    assert_holds(&folder.run(&[], &["test", "in/six", "cat"]).stdout, "of 7,000 ms");
}

#[test]
fn the_words_may_also_be_part_of_a_name() {
    let stems = ["way-in", "way-out", "in", "out", "A", "a", "I", "O", "in/x", "out/x", "readme"];
    let folder = Folder::of(&[]);
    for stem in stems {
        folder.write(&format!("{stem}.in"), stem);
        folder.write(&format!("{stem}.ans"), stem);
    }
    let ran = folder.judge(&[], "cat");
    assert_holds(&ran.stdout, if cfg!(target_os = "linux") { "11 of 11" } else { "10 of 10" });
    let two_inputs = Folder::of(&[("way-in.in", ""), ("way-out.in", "")]);
    assert_eq!(two_inputs.verdicts(&[], "cat"), "way-in FAIL, way-out FAIL");
    let lost = Folder::of(&[("way-in.in", ""), ("way-in.ans", ""), ("way-out.ans", "")]);
    assert_eq!(lost.verdicts(&[], "cat"), "way-in AC, way-out FAIL");
}

#[test]
fn strays_do_not_matter() {
    let folder = paired(&[("1.in", "1.out"), ("in/2.txt", "out/2.txt")]);
    let strays = "notes.txt sol.cpp sol input.py output.py gen_input2.py in/README input_format.txt \
                  1.in.bak 1.out~ 1.in:Zone.Identifier 1.out:Zone.Identifier \
                  main main.o libm.a .3.in data/invalid_input/4.in";
    strays.split(' ').for_each(|name| folder.write(name, "text"));
    folder.write("a.out", "\x7fELF\0\0");
    for (target, link) in [("nowhere", "latest"), ("nowhere", ".#1.in"), (".", "again")] {
        symlink(target, folder.path(link)).unwrap();
    }
    assert_eq!(folder.verdicts(&[], "cat"), "1 AC, in/2.txt AC");
    symlink("nowhere", folder.path("5.in")).unwrap();
    assert_eq!(folder.verdicts(&[], "cat"), "1 AC, 5 FAIL, in/2.txt AC");
}

#[test]
fn only_picks_cases_by_name() {
    let folder = paired(&[("big-1.in", "big-1.out"), ("small.in", "small.out")]);
    assert_eq!(folder.verdicts(&["--only", "ig-"], "cat"), "big-1 AC");
    let ran = folder.judge(&["--only", "huge"], "cat");
    assert_eq!((ran.code, &*ran.stderr), (Some(1), "error: no case's name holds `huge`\n"));
}

#[test]
fn the_summary_names_the_current_folder_too() {
    let folder = Folder::answering("");
    let dir = folder.0.path().canonicalize().unwrap().display().to_string();
    assert_holds(&folder.run(&[], &["test", &dir, "true"]).stdout, &format!("{dir}: 1 of 1"));
}
