//! The short way to read, against `split_ascii_whitespace` and `parse`.

use crate::{Pieces, Refusal, of};
use judge_io::prelude::*;
use judge_io::{Fault, Readable};
use pretty_assertions::assert_eq;
use std::fmt::Debug;
use std::io;
use std::str::FromStr;

#[track_caller]
fn located<T: Debug>(result: Result<T, Error>) -> Refusal {
    crate::located(result.unwrap_err())
}

/// `words` with random white space around them, and perhaps a byte-order mark.
fn spaced(words: &[String], random: &mut fastrand::Rng) -> String {
    const GAPS: [&str; 8] = [" ", " ", "\n", "\n", "\r\n", "\r", "\t\x0c", " \n\n  "];
    let mut text = ["", "\u{feff}", "\n"][random.usize(..3)].to_owned();
    for word in words {
        text += word;
        text += GAPS[random.usize(..GAPS.len())];
    }
    if random.bool() { text.trim_ascii_end().into() } else { text }
}

fn random_word(random: &mut fastrand::Rng) -> String {
    const ODD: &str = "-0 +5 - + 007 1e3 -.5 inf NaN 1,2 , ; é 样例 x \x0b \u{a0}1 1\x1a 255 256 \
                       -128 -129 18446744073709551615 18446744073709551616 -9223372036854775808";
    match random.usize(..12) {
        0 => random.choice(ODD.split(' ').collect::<Vec<_>>()).unwrap().into(),
        1 => "0".repeat(random.usize(..100)) + "1",
        2 => (random.i128(..) >> random.u32(..128)).to_string(),
        3 => (random.u64(..) >> random.u32(..64)).to_string(),
        _ => random.u8(..10).to_string(),
    }
}

/// Reads `text` as values of `T` up to the first word that is none, in reads of several sizes.
fn check<T: Readable + FromStr + Debug>(text: &str) {
    let closed = text.trim_ascii_end().trim_end_matches('\x1a');
    let words = closed.trim_start_matches('\u{feff}').split_ascii_whitespace();
    let mut wanted: Vec<Option<T>> = words.map(|word| word.parse().ok()).collect();
    wanted.truncate(wanted.iter().position(Option::is_none).map_or(usize::MAX, |bad| bad + 1));
    for most in [1, 5, usize::MAX] {
        let mut input = Input::new(Pieces(text.as_bytes(), most));
        let mut got: Vec<Option<T>> = Vec::new();
        while got.last().is_none_or(Option::is_some) && input.has_word().unwrap() {
            got.push(input.read().ok());
        }
        assert_eq!(format!("{got:?}"), format!("{wanted:?}"), "{text:?}");
    }
}

#[test]
fn each_type_takes_what_split_and_parse_take() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..400 {
        let words: Vec<String> =
            (0..random.usize(..30)).map(|_| random_word(&mut random)).collect();
        let text = spaced(&words, &mut random);
        let checks = [check::<u8>, check::<i8>, check::<u64>, check::<i64>, check::<i128>];
        let others = [check::<usize>, check::<f64>, check::<char>, check::<String>];
        checks.into_iter().chain(others).for_each(|check| check(&text));
    }
}

/// Reads of one byte never take the path for runs of one-digit numbers. Other reads take it after
/// the eighth number, so the first line is long enough for three rounds of it.
#[test]
fn a_list_of_digits_ends_at_its_count_and_keeps_its_place_whatever_byte_is_in_it() {
    let clean = *b"1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 0\n4 5 6 7 8 9 x";
    for count in 0..=20 {
        let digits = Vec::from_iter((1..=count).map(|number| number % 10));
        assert_eq!(Input::new(&clean[..]).read_vec::<u8>(count.into()).unwrap(), digits);
    }
    // One list ends in the middle of a line, and the other at its end.
    for (first, places) in [(11, 0..20), (20, 0..clean.len())] {
        for (place, byte) in places.flat_map(|place| (0..=255).map(move |byte| (place, byte))) {
            let mut text = clean;
            text[place] = byte;
            let [quick, careful] = [usize::MAX, 1].map(|most| {
                let mut input = Input::new(Pieces(&text, most));
                [first, 99].map(|count| input.read_vec::<u8>(count).map_err(crate::located))
            });
            assert_eq!(quick, careful, "{text:?}");
        }
    }
}

