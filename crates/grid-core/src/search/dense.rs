//! Spaces whose states have numbers.

use crate::{Bounds, Pos};
use std::ops::{Range, RangeInclusive};

/// States that can be numbered, so that a search keeps them in arrays.
///
/// | space | state | for |
/// | --- | --- | --- |
/// | [`Bounds`] | [`Pos`] | a cell |
/// | [`Bounds3`](crate::Bounds3) | [`Pos3`](crate::Pos3) | a cell in three dimensions |
/// | `0..n`, `1..=n` | that integer type | a timer, a floor; a key mask with `0..1 << keys` |
/// | an array | its element | a facing with [`ORTHOGONAL`](crate::ORTHOGONAL); `[false, true]` |
/// | a tuple of 2 to 4 spaces | a tuple of their states | all of these at once |
///
/// ```
/// use grid_core::{Bounds, ORTHOGONAL, Offset, Pos, search::Dense};
/// let space = (Bounds::new(2, 3), ORTHOGONAL, 0..1 << 2);
/// assert_eq!(space.size(), 6 * 4 * 4);
/// let last = (Pos::new(1, 2), Offset::LEFT, 0b11);
/// assert_eq!((space.number(&last), space.state(95)), (Some(95), last));
/// assert!(space.number(&(Pos::new(1, 2), Offset::LEFT, 0b100)).is_none());
/// ```
pub trait Dense {
    /// One state.
    type State: Clone;

    /// How many states there are.
    ///
    /// # Panics
    /// If that overflows.
    fn size(&self) -> usize;

    /// The state's unique number, which is below [`size`](Self::size), or `None` if it is not in
    /// the space.
    fn number(&self, state: &Self::State) -> Option<usize>;

    /// The state that has this `number`, which is below [`size`](Self::size). It is the inverse of
    /// [`number`](Self::number), and lets a search keep its paths as numbers.
    fn state(&self, number: usize) -> Self::State;

    /// [`size`](Self::size) without its checks for an empty range and for overflow. A tuple of
    /// spaces needs the sizes of its parts at every push, and the search has already checked them
    /// at its start.
    #[doc(hidden)]
    #[inline]
    fn unchecked_size(&self) -> usize {
        self.size()
    }
}

const TOO_MANY: &str = "the number of states overflows";

impl Dense for Bounds {
    type State = Pos;

    #[inline]
    fn size(&self) -> usize {
        self.area()
    }

    #[inline]
    fn number(&self, &pos: &Pos) -> Option<usize> {
        self.contains(pos).then(|| pos.row * self.cols() + pos.col)
    }

    #[inline]
    fn state(&self, number: usize) -> Pos {
        self.pos_at(number)
    }
}

#[inline]
fn widen(number: impl TryInto<i128>) -> i128 {
    number.try_into().ok().expect(TOO_MANY)
}

#[inline]
fn count_between(first: i128, end: i128) -> usize {
    end.saturating_sub(first).max(0).try_into().expect(TOO_MANY)
}

/// `last - first`, which the caller knows to fit in a `usize`.
#[inline]
fn steps_between<T: TryInto<i128>>(first: T, last: T) -> usize {
    widen(last).wrapping_sub(widen(first)) as usize
}

#[inline]
fn nth_from<T: TryInto<i128> + TryFrom<i128>>(first: T, number: usize) -> T {
    T::try_from(widen(first) + number as i128).ok().expect("the number is that of a state")
}

impl<T: Copy + PartialOrd + TryInto<i128> + TryFrom<i128>> Dense for Range<T> {
    type State = T;

    #[inline]
    fn size(&self) -> usize {
        count_between(widen(self.start), widen(self.end))
    }

    #[inline]
    fn number(&self, state: &T) -> Option<usize> {
        self.contains(state).then(|| steps_between(self.start, *state))
    }

    #[inline]
    fn unchecked_size(&self) -> usize {
        steps_between(self.start, self.end)
    }

    #[inline]
    fn state(&self, number: usize) -> T {
        nth_from(self.start, number)
    }
}

impl<T: Copy + PartialOrd + TryInto<i128> + TryFrom<i128>> Dense for RangeInclusive<T> {
    type State = T;

    #[inline]
    fn size(&self) -> usize {
        count_between(widen(*self.start()), widen(*self.end()).checked_add(1).expect(TOO_MANY))
    }

    #[inline]
    fn number(&self, state: &T) -> Option<usize> {
        (self.start() <= state && state <= self.end()).then(|| steps_between(*self.start(), *state))
    }

    #[inline]
    fn unchecked_size(&self) -> usize {
        steps_between(*self.start(), *self.end()).wrapping_add(1)
    }

    #[inline]
    fn state(&self, number: usize) -> T {
        nth_from(*self.start(), number)
    }
}

impl<T: Clone + PartialEq, const N: usize> Dense for [T; N] {
    type State = T;

    fn size(&self) -> usize {
        N
    }

    #[inline]
    fn number(&self, state: &T) -> Option<usize> {
        self.iter().position(|known| known == state)
    }

    fn state(&self, number: usize) -> T {
        self[number].clone()
    }
}

/// Splits a tuple's number into the numbers of its parts, which are its digits in a mixed radix.
#[inline]
fn digits<const N: usize>(mut number: usize, sizes: [usize; N]) -> [usize; N] {
    let mut digits = [0; N];
    for part in (1..N).rev() {
        digits[part] = number % sizes[part];
        number /= sizes[part];
    }
    digits[0] = number;
    digits
}

macro_rules! dense_tuple {
    ($($Part:ident $at:tt),+) => {
        impl<$($Part: Dense),+> Dense for ($($Part,)+) {
            type State = ($($Part::State,)+);

            #[inline]
            fn size(&self) -> usize {
                [$(self.$at.size()),+].into_iter().try_fold(1, usize::checked_mul).expect(TOO_MANY)
            }

            #[inline]
            fn number(&self, state: &Self::State) -> Option<usize> {
                let mut number = 0_usize;
                $(number = number.wrapping_mul(self.$at.unchecked_size()).wrapping_add(self.$at.number(&state.$at)?);)+
                Some(number)
            }

            fn state(&self, number: usize) -> Self::State {
                let digits = digits(number, [$(self.$at.size()),+]);
                ($(self.$at.state(digits[$at]),)+)
            }
        }
    };
}

dense_tuple!(A 0, B 1);
dense_tuple!(A 0, B 1, C 2);
dense_tuple!(A 0, B 1, C 2, D 3);
