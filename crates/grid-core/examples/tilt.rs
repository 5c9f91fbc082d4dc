//! A tray of balls `o` and pegs `#` is tilted up, left, down, right, and so on. Where are the balls
//! after a billion rounds of that?

use grid_core::{Cycle, Grid, ParseError, Pos};

const TRAY: &str = "
    o#.
    ...
    ..#";

fn round(tray: &Grid<char>) -> Grid<char> {
    let mut tray = tray.clone();
    for _ in 0..4 {
        for col in 0..tray.bounds().cols() {
            let mut free = 0;
            for pos in (0..tray.bounds().rows()).map(|row| Pos::new(row, col)) {
                if tray[pos] == 'o' {
                    tray.swap(pos, Pos::new(free, col));
                    free += 1;
                } else if tray[pos] == '#' {
                    free = pos.row + 1;
                }
            }
        }
        tray = tray.rotate_right();
    }
    tray
}

fn main() -> Result<(), ParseError> {
    println!("{}", Cycle::find(TRAY.parse()?, round).after(1_000_000_000));
    Ok(())
}

#[test]
fn the_ball_comes_to_rest_at_the_lower_peg_after_each_round() {
    let rounds = Cycle::find(TRAY.parse().unwrap(), round);
    assert_eq!((rounds.start(), rounds.length()), (1, 1));
    assert_eq!(rounds.after(1_000_000_000).to_string(), ".#.\n...\n.o#");
}
