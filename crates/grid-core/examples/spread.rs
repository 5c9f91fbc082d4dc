//! Mould `#` on an endless plate. Each day it is on just those cells that had an odd number of
//! mouldy neighbours. What does it look like after some days?

use grid_core::{Grid, ORTHOGONAL, ParseError, Plane};

fn after(days: usize, seed: &Grid<char>) -> Plane<char> {
    let mut mould = Plane::from_grid(seed, |&cell| (cell == '#').then_some('#'));
    for _ in 0..days {
        let mut next = Plane::new();
        for place in mould.keys().flat_map(|&place| ORTHOGONAL.map(|way| place + way)) {
            if next.remove(&place).is_none() {
                next.insert(place, '#');
            }
        }
        mould = next;
    }
    mould
}

fn main() -> Result<(), ParseError> {
    let mould = after(7, &"##".parse()?);
    println!("{mould}\nwithin {:?}", mould.bounds());
    Ok(())
}

#[test]
fn every_power_of_two_days_leaves_four_copies() {
    let seed = "#".parse().unwrap();
    assert_eq!(after(2, &seed).to_string(), "..#..\n.....\n#...#\n.....\n..#..");
    let far = after(64, &seed);
    assert_eq!((far.len(), far.bounds().unwrap().top_left), (4, grid_core::Offset::new(-64, -64)));
}
