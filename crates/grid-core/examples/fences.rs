//! Each field of one crop gets a fence. List each field's crop, area, length of fence and number of
//! straight stretches.

use grid_core::{Grid, ORTHOGONAL, ParseError};

const FARM: &str = "
    wwwb
    wowb
    wwwo";

fn fields(farm: &Grid<char>) -> Vec<(char, [usize; 3])> {
    let mut list = Vec::new();
    for field in farm.regions(&ORTHOGONAL).iter() {
        let crop = farm[field.cells().next().expect("a field has a cell")];
        list.push((crop, [field.area(), field.perimeter(), field.sides()]));
    }
    list
}

fn main() -> Result<(), ParseError> {
    for (crop, [area, length, sides]) in fields(&FARM.parse()?) {
        println!("{crop}: area {area}, {length} of fence in {sides} stretches");
    }
    Ok(())
}

#[test]
fn a_field_within_a_field_is_fenced_twice() {
    let wanted = [('w', [8, 16, 8]), ('b', [2, 6, 4]), ('o', [1, 4, 4]), ('o', [1, 4, 4])];
    assert_eq!(fields(&FARM.parse().unwrap()), wanted);
}
