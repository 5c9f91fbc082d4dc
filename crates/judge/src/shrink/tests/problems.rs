//! Whole problems with structured inputs. Each has a generator that ignores its size, a validator
//! that the shrinker gets in only half of the runs, and a condition under which a program fails.

use super::{Hints, numbers, shrunk_with};
use fastrand::Rng;
use std::collections::{BTreeSet, HashSet};

const SEEDS: u64 = 5;
const SAMPLES: usize = 60;

type Rows = Vec<Vec<i64>>;

/// Shrinks failing inputs. Without the validator no invalid input may even be offered, and either
/// way the result has at most twice the characters of `smallest`, in which `/` ends a line.
#[track_caller]
fn check_text(
    smallest: &str,
    generate: impl Fn(&mut Rng) -> String,
    is_valid: impl Fn(&str) -> bool,
    fails: impl Fn(&str) -> bool,
) {
    let smallest = smallest.replace('/', "\n") + "\n";
    assert!(is_valid(&smallest) && fails(&smallest));
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let mut inputs = std::iter::repeat_with(|| generate(&mut rng));
        let samples: &[String] = &Vec::from_iter(inputs.by_ref().take(SAMPLES));
        let input = inputs.find(|input| fails(input)).unwrap();
        assert!(samples.iter().all(|sample| is_valid(sample)));
        for has_validator in [false, true] {
            let result = shrunk_with(&input, &Hints { samples, has_validator }, |candidate| {
                let is_valid = is_valid(candidate);
                assert!(is_valid || has_validator, "seed {seed} gave the invalid\n{candidate}");
                is_valid && fails(candidate)
            });
            assert!(result.len() <= 2 * smallest.len(), "seed {seed} gave the long\n{result}");
        }
    }
}

/// [`check_text`] for a problem whose inputs are all numbers.
#[track_caller]
fn check(
    smallest: &str,
    generate: impl Fn(&mut Rng) -> Rows,
    is_valid: impl Fn(&[Vec<i64>]) -> bool,
    fails: impl Fn(&[Vec<i64>]) -> bool,
) {
    let line = |row: &Vec<i64>| Vec::from_iter(row.iter().map(i64::to_string)).join(" ") + "\n";
    check_text(
        smallest,
        |rng| generate(rng).iter().map(line).collect(),
        |input| is_valid(&numbers(input)),
        |input| fails(&numbers(input)),
    );
}

fn array(rng: &mut Rng, len: i64, most: i64) -> Vec<i64> {
    (0..len).map(|_| rng.i64(1..=most)).collect()
}

fn permutation(rng: &mut Rng, len: i64) -> Vec<i64> {
    let mut items: Vec<i64> = (1..=len).collect();
    rng.shuffle(&mut items);
    items
}

fn range(rng: &mut Rng, most: i64) -> Vec<i64> {
    let mut ends = array(rng, 2, most);
    ends.sort();
    ends
}

/// The edges of a tree on `1..=n`, shuffled in every way.
fn tree(rng: &mut Rng, n: i64) -> Rows {
    let names = permutation(rng, n);
    let mut edges: Rows =
        (1..names.len()).map(|child| vec![names[child], names[rng.usize(..child)]]).collect();
    edges.iter_mut().for_each(|edge| rng.shuffle(edge));
    rng.shuffle(&mut edges);
    edges
}

fn has_widths(rows: &[Vec<i64>], widths: &[i64]) -> bool {
    rows.iter().map(|row| row.len() as i64).eq(widths.iter().copied())
}

/// Whether `rows` are `count` records of `width` numbers, of which the first two are in `1..=most`.
fn are_pairs(rows: &[Vec<i64>], count: i64, width: usize, most: i64) -> bool {
    let is_pair =
        |row: &Vec<i64>| row.len() == width && row[..2].iter().all(|end| (1..=most).contains(end));
    rows.len() as i64 == count && rows.iter().all(is_pair)
}

