//! `judge test`, driven with small shell programs that earn each verdict.
#![cfg(any(target_os = "linux", target_os = "macos"))]

use crate::harness::{Folder, JUDGE, allow_ctrl_c, assert_holds, assert_says};
use judge_io::testing::{Ran, has_tools, run_program};
use pretty_assertions::assert_eq;
use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

const HOG: &str = "x=x; while :; do x=$x$x; done";

impl Folder {
    /// Waits for a script to write a process's number to `pid`, and says whether that process runs.
    fn has_survivor(&self) -> bool {
        let pid = (0..2000).find_map(|_| {
            std::thread::sleep(Duration::from_millis(10));
            fs::read_to_string(self.0.path().join("pid")).ok().filter(|pid| pid.ends_with('\n'))
        });
        run_program("sh", &["-c", "kill -0 $0", pid.unwrap().trim()], "").code == Some(0)
    }
}

#[test]
fn cases_are_found_under_each_convention_in_natural_order() {
    let inputs =
        [("t10.in", "a"), ("t2.in", "b"), ("deep/x.y.in", "c"), ("01", "d"), (".hidden.in", "")];
    let answers = [
        ("t10.out", "a"),
        ("t2.ans", "b"),
        ("t2.out", "stale"),
        ("deep/x.y.ans", "c"),
        ("01.a", "d"),
    ];
    let cases = Folder::of(&[inputs, answers].concat()).json(&["--jobs", "3"], "cat");
    assert!(cases.iter().map(|case| &case["case"]).eq(&["01", "deep/x.y", "t2", "t10"]));
    assert!(cases.iter().all(|case| case["verdict"] == "AC"
        && case["cpu_ms"].is_u64()
        && case["peak_kb"].is_u64()));
}

#[test]
fn missing_files_and_bad_settings_are_failures() {
    assert_eq!(Folder::of(&[("a.in", "")]).verdict(&[], "true"), "FAIL");
    assert_eq!(Folder::of(&[("a.ans", "")]).verdict(&[], "true"), "FAIL");
    let with_settings = |text| Folder::of(&[("a.in", ""), ("a.ans", ""), ("puzzle.toml", text)]);
    for (folder, cause) in [
        (Folder::of(&[("notes.txt", "")]), "no cases"),
        (with_settings("time_limit = 1"), "unknown field `time_limit`"),
        (with_settings("time_limit_seconds = nan"), "above 0"),
        (with_settings("ignore_case = true\ncase_sensitive = true"), "contradict"),
        (Folder::of(&[("1.in", ""), ("1.ans", ""), ("2.in.gz", "")]), "2.in.gz is compressed"),
    ] {
        let Ran { code, stderr, .. } = folder.judge(&[], "true");
        assert!(code == Some(1) && stderr.contains(cause), "{stderr}");
    }
    assert_eq!(with_settings("").judge(&["--time-limit", "0"], "true").code, Some(2));
    let folder = with_settings("");
    assert!(
        run_program(JUDGE, &["test", folder.0.path().to_str().unwrap(), "./absent"], "")
            .stderr
            .contains("cannot start")
    );
}

#[test]
fn a_wrong_answer_shows_the_token_the_input_and_the_case() {
    let stdout = Folder::answering("1\n2\n").judge(&[], r"printf '1\n\033[2J\n'").stdout;
    assert!(
        stdout
            .starts_with("WA a: line 2: expected `2`, got `\\u{1b}[2J`\n  input:\n    the input\n"),
        "{stdout}"
    );
    assert!(stdout.ends_with("\n  WA: a\n"));
}

#[test]
fn a_crash_names_its_cause() {
    let folder = Folder::answering("");
    assert!(folder.judge(&[], "kill -SEGV $$").stdout.starts_with("RE a: killed by SIGSEGV"));
    let stdout = folder.judge(&[], "echo backtrace=$RUST_BACKTRACE >&2; exit 101").stdout;
    assert!(
        stdout.starts_with("RE a: exit code 101\n  the end of standard error:\n    backtrace=0\n")
    );
}

