//! The `nightmare` command as a user runs it. The behaviour that every solver's command gets from
//! `judge-io` is tested here too, so that the other solvers need not repeat it.

use judge_io::testing::{Ran, check_fixtures, run_program};
use pretty_assertions::assert_eq;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_nightmare");
const DETOUR: &str = "1\n2 7\n2 1 1 1 1 1 3\n0 0 0 4 0 0 0\n";

fn run(arguments: &[&str], input: &str) -> Ran {
    run_program(PROGRAM, arguments, input)
}

#[test]
fn every_fixture_is_answered_with_and_without_strict() {
    check_fixtures(PROGRAM, &[], "../../fixtures/nightmare");
    check_fixtures(PROGRAM, &["--strict"], "../../fixtures/nightmare");
}

#[test]
fn it_takes_a_file_or_a_dash_and_any_fuse() {
    assert_eq!(run(&["../../fixtures/nightmare/sample.in"], "").stdout, "4\n-1\n8\n");
    assert_eq!(run(&["-", "--fuse", "7"], DETOUR).stdout, "6\n");
    assert_eq!(run(&["--fuse=1"], DETOUR).stdout, "-1\n");
}

#[test]
fn the_help_has_an_example_that_works() {
    let help = run(&["--help"], "").stdout;
    let example: Vec<&str> = help
        .lines()
        .filter(|line| line.trim().starts_with(char::is_numeric) && line.starts_with("    "))
        .collect();
    assert!(help.contains("is 8") && help.contains("--strict"));
    assert_eq!(run(&[], &example.join("\n")).stdout, "8\n");
    assert_eq!(
        run(&["--version"], "").stdout,
        concat!("nightmare ", env!("CARGO_PKG_VERSION"), "\n")
    );
}

#[test]
fn bad_usage_exits_with_2() {
    let misuses = [
        &["--fuse", "0"][..],
        &["--fuse", "65536"],
        &["--fuse"],
        &["--svg", "--show"],
        &["--svg", "-"],
        &["--show", "--json"],
        &["--show=1"],
        &["a", "b"],
        &["--\x1b"],
    ];
    for arguments in misuses {
        let Ran { code, stdout, stderr, .. } = run(arguments, DETOUR);
        assert_eq!((code, stdout.as_str()), (Some(2), ""), "{arguments:?}");
        assert!(stderr.contains("--help") && !stderr.contains('\x1b'));
    }
}

#[test]
fn an_error_keeps_earlier_answers_and_points_at_both_starts() {
    let Ran { code, stdout, stderr, .. } = run(&[], "Title\n2\n1 2\n2 3\n2 2\n1\t2\n2 3\n");
    assert_eq!((code, stdout.as_str()), (Some(1), "1\n"));
    assert_eq!(stderr, include_str!("expected/two-starts.txt"));
}

#[test]
fn a_long_line_is_cut_to_a_window() {
    let stderr = run(&[], &format!("1\n1 900\n2{}7{}\n", "1".repeat(400), "1".repeat(498))).stderr;
    let lines: Vec<&str> = stderr.lines().collect();
    assert_eq!(lines[1], " --> <stdin>:3:402");
    assert!(lines[3].len() < 130 && lines[3].starts_with("3 | […]1") && lines[3].ends_with("1[…]"));
    assert_eq!(lines[3].chars().position(|symbol| symbol == '7'), lines[4].find('^'));
}

#[test]
fn an_unreadable_file_is_named() {
    for path in ["no-such-file", "src"] {
        let Ran { code, stderr, .. } = run(&[path], "");
        assert!(code == Some(1) && stderr.starts_with(&format!("error: cannot read {path}: ")));
    }
}

/// This test talks to the program while it runs, which `run_program` cannot do.
#[test]
fn each_answer_comes_before_the_next_maze_and_a_closed_pipe_is_quiet() {
    let mut command = Command::new(PROGRAM);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (maze, minutes) in [("1 2\n2 3\n", "1"), ("1 3\r2 1 3\r", "2")] {
        input.write_all(maze.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), minutes);
    }
    drop(answers);
    while input.write_all(b"1 2\n2 3\n").is_ok() {}
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_and_a_header_alone_takes_no_memory() {
    if !judge_io::testing::has_tools(&["sh"]) {
        return;
    }
    let shell = |script: &str, input| run_program("sh", &["-c", script, PROGRAM], input);
    let Ran { code, stderr, .. } = shell("exec \"$0\" >/dev/full", DETOUR);
    assert!(code == Some(1) && stderr.starts_with("error: cannot write"));
    let Ran { code, stderr, .. } = shell("ulimit -v 65536; exec \"$0\"", "1\n1 100000000\n2 1");
    assert!(code == Some(1) && stderr.starts_with("error: the input ends"));
}

