//! The library is held equal to a literal search by the rules. On boards too large for that, it is
//! held equal to its twin in `model/baseline.rs`, which works a cell at a time.

use crate::model::literal::{self, State};
use crate::model::{self, Cell, Rows, baseline, generator};
use grid_core::{Grid, Pos};
use judge_io::testing::{check_answers, seeded};
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use queen::{
    Board, Obstacle, RouteError, Square, Stop, counts, first_reached, obstacle, reachable, route,
};
use std::iter::successors;

fn squares(rows: &Rows) -> Grid<Square> {
    Grid::from_rows(rows).unwrap().map(|symbol| match symbol {
        b'W' => Square::White,
        b'B' => Square::Black,
        b'Q' => Square::Queen,
        _ => Square::Empty,
    })
}

fn board(rows: &Rows) -> Board {
    Board::new(&squares(rows)).unwrap()
}

fn ends(rows: &Rows, moves: u64) -> Vec<Cell> {
    reachable(&board(rows), moves).iter().map(|pos| (pos.row, pos.col)).collect()
}

/// Boards from open to nearly blocked, whose sides lie on both sides of a multiple of 64 cells.
fn large_boards() -> impl Strategy<Value = Rows> {
    let side = || select(&[1, 2, 7, 8, 9, 63, 64, 65, 128, 129, 300][..]);
    let shares = select(&[(0, 0), (1, 1), (10, 10), (20, 30), (0, 50), (45, 30), (55, 40)][..]);
    (side(), side(), shares, any::<u64>()).prop_map(|(height, width, (white, black), seed)| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut square = || match rng.u8(..100) {
            roll if roll < white => b'W',
            roll if roll < white + black => b'B',
            _ => b'.',
        };
        let mut rows: Rows = (0..height).map(|_| (0..width).map(|_| square()).collect()).collect();
        let (row, col) = (rng.usize(..height), rng.usize(..width));
        if rng.bool() {
            wall_in(&mut rows, (row, col));
        }
        rows[row][col] = b'Q';
        rows
    })
}

/// Surrounds a cell with white pieces, but for a way out of two diagonal steps. For a queen who
/// starts there, parity and captures matter for longer.
fn wall_in(rows: &mut Rows, (row, col): Cell) {
    let way_out = [(row + 1, col + 1), (row, col + 2)];
    for near_row in row.saturating_sub(2)..rows.len().min(row + 3) {
        for near_col in col.saturating_sub(2)..rows[0].len().min(col + 3) {
            let is_open = way_out.contains(&(near_row, near_col));
            rows[near_row][near_col] = if is_open { b'.' } else { b'W' };
        }
    }
}

/// Plays `game` by the literal rules, and panics unless it is `moves` legal moves that end on `to`.
fn replay(rows: &Rows, game: &[Stop], moves: u64, to: Cell) {
    let mut state = State::start(rows);
    assert_eq!(game.len() as u64, moves + 1);
    assert_eq!(game[0], Stop { pos: Pos::new(state.queen.0, state.queen.1), captures: false });
    for stop in &game[1..] {
        let mut legal = state.moves(rows).into_iter();
        let next =
            legal.find(|next| next.queen == (stop.pos.row, stop.pos.col)).expect("a legal move");
        assert_eq!(stop.captures, next.taken.len() > state.taken.len());
        state = next;
    }
    assert_eq!(state.queen, to);
}

/// Every board of this size that has one queen.
fn all_boards(height: usize, width: usize) -> impl Iterator<Item = Rows> {
    let others = (height * width - 1) as u32;
    (0..3_usize.pow(others)).flat_map(move |code| {
        (0..height * width).map(move |queen| {
            let mut cells: Vec<u8> =
                (0..others).map(|at| b".WB"[code / 3_usize.pow(at) % 3]).collect();
            cells.insert(queen, b'Q');
            cells.chunks(width).map(Vec::from).collect()
        })
    })
}

/// The eight ways to turn or mirror `grid`, always in the same order.
fn symmetries<T: Clone>(grid: &Grid<T>) -> Vec<Grid<T>> {
    let turns = |first| successors(Some(first), |grid: &Grid<T>| Some(grid.rotate_right())).take(4);
    turns(grid.clone()).chain(turns(grid.flip_left_right())).collect()
}

/// The literal rules are slow, and do not care which way up a board is. So they run once for each
/// board and all its turned and mirrored images, while the solver runs on every one of them.
#[test]
fn every_board_up_to_3x3_follows_the_rules() {
    let sizes = (1..=3).flat_map(|height| (height..=3).map(move |width| (height, width)));
    for rows in sizes.flat_map(|(height, width)| all_boards(height, width)) {
        let original = squares(&rows);
        let images = symmetries(&Grid::from_rows(rows.clone()).unwrap());
        let comes_first = |image: &Grid<u8>| {
            image.height() == rows.len() && image.as_slice() < images[0].as_slice()
        };
        if images.iter().any(comes_first) {
            continue;
        }
        let boards: Vec<Board> =
            symmetries(&original).iter().map(|image| Board::new(image).unwrap()).collect();
        for (moves, ends) in literal::ends_by_move(&rows).take(6).enumerate() {
            let is_end = Grid::from_fn(original.bounds(), |pos| ends.contains(&(pos.row, pos.col)));
            for (board, is_end) in boards.iter().zip(symmetries(&is_end)) {
                let got = reachable(board, moves as u64);
                assert!(got.iter().eq(is_end.find_all(&true)), "{moves} moves on {board:?}");
            }
        }
    }
}

