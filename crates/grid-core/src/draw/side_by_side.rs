//! A picture as several grids of text, so that each cell shows only one thing.

use super::text::{HIGHLIGHT, MARK, Styled, digits, paint, style, with_rulers};
use super::{Picture, Tone, Visits, printable};
use crate::{Grid, Pos};
use std::fmt;

/// A grid that would reach past this many columns of text starts a new row of grids.
const PAGE_WIDTH: usize = 80;
const GAP: usize = 4;
/// A cell that is visited several times has several numbers. Its second and third go in separate
/// grids, whose headings end with these suffixes.
const HEADING_SUFFIXES: [&str; 3] = ["", ": 2nd visit", ": 3rd visit"];

impl Picture {
    /// The picture as text, in columns of equal width. The path, the numbers and the marks each get a
    /// grid of their own. Those stand beside the plain grid as far as 80 columns allow.
    ///
    /// ```
    /// use grid_core::draw::{Look, Picture, Tone};
    /// use grid_core::{Bounds, Grid, Pos};
    /// let looks = Grid::filled(Bounds::new(1, 3), Look::new('.', "floor", Tone::Plain));
    /// let picture = Picture::new("A hall", looks).with_numbers("coins", [(Pos::new(0, 1), 7)]);
    /// assert_eq!(picture.side_by_side().to_string(), "\
    /// A hall
    ///            coins
    ///   0 1 2      0 1 2
    /// 0 . . .    0 . 7 .
    /// . floor
    /// ");
    /// ```
    pub fn side_by_side(&self) -> impl fmt::Display + '_ {
        SideBySide(self)
    }

    /// A grid that shows the text `fact(pos)` in each cell. Where that is `None`, it shows the
    /// cell's symbol in a faint style.
    fn panel(&self, heading: String, fact: impl Fn(Pos) -> Option<String>) -> Panel {
        let cells = Grid::from_fn(self.looks.bounds(), |pos| match (fact(pos), self.looks[pos]) {
            (Some(fact), look) if look.tone == Tone::Plain => (fact, HIGHLIGHT),
            (Some(fact), look) => (fact, style(look.tone)),
            (None, look) => (printable(&look.symbol.to_string()), style(Tone::Plain)),
        });
        Panel { heading, cells }
    }
}

struct Panel {
    heading: String,
    cells: Grid<Styled>,
}

struct SideBySide<'a>(&'a Picture);

impl fmt::Display for SideBySide<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let picture = self.0;
        let symbols =
            picture.looks.map(|look| (printable(&look.symbol.to_string()), style(look.tone)));
        let mut panels = vec![Panel { heading: String::new(), cells: symbols }];
        let path = picture.path.as_ref().map(|(name, _)| (name.clone(), picture.steps()));
        let numbered: Vec<&(String, Visits)> = path.iter().chain(&picture.numbers).collect();
        let most = |visits: &Visits| visits.values().map(Vec::len).max().unwrap_or(0);
        for (visit, suffix) in HEADING_SUFFIXES.iter().enumerate() {
            for (name, visits) in numbered.iter().filter(|(_, visits)| visit < most(visits)) {
                let number = |pos| Some(visits.get(&pos)?.get(visit)?.to_string());
                panels.push(picture.panel(format!("{name}{suffix}"), number));
            }
            if let (0, Some((name, marks))) = (visit, &picture.marks) {
                let mark = |pos| marks.contains(pos).then(|| MARK.into());
                panels.push(picture.panel(name.clone(), mark));
            }
        }
        writeln!(f, "{}", picture.title)?;
        write_panels(&panels, f)?;
        let mut legend = picture.symbols();
        if numbered.iter().any(|(_, visits)| most(visits) > HEADING_SUFFIXES.len()) {
            legend.push("(later visits are not drawn)".to_owned());
        }
        writeln!(f, "{}", legend.join("  "))
    }
}

fn write_panels(panels: &[Panel], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let length = |text: &str| text.chars().count();
    let bounds = panels[0].cells.bounds();
    let texts = panels.iter().flat_map(|panel| panel.cells.as_slice());
    let cell_width = texts.map(|(text, _)| length(text)).fold(digits(bounds.cols()), usize::max);
    let grid_width = digits(bounds.rows()) + bounds.cols() * (1 + cell_width);
    let mut rows: Vec<Vec<String>> = Vec::new();
    let mut used = PAGE_WIDTH;
    for Panel { heading, cells } in panels {
        let width = grid_width.max(length(heading));
        if used + width > PAGE_WIDTH {
            rows.push(vec![String::new(); bounds.rows() + 2]);
            used = 0;
        }
        used += width + GAP;
        let lines = rows.last_mut().expect("the first grid starts a row");
        lines[0] += &format!("{heading:<0$}", width + GAP);
        for (line, (label, cells)) in lines[1..].iter_mut().zip(with_rulers(cells)) {
            *line += &label;
            for cell in &cells {
                *line += &(" ".repeat(1 + cell_width - length(&cell.0)) + &paint(cell, f));
            }
            *line += &" ".repeat(width + GAP - grid_width);
        }
    }
    for (index, lines) in rows.iter().enumerate() {
        if index > 0 {
            writeln!(f)?;
        }
        for line in lines.iter().map(|line| line.trim_end()).filter(|line| !line.is_empty()) {
            writeln!(f, "{line}")?;
        }
    }
    Ok(())
}
