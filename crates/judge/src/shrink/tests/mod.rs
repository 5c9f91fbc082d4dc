//! Tests that shrink one given input. Each test's `fails` panics on an input of the wrong shape,
//! since without a validator the shrinker must not even offer one.

mod problems;
mod properties;

use super::steps::fingerprint;
use super::{Hints, Oracle, OutOfTime, shrink, tidy};
use pretty_assertions::assert_eq;
use proptest::prelude::*;

/// An oracle that decides by a function, and remembers the last input that failed.
struct Predicate<F> {
    fails: F,
    smallest: String,
    has_time: bool,
}

impl<F: Fn(&str) -> bool> Oracle for Predicate<F> {
    fn has_time(&self) -> bool {
        self.has_time
    }

    fn fails(&mut self, input: &str) -> anyhow::Result<bool> {
        let fails = (self.fails)(input);
        if fails {
            self.smallest = input.to_owned();
        }
        Ok(fails)
    }
}

fn shrunk_with(input: &str, hints: &Hints, fails: impl Fn(&str) -> bool) -> String {
    assert!(fails(input));
    let mut oracle = Predicate { fails, smallest: tidy(input), has_time: true };
    shrink(input, hints, &mut oracle).unwrap();
    oracle.smallest
}

fn shrunk(input: &str, fails: impl Fn(&str) -> bool) -> String {
    shrunk_with(input, &Hints { samples: &[], has_validator: false }, fails)
}

fn numbers(input: &str) -> Vec<Vec<i64>> {
    let line = |line: &str| line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    input.lines().map(line).collect()
}

/// The rows of `ROWS COLUMNS` and a map.
fn map(input: &str) -> Vec<&[u8]> {
    let (header, rows) = input.split_once('\n').unwrap();
    let rows: Vec<&[u8]> = rows.lines().map(str::as_bytes).collect();
    assert!(rows.iter().all(|row| header == format!("{} {}", rows.len(), row.len())), "{input}");
    rows
}

#[test]
fn items_go_with_their_count() {
    let has_a_large_one = |input: &str| {
        let lines = numbers(input);
        assert_eq!(lines[0][0], lines[1].len() as i64);
        lines[1].iter().any(|&item| item < -41)
    };
    assert_eq!(shrunk("5\n-3 8 -977 12 -1\n", has_a_large_one), "1\n-42\n");
    assert_eq!(shrunk("4 70\r\n3  8 -977 12 \r\n\r\n", has_a_large_one), "1 1\n-42\n");
}

#[test]
fn arrays_of_one_length_lose_the_same_places() {
    let has_a_match = |input: &str| {
        let lines = numbers(input);
        assert!(lines[1..].iter().all(|line| line.len() as i64 == lines[0][0]));
        lines[1].iter().zip(&lines[2]).any(|(a, b)| a == b && *a > 5)
    };
    assert_eq!(shrunk("5\n3 9 70 2 8\n4 1 70 6 5\n", has_a_match), "1\n6\n6\n");
}

#[test]
fn a_line_may_hold_its_own_count_or_none() {
    let counted = |input: &str| {
        let line = &numbers(input)[0];
        assert_eq!(line[0] + 1, line.len() as i64);
        line[1..].contains(&17)
    };
    assert_eq!(shrunk("5 3 9 17 2 8\n", counted), "1 17\n");
    assert_eq!(shrunk("30 9 17 2 8 11\n", |input| input.contains("17")), "17\n");
    assert_eq!(shrunk("abracadabra\n", |input| input.contains("ca")), "ca\n");
    assert_eq!(shrunk("120 45\n", |input| numbers(input)[0][1] > 9), "1 10\n");
}

#[test]
fn a_string_goes_with_its_length() {
    for (input, part, smallest) in
        [("7\nxyzzyxw\n", "zz", "2\nzz\n"), ("6\n101100\n", "00", "2\n00\n")]
    {
        let has_part = |input: &str| {
            let (length, word) = input.trim().split_once('\n').unwrap();
            assert_eq!(length, word.len().to_string());
            word.contains(part)
        };
        assert_eq!(shrunk(input, has_part), smallest);
    }
}