fn is_permutation(items: &[i64]) -> bool {
    (1..=items.len() as i64).all(|item| items.contains(&item))
}

/// The vertices that can be reached from `start`, in layers by their distance.
fn layers(edges: &[Vec<i64>], start: i64) -> Rows {
    let mut layers = vec![vec![start]];
    loop {
        let seen = layers.concat();
        let arcs = edges.iter().flat_map(|edge| [(edge[0], edge[1]), (edge[1], edge[0])]);
        let leaving = arcs.filter(|(from, to)| seen.contains(from) && !seen.contains(to));
        let next: BTreeSet<i64> = leaving.map(|(_, to)| to).collect();
        if next.is_empty() {
            return layers;
        }
        layers.push(next.into_iter().collect());
    }
}

fn is_connected(edges: &[Vec<i64>], n: i64) -> bool {
    layers(edges, 1).concat().len() as i64 == n
}

fn is_simple(edges: &[Vec<i64>]) -> bool {
    let mut seen = HashSet::new();
    edges.iter().all(|edge| edge[0] != edge[1] && seen.insert(BTreeSet::from([edge[0], edge[1]])))
}

#[test]
fn a_permutation_keeps_its_pattern_or_its_cycles() {
    let generate = |rng: &mut Rng| {
        let n = rng.i64(9..40);
        vec![vec![n], permutation(rng, n)]
    };
    let is_valid =
        |rows: &[Vec<i64>]| has_widths(rows, &[1, rows[0][0]]) && is_permutation(&rows[1]);
    let has_two_peaks =
        |rows: &[Vec<i64>]| rows[1].windows(3).filter(|w| w[0] < w[1] && w[1] > w[2]).count() >= 2;
    check("5/1 3 2 5 4", generate, is_valid, has_two_peaks);
    let has_a_cycle_of_three = |rows: &[Vec<i64>]| {
        let next = |item: i64| rows[1][item as usize - 1];
        rows[1].iter().any(|&item| next(item) != item && next(next(next(item))) == item)
    };
    check("3/2 3 1", generate, is_valid, has_a_cycle_of_three);
}

#[test]
fn a_list_stays_strictly_increasing_and_k_stays_within_it() {
    check(
        "3 3/1 2 4",
        |rng| {
            let items = BTreeSet::from_iter((0..rng.i64(8..30)).map(|_| rng.i64(1..1_000_000)));
            vec![vec![items.len() as i64, rng.i64(1..=items.len() as i64)], Vec::from_iter(items)]
        },
        |rows| {
            has_widths(rows, &[2, rows[0][0]])
                && (1..=rows[0][0]).contains(&rows[0][1])
                && rows[1].is_sorted_by(|a, b| a < b)
        },
        |rows| rows[1][..rows[0][1] as usize].windows(3).any(|w| w[1] - w[0] != w[2] - w[1]),
    );
}

#[test]
fn ranges_stay_in_order_and_within_their_array() {
    check(
        "3 1/1 2 1/1 3",
        |rng| {
            // As many queries as items, which must not tie the two counts together.
            let n = rng.i64(10..25);
            [vec![n, n], array(rng, n, 500)]
                .into_iter()
                .chain((0..n).map(|_| range(rng, n)))
                .collect()
        },
        |rows| {
            rows.len() > 2
                && has_widths(&rows[..2], &[2, rows[0][0]])
                && are_pairs(&rows[2..], rows[0][1], 2, rows[0][0])
                && rows[2..].iter().all(|range| range.is_sorted())
        },
        |rows| {
            rows[2..].iter().any(|range| {
                let items = &rows[1][range[0] as usize - 1..range[1] as usize];
                items.iter().any(|item| item > &items[0] && Some(item) > items.last())
            })
        },
    );
}