#[test]
fn json_is_a_line_a_maze() {
    let stdout = run(&["--json"], "1 3\n2 1 3\n1 3\n2 0 3\n").stdout;
    assert_eq!(
        stdout,
        "{\"minutes\":2,\"route\":[[0,0],[0,1],[0,2]]}\n{\"minutes\":null,\"route\":[]}\n"
    );
}

#[test]
fn show_draws_a_route_or_says_why_there_is_none() {
    let mazes = format!("{}1 7\n2 1 1 1 1 1 3\n1 4\n2 1 0 3\n1 2\n2 1\n", &DETOUR[2..]);
    assert_eq!(run(&["--show"], &mazes).stdout, include_str!("expected/show.txt"));
}

#[test]
fn one_maze_of_many_is_picked_for_any_view() {
    let mazes = format!("{}{}", "1 2\n2 3\n".repeat(100), &DETOUR[2..]);
    assert_eq!(run(&["--maze", "101"], &mazes).stdout, "8\n");
    assert_eq!(
        run(&["--maze=2", "--json"], &mazes).stdout,
        "{\"minutes\":1,\"route\":[[0,0],[0,1]]}\n"
    );
    let dir = tempfile::tempdir().unwrap();
    let svg = dir.path().join("sheet.svg");
    let shown = run(&["--maze", "101", "--show", "--svg", svg.to_str().unwrap()], &mazes).stdout;
    assert!(shown.starts_with("8\nMaze 101: out in 8"));
    assert!(fs::read_to_string(svg).unwrap().contains("<title>Maze 101: out in 8 minutes</title>"));
    let Ran { code, stderr, .. } = run(&["--maze", "102"], &mazes);
    assert!(code == Some(2) && stderr.contains("last maze is number 101"));
}

#[test]
fn the_svg_is_the_readmes_picture() {
    let dir = tempfile::tempdir().unwrap();
    let svg = dir.path().join("picture.svg");
    assert_eq!(
        run(&["../../fixtures/nightmare/doubling-back.in", "--svg", svg.to_str().unwrap()], "")
            .stdout,
        "18\n"
    );
    assert_eq!(
        fs::read_to_string(svg).unwrap(),
        include_str!("../picture.svg"),
        "run `just pictures`"
    );
}

#[test]
fn what_cannot_be_drawn_is_still_answered() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("sheet.svg");
    let (svg, wide) = (path.to_str().unwrap(), format!("1 301\n23{}\n", "1".repeat(299)));
    let Ran { code, stdout, stderr, .. } = run(&["--show", "--svg", svg], &wide);
    assert_eq!(
        (code, stdout.as_str(), stderr.matches("too large to draw").count()),
        (Some(0), "1\n", 2)
    );
    assert!(!path.exists());

    let Ran { code, stdout, stderr, .. } = run(&["--svg", svg], &("1 2\n2 3\n".repeat(101) + "x"));
    assert!(code == Some(1) && stdout == "1\n".repeat(101) && stderr.contains("first 100 mazes"));
    assert_eq!(fs::read_to_string(&path).unwrap().matches(": out in 1 minute</text>").count(), 100);

    assert_eq!(run(&[svg, "--svg", svg], "").code, Some(2));
    // A picture is replaced, but an input that was typed after the flag is not.
    assert_eq!(run(&["--svg", svg], DETOUR).code, Some(0));
    fs::write(&path, DETOUR).unwrap();
    assert_eq!(run(&["--svg", svg], DETOUR).code, Some(2));
    assert_eq!(fs::read_to_string(&path).unwrap(), DETOUR);
    let Ran { code, stdout, .. } = run(&["--svg", "no-such-folder/sheet.svg"], DETOUR);
    assert_eq!((code, stdout.as_str()), (Some(1), "8\n"));
}
