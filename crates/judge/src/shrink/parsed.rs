//! A text that has been read by a format, with the lists, numbers and maps that can be made smaller.

use super::field::Case;
use super::format::{Cases, Format, Height, Part, Relation, Spans, Variable, Width};
use super::text::{Place, Text, Unit};
use std::collections::HashSet;
use std::ops::Range;

pub struct Parsed<'a> {
    pub text: Text,
    pub format: &'a Format,
    cases: Vec<Spans>,
    /// The list of cases comes first, since dropping a case gains most. Dropping items from a list
    /// never changes that list's index.
    pub lists: Vec<List>,
    /// The lines of each table whose cells are single symbols.
    pub maps: Vec<Range<usize>>,
    /// The lines of each part whose words may be numbers.
    pub numeric: Vec<Range<usize>>,
}

/// Everything that one size measures, such as two arrays of `n` items, or both sides of a square.
/// The vertices of a graph are a list too, though they may have no text of their own.
pub struct List {
    pub len: usize,
    /// The case that it is in and the variable that counts it, if a header does.
    pub counted_by: Option<(usize, Variable)>,
    /// Where its length is written.
    count: Option<Place>,
    /// The places where its items are written, in the order of the text.
    axes: Vec<Axis>,
}

enum Axis {
    /// The line on which each case starts, and then the line after the last case.
    Cases(Vec<usize>),
    Rows(Range<usize>, Relation),
    /// The items are the cells of each of these lines, from the cell `first` on.
    Columns {
        lines: Range<usize>,
        relation: Relation,
        unit: Unit,
        first: usize,
    },
}

impl<'a> Parsed<'a> {
    pub fn new(text: Text, format: &'a Format) -> Option<Self> {
        let cases = format.read(&text)?;
        let words = text.word_count();
        let (lists, maps, numeric) = Default::default();
        let mut parsed = Self { text, format, cases: Vec::new(), lists, maps, numeric };
        if format.cases != Cases::One {
            let mut starts: Vec<usize> = cases.iter().map(|spans| spans[0].start).collect();
            starts.push(cases.last()?.last()?.end);
            let count = (format.cases == Cases::Counted).then_some(Place { line: 0, word: 0 });
            parsed.add_list(cases.len(), count, Axis::Cases(starts));
        }
        for (case, spans) in cases.iter().enumerate() {
            for variable in Variable::all_in(&format.parts) {
                let count = variable.place(spans);
                let axes = axes_of(variable, &format.parts, spans);
                let len = parsed.text.integer(count).and_then(|len| usize::try_from(len).ok());
                // A number far larger than the text is a capacity or the like, and counts nothing.
                let len = len.filter(|&len| len <= 4 * words || !axes.is_empty()).unwrap_or(0);
                let counted_by = Some((case, variable));
                parsed.lists.push(List { len, counted_by, count: Some(count), axes });
            }
            for (part, span) in format.parts.iter().zip(spans).filter(|(_, span)| !span.is_empty())
            {
                parsed.add_part(part, span.clone());
            }
        }
        Some(Self { cases, ..parsed })
    }

    pub fn case(&self, index: usize) -> Case<'_> {
        Case { text: &self.text, parts: &self.format.parts, spans: &self.cases[index] }
    }

    pub fn cases(&self) -> impl Iterator<Item = Case<'_>> {
        (0..self.cases.len()).map(|index| self.case(index))
    }

    /// The numbers that give no size, so that changing them keeps the format.
    pub fn free_numbers(&self) -> Vec<Place> {
        let written = self.lists.iter().filter(|list| list.is_written());
        let counts: HashSet<Place> = written.filter_map(|list| list.count).collect();
        let places = self.numeric.iter().flat_map(|lines| self.text.places(lines.clone()));
        places
            .filter(|&place| !counts.contains(&place) && self.text.integer(place).is_some())
            .collect()
    }

    fn add_list(&mut self, len: usize, count: Option<Place>, axis: Axis) {
        self.lists.push(List { len, counted_by: None, count, axes: vec![axis] });
    }

    /// Records a part's map, its numbers, and those of its lists that no header counts.
    fn add_part(&mut self, part: &Part, span: Range<usize>) {
        let (unit, first) = (part.unit, part.first_item());
        if part.height == Height::Rest {
            self.add_list(span.len(), None, Axis::Rows(span.clone(), Relation::Same));
        }
        let mut add_columns = |lines: Range<usize>| {
            let len = self.text.lines[lines.start].width(unit).map_or(0, |width| width - first);
            let count = (first > 0).then_some(Place { line: lines.start, word: 0 });
            self.add_list(
                len,
                count,
                Axis::Columns { lines, relation: Relation::Same, unit, first },
            );
        };
        match part.width {
            Width::Even => add_columns(span.clone()),
            Width::Any | Width::OwnCount => {
                span.clone().for_each(|line| add_columns(line..line + 1))
            }
            Width::Fixed(_) | Width::Count(..) => {}
        }
        let mut words = self.text.lines[span.clone()].iter().flat_map(|line| &line.words);
        if unit == Unit::Letters || part.is_table() && words.all(|word| word.len() == 1) {
            self.maps.push(span.clone());
        }
        if unit == Unit::Words {
            self.numeric.push(span);
        }
    }
}

