//! Pictures as one SVG sheet.
//!
//! The sheet brings its own background, so it reads the same on light and dark pages. A grid is
//! drawn in units of one cell and then scaled.

use super::{Look, Picture, Tone, label, looks_in, printable};
use crate::{BitGrid, Bounds, Grid, Offset, Pos};

const INK: &str = "#1c2330";
const PAPER: &str = "#ffffff";
const MARK_FILL: &str = "#a8d8f5";
const PATH_INK: &str = "#0b5cad";
/// The white rim keeps a number legible where an arrow passes.
const CORNER_STEP_STYLE: &str =
    " text-anchor='start' stroke='#fff' stroke-width='6' paint-order='stroke'";
const NUMBER_STYLE: &str =
    " text-anchor='end' fill='#a03000' stroke='#fff' stroke-width='6' paint-order='stroke'";
const MARGIN: usize = 20;
const LINE: usize = 24;
/// Room for the row and column numbers.
const RULER: usize = 24;
/// In cells smaller than this many pixels, symbols and step numbers cannot be read and are left
/// out.
const LEGIBLE_CELL: usize = 18;
/// Pictures and legend entries go on to a new line past this width.
const SHEET_WIDTH: usize = 900;

/// A piece of SVG whose top left corner is at (0, 0), with its size in pixels.
struct Block {
    width: usize,
    height: usize,
    body: String,
}

/// An SVG document with `pictures` side by side, over one legend.
///
/// # Cost
/// Time is linear in the cells, and O(n log n) in the steps of the paths.
pub fn svg_sheet(pictures: &[Picture]) -> String {
    let panels = flow(pictures.iter().map(panel), SHEET_WIDTH, MARGIN);
    let legend = flow(legend(pictures), panels.width.max(360), 4);
    let Block { width, height, body } = flow([panels, legend], 0, MARGIN);
    let (width, height) = (width + 2 * MARGIN, height + 2 * MARGIN);
    let titles: Vec<&str> = pictures.iter().map(|picture| picture.title.as_str()).collect();
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         viewBox='0 0 {width} {height}' role='img' font-family='sans-serif' fill='{INK}'>\n\
         <title>{}</title>\n\
         <rect x='.5' y='.5' width='{}' height='{}' rx='8' fill='{PAPER}' stroke='#c5cbd3'/>\n\
         <g transform='translate({MARGIN} {MARGIN})'>\n{body}</g>\n</svg>\n",
        escape(&titles.join("; ")),
        width - 1,
        height - 1,
    )
}

/// Places blocks from left to right, and starts a new line where one would reach past `max_width`.
fn flow(blocks: impl IntoIterator<Item = Block>, max_width: usize, line_gap: usize) -> Block {
    let mut page = Block { width: 0, height: 0, body: String::new() };
    let (mut x, mut y) = (0, 0);
    for Block { width, height, body } in blocks {
        if x > 0 && x + width > max_width {
            (x, y) = (0, page.height + line_gap);
        }
        page.body += &format!("<g transform='translate({x} {y})'>\n{body}</g>\n");
        (page.width, page.height) = (page.width.max(x + width), page.height.max(y + height));
        x += width + MARGIN;
    }
    page
}

fn panel(picture: &Picture) -> Block {
    let bounds = picture.looks.bounds();
    let cell = (1200 / bounds.rows().max(bounds.cols()).max(1)).clamp(4, 48);
    let title = escape(&picture.title);
    let body = format!(
        "<text y='14' font-size='15' font-weight='bold'>{title}</text>\n\
         <g transform='translate({RULER} {})'>\n{}<g transform='scale({cell})'>\n{}</g>\n</g>\n",
        LINE + RULER,
        rulers(bounds, cell),
        cells(picture, cell >= LEGIBLE_CELL),
    );
    let width = (RULER + bounds.cols() * cell).max(picture.title.chars().count() * 9);
    Block { width, height: LINE + RULER + bounds.rows() * cell, body }
}

fn rulers(bounds: Bounds, cell: usize) -> String {
    let every = if cell >= LEGIBLE_CELL { 1 } else { 10 };
    let middle = |index: usize| index * cell + cell / 2;
    let cols = (0..bounds.cols()).step_by(every);
    let cols = cols.map(|col| format!("<text x='{}' y='-7'>{col}</text>", middle(col)));
    let rows = (0..bounds.rows()).step_by(every);
    let rows = rows.map(|row| format!("<text x='-13' y='{}'>{row}</text>", middle(row) + 4));
    let numbers: String = cols.chain(rows).collect();
    format!("<g font-size='11' text-anchor='middle' fill='#5b6573'>{numbers}</g>\n")
}

