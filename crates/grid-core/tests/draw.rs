//! What any picture must do. The solvers' tests hold whole pictures to expected files.

use grid_core::draw::{Look, Picture, Tone, svg_sheet};
use grid_core::{BitGrid, Bounds, Grid, Pos};
use pretty_assertions::assert_eq;

fn floor(title: &str) -> Picture {
    Picture::new(title, Grid::filled(Bounds::new(1, 3), Look::new('.', "floor", Tone::Plain)))
}

#[test]
fn a_path_that_doubles_back_lists_each_visit() {
    let path = [0, 1, 0, 1, 0, 1, 0].map(|col| Pos::new(0, col));
    let marks = BitGrid::from_positions(Bounds::new(1, 3), [Pos::new(0, 2)]);
    let picture = floor("Pacing").with_path("steps", path).with_marks("far", marks);
    assert_eq!(
        picture.to_string(),
        "Pacing\n  0     1     2\n0 0,2,+ 1,3,5 *\n. floor  * far  0,1,2 steps\n"
    );
}

#[test]
fn colour_comes_only_on_request() {
    assert!(!floor("").to_string().contains('\x1b'));
    assert!(format!("{:#}", floor("")).contains("\x1b[2m.\x1b[0m"));
}

#[test]
fn text_stays_text() {
    let picture = floor("</text><script>&\x1b[2J");
    assert!(picture.to_string().starts_with("</text><script>&\u{fffd}[2J\n"));
    let svg = svg_sheet(&[picture]);
    assert!(
        svg.contains("&lt;/text&gt;&lt;script&gt;&amp;\u{fffd}[2J") && !svg.contains("<script")
    );
}

#[test]
fn side_by_side_has_even_columns_and_a_grid_for_each_fact() {
    let path = [0, 1, 0].map(|col| Pos::new(0, col));
    let picture =
        floor("Back").with_path("step", path).with_numbers("cost", [(Pos::new(0, 2), 10)]);
    let wanted = [
        "Back",
        "              step          cost          step: 2nd visit",
        "   0  1  2       0  1  2       0  1  2       0  1  2",
        "0  .  .  .    0  0  1  .    0  .  . 10    0  2  .  .",
        ". floor",
    ];
    assert_eq!(picture.side_by_side().to_string().lines().collect::<Vec<_>>(), wanted);
    assert!(format!("{:#}", picture.side_by_side()).contains("\x1b[1;36m10\x1b[0m"));
}
