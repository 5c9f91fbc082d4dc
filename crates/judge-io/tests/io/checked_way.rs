//! Inputs that judges send, in which the forgiving forms must not get in the way.

use crate::{Pieces, Refusal, located, of};
use judge_io::{Alphabet, Error, Fault, Input};
use pretty_assertions::assert_eq;
use std::io::{self, Read};

const ROOMS: Alphabet = Alphabet::new("# ");

/// A size, and a table of that size.
fn maze(mut input: Input, alphabet: &Alphabet) -> Result<String, Refusal> {
    let mut read = || {
        let rows = input.number("rows", 1..=99)?;
        let cols = input.number("columns", 1..=99)?;
        let cells = input.table(rows, cols, alphabet)?;
        input.finish().map(|()| String::from_utf8(cells).unwrap())
    };
    read().map_err(located)
}

#[test]
fn a_space_can_be_a_cell() {
    for text in [
        "4 3\n  #\n   \n#  \n   \n",
        "4 3\n  #\n\n#\n\n",
        "4 3 \r\n  #  \r\n \r\n#\r\n ",
        "4 3\r  #\r\r#\r\r\x1a",
        "\u{feff}Sample\n\n4 3\n\u{a0} #\n\n#\n\n\n",
    ] {
        assert_eq!(maze(of(text), &ROOMS).as_deref(), Ok("  #   #     "), "{text:?}");
    }
    for (text, refusal) in [
        ("2 2\n#\n", (Fault::CutOff, 3, 1)),
        ("2 2\n  #\n#\n", (Fault::LongRow, 2, 3)),
        ("2 2\n\t#\n#\n", (Fault::UnknownCell, 2, 1)),
        ("2 2\n,#\n#\n", (Fault::UnknownCell, 2, 1)),
        ("2 2\n\n##\n##\n", (Fault::Extra, 4, 1)),
        ("2 2 ## ##\n", (Fault::Layout, 1, 5)),
    ] {
        assert_eq!(maze(of(text), &ROOMS), Err(refusal), "{text:?}");
    }
    let strictly = |text: &str| maze(Input::strict(text.as_bytes()), &ROOMS);
    assert_eq!(strictly("2 2\n  \n #\n").as_deref(), Ok("   #"));
    assert_eq!(strictly("2 2\n \n #\n"), Err((Fault::ShortRow, 2, 2)));
}

#[test]
fn commas_and_semicolons_can_be_cells() {
    let marks = Alphabet::new(",;.");
    for text in ["2 3\n,,,\n;.,\n", "2 3\n\n , , ,\n;\t.\t, ", "2 3 ,,, ;.,"] {
        assert_eq!(maze(of(text), &marks).as_deref(), Ok(",,,;.,"), "{text:?}");
    }
    assert_eq!(maze(Input::strict(&b"1 2\n,;\n"[..]), &marks).as_deref(), Ok(",;"));
    assert_eq!(maze(of("1 2\n..,\n"), &marks), Err((Fault::LongRow, 2, 3)));
    assert_eq!(maze(of("1 2\n,;.\n"), &Alphabet::new(",.")).as_deref(), Ok(",."));
}

#[test]
fn exact_calls_keep_what_the_tidy_ones_drop() -> Result<(), Error> {
    let text = "3\n  #  \n,.#,\n\nHello, ;\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others = [text.replace('\n', "\r\n"), text.replace('\n', "\r")];
    let inputs = [of(text), Input::strict(text.as_bytes()), Input::new(&utf16[..])];
    for mut input in inputs.into_iter().chain(others.iter().map(|text| of(text))) {
        input.number("a count", 3..=3)?;
        for line in ["  #  ", ",.#,", ""] {
            assert!(!input.at_end()?);
            assert_eq!(input.exact_line("a line")?.text(), line);
        }
        assert_eq!(input.exact_word("a word")?, "Hello,");
        assert_eq!(input.exact_word("a word")?, ";");
        input.finish()?;
    }
    let mut input = of(&text[2..]);
    assert_eq!(input.line("a line")?.text(), "#");
    assert_eq!(input.line("a line")?.text(), ".#,");
    assert_eq!(input.word("a word")?.text(), "Hello");

    let mut input = of("7  a, b \nlast");
    input.number("a key", 0..=9)?;
    assert_eq!(input.exact_line("its value")?.text(), " a, b ");
    assert_eq!(input.exact_line("a line")?.text(), "last");
    assert_eq!(located(input.exact_line("a line").unwrap_err()), (Fault::CutOff, 2, 5));
    Ok(())
}