#[test]
fn a_line_of_values_ends_with_its_line() -> Result<(), Error> {
    for line_end in ["\n", "\r\n", "\r", " \t\n"] {
        let text = "3\n1 2  3\n\n7 4 5\n a 1 b 2".replace('\n', line_end);
        let mut input = of(&text);
        assert_eq!((input.read::<u8>()?, input.line_of::<u8>()?), (3, vec![1, 2, 3]));
        assert_eq!(input.line_of::<u8>()?, []);
        assert_eq!((input.read::<u8>()?, input.line_of::<u8>()?), (7, vec![4, 5]));
        assert_eq!(input.line_of::<(char, u8)>()?, [('a', 1), ('b', 2)]);
        assert_eq!(located(input.line_of::<u8>()).0, Fault::CutOff);
    }
    assert_eq!(located(of("1 2 3\n4\n").line_of::<[u8; 2]>()), (Fault::ShortRow, 1, 5));
    Ok(())
}

#[test]
fn a_grid_has_the_characters_of_its_words() {
    let mut random = fastrand::Rng::with_seed(2);
    for symbols in [".#,;aA", ".#é…样\x0b"].repeat(100) {
        let symbols: Vec<char> = symbols.chars().collect();
        let (rows, cols) = (random.usize(1..6), random.usize(1..70));
        let mut row = |_| (0..cols).map(|_| *random.choice(&symbols).unwrap()).collect();
        let words: Vec<String> = (0..rows).map(&mut row).collect();
        let wanted = Grid::from_cells(Bounds::new(rows, cols), words.concat().chars().collect());
        let text = spaced(&words, &mut random) + ["", "\x1a"][random.usize(..2)];
        for most in [1, 50, usize::MAX] {
            let mut input = Input::new(Pieces(text.as_bytes(), most));
            assert_eq!(input.grid(rows, cols).unwrap(), wanted);
            assert!(input.at_end().unwrap());
            let bytes = Input::new(Pieces(text.as_bytes(), most)).byte_grid(rows, cols).ok();
            assert_eq!(bytes, words.concat().is_ascii().then(|| wanted.map(|&cell| cell as u8)));
        }
    }
}

#[test]
fn grids_with_no_size_end_at_a_blank_line_however_the_text_was_saved() -> Result<(), Error> {
    let clean = "2\n\n\n #é\n, .\n\nab\n";
    for line_end in ["\n", "\r\n", "\r", " \t\n"] {
        let text = clean.replace('\n', line_end);
        let cut = text.trim_end();
        for text in [&text, cut, &format!("\u{feff}{text}\x1a"), &format!("{cut}\x1a")] {
            for most in [1, usize::MAX] {
                let mut input = Input::new(Pieces(text.as_bytes(), most));
                assert_eq!(input.read::<u8>()?, 2);
                assert_eq!(input.next_grid()?.to_string(), " #é\n, .");
                assert!(!input.at_end()?);
                assert_eq!(input.next_grid()?.to_string(), "ab");
                assert!(!input.has_word()?);
                assert_eq!(located(input.next_grid()).0, Fault::CutOff);
            }
        }
    }
    let mut input = of("ab\n\n1 2\nleft over");
    assert_eq!((input.next_grid()?.width(), input.exact_line("it")?.text()), (2, "1 2"));
    input.finish()
}

