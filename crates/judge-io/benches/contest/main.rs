//! Whole solutions to five contest problems, from the input's bytes to the output's, beside
//! hand-written ones with the same algorithms.

mod by_hand;
mod ours;
#[path = "../timing/mod.rs"]
mod timing;

use judge_io::{Error, Input, Output};

type Answer = fn(&mut Input, &mut Output) -> Result<(), Error>;

const ROWS: usize = 900;
const COLS: usize = 1100;

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let open_maze = maze(0.2, &mut random);
    let close_maze = maze(0.55, &mut random);
    let mut row = |_| Vec::from_iter((0..COLS).map(|_| random.u32(..1_000_000).to_string()));
    let rows = (0..ROWS).map(&mut row).map(|heights| heights.join(" ") + "\n");
    let heights = format!("{ROWS} {COLS}\n{}", String::from_iter(rows));

    timing::heading("900×1100 cells");
    let ratios = [
        race("route: distances and spell", &open_maze, ours::route, by_hand::route),
        race("knight: bfs", &open_maze, ours::knight, by_hand::knight),
        race("walls: zero_one", &close_maze, ours::walls, by_hand::walls),
        race("flood: dijkstra and push_at", &heights, ours::flood, by_hand::flood),
        race("pipes: UnionFind", &heights, ours::pipes, by_hand::pipes),
    ];
    let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
    println!("{:<53}{mean:>11.2}", "geometric mean");
}

/// A maze with this share of walls, and `S` and `T` in opposite corners that are kept clear.
fn maze(walls: f64, random: &mut fastrand::Rng) -> String {
    let mut text = format!("{ROWS} {COLS}\n");
    for row in 0..ROWS {
        text.extend((0..COLS).map(|col| match (row + col, ROWS + COLS - 2 - row - col) {
            (0, _) => 'S',
            (_, 0) => 'T',
            (5.., 5..) if random.f64() < walls => '#',
            _ => '.',
        }));
        text.push('\n');
    }
    text
}

fn race(name: &str, text: &str, ours: Answer, by_hand: fn(&str) -> String) -> f64 {
    // Two shortest routes may be spelt differently, so any line but the first counts by its length.
    let gist = |printed: &str| (printed.lines().next().map(str::to_owned), printed.len());
    let ours = |text: &str| {
        let mut printed = Vec::new();
        ours(&mut Input::new(text.as_bytes()), &mut Output::new(&mut printed)).unwrap();
        gist(&String::from_utf8_lossy(&printed))
    };
    timing::compare(name, text, ours, |text| {
        gist(&by_hand(&std::io::read_to_string(text.as_bytes()).unwrap()))
    })
}
