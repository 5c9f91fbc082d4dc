//! Each cell of a field makes a profit or a loss. What is the most that one square plot makes?

use grid_core::{Grid, Offset, ParseError, Rect};

const FIELD: &str = "
    -9  4  5 -20
     3 -1  6   2
     7  2 -8   1";

fn best_plot(field: &Grid<i64>) -> Option<i64> {
    let (sums, bounds) = (field.sums()?, field.bounds());
    let plots = bounds.positions().flat_map(|top_left| {
        let corners = bounds.ray(top_left, Offset::new(1, 1)).chain([top_left]);
        corners.map(move |bottom_right| Rect { top_left, bottom_right })
    });
    plots.map(|plot| sums.over(plot)).max()
}

fn main() -> Result<(), ParseError> {
    println!("{:?}", best_plot(&Grid::parse_words(FIELD, |word| word.parse().ok())?));
    Ok(())
}

#[test]
fn the_best_plot_takes_a_small_loss_and_overflow_is_refused() {
    let field = Grid::parse_words(FIELD, |word| word.parse().ok()).unwrap();
    assert_eq!(best_plot(&field), Some(4 + 5 - 1 + 6));
    assert_eq!(best_plot(&Grid::from_rows([[i64::MAX, 1]]).unwrap()), None);
}
