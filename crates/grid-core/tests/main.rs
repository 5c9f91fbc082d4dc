//! All of this crate's tests, in one program because that is far quicker to build than many.

mod allocations;
mod areas;
mod bits;
mod draw;
mod grid;
mod mazes;
mod parse;
mod search;
mod tools;

/// Each example ends with the test of its answers.
#[path = "../examples"]
#[allow(dead_code, reason = "an example's `main` only prints what its test asserts")]
mod examples {
    #[path = "best-paths.rs"]
    mod best_paths;
    mod boxes;
    mod carpets;
    mod coins;
    mod doors;
    mod droplet;
    mod fences;
    mod fire;
    mod ice;
    mod keys;
    mod pipes;
    mod regions;
    mod spread;
    mod sums;
    mod tilt;
    mod trails;
    mod turns;
    mod walls;
}

use proptest::test_runner::{Config, RngSeed};

/// Settings for a property test whose cases are the same on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

/// Fails unless `misuse` panics with a message that holds `cause`.
#[track_caller]
fn assert_panics<T>(cause: &str, misuse: fn() -> T) {
    let panic = std::panic::catch_unwind(misuse).err().expect("a panic");
    let message =
        panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
    assert!(message.unwrap().contains(cause), "{message:?} does not say {cause}");
}

#[test]
fn every_example_is_listed() {
    for file in std::fs::read_dir("examples").unwrap() {
        let name = file.unwrap().path().file_stem().unwrap().to_str().unwrap().replace('-', "_");
        assert!(include_str!("main.rs").contains(&format!("    mod {name};")), "{name} is missing");
    }
}
