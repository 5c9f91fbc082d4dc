//! Each test has a problem's validator, and a condition under which some program fails.

use super::shrink;
use fastrand::Rng;
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// What `input` shrinks to. Here and in the result `/` ends a line. `fails` gives `None` for an
/// input that is not valid.
fn shrunk(input: &str, fails: impl Fn(&[&str]) -> Option<bool>) -> String {
    let fails = |text: &str| fails(&Vec::from_iter(text.lines())) == Some(true);
    let mut smallest = input.replace('/', "\n") + "\n";
    assert!(fails(&smallest), "{input}");
    let offer = |candidate: &str| {
        if fails(candidate) {
            smallest = candidate.to_owned();
        }
        Ok(smallest == candidate)
    };
    shrink(&(input.replace('/', "\n") + "\n"), offer).unwrap();
    smallest.trim_end_matches('\n').replace('\n', "/")
}

fn numbers(line: &str) -> Option<Vec<usize>> {
    line.split_whitespace().map(|word| word.parse().ok()).collect()
}

fn spaced(numbers: &[usize]) -> String {
    Vec::from_iter(numbers.iter().map(usize::to_string)).join(" ")
}

/// The items of an input that is `n`, and then a line of n positive numbers.
fn array(lines: &[&str]) -> Option<Vec<usize>> {
    let [count, items] = lines else { return None };
    numbers(items).filter(|items| *count == items.len().to_string() && !items.contains(&0))
}

/// The rows of an input that is `ROWS COLUMNS`, and then a map.
fn map<'a>(lines: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let (header, rows) = lines.split_first()?;
    rows.iter().all(|row| *header == format!("{} {}", rows.len(), row.len())).then_some(rows)
}

#[test]
fn items_go_with_their_count_or_without_one() {
    let has_a_large_one = |lines: &[&str]| Some(array(lines)?.iter().any(|&item| item > 41));
    assert_eq!(shrunk("5/3 8 977 12 1", has_a_large_one), "1/42");
    let is_even = |lines: &[&str]| Some(array(lines)?.len() % 2 == 0 && has_a_large_one(lines)?);
    assert_eq!(shrunk("8/3 8 7 977 12 1 5 5", is_even).len(), "2/42 1".len());
    let on_one_line = |lines: &[&str]| {
        let (count, items) = lines[0].split_once(' ')?;
        has_a_large_one(&[count, items])
    };
    assert_eq!(shrunk("5 3 9 170 2 8", on_one_line), "1 42");
    assert_eq!(shrunk("30 9 -17 2/8 11", |lines| Some(lines.concat().contains("-1"))), "-1");
    assert_eq!(shrunk("abracadabra", |lines| Some(lines[0].contains("ca"))), "ca");
}

#[test]
fn a_word_that_nothing_counts_is_shortened_wherever_it_stands() {
    for header in ["1 1/", "2 2/", "2/", "7 9/", "1 1 "] {
        let start = header.replace('/', "\n");
        let has_an_x = |lines: &[&str]| Some(lines.join("\n").strip_prefix(&start)?.contains('x'));
        assert_eq!(shrunk(&format!("{header}abcabcxabcabc"), has_an_x), format!("{header}x"));
    }
}

#[test]
fn arrays_of_one_length_lose_the_same_places() {
    let has_a_match = |lines: &[&str]| {
        let [count, a, b] = *lines else { return None };
        Some(array(&[count, a])?.iter().zip(array(&[count, b])?).any(|(&a, b)| a > 50 && b > 5))
    };
    assert_eq!(shrunk("5/3 9 70 2 8/4 1 70 6 5", has_a_match), "1/51/6");
}

#[test]
fn brackets_stay_balanced() {
    let fails = |lines: &[&str]| {
        let [count, word] = *lines else { return None };
        let rest = word.chars().fold(word.to_owned(), |rest, _| rest.replace("()", ""));
        (rest.is_empty() && count == word.len().to_string()).then(|| word.contains(")(("))
    };
    assert_eq!(shrunk("20/(()())()(())((()))()", fails), "6/()(())");
}

#[test]
fn a_case_goes_with_its_count_or_before_its_closing_line() {
    let cases = "2 3/.../...//1 2/../3 2/../.#/../2 2/../..";
    let has_a_wall = |lines: &[&str], count: Option<usize>| {
        let lines = Vec::from_iter(lines.iter().copied().filter(|line| !line.is_empty()));
        let maps: Option<Vec<_>> = lines.chunk_by(|_, next| !next.contains(' ')).map(map).collect();
        let maps = maps.filter(|maps| count.is_none_or(|count| count == maps.len()))?;
        Some(maps.concat().concat().contains('#'))
    };
    let counted = |lines: &[&str]| has_a_wall(&lines[1..], Some(lines[0].parse().ok()?));
    assert_eq!(shrunk(&format!("4/{cases}"), counted), "1/1 1/#");
    let closed = |lines: &[&str]| has_a_wall(lines.strip_suffix(&["0 0"])?, None);
    assert_eq!(shrunk(&format!("{cases}/0 0"), closed), "1 1/#/0 0");
}

