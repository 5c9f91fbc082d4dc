//! Geometry, and `Grid`.

use crate::assert_panics;
use grid_core::{
    Bounds, DIAGONAL, Grid, HEX, KING, KNIGHT, MarkerError, ORTHOGONAL, Offset, Pos, Wrap,
};
use pretty_assertions::assert_eq;
use std::collections::{BTreeSet, HashSet};

fn grid(text: &str) -> Grid<char> {
    text.parse().unwrap()
}

#[test]
fn the_tables_hold_each_move_once_and_turn_clockwise() {
    for (table, squared_lengths) in
        [(&ORTHOGONAL[..], &[1][..]), (&DIAGONAL, &[2]), (&KING, &[1, 2]), (&KNIGHT, &[5])]
    {
        assert_eq!(table.iter().collect::<HashSet<_>>().len(), table.len());
        for (index, way) in table.iter().enumerate() {
            assert!(squared_lengths.contains(&(way.rows.pow(2) + way.cols.pow(2))));
            assert_eq!(way.turn_right(), table[(index + table.len() / 4) % table.len()]);
            assert_eq!((way.turn_right().turn_left(), way.turn_left().turn_left()), (*way, -*way));
        }
    }
    for names in ["^>v<", "URDL", "NESW"] {
        assert!(names.chars().map(Offset::from_char).eq(ORTHOGONAL.map(Some)));
    }
    assert_eq!(Offset::from_char('x'), None);
    assert_eq!(HEX[..], [&ORTHOGONAL[..], &[DIAGONAL[0], DIAGONAL[2]]].concat());
}

#[test]
fn moves_stop_at_an_edge_unless_it_wraps() {
    let (bounds, corner) = (Bounds::new(2, 5), Pos::new(0, 4));
    assert!(
        bounds
            .moves(corner, &ORTHOGONAL)
            .eq([(Offset::DOWN, Pos::new(1, 4)), (Offset::LEFT, Pos::new(0, 3))])
    );
    assert!(bounds.ray(corner, Offset::LEFT * 2).eq([Pos::new(0, 2), Pos::new(0, 0)]));
    assert_eq!(bounds.ray(corner, Offset::new(0, 0)).count(), 0);
    assert_eq!(bounds.step(corner, Offset::new(isize::MIN, isize::MAX)), None);
    assert_eq!(bounds.wrapping_step(corner, Offset::new(-3, 12), Wrap::Both), Some(Pos::new(1, 1)));
    assert_eq!(bounds.wrapping_step(corner, Offset::UP, Wrap::TopBottom), Some(Pos::new(1, 4)));
    assert_eq!(bounds.wrapping_step(corner, Offset::UP, Wrap::LeftRight), None);
    assert_eq!(Bounds::new(0, 0).wrapping_step(corner, Offset::UP, Wrap::Both), None);
    let inner = Bounds::new(3, 4).positions().filter(|&pos| !Bounds::new(3, 4).is_edge(pos));
    assert!(inner.eq([Pos::new(1, 1), Pos::new(1, 2)]));
}

#[test]
fn turns_flips_and_borders() {
    let letters = grid("abc\ndef");
    assert_eq!(letters.transpose(), grid("ad\nbe\ncf"));
    assert_eq!(letters.rotate_right(), grid("da\neb\nfc"));
    assert_eq!(letters.rotate_left(), grid("cf\nbe\nad"));
    assert_eq!(letters.flip_left_right(), grid("cba\nfed"));
    assert_eq!(letters.flip_top_bottom(), grid("def\nabc"));
    assert_eq!(letters.padded('.'), grid(".....\n.abc.\n.def.\n....."));
    assert_eq!(letters.crop((.., ..0)).padded('.'), grid("..\n..\n..\n.."));
}

#[test]
fn the_same_cells_in_another_shape_are_another_grid() {
    assert_eq!(HashSet::from([grid("ab\ncd"), grid("abcd"), grid("a b\nc d")]).len(), 2);
}

#[test]
fn markers_must_be_unique() {
    assert_eq!(
        grid(".x\nx.").find_unique(&'x'),
        Err(MarkerError::Repeated(Pos::new(0, 1), Pos::new(1, 0)))
    );
    assert_eq!(grid("..").find_unique(&'x'), Err(MarkerError::Missing));
}

