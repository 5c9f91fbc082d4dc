//! `next_grid` and `rest`, against twins that have the whole text at once.

use crate::{Pieces, located, of};
use judge_io::Fault;
use judge_io::prelude::*;
use pretty_assertions::assert_eq;

/// The rows of the first map among `lines`, which loses the lines that are read. It is `None` if there
/// is no map, or a ragged one.
fn plain_next_grid(lines: &mut &[&str]) -> Option<Vec<String>> {
    let length = |line: &str| line.chars().count();
    let mut rows: Vec<&str> = Vec::new();
    while let Some(&line) = lines.split_off_first() {
        let is_spaces = rows.last().is_some_and(|above| line == " ".repeat(length(above)));
        if is_spaces || !line.trim().is_empty() {
            rows.push(line);
        } else if !rows.is_empty() {
            break;
        }
    }
    let width = rows.iter().map(|row| length(row.trim_end())).max()?;
    let filled = |row: &&str| {
        let filled = format!("{:width$}", row.trim_end());
        row.starts_with(&filled).then_some(filled)
    };
    rows.iter().map(filled).collect()
}

/// Lines that mostly have the same length, with many spaces in them.
fn random_lines(random: &mut fastrand::Rng) -> Vec<String> {
    let (width, count) = (random.usize(1..4), random.usize(..8));
    let line = |_| {
        let length = if random.u8(..4) == 0 { random.usize(..6) } else { width };
        (0..length)
            .map(|_| random.choice(['#', '#', 'é', ' ', ' ', ' ', ' ', '\t']).unwrap())
            .collect()
    };
    (0..count).map(line).collect()
}

/// `lines` as a file, with one kind of line end, and perhaps a last line end and a Ctrl-Z.
fn saved(lines: &[String], random: &mut fastrand::Rng) -> (String, &'static str) {
    let line_end = random.choice(["\n", "\r\n", "\r"]).unwrap();
    let text = lines.join(line_end) + random.choice(["", line_end]).unwrap();
    (text, random.choice(["", "", "\x1a", "\x1a\r\n\x1a"]).unwrap())
}

#[test]
fn next_grid_agrees_with_its_twin_for_reads_of_any_size() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut grids = 0;
    for _ in 0..3000 {
        let lines = random_lines(&mut random);
        let (text, ending) = saved(&lines, &mut random);
        let file = text + ending;
        let mut input = Input::new(Pieces(file.as_bytes(), random.usize(1..40)));
        let lines = Vec::from_iter(lines.iter().map(String::as_str));
        let mut left = &lines[..];
        while let Some(wanted) = plain_next_grid(&mut left) {
            assert_eq!(input.next_grid().unwrap().to_string(), wanted.join("\n"), "{file:?}");
            grids += 1;
        }
        assert!(input.next_grid().is_err(), "{file:?}");
    }
    assert!(grids > 1500, "{grids}");
}

#[test]
fn rest_agrees_with_its_twin_for_reads_of_any_size() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..3000 {
        let (text, ending) = saved(&random_lines(&mut random), &mut random);
        let file = text.clone() + ending;
        let mut input = Input::new(Pieces(file.as_bytes(), random.usize(1..40)));
        let mut wanted = &text[..];
        for word in text.split_ascii_whitespace().take(random.usize(..3)) {
            assert_eq!(input.read::<String>()?, word);
            wanted = &wanted.trim_start()[word.len()..];
        }
        let after_spaces = wanted.trim_start_matches([' ', '\t']);
        let next_line = ["\r\n", "\n", "\r"].iter().find_map(|end| after_spaces.strip_prefix(end));
        if wanted != text {
            wanted = next_line.unwrap_or(if after_spaces.is_empty() { "" } else { wanted });
        }
        // Looking ahead consumes nothing.
        assert_eq!(input.has_word()?, !input.at_end()?);
        assert_eq!((input.rest()?, input.rest()?), (wanted.into(), "".into()), "{file:?}");
    }
    Ok(())
}

#[test]
fn spaces_fill_a_row_and_may_be_a_whole_row() -> Result<(), Error> {
    for map in [" #  \n####\n #  ", "#-#\n   \n   \n#-#", "##\n  "] {
        assert_eq!(of(map).next_grid()?.to_string(), map);
    }
    assert_eq!(of("#-#\n  \n#-#").next_grid()?.height(), 1);
    Ok(())
}

#[test]
fn a_ragged_map_is_refused_with_the_call_that_reads_it() -> Result<(), Error> {
    let text = "1\n##\n# #\n#\n";
    let [mut refused, mut padded] = [of(text), of(text)];
    assert_eq!((refused.read::<u8>()?, padded.read::<u8>()?), (1, 1));
    let error = refused.next_grid().unwrap_err();
    assert!(error.to_string().contains("`Grid::parse_padded(&input.rest()?, Some)`"));
    assert_eq!(located(error), (Fault::LongRow, 3, 1));
    assert_eq!(Grid::parse_padded(&padded.rest()?, Some)?.to_string(), "## \n# #\n#  ");
    Ok(())
}

#[test]
fn rest_names_the_place_of_a_byte_that_is_not_utf_8() {
    let error = Input::new(&b"a\r\nb\r\xc3\xa9\xff"[..]).rest().unwrap_err();
    assert_eq!(located(error), (Fault::Layout, 3, 2));
}
