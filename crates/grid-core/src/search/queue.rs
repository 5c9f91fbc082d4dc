//! What differs between the searches: which state comes next.
//!
//! A queue's `push` is meant to be inlined into the closure's loop over the directions, so it leaves
//! rare or long work to a function that is not. `extend` is always inlined, because the compiler
//! stops inlining it once several closures use it, and a `bfs` then takes a third longer.

use super::{Cost, Space};

/// The states that wait to be visited. The trait is `pub` only because it bounds the methods of
/// [`Search`](super::Search); other crates cannot name it.
pub trait Queue {
    type State: Clone;
    type Space: Space<State = Self::State>;
    type Cost: Cost;

    /// Takes the next state. Until the next call, pushes are its successors, and get `visit` as
    /// their parent.
    fn pop(&mut self, visit: u32) -> Option<Entry<Self::State, Self::Cost>>;

    /// From now on, every push comes out of `pop`, even that of a state which was pushed before.
    fn keep_every_push(&mut self);

    fn space(&self) -> &Self::Space;

    fn into_space(self) -> Self::Space;
}

/// A state in a queue.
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