#[test]
fn a_map_loses_rows_and_columns_and_keeps_its_blanks() {
    let has_a_gap = |lines: &[&str]| Some(map(lines)?.iter().any(|row| row.ends_with(" #")));
    assert_eq!(shrunk("3 5/#####/#   #/#####", has_a_gap), "1 2/ #");
    let has_two_walls = |lines: &[&str]| Some(map(lines)?.iter().any(|row| row.ends_with("##")));
    assert_eq!(shrunk("3 3/.../.##/#..", has_two_walls), "1 2/##");
}

#[test]
fn a_square_loses_a_row_and_a_column_together() {
    let mut rows = vec![vec![b'.'; 300]; 300];
    (rows[7][250], rows[99][51]) = (b'x', b'x');
    let input = format!("300/33/{}", String::from_utf8(rows.join(&b'/')).unwrap());
    let has_two = |lines: &[&str]| {
        let [side, moves, rows @ ..] = lines else { return None };
        let is_square = rows.iter().all(|row| row.len() == rows.len());
        (is_square && *side == rows.len().to_string())
            .then(|| rows.concat().matches('x').count() == 2 && moves.len() == 2)
    };
    assert_eq!(shrunk(&input, has_two), "2/10/.x/x.");
}

#[test]
fn a_permutation_stays_one() {
    let has_two_peaks = |lines: &[&str]| {
        let items = array(lines)?;
        let is_permutation = BTreeSet::from_iter(items.clone()).into_iter().eq(1..=items.len());
        is_permutation.then(|| items.windows(3).filter(|w| w[0] < w[1] && w[1] > w[2]).count() > 1)
    };
    let mut items = Vec::from_iter(1..=500);
    Rng::with_seed(1).shuffle(&mut items);
    assert_eq!(
        shrunk(&format!("500/{}", spaced(&items)), has_two_peaks).len(),
        "5/1 3 2 5 4".len()
    );
}

#[test]
fn ranges_follow_their_array() {
    let has_a_dip = |lines: &[&str]| {
        let rows: Vec<_> = lines.iter().map(|line| numbers(line)).collect::<Option<_>>()?;
        let [header, items, ranges @ ..] = &rows[..] else { return None };
        let within = |range: &Vec<usize>| items.get(range.first()?.checked_sub(1)?..*range.get(1)?);
        let parts: Vec<&[usize]> = ranges.iter().map(within).collect::<Option<_>>()?;
        let dips = |part: &&[usize]| part.windows(3).any(|w| w[0] > w[1] && w[1] < w[2]);
        (*header == [items.len(), ranges.len()]).then(|| parts.iter().any(dips))
    };
    assert_eq!(shrunk("9 3/1 2 3 4 5 70 6 80 90/1 3/5 8/2 2", has_a_dip), "3 1/1 0 1/1 3");
}

#[test]
fn a_graph_stays_connected_and_a_tree_keeps_a_value_for_each_vertex() {
    // Whether some vertex has three neighbours, if the edges connect the vertices 1 to `count`.
    let has_a_fork = |count: usize, lines: &[&str]| {
        let edge =
            |line: &&str| <[usize; 2]>::try_from(numbers(line)?).ok().filter(|[a, b]| a != b);
        let edges: Vec<_> = lines.iter().map(edge).collect::<Option<_>>()?;
        let mut seen = BTreeSet::from([1]);
        for ends in edges.iter().cycle().take(edges.len().pow(2)) {
            seen.extend(
                ends.iter().any(|end| seen.contains(end)).then_some(*ends).iter().flatten(),
            );
        }
        let is_fork = |at: &usize| {
            BTreeSet::from_iter(edges.iter().filter(|ends| ends.contains(at)).flatten()).len() > 3
        };
        seen.iter().copied().eq(1..=count).then(|| seen.iter().any(is_fork))
    };
    let mut rng = Rng::with_seed(2);
    let tree =
        Vec::from_iter((2..=30).map(|child| spaced(&[child, rng.usize(1..child)]))).join("/");
    let graph = |lines: &[&str]| match numbers(lines[0])?[..] {
        [vertices, edges] if edges + 1 == lines.len() => has_a_fork(vertices, &lines[1..]),
        _ => None,
    };
    assert_eq!(shrunk(&format!("30 31/{tree}/3 29/17 8"), graph).len(), "4 3/1 2/1 3/1 4".len());
    let with_values = |lines: &[&str]| {
        let count = array(lines.get(..2)?)?.len();
        has_a_fork(count, &lines[2..]).filter(|_| lines.len() == count + 1)
    };
    let smallest = shrunk(&format!("30/{}/{tree}", spaced(&[77; 30])), with_values);
    assert_eq!(smallest.len(), "4/1 1 1 1/1 2/1 3/1 4".len());
}

proptest! {
    #![proptest_config(judge_io::testing::seeded(300))]

    /// Small numbers look like counts, indices and edges in many ways at once.
    #[test]
    fn any_text_shrinks_to_an_end_and_never_grows(
        input in "(([0-4]|[0-4]|[0-4]|-?[0-9]{1,40}|[.#é]{1,3}) ){0,4}(/(([0-4] ){0,4}|[.#é ]{1,3})){0,7}",
        salt: u64,
    ) {
        let hash = |lines: &[&str]| BuildHasherDefault::<DefaultHasher>::new().hash_one((lines, salt));
        let fails = |lines: &[&str]| Some(lines.join("/") == input || hash(lines) % 4 == 0);
        prop_assert!(shrunk(&input, fails).len() <= input.len());
    }
}