#[test]
fn each_type_of_query_keeps_its_own_rules() {
    check(
        "2 2/1 1/1 2 2/2 1 2",
        |rng| {
            let (n, q) = (rng.i64(5..20), rng.i64(5..20));
            let mut rows = vec![vec![n, q], array(rng, n, 99)];
            for _ in 0..q {
                let update = vec![1, rng.i64(1..=n), rng.i64(1..100)];
                rows.push(if rng.bool() { update } else { [vec![2], range(rng, n)].concat() });
            }
            rows
        },
        |rows| {
            let is_query = |row: &Vec<i64>| match row[..] {
                [1, index, _] => (1..=rows[0][0]).contains(&index),
                [2, left, right] => 1 <= left && left <= right && right <= rows[0][0],
                _ => false,
            };
            rows.len() > 2
                && has_widths(&rows[..2], &[2, rows[0][0]])
                && rows.len() as i64 == rows[0][1] + 2
                && rows[2..].iter().all(is_query)
        },
        |rows| {
            let ends_at =
                |index| move |row: &Vec<i64>| row[0] == 2 && row[1] < row[2] && row[2] == index;
            (2..rows.len())
                .any(|line| rows[line][0] == 1 && rows[line..].iter().any(ends_at(rows[line][1])))
        },
    );
}

#[test]
fn a_tree_stays_a_tree() {
    check(
        "4/1 1 1 2/1 2/2 3/3 4",
        |rng| {
            let n = rng.i64(12..40);
            [vec![vec![n], array(rng, n, 999)], tree(rng, n)].concat()
        },
        |rows| {
            let n = rows[0][0];
            rows.len() > 1
                && has_widths(&rows[..2], &[1, n])
                && are_pairs(&rows[2..], n - 1, 2, n)
                && is_connected(&rows[2..], n)
        },
        |rows| {
            layers(&rows[2..], 1)
                .iter()
                .skip(3)
                .flatten()
                .any(|&deep| rows[1][deep as usize - 1] > rows[1][0])
        },
    );
}

#[test]
fn parents_stay_before_their_children() {
    check(
        "5/1 2 3 3",
        |rng| {
            let n = rng.i64(15..40);
            vec![vec![n], (1..n).map(|most| rng.i64(1..=most)).collect()]
        },
        |rows| {
            has_widths(rows, &[1, rows[0][0] - 1])
                && rows[1].iter().zip(1..).all(|(p, most)| (1..=most).contains(p))
        },
        |rows| {
            let is_deep = |vertex: i64| vertex > 1 && rows[1][vertex as usize - 2] > 1;
            rows[1]
                .iter()
                .enumerate()
                .any(|(index, &parent)| is_deep(parent) && rows[1][..index].contains(&parent))
        },
    );
}

#[test]
fn a_graph_stays_connected_and_simple() {
    let generate = |rng: &mut Rng| {
        let n = rng.i64(8..20);
        let mut edges = tree(rng, n);
        for _ in 0..n {
            edges.push(array(rng, 2, n));
            edges.truncate(edges.len() - usize::from(!is_simple(&edges)));
        }
        edges.iter_mut().for_each(|edge| edge.push(rng.i64(1..1000)));
        [vec![vec![n, edges.len() as i64]], edges].concat()
    };
    let is_valid = |rows: &[Vec<i64>]| {
        let ([n, m], edges) = ((&rows[0][..]).try_into().unwrap_or([0; 2]), &rows[1..]);
        are_pairs(edges, m, 3, n) && is_simple(edges) && is_connected(edges, n)
    };
    check("3 3/1 2 1/2 3 1/1 3 1", generate, is_valid, |rows| rows[0][1] >= rows[0][0]);
    let ends_far_away = |rows: &[Vec<i64>]| {
        layers(&rows[1..], 1).iter().skip(3).any(|far| far.contains(&rows[0][0]))
    };
    check("4 3/1 2 1/2 3 1/3 4 1", generate, is_valid, ends_far_away);
}

