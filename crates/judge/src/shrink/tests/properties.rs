//! Each property of the table is learned from an input that has it, and not from one that lacks it.

use crate::shrink::guess::formats;
use crate::shrink::learn::Knowledge;
use crate::shrink::properties::{GraphRule, ListRule, Property, Region};
use crate::shrink::text::Text;

/// In the two inputs, a `/` stands for a line break.
#[track_caller]
fn assert_tells_apart(has: &str, lacks: &str, is_wanted: impl Fn(&Property) -> bool) {
    let texts = [has, lacks].map(|input| Text::new(&input.replace('/', "\n")));
    let format = &formats(&texts[0], &texts[1..])[0];
    assert!(format.read(&texts[1]).is_some(), "{lacks}");
    let is_learned =
        |texts: &[Text]| Knowledge::learn(format, texts.iter()).held.iter().any(&is_wanted);
    assert!(is_learned(&texts[..1]), "{has}");
    assert!(!is_learned(&texts), "{lacks}");
}

#[test]
fn rules_of_a_list() {
    for (rule, has, lacks) in [
        (ListRule::NonZero, "3/5 -1 7", "3/5 0 7"),
        (ListRule::AtLeastTwo, "3/5 2 7", "3/5 1 7"),
        (ListRule::Distinct, "3/5 9 7", "3/5 9 5"),
        (ListRule::Ascending, "3/5 5 7", "3/5 7 6"),
        (ListRule::Descending, "3/7 5 5", "3/7 5 6"),
        (ListRule::Permutation(1), "3/2 3 1", "3/2 4 1"),
        (ListRule::Permutation(0), "3/2 0 1", "3/2 0 2"),
        (ListRule::AtMostIndex(1), "3/1 2 2", "3/1 3 2"),
    ] {
        assert_tells_apart(
            has,
            lacks,
            |property| matches!(property, Property::List(field, found) if field.part == 1 && *found == rule),
        );
    }
}

#[test]
fn one_number_is_at_most_another() {
    // Each number is given as its part and its word.
    for (smaller, larger, wanted_gap, has, lacks) in [
        ((0, 1), (0, 0), 0, "3 3/5 9 7", "3 4/5 9 7"),
        ((1, 0), (1, 1), 0, "3/4 4/2 8/5 6", "3/4 4/8 2/5 6"),
        ((1, 0), (1, 1), 1, "3/4 5/2 8/5 6", "3/4 4/2 8/5 6"),
        ((2, 1), (0, 1), 0, "1 3/..#/1 3", "1 3/..#/1 4"),
    ] {
        assert_tells_apart(has, lacks, |property| {
            let Property::AtMost { field, limit, gap } = property else { return false };
            let places = [field, limit].map(|field| (field.part, field.word.unwrap_or(usize::MAX)));
            places == [smaller, larger] && *gap == wanted_gap
        });
    }
}

#[test]
fn rules_of_a_graph() {
    for (rule, has, lacks) in [
        (GraphRule::NoLoops, "5 3/1 2/2 3/5 4", "5 3/1 2/3 3/5 4"),
        (GraphRule::NoRepeats, "5 3/1 2/2 1/5 4", "5 3/1 2/1 2/5 4"),
        (GraphRule::NoReversals, "5 3/1 2/1 2/5 4", "5 3/1 2/2 1/5 4"),
        (GraphRule::Connected, "4 5/1 2/3 2/4 3/1 3/1 4", "4 5/1 2/3 4/4 3/2 1/1 2"),
        (GraphRule::Tree, "4/1 2/3 2/4 2", "4/1 2/3 2/1 3"),
        (GraphRule::Tree, "4/3 0 2 2", "4/3 0 1 2"),
        (GraphRule::Acyclic, "5 3/1 2/2 5/1 5", "5 3/1 2/2 5/5 1"),
    ] {
        assert_tells_apart(
            has,
            lacks,
            |property| matches!(property, Property::Graph(_, found) if *found == rule),
        );
    }
}

#[test]
fn rules_of_lines() {
    assert_tells_apart("abcab/5", "abcab/6", |property| {
        matches!(property, Property::WithinLength(..))
    });
    assert_tells_apart("3/7 8/8 7/7 9", "3/7 8/8 7/7 8", |property| {
        matches!(property, Property::DistinctLines(_))
    });
    assert_tells_apart("3/add 7/pop/add 9", "6/add 7/pop/add/7/9/pop 1", |property| {
        matches!(property, Property::Commands(..))
    });
    for lacks in ["6/([)]()", "6/())(()", "6/((())x", "6/(((())"] {
        assert_tells_apart("6/([])()", lacks, |property| matches!(property, Property::Balanced(_)));
    }
}

#[test]
fn rules_of_a_map() {
    assert_tells_apart("2 3/s.#/#..", "2 3/s.#/#.s", |property| {
        matches!(property, Property::Once(..))
    });
    assert_tells_apart("3/.#./#../...", "3/.#./.../...", |property| {
        matches!(property, Property::Symmetric(_))
    });
    assert_tells_apart(
        "3 4/..#./##../..../1 2",
        "3 4/..#./##../..../1 3",
        |property| matches!(property, Property::OpenCell { row, base: 1, wall, .. } if row.part == 2 && &**wall == "#"),
    );
    for (region, has, lacks) in [
        (Region::FirstCell, "2 3/.##/###", "2 3/#../..."),
        (Region::LastCell, "2 3/###/##.", "2 3/.../..#"),
        (Region::Border, "3 4/####/#..#/####", "3 4/####/#.../####"),
        (Region::Diagonal, "3/.##/#.#/##.", "3/.##/###/##."),
    ] {
        assert_tells_apart(
            has,
            lacks,
            |property| matches!(property, Property::Filled(_, found, _) if *found == region),
        );
    }
}
