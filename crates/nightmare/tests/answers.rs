//! The library is held equal to a literal search by the rules.

use crate::model::{self, EXIT, FLOOR, RESET, Rows, START, generator};
use grid_core::{Grid, MarkerError, Pos};
use judge_io::testing::{check_answers, seeded};
use nightmare::{Cell, Fuse, Maze, Obstacle, obstacle, reachable, route, solve};
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::sample::Index;

fn cells(rows: &Rows) -> Grid<Cell> {
    let kinds = [Cell::Wall, Cell::Floor, Cell::Start, Cell::Exit, Cell::Reset];
    Grid::from_rows(rows).unwrap().map(|&&digit| kinds[usize::from(digit)])
}

fn maze(rows: &Rows) -> Maze {
    Maze::new(cells(rows)).unwrap()
}

fn fuse(minutes: u16) -> Fuse {
    Fuse::new(minutes).unwrap()
}

/// Mazes both within 8×8 and larger, each with a short or a long fuse. Some have no exit, or two.
fn cases() -> impl Strategy<Value = (Rows, u16)> {
    let mazes = prop_oneof![generator::mazes(8), generator::mazes(9), generator::mazes(17)];
    let fuses = prop_oneof![3 => Just(6), 4 => 1..=9_u16, 1 => 60..=70_u16];
    (mazes, fuses, 0..6, any::<Index>()).prop_map(|(mut rows, fuse, change, place)| {
        let mut others: Vec<&mut u8> =
            rows.iter_mut().flatten().filter(|cell| **cell != START).collect();
        match change {
            4 => others.into_iter().filter(|cell| **cell == EXIT).for_each(|cell| *cell = FLOOR),
            5 => **place.get_mut(&mut others) = EXIT,
            _ => {}
        }
        (rows, fuse)
    })
}

/// Checks the answer, and that the route is legal and takes that long.
fn check_escape(rows: &Rows, minutes: u16) {
    let wanted = model::escape(rows, minutes);
    assert_eq!(solve(&maze(rows), fuse(minutes)), wanted);
    let route = route(&maze(rows), fuse(minutes)).unwrap_or_default();
    assert_eq!((route.len() as u64).checked_sub(1), wanted);
    let states: Vec<_> =
        route.iter().map(|step| ((step.pos.row, step.pos.col), step.fuse)).collect();
    if let [first, .., ((row, col), _)] = states[..] {
        assert_eq!((first, rows[row][col]), ((model::find(rows, START).unwrap(), minutes), EXIT));
    }
    for step in states.windows(2) {
        assert!(model::moves(rows, step[0].0, step[0].1, minutes).any(|next| next == step[1]));
    }
}

#[test]
fn text_to_answer_follows_the_rules() {
    check_answers(nightmare::answer, generator::inputs(), model::reference);
}

#[test]
fn a_maze_needs_exactly_one_start() {
    assert_eq!(Maze::new(cells(&vec![vec![1, 3]])), Err(MarkerError::Missing));
    let both = MarkerError::Repeated(Pos::new(0, 0), Pos::new(0, 2));
    assert_eq!(Maze::new(cells(&vec![vec![2, 3, 2]])), Err(both));
}

#[test]
fn the_longest_fuse_lasts_for_65534_steps() {
    let corridor =
        |steps: usize| maze(&vec![[vec![START], vec![FLOOR; steps - 1], vec![EXIT]].concat()]);
    assert_eq!(solve(&corridor(65_534), fuse(u16::MAX)), Some(65_534));
    assert_eq!(solve(&corridor(65_535), fuse(u16::MAX)), None);
    assert_eq!(obstacle(&corridor(65_535), fuse(6)), Some(Obstacle::Fuse { shortest: None }));
    assert_eq!(solve(&corridor(7), fuse(u16::MAX)), Some(7));
}

/// On open floor with a line of resets, each reset sends a new wave of arrivals with more fuse.
/// That makes the search turn to its deadlines.
#[test]
fn many_waves_follow_the_rules() {
    for exit in [(47, 47), (47, 0), (30, 20)] {
        let mut rows = vec![vec![FLOOR; 48]; 48];
        (1..16).for_each(|row| rows[row][3 * row] = RESET);
        (rows[0][0], rows[32][47], rows[47][30]) = (START, RESET, RESET);
        rows[exit.0][exit.1] = EXIT;
        for minutes in [20, 33, 34, 40, 100] {
            check_escape(&rows, minutes);
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// These mazes span several bands. Some are thin, either in rows or in columns.
    #[test]
    fn larger_mazes_follow_the_rules(rows in generator::mazes(41), minutes in 6..8_u16) {
        check_escape(&rows, minutes);
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_call_follows_the_rules((rows, minutes) in cases()) {
        let (maze, wanted) = (maze(&rows), model::escape(&rows, minutes));
        prop_assert_eq!(maze.cells().into_owned(), cells(&rows));
        check_escape(&rows, minutes);

        let reached = reachable(&maze, fuse(minutes));
        let arrivals = model::first_arrivals(&rows, minutes).into_keys();
        prop_assert!(reached.iter().map(|pos| (pos.row, pos.col)).eq(arrivals));

        let escapes = |minutes| model::escape(&rows, minutes).is_some();
        match obstacle(&maze, fuse(minutes)) {
            None => prop_assert!(wanted.is_some()),
            Some(Obstacle::NoExit) => prop_assert_eq!(model::find(&rows, EXIT), None),
            // A maze here has at most 289 cells, so no fuse is better than 290.
            Some(Obstacle::Walls) => prop_assert!(model::find(&rows, EXIT).is_some() && !escapes(290)),
            Some(Obstacle::Fuse { shortest }) => {
                let shortest = shortest.unwrap().minutes();
                prop_assert!(shortest > minutes && escapes(shortest) && !escapes(shortest - 1));
            }
        }
    }
}
