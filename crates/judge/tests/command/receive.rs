//! `judge receive`, through a real socket on the loopback address.
#![cfg(any(target_os = "linux", target_os = "macos"))]

use crate::harness::puzzle::Puzzle;
use crate::harness::{Folder, JUDGE, allow_ctrl_c, assert_holds, assert_says};
use judge_io::testing::run_program;
use pretty_assertions::assert_eq;
use serde_json::{Value, json};
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Command, Stdio};

/// A `judge receive` that is waiting.
struct Waiting {
    process: Child,
    said: BufReader<ChildStdout>,
    port: u16,
}

impl Waiting {
    fn start(folder: &Folder, name: &str) -> Self {
        allow_ctrl_c();
        let mut command = Command::new(JUDGE);
        command.args(["receive", name, "--port", "0"]).current_dir(folder.0.path());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let said = BufReader::new(process.stdout.take().unwrap());
        let mut waiting = Self { process, said, port: 0 };
        waiting.port = waiting.line().split([' ', '.']).nth(3).unwrap().parse().unwrap();
        waiting
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        self.said.read_line(&mut line).unwrap();
        line.trim_end().to_owned()
    }

    fn connect(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    /// Sends a request, checks the status of the reply, and gives the line that `judge` prints.
    fn send(&mut self, request: &str, status: u16) -> String {
        let reply = io::read_to_string(self.connect(request)).unwrap();
        assert_holds(&reply, &format!("HTTP/1.1 {status}"));
        std::iter::repeat_with(|| self.line()).find(|line| !line.contains("the rest")).unwrap()
    }

    fn post(&mut self, problem: &Value) -> String {
        self.send(&request("chrome-extension://abc", &problem.to_string()), 200)
    }

    fn exit_code(mut self) -> Option<i32> {
        self.process.wait().unwrap().code()
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        let _ = self.process.kill();
    }
}

fn request(origin: &str, body: &str) -> String {
    format!("POST / HTTP/1.1\r\nOrigin: {origin}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

/// A problem whose answer is its input, in a batch of `size`.
fn problem(title: &str, size: usize) -> Value {
    json!({
        "name": title, "group": "A contest", "url": "https://judge.example/1", "later": [],
        "timeLimit": 1500, "memoryLimit": 64, "interactive": false,
        "tests": [{"input": "1\n", "output": "1\n"}, {"input": "a b\n", "output": "a b\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"},
        "batch": {"id": "one click", "size": size},
    })
}

#[test]
fn a_problem_becomes_a_plain_puzzle_with_its_samples_and_limits() {
    let puzzle = Puzzle::new("twin", &["--plain"]);
    let folder = &puzzle.folder;
    let mut waiting = Waiting::start(folder, "7D");
    let said = waiting.post(&problem("D. Echo", 1));
    assert_eq!(said, r#"Made crates/7D and fixtures/7D for "D. Echo": 2 samples, 1.5 s, 64 MB."#);
    assert_eq!(waiting.exit_code(), Some(0));
    assert_eq!(folder.read("crates/7D/src/lib.rs"), folder.read("crates/twin/src/lib.rs"));
    assert_holds(&folder.read("fixtures/7D/puzzle.toml"), "# D. Echo\n# https://judge.example/1\n");
    let said = puzzle.judge(&["fixtures", "7D", "cat"]).unwrap();
    assert_says(&said, &["2 of 2", "of 1,500 ms", "of 65,536 KB"]);
    assert_holds(&folder.says("receive 7d --port 0", 1), "is taken: crates/7D exists");
}

#[test]
fn a_contest_is_named_by_its_labels_and_what_cannot_be_made_is_skipped() {
    let folder = Folder::of(&[("cf-d/mine", "kept")]);
    let mut waiting = Waiting::start(&folder, "cf");
    let with = |title, key: &str, value| {
        let mut problem = problem(title, 8);
        problem[key] = value;
        problem
    };
    for (problem, said) in [
        (problem("A - First", 8), "Made cf-a/"),
        (problem("A - First", 8), "has arrived before"),
        (problem("Z. Another click", 1), "not part of this contest"),
        (with("B1. Bare", "tests", json!([])), r#"cf-b1/ for "B1. Bare": no samples"#),
        (
            with("A Simple Problem", "timeLimit", json!(0)),
            r#"cf-3/ for "A Simple Problem": 2 samples, the default time"#,
        ),
        (
            with("A. Again", "memoryLimit", json!(0)),
            r#"cf-4/ for "A. Again": 2 samples, 1.5 s, the default memory"#,
        ),
        (problem("D. Taken", 8), "./cf-d exists"),
        (with("E. Talk", "interactive", json!(true)), "it is interactive"),
        (with("F. Files", "input", json!({"type": "file", "fileName": "f.in"})), "named file"),
        (problem("../x\ntolerance = 9\x1b[2J", 8), r#"cf-8/ for "../x\ntolerance = 9\u{1b}[2J""#),
    ] {
        assert_holds(&waiting.post(&problem), said);
    }
    assert_eq!(waiting.exit_code(), Some(1));
    let entries = |dir| std::fs::read_dir(folder.path(dir)).unwrap().count();
    assert_eq!([entries(""), entries("cf-b1"), entries("cf-d")], [6, 1, 1]);
    assert_holds(&folder.says("test cf-8 tr 1 2", 1), "1 of 2 accepted");
}

#[test]
fn what_does_not_belong_is_refused_and_the_wait_goes_on() {
    let folder = Folder::of(&[]);
    let mut waiting = Waiting::start(&folder, "p");
    let stalled = waiting.connect("POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{");
    assert_holds(&io::read_to_string(stalled).unwrap(), "did not arrive within 5 s");
    assert_holds(&waiting.line(), "did not arrive within 5 s");
    let body = problem("A. First", 2).to_string();
    for (request, cause) in [
        (request("https://page.example", &body), "the web page https://page.example"),
        (request("null", &body), "the web page null"),
        (request("moz-extension://abc", "{\"name\": "), "Competitive Companion's JSON"),
        ("POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n".into(), "limit of 16 MB"),
        ("GET / HTTP/1.1\r\n\r\n".into(), "not a POST"),
        ("\x1b[2J\r\n\r\n".into(), "not HTTP"),
    ] {
        assert_holds(&waiting.send(&request, 400), cause);
    }
    assert_holds(&folder.says(&format!("receive q --port {}", waiting.port), 1), "--port N");

    let _idle = waiting.connect("");
    assert_holds(&waiting.post(&problem("A. First", 2)), "Made p-a/");
    assert_holds(&waiting.line(), "1 of 2 have come");
    run_program("sh", &["-c", "kill -INT $0", &waiting.process.id().to_string()], "");
    assert_eq!(waiting.exit_code(), Some(130));
    assert_eq!(folder.read("p-a/sample-2.ans"), "a b\n");
}
