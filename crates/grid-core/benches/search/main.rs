//! The library beside hand-written loops and `pathfinding`. Arguments pick rows by part of their name.
//!
//! Every run is a fresh process, as on a judge, where touching new memory is much of the time.
//! The contestants take turns, and must all give the same answer.

mod by_hand;
mod contests;
mod growth;
mod maps;
mod row;

use row::Row;
use std::process::Command;
use std::time::Instant;

const ROUNDS: usize = 9;
const ONE_RUN: &str = "--one-run";

struct Run {
    answer: usize,
    seconds: f64,
    peak_kb: f64,
}

fn main() {
    let mut rows = contests::all();
    rows.extend(growth::all());
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, row, contestant] = &arguments[..]
        && flag == ONE_RUN
    {
        return run_here(&rows[row.parse::<usize>().unwrap()], contestant.parse().unwrap());
    }
    let wanted: Vec<_> = arguments.iter().filter(|word| !word.starts_with("--")).collect();
    println!("{:<44}{:>9}{:>18}{:>18}", "", "ours", "÷ by hand", "÷ pathfinding");
    println!("{:<44}{:>9}{:>9}{:>9}{:>9}{:>9}", "", "ms", "time", "memory", "time", "memory");
    for (index, row) in rows.iter().enumerate() {
        if wanted.is_empty() || wanted.iter().any(|part| row.name.contains(*part)) {
            println!("{:<44}{}", row.name, figures(index, row));
        }
    }
}

fn figures(index: usize, row: &Row) -> String {
    let round = |_| [0, 1, 2].map(|who| row.contestants[who].map(|_| run_apart(index, who)));
    let rounds: Vec<[Option<Run>; 3]> = (0..ROUNDS).map(round).collect();
    let median = |figure: &dyn Fn(&Run, &Run) -> f64, rival: usize| {
        let pairs = rounds.iter().filter_map(|runs| runs[0].as_ref().zip(runs[rival].as_ref()));
        let mut figures = Vec::new();
        for (ours, theirs) in pairs {
            assert_eq!(ours.answer, theirs.answer, "{}", row.name);
            figures.push(figure(ours, theirs));
        }
        figures.sort_by(f64::total_cmp);
        let middle = figures.get(ROUNDS / 2).filter(|figure| figure.is_finite());
        middle.map_or(" ".repeat(9), |figure| format!("{figure:9.2}"))
    };
    let mut line = median(&|ours, _| ours.seconds * 1e3, 0);
    for rival in [1, 2] {
        line += &median(&|ours, theirs| ours.seconds / theirs.seconds, rival);
        // Less than a megabyte is too little to measure.
        let memory = |ours: &Run, theirs: &Run| {
            if theirs.peak_kb < 1024.0 { f64::NAN } else { ours.peak_kb / theirs.peak_kb }
        };
        line += &median(&memory, rival);
    }
    line
}

fn run_apart(row: usize, contestant: usize) -> Run {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let output = command.args([ONE_RUN, &row.to_string(), &contestant.to_string()]).output();
    let printed = String::from_utf8(output.unwrap().stdout).unwrap();
    let [answer, seconds, peak_kb] = printed.split_whitespace().collect::<Vec<_>>()[..] else {
        panic!("row {row} has failed");
    };
    Run {
        answer: answer.parse().unwrap(),
        seconds: seconds.parse().unwrap(),
        peak_kb: peak_kb.parse().unwrap(),
    }
}

fn run_here(row: &Row, contestant: usize) {
    let map = std::hint::black_box((row.map)());
    let before = memory_kb("VmRSS");
    let started = Instant::now();
    let answer = row.contestants[contestant].unwrap()(&map);
    println!("{answer} {} {}", started.elapsed().as_secs_f64(), memory_kb("VmHWM") - before);
}

/// A figure from `/proc/self/status`. Only Linux has that file, so elsewhere this is NaN.
fn memory_kb(key: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find(|line| line.starts_with(key));
    line.and_then(|line| line.split_whitespace().nth(1)?.parse().ok()).unwrap_or(f64::NAN)
}
