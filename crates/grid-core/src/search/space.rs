//! What the states of a search are, and which slot of its tables each one has.

use super::Dense;
use crate::numbering::Numbering;
use std::hash::Hash;
use std::marker::PhantomData;

/// The states of a search: anything [`Dense`], or [`Hashed`], [`Reused`] or [`Untracked`].
///
/// To make a space of your own, implement [`Dense`].
pub trait Space {
    /// One state.
    type State: Clone;

    /// Whether slots mean anything.
    #[doc(hidden)]
    const TRACKS: bool = true;

    /// Readies the space for a new search.
    #[doc(hidden)]
    fn begin(&mut self) {}

    /// The space, if its slots are fixed. Otherwise they count up from 0 as states come.
    #[doc(hidden)]
    fn as_dense(&self) -> Option<&dyn Dense<State = Self::State>> {
        None
    }

    /// The slot of `state`, if it has one.
    #[doc(hidden)]
    fn find(&self, state: &Self::State) -> Option<usize>;

    /// The slot of `state`, made if need be, or `None` if it is outside the space.
    #[doc(hidden)]
    #[inline]
    fn enter(&mut self, state: &Self::State) -> Option<usize> {
        self.find(state)
    }
}

/// How many slots `space` is known to have before a search.
pub(super) fn slots(space: &impl Space) -> usize {
    space.as_dense().map_or(0, |dense| dense.size())
}

impl<D: Dense> Space for D {
    type State = D::State;

    fn as_dense(&self) -> Option<&dyn Dense<State = D::State>> {
        Some(self)
    }

    #[inline]
    fn find(&self, state: &D::State) -> Option<usize> {
        self.number(state)
    }
}

/// The space for states with no small bound, such as a board that changes. Its hash is seeded at
/// random, so no input can be made to defeat it. A search's results do not depend on the seed.
///
/// ```
/// use grid_core::{Grid, search::{Hashed, bfs}};
/// let start: Grid<char> = "ab\ncd".parse()?;
/// let turns = bfs(Hashed::new(), [start], |grid, next| next.push(grid.rotate_right()));
/// assert_eq!(turns.cost_to(|grid| grid.to_string() == "dc\nba"), Some(2));
/// # Ok::<(), grid_core::ParseError>(())
/// ```
///
/// # Panics
/// A search panics at its 2³¹st state.
#[derive(Clone, Debug)]
pub struct Hashed<S>(Numbering<S>);

impl<S> Hashed<S> {
    /// A space that grows as states are found.
    pub fn new() -> Self {
        Self(Numbering::new())
    }
}

impl<S> Default for Hashed<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Clone + Eq + Hash> Space for Hashed<S> {
    type State = S;

    fn find(&self, state: &S) -> Option<usize> {
        self.0.find(state)
    }

    #[inline]
    fn enter(&mut self, state: &S) -> Option<usize> {
        Some(self.0.enter(state))
    }
}

/// A [`Dense`] space whose memory many searches share, one after another. That is the quickest way
/// for many short searches on a large map. Give each of them `&mut` it as its space.
///
/// ```
/// use grid_core::{Bounds, KNIGHT, Pos, search::{Reused, bfs}};
/// let board = Bounds::new(2000, 2000);
/// let mut space = Reused::new(board);
/// let jumps = [(0, 4), (500, 502)].map(|(from, to)| {
///     bfs(&mut space, [Pos::new(from, from)], |&pos, next| {
///         next.extend(board.neighbours(pos, &KNIGHT));
///     })
///     .cost_to(|&pos| pos == Pos::new(to, to))
/// });
/// assert_eq!(jumps, [Some(4), Some(4)]);
/// ```
///
/// # Panics
/// [`new`](Self::new) panics on a space of more than 2³⁷ states.
///
/// # Cost
/// Half a bit a state, once. Nothing is cleared between searches.
#[derive(Clone, Debug)]
pub struct Reused<D> {
    space: D,
    /// States get their slots a page at a time. This says for each page how many had been opened
    /// with it. Up to `stale`, that was in an earlier search.
    tickets: Vec<u32>,
    stale: u32,
    opened: u32,
}

const PAGE: usize = 64;
const MOST_PAGES: u32 = 1 << 31;

impl<D: Dense> Reused<D> {
    /// Memory for searches in `space`.
    #[track_caller]
    pub fn new(space: D) -> Self {
        let pages = space.size().saturating_sub(1) / PAGE + 1;
        assert!(pages <= MOST_PAGES as usize, "the space is too large to reuse");
        Self { space, tickets: vec![0; pages], stale: 0, opened: 0 }
    }
}

impl<D: Dense> Space for &mut Reused<D> {
    type State = D::State;

    fn begin(&mut self) {
        if self.opened >= MOST_PAGES {
            self.tickets.fill(0);
            self.opened = 0;
        }
        self.stale = self.opened;
    }

    #[inline]
    fn find(&self, state: &D::State) -> Option<usize> {
        let number = self.space.number(state)?;
        let page = self.tickets[number / PAGE].checked_sub(self.stale + 1)?;
        Some(page as usize * PAGE + number % PAGE)
    }

    #[inline]
    fn enter(&mut self, state: &D::State) -> Option<usize> {
        let ticket = &mut self.tickets[self.space.number(state)? / PAGE];
        if *ticket <= self.stale {
            self.opened += 1;
            *ticket = self.opened;
        }
        self.find(state)
    }
}

/// The space for a closure that drops useless states itself, as when more fuel at a cell is never
/// worse. Everything that is pushed is visited, and [`Distances::get`](super::Distances::get)
/// finds nothing.
#[derive(Clone, Debug)]
pub struct Untracked<S>(PhantomData<S>);

impl<S> Untracked<S> {
    /// A space that keeps no record.
    pub fn new() -> Self {
        Self(PhantomData)
    }
}

impl<S> Default for Untracked<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Clone> Space for Untracked<S> {
    type State = S;

    const TRACKS: bool = false;

    fn find(&self, _: &S) -> Option<usize> {
        None
    }

    #[inline]
    fn enter(&mut self, _: &S) -> Option<usize> {
        Some(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::bfs;

    #[test]
    fn tickets_start_again_before_they_overflow() {
        let mut space = Reused { opened: MOST_PAGES - 3, ..Reused::new(0..5 * PAGE) };
        for _ in 0..3 {
            let search = bfs(&mut space, [0], |&n, next| next.push((n + 1) % (5 * PAGE)));
            assert_eq!(search.count(), 5 * PAGE);
        }
        assert_eq!(space.opened, 10);
    }
}
