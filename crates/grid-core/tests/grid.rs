//! Geometry, `Grid` and parsing.

use grid_core::{
    Bounds, DIAGONAL, Grid, KING, KNIGHT, MarkerError, ORTHOGONAL, Offset, ParseError, ParseFault,
    Pos, Wrap,
};
use pretty_assertions::assert_eq;
use std::collections::HashSet;

fn grid(text: &str) -> Grid<char> {
    text.parse().unwrap()
}

#[test]
fn the_tables_hold_each_move_once_and_turn_clockwise() {
    for (table, squared_lengths) in
        [(&ORTHOGONAL[..], &[1][..]), (&DIAGONAL, &[2]), (&KING, &[1, 2]), (&KNIGHT, &[5])]
    {
        assert_eq!(table.iter().collect::<HashSet<_>>().len(), table.len());
        for (index, way) in table.iter().enumerate() {
            assert!(squared_lengths.contains(&(way.rows.pow(2) + way.cols.pow(2))));
            assert_eq!(way.turn_right(), table[(index + table.len() / 4) % table.len()]);
            assert_eq!((way.turn_right().turn_left(), way.turn_left().turn_left()), (*way, -*way));
        }
    }
    for names in ["^>v<", "URDL", "NESW"] {
        assert!(names.chars().map(Offset::from_char).eq(ORTHOGONAL.map(Some)));
    }
    assert_eq!(Offset::from_char('x'), None);
}

#[test]
fn moves_stop_at_an_edge_unless_it_wraps() {
    let (bounds, corner) = (Bounds::new(2, 5), Pos::new(0, 4));
    assert!(
        bounds
            .moves(corner, &ORTHOGONAL)
            .eq([(Offset::DOWN, Pos::new(1, 4)), (Offset::LEFT, Pos::new(0, 3))])
    );
    assert!(bounds.ray(corner, Offset::LEFT * 2).eq([Pos::new(0, 2), Pos::new(0, 0)]));
    assert_eq!(bounds.ray(corner, Offset::new(0, 0)).count(), 0);
    assert_eq!(bounds.step(corner, Offset::new(isize::MIN, isize::MAX)), None);
    assert_eq!(bounds.wrapping_step(corner, Offset::new(-3, 12), Wrap::Both), Some(Pos::new(1, 1)));
    assert_eq!(bounds.wrapping_step(corner, Offset::UP, Wrap::TopBottom), Some(Pos::new(1, 4)));
    assert_eq!(bounds.wrapping_step(corner, Offset::UP, Wrap::LeftRight), None);
    assert_eq!(Bounds::new(0, 0).wrapping_step(corner, Offset::UP, Wrap::Both), None);
    let inner = Bounds::new(3, 4).positions().filter(|&pos| !Bounds::new(3, 4).is_edge(pos));
    assert!(inner.eq([Pos::new(1, 1), Pos::new(1, 2)]));
}

#[test]
fn turns_and_flips() {
    let letters = grid("abc\ndef");
    assert_eq!(letters.transpose(), grid("ad\nbe\ncf"));
    assert_eq!(letters.rotate_right(), grid("da\neb\nfc"));
    assert_eq!(letters.rotate_left(), grid("cf\nbe\nad"));
    assert_eq!(letters.flip_left_right(), grid("cba\nfed"));
    assert_eq!(letters.flip_top_bottom(), grid("def\nabc"));
}

#[test]
fn the_same_cells_in_another_shape_are_another_grid() {
    assert_eq!(HashSet::from([grid("ab\ncd"), grid("abcd"), grid("a b\nc d")]).len(), 2);
}

#[test]
fn markers_must_be_unique() {
    assert_eq!(
        grid(".x\nx.").find_unique(&'x'),
        Err(MarkerError::Repeated(Pos::new(0, 1), Pos::new(1, 0)))
    );
    assert_eq!(grid("..").find_unique(&'x'), Err(MarkerError::Missing));
}

