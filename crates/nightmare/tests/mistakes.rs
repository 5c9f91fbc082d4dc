//! The fixtures, and any thirty generated cases, catch each mistake that solutions make. The README
//! names a fixture for each of the usual ones.

use crate::hard_cases;
use crate::model::{self, EXIT, RESET, Rows, START, WALL, around, find};
use judge_io::testing::fixtures;
use std::collections::{BTreeMap, VecDeque};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mistake {
    VisitsEachCellOnce,
    ArrivesWithNoTimeLeft,
    KeepsThePreviousMaze,
    FailsWhenTheExitIsQueuedLast,
    RequeuesResetsAndGivesUp,
    NeverRequeuesAnImprovedReset,
    ReadsPastTheDirectionTable,
    EntersEachCellTwiceAtMost,
    TakesTheFewestResets,
}

use Mistake::*;

/// The rows of the README's table, in order.
const USUAL: [Mistake; 7] = [
    VisitsEachCellOnce,
    ArrivesWithNoTimeLeft,
    KeepsThePreviousMaze,
    FailsWhenTheExitIsQueuedLast,
    RequeuesResetsAndGivesUp,
    NeverRequeuesAnImprovedReset,
    ReadsPastTheDirectionTable,
];

/// A search that goes from cell to cell, and is right but for `mistake`.
fn by_cells(rows: &Rows, mistake: Option<Mistake>) -> Option<u64> {
    let makes = |kind| mistake == Some(kind);
    let mut queue = VecDeque::from([(find(rows, START)?, 6, 0)]);
    let mut most_fuse = BTreeMap::from([(queue[0].0, 6)]);
    let mut steps = 0;
    let mut entries = BTreeMap::new();
    while let Some(((row, col), fuse, minutes)) = queue.pop_front() {
        if rows[row][col] == EXIT {
            return (!makes(FailsWhenTheExitIsQueuedLast) || !queue.is_empty()).then_some(minutes);
        }
        steps += 1;
        if makes(RequeuesResetsAndGivesUp) && steps > 10_000 {
            return None;
        }
        // Reading six entries from a table of four directions gives two stray ones, such as these.
        let strays = [(row + 1, col + 1), (row, col + 2)]
            .into_iter()
            .filter(|_| makes(ReadsPastTheDirectionTable));
        for to in around(rows, (row, col)).chain(strays) {
            let cell = *rows.get(to.0).and_then(|row| row.get(to.1)).unwrap_or(&WALL);
            let left = if cell == RESET { 6 } else { fuse - 1 };
            let is_new =
                most_fuse.get(&to).is_none_or(|&most| left > most && !makes(VisitsEachCellOnce))
                    || cell == RESET && makes(RequeuesResetsAndGivesUp);
            let entered = entries.entry(to).or_insert(0);
            let is_shut = cell == WALL || *entered == 2 && makes(EntersEachCellTwiceAtMost);
            if !is_shut && fuse > i32::from(!makes(ArrivesWithNoTimeLeft)) && is_new {
                *entered += 1;
                most_fuse.insert(to, left);
                queue.push_back((to, left, minutes + 1));
            }
        }
    }
    None
}

/// A search that goes from reset to reset, and is right but for `mistake`.
fn by_resets(rows: &Rows, mistake: Option<Mistake>) -> Option<u64> {
    let mut queue = VecDeque::from([find(rows, START)?]);
    let mut least = BTreeMap::from([(queue[0], 0)]);
    while let Some(from) = queue.pop_front() {
        let mut near = BTreeMap::from([(from, least[&from])]);
        for _ in 0..5 {
            for (cell, minutes) in near.clone() {
                for to in around(rows, cell).filter(|&(row, col)| rows[row][col] != WALL) {
                    near.entry(to).or_insert(minutes + 1);
                }
            }
        }
        for (to, minutes) in near {
            let improves = |&least: &u64| minutes < least && mistake != Some(TakesTheFewestResets);
            if least.get(&to).is_none_or(improves) {
                let is_first = least.insert(to, minutes).is_none();
                let is_queued = is_first || mistake != Some(NeverRequeuesAnImprovedReset);
                queue.extend(Some(to).filter(|_| rows[to.0][to.1] == RESET && is_queued));
            }
        }
    }
    least.get(&find(rows, EXIT)?).copied()
}

/// The output of a program that reads each maze into the same 8×8 array, and then calls `search`.
fn answers(
    input: &str,
    search: fn(&Rows, Option<Mistake>) -> Option<u64>,
    mistake: Option<Mistake>,
) -> String {
    let mut memory = vec![vec![WALL; 8]; 8];
    let answer = |rows: Rows| {
        for cell in memory.iter_mut().flatten() {
            *cell = match *cell {
                _ if mistake != Some(KeepsThePreviousMaze) => WALL,
                START | EXIT => model::FLOOR,
                kept => kept,
            };
        }
        memory.iter_mut().zip(&rows).for_each(|(old, new)| old[..new.len()].copy_from_slice(new));
        format!("{}\n", search(&memory, mistake).map_or(-1, |minutes| minutes as i64))
    };
    model::parse(input).into_iter().map(answer).collect()
}

/// Whether a program that makes `mistake` gives something other than `answer` for `input`.
fn catches(input: &str, answer: &str, mistake: Mistake) -> bool {
    let is_by_resets = matches!(mistake, NeverRequeuesAnImprovedReset | TakesTheFewestResets);
    let search = if is_by_resets { by_resets } else { by_cells };
    !answers(input, search, Some(mistake)).split_whitespace().eq(answer.split_whitespace())
}

/// Panics unless `cases`, as inputs and answers, pass the right solvers and catch each mistake.
fn check(cases: &[(String, String)]) {
    for (input, answer) in cases {
        for search in [by_cells, by_resets] {
            assert!(answers(input, search, None).split_whitespace().eq(answer.split_whitespace()));
        }
    }
    for mistake in USUAL.into_iter().chain([EntersEachCellTwiceAtMost, TakesTheFewestResets]) {
        let is_caught = cases.iter().any(|(input, answer)| catches(input, answer, mistake));
        assert!(is_caught, "nothing catches {mistake:?}");
    }
}

#[test]
fn the_fixture_that_the_readme_names_catches_its_mistake() {
    let rows = include_str!("../README.md").lines().filter(|line| line.ends_with(".in` |"));
    let names: Vec<&str> = rows.filter_map(|row| row.rsplit('`').nth(1)).collect();
    assert_eq!(names.len(), USUAL.len());
    for (name, mistake) in names.into_iter().zip(USUAL) {
        let case = &fixtures(format!("../../fixtures/nightmare/{name}"))[0];
        assert!(catches(&case.input, &case.answer, mistake), "{name} misses {mistake:?}");
    }
}

#[test]
fn the_fixtures_catch_each_mistake() {
    let fixtures = fixtures("../../fixtures/nightmare").into_iter();
    check(&fixtures.map(|fixture| (fixture.input, fixture.answer)).collect::<Vec<_>>());
}

#[test]
fn thirty_generated_cases_are_valid_and_catch_each_mistake() {
    for seed in 0..3 {
        let inputs =
            (0..30).map(|case| hard_cases::input(seed * 30 + case as u64, 1 + case * 99 / 29));
        let with_answer = |input: String| {
            assert!(hard_cases::is_valid(&input), "{input}");
            let answer = model::reference(&input);
            (input, answer)
        };
        check(&inputs.map(with_answer).collect::<Vec<_>>());
    }
}
