//! Timing our way beside the hand-written one. The two take turns, and their results must agree.

use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 15;

pub fn heading(title: &str) {
    println!("{title:<44}{:>9}{:>11}", "ms", "÷ by hand");
}

/// Prints a row, and gives its ratio: the median of our time divided by the hand-written one's.
pub fn compare<D: Copy, T: PartialEq>(
    name: &str,
    data: D,
    ours: impl Fn(D) -> T,
    by_hand: impl Fn(D) -> T,
) -> f64 {
    let time = |work: &dyn Fn(D) -> T| {
        let started = Instant::now();
        let result = black_box(work)(data);
        (started.elapsed().as_secs_f64(), result)
    };
    let mut times = Vec::new();
    let mut ratios = Vec::new();
    for _ in 0..ROUNDS {
        let (our_time, our_result) = time(&ours);
        let (their_time, their_result) = time(&by_hand);
        assert!(our_result == their_result, "{name}: the results differ");
        times.push(our_time);
        ratios.push(our_time / their_time);
    }
    let ratio = median(ratios);
    println!("{name:<44}{:>9.1}{ratio:>11.2}", median(times) * 1e3);
    ratio
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
