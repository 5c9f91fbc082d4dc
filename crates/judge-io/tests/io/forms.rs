//! Each accepted form and each refusal, on a toy format: a size, then a table with one `Q`.

use judge_io::{Alphabet, Error, Fault, Input, InputError};
use pretty_assertions::assert_eq;
use std::io::{self, Read};

const CELLS: Alphabet = Alphabet::new(".WQ").exactly_one(&[(b'Q', "queen")]);
const CLEAN: &str = "2 3\nQ.W\n...\n";

fn read(mut input: Input) -> Result<String, Box<InputError>> {
    let mut read = || {
        let rows = input.number("rows", 1..=10_000)?;
        let cols = input.number("columns", 1..=10_000)?;
        let cells = input.table(rows, cols, &CELLS)?;
        input.finish().map(|()| String::from_utf8(cells).unwrap())
    };
    read().map_err(|error| match error {
        Error::Input(error) => error,
        other => panic!("{other}"),
    })
}

fn refusal(input: Input) -> (Fault, u64, u64) {
    let error = read(input).unwrap_err();
    (error.fault(), error.place().line, error.place().column)
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}

#[test]
fn each_form_reads_as_the_clean_one_and_is_not_strict() {
    let texts = [
        "2 3\r\nQ.W\r\n...\r\n",
        "2 3\rQ.W\r...\r",
        "2 3\rQ.W\r\n...\n",
        "2 3\nQ.W\n...",
        "2 3\nQ.W\n...\n\x1a",
        "2 3\nQ.W\n...\x1a\r\n",
        "\n2 3\n\nQ.W\n \n...\n\n",
        "  2 3\n  Q.W\n\t...\n",
        "2 3 \nQ.W\t\n...  \n",
        "\u{feff}2 3\nQ.W\n...\n",
        "2 3\nQ . W\n. . .\n",
        "2\t3\nQ\t.\tW\n.\t.\t.\n",
        "2,3,\nQ,.,W\n.,.,.\n,,\n",
        "2;3\nQ;.;W\n.;.;.\n",
        "2\u{a0}3\nQ\u{a0}.\u{a0}W\n...\n",
        "2\u{3000}3\nQ\u{3000}.\u{3000}W\n...\n",
        "Sample Input 1\n2 3\nQ.W\n...\n",
        "样例输入：\n\n2 3\nQ.W\n...\n",
        "2 3 Q.W ...",
        "2 3 Q . W . . .\n",
        "2 3 Q.W...\n",
        "2\n3\nQ.W\n...\n",
        "2 3\nq.w\n...\n",
        "2 3\nQ.W\n…\n",
        "02 +3\nQ.W\n...\n",
    ];
    let gbk_title = [b"\xd1\xf9\xc0\xfd\n", CLEAN.as_bytes()].concat();
    let encoded = [utf16(CLEAN, u16::to_le_bytes), utf16(CLEAN, u16::to_be_bytes), gbk_title];
    assert_eq!(read(Input::strict(CLEAN.as_bytes())).unwrap(), "Q.W...");
    for bytes in texts.into_iter().map(Vec::from).chain(encoded) {
        let shown = String::from_utf8_lossy(&bytes);
        assert_eq!(read(Input::new(&bytes[..])), Ok("Q.W...".into()), "{shown:?}");
        assert!(read(Input::strict(&bytes[..])).is_err(), "{shown:?}");
    }
}

