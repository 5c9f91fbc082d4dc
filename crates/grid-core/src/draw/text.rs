//! A picture as lines of text.

use super::{Picture, Tone, label, looks_in, printable};
use crate::Grid;
use std::fmt;

pub(super) const MARK: char = '*';
pub(super) const HIGHLIGHT: &str = "1;36";

/// Some text, and the terminal style for it. That is a list of ANSI codes, since this crate uses no
/// library for colours: 0 is plain, 1 bold, 2 faint, 33 yellow, 35 magenta, 36 cyan and 94 blue.
pub(super) type Styled = (String, &'static str);

pub(super) fn style(tone: Tone) -> &'static str {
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
    /// The text of each cell: its symbol, followed by its mark and its step numbers. In a
    /// `Tone::Plain` cell the mark and the numbers replace the symbol.
    fn cell_texts(&self) -> Grid<Styled> {
        let steps = self.steps();
        Grid::from_fn(self.looks.bounds(), |pos| {
            let look = self.looks[pos];
            let mut extra: String = self.is_marked(pos).then_some(MARK).into_iter().collect();
            extra += &steps.get(&pos).map_or(String::new(), |steps| label(steps));
            match look.tone {
                Tone::Plain if !extra.is_empty() => (extra, HIGHLIGHT),
                tone => (printable(&format!("{}{extra}", look.symbol)), style(tone)),
            }
        })
    }

    /// What each symbol stands for.
    pub(super) fn symbols(&self) -> Vec<String> {
        let looks = looks_in(std::slice::from_ref(self));
        looks.iter().map(|look| printable(&format!("{} {}", look.symbol, look.name))).collect()
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = self.cell_texts();
        let bounds = cells.bounds();
        let width = |col| {
            let texts = cells.column(col).map(|(text, _)| text.chars().count());
            texts.fold(digits(bounds.cols()).max(2), usize::max)
        };
        let widths: Vec<usize> = (0..bounds.cols()).map(width).collect();
        writeln!(f, "{}", self.title)?;
        for (label, cells) in with_rulers(&cells) {
            let mut line = label;
            for (cell, width) in cells.iter().zip(&widths) {
                let padding = " ".repeat(width - cell.0.chars().count());
                line += &format!(" {}{padding}", paint(cell, f));
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        let mut legend = self.symbols();
        legend.extend(self.marks.iter().map(|(name, _)| format!("{MARK} {name}")));
        legend.extend(self.path.iter().map(|(name, _)| format!("0,1,2 {name}")));
        writeln!(f, "{}", legend.join("  "))
    }
}

/// The number of digits needed to number `count` rows or columns from 0.
pub(super) fn digits(count: usize) -> usize {
    count.saturating_sub(1).to_string().len()
}

/// The lines of a grid, each as its left margin and its cells. The first line numbers the columns,
/// and the other margins number the rows.
pub(super) fn with_rulers(cells: &Grid<Styled>) -> Vec<(String, Vec<Styled>)> {
    let margin = digits(cells.bounds().rows());
    let ruler = (0..cells.bounds().cols()).map(|col| (col.to_string(), "0")).collect();
    let rows =
        cells.rows().enumerate().map(|(row, cells)| (format!("{row:>margin$}"), cells.to_vec()));
    [(" ".repeat(margin), ruler)].into_iter().chain(rows).collect()
}

/// The text, in its terminal style if the format is `{:#}`.
pub(super) fn paint((text, style): &Styled, f: &fmt::Formatter<'_>) -> String {
    if f.alternate() { format!("\x1b[{style}m{text}\x1b[0m") } else { text.clone() }
}
