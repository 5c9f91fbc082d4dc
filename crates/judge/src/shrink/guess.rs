//! Guessing a text's format. Each part of a format has a cost, which is higher the less likely the
//! part is, and a search finds the cheapest formats that fit the text.

use super::format::{Cases, Format, Height, Part, Relation, Spans, Variable, Width};
use super::text::{Line, Text, Unit, integer, is_numeral};
use std::collections::BTreeMap;

const MOST_FORMATS: usize = 4;
const MOST_PARTS: usize = 8;

/// The search ignores formats that cost this much more than the cheapest.
const COST_MARGIN: usize = 8;
const MOST_TRIES: usize = 2000;
/// Each try may read the whole text, so this limit gives a long text fewer tries.
const MOST_LINES_READ: usize = 10_000_000;

/// A few formats that fit `text`, likeliest first. The last one fits any text.
///
/// `samples` are other inputs of the same problem. A number that only happens to equal a size in
/// `text` will not do so in all of them.
pub fn formats(text: &Text, samples: &[Text]) -> Vec<Format> {
    // A tiny text fits so many formats that the search may stop before it reaches the true one. A
    // long sample is less ambiguous, so it is searched first.
    let longest = samples.iter().max_by_key(|sample| sample.word_count());
    let mut found = longest.map(search).unwrap_or_default();
    found.retain(|(_, format)| format.read(text).is_some());
    if found.is_empty() {
        found = search(text);
    }
    found.sort_by_cached_key(|(cost, format)| {
        (samples.iter().filter(|sample| format.read(sample).is_none()).count(), *cost)
    });
    found.into_iter().map(|(_, format)| format).take(MOST_FORMATS).chain([shapeless()]).collect()
}

/// The cheapest formats that fit `text`, each with its cost.
fn search(text: &Text) -> Vec<(usize, Format)> {
    // These unfinished formats fit the first lines of the text. The key is a format's cost, and
    // then a serial number.
    let mut open = BTreeMap::new();
    for (cost, cases) in [(0, Cases::One), (2, Cases::Counted), (9, Cases::Uncounted)] {
        open.insert((cost, open.len()), (Format { cases, parts: Vec::new() }, Spans::new()));
    }
    let mut made = open.len();
    let mut found = Vec::new();
    let mut most_cost = usize::MAX;
    for _ in 0..MOST_TRIES.min(1 + MOST_LINES_READ / (text.lines.len() + 1)) {
        let Some(((cost, _), (format, spans))) = open.pop_first() else { break };
        let start = spans.last().map_or(format.first_line(), |span| span.end);
        if cost > most_cost || start >= text.lines.len() || spans.len() == MOST_PARTS {
            continue;
        }
        for part in next_parts(&format, text, start, &spans) {
            let Some(span) = part.span(text, start, &spans) else { continue };
            let cost = cost + cost_of(&part, &format, &text.lines[span.clone()]);
            if cost > most_cost {
                continue;
            }
            let longer = Format { parts: [&format.parts[..], &[part]].concat(), ..format };
            // Counted cases of one line each are read as one list, so that they can be compared.
            let is_list = longer.cases == Cases::Counted && longer.parts.len() == 1;
            if !is_list && longer.read(text).is_some() {
                let counts_nothing =
                    longer.cases == Cases::Uncounted && !longer.parts.iter().any(Part::is_counted);
                let cost = cost + 10 * usize::from(counts_nothing);
                most_cost = most_cost.min(cost + COST_MARGIN);
                found.push((cost, longer.clone()));
            }
            open.insert((cost, made), (longer, [&spans[..], &[span]].concat()));
            made += 1;
        }
    }
    found.retain(|&(cost, _)| cost <= most_cost);
    found
}

/// The format of any number of lines with any number of words.
fn shapeless() -> Format {
    let part = Part { height: Height::Rest, width: Width::Any, unit: Unit::Words };
    Format { cases: Cases::One, parts: vec![part] }
}

