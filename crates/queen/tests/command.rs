//! The input format, and the `queen` command as a user runs it.

use crate::model;
use judge_io::testing::{Ran, check_fixtures, check_reading, run_program};
use pretty_assertions::assert_eq;

const PROGRAM: &str = env!("CARGO_BIN_EXE_queen");
/// She can only move along the diagonal. The last cell takes two moves, or three if she crosses the
/// black piece after capturing it.
const DIAGONAL: &str = "3\n3\nQWW\nWBW\nWW.\n";

fn run(arguments: &[&str], input: &str) -> Ran {
    run_program(PROGRAM, arguments, input)
}

#[test]
fn every_fixture_is_answered_with_and_without_strict() {
    check_fixtures(PROGRAM, &[], "../../fixtures/queen");
    check_fixtures(PROGRAM, &["--strict"], "../../fixtures/queen");
}

#[test]
fn reading_copes_with_any_form_any_damage_and_short_reads() {
    check_reading(queen::answer, model::generator::inputs(), |_, line| line >= 2);
}

#[test]
fn limits_with_and_without_strict() {
    for (text, answer) in [
        ("1\n0\nQ\n", "1\n"),
        ("2 1\nQ.\n..\n", "3\n"),
        ("2\n18446744073709551615\nQ.\nWW\n", "1\n"),
    ] {
        assert_eq!(run(&[], text).stdout, answer);
        assert_eq!(run(&["--strict"], text).code, Some(1));
    }
    for text in
        ["10001\n1\n", "0\n1\n", "1\n18446744073709551616\nQ\n", "10000 1\n", "2\n1\nQ.\n..\n..\n"]
    {
        let Ran { code, stdout, .. } = run(&[], text);
        assert_eq!((code, stdout.as_str()), (Some(1), ""), "{text:?}");
    }
}

#[test]
fn the_help_has_an_example_that_works() {
    let help = run(&["--help"], "").stdout;
    let example: Vec<&str> =
        help.lines().filter(|line| line.starts_with("    ") && !line.contains("--")).collect();
    assert!(help.contains("is 7"));
    assert_eq!(run(&[], &example.join("\n")).stdout, "7\n");
}

#[test]
fn json_with_and_without_a_route() {
    assert_eq!(run(&["--json", "--moves", "1"], DIAGONAL).stdout, "{\"moves\":1,\"count\":1}\n");
    let crossing = "{\"moves\":3,\"count\":3,\"route\":[[0,0],[1,1],[0,0],[2,2]]}\n";
    assert_eq!(run(&["--json", "--to", "(2, 2)"], DIAGONAL).stdout, crossing);
    assert_eq!(
        run(&["--json", "--to", "0,1"], DIAGONAL).stdout,
        "{\"moves\":3,\"count\":3,\"route\":[]}\n"
    );
}

#[test]
fn no_route_is_an_answer_and_an_impossible_request_is_not() {
    let Ran { code, stdout, .. } = run(&["--to", "2,2", "--moves", "1"], DIAGONAL);
    assert_eq!(
        (code, stdout.as_str()),
        (Some(0), "No sequence of exactly 1 move ends on (2, 2).\n")
    );
    for (arguments, cause) in [
        (&["--to", "3,0"][..], "off the 3x3 board"),
        (&["--to", "-1,0"], "ROW,COL"),
        (&["--to", "0,0", "--moves", "1000001"], "at most 1000000 moves"),
    ] {
        let Ran { code, stderr, .. } = run(arguments, DIAGONAL);
        assert!(code == Some(2) && stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn a_cell_out_of_reach_has_its_reason() {
    for (board, to, reason) in [
        (DIAGONAL, "0,1", "blocked: a white piece"),
        ("3 1 QW. WW. ...", "2,2", "blocked: white pieces shut off"),
        ("2 1 QW WW", "0,0", "she has no move"),
        ("3 1 QWW WBW WW.", "2,2", "too far: it takes 2 moves"),
        (
            "3 4 WQW .W. W.W",
            "1,0",
            "wrong parity: she is there after 1 move, and cannot waste exactly 3",
        ),
    ] {
        assert!(run(&["--to", to], board).stderr.contains(reason), "{reason}");
        assert!(run(&["--to", to, "--show"], board).stdout.contains(reason), "{reason}");
    }
}

#[test]
fn show_has_the_move_on_which_each_cell_is_first_reached() {
    let shown = run(&["--show"], DIAGONAL).stdout;
    assert!(
        shown.contains("first reached on move") && shown.contains("2 W W .    2 W W 2 "),
        "{shown}"
    );
}

#[test]
fn show_has_the_route_the_board_and_the_counts() {
    assert_eq!(
        run(&["--show", "--to", "2,2", "--moves", "7"], DIAGONAL).stdout,
        include_str!("expected/show.txt")
    );
}

#[test]
fn the_svg_is_the_readmes_picture() {
    let dir = tempfile::tempdir().unwrap();
    let svg = dir.path().join("picture.svg");
    run(&["../../fixtures/queen/sample.in", "--to", "5,3", "--svg", svg.to_str().unwrap()], "");
    assert_eq!(
        std::fs::read_to_string(svg).unwrap(),
        include_str!("../picture.svg"),
        "run `just pictures`"
    );
}

#[test]
fn a_board_too_large_to_draw_is_still_answered() {
    let Ran { code, stdout, stderr, .. } =
        run(&["--show", "../../fixtures/queen/full-size-empty.in"], "");
    assert_eq!((code, stdout.as_str()), (Some(0), "90000\n"));
    assert!(stderr.contains("too large to draw: --show takes up to 100x100"));
}
