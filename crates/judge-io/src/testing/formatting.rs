//! A clean input, rewritten the ways that people paste and save it.

use proptest::prelude::*;
use proptest::sample::select;

const SEPARATORS: [&str; 8] = [" ", "\t", ",", ";", ", ", "  ", "\u{a0}", "\u{3000}"];
const LINE_ENDS: [&str; 7] = ["\n", "\r\n", "\r", " \n", "\n\n", "\r\n \r\n\t", "\u{a0}\n  "];
const TITLES: [&str; 4] = ["", "Sample Input\n", "样例输入：\r\n\r\n", "Input 1 😀\r"];

#[derive(Clone, Debug)]
pub(super) struct Formatting {
    title: &'static str,
    /// `apply` cycles through these separators, and likewise through `line_ends`.
    separators: Vec<&'static str>,
    line_ends: Vec<&'static str>,
    packs_cells: bool,
    one_line: bool,
    lower_case: bool,
    ellipses: bool,
    ending: &'static str,
    encoding: Encoding,
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16Little,
    Utf16Big,
}

pub(super) fn formattings() -> impl Strategy<Value = Formatting> {
    use Encoding::*;
    let some = |choices: &'static [&'static str]| prop::collection::vec(select(choices), 1..4);
    let switches = prop::array::uniform4(prop::bool::weighted(0.3));
    let endings = select(&["\n", "", "\r\n\x1a", "\x1a", "\n\n \n"][..]);
    let encodings = select(&[Utf8, MarkedUtf8, Utf16Little, Utf16Big][..]);
    (select(&TITLES[..]), some(&SEPARATORS), some(&LINE_ENDS), switches, endings, encodings)
        .prop_map(|(title, separators, line_ends, switches, ending, encoding)| {
            let [packs_cells, one_line, lower_case, ellipses] = switches;
            Formatting {
                title,
                separators,
                line_ends,
                packs_cells,
                one_line,
                lower_case,
                ellipses,
                ending,
                encoding,
            }
        })
}

impl Formatting {
    /// `is_row` says which lines of `clean`, counted from 0, hold cells and not numbers.
    pub fn apply(&self, clean: &str, is_row: impl Fn(usize) -> bool) -> Vec<u8> {
        let (mut separators, mut line_ends) =
            (self.separators.iter().cycle(), self.line_ends.iter().cycle());
        let mut text = String::new();
        for (index, line) in clean.lines().enumerate() {
            if index > 0 {
                text.extend(
                    if self.one_line { separators.next() } else { line_ends.next() }.copied(),
                );
            }
            let cells = line.replace(' ', "");
            let items: Vec<&str> = match is_row(index) {
                true if self.packs_cells => vec![&cells],
                true => cells.split_inclusive(|_| true).collect(),
                false => line.split(' ').collect(),
            };
            for (index, item) in items.into_iter().enumerate() {
                text.extend(separators.next().copied().filter(|_| index > 0));
                text += item;
            }
        }
        if self.lower_case {
            text.make_ascii_lowercase();
        }
        if self.ellipses {
            text = text.replace("...", "…");
        }
        self.encode(&format!("{}{text}{}", self.title, self.ending))
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        let marked = format!("\u{feff}{text}");
        match self.encoding {
            Encoding::Utf8 => text.into(),
            Encoding::MarkedUtf8 => marked.into(),
            Encoding::Utf16Little => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Big => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
