//! Each cell of a field makes a profit or a loss. What is the most that one square plot makes?

use grid_core::{Grid, ParseError, Pos};

const FIELD: &str = "
    -9  4  5 -20
     3 -1  6   2
     7  2 -8   1";

fn best_plot(field: &Grid<i64>) -> Option<i64> {
    let sums = field.sums()?;
    let plots = field.bounds().positions().flat_map(|Pos { row, col }| {
        let largest = (field.height() - row).min(field.width() - col);
        (1..=largest).map(move |side| (row..row + side, col..col + side))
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
