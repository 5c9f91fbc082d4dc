//! The format of an input, as a statement's "Input" section would describe it, and reading a text
//! by that format.

use super::text::{Place, Text, Unit};
use std::ops::Range;

#[derive(Clone)]
pub struct Format {
    pub cases: Cases,
    /// The parts of one case, in order.
    pub parts: Vec<Part>,
}

/// How many test cases one input holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Cases {
    One,
    /// The first line gives the number of cases.
    Counted,
    /// The cases run to the end of the text, or to a last line of zeros.
    Uncounted,
}

/// Consecutive lines of the same shape, such as a header, an array or a list of edges.
#[derive(Clone, Copy, PartialEq)]
pub struct Part {
    pub height: Height,
    pub width: Width,
    pub unit: Unit,
}

/// How many lines a part has.
#[derive(Clone, Copy, PartialEq)]
pub enum Height {
    One,
    Count(Variable, Relation),
    /// The part takes all the remaining lines.
    Rest,
}

/// How many cells each line of a part has.
#[derive(Clone, Copy, PartialEq)]
pub enum Width {
    /// Each line is a record with this many words.
    Fixed(usize),
    Count(Variable, Relation),
    /// Each line starts with the number of its other words.
    OwnCount,
    /// All lines are equally wide, though no number gives that width.
    Even,
    Any,
}

/// How a size follows from the variable `n` that gives it.
#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    Same,
    /// `n - 1`, as for the edges or the parents of a tree.
    OneLess,
    /// `n + 1`, as for the coefficients of a polynomial.
    OneMore,
    /// `2 * n`, as for `n` pairs of brackets.
    Twice,
}

/// A number in a header, such as `n`. Later parts may take their sizes from it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Variable {
    pub part: usize,
    pub word: usize,
}

/// The lines of each part of one case.
pub type Spans = Vec<Range<usize>>;

impl Format {
    pub fn first_line(&self) -> usize {
        usize::from(self.cases == Cases::Counted)
    }

    /// Where the parts of each case are, if the whole of `text` has this format.
    pub fn read(&self, text: &Text) -> Option<Vec<Spans>> {
        let is_end = |line: usize| match &text.lines[line..] {
            [] => true,
            [last] if self.cases == Cases::Uncounted => {
                last.words.iter().all(|word| &**word == "0")
            }
            _ => false,
        };
        let wanted = match self.cases {
            Cases::One => Some(1),
            Cases::Counted if text.lines.first()?.words.len() > 1 => return None,
            Cases::Counted => {
                Some(usize::try_from(text.integer(Place { line: 0, word: 0 })?).ok()?)
            }
            Cases::Uncounted => None,
        };
        let mut cases = Vec::new();
        let mut line = self.first_line();
        while !is_end(line) && Some(cases.len()) != wanted {
            let mut spans = Spans::new();
            for part in &self.parts {
                spans.push(part.span(text, line, &spans)?);
                line = spans.last()?.end;
            }
            cases.push(spans);
        }
        (is_end(line) && !cases.is_empty() && wanted.is_none_or(|wanted| wanted == cases.len()))
            .then_some(cases)
    }
}

impl Part {
    /// A line with more words than this is an array, and not a record.
    pub const MOST_FIELDS: usize = 8;

    /// The lines that this part takes from `start` on, if they fit it.
    pub fn span(&self, text: &Text, start: usize, earlier: &Spans) -> Option<Range<usize>> {
        let count = |place| usize::try_from(text.integer(place)?).ok();
        let height = match self.height {
            Height::One => 1,
            Height::Count(variable, relation) => relation.size(count(variable.place(earlier))?)?,
            Height::Rest => text.lines.len() - start,
        };
        let width = match self.width {
            Width::Fixed(width) => Some(width),
            Width::Count(variable, relation) => {
                Some(relation.size(count(variable.place(earlier))?)?)
            }
            Width::Even => text.lines.get(start).and_then(|line| line.width(self.unit)),
            Width::OwnCount | Width::Any => None,
        };
        // A row without cells is a blank line, and `Text` leaves those out.
        let span = start..start.checked_add(if width == Some(0) { 0 } else { height })?;
        let fits = |line: usize| match text.lines[line].width(self.unit) {
            None => false,
            Some(found) if self.width == Width::OwnCount => {
                count(Place { line, word: 0 }) == Some(found - 1)
            }
            Some(found) => width.is_none_or(|width| width == found),
        };
        (span.end <= text.lines.len() && span.clone().all(fits)).then_some(span)
    }

    /// Whether it is a single record, whose words are [`Variable`]s.
    pub fn is_header(&self) -> bool {
        self.height == Height::One && matches!(self.width, Width::Fixed(_))
    }

    /// Whether it is a rectangle of cells, rather than one line or a list of records.
    pub fn is_table(&self) -> bool {
        self.height != Height::One && matches!(self.width, Width::Count(..) | Width::Even)
    }

    /// How many cells of each line come before its items.
    pub fn first_item(&self) -> usize {
        usize::from(self.width == Width::OwnCount)
    }

    pub fn height_variable(&self) -> Option<Variable> {
        match self.height {
            Height::Count(variable, _) => Some(variable),
            Height::One | Height::Rest => None,
        }
    }

    /// Whether a number in the text gives one of its sizes.
    pub fn is_counted(&self) -> bool {
        self.height_variable().is_some() || matches!(self.width, Width::Count(..) | Width::OwnCount)
    }

    /// Whether `variable` gives one of its sizes.
    pub fn uses(&self, variable: Variable) -> bool {
        self.height_variable() == Some(variable)
            || matches!(self.width, Width::Count(columns, _) if columns == variable)
    }
}

impl Relation {
    fn size(self, count: usize) -> Option<usize> {
        match self {
            Self::Same => Some(count),
            Self::OneLess => count.checked_sub(1),
            Self::OneMore => count.checked_add(1),
            Self::Twice => count.checked_mul(2),
        }
    }

    /// The rows or cells to drop when `items` are dropped from the `n` that the variable counts.
    pub fn cells_of(self, items: Range<usize>) -> Range<usize> {
        match self {
            // The first item has no cell, as the root of a tree has no parent.
            Self::OneLess if items.start > 0 => items.start - 1..items.end - 1,
            Self::Twice => items.start * 2..items.end * 2,
            _ => items,
        }
    }
}

impl Variable {
    /// The variables of all the headers among `parts`.
    pub fn all_in(parts: &[Part]) -> Vec<Self> {
        let fields = |part: &Part| match part.width {
            Width::Fixed(fields) if part.is_header() => fields,
            _ => 0,
        };
        let parts = parts.iter().enumerate();
        parts
            .flat_map(|(part, kind)| (0..fields(kind)).map(move |word| Self { part, word }))
            .collect()
    }

    pub fn place(self, spans: &Spans) -> Place {
        Place { line: spans[self.part].start, word: self.word }
    }
}