/// The run is longer than the buffer, and searching it again for each line would take minutes.
#[test]
fn looking_for_the_end_loses_no_empty_line() -> Result<(), Error> {
    let text = "\n".repeat(300_000) + " x\n";
    let checked: fn(&mut Input) -> Result<bool, Error> = |input| Ok(!input.at_end()?);
    for goes_on in [checked, |input| input.has_word()] {
        let mut input = of(&text);
        let mut lines = Vec::new();
        while goes_on(&mut input)? {
            lines.push(input.exact_line("a line")?.to_string());
        }
        assert!(lines.iter().eq(text.lines()));
    }
    Ok(())
}

#[test]
fn endless_text_is_refused() {
    let endless = || Input::new(io::repeat(b'x'));
    assert_eq!(located(endless().exact_line("a line").unwrap_err()), (Fault::OutOfRange, 1, 1));
    assert_eq!(located(endless().exact_word("a word").unwrap_err()), (Fault::OutOfRange, 1, 1));
}

#[test]
fn what_parses_is_never_a_title() -> Result<(), Error> {
    for (first, value) in [("-.5", -0.5), ("+.5e1", 5.0), (".5", 0.5), ("inf", f64::INFINITY)] {
        for title in ["", "Sample\n"] {
            let text = format!("{title}{first} 1\n2 3\n");
            let range = f64::NEG_INFINITY..=f64::INFINITY;
            assert_eq!(of(&text).number("a speed", range)?, value);
            assert_eq!(of(&text).numeral("a speed")?.text(), first);
        }
    }
    assert_eq!(of("b 1\n2\n").number("a file", 'a'..='h')?, 'b');
    assert_eq!(of("inf\n2\n").number("a count", 0..=9)?, 2);
    let refusal = of("-.5 1\n2 3\n").number("a count", 0..=9).unwrap_err();
    assert_eq!(located(refusal), (Fault::NotANumber, 1, 1));
    Ok(())
}

#[test]
fn a_row_may_follow_its_length() {
    let rows = |mut input: Input, alphabet: Alphabet| -> Result<Vec<u8>, Error> {
        let mut cells = Vec::new();
        for _ in 0..input.number("a count", 1..=9)? {
            input.line_break()?;
            let length = input.number("a length", 1..=9)?;
            cells.extend(input.table(1, length, &alphabet)?);
        }
        input.finish().map(|()| cells)
    };
    let text = "2\n3 #.#\n2 ..\n";
    let cells = || Alphabet::new("#.");
    assert_eq!(rows(of(text), cells()).unwrap(), b"#.#..");
    assert_eq!(rows(of("2\n3  # \n2 #\n"), ROOMS).unwrap(), b" # # ");
    assert_eq!(rows(Input::strict(text.as_bytes()), cells().inline()).unwrap(), b"#.#..");
    for (input, refusal) in [
        (Input::strict(text.as_bytes()), (Fault::Layout, 2, 2)),
        (of("2\n3 #.##\n2 ..\n"), (Fault::LongRow, 2, 6)),
        (of("2\n3 #.\n2 ..\n"), (Fault::ShortRow, 2, 5)),
    ] {
        assert_eq!(located(rows(input, cells()).unwrap_err()), refusal);
    }
}

#[test]
fn a_fraction_is_told_from_a_word() {
    let message = |text| of(text).number("a count", 0..=9_u8).unwrap_err().to_string();
    assert_eq!(
        message("1.5"),
        "line 1, column 1: `1.5` is not a whole number; expected a count, from 0 to 9"
    );
    assert!(message("1e0").contains("not a whole number"));
    assert!(message("1.5.").contains("not a number"));
    assert!(message("-1").contains("out of range"));
}

