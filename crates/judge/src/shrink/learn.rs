//! Finding the properties that all known inputs of a problem share.

use super::field::{Case, Edges, Field};
use super::format::{Format, Height, Part, Relation, Variable, Width};
use super::parsed::Parsed;
use super::properties::{GraphRule, ListRule, MOST_KINDS_OF_CELL, Property, Region, command_of};
use super::text::{Text, Unit};
use std::collections::BTreeSet;
use std::rc::Rc;

/// With this many inputs, whatever holds in all of them is trusted. Keeping a property by mistake
/// only costs a few characters, while losing a true one shows a bug that does not exist.
const MANY_INPUTS: usize = 10;
/// With fewer inputs, a property needs this much [`Property::evidence`].
const ENOUGH_EVIDENCE: f64 = 7.0;
/// Lines are taken for commands if they have at most this many different first words and widths.
const MOST_COMMANDS: usize = 5;

pub struct Knowledge {
    /// The properties that hold in every known input. They suggest steps.
    pub held: Vec<Property>,
    /// Those of them that chance would hardly explain. A candidate must keep these.
    pub trusted: Vec<Property>,
    /// Each field whose numbers are indices, with the variable that counts what they refer to.
    pub indices: Vec<(Field, Variable)>,
    /// The ways in which those indices may form a graph.
    pub graphs: Vec<Edges>,
}

/// Every test case of the known inputs.
struct Examples<'a> {
    parts: &'a [Part],
    cases: Vec<Case<'a>>,
}

impl Knowledge {
    /// What holds in those of `texts` that have the `format`.
    pub fn learn<'a>(format: &Format, texts: impl Iterator<Item = &'a Text>) -> Self {
        let inputs: Vec<Parsed> =
            texts.filter_map(|text| Parsed::new(text.clone(), format)).collect();
        let parts = &format.parts[..];
        let examples = Examples { parts, cases: inputs.iter().flat_map(Parsed::cases).collect() };
        let mut fields = examples.fields();
        let query_counts = examples.query_counts(&fields);
        fields.retain(|field| field.variable(parts).is_none_or(|n| !query_counts.contains(&n)));

        let mut held = Vec::new();
        let mut indices = Vec::new();
        for field in &fields {
            held.extend(examples.list_properties(field));
            for limit in fields.iter().filter(|limit| examples.is_limited(field, limit)) {
                let (field, limit) = (field.clone(), limit.clone());
                if let Some(size) = limit.variable(parts).filter(|_| !field.is_count(parts)) {
                    indices.push((field.clone(), size));
                }
                held.push(Property::AtMost { field: field.clone(), limit: limit.clone(), gap: 1 });
                held.push(Property::AtMost { field, limit, gap: 0 });
            }
        }
        let graphs = examples.graphs(&fields, &indices);
        for edges in &graphs {
            use GraphRule::*;
            let rules = [NoLoops, NoRepeats, NoReversals, Connected, Tree, Acyclic];
            held.extend(rules.map(|rule| Property::Graph(edges.clone(), rule)));
            indices
                .extend(edges.from.iter().chain([&edges.to]).map(|end| (end.clone(), edges.count)));
        }
        held.extend((0..parts.len()).flat_map(|part| examples.part_properties(part, &fields)));
        held.retain(|property| examples.all_have(property));

        let is_trusted = |property: &&Property| {
            let evidence = examples.cases.iter().map(|&case| property.evidence(case));
            inputs.len() >= MANY_INPUTS || evidence.sum::<f64>() >= ENOUGH_EVIDENCE
        };
        let trusted = held.iter().filter(is_trusted).cloned().collect();
        Self { held, trusted, indices, graphs }
    }

    pub fn graph_has(&self, edges: &Edges, rule: GraphRule) -> bool {
        self.held.contains(&Property::Graph(edges.clone(), rule))
    }
}