#[test]
fn text_to_answer_follows_the_rules() {
    check_answers(queen::answer, generator::inputs(), model::reference);
}

#[test]
fn a_ring_of_diagonal_steps_keeps_its_parity_for_ever() {
    let rows = model::parse("3 0 WQW .W. W.W").0;
    assert_eq!(ends(&rows, u64::MAX), [(1, 0), (1, 2)]);
    assert_eq!(ends(&rows, u64::MAX - 1), [(0, 1), (2, 1)]);
}

/// `grid-core`'s slides read ahead, 64 words at a time, only on a board of more than 262,144 words.
/// This one has 280,000, at two a row. She plays in the last rows, where reading ahead runs past
/// the end of the board, and an empty column there gives her slides from far more than 64 words at
/// once.
#[test]
fn a_board_that_outgrows_the_cache_agrees_with_the_twin() {
    let mut rng = fastrand::Rng::with_seed(235);
    let mut rows = vec![vec![b'W'; 65]; 140_000];
    for row in &mut rows[139_000..] {
        row.fill_with(|| b"..BW"[rng.usize(..4)]);
        row[40] = b'.';
    }
    rows[139_500][40] = b'Q';
    for moves in [2, 3, 8] {
        let got = ends(&rows, moves);
        // A diff of lists this long would take minutes to work out.
        assert!(got == baseline::ends(&rows, moves), "the cells differ after {moves} moves");
    }
}

#[test]
fn a_route_needs_a_cell_on_the_board_and_a_bounded_length() {
    let board = board(&model::parse("2 0 Q. ..").0);
    let outside = Pos::new(0, 2);
    assert_eq!(route(&board, 1, outside), Err(RouteError::OffBoard(outside, board.bounds())));
    assert_eq!(route(&board, 1_000_001, board.queen()), Err(RouteError::TooManyMoves(1_000_001)));
    assert_eq!(route(&board, 1_000_000, board.queen()).unwrap().unwrap().len(), 1_000_001);
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_flood_agrees_on_both_sides_of_its_threshold((rows, _) in generator::games()) {
        for moves in 0..rows.len().pow(2) as u64 + 4 {
            prop_assert_eq!(ends(&rows, moves), baseline::ends(&rows, moves));
        }
    }

    #[test]
    fn counts_are_the_answers_and_repeat_once_settled((rows, moves) in generator::games()) {
        let mut listed = counts(&board(&rows), moves);
        while listed.len() as u64 <= moves {
            listed.push(listed[listed.len() - 2]);
        }
        let wanted = literal::ends_by_move(&rows).take(moves as usize + 1).map(|ends| ends.len());
        prop_assert_eq!(listed, wanted.collect::<Vec<_>>());
    }

    #[test]
    fn first_moves_and_obstacles_agree_with_the_twin((rows, moves) in generator::games()) {
        let board = board(&rows);
        let last = moves.max(2 * board.bounds().area() as u64);
        let by_move: Vec<Vec<Cell>> = (0..=last).map(|moves| baseline::ends(&rows, moves)).collect();
        for (to, &first) in first_reached(&board, moves).iter() {
            let has = |ends: &Vec<Cell>| ends.contains(&(to.row, to.col));
            let fewest = by_move.iter().position(has);
            prop_assert_eq!(first, fewest.filter(|&fewest| fewest as u64 <= moves));
            let wanted = match fewest.map(|fewest| fewest as u64) {
                _ if has(&by_move[moves as usize]) => None,
                Some(fewest) if fewest > moves => Some(Obstacle::TooFar { fewest }),
                Some(fewest) if by_move[1..].iter().any(has) => Some(Obstacle::Parity { fewest }),
                _ => Some(Obstacle::Blocked),
            };
            prop_assert_eq!(obstacle(&board, moves, to), wanted);
        }
    }

    #[test]
    fn exactly_the_literal_cells_are_found_and_have_a_legal_route((rows, moves) in generator::games()) {
        let (board, wanted) = (board(&rows), literal::ends(&rows, moves));
        prop_assert!(baseline::ends(&rows, moves).iter().eq(&wanted) && ends(&rows, moves).iter().eq(&wanted));
        for to in board.bounds().positions() {
            let game = route(&board, moves, to).unwrap();
            prop_assert_eq!(game.is_some(), wanted.contains(&(to.row, to.col)));
            if let Some(game) = game {
                replay(&rows, &game, moves, (to.row, to.col));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn large_boards_agree_with_the_twin_and_have_legal_routes(
        rows in large_boards(),
        moves in prop_oneof![0..6_u64, 0..200_u64, u64::MAX - 1..],
        pick: Index,
    ) {
        let cells = baseline::ends(&rows, moves);
        prop_assert_eq!(&ends(&rows, moves), &cells);
        if moves < 200 && !cells.is_empty() {
            let &(row, col) = pick.get(&cells);
            let game = route(&board(&rows), moves, Pos::new(row, col)).unwrap().unwrap();
            replay(&rows, &game, moves, (row, col));
        }
    }
}
