//! The table of properties: constraints that statements often have, each with a predicate and with
//! a measure of how much one input says for it.

use super::field::{Case, Edges, Field, Graph};
use super::text::Line;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::Hash;
use std::rc::Rc;

/// A map with more kinds of cell than this is taken for a table of letters or numbers.
pub const MOST_KINDS_OF_CELL: usize = 8;

/// Something that holds, or does not, in one test case. A bare `usize` is the index of a part.
#[derive(Clone, PartialEq)]
pub enum Property {
    /// Each of the field's lists follows the rule.
    List(Field, ListRule),
    /// `field + gap <= limit`, where the limit is on the same line or in a header.
    AtMost {
        field: Field,
        limit: Field,
        gap: i128,
    },
    /// The field's numbers are at most the length of a part, such as a string that has no count.
    WithinLength(Field, usize),
    Graph(Edges, GraphRule),
    /// No line occurs twice, as in a list of points or of names.
    DistinctLines(usize),
    /// Each line has one of these pairs of a first word and a width, as the types of a query do.
    Commands(usize, BTreeSet<(Rc<str>, usize)>),
    /// Each line is a balanced string of brackets.
    Balanced(usize),
    /// Exactly one cell holds this symbol, as for a start or an exit.
    Once(usize, Rc<str>),
    /// All the cells of a region hold this symbol, as for a wall around a maze.
    Filled(usize, Region, Rc<str>),
    /// The table is its own transpose, as the matrix of an undirected graph is.
    Symmetric(usize),
    /// Each `row` and `column`, counted from `base`, is a cell of the map that is not a `wall`.
    OpenCell {
        map: usize,
        row: Field,
        column: Field,
        base: i128,
        wall: Rc<str>,
    },
}

/// A list is strictly increasing if it is both `Ascending` and `Distinct`.
#[derive(Clone, Copy, PartialEq)]
pub enum ListRule {
    NonZero,
    AtLeastTwo,
    Distinct,
    Ascending,
    Descending,
    /// It has each number from this one up exactly once.
    Permutation(i128),
    /// Each item is at most its index, where the first item has this index.
    AtMostIndex(i128),
}

#[derive(Clone, Copy, PartialEq)]
pub enum GraphRule {
    NoLoops,
    /// No two edges have the same start and the same end.
    NoRepeats,
    /// No two edges join the same two vertices in opposite directions.
    NoReversals,
    Connected,
    Tree,
    /// No path that follows the edges' directions returns to its start.
    Acyclic,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Region {
    FirstCell,
    LastCell,
    Border,
    Diagonal,
}

impl Property {
    pub fn holds(&self, case: Case) -> bool {
        match self {
            Self::List(field, rule) => case.lists(field).all(|list| rule.holds(&list)),
            Self::AtMost { field, limit, gap } => {
                let limits = case.numbers(limit).into_iter().cycle();
                let mut pairs = case.numbers(field).into_iter().zip(limits);
                pairs.all(|(number, limit)| number.saturating_add(*gap) <= limit)
            }
            Self::WithinLength(field, part) => {
                let length = case.cells(*part).count() as i128;
                case.numbers(field).iter().all(|&number| number <= length)
            }
            Self::Graph(edges, rule) => case.graph(edges).is_some_and(|graph| rule.holds(&graph)),
            Self::DistinctLines(part) => {
                are_distinct(case.lines(*part).iter().map(|line| &line.words))
            }
            Self::Commands(part, kinds) => {
                case.lines(*part).iter().all(|line| kinds.contains(&command_of(line)))
            }
            Self::Balanced(part) => {
                case.lines(*part).iter().all(|line| matching_pairs(&line.words[0]).is_some())
            }
            Self::Once(part, symbol) => occurrences(case, *part, symbol) == 1,
            Self::Filled(part, region, symbol) => {
                region.cells(case, *part).all(|cell| cell == &**symbol)
            }
            Self::Symmetric(part) => positions(case, *part)
                .all(|(a, b)| case.cell(*part, a, b) == case.cell(*part, b, a)),
            Self::OpenCell { map, row, column, base, wall } => {
                let index = |number: i128| usize::try_from(number.checked_sub(*base)?).ok();
                let cell = |(row, column)| case.cell(*map, index(row)?, index(column)?);
                let mut named = case.numbers(row).into_iter().zip(case.numbers(column));
                named.all(|position| cell(position).is_some_and(|cell| cell != &**wall))
            }
        }
    }