#[test]
fn tuples_lists_positions_and_tables_follow_one_another() -> Result<(), Error> {
    let mut input = of("1 -2 x 0.5 yz 6\n1 2 3 4\n2 7\n1 2\n3\n4 5 6\n8 a 9 b\nabc\n\ndef\n");
    assert_eq!(
        input.read::<(u8, i32, char, f32, String, u128)>()?,
        (1, -2, 'x', 0.5, "yz".into(), 6)
    );
    assert_eq!(input.read_vec::<(u8, u8)>(2)?, [(1, 2), (3, 4)]);
    assert_eq!(input.pos1()?, Pos::new(1, 6));
    assert_eq!(input.grid(0, 5)?.bounds(), Bounds::new(0, 5));
    assert_eq!(input.number_grid::<u8>(2, 3)?.row(1), [4, 5, 6]);
    assert_eq!(input.read::<[(u8, char); 2]>()?, [(8, 'a'), (9, 'b')]);
    assert_eq!(input.grid3(2, 1, 3)?.find_unique(&'f')?, Pos3::new(1, 0, 2));
    input.finish()
}

#[test]
fn each_refusal_has_its_kind_and_place() {
    assert_eq!(located(of(" \n").read::<u8>()), (Fault::Empty, 2, 1));
    assert_eq!(located(of("Sample\n1").read::<u8>()), (Fault::NotANumber, 1, 1));
    assert_eq!(located(of("1\r\n2\r300").read_vec::<u8>(3)), (Fault::OutOfRange, 3, 1));
    assert_eq!(located(of("é 1,2").read::<(char, u8)>()), (Fault::NotANumber, 1, 3));
    assert_eq!(located(of("1 x y").read::<[u8; 3]>()), (Fault::NotANumber, 1, 3));
    assert_eq!(located(of("ab").read::<char>()), (Fault::Layout, 1, 1));
    assert_eq!(located(Input::new(&b" a\xff"[..]).read::<String>()), (Fault::Layout, 1, 2));
    assert_eq!(located(of("3  0\n").pos1()), (Fault::OutOfRange, 1, 4));
    assert_eq!(located(of(&"3 0\n".repeat(20)).pos1()), (Fault::OutOfRange, 1, 3));
    assert_eq!(
        located(of(&("1 22\r\n".repeat(20) + "3 x")).read_vec::<u8>(42)),
        (Fault::NotANumber, 21, 3)
    );
    assert_eq!(located(of("-1 1").pos1()), (Fault::OutOfRange, 1, 1));
    assert_eq!(located(of("...\n..\n...\n").grid(3, 3)), (Fault::ShortRow, 2, 1));
    assert_eq!(located(of("...\n....\n").grid(2, 3)), (Fault::LongRow, 2, 1));
    assert_eq!(located(of("...\n").grid(2, 3)), (Fault::CutOff, 2, 1));
    assert_eq!(located(of("...\n..\x1a").grid(2, 3)), (Fault::ShortRow, 2, 1));
    assert_eq!(located(of("...\n .é\n").byte_grid(2, 3)), (Fault::UnknownCell, 2, 3));
    assert_eq!(located(of("...é\n").byte_grid(1, 3)), (Fault::LongRow, 1, 1));
    assert_eq!(located(of("\n...\n..\t\n").next_grid()), (Fault::ShortRow, 3, 1));
    assert_eq!(located(of("..\r\n...").next_grid()), (Fault::LongRow, 2, 1));
    assert_eq!(located(of(" \n\x1a").next_grid()), (Fault::Empty, 2, 1));
    assert_eq!(located(Input::new(&b"..\n.\xff"[..]).next_grid()), (Fault::Layout, 2, 1));
    assert_eq!(located(Input::new(io::repeat(b'.')).next_grid()), (Fault::LongRow, 1, 1));
    assert_eq!(located(of("1 2\n3").number_grid::<u8>(2, 2)), (Fault::CutOff, 2, 2));
    assert_eq!(located(Input::new(io::repeat(b'.')).grid(2, 2)), (Fault::LongRow, 1, 1));
    assert_eq!(located(Input::new(io::repeat(b'7')).read::<u8>()), (Fault::OutOfRange, 1, 1));
    let message = |text, rows, cols| of(text).grid(rows, cols).unwrap_err().to_string();
    assert!(message("...\n...\n", 3, 2).ends_with("rows and columns look swapped"));
    assert!(!message("..\n..\n...\n", 3, 2).contains("swapped"));
}

