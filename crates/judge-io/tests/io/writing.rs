//! What each way of writing prints.

use judge_io::prelude::*;
use pretty_assertions::assert_eq;

fn printed(write: impl FnOnce(&mut Output) -> Result<(), Error>) -> String {
    let mut bytes = Vec::new();
    write(&mut Output::new(&mut bytes)).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn integers_are_written_as_display_writes_them() {
    for number in (-120..120).chain([i64::MIN, i64::MAX]) {
        assert_eq!(printed(|output| output.integer(number)), format!("{number}\n"));
    }
}

#[test]
fn rows_have_single_spaces() {
    let rows = [&["a", "", "b"][..], &[], &["c"]];
    assert_eq!(printed(|output| output.lines_of(rows)), "a  b\n\nc\n");
}

#[test]
fn line_or_prints_the_answer_if_there_is_one() {
    let lines = [Some(3), None].map(|answer| printed(|output| output.line_or(answer, "NO")));
    assert_eq!(lines, ["3\n", "NO\n"]);
}

#[test]
#[allow(unused_imports, reason = "a trait that is in scope must not get in the way")]
fn writeln_works_with_any_write_trait_or_none() {
    assert_eq!(printed(|output| Ok(writeln!(output, "Case #{}", 1)?)), "Case #1\n");
    {
        use std::fmt::Write;
        assert_eq!(printed(|output| Ok(write!(output, "fmt")?)), "fmt");
    }
    use std::io::Write;
    assert_eq!(printed(|output| Ok(write!(output, "io")?)), "io");
}

#[test]
fn every_way_of_writing_blames_the_output_for_its_errors() {
    use std::io::Write;
    // This is longer than the buffer, so it reaches the sink at once.
    let long = "x".repeat(1 << 17);
    type Writing<'a> = &'a dyn Fn(&mut Output) -> Result<(), Error>;
    let writes: [Writing; 6] = [
        &|output| output.line(&long),
        &|output| output.line_of(["", &long]),
        &|output| (0..1 << 17).try_for_each(|number| output.integer(number)),
        &|output| Ok(writeln!(output, "{long}")?),
        &|output| Ok(output.write_all(long.as_bytes())?),
        &|output| Ok(output.write_all(b"x").and_then(|()| Write::flush(output))?),
    ];
    for write in writes {
        let error = write(&mut Output::new(&mut [][..])).unwrap_err();
        assert!(error.to_string().starts_with("cannot write the output: "), "{error}");
    }
    let closed = std::io::Error::from(std::io::ErrorKind::BrokenPipe);
    assert!(matches!(closed.into(), Error::Write(_)));
}
