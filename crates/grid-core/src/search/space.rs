//! Spaces, which say what the states of a search are.
//!
//! A space gives each state a slot: the index under which the search's tables record it.

use super::Dense;
use crate::hashing::Numbering;
use std::hash::Hash;
use std::marker::PhantomData;

/// The states of a search: anything [`Dense`], or [`Hashed`], [`Reused`] or [`Untracked`].
///
/// To make a space of your own, implement [`Dense`].
pub trait Space {
    /// One state.
    type State: Clone;

    /// Whether different states get different slots, so that a search can drop repeated ones.
    #[doc(hidden)]
    const TRACKS: bool = true;

    /// Readies the space for a new search.
    #[doc(hidden)]
    fn begin(&mut self) {}

    /// This space as a dense one, if its slots are fixed in advance. Other spaces hand out slots
    /// from 0 upwards, as states are entered.
    #[doc(hidden)]
    fn as_dense(&self) -> Option<&dyn Dense<State = Self::State>> {
        None
    }

    /// The slot of `state`, if it has one.
    #[doc(hidden)]
    fn find(&self, state: &Self::State) -> Option<usize>;

    /// The slot of `state`. A new state is given a slot first. It is `None` for a state outside the
    /// space.
    #[doc(hidden)]
    #[inline]
    fn enter(&mut self, state: &Self::State) -> Option<usize> {
        self.find(state)
    }
}

/// How many slots `space` is known to have before a search.
pub(super) fn slot_count(space: &impl Space) -> usize {
    space.as_dense().map_or(0, |dense| dense.size())
}

/// The slot of a state that is being pushed.
#[inline]
#[track_caller]
pub(super) fn slot_of<Sp: Space>(space: &mut Sp, state: &Sp::State) -> usize {
    space.enter(state).expect("a state is outside the space of the search")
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

/// A space that keeps its states in a hash table. Use it when the possible states are too many to
/// number, as with a board that changes. Its hash is seeded at random, so no input can be prepared
/// to cause collisions. A search's results do not depend on the seed.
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
/// A search panics if it meets more than 2³¹ states.
///
/// # Cost
/// It keeps a clone of each state that is pushed, and about 20 bytes beside it.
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
/// for many short searches on a large map. Each takes `&mut space` as its space.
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
/// # Cost
/// It takes one bit a state, allocated once. Nothing has to be cleared between searches.
#[derive(Clone, Debug)]
pub struct Reused<D> {
    space: D,
    /// The states are grouped in pages of `PAGE`, and a page gets its slots when a search first
    /// reaches one of its states. At that moment the page gets the next serial number, which is
    /// stored here. The numbers start at 1 and keep rising from one search to the next.
    page_numbers: Vec<u64>,
    /// Numbers up to this one were given out in earlier searches, so they no longer count.
    stale: u64,
    /// The last number that was given out.
    opened: u64,
}

/// The number of states in a page.
const PAGE: usize = 64;

impl<D: Dense> Reused<D> {
    /// Memory for searches in `space`.
    pub fn new(space: D) -> Self {
        let pages = space.size() / PAGE + 1;
        Self { space, page_numbers: vec![0; pages], stale: 0, opened: 0 }
    }
}

impl<D: Dense> Space for &mut Reused<D> {
    type State = D::State;

    fn begin(&mut self) {
        self.stale = self.opened;
    }

    #[inline]
    fn find(&self, state: &D::State) -> Option<usize> {
        let number = self.space.number(state)?;
        let page = self.page_numbers[number / PAGE].checked_sub(self.stale + 1)?;
        Some(page as usize * PAGE + number % PAGE)
    }

    #[inline]
    fn enter(&mut self, state: &D::State) -> Option<usize> {
        let page_number = &mut self.page_numbers[self.space.number(state)? / PAGE];
        if *page_number <= self.stale {
            self.opened += 1;
            *page_number = self.opened;
        }
        self.find(state)
    }
}

/// The space for a closure that drops useless states itself. For example, it may push a cell only
/// when it arrives with more fuel than ever before. Everything that is pushed is visited. Since
/// no state can be looked up, [`Distances::get`](super::Distances::get) does not compile.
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
