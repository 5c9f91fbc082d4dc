//! Guessing a text's format: a cheapest-first search in which an unlikely part costs more.

use super::format::{Cases, Format, Height, Part, Spans, Variable, Width};
use super::text::{Line, Text, Unit, integer, is_numeral};
use std::collections::BTreeMap;

const MOST_PARTS: usize = 8;
const MOST_FIELDS: usize = 8;
/// A format that costs this much more than the likeliest is not worth finding.
const MARGIN: usize = 8;
/// Each try may read the whole text, so a long text gets fewer.
const MOST_TRIES: usize = 2000;
const MOST_LINES_READ: usize = 10_000_000;

/// The formats that fit `text`, likeliest first. There is always one.
///
/// `samples` are other inputs of the same problem, which tell a count from a coincidence.
pub fn formats(text: &Text, samples: &[Text]) -> Vec<Format> {
    // Formats that fit the text's first lines: by cost, and then in the order of their making.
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
        for part in next_parts(&format, &text.lines[start]) {
            let Some(span) = part.span(text, start, &spans) else { continue };
            let cost = cost + cost_of(&part, &format, &text.lines[span.clone()]);
            let longer = Format { parts: [&format.parts[..], &[part]].concat(), ..format };
            if cost <= most_cost && longer.read(text).is_some() {
                let counts_nothing =
                    longer.cases == Cases::Uncounted && !longer.parts.iter().any(Part::is_counted);
                let cost = cost + 10 * usize::from(counts_nothing);
                most_cost = most_cost.min(cost + MARGIN);
                found.push((cost, longer.clone()));
            }
            open.insert((cost, made), (longer, [&spans[..], &[span]].concat()));
            made += 1;
        }
    }
    found.retain(|&(cost, _)| cost <= most_cost);
    found.sort_by_cached_key(|(cost, format)| {
        (samples.iter().filter(|sample| format.read(sample).is_none()).count(), *cost)
    });
    found.into_iter().map(|(_, format)| format).chain([shapeless()]).collect()
}

/// Any lines of any words.
pub fn shapeless() -> Format {
    let part = Part { height: Height::Rest, width: Width::Any, unit: Unit::Words };
    Format { cases: Cases::One, parts: vec![part] }
}

/// What could come next in `format`, if it starts with the line `first`.
fn next_parts(format: &Format, first: &Line) -> Vec<Part> {
    let variables = Variable::all_in(&format.parts);
    let mut heights = vec![Height::One];
    heights.extend(variables.iter().copied().map(Height::Count));
    heights.extend(variables.iter().copied().map(Height::OneLessThan));
    heights.extend((format.cases == Cases::One).then_some(Height::Rest));

    let mut widths = Vec::new();
    for unit in [Unit::Letters, Unit::Words] {
        widths.extend(variables.iter().map(|&variable| (Width::Count(variable), unit)));
        widths.extend([(Width::Even, unit), (Width::Any, unit)]);
    }
    widths.push((Width::OwnCount, Unit::Words));
    if first.words.len() <= MOST_FIELDS {
        widths.push((Width::Fixed(first.words.len()), Unit::Words));
    }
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
        _ => true,
    };
    parts.filter(is_sensible).collect()
}

/// A size that a number explains is cheap, and one that nothing explains is dear.
fn cost_of(part: &Part, format: &Format, lines: &[Line]) -> usize {
    let earlier = &format.parts;
    let reuse = |variable| 2 * usize::from(earlier.iter().any(|part| part.uses(variable)));
    let height = match part.height {
        Height::One => 1,
        Height::Count(variable) => 1 + reuse(variable),
        Height::OneLessThan(_) => 4,
        Height::Rest if part.width == Width::Even => 20,
        Height::Rest => 22,
    };
    let width = match (part.width, part.unit) {
        (Width::Count(_), Unit::Letters) => 0,
        (Width::Count(columns), Unit::Words) => match part.height_variable() {
            Some(rows) if rows == columns => 3,
            // Statements name the rows first.
            Some(rows) if rows > columns => 4,
            _ => 1 + reuse(columns),
        },
        (Width::Even, Unit::Letters) => 2,
        (Width::Any, Unit::Letters) => 3,
        (Width::Fixed(fields), _) => 1 + fields,
        (Width::OwnCount, _) => 4,
        (Width::Even, Unit::Words) => 6,
        (Width::Any, Unit::Words) if part.height == Height::One && format.cases == Cases::One => 5,
        (Width::Any, Unit::Words) => 9,
    };
    let splits_numbers = part.unit == Unit::Letters && are_numbers(lines, part.width);
    // Three lines alike are a list, though nothing counts them.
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
