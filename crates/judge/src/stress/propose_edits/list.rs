//! One way to read a part of an input as a list of items.

use std::ops::Range;

#[derive(Clone)]
pub struct List {
    pub len: usize,
    /// The places of the list's counts, which are lowered by one for each item that is dropped.
    pub counts: Vec<Place>,
    /// An item is dropped from all of these at once, as a square loses a row and a column.
    pub parts: Vec<Part>,
    pub renumbering: Option<Renumbering>,
}

/// Where a word stands.
#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    pub line: usize,
    pub word: usize,
}

#[derive(Clone)]
pub enum Part {
    /// An item is one of these lines.
    Lines(Range<usize>),
    /// An item is a test case. These are the lines at which the cases start, followed by the end of
    /// the last case.
    Cases(Vec<usize>),
    /// An item is a column of these lines.
    Columns { lines: Range<usize>, unit: Unit, is_mirrored: bool },
    /// An item is a character of this word.
    Word(Place),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    /// The words of a line, apart from the first `skip`.
    Words {
        skip: usize,
    },
    Characters,
}

/// Numbers that refer to the items, and so must be renumbered when an item is dropped.
#[derive(Clone)]
pub enum Renumbering {
    /// The items on this line are a permutation.
    Values { line: usize },
    /// The numbers on these lines are indices into the list, counted from 1.
    Indices(Range<usize>),
    /// These lines are the edges of a graph. The two ends of a dropped edge become one vertex.
    Edges { lines: Range<usize>, vertices: Place },
}

impl List {
    pub fn new(len: usize, counts: impl Into<Vec<Place>>, parts: impl Into<Vec<Part>>) -> Self {
        Self { len, counts: counts.into(), parts: parts.into(), renumbering: None }
    }
}
