//! What can be made smaller in a text of a known format: its lists, numbers and maps.

use super::format::{Cases, Format, Height, Part, Spans, Variable, Width};
use super::text::{Place, Text, Unit};
use std::collections::HashSet;
use std::ops::Range;

pub struct Layout {
    pub cases: Vec<Spans>,
    /// The cases come first, since dropping one gains most.
    pub lists: Vec<List>,
    /// The lines of each table whose cells are single symbols.
    pub maps: Vec<Range<usize>>,
    /// The lines whose words may be numbers.
    numeric: Vec<Range<usize>>,
}

/// Everything that one size measures: the rows and the columns of a square, or two arrays.
pub struct List {
    pub len: usize,
    count: Option<Place>,
    /// In the order of the text.
    axes: Vec<Axis>,
}

enum Axis {
    /// Where each case starts, and where the last one ends.
    Cases(Vec<usize>),
    Rows {
        first: usize,
    },
    Columns {
        lines: Range<usize>,
        unit: Unit,
        first: usize,
    },
}

impl Layout {
    pub fn new(text: &Text, format: &Format) -> Option<Self> {
        let cases = format.read(text)?;
        let mut layout =
            Self { cases: Vec::new(), lists: Vec::new(), maps: Vec::new(), numeric: Vec::new() };
        if format.cases != Cases::One {
            let mut edges: Vec<usize> = cases.iter().map(|spans| spans[0].start).collect();
            edges.push(cases.last()?.last()?.end);
            let count = (format.cases == Cases::Counted).then_some(Place { line: 0, word: 0 });
            layout.lists.push(List { len: cases.len(), count, axes: vec![Axis::Cases(edges)] });
        }
        for spans in &cases {
            for variable in Variable::all_in(&format.parts) {
                layout.lists.extend(counted_by(variable, text, &format.parts, spans));
            }
            for (part, span) in format.parts.iter().zip(spans).filter(|(_, span)| !span.is_empty())
            {
                layout.add(text, part, span.clone());
            }
        }
        Some(Self { cases, ..layout })
    }

    /// The numbers that count nothing, and so may change alone.
    pub fn free_numbers(&self, text: &Text) -> Vec<Place> {
        let counts: HashSet<Place> = self.lists.iter().filter_map(|list| list.count).collect();
        let places = self.numeric.iter().flat_map(|lines| text.places(lines.clone()));
        places.filter(|place| !counts.contains(place) && text.integer(*place).is_some()).collect()
    }

    /// Notes what a part has, beside the lists that a header counts.
    fn add(&mut self, text: &Text, part: &Part, span: Range<usize>) {
        let unit = part.unit;
        let columns = |lines: Range<usize>, count: Option<Place>| {
            let first = usize::from(count.is_some());
            let len = text.lines[lines.start].width(unit).map_or(0, |width| width - first);
            List { len, count, axes: vec![Axis::Columns { lines, unit, first }] }
        };
        if part.height == Height::Rest {
            let axes = vec![Axis::Rows { first: span.start }];
            self.lists.push(List { len: span.len(), count: None, axes });
        }
        match part.width {
            Width::Even => self.lists.push(columns(span.clone(), None)),
            Width::Any | Width::OwnCount => self.lists.extend(span.clone().map(|line| {
                let count = (part.width == Width::OwnCount).then_some(Place { line, word: 0 });
                columns(line..line + 1, count)
            })),
            Width::Fixed(_) | Width::Count(_) => {}
        }
        let is_table =
            part.height != Height::One && matches!(part.width, Width::Count(_) | Width::Even);
        let mut words = text.lines[span.clone()].iter().flat_map(|line| &line.words);
        if unit == Unit::Letters || is_table && words.all(|word| word.len() == 1) {
            self.maps.push(span.clone());
        }
        if unit == Unit::Words {
            self.numeric.push(span);
        }
    }
}

fn counted_by(variable: Variable, text: &Text, parts: &[Part], spans: &Spans) -> Option<List> {
    let count = variable.place(spans);
    let mut len = usize::try_from(text.integer(count)?).ok()?;
    let mut axes = Vec::new();
    for (part, span) in parts.iter().zip(spans) {
        if part.height_variable() == Some(variable) {
            len = len.min(span.len());
            axes.push(Axis::Rows { first: span.start });
        }
        if part.width == Width::Count(variable) {
            axes.push(Axis::Columns { lines: span.clone(), unit: part.unit, first: 0 });
        }
    }
    (!axes.is_empty()).then_some(List { len, count: Some(count), axes })
}

impl List {
    pub fn is_square(&self) -> bool {
        let has = |is_kind: fn(&Axis) -> bool| self.axes.iter().any(is_kind);
        has(|axis| matches!(axis, Axis::Rows { .. }))
            && has(|axis| matches!(axis, Axis::Columns { .. }))
    }

    /// `text` with `amount` fewer items, which must leave one: those from `row` on where they are
    /// lines or cases, and from `column` on where they are cells.
    pub fn without(&self, text: &Text, row: usize, column: usize, amount: usize) -> Text {
        let mut text = text.clone();
        if let Some((place, count)) =
            self.count.and_then(|place| Some((place, text.integer(place)?)))
        {
            text.set(place, count - amount as i128);
        }
        // From the end, so that no edit moves the lines of the next.
        for axis in self.axes.iter().rev() {
            match axis {
                Axis::Cases(edges) => text.drop_lines(edges[row]..edges[row + amount], edges[0]),
                Axis::Rows { first } => text.drop_lines(first + row..first + row + amount, *first),
                Axis::Columns { lines, unit, first } => {
                    for line in &mut text.lines[lines.clone()] {
                        line.drop_cells(*unit, first + column..first + column + amount);
                    }
                }
            }
        }
        text
    }
}