#[test]
fn a_crash_names_a_cap_on_the_stack_that_is_below_the_memory_limit() {
    let folder = Folder::answering("");
    folder.write("segv.sh", "kill -SEGV $$");
    folder.write("abort.sh", "kill -ABRT $$");
    let recursion =
        "fn deep(n: u64) -> u64 { if n == 0 { 0 } else { std::hint::black_box(deep(n - 1)) } }
        fn main() { deep(std::hint::black_box(5_000_000)); }";
    folder.write("deep.rs", recursion);
    let capped = ["sh", "-c", r#"ulimit -s 8000 && exec "$@" 2>&1"#, "sh"];
    for (line, is_named) in [
        ("test . sh segv.sh", true),
        ("test . deep.rs", true),
        ("stress --generator 'echo 1' --reference 'sh segv.sh' true", true),
        ("test . --memory-limit 8000 sh segv.sh", false),
        ("test . sh abort.sh", false),
    ] {
        let words = shlex::split(line).unwrap();
        let ran = folder.run(&capped, &Vec::from_iter(words.iter().map(String::as_str)));
        assert_eq!(ran.code, Some(1), "{line}");
        assert_eq!(ran.stdout.contains("stack is capped at 8,000 KB"), is_named, "{}", ran.stdout);
    }
}

#[test]
fn runaways_are_stopped() {
    let (folder, brief, long) =
        (Folder::answering(""), ["--time-limit", "0.1"], ["--time-limit", "60"]);
    assert_eq!(folder.verdict(&brief, "while :; do :; done"), "TLE");
    let sleeper = "for second in 1 2 3; do echo waiting; sleep 1; done; sleep 600";
    assert!(folder.judge(&brief, sleeper).stdout.starts_with("TLE a: still waiting"));
    let small = [&long[..], &["--memory-limit", "30000", "--output-limit", "100"]].concat();
    assert_eq!(folder.verdict(&small, HOG), "MLE");
    assert_eq!(folder.verdict(&small, &format!("({HOG}) & wait")), "MLE");
    assert_eq!(folder.verdict(&small, "yes"), "OLE");
    assert_says(&folder.judge(&small, "yes >&2").stdout, &["OLE a: ", " KB on standard error"]);
}

#[test]
fn time_is_cpu_time() {
    assert_eq!(Folder::answering("").verdict(&["--time-limit", "0.3"], "sleep 0.4"), "AC");
}

#[test]
fn waiting_for_the_judge_to_take_the_output_is_not_the_programs_time() {
    // The script pauses its launcher, as a busy machine might, for longer than it may sleep. In the
    // meantime its output fills the pipe.
    let script = "kill -STOP $PPID; (sleep 2.7; kill -CONT $PPID) &
                  head -c 270000 /dev/zero >&2; sleep 0.1";
    assert_eq!(Folder::answering("").verdict(&["--time-limit", "0.25"], script), "AC");
}

#[test]
fn large_input_may_be_ignored_and_memory_is_the_programs_own() {
    // The judge holds both texts of the first case in memory before it runs the second.
    let large = "123456789\n".repeat(3_000_000);
    let folder =
        Folder::of(&[("a.in", &large), ("a.ans", &large), ("b.in", &large), ("b.ans", "")]);
    let cases =
        folder.json(&["--jobs", "1", "--time-limit", "60"], "if mkdir \"$0/once\"; then cat; fi");
    assert!(
        cases.iter().all(|case| case["verdict"] == "AC" && case["peak_kb"].as_u64() < Some(10_000)),
        "{cases:?}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn programs_start_and_are_measured_where_no_group_can_be_set() {
    if !has_tools(&["gcc"]) {
        return;
    }
    // This library makes `setgid` fail as it does under `unshare -U`, which many systems forbid.
    let source = "#include <errno.h>\nint setgid(unsigned group) { errno = EINVAL; return -1; }";
    let folder = Folder::answering("two words");
    let library = folder.path("refusing.so");
    let built = run_program("gcc", &["-shared", "-fPIC", "-xc", "-", "-o", &library], source);
    assert_eq!(built.code, Some(0));
    let preload = format!("LD_PRELOAD={library}");
    folder.write("a.c", "#include <stdio.h>\nint main(int n, char **words) { puts(words[1]); }");
    let ran = folder.run(&[&preload], &["test", "a.in", "--memory-limit=4096", "a.c", "two words"]);
    assert_eq!(ran.code, Some(0), "{}{}", ran.stdout, ran.stderr);
    assert_holds(&folder.run(&[&preload], &["test", "a.in", "./absent"]).stderr, "cannot start");
}

#[test]
fn no_child_is_left_behind() {
    let escapes = (cfg!(target_os = "linux") && has_tools(&["setsid"])).then_some("setsid");
    for prefix in [""].into_iter().chain(escapes) {
        let folder = Folder::answering("");
        assert_eq!(
            folder.verdict(&[], &format!("{prefix} sleep 600 & echo $! >\"$0/pid\"; sleep 0.1")),
            "AC"
        );
        assert!(!folder.has_survivor());
    }
}

#[test]
fn ctrl_c_stops_everything() {
    allow_ctrl_c();
    let folder = Folder::answering("");
    let arguments =
        folder.arguments(&["--time-limit", "600"], "sleep 600 & echo $! >\"$0/pid\"; wait");
    let mut judge = Command::new(JUDGE).args(arguments).stdout(Stdio::null()).spawn().unwrap();
    assert!(folder.has_survivor());
    run_program("sh", &["-c", "kill -INT $0", &judge.id().to_string()], "");
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    assert!(!folder.has_survivor());
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let folder = Folder::answering("");
    for signal in ["HUP", "INT", "TERM"] {
        // The shell ignores the signal, as `nohup` does, and then becomes `judge`.
        let ignoring = format!(r#"trap '' {signal}; echo $$ >pid; exec "$@""#);
        let script = format!("kill -{signal} $(cat pid) $PPID");
        let ran = folder.run(&["sh", "-c", &ignoring, "sh"], &folder.arguments(&[], &script));
        assert_eq!(ran.code, Some(0), "{signal}: {}", ran.stderr);
    }
}

#[test]
fn checkers_are_called_and_understood_by_their_protocols() {
    let folder = Folder::of(&[
        ("a.in", "in\n"),
        ("a.ans", "ans\n"),
        ("puzzle.toml", "testlib_checker = 'sh testlib.sh'"),
        ("testlib.sh", r#"[ "$(cat "$1" "$3" | xargs)" = "in ans" ] || exit 3; exit $(cat "$2")"#),
        (
            "kattis.sh",
            r#"[ "$(cat "$1" "$2" | xargs)" = "in ans" ] || exit 3; echo odd >"$3"judgemessage.txt; exit $(cat)"#,
        ),
    ]);
    let validator = format!("sh '{}/kattis.sh'", folder.0.path().display());
    let kattis = ["--kattis-checker", &validator];
    for (flags, verdicts) in [
        (&[][..], &[(0, "AC"), (1, "WA"), (2, "WA"), (3, "FAIL")][..]),
        (&kattis, &[(42, "AC"), (43, "WA"), (0, "FAIL")]),
    ] {
        for (code, verdict) in verdicts {
            assert_eq!(
                folder.verdict(flags, &format!("echo {code}")),
                *verdict,
                "{flags:?} {code}"
            );
        }
    }
    assert!(folder.judge(&kattis, "echo 43").stdout.contains("the checker says:\n    odd"));
}

#[test]
fn files_from_windows_are_judged_too() {
    let folder = Folder::of(&[("1.IN", "3"), ("1.OUT", "\u{feff}3\r\n"), ("2.in", "4")]);
    fs::write(folder.0.path().join("2.ans"), b"\xff\xfe4\0\r\0\n\0").unwrap();
    assert!(folder.judge(&[], "cat").stdout.contains("2 of 2 accepted"));
}

#[test]
fn a_flag_of_the_task_after_the_program_gets_a_note() {
    let folder = Folder::answering("");
    let note = |flag| folder.run(&[], &["test", ".", "true", flag]).stderr;
    for flag in ["--jobs", "--only", "--kattis-checker", "--case-sensitive"] {
        assert_holds(&note(flag), &format!("{flag} goes to the program"));
    }
    assert_eq!(note("--seed") + &note("--fast"), "");
    let merged = ["sh", "-c", r#""$@" 2>&1"#, "sh"];
    assert!(
        folder.run(&merged, &["test", ".", "false", "--jobs"]).stdout.ends_with("put it first\n")
    );
}

#[test]
fn a_huge_tolerance_gets_a_warning() {
    let folder = Folder::answering("");
    assert_eq!(folder.judge(&["--tolerance", "0.9"], "true").stderr, "");
    assert_holds(&folder.judge(&["--tolerance", "1e6"], "true").stderr, "warning: a tolerance of");
    folder.write("puzzle.toml", "\u{feff}tolerance = 1");
    assert_holds(&folder.judge(&[], "true").stderr, "warning: a tolerance of 1 ");
}

#[test]
fn output_is_what_a_pipe_would_carry() {
    let twice = "echo 1 >/dev/stdout; echo 2 >/dev/stdout; echo 3";
    assert_eq!(Folder::answering("1\n2\n3").verdict(&[], twice), "AC");
    let stdout =
        Folder::answering("").judge(&[], "echo a >/dev/stderr; echo b >/dev/stderr; false").stdout;
    assert_holds(&stdout, "error:\n    a\n    b\n");
}

#[test]
fn a_mark_before_the_input_is_pointed_out() {
    let folder = Folder::of(&[("a.in", "\u{feff}1"), ("a.ans", "2")]);
    assert_holds(&folder.judge(&[], "echo 0").stdout, "starts with a byte-order mark");
}

#[test]
fn points_from_a_checker_are_not_an_acceptance() {
    for (said, code) in
        [("points 0.25", 7), ("partially correct (0)", 0), ("partially correct (50)", 50)]
    {
        let checker = format!("sh -c 'echo \"{said}\" >&2; exit {code}'");
        let stdout = Folder::answering("").judge(&["--testlib-checker", &checker], "true").stdout;
        assert!(stdout.starts_with("WA a: the checker gives points"), "{stdout}");
        assert_holds(&stdout, said);
    }
}

#[test]
fn of_many_failures_the_smallest_are_shown_whole_in_a_short_report() {
    let folder = Folder::of(&[]);
    for number in 1..=100 {
        folder.write(&format!("{number}.in"), &"x\n".repeat(101 - number));
        folder.write(&format!("{number}.ans"), "1");
    }
    let said = folder.says("test . echo 2", 1);
    assert!(said.starts_with("WA 100: ") && said.lines().count() <= 60, "{said}");
    assert_says(&said, &["WA 98: line 1: expected `1`, got `2`", "\nWA 97: ", "[… and 82 more]"]);
    assert_eq!(said.matches("input:").count(), 3);
    let whole = folder.says("test . --only 1 echo 2", 1);
    assert!(whole.starts_with("WA 1: ") && whole.contains(&"    x\n".repeat(100)), "{whole}");
}

#[test]
fn a_wrong_answer_shows_the_end_of_standard_error() {
    let stdout = Folder::answering("1").judge(&[], "seq 100 >&2; echo 2").stdout;
    assert_holds(&stdout, "got `2`\n  the end of standard error:\n    89\n");
    assert_holds(&stdout, "    100\n  input:");
}

#[test]
fn a_program_over_the_memory_limit_learns_whether_it_was_right() {
    let folder = Folder::of(&[("1.in", "1"), ("1.ans", "1"), ("2.in", "22"), ("2.ans", "5")]);
    // The pause lets the judge see the excess before the program ends.
    let stdout = folder.judge(&["--memory-limit", "10"], "sleep 0.2; cat").stdout;
    assert_holds(&stdout, "MLE 1: over the memory limit of 10 KB; the answer is right\n");
    assert_holds(&stdout, "10 KB; the answer is wrong too: line 1: expected `5`, got `22`\n");
    assert_eq!(stdout.matches("even on an empty input").count(), 1);
    assert_holds(&stdout, "--memory-limit");
}

#[test]
fn start_up_is_not_blamed_where_an_empty_input_passes() {
    let folder = Folder::of(&[("1.in", "large"), ("1.ans", "")]);
    let flags = ["--memory-limit", "30000", "--time-limit", "60"];
    let stdout = folder.judge(&flags, &format!("if grep -q large; then {HOG}; fi")).stdout;
    assert_holds(&stdout, "MLE 1: over the memory limit of 30,000 KB\n");
    assert!(!stdout.contains("start-up"), "{stdout}");
}