/// The rows and columns of one case whose number `variable` gives.
fn axes_of(variable: Variable, parts: &[Part], spans: &Spans) -> Vec<Axis> {
    let mut axes = Vec::new();
    for (part, lines) in parts.iter().zip(spans.iter().cloned()) {
        if let Height::Count(rows, relation) = part.height
            && rows == variable
        {
            axes.push(Axis::Rows(lines.clone(), relation));
        }
        if let Width::Count(columns, relation) = part.width
            && columns == variable
        {
            axes.push(Axis::Columns { lines, relation, unit: part.unit, first: 0 });
        }
    }
    axes
}

impl List {
    /// Whether its items have any text of their own.
    pub fn is_written(&self) -> bool {
        !self.axes.is_empty()
    }

    pub fn is_square(&self) -> bool {
        let has = |is_kind: fn(&Axis) -> bool| self.axes.iter().any(is_kind);
        has(|axis| matches!(axis, Axis::Rows(..)))
            && has(|axis| matches!(axis, Axis::Columns { .. }))
    }

    /// How many items can be dropped. No part may become empty, which few statements allow.
    pub fn spare(&self) -> usize {
        let kept = |axis: &Axis| match axis {
            Axis::Rows(lines, _) if lines.is_empty() => usize::MAX,
            Axis::Rows(_, Relation::OneLess)
            | Axis::Columns { relation: Relation::OneLess, .. } => 2,
            _ => 1,
        };
        self.len.saturating_sub(self.axes.iter().map(kept).max().unwrap_or(1))
    }

    /// How the number of these `lines` follows from the list's length, if they are its rows.
    pub fn rows_at(&self, lines: &Range<usize>) -> Option<Relation> {
        self.axes.iter().find_map(|axis| match axis {
            Axis::Rows(rows, relation) if rows == lines => Some(*relation),
            _ => None,
        })
    }

    /// How the width of a line follows from the list's length, if it does.
    pub fn columns_at(&self, line: usize) -> Option<Relation> {
        self.axes.iter().find_map(|axis| match axis {
            Axis::Columns { lines, relation, .. } if lines.contains(&line) => Some(*relation),
            _ => None,
        })
    }

    /// Drops these items from `text`, and lowers their count. At most [`spare`](Self::spare) may go.
    pub fn drop_items(&self, text: &mut Text, items: Range<usize>) {
        self.drop_crosswise(text, items.clone(), items);
    }

    /// Drops the items `rows` where the items are lines, and as many `columns` where they are cells.
    pub fn drop_crosswise(&self, text: &mut Text, rows: Range<usize>, columns: Range<usize>) {
        if let Some(count) = self.count {
            text.set(count, self.len - rows.len());
        }
        // Working backwards, no edit moves the lines that the next edit needs.
        for axis in self.axes.iter().rev() {
            match axis {
                Axis::Cases(starts) => {
                    text.drop_lines(starts[rows.start]..starts[rows.end], starts[0])
                }
                Axis::Rows(lines, relation) => {
                    let rows = relation.cells_of(rows.clone());
                    text.drop_lines(lines.start + rows.start..lines.start + rows.end, lines.start);
                }
                Axis::Columns { lines, relation, unit, first } => {
                    let cells = relation.cells_of(columns.clone());
                    for line in &mut text.lines[lines.clone()] {
                        line.drop_cells(*unit, first + cells.start..first + cells.end);
                    }
                }
            }
        }
    }
}