#[test]
#[should_panic(expected = "the column of (0, 2) is outside a grid of 2x2")]
fn an_index_past_a_row_never_reads_the_next() {
    let _ = grid("ab\ncd")[Pos::new(0, 2)];
}

#[test]
#[should_panic(expected = "size overflows")]
fn a_size_that_overflows_panics() {
    Bounds::new(usize::MAX / 3, 4);
}

#[test]
fn text_is_read_as_people_paste_it() {
    for text in
        ["a...\r\nbcde", "\u{feff}a…\rb,c;d\te\r\n\x1a", "\n  a . . .  \n\n  b\u{a0}c\u{3000}de\n"]
    {
        assert_eq!(grid(text).to_string(), "a...\nbcde");
    }
    assert_eq!(Grid::parse_padded(" #\r\n\r\n###\r\n", Some).unwrap().to_string(), " # \n###");
    assert_eq!(Grid::parse_verbatim("# ,\n  #\n", Some).unwrap().row(1), [' ', ' ', '#']);
    assert_eq!(format!("{:3}", Grid::from_rows([[1, 20], [300, 4]]).unwrap()), "  1 20\n300  4");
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
fn the_usual_spellings_work() {
    let mut pos = Pos::new(2, 5) - Offset::new(1, -1);
    pos += Offset::DOWN * 3 - Offset::RIGHT;
    pos -= Offset::UP;
    assert_eq!(pos, Pos::new(5, 5));

    let mut letters = grid("abc\ndef");
    let [top_left, top_right, bottom_right, bottom_left] = letters.bounds().corners();
    assert_eq!(
        [top_left, top_right, bottom_right, bottom_left].map(|pos| letters[pos]),
        ['a', 'c', 'f', 'd']
    );
    assert_eq!(
        ORTHOGONAL.map(|way| letters.get_at(top_right, way)),
        [None, None, Some(&'f'), Some(&'b')]
    );
    assert!(letters.column(1).rev().eq(&['e', 'b']));
    assert!(
        letters.rows().len() == 2
            && letters.rows().clone().rev().eq([['d', 'e', 'f'], ['a', 'b', 'c']])
    );
    letters.swap(top_left, bottom_right);
    for (pos, cell) in &mut letters {
        if pos.col == 1 {
            cell.make_ascii_uppercase();
        }
    }
    assert_eq!(letters.as_slice(), ['f', 'B', 'c', 'd', 'E', 'a']);
    assert!(letters.bounds().positions().zip("fBcdEa".chars()).eq(letters));
}

#[test]
fn separators_that_may_be_cells_are_not_skipped_in_silence() {
    let refusal = |text: &str| {
        let error = text.parse::<Grid<char>>().unwrap_err();
        (error.line, error.column, error.to_string().rsplit("Grid::").next().unwrap().to_owned())
    };
    for (text, line, column) in [
        ("#S #\n# E#", 2, 3),
        ("#S #\r\n        # E#\r\n", 2, 11),
        (".,.\n,..", 2, 2),
        ("# #\n## ", 2, 2),
        ("#S #\n\n#  E#", 3, 4),
    ] {
        assert_eq!(refusal(text), (line, column, "parse_verbatim`".into()), "{text:?}");
    }
    for (text, line, column) in
        [("10 2\n3 40", 2, 3), ("10, 2\n3, 4, 5", 2, 4), ("-1 2\n345", 2, 3)]
    {
        assert_eq!(refusal(text), (line, column, "parse_words`".into()), "{text:?}");
    }
    for text in [
        "1234\n  5678",
        "1 2 3 4\n5678",
        "12 34\n   56  78 ",
        "1, 2,3 4,\n5,6, 7;8,",
        ",12,34\n,56,78",
    ] {
        assert_eq!(grid(text).to_string(), "1234\n5678", "{text:?}");
    }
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