#[test]
fn each_refusal_has_its_kind_and_place() {
    for (text, fault, line, column) in [
        ("", Fault::Empty, 1, 1),
        ("\u{feff}\n \n", Fault::Empty, 3, 1),
        ("2", Fault::CutOff, 1, 2),
        ("2 3\nQ.W\n", Fault::CutOff, 3, 1),
        ("2 3\nQ.W\n..", Fault::CutOff, 3, 3),
        ("2 3\r\nQ.\r\n....\r\n", Fault::ShortRow, 2, 3),
        ("2 3\rQ.W\r. . . .\r", Fault::LongRow, 3, 7),
        ("2 3\nQ.W...\n", Fault::LongRow, 2, 4),
        ("2 3\nQ…\n...\n", Fault::LongRow, 2, 2),
        ("3 2 Q.W ...", Fault::LongRow, 1, 10),
        ("2 3\nQ\u{a0}.x\n...\n", Fault::UnknownCell, 2, 4),
        ("2 3\n..W\n...\n", Fault::Missing, 2, 1),
        ("2 3\nQ.W\n.q.\n", Fault::Repeated, 3, 2),
        ("-2 3\n", Fault::OutOfRange, 1, 1),
        ("2 0\n", Fault::OutOfRange, 1, 3),
        ("2 99999999999999999999999\n", Fault::OutOfRange, 1, 3),
        ("2 3.0\n", Fault::NotANumber, 1, 3),
        ("Q.W\n...\n", Fault::NotANumber, 1, 1),
        ("\"2\"\n2 3\nQ.W\n...\n", Fault::NotANumber, 1, 1),
        ("2\n3 Q.W\n...\n", Fault::Layout, 2, 3),
        ("2 3\nQ.W\n...\n\n...\n", Fault::Extra, 5, 1),
        ("2 3\nQ.W\n...\n\x1a.", Fault::Extra, 4, 1),
    ] {
        assert_eq!(refusal(Input::new(text.as_bytes())), (fault, line, column), "{text:?}");
    }
}

#[test]
fn messages_name_the_likely_cause() {
    let message = |text: &str| read(Input::new(text.as_bytes())).unwrap_err().to_string();
    assert!(message("3 2\nQ.W\n...\n").ends_with("rows and columns look swapped: try `2 3`"));
    assert!(message("2 3\nQ.\nW.\n..\n").ends_with("rows and columns look swapped: try `3 2`"));
    assert!(!message("3 2\nQ.W.\n").contains("swapped"));
    assert!(message("2 3\n.QW\nQ..\n").ends_with("the first is at line 2, column 2"));
    assert!(message("2\x00 \x003\x00").contains("UTF-16"));
    assert!(message("1 2\nQ\x1b\n").contains(r"unknown cell `\u{1b}`"));
}

#[test]
fn endless_input_is_refused_without_being_held() {
    let endless =
        |start: &'static str, byte| refusal(Input::new(start.as_bytes().chain(io::repeat(byte))));
    assert_eq!(endless("2 2\n", b'.'), (Fault::LongRow, 2, 3));
    assert_eq!(endless("", b'7'), (Fault::OutOfRange, 1, 1));
    assert_eq!(endless("", b'x'), (Fault::NotANumber, 1, 1));
    assert_eq!(endless("", 0), (Fault::NotANumber, 1, 1));
}

/// Rows this long take the block path, and the one-line form of the same cells never does.
#[test]
fn a_stray_anywhere_in_a_long_row_is_read_as_the_careful_path_reads_it() {
    for gap in ["", " "] {
        for (stray, place) in ["W", "w", "x", "Q", ",", "…"]
            .into_iter()
            .flat_map(|stray| (0..100).map(move |at| (stray, at)))
        {
            let mut cells = ["."; 100];
            cells[place] = stray;
            let (first, second) = (format!("Q{}", "W".repeat(99)), cells.join(gap));
            let fast = read(Input::new(format!("2 100\n{first}\n{second}\n").as_bytes()));
            let careful = read(Input::new(format!("2 100 {first} {second}\n").as_bytes()));
            assert_eq!(fast.ok(), careful.ok());
        }
    }
}

#[test]
fn words_and_lines_keep_their_places() {
    let mut input = Input::new("go  -1.5\n\n  two words \n".as_bytes());
    assert_eq!(input.word("a verb").unwrap().text(), "go");
    assert_eq!(input.number("a speed", -2.0..=2.0).unwrap(), -1.5);
    let line = input.line("a name").unwrap();
    assert_eq!(line.text(), "two words");
    assert_eq!(
        line.refuse("too long", "one word").to_string(),
        "line 3, column 3: too long; expected one word"
    );
    assert!(input.at_end().unwrap());
}

#[test]
fn only_a_strict_reader_insists_on_a_blank_line() {
    let reads = |mut input: Input| {
        let mut read = || {
            input.number("a", 0..=9)?;
            input.blank_line()?;
            input.number("b", 0..=9)
        };
        read().is_ok()
    };
    assert!(reads(Input::strict(&b"1\n\n2\n"[..])) && reads(Input::new(&b"1 2"[..])));
    assert!(!reads(Input::strict(&b"1\n2\n"[..])));
}