/// The grid and all that is on it, in units of one cell.
fn cells(picture: &Picture, legible: bool) -> String {
    let (looks, bounds) = (&picture.looks, picture.looks.bounds());
    let (rows, cols) = (bounds.rows(), bounds.cols());
    let toned = |tone| BitGrid::from_grid(looks, |look| look.tone == tone);
    let mut svg = format!("<rect width='{cols}' height='{rows}' fill='{}'/>\n", fill(Tone::Plain));
    svg += &squares(&toned(Tone::Solid), fill(Tone::Solid));
    if let Some((_, marks)) = &picture.marks {
        svg += &squares(marks, MARK_FILL);
    }
    if legible {
        let across = (0..=rows).map(|row| format!("M0 {row}h{cols}"));
        let lines: String =
            across.chain((0..=cols).map(|col| format!("M{col} 0v{rows}"))).collect();
        svg += &format!("<path d='{lines}' stroke='#aab2bd' stroke-width='.02'/>\n");
    }
    for tone in [Tone::White, Tone::Black, Tone::Yellow] {
        svg += &discs(&toned(tone), tone, legible);
    }
    if let Some((_, path)) = &picture.path {
        svg += &arrows(path, legible);
    }
    for tone in [Tone::Orange, Tone::Blue] {
        svg += &discs(&toned(tone), tone, legible);
    }
    if legible {
        svg += &lettering(picture);
    }
    svg
}

fn fill(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "#f4f1ea",
        Tone::Solid => "#4a5361",
        Tone::White => PAPER,
        Tone::Black => INK,
        Tone::Blue => "#0072b2",
        Tone::Orange => "#d55e00",
        Tone::Yellow => "#f0e442",
    }
}

/// One rectangle for each run of cells in a row, which keeps large pictures small.
fn squares(cells: &BitGrid, fill: &str) -> String {
    let firsts = cells - &cells.shift(Offset::RIGHT);
    let lasts = cells - &cells.shift(Offset::LEFT);
    let outline = |(first, last): (Pos, Pos)| {
        format!("M{} {}h{2}v1h-{2}z", first.col, first.row, last.col - first.col + 1)
    };
    let outlines: String = firsts.iter().zip(lasts.iter()).map(outline).collect();
    if cells.is_empty() {
        return String::new();
    }
    format!("<path d='{outlines}' fill='{fill}' shape-rendering='crispEdges'/>\n")
}

fn discs(cells: &BitGrid, tone: Tone, legible: bool) -> String {
    // Among tiny cells a start or a goal would be hard to find, so its disc is drawn larger than a cell.
    let stands_out = !legible && matches!(tone, Tone::Blue | Tone::Orange) && cells.count() <= 4;
    let width = if stands_out { 2.6 } else { 0.56 };
    // A line of no length with round ends looks like a disc, and takes fewer bytes than a circle.
    let dots: String = cells.iter().map(|pos| format!("M{}.5 {}.5h0", pos.col, pos.row)).collect();
    let layer = |colour: &str, width: f64| {
        format!(
            "<path d='{dots}' stroke='{colour}' stroke-width='{width:.2}' stroke-linecap='round'/>\n"
        )
    };
    if dots.is_empty() {
        return dots;
    }
    layer(INK, width + if legible { 0.06 } else { 0.2 }) + &layer(fill(tone), width)
}

