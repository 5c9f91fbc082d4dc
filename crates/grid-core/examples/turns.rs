//! Drive from the top left, facing right, to the bottom right. Entering a cell costs its digit, and
//! each quarter turn costs extra. A state is a cell and a facing.

use grid_core::search::astar;
use grid_core::{Grid, ORTHOGONAL, Offset, ParseError, Pos};

const TOLLS: &str = "
    1 1 3 3
    9 1 1 3
    9 9 1 1";

fn cheapest(map: &str, turn: u32) -> Result<Option<u32>, ParseError> {
    let tolls = Grid::parse_with(map, |symbol| symbol.to_digit(10).filter(|&toll| toll > 0))?;
    let bounds = tolls.bounds();
    let (start, goal) = (Pos::new(0, 0), Pos::new(bounds.rows() - 1, bounds.cols() - 1));
    let estimate = |&(pos, _): &(Pos, Offset)| pos.manhattan(goal) as u32;
    let search =
        astar((bounds, ORTHOGONAL), [(start, Offset::RIGHT)], estimate, |&(pos, facing), next| {
            next.push((pos, facing.turn_left()), turn);
            next.push((pos, facing.turn_right()), turn);
            if let Some(to) = bounds.step(pos, facing) {
                next.push((to, facing), tolls[to]);
            }
        });
    Ok(search.cost_to(|&(pos, _)| pos == goal))
}

fn main() -> Result<(), ParseError> {
    println!("{:?}", cheapest(TOLLS, 5)?);
    Ok(())
}

#[test]
fn costly_turns_favour_the_straight_road() {
    assert_eq!(cheapest(TOLLS, 0), Ok(Some(5)));
    assert_eq!(cheapest(TOLLS, 5), Ok(Some(1 + 3 + 3 + 5 + 3 + 1)));
}