    /// How much it says that the property holds in `case`, roughly in bits: with an evidence of 7,
    /// chance would explain it once in 2⁷ times. Mostly each item that could have broken the
    /// property counts as one bit. A few properties are so usual in statements that seeing them
    /// once is enough, and their evidence is infinite.
    pub fn evidence(&self, case: Case) -> f64 {
        let lines = |part: &usize| case.lines(*part).len() as f64;
        match self {
            Self::List(field, rule) => case.lists(field).map(|list| rule.evidence(&list)).sum(),
            // Indices stay strictly below their size if they count from 0. Otherwise that is chance.
            Self::AtMost { field, limit, gap: 1 }
                if !field.is_beside(limit) && case.cells(field.part).all(|cell| cell != "0") =>
            {
                0.0
            }
            Self::AtMost { field, limit, .. } => {
                // Records that stay within the size of something else are indices into it.
                let is_index = limit.variable(case.parts).is_some_and(|size| {
                    let part = case.parts[field.part];
                    !part.is_header() && !part.uses(size)
                });
                if is_index { f64::INFINITY } else { case.numbers(field).len() as f64 }
            }
            Self::WithinLength(field, _) => case.numbers(field).len() as f64,
            Self::Graph(Edges { from: None, .. }, GraphRule::NoLoops | GraphRule::NoReversals) => {
                0.0
            }
            Self::Graph(edges, _) => case.numbers(&edges.to).len() as f64,
            Self::DistinctLines(_) => 0.0,
            Self::Commands(part, _) => lines(part),
            Self::Balanced(part) => case.cells(*part).count() as f64,
            Self::Once(part, symbol) => {
                let kinds = case.cells(*part).collect::<HashSet<_>>().len();
                let is_marker = matches!(symbol.as_bytes(), [b'A'..=b'Z' | b'@']);
                if is_marker && (3..=MOST_KINDS_OF_CELL).contains(&kinds) {
                    f64::INFINITY
                } else {
                    0.0
                }
            }
            Self::Filled(part, region, symbol) => {
                let [all, same] = [case.cells(*part).count(), occurrences(case, *part, symbol)];
                let rarity = (all.max(1) as f64 / same.max(1) as f64).log2();
                rarity * region.cells(case, *part).count() as f64
            }
            Self::Symmetric(part) => lines(part) * (lines(part) - 1.0) / 2.0,
            // A robot hardly ever starts inside a wall.
            Self::OpenCell { wall, .. } if &**wall == "#" => f64::INFINITY,
            Self::OpenCell { row, .. } => case.numbers(row).len() as f64,
        }
    }
}

impl ListRule {
    fn holds(self, list: &[i128]) -> bool {
        match self {
            Self::NonZero => !list.contains(&0),
            Self::AtLeastTwo => list.iter().all(|&item| item >= 2),
            Self::Distinct => are_distinct(list),
            Self::Ascending => list.is_sorted(),
            Self::Descending => list.iter().rev().is_sorted(),
            Self::Permutation(first) => {
                let range = first..first + list.len() as i128;
                list.iter().all(|item| range.contains(item)) && are_distinct(list)
            }
            Self::AtMostIndex(first) => {
                list.iter().zip(first..).all(|(item, index)| (-1..=index).contains(item))
            }
        }
    }

