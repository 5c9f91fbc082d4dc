//! A picture as lines of text.

use super::{Picture, Tone, looks_in, printable};
use crate::{Grid, Pos};
use std::fmt;

const MARK: char = '*';
const HIGHLIGHT: &str = "1;36";

/// Some text, and the terminal style for it.
type Styled = (String, &'static str);

fn style(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "2",
        Tone::Solid | Tone::White => "0",
        Tone::Black => "1",
        Tone::Blue => "1;94",
        Tone::Orange => "1;35",
        Tone::Yellow => "1;33",
    }
}

impl Picture {
    /// Each cell's symbol, then its mark and steps. On plain ground these replace the symbol.
    fn cell_texts(&self) -> Grid<Styled> {
        let labels = self.step_labels();
        Grid::from_fn(self.looks.bounds(), |pos| {
            let look = self.looks[pos];
            let mut extra: String = self.is_marked(pos).then_some(MARK).into_iter().collect();
            extra += labels.get(&pos).map_or("", String::as_str);
            match look.tone {
                Tone::Plain if !extra.is_empty() => (extra, HIGHLIGHT),
                tone => (printable(&format!("{}{extra}", look.symbol)), style(tone)),
            }
        })
    }

    fn legend(&self) -> String {
        let looks = looks_in(std::slice::from_ref(self));
        let looks = looks.iter().map(|look| printable(&format!("{} {}", look.symbol, look.name)));
        let marks = self.marks.iter().map(|(name, _)| format!("{MARK} {name}"));
        let path = self.path.iter().map(|(name, _)| format!("0,1,2 {name}"));
        looks.chain(marks).chain(path).collect::<Vec<_>>().join("  ")
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cells, bounds) = (self.cell_texts(), self.looks.bounds());
        let digits = |count: usize| count.saturating_sub(1).to_string().len();
        let margin = digits(bounds.rows());
        let widths: Vec<usize> = (0..bounds.cols())
            .map(|col| {
                let texts = (0..bounds.rows()).map(|row| &cells[Pos::new(row, col)].0);
                texts
                    .map(|text| text.chars().count())
                    .fold(digits(bounds.cols()).max(2), usize::max)
            })
            .collect();
        let coloured = f.alternate();
        let line = |label: String, cells: &[Styled]| {
            let mut line = format!("{label:>margin$}");
            for ((text, style), width) in cells.iter().zip(&widths) {
                let padding = " ".repeat(width - text.chars().count());
                line += &if coloured {
                    format!(" \x1b[{style}m{text}\x1b[0m{padding}")
                } else {
                    format!(" {text}{padding}")
                };
            }
            line.trim_end().to_owned()
        };
        let ruler: Vec<Styled> = (0..bounds.cols()).map(|col| (col.to_string(), "0")).collect();
        writeln!(f, "{}\n{}", self.title, line(String::new(), &ruler))?;
        for (row, cells) in cells.rows().enumerate() {
            writeln!(f, "{}", line(row.to_string(), cells))?;
        }
        writeln!(f, "{}", self.legend())
    }
}
