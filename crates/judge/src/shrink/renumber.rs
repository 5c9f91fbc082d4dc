//! Dropping items that other numbers refer to, such as the vertices of a graph.
//!
//! The items after the gap move up, so their indices go down. An index of a dropped item is given
//! to an item that stays. For a graph this contracts edges, which keeps it connected, and a tree a
//! tree, once the edges that have become loops or repeats are gone.

use super::field::{Case, Edges, Field};
use super::format::{Format, Variable};
use super::learn::Knowledge;
use super::parsed::Parsed;
use super::properties::{GraphRule, ListRule, Property};
use super::text::Text;
use std::collections::HashSet;
use std::ops::Range;

/// Which item takes over the indices of a dropped one. The `i128` is the index of the first item.
#[derive(Clone, Copy)]
pub enum Heir<'a> {
    /// The item before it, which keeps all indices in their order.
    Previous(i128),
    /// The item after it, which does so too.
    Next(i128),
    /// The nearest vertex that stays, or in an array of parents the nearest ancestor.
    Neighbour(&'a Edges),
}

/// The heirs that are worth trying for the items that `count` counts. There are none if nothing
/// refers to those items.
pub fn heirs(knowledge: &Knowledge, count: Variable) -> Vec<Heir<'_>> {
    let is_followed = |edges: &&Edges| {
        edges.count == count
            && (edges.from.is_none() || knowledge.graph_has(edges, GraphRule::Connected))
    };
    let mut heirs: Vec<Heir> =
        knowledge.graphs.iter().filter(is_followed).map(Heir::Neighbour).collect();
    let has_zero =
        |field: &Field| !knowledge.held.contains(&Property::List(field.clone(), ListRule::NonZero));
    if indices(knowledge, count).next().is_some() {
        // A zero is either the first index, or a mark for "none" among indices from 1.
        let bases: &[i128] = if indices(knowledge, count).any(has_zero) { &[0, 1] } else { &[1] };
        heirs.extend(bases.iter().flat_map(|&base| [Heir::Previous(base), Heir::Next(base)]));
    }
    heirs
}

fn indices(knowledge: &Knowledge, count: Variable) -> impl Iterator<Item = &Field> {
    knowledge.indices.iter().filter(move |(_, size)| *size == count).map(|(field, _)| field)
}

/// The text without these `items` of the list at `index`, and with all that refers to them renumbered.
pub fn without_items(
    parsed: &Parsed,
    knowledge: &Knowledge,
    index: usize,
    items: Range<usize>,
    heir: Heir,
) -> Option<Text> {
    let list = &parsed.lists[index];
    let (case, count) = list.counted_by?;
    let case = parsed.case(case);
    let new_indices = heir.new_indices(case, list.len, items.clone())?;
    let mut text = parsed.text.clone();
    for field in indices(knowledge, count) {
        // A permutation keeps either its cycles here, or its order in `rank_permutations`.
        let is_followed = matches!(heir, Heir::Neighbour(edges) if edges.to == *field);
        if is_followed || permutations(knowledge).all(|(permutation, _)| permutation != field) {
            for place in case.places(field).concat() {
                let old = case.text.integer(place)?.checked_sub(heir.base())?;
                if let Some(&new) = usize::try_from(old).ok().and_then(|old| new_indices.get(old)) {
                    text.set(place, new as i128 + heir.base());
                }
            }
        }
    }

    let is_edge_list = |edges: &&Edges| {
        edges.count == count
            && edges.base == heir.base()
            && edges.from.is_some()
            && edges.to.command.is_none()
    };
    if let Some(edges) = knowledge.graphs.iter().find(is_edge_list) {
        let lines = case.spans[edges.to.part].clone();
        let is_broken = broken_edges(Case { text: &text, ..case }, knowledge, edges)?;
        let broken = is_broken.iter().filter(|&&is_broken| is_broken).count();
        if let Some(relation) = list.rows_at(&lines) {
            // A tree loses one edge with each vertex, and those must be the broken ones.
            let dropped =
                Some(relation.cells_of(items.clone())).filter(|rows| rows.len() == broken)?;
            gather(&mut text, lines, &is_broken, dropped.start);
        } else if broken > 0 {
            let rows = parsed.lists.iter().find(|rows| rows.rows_at(&lines).is_some());
            let rows = rows.filter(|rows| broken <= rows.spare())?;
            gather(&mut text, lines, &is_broken, is_broken.len() - broken);
            rows.drop_items(&mut text, rows.len - broken..rows.len);
            // Lines have moved, so the list must be found again.
            let mut shorter = Parsed::new(text, parsed.format)?;
            shorter.lists[index].drop_items(&mut shorter.text, items);
            return Some(shorter.text);
        }
    }
    list.drop_items(&mut text, items);
    Some(text)
}

