//! Every bit operation against the same one on `Grid<bool>`, a cell at a time.

use grid_core::{
    BitGrid, Bitboard, Bounds, DIAGONAL, Frontier, Grid, KING, KNIGHT, ORTHOGONAL, Offset, Pos,
    Slider,
};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use std::hash::{BuildHasher, RandomState};

type Plain = Grid<bool>;

/// Three sets on one grid whose sides straddle the edges of words.
fn sets() -> impl Strategy<Value = [Plain; 3]> {
    let rows = select(&[0, 1, 2, 3, 7, 8, 9, 65][..]);
    let cols = select(&[0, 1, 2, 7, 9, 62, 63, 64, 65, 127, 128, 129, 200][..]);
    let shares = prop::array::uniform3(select(&[0, 1, 10, 50, 70, 95, 100][..]));
    (rows, cols, shares, any::<u64>()).prop_map(|(rows, cols, shares, seed)| {
        let mut rng = fastrand::Rng::with_seed(seed);
        shares.map(|share| Grid::from_fn(Bounds::new(rows, cols), |_| rng.u8(..100) < share))
    })
}

/// One of the usual tables of moves, or a few odd offsets.
pub fn offsets() -> impl Strategy<Value = Vec<Offset>> {
    let part = || prop_oneof![8 => -2..=2_isize, 4 => -140..=140_isize, 1 => select(&[isize::MIN, isize::MAX][..])];
    let odd = (part(), part()).prop_map(|(rows, cols)| Offset::new(rows, cols));
    let known = [&ORTHOGONAL[..], &ORTHOGONAL, &KING, &KING, &DIAGONAL, &KNIGHT].map(Vec::from);
    prop_oneof![select(known.to_vec()), prop::collection::vec(odd, 0..5)]
}

fn packed(plain: &Plain) -> BitGrid {
    BitGrid::from_grid(plain, |&member| member)
}

fn each(a: &Plain, b: &Plain, rule: fn(bool, bool) -> bool) -> Plain {
    Grid::from_fn(a.bounds(), |pos| rule(a[pos], b[pos]))
}

fn landings(from: &Plain, mut targets: impl FnMut(Pos) -> Vec<Pos>) -> Plain {
    let mut landed = Grid::filled(from.bounds(), false);
    from.find_all(&true).flat_map(&mut targets).for_each(|to| landed[to] = true);
    landed
}

fn step(from: &Plain, offsets: &[Offset]) -> Plain {
    landings(from, |pos| from.neighbours(pos, offsets).collect())
}

fn slide(from: &Plain, directions: &[Offset], through: &Plain) -> Plain {
    let ray = |pos, way| {
        let length = from.bounds().ray(pos, way).take_while(|&to| through[to]).count();
        from.bounds().ray(pos, way).take(length + 1)
    };
    landings(from, |pos| directions.iter().flat_map(|&way| ray(pos, way)).collect())
}

/// Comparing the counts also catches a stray bit outside the grid.
fn assert_same(set: &BitGrid, plain: &Plain) {
    assert_eq!(set.iter().collect::<Vec<_>>(), plain.find_all(&true).collect::<Vec<_>>());
    assert_eq!(
        (set.count(), set.is_empty()),
        (plain.find_all(&true).count(), set.iter().next().is_none())
    );
    assert_eq!(set.bounds(), plain.bounds());
}