/// An arrow for each step. Each is drawn a little to its right, so that the way out and the way back
/// lie side by side.
fn arrows(path: &[Pos], legible: bool) -> String {
    let mut steps: Vec<&[Pos]> = path.windows(2).filter(|step| step[0] != step[1]).collect();
    steps.sort();
    steps.dedup();
    let arrow = |step: &[Pos]| {
        let (offset, from) = (step[1] - step[0], step[0]);
        // `hypot` would link the maths library, and loading that would add time and memory to every
        // run of the program.
        let length = ((offset.cols as f64).powi(2) + (offset.rows as f64).powi(2)).sqrt();
        let (dx, dy) = (offset.cols as f64 / length, offset.rows as f64 / length);
        let point = |along: f64, aside: f64| {
            let x = from.col as f64 + 0.5 + dx * along - dy * aside;
            format!("{x:.2} {:.2}", from.row as f64 + 0.5 + dy * along + dx * aside)
        };
        if !legible {
            return format!("M{}L{}", point(0.0, 0.0), point(length, 0.0));
        }
        let (tail, tip) = (point(0.32, 0.1), point(length - 0.34, 0.1));
        let (left, right) = (point(length - 0.45, 0.02), point(length - 0.45, 0.18));
        format!("M{tail}L{tip}M{left}L{tip}L{right}")
    };
    let lines: String = steps.into_iter().map(arrow).collect();
    format!(
        "<path d='{lines}' fill='none' stroke='{PATH_INK}' stroke-width='{}' \
         stroke-linecap='round' stroke-linejoin='round'/>\n",
        if legible { 0.05 } else { 0.6 },
    )
}

/// All the text on the grid. Symbols go on the discs. A step number goes in the middle of its cell,
/// or at the bottom left if there is a disc. Other numbers go at the top right. Each arrow is drawn
/// to the right of its line of travel, so a long label in those two corners can cover an arrow's
/// tail, but never its head.
fn lettering(picture: &Picture) -> String {
    // Sizes here are in hundredths of a cell, since browsers round up very small font sizes.
    let text = |pos: Pos, (x, y): (usize, usize), size: usize, style: &str, words: &str| {
        let (x, y) = (pos.col * 100 + x, pos.row * 100 + y + size * 36 / 100);
        format!("<text x='{x}' y='{y}' font-size='{size}'{style}>{}</text>", escape(words))
    };
    let has_disc = |pos: Pos| !matches!(picture.looks[pos].tone, Tone::Plain | Tone::Solid);
    let mut svg = String::new();
    for (pos, look) in picture.looks.iter().filter(|&(pos, _)| has_disc(pos)) {
        let style =
            if matches!(look.tone, Tone::White | Tone::Yellow) { "" } else { " fill='#fff'" };
        svg += &text(pos, (50, 50), 32, style, &look.symbol.to_string());
    }
    for (pos, steps) in picture.steps() {
        let label = label(&steps);
        svg += &if has_disc(pos) {
            text(pos, (4, 88), (140 / label.len()).min(21), CORNER_STEP_STYLE, &label)
        } else {
            text(pos, (50, 50), (100 / label.len()).min(30), "", &label)
        };
    }
    for (&pos, numbers) in picture.numbers.iter().flat_map(|(_, numbers)| numbers) {
        let label = label(numbers);
        svg += &text(pos, (96, 15), (150 / label.len()).min(25), NUMBER_STYLE, &label);
    }
    format!("<g transform='scale(.01)' text-anchor='middle' font-weight='bold'>{svg}</g>\n")
}

/// Each entry is a name beside a tiny picture. That is drawn by the same code as the large pictures,
/// so the two always look alike.
fn legend(pictures: &[Picture]) -> Vec<Block> {
    let swatch = |cols, look| Picture::new("", Grid::filled(Bounds::new(1, cols), look));
    let ground = Look::new(' ', "", Tone::Plain);
    let mut entries: Vec<(&str, Picture)> =
        looks_in(pictures).into_iter().map(|look| (look.name, swatch(1, look))).collect();
    for picture in pictures {
        if let Some((name, _)) = &picture.marks {
            entries
                .push((name, swatch(1, ground).with_marks("", BitGrid::full(Bounds::new(1, 1)))));
        }
        if let Some((name, _)) = &picture.path {
            entries.push((name, swatch(2, ground).with_path("", [Pos::new(0, 0), Pos::new(0, 1)])));
        }
        if let Some((name, _)) = &picture.numbers {
            entries.push((name, swatch(1, ground).with_numbers("", [(Pos::new(0, 0), 3)])));
        }
    }
    let mut named = std::collections::HashSet::new();
    entries.retain(|&(name, _)| named.insert(name));
    let entry = |(name, swatch): (&str, Picture)| {
        let x = swatch.looks.bounds().cols() * 30 + 7;
        let body = format!(
            "<g transform='scale(30)'>\n{}</g>\n<text x='{x}' y='20' font-size='13'>{}</text>\n",
            cells(&swatch, true),
            escape(name),
        );
        Block { width: x + name.chars().count() * 7, height: 30, body }
    };
    entries.into_iter().map(entry).collect()
}

fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