impl Examples<'_> {
    fn all_have(&self, property: &Property) -> bool {
        self.cases.iter().all(|&case| property.holds(case))
    }

    fn numbers(&self, field: &Field) -> Vec<i128> {
        self.cases.iter().flat_map(|case| case.numbers(field)).collect()
    }

    fn is_at_most(&self, field: &Field, limit: &Field) -> bool {
        self.all_have(&Property::AtMost { field: field.clone(), limit: limit.clone(), gap: 0 })
    }

    /// The fields that hold nothing but integers, in the order of the text.
    fn fields(&self) -> Vec<Field> {
        let mut fields = Vec::new();
        for (part, shape) in
            self.parts.iter().enumerate().filter(|(_, part)| part.unit == Unit::Words)
        {
            let field = |word, command| Field { part, word, command };
            match shape.width {
                Width::Fixed(width) => {
                    fields.extend((0..width).map(|word| field(Some(word), None)))
                }
                _ => fields.push(field(None, None)),
            }
            for (command, width) in self.commands(part).unwrap_or_default() {
                fields.extend((1..width).map(|word| field(Some(word), Some(command.clone()))));
            }
        }
        fields.retain(|field| {
            let is_numeric = |case: &Case| {
                case.places(field).concat().iter().all(|&place| case.text.integer(place).is_some())
            };
            self.cases.iter().all(is_numeric)
        });
        fields
    }

    /// The first words and widths of a part's lines, if they are few and short enough for commands.
    fn commands(&self, part: usize) -> Option<BTreeSet<(Rc<str>, usize)>> {
        let shape = self.parts[part];
        let lines = self.cases.iter().flat_map(|case| case.lines(part));
        let kinds: BTreeSet<_> = lines.clone().map(command_of).collect();
        let are_few = kinds.len() <= MOST_COMMANDS && kinds.len() < lines.count();
        let most_fields = kinds.iter().map(|&(_, width)| width).max()?;
        let is_list = shape.height != Height::One && !shape.is_table();
        (is_list && are_few && (2..=Part::MOST_FIELDS).contains(&most_fields)).then_some(kinds)
    }

    /// The variables that count edges or queries: records with two indices into an earlier size.
    /// Generators tie such a count to that size, as in `m >= n`, but statements do not. So it takes
    /// no part in any property.
    fn query_counts(&self, fields: &[Field]) -> Vec<Variable> {
        let count_of = |(part, shape): (usize, &Part)| {
            let Height::Count(count, Relation::Same) = shape.height else { return None };
            let is_earlier =
                |size: &&Field| size.variable(self.parts).is_some_and(|size| size < count);
            let is_index = |field: &&Field| {
                field.word.is_some()
                    && fields.iter().filter(is_earlier).any(|size| self.is_limited(field, size))
            };
            let indices = fields.iter().filter(|field| field.part == part).filter(is_index);
            (indices.count() >= 2).then_some(count)
        };
        self.parts.iter().enumerate().filter_map(count_of).collect()
    }

    /// Whether `field` never exceeds `limit`, and that is not just because its numbers are small.
    fn is_limited(&self, field: &Field, limit: &Field) -> bool {
        let is_header = limit.variable(self.parts).is_some();
        if field == limit
            || !(is_header || field.is_beside(limit))
            || !self.is_at_most(field, limit)
        {
            return false;
        }
        let (numbers, limits) = (self.numbers(field), self.numbers(limit));
        let (Some(&most), Some(&least_limit)) = (numbers.iter().max(), limits.iter().min()) else {
            return false;
        };
        let limit_varies = limits.iter().any(|&limit| limit != least_limit);
        if field.is_count(self.parts) {
            // Two sizes that are always equal would hold each other up, and neither could shrink.
            most >= least_limit && numbers != limits
        } else if !is_header || field.variable(self.parts).is_some() {
            true
        } else if limit_varies {
            most >= least_limit
        } else {
            // Of more than a few indices, one would be in the upper half of the range.
            most >= least_limit / 2 || (numbers.len() as f64) < ENOUGH_EVIDENCE
        }
    }

    /// The properties that the lists of `field` might have.
    fn list_properties(&self, field: &Field) -> Vec<Property> {
        use ListRule::*;
        let mut rules = vec![NonZero];
        // Generators often start at 5 or 10 for no reason, but at 2 only if the statement does.
        rules.extend(self.numbers(field).contains(&2).then_some(AtLeastTwo));
        if field.variable(self.parts).is_none() {
            rules.extend([Distinct, Ascending, Descending, Permutation(0), Permutation(1)]);
            rules.extend([-1, 0, 1].map(AtMostIndex));
        }
        rules.into_iter().map(|rule| Property::List(field.clone(), rule)).collect()
    }

    /// The graphs in the input: two neighbouring columns of indices, or an array with an index for
    /// each item. Numbers that form a tree need not look like indices, as the centre of a star shows.
    fn graphs(&self, fields: &[Field], indices: &[(Field, Variable)]) -> Vec<Edges> {
        let mut graphs = Vec::new();
        for count in Variable::all_in(self.parts) {
            let is_index = |field: &Field| indices.contains(&(field.clone(), count));
            let columns = neighbours(fields).map(|(from, to)| (Some(from.clone()), to));
            let is_array =
                |field: &&Field| self.parts[field.part].uses(count) && field.command.is_none();
            let arrays = fields.iter().filter(is_array).map(|to| (None, to));
            for (from, to) in columns.chain(arrays) {
                for base in [1, 0] {
                    let edges = Edges { from: from.clone(), to: to.clone(), count, base };
                    let is_graph = from.iter().chain([to]).all(is_index)
                        && self.cases.iter().all(|case| case.graph(&edges).is_some());
                    if is_graph || self.all_have(&Property::Graph(edges.clone(), GraphRule::Tree)) {
                        graphs.push(edges);
                    }
                }
            }
        }
        graphs
    }

    /// The properties that the lines or cells of a part might have.
    fn part_properties(&self, part: usize, fields: &[Field]) -> Vec<Property> {
        let shape = self.parts[part];
        let mut properties =
            Vec::from_iter(self.commands(part).map(|kinds| Property::Commands(part, kinds)));
        if shape.height != Height::One && !shape.is_table() {
            properties.push(Property::DistinctLines(part));
        }
        if shape.height == Height::One && shape.width == Width::Any {
            let others =
                fields.iter().filter(|field| field.part != part && !field.is_count(self.parts));
            properties.extend(others.map(|field| Property::WithinLength(field.clone(), part)));
        }
        if shape.unit == Unit::Letters {
            properties.push(Property::Balanced(part));
        } else if !shape.is_table() {
            return properties;
        }
        let cells = self.cases.iter().flat_map(|case| case.cells(part));
        let symbols: BTreeSet<&str> = cells.filter(|cell| cell.len() == 1).collect();
        properties.extend(symbols.iter().map(|&symbol| Property::Once(part, symbol.into())));
        if !shape.is_table() {
            return properties;
        }
        properties.push(Property::Symmetric(part));
        for region in [Region::FirstCell, Region::LastCell, Region::Border, Region::Diagonal] {
            let symbol = self.cases.iter().find_map(|&case| region.cells(case, part).next());
            properties.extend(symbol.map(|symbol| Property::Filled(part, region, symbol.into())));
        }
        let is_position = |&(row, column): &(&Field, &Field)| {
            !row.is_count(self.parts) && !column.is_count(self.parts)
        };
        let is_map = symbols.len() <= MOST_KINDS_OF_CELL;
        for (row, column) in neighbours(fields).filter(|pair| is_map && is_position(pair)) {
            for (&wall, base) in symbols.iter().flat_map(|wall| [(wall, 0), (wall, 1)]) {
                let (row, column, wall) = (row.clone(), column.clone(), wall.into());
                properties.push(Property::OpenCell { map: part, row, column, base, wall });
            }
        }
        properties
    }
}

/// Each two fields that follow one another on the same lines.
fn neighbours(fields: &[Field]) -> impl Iterator<Item = (&Field, &Field)> {
    fields.iter().zip(fields.iter().skip(1)).filter(|(left, right)| left.is_beside(right))
}