#[test]
fn nothing_outside_the_grid_is_read() {
    assert_panics("the column of (0, 2) is outside a grid of 2x2", || grid("ab\ncd")[(0, 2)]);
    assert_panics("size overflows", || Bounds::new(usize::MAX / 3, 4));
}

#[test]
fn pairs_and_rows() {
    let mut letters = grid("abc\ndef");
    assert_eq!((letters.height(), letters.width(), letters[(1, 0)]), (2, 3, 'd'));
    letters[(0, 2)] = 'x';
    letters.rows_mut().for_each(<[char]>::reverse);
    assert!(letters.bounds().positions().rev().map(|pos| letters[pos]).eq("defabx".chars()));
}

#[test]
fn the_usual_spellings_work() {
    let mut pos = Pos::new(2, 5) - Offset::new(1, -1);
    pos += Offset::DOWN * 3 - Offset::RIGHT;
    pos -= Offset::UP;
    assert_eq!(pos, Pos::new(5, 5));

    let mut letters = grid("abc\ndef");
    let [top_left, top_right, bottom_right, bottom_left] = letters.bounds().corners();
    assert_eq!(
        [top_left, top_right, bottom_right, bottom_left].map(|pos| letters[pos]),
        ['a', 'c', 'f', 'd']
    );
    assert_eq!(
        ORTHOGONAL.map(|way| letters.get_at(top_right, way)),
        [None, None, Some(&'f'), Some(&'b')]
    );
    assert_eq!([(1, -2), (0, -3)].map(|way| letters.get_or((0, 2), way, '.')), ['d', '.']);
    assert!(letters.column(1).rev().eq(&['e', 'b']));
    assert!(
        letters.rows().len() == 2
            && letters.rows().clone().rev().eq([['d', 'e', 'f'], ['a', 'b', 'c']])
    );
    letters.swap(top_left, bottom_right);
    for (pos, cell) in &mut letters {
        if pos.col == 1 {
            cell.make_ascii_uppercase();
        }
    }
    assert_eq!(letters.as_slice(), ['f', 'B', 'c', 'd', 'E', 'a']);
    assert!(letters.bounds().positions().zip("fBcdEa".chars()).eq(letters));
}

#[test]
fn the_short_forms_of_bounds_leave_the_grid_free_to_change() {
    let mut letters = grid("abc\ndef");
    for pos in letters.positions().rev().take(1) {
        for to in letters.ray(pos, Offset::LEFT) {
            letters[to] = letters[pos];
        }
    }
    assert_eq!(letters, grid("abc\nfff"));
    let steps = ORTHOGONAL.map(|way| letters.step(Pos::new(0, 2), way));
    assert_eq!(steps, [None, None, Some(Pos::new(1, 2)), Some(Pos::new(0, 1))]);
    assert_eq!([Offset::new(-2, 3), Offset::default()].map(Offset::manhattan), [5, 0]);
}

#[test]
fn a_row_can_be_changed_and_columns_come_from_the_left() {
    let mut letters = grid("abc\ndef");
    letters.row_mut(1).rotate_left(1);
    assert!(letters.columns().map(String::from_iter).eq(["ae", "bf", "cd"]));
    assert_eq!(letters.crop((..0, ..)).columns().len(), 3);
    assert_panics("row 2 is outside", || grid("ab\ncd").row_mut(2).len());
}

#[test]
fn paste_undoes_crop() {
    let letters = grid("abcd\nefgh\nijkl");
    let mut dots = letters.map(|_| '.');
    dots.paste(Pos::new(1, 1), &letters.crop((1.., 1..)));
    dots.paste((3, 4), &letters.crop((..0, ..0)));
    assert_eq!(dots, grid("....\n.fgh\n.jkl"));
    assert_panics("columns 1..3 reach outside", || grid("ab\ncd").paste((0, 1), &grid("xy")));
    assert_panics("reach outside", || grid("ab").paste((usize::MAX, 0), &grid("x")));
}

#[test]
fn grids_sort_by_height_then_width_then_cells() {
    let in_order = ["z", "ab", "ba", "abcd", "a\nb", "ab\ncd"].map(grid);
    let set: BTreeSet<_> = in_order.iter().rev().chain(&in_order).cloned().collect();
    assert!(set.iter().eq(&in_order) && in_order.is_sorted_by(|a, b| a < b));
}