fn assert_same_frontier(frontier: &Frontier, plain: &Plain) {
    assert!(plain.iter().all(|(pos, &member)| frontier.contains(pos) == member));
    let count = plain.find_all(&true).count();
    assert_eq!((frontier.count(), frontier.is_empty()), (count, count == 0));
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn set_operators([a, b, _] in sets()) {
        let (x, y) = (packed(&a), packed(&b));
        assert_same(&(&x | &y), &each(&a, &b, |a, b| a | b));
        assert_same(&(&x & &y), &each(&a, &b, |a, b| a & b));
        assert_same(&(&x ^ &y), &each(&a, &b, |a, b| a ^ b));
        assert_same(&(&x - &y), &each(&a, &b, |a, b| a & !b));
        assert_same(&!&x, &a.map(|member| !member));
        assert_same(&BitGrid::full(a.bounds()), &a.map(|_| true));
        prop_assert_eq!(x == y, a == b);
        let hasher = RandomState::new();
        prop_assert_eq!(hasher.hash_one(&x), hasher.hash_one(!!&x));
        prop_assert_eq!(x.to_string(), a.map(|&member| if member { '#' } else { '.' }).to_string());
    }

    #[test]
    fn single_cells([a, b, _] in sets()) {
        let mut set = BitGrid::from_positions(a.bounds(), a.find_all(&true));
        for (pos, &wanted) in b.iter() {
            prop_assert_eq!(set.contains(pos), a[pos]);
            prop_assert_eq!(if wanted { set.insert(pos) } else { set.remove(pos) }, a[pos] != wanted);
        }
        let beyond = Pos::new(0, a.bounds().cols());
        prop_assert!(!set.contains(beyond) && !set.remove(beyond));
        assert_same(&set, &b);
    }

    #[test]
    fn shifts_and_steps([a, ..] in sets(), offsets in offsets()) {
        assert_same(&packed(&a).step(&offsets), &step(&a, &offsets));
        for offset in offsets {
            assert_same(&packed(&a).shift(offset), &step(&a, &[offset]));
        }
    }

    #[test]
    fn slides([from, through, _] in sets(), directions in subsequence(KING.to_vec(), 0..=8)) {
        assert_same(&packed(&from).slide(&directions, &packed(&through)), &slide(&from, &directions, &through));
    }

    #[test]
    fn floods([from, open, _] in sets(), offsets in offsets()) {
        let (mut wet, mut pending) = (from.clone(), from.find_all(&true).collect::<Vec<_>>());
        while let Some(pos) = pending.pop() {
            pending.extend(open.neighbours(pos, &offsets).filter(|&to| open[to] && !std::mem::replace(&mut wet[to], true)));
        }
        assert_same(&packed(&from).flood(&offsets, &packed(&open)), &wet);
    }

    #[test]
    fn frontiers([from, through, unseen] in sets(), offsets in offsets()) {
        let start = Frontier::new(from.bounds(), from.find_all(&true).collect::<Vec<_>>().into_iter().rev());
        assert_same_frontier(&start.within(&packed(&through)), &each(&from, &through, |a, b| a & b));

        let mut rest = packed(&through);
        start.remove_from(&mut rest);
        assert_same(&rest, &each(&through, &from, |a, b| a & !b));

        let (mut next, mut left) = (start.clone(), packed(&unseen));
        Slider::new(&KING).slide(&mut next, [&packed(&through), &packed(&unseen)], &mut left);
        let slid = slide(&from, &KING, &each(&through, &unseen, |a, b| a & b));
        assert_same_frontier(&next, &each(&slid, &unseen, |a, b| a & b));

        start.step(&offsets, &mut left, &mut next);
        let hit = each(&slid, &step(&from, &offsets), |a, b| a | b);
        assert_same_frontier(&next, &each(&hit, &unseen, |a, b| a & b));
        assert_same(&left, &each(&unseen, &hit, |a, b| a & !b));
    }

    #[test]
    fn bitboards(a: u64, b: u64) {
        let plain = |bits: u64| Grid::from_fn(Bounds::new(8, 8), |pos| bits >> (8 * pos.row + pos.col) & 1 == 1);
        let shown = |board: Bitboard| Grid::from_fn(Bounds::new(8, 8), |pos| board.contains(pos));
        let (x, y) = (Bitboard(a), Bitboard(b));
        prop_assert_eq!(shown(x | y), each(&plain(a), &plain(b), |a, b| a | b));
        prop_assert_eq!(shown(x - y), each(&plain(a), &plain(b), |a, b| a & !b));
        prop_assert_eq!(shown(x ^ y), each(&plain(a), &plain(b), |a, b| a ^ b));
        prop_assert_eq!(shown(!x), plain(a).map(|member| !member));
        prop_assert!(x.iter().eq(plain(a).find_all(&true)) && x.count() == x.iter().count());
        let mut changed = [x; 4];
        changed[0] |= y;
        changed[1] &= y;
        changed[2] ^= y;
        changed[3] -= y;
        prop_assert_eq!(changed, [x | y, x & y, x ^ y, x - y]);
        prop_assert_eq!(shown((x & y).orthogonal_step()), step(&plain(a & b), &ORTHOGONAL));
    }
}

#[test]
#[should_panic(expected = "a 2x3 grid does not match a 3x2 one")]
fn sets_of_different_bounds_do_not_combine() {
    let _ = BitGrid::new(Bounds::new(2, 3)) | &BitGrid::new(Bounds::new(3, 2));
}
