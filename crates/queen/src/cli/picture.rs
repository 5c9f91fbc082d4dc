//! What `--show` and `--svg` draw.

use super::text::{Target, counted};
use grid_core::Grid;
use grid_core::draw::{Look, Picture, Tone};
use queen::{Board, Square};

pub(super) fn draw(board: &Board, moves: u64, target: Option<&Target>) -> Picture {
    let looks = Grid::from_fn(board.bounds(), |pos| match board.get(pos) {
        Some(Square::Queen) => Look::new('Q', "queen", Tone::Blue),
        Some(Square::White) => Look::new('W', "white piece", Tone::White),
        Some(Square::Black) => Look::new('B', "black piece", Tone::Black),
        Some(Square::Empty) | None => Look::new('.', "empty", Tone::Plain),
    });
    let ends = queen::reachable(board, moves);
    let title = format!(
        "{} after exactly {}",
        counted(ends.count() as u64, "cell"),
        counted(moves, "move")
    );
    let picture = Picture::new(&title, looks).with_marks("she can end here", ends);
    if let Some(game) = target.and_then(|target| target.game.as_ref()) {
        return picture.with_path("her route, by move", game.iter().map(|stop| stop.pos));
    }
    let firsts = queen::first_reached(board, moves);
    picture.with_numbers(
        "first reached on move",
        firsts.into_iter().filter_map(|(pos, first)| Some((pos, first?))),
    )
}
