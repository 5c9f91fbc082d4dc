//! The input format, as both the fast path and the general reader take it.

use crate::model;
use judge_io::testing::{check_reading, outcome};
use judge_io::{Error, Fault, Input};
use pretty_assertions::assert_eq;

/// What the solver prints, and the kind and line of the error that stops it, if there is one.
fn answer(input: Input) -> (String, Option<(Fault, u64)>) {
    match outcome(nightmare::answer, input) {
        (printed, Some(Error::Input(error))) => {
            (printed, Some((error.fault(), error.place().line)))
        }
        (printed, error) => (printed, error.map(|error| panic!("{error}"))),
    }
}

/// When input arrives a few bytes at a time, the fast path never sees a whole maze. So this test
/// also holds that path equal to the general reader.
#[test]
fn reading_copes_with_any_form_any_damage_and_short_reads() {
    check_reading(nightmare::answer, model::generator::inputs(), |input, line| {
        let is_row =
            model::parse(input).into_iter().flat_map(|rows| (0..=rows.len()).map(|row| row > 0));
        std::iter::once(false).chain(is_row).nth(line) == Some(true)
    });
}

#[test]
fn the_first_line_tells_whether_there_is_a_count() {
    for text in [
        "2\n1 2\n2 3\n1 3\n3 1 2\n",
        "1 2\n2 3\n1 3\n3 1 2\n",
        "1,2,,\n23\n\n1,3\n312",
        "2 1 2 2 3 1 3 3 1 2",
    ] {
        assert_eq!(answer(Input::new(text.as_bytes())), ("1\n2\n".into(), None), "{text:?}");
    }
}

#[test]
fn a_stray_byte_in_a_clean_maze_is_read_as_the_general_reader_reads_it() {
    // An indented maze goes to the general reader, and its errors stay on the same lines.
    let text = |indent: &str, maze: &[u8]| {
        [b"3\n1 2\n2 3\n", indent.as_bytes(), maze, b"1 8\n2 1 1 1 4 1 1 3\n"].concat()
    };
    // These are the bytes that mean something to a reader, their neighbours, and a few high ones.
    let strays = *b"0123458/: !\0\t\n\r,\xa0\xb1";
    let largest =
        format!("8 8\n2 1 0 1 4 1 1 1\n{}0 1 1 4 0 0 1 3\n", "1 4 1 1 4 1 1 4\n".repeat(6));
    for clean in ["2 8\n2 1 0 1 4 1 1 1\n0 1 1 4 0 0 1 3\n", "2 2 \r\n2 1 \r\n0 3 \r\n", &largest] {
        for (place, byte) in (1..clean.len()).flat_map(|place| strays.map(|byte| (place, byte))) {
            let mut maze = clean.as_bytes().to_vec();
            maze[place] = byte;
            assert_eq!(
                answer(Input::new(&text("", &maze)[..])),
                answer(Input::new(&text(" ", &maze)[..]))
            );
        }
    }
}

#[test]
fn sizes_are_refused_at_the_header() {
    for text in [
        "1\n10001 10000\n",
        "1\n100000001 1\n",
        "1\n0 3\n",
        "1\n3 -1\n",
        "\n0\n",
        "\n20000 20000\n",
    ] {
        assert_eq!(
            answer(Input::new(text.as_bytes())),
            (String::new(), Some((Fault::OutOfRange, 2))),
            "{text:?}"
        );
    }
    assert_eq!(answer(Input::new(&b"1\n10000 10000\n"[..])).1, Some((Fault::CutOff, 3)));
}

#[test]
fn strict_holds_the_judges_limits() {
    for (text, fault, line) in [
        ("1\n1 9\n2 1 1 1 1 1 1 1 3\n", Fault::OutOfRange, 2),
        ("1 2\n2 3\n", Fault::Layout, 1),
        ("1\n1 2\n23\n", Fault::Layout, 3),
        ("1\n1 2\n2 3  \n", Fault::Layout, 3),
        ("1\n1 2\n2 1\n", Fault::Missing, 3),
        ("1\n1 3\n2 3 3\n", Fault::Repeated, 3),
    ] {
        assert_eq!(answer(Input::new(text.as_bytes())).1, None);
        assert_eq!(answer(Input::strict(text.as_bytes())).1, Some((fault, line)), "{text:?}");
    }
}
