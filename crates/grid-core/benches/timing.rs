//! Timing our way beside the hand-written one. Arguments pick rows by part of their name.
//!
//! Every run is a fresh process, as on a judge, where touching new memory is much of the time. The
//! benchmark starts itself again for each run, and that process passes over all rows but its own.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

const ROUNDS: usize = 9;
/// The environment variable that names the one run which a process is to make.
const ONLY_RUN: &str = "BENCH_ONLY_RUN";

struct Run {
    answer_hash: u64,
    seconds: f64,
    peak_kb: f64,
}

/// Prints the heading of a table.
pub fn heading(title: &str) {
    if std::env::var(ONLY_RUN).is_err() {
        println!("{title:<44}{:>9}{:>18}{:>18}", "ms", "time ÷ by hand", "memory ÷ by hand");
    }
}

/// Prints a row of medians. The two ways take turns on the same `data`, whose making is not timed,
/// and their answers must agree. No other row may have the same `name`.
pub fn compare<D, T: Hash>(
    name: &str,
    data: impl FnOnce() -> D,
    ours: impl Fn(&D) -> T,
    by_hand: impl Fn(&D) -> T,
) {
    let runs = [format!("{name}, ours"), format!("{name}, by hand")];
    match std::env::var(ONLY_RUN) {
        Ok(run) if run == runs[0] => run_here(&data(), &ours),
        Ok(run) if run == runs[1] => run_here(&data(), &by_hand),
        Err(_) if is_wanted(name) => {
            let rounds = [(); ROUNDS].map(|()| runs.each_ref().map(|run| run_apart(run)));
            print_row(name, &rounds);
        }
        _ => {}
    }
}

fn is_wanted(name: &str) -> bool {
    let parts: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    parts.is_empty() || parts.iter().any(|part| name.contains(part))
}

fn print_row(name: &str, rounds: &[[Run; 2]; ROUNDS]) {
    let agree = rounds.iter().all(|[ours, theirs]| ours.answer_hash == theirs.answer_hash);
    assert!(agree, "{name}: the answers differ");
    let median = |figure: fn(&Run, &Run) -> f64| {
        let mut figures = rounds.each_ref().map(|[ours, theirs]| figure(ours, theirs));
        figures.sort_by(f64::total_cmp);
        figures[ROUNDS / 2]
    };
    let milliseconds = median(|ours, _| ours.seconds * 1e3);
    let time = median(|ours, theirs| ours.seconds / theirs.seconds);
    print!("{name:<44}{milliseconds:>9.1}{time:>18.2}");
    // Less than a megabyte is too little to measure.
    if median(|_, theirs| theirs.peak_kb) >= 1024.0 {
        print!("{:>18.2}", median(|ours, theirs| ours.peak_kb / theirs.peak_kb));
    }
    println!();
}

fn run_apart(run: &str) -> Run {
    let output =
        Command::new(std::env::current_exe().unwrap()).env(ONLY_RUN, run).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let [answer_hash, seconds, peak_kb] = printed.split_whitespace().collect::<Vec<_>>()[..] else {
        panic!("{run}: {}", String::from_utf8_lossy(&output.stderr));
    };
    Run {
        answer_hash: answer_hash.parse().unwrap(),
        seconds: seconds.parse().unwrap(),
        peak_kb: peak_kb.parse().unwrap(),
    }
}

fn run_here<D, T: Hash>(data: &D, work: &dyn Fn(&D) -> T) -> ! {
    let before = memory_kb("VmRSS");
    let started = Instant::now();
    let answer = black_box(work)(data);
    let seconds = started.elapsed().as_secs_f64();
    let mut hasher = DefaultHasher::new();
    answer.hash(&mut hasher);
    println!("{} {seconds} {}", hasher.finish(), memory_kb("VmHWM") - before);
    std::process::exit(0)
}

/// A figure from `/proc/self/status`. Only Linux has that file, so elsewhere this is NaN.
fn memory_kb(key: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find(|line| line.starts_with(key));
    line.and_then(|line| line.split_whitespace().nth(1)?.parse().ok()).unwrap_or(f64::NAN)
}