#[test]
fn whole_cases_go_however_they_are_counted() {
    let cases = "3\n5 6 7\n\n2\n8 99\n\n4\n4 3 2 2\n";
    let fails = |input: &str| input.contains("99");
    assert_eq!(shrunk(&format!("3\n{cases}"), fails), "1\n1\n99\n");
    assert_eq!(shrunk(&format!("{cases}0\n"), fails), "1\n99\n0\n");
    assert_eq!(shrunk(cases, fails), "1\n99\n");
}

#[test]
fn a_map_keeps_its_markers_and_its_blanks() {
    let has_a_wall = |input: &str| {
        let cells = map(input).concat();
        assert!(cells.contains(&b'S') && cells.contains(&b'T'));
        cells.contains(&b'#')
    };
    assert_eq!(shrunk("3 6\n..#...\n.S.#.T\n#.....\n", has_a_wall), "1 3\nS#T\n");
    let has_a_gap = |input: &str| map(input).iter().any(|row| row.ends_with(b" #"));
    assert_eq!(shrunk("3 5\n#####\n#   #\n#####\n", has_a_gap), "1 2\n #\n");
}

#[test]
fn equal_sizes_in_a_header_each_keep_their_own_part() {
    let has_two_walls = |input: &str| map(input).iter().any(|row| row.ends_with(b"##"));
    assert_eq!(shrunk("3 3\n...\n.##\n#..\n", has_two_walls), "1 2\n##\n");
    let both_have_letters = |input: &str| {
        let [header, first, second] = input.lines().collect::<Vec<_>>()[..] else {
            panic!("{input}")
        };
        assert_eq!(header, format!("{} {}", first.len(), second.len()));
        first.contains("bc") && second.contains('z')
    };
    assert_eq!(shrunk("4 4\nabcd\nwxyz\n", both_have_letters), "2 1\nbc\nz\n");
}

#[test]
fn a_map_with_no_sizes_stays_a_rectangle() {
    let has_a_pillar = |input: &str| {
        let rows: Vec<&[u8]> = input.lines().map(str::as_bytes).collect();
        assert!(rows.iter().all(|row| row.len() == rows[0].len()), "{input}");
        rows.windows(2).any(|pair| pair[0].iter().zip(pair[1]).any(|cells| cells == (&b'#', &b'#')))
    };
    assert_eq!(shrunk("..#..\n.#.#.\n...#.\n", has_a_pillar), "#\n#\n");
}

#[test]
fn queries_after_a_map_go_too() {
    let asks_for_a_wall = |input: &str| {
        let lines: Vec<&str> = input.lines().collect();
        let (rows, rest) = lines[1..].split_at(numbers(lines[0])[0][0] as usize);
        let queries = numbers(&rest.join("\n"));
        assert_eq!(queries[0], [queries.len() as i64 - 1]);
        queries[1..]
            .iter()
            .any(|at| rows[at[0] as usize - 1].as_bytes()[at[1] as usize - 1] == b'#')
    };
    let input = "3 5\n#..#.\n.....\n.#..#\n4\n2 2\n3 5\n1 4\n1 2\n";
    let smallest = shrunk(input, asks_for_a_wall);
    assert!(smallest.starts_with("1 ") && smallest.lines().count() == 4, "{smallest}");
}

#[test]
fn a_square_is_cut_on_both_axes() {
    let mut rows = vec![vec![b'.'; 60]; 60];
    rows[7][50] = b'x';
    rows[9][51] = b'x';
    let input = format!("60\n33\n{}\n", String::from_utf8(rows.join(&b'\n')).unwrap());
    let has_two = |input: &str| {
        let lines: Vec<&str> = input.lines().collect();
        assert!(lines[2..].iter().all(|row| row.len() == lines.len() - 2));
        assert_eq!(lines[0], (lines.len() - 2).to_string());
        input.matches('x').count() == 2 && lines[1].len() == 2
    };
    assert_eq!(shrunk(&input, has_two), "2\n10\nx.\n.x\n");
}

