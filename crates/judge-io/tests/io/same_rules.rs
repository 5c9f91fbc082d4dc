//! `grid-core` parses text by the same rules, with code of its own, since it does not stream.

use grid_core::Grid;
use judge_io::{Alphabet, Input};
use pretty_assertions::assert_eq;

const CELLS: Alphabet = Alphabet::new("#.");

/// Whether each of the two reads `text` as the rows `#...#` and `#...#`.
fn both_read(text: &str) -> [bool; 2] {
    let wanted = b"#...##...#";
    let mut input = Input::new(text.as_bytes());
    let table = input.table(2, 5, &CELLS).is_ok_and(|cells| cells == wanted);
    let grid = Grid::parse_with(text, |symbol| "#.".contains(symbol).then_some(symbol as u8));
    let grid = grid.is_ok_and(|grid| grid.rows().eq(wanted.chunks(5)));
    [table && input.finish().is_ok(), grid]
}

#[test]
fn each_character_plays_the_same_part() {
    let symbols = ('\0'..='\u{ff}')
        .chain('\u{2000}'..='\u{206f}')
        .chain('\u{3000}'..='\u{3002}')
        .chain('\u{fe50}'..='\u{fe54}')
        .chain('\u{ff00}'..='\u{ff20}')
        .chain(['\u{1680}', '\u{180e}', '\u{feff}']);
    let symbols: Vec<char> = symbols.collect();
    // Each pattern comes with a character that must be accepted in place of its `?`.
    for (pattern, sample) in [
        ("#?.?.?.?#\n#?.?.?.?#\n", '；'),
        ("#...#?#...#", '\r'),
        ("?\n#...#\n#...#\n", '\u{feff}'),
        ("?#...#\n?#...#\n", '\t'),
        ("#...#\n#...#\n?", '\x1a'),
        ("#?#\n#?#\n", '…'),
    ] {
        let with = |symbol: char| pattern.replace('?', &symbol.to_string());
        assert_eq!(both_read(&with(sample)), [true; 2]);
        for text in symbols.iter().map(|&symbol| with(symbol)) {
            let [table, grid] = both_read(&text);
            assert_eq!(table, grid, "{text:?}");
        }
    }
}
