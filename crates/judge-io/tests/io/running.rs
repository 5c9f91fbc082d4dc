//! Whole solvers: when their answers show, what they leave unread, and how deep they recurse.

use judge_io::{Alphabet, Error, Input, Output, deep_stack};
use pretty_assertions::assert_eq;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::mpsc;
use std::time::Duration;

/// Says each number back, up to a 0.
fn echo(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    while let number @ 1.. = input.number("a number", 0..=9)? {
        output.line(format_args!("\ngot {number}"))?;
    }
    input.finish()
}

/// Prints in every way that there is, and leaves without a flush.
fn mix(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    write!(output, "a")?;
    print!("b");
    std::thread::spawn(|| println!("c")).join().unwrap();
    let mut locked = io::stdout().lock();
    output.line(input.read::<char>()?)?;
    write!(locked, "e")?;
    write!(output, "f")?;
    std::process::exit(0)
}

/// Breaks the promise of `buffer`, which shows that there is a buffer.
fn overtake(_: &mut Input, output: &mut Output) -> Result<(), Error> {
    output.line("late")?;
    println!("early");
    Ok(())
}

/// If [`start`] has started this process, runs the solver that it named and exits.
fn be_the_solver_if_asked() {
    let code = match std::env::var("SOLVER").as_deref() {
        Ok("plain") => judge_io::run(echo),
        Ok("deep") => judge_io::run(|input, output| deep_stack(8, input, output, echo)),
        Ok("mixed") => judge_io::run(mix),
        Ok("mixed deep") => judge_io::run(|input, output| deep_stack(8, input, output, mix)),
        Ok("buffered") => judge_io::run(|input, output| {
            output.buffer();
            overtake(input, output)?;
            deep_stack(8, input, output, overtake)
        }),
        _ => return,
    };
    std::process::exit((code != ExitCode::SUCCESS).into());
}

/// Runs one test of this program again, which then turns into `solver`.
fn start(solver: &str) -> Child {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--nocapture", "answers_show_while_the_input_stays_open"]).env("SOLVER", solver);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn answers_show_while_the_input_stays_open() {
    be_the_solver_if_asked();
    for solver in ["plain", "deep"] {
        let mut child = start(solver);
        let mut stdin = child.stdin.take().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let (sender, answers) = mpsc::channel();
        let mut lines = lines.filter(|line| line.starts_with("got"));
        std::thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
        // The first is shorter than a byte-order mark. The others just fill a buffer, after which
        // more may or may not be waiting.
        for (number, size) in (1..).zip([2, 32 << 10, 8 << 10, 64 << 10, 128 << 10]) {
            stdin.write_all(format!("{}{number}\n", " ".repeat(size - 2)).as_bytes()).unwrap();
            assert_eq!(answers.recv_timeout(Duration::from_secs(60)), Ok(format!("got {number}")));
        }
        stdin.write_all(b"0\n").unwrap();
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

fn run(solver: &str, input: &[u8]) -> std::process::Output {
    let mut child = start(solver);
    // A solver may end before its input is written.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

#[test]
fn answers_keep_their_order_beside_other_printing_unless_a_buffer_is_asked_for() {
    assert!(run("mixed", b"d\n").stdout.ends_with(b"abc\nd\nef"));
    assert!(run("mixed deep", b"d\n").stdout.ends_with(b"abc\nd\nef"));
    // This one does not touch its input, so nothing counts as left over.
    let buffered = run("buffered", b"unread");
    assert!(buffered.status.success() && buffered.stdout.ends_with(b"early\nlate\nearly\nlate\n"));
}

#[test]
fn after_any_short_read_what_is_left_over_is_no_error() {
    // After a checked number, and with enough text ahead, each call takes its fast path.
    let text = "1 2 ".repeat(30) + "\n3";
    let leaves = |read: fn(&mut Input) -> Result<(), Error>| {
        let mut input = Input::new(text.as_bytes());
        input.number("the first", 0..=9).and_then(|_| read(&mut input)).unwrap();
        input.finish().is_ok()
    };
    assert!(leaves(|input| input.read::<u8>().map(drop)));
    assert!(leaves(|input| input.read::<f64>().map(drop)));
    assert!(leaves(|input| input.read::<char>().map(drop)));
    assert!(leaves(|input| input.read::<String>().map(drop)));
    assert!(leaves(|input| input.pos1().map(drop)));
    assert!(leaves(|input| input.grid(1, 1).map(drop)));
    assert!(leaves(|input| input.line_of::<u8>().map(drop)));
    assert!(!leaves(|input| input.has_word().map(drop)));
    assert!(!leaves(|input| input.read_vec::<u8>(0).map(drop)));
}

#[test]
fn what_the_checked_way_leaves_over_is_refused_after_the_answers() {
    for solver in ["plain", "deep"] {
        let ran = run(solver, b"7 0 0\n");
        assert!(ran.stdout.ends_with(b"got 7\n") && !ran.status.success());
        assert!(ran.stderr.starts_with(b"error: line 1, column 5: more data"));
    }
}

#[test]
fn a_deep_stack_takes_over_the_streams_and_hands_them_back() -> Result<(), Error> {
    const SIDE: usize = 1000;
    fn flood(cells: &mut [u8], at: usize) -> usize {
        if cells.get(at) != Some(&b'.') {
            return 0;
        }
        cells[at] = b'#';
        let around = [at + 1, at.wrapping_sub(1), at + SIDE, at.wrapping_sub(SIDE)];
        around.into_iter().fold(1, |area, next| area + flood(cells, next))
    }
    let text = format!("Sample\n1\n{}2 x", (".".repeat(SIDE) + "\n").repeat(SIDE));
    let mut input = Input::new(text.as_bytes());
    let mut printed = Vec::new();
    let mut output = Output::new(&mut printed);
    output.line(input.number("the first", 0..=9)?)?;
    deep_stack(1024, &mut input, &mut output, |input, output| {
        output.line(flood(&mut input.table(SIDE, SIDE, &Alphabet::new("."))?, 0))
    })?;
    output.line(input.number("the second", 0..=9)?)?;
    drop(output);
    assert_eq!(printed, b"1\n1000000\n2\n");
    assert!(input.titles().eq(["Sample"]));
    assert!(input.finish().unwrap_err().to_string().starts_with("line 1003, column 3"));
    Ok(())
}

#[test]
fn a_deep_stack_passes_on_what_goes_wrong() {
    let run = |megabytes, answer: fn(&mut Input, &mut Output) -> Result<(), Error>| {
        let mut output = Output::new(&mut [][..]);
        deep_stack(megabytes, &mut Input::strict(io::empty()), &mut output, answer)
    };
    assert!(matches!(run(1, |input, _| input.blank_line()), Err(Error::Input(_))));
    assert!(matches!(run(1, |_, output| output.line(1)), Err(Error::Write(_))));
    assert!(matches!(run(1 << 30, |_, _| Ok(())), Err(Error::Usage(_))));
    let panic = std::panic::catch_unwind(|| run(1, |_, _| panic!("mine"))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"mine"));
}
