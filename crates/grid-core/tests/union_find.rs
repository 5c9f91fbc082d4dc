//! `UnionFind` against a list that names each element's root, and is rewritten on every merge.

mod common;

use grid_core::{Bounds, Elements, UnionFind};
use proptest::prelude::*;
use std::collections::BTreeSet;
use std::fmt::Debug;

/// Makes random merges among `all`, which lists the `elements`, and checks every answer after each.
fn check<E: Elements + Clone>(elements: E, all: Vec<E::State>, seed: u64)
where
    E::State: Copy + Debug + Ord,
{
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut sets = UnionFind::new(elements);
    let mut roots = all.clone();
    let size = |roots: &[E::State], root| roots.iter().filter(|&&other| other == root).count();
    assert_eq!(sets.set_count(), all.len());
    for _ in 0..2 * all.len() {
        let (a, b) = (rng.usize(..all.len()), rng.usize(..all.len()));
        let is_b_larger = size(&roots, roots[b]) > size(&roots, roots[a]);
        let (kept, absorbed) =
            if is_b_larger { (roots[b], roots[a]) } else { (roots[a], roots[b]) };
        assert_eq!(sets.union(all[a], all[b]), (kept != absorbed).then_some((kept, absorbed)));
        roots.iter_mut().filter(|root| **root == absorbed).for_each(|root| *root = kept);

        // Queries shorten paths, so they go to a copy, and the next merge still meets long ones.
        let mut copy = sets.clone();
        for (&element, &root) in all.iter().zip(&roots) {
            assert_eq!((copy.find(element), copy.size(element)), (root, size(&roots, root)));
        }
        assert_eq!(sets.set_count(), BTreeSet::from_iter(&roots).len());
    }
}

proptest! {
    #![proptest_config(common::seeded(100))]

    #[test]
    fn over_cells(rows in 0..7_usize, cols in 0..9_usize, seed: u64) {
        let bounds = Bounds::new(rows, cols);
        check(bounds, bounds.positions().collect(), seed);
    }

    #[test]
    fn over_integers(count in 0..50_usize, first in 80..=i8::MAX, seed: u64) {
        check(0..count, (0..count).collect(), seed);
        check(-20..count as i32 - 20, (-20..count as i32 - 20).collect(), seed);
        check(first..=i8::MAX, (first..=i8::MAX).collect(), seed);
    }
}

#[test]
#[should_panic(expected = "outside the union-find")]
fn an_unknown_element_panics() {
    UnionFind::new(1..=3).union(1, 0);
}

#[test]
#[should_panic(expected = "cannot hold 2147483648 elements")]
fn too_many_elements_are_refused() {
    UnionFind::new(0..1_u32 << 31);
}
