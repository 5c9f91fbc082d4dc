//! Names for the numbers of a format, and finding those numbers in one test case.

use super::format::{Part, Spans, Variable};
use super::text::{Line, Place, Text};
use std::collections::VecDeque;
use std::rc::Rc;

/// The numbers that play one role: a variable, an array, or a column of some records.
#[derive(Clone, PartialEq)]
pub struct Field {
    pub part: usize,
    /// Which word of each line it is. `None` means that each line is an array.
    pub word: Option<usize>,
    /// Restricts it to the lines that start with this word, such as the queries of one type.
    pub command: Option<Rc<str>>,
}

/// A way to read numbers as the edges of a graph.
#[derive(Clone, PartialEq)]
pub struct Edges {
    /// `None` means that each edge starts at the vertex whose turn it is, as in an array of parents.
    pub from: Option<Field>,
    pub to: Field,
    /// The number of vertices.
    pub count: Variable,
    /// The number of the first vertex, which is 0 or 1.
    pub base: i128,
}

/// The vertices count from 0 here.
pub struct Graph {
    pub vertices: usize,
    pub edges: Vec<(usize, usize)>,
}

/// One test case of a text.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub text: &'a Text,
    pub parts: &'a [Part],
    pub spans: &'a Spans,
}

impl Field {
    /// The variable that this field is, if it is in a header.
    pub fn variable(&self, parts: &[Part]) -> Option<Variable> {
        Some(Variable { part: self.part, word: self.word? })
            .filter(|_| parts[self.part].is_header())
    }

    /// Whether it is a variable that gives the size of some part.
    pub fn is_count(&self, parts: &[Part]) -> bool {
        self.variable(parts).is_some_and(|variable| parts.iter().any(|part| part.uses(variable)))
    }

    /// Whether both are words of the same lines.
    pub fn is_beside(&self, other: &Self) -> bool {
        let is_column = self.word.is_some() && other.word.is_some();
        is_column && self.part == other.part && self.command == other.command
    }
}

impl<'a> Case<'a> {
    pub fn lines(self, part: usize) -> &'a [Line] {
        &self.text.lines[self.spans[part].clone()]
    }

    /// The cells of a part, row by row.
    pub fn cells(self, part: usize) -> impl Iterator<Item = &'a str> {
        self.lines(part).iter().flat_map(move |line| line.cells(self.parts[part].unit))
    }

    pub fn cell(self, part: usize, row: usize, column: usize) -> Option<&'a str> {
        self.lines(part).get(row)?.cell(self.parts[part].unit, column)
    }

    /// Where the field's numbers are. A column is one list, and so is each array.
    pub fn places(self, field: &Field) -> Vec<Vec<Place>> {
        let words = |line: usize| &self.text.lines[line].words;
        let has_field = |&line: &usize| {
            field.command.as_ref().is_none_or(|command| *command == words(line)[0])
                && field.word.is_none_or(|word| word < words(line).len())
        };
        let lines = self.spans[field.part].clone().filter(has_field);
        match field.word {
            Some(word) => vec![lines.map(|line| Place { line, word }).collect()],
            None => {
                let first = self.parts[field.part].first_item();
                let array =
                    |line| (first..words(line).len()).map(|word| Place { line, word }).collect();
                lines.map(array).collect()
            }
        }
    }

    /// The numbers at the field's [`places`](Self::places).
    pub fn lists(self, field: &Field) -> impl Iterator<Item = Vec<i128>> {
        let numbers = move |places: Vec<Place>| {
            places.into_iter().filter_map(|place| self.text.integer(place)).collect()
        };
        self.places(field).into_iter().map(numbers)
    }

    pub fn numbers(self, field: &Field) -> Vec<i128> {
        self.lists(field).flatten().collect()
    }

    /// The graph that `edges` describes, unless one of its numbers is no vertex.
    pub fn graph(self, edges: &Edges) -> Option<Graph> {
        let vertices = usize::try_from(self.text.integer(edges.count.place(self.spans))?).ok()?;
        let vertex = |number: i128| {
            usize::try_from(number.checked_sub(edges.base)?).ok().filter(|&index| index < vertices)
        };
        let ends = self.numbers(&edges.to);
        let edges: Option<_> = match &edges.from {
            Some(from) => {
                let pairs = self.numbers(from).into_iter().zip(ends);
                pairs.map(|(from, to)| vertex(from).zip(vertex(to))).collect()
            }
            // The root has no entry at all, or one of 0 or -1 that names no vertex.
            None => (vertices.checked_sub(ends.len())?..vertices)
                .zip(ends)
                .filter(|(_, parent)| !(-1..edges.base).contains(parent))
                .map(|(child, parent)| Some((child, vertex(parent)?)))
                .collect(),
        };
        Some(Graph { vertices, edges: edges? })
    }
}

impl Graph {
    /// The same graph with each edge in both directions.
    pub fn undirected(&self) -> Self {
        let edges = self.edges.iter().flat_map(|&(from, to)| [(from, to), (to, from)]).collect();
        Self { edges, ..*self }
    }

    /// Gives each vertex without a label that of the nearest labelled vertex that it can reach.
    pub fn spread(&self, labels: &mut [Option<usize>]) {
        let mut sources = vec![Vec::new(); self.vertices];
        self.edges.iter().for_each(|&(from, to)| sources[to].push(from));
        let mut queue: VecDeque<usize> =
            (0..self.vertices).filter(|&vertex| labels[vertex].is_some()).collect();
        while let Some(vertex) = queue.pop_front() {
            for &source in &sources[vertex] {
                if labels[source].is_none() {
                    labels[source] = labels[vertex];
                    queue.push_back(source);
                }
            }
        }
    }
}
