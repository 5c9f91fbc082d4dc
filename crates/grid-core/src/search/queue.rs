//! What differs between the searches: which state comes next.
//!
//! Each `push` keeps its rare or long work out of line, so that it is inlined into the closure's
//! loop over the directions. `extend` is always inlined for the same end: where several closures
//! share it, that saves a quarter of the time of a `bfs`.

use super::{Cost, Space};

/// It cannot be named outside this crate.
pub trait Queue {
    type State: Clone;
    type Space: Space<State = Self::State>;
    type Cost: Cost;

    /// Takes the next state. Until the next call, pushes are its successors, and get `visit` as
    /// their parent.
    fn pop(&mut self, visit: u32) -> Option<Entry<Self::State, Self::Cost>>;

    /// From now on, every push comes out of `pop`, whatever came before it.
    fn keep_every_push(&mut self);

    fn space(&self) -> &Self::Space;

    fn into_space(self) -> Self::Space;
}

/// A state on its way through a search.
pub struct Entry<S, C> {
    pub state: S,
    pub slot: usize,
    /// The visit that pushed it. Visits count from 1, so this is 0 for a start.
    pub parent: u32,
    pub cost: C,
}

#[inline]
#[track_caller]
pub(super) fn slot_of<Sp: Space>(space: &mut Sp, state: &Sp::State) -> usize {
    space.enter(state).expect("a state is outside the space of the search")
}
