//! Writing an input again without some items of one of its lists.

use super::list::{List, Part, Place, Renumbering, Unit};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// The integer that `word` is. A word such as `007` or `+7` is text, and keeps its spelling.
pub fn number(word: &str) -> Option<i128> {
    word.parse().ok().filter(|&value: &i128| value != i128::MIN && value.to_string() == word)
}

/// The text of `lines` with only those items of `list` for which `kept` is true.
pub fn keep_only(lines: &[&str], list: &List, kept: &[bool]) -> String {
    let mut edited: Vec<Option<Cow<str>>> = lines.iter().map(|&line| Some(line.into())).collect();
    let dropped = || (0..list.len).filter(|&item| !kept[item]);
    for part in &list.parts {
        match part {
            Part::Lines(lines) => dropped().for_each(|item| edited[lines.start + item] = None),
            Part::Cases(starts) => {
                dropped().for_each(|item| edited[starts[item]..starts[item + 1]].fill(None));
            }
            Part::Columns { lines, unit, is_mirrored } => {
                let is_kept = |column: usize| {
                    let item =
                        if *is_mirrored { list.len.wrapping_sub(column + 1) } else { column };
                    kept.get(item) != Some(&false)
                };
                for line in edited[lines.clone()].iter_mut().flatten() {
                    *line = keep_columns(line, *unit, is_kept).into();
                }
            }
            Part::Word(Place { line, word }) => {
                let mut words = Vec::from_iter(lines[*line].split_whitespace());
                let shorter = keep_columns(words[*word], Unit::Characters, |item| kept[item]);
                words[*word] = &shorter;
                edited[*line] = Some(words.join(" ").into());
            }
        }
    }

    let mut change = |line: usize, to: &dyn Fn(usize, i128) -> i128| {
        if let Some(line) = &mut edited[line] {
            let words = line.split_whitespace().enumerate().map(|(index, word)| {
                number(word).map_or(word.to_owned(), |value| to(index, value).to_string())
            });
            *line = Vec::from_iter(words).join(" ").into();
        }
    };
    let mut lowered = Vec::from_iter(list.counts.iter().map(|&count| (count, dropped().count())));
    let numbers = |line: usize| lines[line].split_whitespace().filter_map(number);
    match &list.renumbering {
        None => {}
        Some(Renumbering::Values { line }) => {
            let gone = numbers(*line).zip(kept).filter(|(_, kept)| !**kept).map(|(value, _)| value);
            let mut gone = Vec::from_iter(gone);
            gone.sort();
            change(*line, &|_, value| without(&gone, value));
        }
        Some(Renumbering::Indices(lines)) => {
            let gone = Vec::from_iter(dropped().map(|item| item as i128 + 1));
            for line in lines.clone().filter(|&line| numbers(line).nth(1).is_some()) {
                change(line, &|_, index| without(&gone, index).max(index.min(1)));
            }
        }
        Some(Renumbering::Edges { lines, vertices }) => {
            let merged = merge_ends(dropped().map(|item| numbers(lines.start + item)));
            let gone = Vec::from_iter(merged.keys().copied());
            let renamed = |vertex| without(&gone, *merged.get(&vertex).unwrap_or(&vertex));
            for line in lines.clone() {
                change(line, &|word, value| if word < 2 { renamed(value) } else { value });
            }
            lowered.extend((!list.counts.contains(vertices)).then_some((*vertices, gone.len())));
        }
    }
    for (Place { line, word }, by) in lowered {
        change(line, &|index, value| if index == word { value - by as i128 } else { value });
    }
    edited.iter().flatten().flat_map(|line| [line, "\n"]).collect()
}

fn keep_columns(line: &str, unit: Unit, is_kept: impl Fn(usize) -> bool) -> String {
    let Unit::Words { skip } = unit else {
        return line
            .chars()
            .zip(0..)
            .filter(|&(_, at)| is_kept(at))
            .map(|(cell, _)| cell)
            .collect();
    };
    let words = line.split_whitespace().zip(0..).filter(|&(_, at)| at < skip || is_kept(at - skip));
    Vec::from_iter(words.map(|(word, _)| word)).join(" ")
}

/// The new value of `label` after the labels in `gone` are removed and the rest are renumbered
/// without gaps. `gone` must be sorted.
fn without(gone: &[i128], label: i128) -> i128 {
    label - gone.partition_point(|&other| other <= label) as i128
}

/// Merges the two ends of each edge, as in a union-find. The result maps each vertex that
/// disappears to the lowest vertex that it was merged with.
fn merge_ends(edges: impl Iterator<Item = impl Iterator<Item = i128>>) -> BTreeMap<i128, i128> {
    let mut merged = BTreeMap::new();
    let lowest = |merged: &mut BTreeMap<i128, i128>, mut vertex| {
        while let Some(&next) = merged.get(&vertex) {
            // This is path halving, which keeps the chains short.
            let after = *merged.get(&next).unwrap_or(&next);
            merged.insert(vertex, after);
            vertex = after;
        }
        vertex
    };
    for ends in edges {
        if let [a, b] = Vec::from_iter(ends.take(2).map(|end| lowest(&mut merged, end)))[..]
            && a != b
        {
            merged.insert(a.max(b), a.min(b));
        }
    }
    let gone = Vec::from_iter(merged.keys().copied());
    gone.into_iter().map(|vertex| (vertex, lowest(&mut merged, vertex))).collect()
}
