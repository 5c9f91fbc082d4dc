//! Pictures of a grid with marks, a path and numbers, as text or SVG.
//!
//! A picture can be read without its colours: each kind of cell has a symbol, and a legend names
//! it.
//!
//! ```
//! use grid_core::draw::{Look, Picture, Tone};
//! use grid_core::{Grid, Pos};
//! let maze: Grid<char> = "S#\n..".parse()?;
//! let looks = maze.map(|&cell| match cell {
//!     'S' => Look::new('S', "start", Tone::Blue),
//!     '#' => Look::new('#', "wall", Tone::Solid),
//!     _ => Look::new('.', "floor", Tone::Plain),
//! });
//! let route = [Pos::new(0, 0), Pos::new(1, 0), Pos::new(1, 1)];
//! let picture = Picture::new("The way out", looks).with_path("route, by step", route);
//! assert_eq!(picture.to_string(), "\
//! The way out
//!   0  1
//! 0 S0 #
//! 1 1  2
//! S start  # wall  . floor  0,1,2 route, by step
//! ");
//! # Ok::<(), grid_core::ParseError>(())
//! ```

mod side_by_side;
mod svg;
mod text;

pub use svg::svg_sheet;

use crate::{BitGrid, Grid, Pos};
use std::collections::BTreeMap;

/// The numbers on each cell that has any, in order.
type Visits = BTreeMap<Pos, Vec<usize>>;

/// How one kind of cell is drawn, and what the legend calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    symbol: char,
    name: &'static str,
    tone: Tone,
}

impl Look {
    /// A look whose `symbol` should be one column wide.
    pub const fn new(symbol: char, name: &'static str, tone: Tone) -> Self {
        Self { symbol, name, tone }
    }
}

/// A cell's colour. All of them can be told apart with red-green colour blindness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// Open ground. It is pale, and an SVG leaves out its symbol.
    Plain,
    /// A wall. It is dark, and an SVG leaves out its symbol.
    Solid,
    /// A white disc.
    White,
    /// A black disc.
    Black,
    /// A blue disc.
    Blue,
    /// An orange disc.
    Orange,
    /// A yellow disc.
    Yellow,
}

/// A titled grid of [`Look`]s. [`side_by_side`](Self::side_by_side) draws it as text, and
/// [`svg_sheet`] as SVG. `Display` draws the marks and the path in a single grid, and leaves out the
/// numbers. Both kinds of text get terminal colours when they are formatted with `{:#}`.
///
/// # Cost
/// Drawing takes time and space linear in the cells and the path.
#[derive(Clone, Debug)]
pub struct Picture {
    title: String,
    looks: Grid<Look>,
    marks: Option<(String, BitGrid)>,
    path: Option<(String, Vec<Pos>)>,
    numbers: Option<(String, Visits)>,
}

impl Picture {
    /// A picture of `looks`.
    pub fn new(title: &str, looks: Grid<Look>) -> Self {
        Self { title: printable(title), looks, marks: None, path: None, numbers: None }
    }

    /// Highlights `cells`, which the legend calls `name`.
    ///
    /// # Panics
    /// If `cells` and the picture have different bounds.
    #[must_use]
    #[track_caller]
    pub fn with_marks(self, name: &str, cells: BitGrid) -> Self {
        assert!(cells.bounds() == self.looks.bounds(), "the marks do not fit the picture");
        Self { marks: Some((printable(name), cells)), ..self }
    }

    /// Draws a path through `cells`, which the legend calls `name`. Each cell shows the steps at
    /// which it is visited, so a path may double back.
    ///
    /// # Panics
    /// If it leaves the grid.
    #[must_use]
    #[track_caller]
    pub fn with_path(self, name: &str, cells: impl IntoIterator<Item = Pos>) -> Self {
        let cells: Vec<Pos> = cells.into_iter().collect();
        assert!(cells.iter().all(|&pos| self.looks.get(pos).is_some()), "the path leaves the grid");
        Self { path: Some((printable(name), cells)), ..self }
    }

    /// Writes `numbers` on their cells, under `name`. A cell may get several, as on a path.
    ///
    /// # Panics
    /// If one is outside the grid.
    #[must_use]
    #[track_caller]
    pub fn with_numbers(self, name: &str, numbers: impl IntoIterator<Item = (Pos, usize)>) -> Self {
        let numbers = by_cell(numbers);
        assert!(
            numbers.keys().all(|&pos| self.looks.get(pos).is_some()),
            "a number is off the grid"
        );
        Self { numbers: Some((printable(name), numbers)), ..self }
    }

    fn is_marked(&self, pos: Pos) -> bool {
        self.marks.as_ref().is_some_and(|(_, cells)| cells.contains(pos))
    }

    fn steps(&self) -> Visits {
        by_cell(self.path.iter().flat_map(|(_, cells)| cells.iter().copied().zip(0..)))
    }
}

fn by_cell(numbers: impl IntoIterator<Item = (Pos, usize)>) -> Visits {
    let mut visits = Visits::new();
    for (pos, number) in numbers {
        visits.entry(pos).or_default().push(number);
    }
    visits
}

/// A cell's numbers, as in `3,5`. Four or more are shortened to `3,5,+`.
fn label(numbers: &[usize]) -> String {
    match numbers {
        [first, second, _, _, ..] => format!("{first},{second},+"),
        _ => numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(","),
    }
}

/// The looks that occur in `pictures`, in order of first use.
fn looks_in(pictures: &[Picture]) -> Vec<Look> {
    let mut looks = Vec::new();
    for (_, look) in pictures.iter().flat_map(|picture| picture.looks.iter()) {
        if !looks.contains(look) {
            looks.push(*look);
        }
    }
    looks
}

/// Replaces control characters, which a terminal could take for commands and which XML forbids. XML
/// also forbids U+FFFE and U+FFFF.
fn printable(text: &str) -> String {
    text.replace(
        |symbol: char| symbol.is_control() || "\u{fffe}\u{ffff}".contains(symbol),
        "\u{fffd}",
    )
}
