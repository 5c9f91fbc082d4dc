//! The fixtures, and any thirty generated cases, catch each mistake that solutions make. The README
//! names a fixture for each of the usual ones.

use crate::hard_cases;
use crate::hard_cases::mistakes::{MISTAKES, solve};
use crate::model::{self, Rows, baseline};
use judge_io::testing::fixtures;

struct Case {
    rows: Rows,
    moves: u64,
    answer: usize,
}

impl Case {
    fn new(input: &str, answer: &str) -> Self {
        let (rows, moves) = model::parse(input);
        Self { rows, moves, answer: answer.trim().parse().unwrap() }
    }
}

/// Panics unless `cases` pass a right solver, and catch each mistake. That includes stopping before
/// the 50th move, and a count that does not fit in 16 bits.
fn check(cases: &[Case]) {
    let is_caught = |mistake| {
        let mut small = cases.iter().filter(|case| case.rows.len() < 20);
        small.any(|case| solve(&case.rows, case.moves, mistake) != case.answer)
    };
    assert!(!is_caught(None));
    for mistake in MISTAKES {
        assert!(is_caught(Some(mistake)), "nothing catches {mistake:?}");
    }
    for most in 0..50 {
        let mut long = cases.iter().filter(|case| case.moves > most);
        let is_caught = long.any(|case| baseline::count(&case.rows, most) != case.answer);
        assert!(is_caught, "nothing catches a solver that stops after {most} moves");
    }
    assert!(cases.iter().any(|case| case.rows.len() == 300 && case.answer > 1 << 16));
}

#[test]
fn the_fixture_that_the_readme_names_catches_its_mistake() {
    let rows = include_str!("../README.md").lines().filter(|line| line.ends_with(".in` |"));
    let names: Vec<&str> = rows.filter_map(|row| row.rsplit('`').nth(1)).collect();
    assert_eq!(names.len(), 6);
    for (name, mistake) in names.into_iter().zip(MISTAKES) {
        let fixture = &fixtures(format!("../../fixtures/queen/{name}"))[0];
        let Case { rows, moves, answer } = Case::new(&fixture.input, &fixture.answer);
        assert_ne!(solve(&rows, moves, Some(mistake)), answer, "{name} misses {mistake:?}");
    }
}

#[test]
fn the_fixtures_catch_each_mistake() {
    let fixtures = fixtures("../../fixtures/queen");
    check(&fixtures.iter().map(|case| Case::new(&case.input, &case.answer)).collect::<Vec<_>>());
}

#[test]
fn thirty_generated_cases_are_valid_and_catch_each_mistake() {
    for seed in 0..4 {
        let inputs =
            (0..30).map(|case| hard_cases::input(seed * 30 + case as u64, 1 + case * 99 / 29));
        let with_answer = |input: String| {
            assert!(hard_cases::is_valid(&input), "{input}");
            Case::new(&input, &model::reference(&input))
        };
        check(&inputs.map(with_answer).collect::<Vec<_>>());
    }
}

#[test]
fn the_last_generated_case_is_the_slowest_for_a_plain_search() {
    for seed in 0..4 {
        let (rows, moves) = model::parse(&hard_cases::input(seed, 100));
        let pieces = rows.iter().flatten().filter(|&&cell| cell != b'.').count();
        assert_eq!((rows.len(), moves), (300, 50));
        assert!(pieces < 30, "{pieces} pieces");
    }
}
