//! A text is read as it is meant, or refused.

use grid_core::{Grid, Offset, ParseError, ParseFault};
use pretty_assertions::assert_eq;
use proptest::prelude::*;

fn grid(text: &str) -> Grid<char> {
    text.parse().unwrap()
}

#[test]
fn text_is_read_as_people_paste_it() {
    for text in [
        "a...\r\nbcde",
        "\u{feff}a…\rbcde\r\n\x1a",
        "\n  a . . .  \n\n  b\u{a0}c\u{3000}d\te\n",
        "a, .,. .,\nb,c, d;e,",
        "a...\n \n  bcde\n  ",
    ] {
        assert_eq!(grid(text).to_string(), "a...\nbcde");
    }
    assert_eq!(
        Grid::parse_padded("\n #\r\n\r\n###\r\n\n", Some).unwrap().to_string(),
        " # \n   \n###"
    );
    assert_eq!(Grid::parse_verbatim("# ,\n  #\n", Some).unwrap().row(1), [' ', ' ', '#']);
    assert_eq!(format!("{:3}", Grid::from_rows([[1, 20], [300, 4]]).unwrap()), "  1 20\n300  4");
}

#[test]
fn separators_that_may_be_cells_are_not_skipped_in_silence() {
    for (text, line, column, remedy) in [
        ("#S #\n#T #", 1, 3, "parse_verbatim"),
        ("# # #\n#.#", 2, 2, "parse_verbatim"),
        ("# …\n# …", 1, 3, "parse_verbatim"),
        (".,.\n,..", 2, 3, "parse_verbatim"),
        ("\n ##\n## \n  ", 3, 1, "parse_verbatim"),
        ("###\n   \n###", 2, 1, "parse_verbatim"),
        ("#.\n #.\n  #.\n", 3, 1, "parse_padded"),
        ("  #.\n\n #.\n #.", 3, 1, "parse_padded"),
        ("1,,2\n3,4", 1, 3, "missing"),
        ("10 20\n30 40", 1, 3, "parse_words"),
        ("1, 2\n3, -4", 2, 5, "parse_words"),
    ] {
        let error = text.parse::<Grid<char>>().unwrap_err();
        assert_eq!((error.line, error.column), (line, column), "{text:?}");
        assert!(error.to_string().contains(remedy), "{text:?}");
    }
}

#[test]
fn words_may_be_aligned_in_any_way_but_none_may_be_missing() {
    let words = |text| Grid::parse_words(text, |word| word.parse::<u8>().ok());
    for text in ["   1 20\n 30   4", "1, 20,\n30,4;", ",1,20\n\n, 30,4"] {
        assert_eq!(words(text), Grid::from_rows([[1, 20], [30, 4]]));
    }
    for (text, line, column) in
        [("1,,2\n3,4,", 1, 3), ("1;2\n3; ;4", 2, 4), ("1,2,,", 1, 5), ("1,2,\n ,3,4", 2, 2)]
    {
        assert_eq!(words(text), Err(ParseError { line, column, fault: ParseFault::MissingCell }));
    }
}

#[test]
fn digits_never_become_character_codes_in_an_integer_wider_than_a_byte() {
    assert!("12".parse::<Grid<u32>>().unwrap_err().to_string().contains("parse_digits"));
    assert!("12".parse::<Grid<u64>>().is_err() && "12".parse::<Grid<u16>>().is_err());
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    /// With blank rows at its ends and a margin taken off, a map may have no spaces at all, and is then
    /// indented. Or its rows start in one column and no two cells touch, and it is then spaced.
    #[test]
    fn a_map_with_spaces_as_cells_is_refused_unless_it_is_spaced_or_indented(
        cells in "[ #]{12}", cols in 1..=5_usize, rows in 1..=4_usize,
    ) {
        let map: Vec<&str> = (0..rows.min(12 / cols)).map(|row| &cells[row * cols..][..cols]).collect();
        let mut inner = map.clone();
        for _ in 0..2 {
            inner = inner.into_iter().rev().skip_while(|row| !row.contains('#')).collect();
        }
        let is_aligned = inner.iter().all(|row| row.find('#') == inner[0].find('#'));
        let is_spaced = inner.iter().all(|row| !row.contains("##"));
        let is_indented = inner.iter().all(|row| !row.trim().contains(' '));
        let bare = Grid::from_rows(inner.iter().map(|row| row.chars().filter(|&cell| cell != ' ')));
        let wanted = bare.ok().filter(|_| is_aligned && (is_spaced || is_indented));
        prop_assert_eq!(map.join("\n").parse().ok(), wanted);
    }
}

#[test]
fn errors_have_a_line_and_a_column() {
    let at = |line, column, fault| Err(ParseError { line, column, fault });
    let digits = |text| Grid::parse_with(text, |symbol| symbol.to_digit(10));
    let ragged = |expected, found| ParseFault::Ragged { expected, found };
    assert_eq!(digits("1 2\r\n\r\n3 4 5 6"), at(3, 5, ragged(2, 4)));
    assert_eq!(digits("123\r 45"), at(2, 4, ragged(3, 2)));
    assert_eq!(digits("1\u{a0}é"), at(1, 3, ParseFault::UnknownCell("é".into())));
    assert_eq!(digits(" \n"), at(1, 1, ParseFault::Empty));
    assert_eq!(
        Grid::parse_words("10  2x", |word| word.parse().ok()),
        at(1, 5, ParseFault::UnknownCell("2x".into()))
    );
    assert_eq!(Grid::from_rows([vec![1, 2], vec![]]), at(2, 1, ragged(2, 0)));
}

#[test]
fn a_short_row_of_words_is_blamed_at_its_end() {
    let error = Grid::parse_words("10 200\n3000", |word| word.parse::<u32>().ok()).unwrap_err();
    assert_eq!((error.line, error.column), (2, 5));
}

#[test]
fn sections_keep_their_lines_however_the_text_was_saved() {
    let clean = "\nab\ncd\n\n \n12\n3x\n\n<^\n";
    let saved = [
        clean.to_owned(),
        clean.replace('\n', "\r"),
        format!("\u{feff}{}\x1a", clean.replace('\n', "\r\n")),
    ];
    for text in saved {
        let [map, digits, moves] = grid_core::sections(&text)[..] else { panic!("{text:?}") };
        assert_eq!((map.line, map.read(str::parse)), (2, Ok(grid("ab\ncd"))));
        let error = digits.read(Grid::<u8>::parse_digits).unwrap_err();
        assert_eq!((error.line, error.column), (7, 2));
        assert_eq!(moves.directions(), Ok(vec![Offset::LEFT, Offset::UP]));
    }
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    /// A byte-order mark changes no result and no place, but keeps a text off every fast path.
    #[test]
    fn the_fast_paths_agree_with_the_slow_ones(
        text in "([0-9]{3}(\n|\r\n|\r|\n\n)){0,3}([0-9]{0,4}|[0-9a# ,;\t\x7f\n]{0,9})\n?",
    ) {
        let marked = format!("\u{feff}{text}");
        prop_assert_eq!(text.parse::<Grid<char>>(), marked.parse());
        prop_assert_eq!(text.parse::<Grid<u8>>(), marked.parse());
        prop_assert_eq!(Grid::<u32>::parse_digits(&text), Grid::parse_digits(&marked));
        let hex = |symbol: char| symbol.to_digit(16);
        prop_assert_eq!(Grid::parse_with(&text, hex), Grid::parse_with(&marked, hex));
        let number = |word: &str| word.parse::<u32>().ok();
        prop_assert_eq!(Grid::parse_words(&text, number), Grid::parse_words(&marked, number));
    }
}
