//! The number types that a search can use for costs.

/// A cost of [`dijkstra`](super::dijkstra) or [`astar`](super::astar): `u32`, `u64`, `usize`,
/// `i32`, `i64` or `f64`. A total must stay below the type's `MAX`. Two `f64` totals that
/// differ by less than one part in 10¹¹ count as a tie, since that is put down to rounding.
pub trait Cost: Copy + Default + PartialOrd {
    #[doc(hidden)]
    const ZERO: Self;

    /// A value above every total.
    #[doc(hidden)]
    const UNREACHED: Self;

    /// The sum, or at least `UNREACHED` where that overflows.
    #[doc(hidden)]
    fn saturating_sum(self, other: Self) -> Self;

    /// Reverses the order of totals, so that `UNREACHED` becomes zero. Mirroring again undoes it.
    #[doc(hidden)]
    fn mirrored(self) -> Self;

    /// An integer that sorts in the same order as the cost, which must not be negative.
    #[doc(hidden)]
    fn rank(self) -> u64;

    /// Whether this is `f64::INFINITY`, the cost of a move that cannot be made.
    #[doc(hidden)]
    fn is_endless(self) -> bool {
        false
    }

    /// The least total that may differ from this one only by rounding.
    #[doc(hidden)]
    fn less_rounding(self) -> Self {
        self
    }
}

macro_rules! integer_cost {
    ($($Integer:ty),+) => {$(
        impl Cost for $Integer {
            const ZERO: Self = 0;
            const UNREACHED: Self = Self::MAX;

            #[inline]
            fn saturating_sum(self, other: Self) -> Self {
                self.saturating_add(other)
            }

            #[inline]
            fn mirrored(self) -> Self {
                Self::MAX - self
            }

            #[inline]
            fn rank(self) -> u64 {
                self as u64
            }
        }
    )+};
}

integer_cost!(u32, u64, usize, i32, i64);

impl Cost for f64 {
    const ZERO: Self = 0.0;
    const UNREACHED: Self = Self::MAX;

    #[inline]
    fn saturating_sum(self, other: Self) -> Self {
        self + other
    }

    #[inline]
    fn mirrored(self) -> Self {
        Self::from_bits(Self::MAX.to_bits() - self.to_bits())
    }

    #[inline]
    fn rank(self) -> u64 {
        self.to_bits()
    }

    #[inline]
    fn is_endless(self) -> bool {
        self == Self::INFINITY
    }

    #[inline]
    fn less_rounding(self) -> Self {
        self * (1.0 - 1e-11)
    }
}

/// The total after a move, or `None` if the move's `cost` is infinite.
#[inline]
#[track_caller]
pub(super) fn checked_sum<C: Cost>(total: C, cost: C) -> Option<C> {
    assert!(cost >= C::ZERO, "a cost is negative or not a number");
    if cost.is_endless() {
        return None;
    }
    let sum = total.saturating_sum(cost);
    assert!(sum < C::UNREACHED, "the total cost overflows");
    Some(sum)
}