#[test]
fn a_huge_header_allocates_nothing_large() {
    let used = allocation_counter::measure(|| {
        for size in [1 << 30, usize::MAX] {
            assert!(of("1 2").read_vec::<u64>(size).is_err());
            assert!(of("..").grid(size, size).is_err() && of("..").grid(size, 2).is_err());
            assert!(of("..").grid3(size, size, 2).is_err() && of("..").byte_grid(size, 2).is_err());
            assert!(of("1 2").number_grid::<u64>(size, size).is_err());
        }
        assert!(of("").grid(usize::MAX, 0).is_err());
    });
    assert!(used.bytes_max < 1 << 20, "{used:?}");
}

#[test]
fn the_two_ways_mix() -> Result<(), Error> {
    let mut input = of("7\nword\n1 ,\n");
    assert_eq!(input.read::<u8>()?, 7);
    // Only the top of a file can have a title.
    assert_eq!(located(input.number("it", 0..=9)), (Fault::NotANumber, 2, 1));
    assert_eq!(input.word("it")?.to_string(), "word");
    assert_eq!(input.number("it", 0..=9)?, 1);
    assert!(input.at_end()? && input.has_word()?);
    assert_eq!(input.read::<char>()?, ',');

    let mut strict = Input::strict(&b"1 2\n3\n"[..]);
    assert_eq!(strict.read::<u8>()?, 1);
    assert!(strict.has_word()?);
    assert_eq!((strict.number("it", 0..=9)?, strict.read::<u8>()?), (2, 3));
    strict.finish()
}

#[test]
fn the_errors_of_grid_core_convert() {
    let start =
        |text: &str| -> Result<Pos, Error> { Ok(text.parse::<Grid<char>>()?.find_unique(&'S')?) };
    assert_eq!(located(start("S..\n..\n")).0, Fault::ShortRow);
    assert_eq!(located(start("S..\n..\n")).1, 2);
    assert!(matches!(start(".."), Err(Error::Grid(message)) if message.contains("missing")));
}

#[test]
fn the_errors_of_std_convert() {
    type Attempt = fn() -> Result<i64, Error>;
    let attempts: [(Attempt, &str); 7] = [
        (|| Ok("L12".parse()?), "invalid digit"),
        (|| Ok("x".parse::<f64>()? as i64), "invalid float"),
        (|| Ok("ab".parse::<char>()? as i64), "too many characters"),
        (|| Ok(u64::MAX.try_into()?), "out of range"),
        (|| Ok(None.ok_or("no way out")?), "no way out"),
        (|| Err(format!("no {}", '\x1b'))?, "no \\u{1b}"),
        (|| Ok(std::fs::read("absent.txt")?.len() as i64), "os error"),
    ];
    for (attempt, cause) in attempts {
        let error = attempt().unwrap_err();
        assert!(matches!(error, Error::Other(_)) && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_closing_ctrl_z_is_the_end_for_every_call_and_any_other_is_data() -> Result<(), Error> {
    for most in [1, 2, usize::MAX] {
        for text in ["a\x1a b\x1a", "a\x1a\nb\r\n\r\n\x1a", "a\x1a b \x1a\x1a\n"] {
            let mut input = Input::new(Pieces(text.as_bytes(), most));
            assert_eq!(input.read_vec::<String>(2)?, ["a\x1a", "b"]);
            assert!(!input.has_word()? && input.at_end()?);
        }
        assert_eq!(Input::new(Pieces(b"7\x1a", most)).read::<u8>()?, 7);
    }
    assert_eq!(located(Input::new(io::repeat(26)).read::<u8>()).0, Fault::OutOfRange);
    Ok(())
}
