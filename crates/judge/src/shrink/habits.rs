//! Rules that a statement probably has. They stand in for a validator, since a reference will
//! often answer an input that no judge would give.

use super::format::{Format, Height, Spans, Variable, Width};
use super::layout::Layout;
use super::text::Text;
use std::ops::Range;

/// More kinds of cell than this make a table of letters, and no map.
const MOST_KINDS: usize = 8;

#[derive(Default)]
pub struct Habits {
    /// No number is 0, so perhaps none may be.
    pub avoids_zero: bool,
    /// Capitals that each map has once, as a start or an exit.
    markers: Vec<u8>,
    bounds: Vec<Bound>,
}

/// A field of some records that never passes a number of the header, as an edge's ends.
struct Bound {
    part: usize,
    field: usize,
    most: Variable,
}

impl Habits {
    /// What holds in each of `texts` that has the `format`.
    pub fn of(format: &Format, texts: &[&Text]) -> Self {
        let mut habits = Self { avoids_zero: true, ..Self::default() };
        habits.markers.extend((b'A'..=b'Z').chain([b'@']));
        for (index, part) in format.parts.iter().enumerate() {
            if let (Height::Count(_) | Height::OneLessThan(_), Width::Fixed(fields @ 2..)) =
                (part.height, part.width)
            {
                for most in Variable::all_in(&format.parts[..index]) {
                    let is_own_count = part.height == Height::Count(most);
                    let fields = (0..fields).filter(|_| !is_own_count);
                    habits.bounds.extend(fields.map(|field| Bound { part: index, field, most }));
                }
            }
        }
        for text in texts {
            let Some(layout) = Layout::new(text, format) else { continue };
            let numbers = layout.free_numbers(text);
            habits.avoids_zero &= numbers.iter().all(|&place| text.integer(place) != Some(0));
            habits.bounds.retain(|bound| layout.cases.iter().all(|spans| bound.holds(text, spans)));
            for map in &layout.maps {
                let counts = tally(text, map.clone());
                let is_map =
                    (3..=MOST_KINDS).contains(&counts.iter().filter(|&&count| count > 0).count());
                habits.markers.retain(|&marker| is_map && counts[usize::from(marker)] == 1);
            }
        }
        habits
    }

    pub fn allow(&self, text: &Text, layout: &Layout) -> bool {
        let has_markers = |map: &Range<usize>| {
            let counts = tally(text, map.clone());
            self.markers.iter().all(|&marker| counts[usize::from(marker)] == 1)
        };
        let is_bounded = |spans| self.bounds.iter().all(|bound| bound.holds(text, spans));
        (self.markers.is_empty() || layout.maps.iter().all(has_markers))
            && layout.cases.iter().all(is_bounded)
    }
}

impl Bound {
    fn holds(&self, text: &Text, spans: &Spans) -> bool {
        let most = text.integer(self.most.place(spans));
        let mut fields =
            text.places(spans[self.part].clone()).filter(|place| place.word == self.field);
        fields
            .all(|place| text.integer(place).is_some_and(|field| field >= 0 && Some(field) <= most))
    }
}

/// How often each symbol is in a map.
pub fn tally(text: &Text, map: Range<usize>) -> [usize; 256] {
    let mut counts = [0; 256];
    for symbol in text.lines[map].iter().flat_map(|line| line.symbols()) {
        counts[usize::from(symbol)] += 1;
    }
    counts
}