#[test]
fn edges_stay_within_their_graph() {
    let has_a_heavy_edge = |input: &str| {
        let lines = numbers(input);
        assert_eq!(lines[0][1] + 1, lines.len() as i64);
        assert!(
            lines[1..]
                .iter()
                .all(|edge| edge[..2].iter().all(|end| (1..=lines[0][0]).contains(end)))
        );
        lines[1..].iter().any(|edge| edge[0] < edge[1] && edge[2] >= 100)
    };
    let graph = "9 4\n1 2 30\n4 9 250\n7 3 11\n5 6 70\n";
    assert_eq!(shrunk(graph, has_a_heavy_edge), "2 1\n1 2 100\n");
}

#[test]
fn samples_or_a_validator_tell_a_count_from_a_coincidence() {
    // The second number is the count.
    let is_valid =
        |lines: &[Vec<i64>]| lines.len() == 2 && lines[0].get(1) == Some(&(lines[1].len() as i64));
    let fails =
        |input: &str| is_valid(&numbers(input)) && numbers(input)[0][0] > 0 && input.contains("77");
    let samples = ["9 2\n5 6\n".to_owned()];
    for hints in [
        Hints { samples: &samples, has_validator: false },
        Hints { samples: &[], has_validator: true },
    ] {
        assert_eq!(shrunk_with("3 3\n5 77 6\n", &hints, fails), "1 1\n77\n");
    }
}

#[test]
fn one_input_shows_a_property_only_where_chance_would_hardly_explain_it() {
    let has_three = |input: &str| numbers(input)[1].len() >= 3;
    assert_eq!(shrunk("5\n31 8 57 12 44\n", has_three), "3\n1 1 1\n");
    assert_eq!(shrunk("5\n3 1 4 2 5\n", has_three), "3\n1 1 1\n");

    let permutation = "20\n7 19 3 12 1 16 9 20 5 14 2 18 10 6 15 4 13 8 17 11\n";
    let mut items = numbers(&shrunk(permutation, has_three)).remove(1);
    items.sort();
    assert_eq!(items, [1, 2, 3]);
}

#[test]
fn shrinking_ends_when_time_runs_out() {
    let mut oracle = Predicate { fails: |_: &str| true, smallest: String::new(), has_time: false };
    let ended = shrink("3\n5 6 7\n", &Hints { samples: &[], has_validator: false }, &mut oracle);
    assert!(ended.unwrap_err().is::<OutOfTime>());
    assert_eq!(oracle.smallest, "");
}

proptest! {
    #![proptest_config(judge_io::testing::seeded(100))]

    #[test]
    fn any_text_shrinks_to_an_end_and_never_grows(
        input in "(([0-3]|[0-3]|-?[0-9]{1,40}|[.#S]{1,3}|é| ) ?){0,4}(\n(([0-3]|[.#S]{1,3}) ?){0,3}){0,7}",
        has_validator: bool,
        sample_count in 0..12_usize,
        salt: u64,
    ) {
        let fails = |text: &str| text == input || (fingerprint(text) ^ salt) % 3 == 0;
        let samples = &vec![input.clone(); sample_count];
        let smallest = shrunk_with(&input, &Hints { samples, has_validator }, fails);
        prop_assert!(smallest.len() <= tidy(&input).len());
    }
}

proptest! {
    #![proptest_config(judge_io::testing::seeded(20))]

    /// Small numbers look like counts, indices and edges in many ways at once.
    #[test]
    fn no_way_of_renumbering_panics(
        input in "[2-5]( [2-5])?(\n[0-4]( [0-4]){2,4})?(\n[1-4] [0-4]){1,5}",
        salt: u64,
    ) {
        let fails = |text: &str| text == input || (fingerprint(text) ^ salt) % 8 == 0;
        let smallest = shrunk_with(&input, &Hints { samples: &[], has_validator: true }, fails);
        prop_assert!(smallest.len() <= tidy(&input).len());
    }
}