/// The parts that could come next in `format`, whose parts so far take `spans` and end at `start`.
fn next_parts(format: &Format, text: &Text, start: usize, spans: &Spans) -> Vec<Part> {
    let first = &text.lines[start];
    let variables = Variable::all_in(&format.parts);
    let mut heights = vec![Height::One];
    for relation in [Relation::Same, Relation::OneLess] {
        heights.extend(variables.iter().map(|&variable| Height::Count(variable, relation)));
    }
    heights.extend((format.cases == Cases::One).then_some(Height::Rest));

    let mut widths = Vec::new();
    for unit in [Unit::Letters, Unit::Words] {
        // The width of a short line is near some variable all too often, by chance.
        let others = [Relation::OneLess, Relation::OneMore, Relation::Twice];
        let others = others.into_iter().filter(|_| first.width(unit) > Some(3));
        for relation in [Relation::Same].into_iter().chain(others) {
            widths
                .extend(variables.iter().map(|&variable| (Width::Count(variable, relation), unit)));
        }
        widths.extend([(Width::Even, unit), (Width::Any, unit)]);
    }
    widths.push((Width::OwnCount, Unit::Words));
    if first.words.len() <= Part::MOST_FIELDS {
        widths.push((Width::Fixed(first.words.len()), Unit::Words));
    }
    widths.retain(|&(width, unit)| {
        Part { height: Height::One, width, unit }.span(text, start, spans).is_some()
    });
    let with_height =
        |height| widths.iter().map(move |&(width, unit)| Part { height, width, unit });
    let parts = heights.into_iter().flat_map(with_height);
    let is_sensible = |part: &Part| match (part.height, part.width) {
        (Height::One, Width::Even) => false,
        (Height::One, Width::Any) => {
            format.cases != Cases::Uncounted
                && (part.unit == Unit::Letters || first.words.len() > 1)
        }
        (Height::One, Width::Fixed(1)) => is_numeral(&first.words[0]),
        (height, Width::Count(_, relation)) => height == Height::One || relation == Relation::Same,
        _ => true,
    };
    parts.filter(is_sensible).collect()
}

/// How unlikely `part` is. A size that a number in the text gives costs less than an unexplained one.
fn cost_of(part: &Part, format: &Format, lines: &[Line]) -> usize {
    let earlier = &format.parts;
    let reuse = |variable| 2 * usize::from(earlier.iter().any(|part| part.uses(variable)));
    let height = match part.height {
        Height::One => 1,
        Height::Count(variable, Relation::Same) => 1 + reuse(variable),
        Height::Count(..) => 3,
        Height::Rest if part.width == Width::Even => 20,
        Height::Rest => 22,
    };
    let width = match (part.width, part.unit) {
        // If two variables are equal, each more likely gives one size than one of them gives both.
        (Width::Count(columns, Relation::Same), Unit::Letters) => {
            usize::from(part.height_variable() == Some(columns)) + reuse(columns) / 2
        }
        (Width::Count(columns, Relation::Same), Unit::Words) => match part.height_variable() {
            Some(rows) if rows == columns => 3,
            // Statements usually give the number of rows before the number of columns.
            Some(rows) if rows > columns => 4,
            _ => 1 + reuse(columns),
        },
        (Width::Count(..) | Width::Even, Unit::Letters) => 2,
        (Width::Count(..), Unit::Words) => 4,
        (Width::Any, Unit::Letters) => 3,
        (Width::Fixed(fields), _) => 1 + fields,
        (Width::OwnCount, _) => 4,
        (Width::Even, Unit::Words) => 6,
        (Width::Any, Unit::Words) if part.height == Height::One && format.cases == Cases::One => 5,
        (Width::Any, Unit::Words) => 11,
    };
    let splits_numbers = part.unit == Unit::Letters && are_numbers(lines, part.width);
    // Three similar lines in a row are more likely one list than three parts.
    let is_third =
        !part.is_counted() && earlier.ends_with(&[*part; 2]) && part.unit == Unit::Letters;
    1 + height + width + 6 * usize::from(splits_numbers) + 12 * usize::from(is_third)
}

/// Whether lines of one word each hold numbers, and not rows of digits.
fn are_numbers(lines: &[Line], width: Width) -> bool {
    let words = || lines.iter().take(100).map(|line| &*line.words[0]);
    let is_number = |word: &str| integer(word).is_some() || word.contains('.') && is_numeral(word);
    let is_row = |word: &str| word.len() >= 10 || word.bytes().all(|digit| b"01".contains(&digit));
    words().all(is_number) && !(width != Width::Any && words().all(is_row))
}
