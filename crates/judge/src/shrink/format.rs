//! What a statement's "Input" section would say, and where that puts things in one text.

use super::text::{Place, Text, Unit};
use std::ops::Range;

#[derive(Clone)]
pub struct Format {
    pub cases: Cases,
    /// The parts of one case, in order.
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cases {
    One,
    /// The first line has their number.
    Counted,
    /// They run to the end, or to a last line of zeros.
    Uncounted,
}

/// Some lines that are alike.
#[derive(Clone, Copy, PartialEq)]
pub struct Part {
    pub height: Height,
    pub width: Width,
    pub unit: Unit,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Height {
    One,
    Count(Variable),
    /// As the edges of a tree.
    OneLessThan(Variable),
    Rest,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Width {
    /// A record of so many fields.
    Fixed(usize),
    Count(Variable),
    /// Each line starts with the number of its other words.
    OwnCount,
    /// The same for every line, though nothing says so.
    Even,
    Any,
}

/// A word of an earlier part, which is a single line.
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

    /// Each case's spans, if the whole of `text` has this format.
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
    /// The lines that it takes from `start` on, if they fit it.
    pub fn span(&self, text: &Text, start: usize, earlier: &Spans) -> Option<Range<usize>> {
        let count = |place| usize::try_from(text.integer(place)?).ok();
        let height = match self.height {
            Height::One => 1,
            Height::Count(variable) => count(variable.place(earlier))?,
            Height::OneLessThan(variable) => count(variable.place(earlier))?.checked_sub(1)?,
            Height::Rest => text.lines.len() - start,
        };
        let width = match self.width {
            Width::Fixed(width) => Some(width),
            Width::Count(variable) => Some(count(variable.place(earlier))?),
            Width::Even => text.lines.get(start).and_then(|line| line.width(self.unit)),
            Width::OwnCount | Width::Any => None,
        };
        // An empty row is a blank line, which the text does not list.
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

    /// Whether it is one line of fields, which later parts may take their sizes from.
    pub fn is_header(&self) -> bool {
        self.height == Height::One && matches!(self.width, Width::Fixed(_))
    }

    pub fn height_variable(&self) -> Option<Variable> {
        match self.height {
            Height::Count(variable) | Height::OneLessThan(variable) => Some(variable),
            Height::One | Height::Rest => None,
        }
    }

    /// Whether a number in the text gives one of its sizes.
    pub fn is_counted(&self) -> bool {
        self.height_variable().is_some() || matches!(self.width, Width::Count(_) | Width::OwnCount)
    }

    pub fn uses(&self, variable: Variable) -> bool {
        self.height_variable() == Some(variable) || self.width == Width::Count(variable)
    }
}

impl Variable {
    /// Those that the headers among `parts` declare.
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