#[test]
fn a_table_of_numbers_has_a_row_on_each_line() {
    let read = |mut input: Input| {
        input.number("a side", 2..=2).unwrap();
        let numbers = input.number_table(2, 2, "a toll", -9..=99).map_err(located)?;
        input.finish().map_err(located).map(|()| numbers)
    };
    let clean = "2\n10 -2\n7 30\n";
    assert_eq!(read(Input::strict(clean.as_bytes())), Ok(vec![10, -2, 7, 30]));
    for text in ["2\r\n10, -2,\r\n\r\n 7\u{a0}30", "2 10 -2 7 30\n", "2\n10 -2 \n7 30\n"] {
        assert_eq!(read(of(text)), Ok(vec![10, -2, 7, 30]));
        assert!(read(Input::strict(text.as_bytes())).is_err());
    }
    assert_eq!(read(of("2\n1 \n2 3 4\n")), Err((Fault::ShortRow, 2, 3)));
    assert_eq!(read(of("2\n1 2 3\n4\n")), Err((Fault::LongRow, 2, 5)));
    assert_eq!(read(of("2\n1 2\n3 100\n")), Err((Fault::OutOfRange, 3, 3)));
    assert_eq!(read(of("2\n1 2\n3")), Err((Fault::CutOff, 3, 2)));
    assert!(of("1 2").number_table(usize::MAX, usize::MAX, "a toll", 0..=9).is_err());
}

/// The short path needs 32 bytes in the buffer, so reads of one byte never take it.
#[test]
fn any_byte_among_items_is_read_as_the_careful_path_reads_it() {
    type Call = fn(&mut Input) -> Result<String, Error>;
    let calls: [Call; 6] = [
        |input| Ok(input.number("it", i64::MIN..=i64::MAX)?.to_string()),
        |input| Ok(input.exact_word("it")?.into()),
        |input| Ok(input.word("it")?.to_string()),
        |input| Ok(format!("{} {}", input.at_end()?, input.numeral("it")?)),
        |input| Ok(format!("{:?}", input.line_of::<i64>()?)),
        |input| Ok(input.line_break().and(input.number_table(1, 2, "it", -99..=99))?[1].to_string()),
    ];
    let clean =
        *b"1 2\n-30 4\n123456789012345678 6\n7 8 9 1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9 1 2 3\n";
    // These are the bytes at which some rule or range changes.
    let bytes = *b"\0\t\n\x0b\x0c\r\x1a\x1f !+,-./09:;@Az{~\x7f\x80\xa0\xc2\xff";
    for (place, byte) in (1..28).flat_map(|place| bytes.map(|byte| (place, byte))) {
        let mut text = clean;
        text[place] = byte;
        for call in calls {
            let [quick, careful] =
                [Input::new(&text[..]), Input::new(Pieces(&text, 1))].map(|mut input| {
                    [(); 6].map(|()| call(&mut input).map_err(|error| error.to_string()))
                });
            assert_eq!(quick, careful);
        }
    }
}

#[test]
fn mixed_line_ends_give_the_same_lines_however_reads_fall() {
    let text = b"a\r\n\n\nb\r\r\n\nc";
    for first in 0..text.len() {
        for second in first..text.len() {
            let pieces = text[..first].chain(&text[first..second]).chain(&text[second..]);
            let mut input = Input::new(pieces);
            let lines = [(); 7].map(|()| {
                assert!(!input.at_end().unwrap());
                input.exact_line("a line").unwrap().to_string()
            });
            assert_eq!(lines, ["a", "", "", "b", "", "", "c"], "cut at {first} and {second}");
        }
    }
}

#[test]
fn a_table_without_cells_reads_nothing() {
    let mut input = of("0 ,a");
    let rows = input.number("rows", 0..=9).unwrap();
    assert_eq!(input.table(rows, 3, &Alphabet::new(".#")).unwrap(), b"");
    assert_eq!(input.exact_word("a word").unwrap(), ",a");
}

#[test]
fn a_blank_line_is_consumed_if_it_is_there() -> Result<(), Error> {
    for (gap, line) in
        [("\n\n", " a"), (" \r\n\t\r\n", " a"), ("\n", " a"), ("\n", ","), (" ", "a")]
    {
        for most in [1, usize::MAX] {
            let text = format!("1{gap}{line}\n\n\nb");
            let mut input = Input::new(Pieces(text.as_bytes(), most));
            input.number("it", 0..=9)?;
            assert!(!input.at_end()?);
            input.blank_line()?;
            assert_eq!(input.exact_line("it")?.text(), line);
            input.blank_line()?;
            assert_eq!(input.exact_line("the second empty line")?.text(), "");
        }
    }
    let mut input = of("2\n\n# \n #\n");
    let side = input.number("the side", 0..=9)?;
    input.blank_line()?;
    assert_eq!(input.table(side, side, &ROOMS)?, b"#  #");
    Ok(())
}
