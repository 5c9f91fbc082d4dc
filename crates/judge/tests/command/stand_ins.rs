//! The bundles' stand-ins against the real crates.

#[expect(unused_imports, reason = "the prelude is for bundles")]
#[path = "../../stand-ins/bitvec.rs"]
mod our_bitvec;
#[path = "../../stand-ins/smallvec.rs"]
mod our_smallvec;

use proptest::prelude::*;
use proptest::sample::Index;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Applies the edits to a bit vector of either library, and gives all that can be seen after each.
macro_rules! bits_after {
    ($library:ident, $words:expr, $edits:expr) => {{
        type Bits = $library::vec::BitVec<u64, $library::order::Lsb0>;
        let mut bits = Bits::from_vec($words.clone());
        let (mut seen, mut raw_words) = (Vec::new(), Vec::new());
        assert_eq!(bits.as_raw_slice(), $words);
        for &(kind, place, length, bit) in &$edits {
            let place: usize = Index::index(&place, bits.len());
            match kind {
                0 => bits.resize(length, bit),
                1 => bits = Bits::repeat(bit, length),
                2 => bits.set(place, bit),
                3 => seen.push(bits.replace(place, bit)),
                4 => bits = bits.clone(),
                _ => bits.as_raw_mut_slice()[place / 64] = length as u64,
            }
            seen.extend((0..bits.len()).map(|index| bits[index]));
            raw_words.push(bits.as_raw_slice().to_vec());
        }
        (seen, raw_words)
    }};
}

macro_rules! list_after {
    ($library:ident, $items:expr) => {{
        let mut list: $library::SmallVec<[u8; 4]> = $items.iter().copied().collect();
        let mut other = $library::SmallVec::<[u8; 2]>::new();
        list.push(7);
        list.sort();
        for &item in &list.clone() {
            other.push(item);
        }
        type List = $library::SmallVec<[u8; 4]>;
        let mut odd = List::from_slice(&$items);
        odd.retain(|item| *item % 2 == 1);
        for item in &mut odd {
            *item /= 2;
        }
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&odd);
        let order = (odd == list, odd.cmp(&list), odd < List::from_vec($items.clone()));
        let empty = [List::default(), List::with_capacity(9)].map(List::into_vec);
        let all: Vec<_> = list.into_iter().collect();
        (other.pop(), other.to_vec(), all, format!("{odd:?}"), hash, order, empty)
    }};
}

proptest! {
    #![proptest_config(judge_io::testing::seeded(500))]

    #[test]
    fn bit_vectors_agree(
        words in prop::collection::vec(any::<u64>(), 1..4),
        edits in prop::collection::vec((0..6, any::<Index>(), 1..200_usize, any::<bool>()), 0..12),
    ) {
        prop_assert_eq!(bits_after!(our_bitvec, words, edits), bits_after!(bitvec, words, edits));
    }

    #[test]
    fn small_vectors_agree(items in prop::collection::vec(any::<u8>(), 0..9)) {
        prop_assert_eq!(list_after!(our_smallvec, items), list_after!(smallvec, items));
    }
}
