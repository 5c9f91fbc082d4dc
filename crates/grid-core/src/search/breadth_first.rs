//! Search in which every move costs 1.

use super::queue::{Entry, Queue, slot_of};
use super::slot_table::SlotTable;
use super::space::slot_count;
use super::{Search, Space};

/// Breadth-first search: every move costs 1. [The module](super) has an example.
///
/// # Panics
/// As [every search](super#panics) does.
///
/// # Cost
/// Time is O(states + moves) of those visited. A dense space takes one bit a state.
#[inline]
#[track_caller]
pub fn bfs<Sp: Space, F: FnMut(&Sp::State, &mut Steps<Sp>)>(
    space: Sp,
    starts: impl IntoIterator<Item = Sp::State>,
    successors: F,
) -> Search<Steps<Sp>, F> {
    let mut steps = Steps::new(space);
    steps.extend(starts);
    steps.begin_layer(0);
    Search::new(steps, successors)
}

/// Groups `members` and all that they reach into connected components, in the order of their first
/// members. Every move must have its reverse. Where moves are plain offsets,
/// [`BitGrid::regions`](crate::BitGrid::regions) is far quicker.
///
/// ```
/// use grid_core::{Grid, ORTHOGONAL, search::components};
/// let sea: Grid<char> = "##.#
///                        #..#".parse()?;
/// let islands = components(sea.bounds(), sea.find_all(&'#'), |&pos, next| {
///     next.extend(sea.neighbours(pos, &ORTHOGONAL).filter(|&to| sea[to] == '#'));
/// });
/// assert!(islands.iter().map(Vec::len).eq([3, 2]));
/// # Ok::<(), grid_core::ParseError>(())
/// ```
///
/// # Panics
/// As [every search](super#panics) does.
///
/// # Cost
/// Time is O(states + moves).
#[track_caller]
pub fn components<Sp: Space>(
    space: Sp,
    members: impl IntoIterator<Item = Sp::State>,
    successors: impl FnMut(&Sp::State, &mut Steps<Sp>),
) -> Vec<Vec<Sp::State>> {
    let mut search = Search::new(Steps::new(space), successors);
    let mut groups = Vec::new();
    for member in members {
        search.queue.push(member);
        search.queue.begin_layer(0);
        if !search.queue.layer.is_empty() {
            groups.push(search.by_ref().map(|visit| visit.state).collect());
        }
    }
    groups
}

/// Where the closure of [`bfs`] or [`components`] pushes successors.
///
/// # Panics
/// A push panics on a state outside the space.
pub struct Steps<Sp: Space> {
    space: Sp,
    /// A bit for each slot, which is set once its state has been pushed.
    seen: SlotTable<u8>,
    /// The states at `cost` that have not been visited yet.
    layer: Vec<Entry<Sp::State, ()>>,
    /// The states that are one move further.
    next_layer: Vec<Entry<Sp::State, ()>>,
    cost: usize,
    parent: u32,
}

impl<Sp: Space> Steps<Sp> {
    fn new(mut space: Sp) -> Self {
        space.begin();
        let seen = SlotTable::new(slot_count(&space) / 8 + 1);
        let (layer, next_layer) = (Vec::with_capacity(16), Vec::with_capacity(16));
        Self { space, seen, layer, next_layer, cost: 0, parent: 0 }
    }

    /// Adds a successor of the present state. A state that was pushed before is dropped.
    #[inline]
    #[track_caller]
    pub fn push(&mut self, state: Sp::State) {
        self.push_if(true, state);
    }

    /// Calls [`push`](Self::push) if `allowed`. It is quicker than an `if` where the condition is hard
    /// to predict, as among scattered walls. `state` must be in the space either way.
    #[inline]
    #[track_caller]
    pub fn push_if(&mut self, allowed: bool, state: Sp::State) {
        let slot = slot_of(&mut self.space, &state);
        let entry = Entry { state, slot, parent: self.parent, cost: () };
        match self.seen.in_array(slot / 8) {
            Some(seen) if self.next_layer.len() != self.next_layer.capacity() => {
                offer::<Sp>(allowed, entry, seen, &mut self.next_layer);
            }
            _ => self.make_room_and_offer(allowed, entry),
        }
    }

    /// Calls [`push`](Self::push) for each of `states`.
    #[inline(always)]
    #[track_caller]
    pub fn extend(&mut self, states: impl IntoIterator<Item = Sp::State>) {
        for state in states {
            self.push(state);
        }
    }

    /// The number of moves to the state whose successors are being pushed.
    pub fn cost(&self) -> usize {
        self.cost
    }

    /// The slow path, for when the table or the layer has to grow. Since it is the only call that a
    /// push can make, the closure's loop can keep its values in registers.
    #[cold]
    #[inline(never)]
    fn make_room_and_offer(&mut self, allowed: bool, entry: Entry<Sp::State, ()>) {
        let seen = self.seen.get_mut(entry.slot / 8);
        offer::<Sp>(allowed, entry, seen, &mut self.next_layer);
    }

    #[inline]
    fn begin_layer(&mut self, cost: usize) {
        std::mem::swap(&mut self.layer, &mut self.next_layer);
        self.cost = cost;
    }
}

/// Adds `entry` to `layer` if it is allowed and new. Among walls a processor cannot predict which
/// states are new, so this always pushes, and then takes the push back if need be.
#[inline]
fn offer<Sp: Space>(
    allowed: bool,
    entry: Entry<Sp::State, ()>,
    seen: &mut u8,
    layer: &mut Vec<Entry<Sp::State, ()>>,
) {
    let bit = 1 << (entry.slot % 8);
    let is_new = *seen & bit == 0;
    *seen |= bit * u8::from(allowed && Sp::TRACKS);
    layer.push(entry);
    // This compiles to a subtraction from the length, with no branch.
    if !(allowed & is_new) {
        layer.pop();
    }
}

impl<Sp: Space> Queue for Steps<Sp> {
    type State = Sp::State;
    type Space = Sp;
    type Cost = usize;

    #[inline]
    fn pop(&mut self, visit: u32) -> Option<Entry<Sp::State, usize>> {
        if self.layer.is_empty() {
            self.begin_layer(self.cost + 1);
        }
        let Entry { state, slot, parent, .. } = self.layer.pop()?;
        self.parent = visit;
        Some(Entry { state, slot, parent, cost: self.cost })
    }

    fn keep_every_push(&mut self) {
        self.seen.forget();
    }

    fn space(&self) -> &Sp {
        &self.space
    }

    fn into_space(self) -> Sp {
        self.space
    }
}
