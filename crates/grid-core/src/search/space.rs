//! What the states of a search are, and where each one's record lies.

use crate::{Bounds, Pos};
use std::collections::HashMap;
use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::{Range, RangeInclusive};

/// The states of a search: anything [`Dense`], or [`Hashed`], or [`Untracked`].
///
/// To make a space of your own, implement [`Dense`].
pub trait Space {
    /// One state.
    type State: Clone;

    /// Whether `enter` can make new slots.
    #[doc(hidden)]
    const GROWS: bool = false;

    #[doc(hidden)]
    fn slots(&self) -> usize;

    /// The slot of `state`, if it has one.
    #[doc(hidden)]
    fn find(&self, state: &Self::State) -> Option<usize>;

    /// The slot of `state`, made if need be. `None` means that the search keeps no record.
    #[doc(hidden)]
    fn enter(&mut self, state: &Self::State) -> Option<usize>;
}

/// States that can be numbered, so that a search keeps them in arrays.
///
/// | space | state | for |
/// | --- | --- | --- |
/// | [`Bounds`] | [`Pos`] | a cell |
/// | `0..n`, `1..=n` | that integer type | a timer, a floor; a key mask with `0..1 << keys` |
/// | an array | its element | a facing with [`ORTHOGONAL`](crate::ORTHOGONAL); `[false, true]` |
/// | a tuple of 2 to 4 spaces | a tuple of their states | all of these at once |
///
/// ```
/// use grid_core::{Bounds, ORTHOGONAL, Offset, Pos, search::Dense};
/// let space = (Bounds::new(2, 3), ORTHOGONAL, 0..1 << 2);
/// assert_eq!(space.size(), 6 * 4 * 4);
/// assert!(space.number(&(Pos::new(1, 2), Offset::LEFT, 0b11)).is_some());
/// assert!(space.number(&(Pos::new(1, 2), Offset::LEFT, 0b100)).is_none());
/// ```
pub trait Dense {
    /// One state.
    type State: Clone;

    /// How many states there are. Panics if that overflows.
    fn size(&self) -> usize;

    /// The state's own number below [`size`](Self::size), or `None` if it is not in the space.
    fn number(&self, state: &Self::State) -> Option<usize>;
}

const TOO_MANY: &str = "the number of states overflows";

impl<D: Dense> Space for D {
    type State = D::State;

    fn slots(&self) -> usize {
        self.size()
    }

    fn find(&self, state: &D::State) -> Option<usize> {
        self.number(state)
    }

    #[inline]
    fn enter(&mut self, state: &D::State) -> Option<usize> {
        Some(self.number(state).expect("a state is outside the space of the search"))
    }
}

impl Dense for Bounds {
    type State = Pos;

    #[inline]
    fn size(&self) -> usize {
        self.area()
    }

    #[inline]
    fn number(&self, &pos: &Pos) -> Option<usize> {
        self.contains(pos).then(|| self.index_of(pos))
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

impl<T: Copy + PartialOrd + TryInto<i128>> Dense for Range<T> {
    type State = T;

    #[inline]
    fn size(&self) -> usize {
        count_between(widen(self.start), widen(self.end))
    }

    #[inline]
    fn number(&self, state: &T) -> Option<usize> {
        self.contains(state).then(|| count_between(widen(self.start), widen(*state)))
    }
}

impl<T: Copy + PartialOrd + TryInto<i128>> Dense for RangeInclusive<T> {
    type State = T;

    #[inline]
    fn size(&self) -> usize {
        count_between(widen(*self.start()), widen(*self.end()).checked_add(1).expect(TOO_MANY))
    }

    #[inline]
    fn number(&self, state: &T) -> Option<usize> {
        self.contains(state).then(|| count_between(widen(*self.start()), widen(*state)))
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
}

macro_rules! dense_tuple {
    ($($Part:ident $field:tt),+) => {
        impl<$($Part: Dense),+> Dense for ($($Part,)+) {
            type State = ($($Part::State,)+);

            #[inline]
            fn size(&self) -> usize {
                [$(self.$field.size()),+].into_iter().try_fold(1, usize::checked_mul).expect(TOO_MANY)
            }

            #[inline]
            fn number(&self, state: &Self::State) -> Option<usize> {
                let mut number = 0_usize;
                $(number = number.wrapping_mul(self.$field.size()).wrapping_add(self.$field.number(&state.$field)?);)+
                Some(number)
            }
        }
    };
}

dense_tuple!(A 0, B 1);
dense_tuple!(A 0, B 1, C 2);
dense_tuple!(A 0, B 1, C 2, D 3);

/// The space for states with no small bound, such as a board that changes.
///
/// ```
/// use grid_core::{Grid, search::{Hashed, bfs}};
/// let start: Grid<char> = "ab\ncd".parse()?;
/// let turns = bfs(Hashed::new(), [start], |grid, next| next.push(grid.rotate_right()));
/// assert_eq!(turns.cost_to(|grid| grid.to_string() == "dc\nba"), Some(2));
/// # Ok::<(), grid_core::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hashed<S>(HashMap<S, usize>);

impl<S> Hashed<S> {
    /// A space that grows as states are found.
    #[expect(clippy::new_without_default, reason = "one way to write it is enough")]
    pub fn new() -> Self {
        Self(HashMap::new())
    }
}

impl<S: Clone + Eq + Hash> Space for Hashed<S> {
    type State = S;

    const GROWS: bool = true;

    fn slots(&self) -> usize {
        self.0.len()
    }

    fn find(&self, state: &S) -> Option<usize> {
        self.0.get(state).copied()
    }

    fn enter(&mut self, state: &S) -> Option<usize> {
        self.find(state).or_else(|| {
            let slot = self.0.len();
            self.0.insert(state.clone(), slot);
            Some(slot)
        })
    }
}

/// The space for a closure that drops useless states itself, as when more fuel at a cell is never
/// worse. Everything that is pushed is visited, and [`Distances::get`](super::Distances::get)
/// finds nothing.
#[derive(Clone, Debug)]
pub struct Untracked<S>(PhantomData<S>);

impl<S> Untracked<S> {
    /// A space that keeps no record.
    #[expect(clippy::new_without_default, reason = "one way to write it is enough")]
    pub fn new() -> Self {
        Self(PhantomData)
    }
}

impl<S: Clone> Space for Untracked<S> {
    type State = S;

    fn slots(&self) -> usize {
        0
    }

    fn find(&self, _: &S) -> Option<usize> {
        None
    }

    #[inline]
    fn enter(&mut self, _: &S) -> Option<usize> {
        None
    }
}