    fn evidence(self, list: &[i128]) -> f64 {
        let len = list.len() as f64;
        let changes = list.windows(2).filter(|pair| pair[0] != pair[1]).count() as f64;
        match self {
            Self::NonZero => f64::INFINITY,
            Self::AtLeastTwo => 0.0,
            // Chance explains distinct numbers unless they are crowded: this is how many of their
            // pairs would be equal, if they were drawn at random from the range that they cover.
            Self::Distinct => {
                let range = list.iter().max().zip(list.iter().min());
                range.map_or(0.0, |(most, least)| {
                    len * changes / 2.0 / (most.abs_diff(*least) as f64 + 1.0)
                })
            }
            Self::Ascending | Self::Descending | Self::AtMostIndex(_) => changes,
            Self::Permutation(_) => len,
        }
    }
}

impl GraphRule {
    fn holds(self, graph: &Graph) -> bool {
        let Graph { vertices, edges } = graph;
        match self {
            Self::NoLoops => edges.iter().all(|(from, to)| from != to),
            Self::NoRepeats => are_distinct(edges),
            Self::NoReversals => {
                let all: HashSet<_> = edges.iter().collect();
                edges.iter().all(|&(from, to)| from == to || !all.contains(&(to, from)))
            }
            Self::Connected => edges.len() + 1 >= *vertices && is_connected(graph),
            Self::Tree => edges.len() + 1 == *vertices && is_connected(graph),
            Self::Acyclic => is_acyclic(edges),
        }
    }
}

impl Region {
    pub fn cells(self, case: Case<'_>, part: usize) -> impl Iterator<Item = &str> {
        let rows = case.lines(part).len();
        let is_inside = move |&(row, column): &(usize, usize)| {
            let ends_row = case.cell(part, row, column + 1).is_none();
            match self {
                Self::FirstCell => row == 0 && column == 0,
                Self::LastCell => row + 1 == rows && ends_row,
                Self::Border => row == 0 || column == 0 || row + 1 == rows || ends_row,
                Self::Diagonal => row == column,
            }
        };
        positions(case, part)
            .filter(is_inside)
            .filter_map(move |(row, column)| case.cell(part, row, column))
    }
}

/// The row and column of each cell of a part.
fn positions(case: Case<'_>, part: usize) -> impl Iterator<Item = (usize, usize)> {
    case.lines(part).iter().enumerate().flat_map(move |(row, line)| {
        (0..line.width(case.parts[part].unit).unwrap_or(0)).map(move |column| (row, column))
    })
}

fn occurrences(case: Case, part: usize, symbol: &str) -> usize {
    case.cells(part).filter(|&cell| cell == symbol).count()
}

/// The first word and the width of a line.
pub fn command_of(line: &Line) -> (Rc<str>, usize) {
    (line.words[0].clone(), line.words.len())
}

fn are_distinct<T: Hash + Eq>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    items.into_iter().all(|item| seen.insert(item))
}

fn is_connected(graph: &Graph) -> bool {
    let mut labels: Vec<_> = (0..graph.vertices).map(|vertex| (vertex == 0).then_some(0)).collect();
    graph.undirected().spread(&mut labels);
    !labels.contains(&None)
}

/// Kahn's algorithm. It uses maps, since a graph may have far more vertices than edges.
fn is_acyclic(edges: &[(usize, usize)]) -> bool {
    let mut targets: HashMap<usize, Vec<usize>> = HashMap::new();
    let mut incoming: HashMap<usize, usize> = HashMap::new();
    for &(from, to) in edges {
        targets.entry(from).or_default().push(to);
        *incoming.entry(to).or_default() += 1;
    }
    let mut ready: Vec<usize> =
        targets.keys().copied().filter(|from| !incoming.contains_key(from)).collect();
    while let Some(vertex) = ready.pop() {
        for target in targets.remove(&vertex).unwrap_or_default() {
            let left = incoming.entry(target).or_default();
            *left -= 1;
            ready.extend((*left == 0).then_some(target));
        }
    }
    targets.is_empty()
}

/// The positions of each opening bracket and its partner, in the order in which they close, if
/// `word` is a balanced string of brackets.
pub fn matching_pairs(word: &str) -> Option<Vec<[usize; 2]>> {
    let mut open = Vec::new();
    let mut pairs = Vec::new();
    for (index, letter) in word.char_indices() {
        match "([{<".find(letter) {
            Some(kind) => open.push((index, kind)),
            None => {
                let kind = ")]}>".find(letter)?;
                let (start, _) = open.pop().filter(|&(_, opened)| opened == kind)?;
                pairs.push([start, index]);
            }
        }
    }
    open.is_empty().then_some(pairs)
}