#[test]
fn several_cases_with_indices_from_zero_shrink_to_one() {
    check(
        "1/4/0 1/0 2/0 3",
        |rng| {
            let mut rows = vec![vec![rng.i64(1..5)]];
            for n in array(rng, rows[0][0], 9).into_iter().map(|n| n + 6) {
                rows.push(vec![n]);
                rows.extend(tree(rng, n).iter().map(|edge| vec![edge[0] - 1, edge[1] - 1]));
            }
            rows
        },
        |rows| {
            let is_tree = |case: &[Vec<i64>]| {
                let edges: Rows =
                    case[1..].iter().map(|edge| edge.iter().map(|end| end + 1).collect()).collect();
                are_pairs(&edges, case[0][0] - 1, 2, case[0][0]) && is_connected(&edges, case[0][0])
            };
            let cases = || rows[1..].chunk_by(|_, next| next.len() > 1);
            rows[0] == [cases().count() as i64] && cases().all(is_tree)
        },
        |rows| {
            let has_a_fork =
                |ends: Vec<i64>| ends.iter().any(|a| ends.iter().filter(|b| a == *b).count() >= 3);
            rows[1..].chunk_by(|_, next| next.len() > 1).any(|case| has_a_fork(case[1..].concat()))
        },
    );
}

#[test]
fn brackets_stay_balanced() {
    for (letters_per_count, smallest) in [(1, "6/([]())"), (2, "3/([]())")] {
        check_text(
            smallest,
            |rng| {
                let mut word = String::new();
                for _ in 0..rng.usize(10..30) {
                    word.insert_str(rng.usize(..=word.len()), if rng.bool() { "()" } else { "[]" });
                }
                format!("{}\n{word}\n", word.len() / letters_per_count)
            },
            |input| {
                let Some((count, word)) = input.trim().split_once('\n') else { return false };
                let rest = word
                    .chars()
                    .fold(word.to_owned(), |rest, _| rest.replace("()", "").replace("[]", ""));
                rest.is_empty() && count == (word.len() / letters_per_count).to_string()
            },
            |input| input.contains("](") && input.contains("))"),
        );
    }
}

#[test]
fn a_robot_stays_on_an_open_cell_of_its_grid() {
    /// The grid, the robot's row and column from 0, and its moves.
    fn read(input: &str) -> Option<(Vec<&[u8]>, usize, usize, &str)> {
        let [header, grid @ .., robot, moves] = &input.lines().collect::<Vec<_>>()[..] else {
            return None;
        };
        let is_whole = grid.iter().all(|row| *header == format!("{} {}", grid.len(), row.len()));
        let index = |word: &str| word.parse::<usize>().ok()?.checked_sub(1).filter(|_| is_whole);
        let (row, column) = robot.split_once(' ')?;
        Some((grid.iter().map(|row| row.as_bytes()).collect(), index(row)?, index(column)?, moves))
    }
    check_text(
        "2 1/#/./2 1/U",
        |rng| {
            let (rows, columns) = (rng.usize(4..12), rng.usize(4..12));
            let (row, column) = (rng.usize(..rows), rng.usize(..columns));
            let mut input = format!("{rows} {columns}\n");
            for here in 0..rows {
                let is_wall = |there| (here, there) != (row, column) && rng.bool();
                input.extend(
                    (0..columns).map(is_wall).map(|is_wall| if is_wall { '#' } else { '.' }),
                );
                input.push('\n');
            }
            let moves: String =
                (0..rng.usize(5..20)).flat_map(|_| rng.choice(['U', 'D', 'L', 'R'])).collect();
            format!("{input}{} {}\n{moves}\n", row + 1, column + 1)
        },
        |input| {
            read(input).is_some_and(|(grid, row, column, _)| {
                grid.get(row).and_then(|cells| cells.get(column)) == Some(&b'.')
            })
        },
        |input| {
            let (grid, row, column, moves) = read(input).unwrap();
            row > 0 && grid[row - 1][column] == b'#' && moves.starts_with('U')
        },
    );
}