/// Closes the gaps that dropped items have left in the values of each permutation.
pub fn rank_permutations(mut text: Text, format: &Format, knowledge: &Knowledge) -> Text {
    for (field, first) in permutations(knowledge) {
        let Some(parsed) = Parsed::new(text.clone(), format) else { break };
        for places in parsed.cases().flat_map(|case| case.places(field)) {
            text.rank(&places, first);
        }
    }
    text
}

fn permutations(knowledge: &Knowledge) -> impl Iterator<Item = (&Field, i128)> {
    knowledge.held.iter().filter_map(|property| match property {
        Property::List(field, ListRule::Permutation(first)) => Some((field, *first)),
        _ => None,
    })
}

impl Heir<'_> {
    fn base(self) -> i128 {
        match self {
            Self::Previous(base) | Self::Next(base) => base,
            Self::Neighbour(edges) => edges.base,
        }
    }

    /// For each of `len` items, its index or its heir's index once `dropped` are gone.
    fn new_indices(self, case: Case, len: usize, dropped: Range<usize>) -> Option<Vec<usize>> {
        let moved = |item| if item < dropped.start { item } else { item - dropped.len() };
        let mut indices: Vec<Option<usize>> =
            (0..len).map(|item| (!dropped.contains(&item)).then(|| moved(item))).collect();
        if let Self::Neighbour(edges) = self {
            let graph = case.graph(edges)?;
            if edges.from.is_some() { graph.undirected() } else { graph }.spread(&mut indices);
        }
        let beside = match self {
            Self::Next(_) if dropped.end < len => dropped.start,
            _ => dropped.start.saturating_sub(1),
        };
        Some(indices.into_iter().map(|index| index.unwrap_or(beside)).collect())
    }
}

/// For each edge, whether it is a loop or a repeat of a kind that the known inputs never have.
fn broken_edges(case: Case, knowledge: &Knowledge, edges: &Edges) -> Option<Vec<bool>> {
    let [no_loops, no_repeats, no_reversals] =
        [GraphRule::NoLoops, GraphRule::NoRepeats, GraphRule::NoReversals]
            .map(|rule| knowledge.graph_has(edges, rule));
    let mut kept = HashSet::new();
    let is_broken = |(from, to): (usize, usize)| {
        no_loops && from == to
            || no_reversals && from != to && kept.contains(&(to, from))
            || !kept.insert((from, to)) && no_repeats
    };
    Some(case.graph(edges)?.edges.into_iter().map(is_broken).collect())
}

/// Moves the marked ones of `lines` together, so that they come after `position` of the others.
fn gather(text: &mut Text, lines: Range<usize>, is_marked: &[bool], position: usize) {
    let lines = &mut text.lines[lines];
    let (marked, mut others): (Vec<_>, Vec<_>) = lines
        .iter_mut()
        .map(|line| std::mem::take(&mut line.words))
        .zip(is_marked)
        .partition(|&(_, &is_marked)| is_marked);
    others.splice(position..position, marked);
    lines.iter_mut().zip(others).for_each(|(line, (words, _))| line.words = words);
}
